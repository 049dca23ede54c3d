//! Space: fly a ship with inertia. After "Space" in Old River Creative's "Making canvas Games".

mod asteroid;
mod asteroid_field;
mod autopilot;
mod camera;
mod celestial_bodies;
mod draw;
mod game;
mod hud;
mod rules;
mod ship;
mod sprites;
mod survey;
mod world;

pub use celestial_bodies::{Planet, Star};
pub use rules::Rules;
pub use world::Space;
