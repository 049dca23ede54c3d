//! Avoider: stay clear of bouncing boxes. After Richard Marks's "Box Avoider".

mod autopilot;
mod draw;
mod game;
mod rules;
mod spawn;
mod world;

pub use rules::{BoxRule, Rules};
pub use world::Avoider;
