//! Dodger: slide along the floor between falling blocks. After ggorlen's block dodger course.

mod autopilot;
mod draw;
mod game;
mod lane;
mod pickups;
mod ramp;
mod rules;
mod sprites;
mod world;

pub use rules::Rules;
pub use world::Dodger;
