//! Swarm: survive ten minutes in a flood of enemies, with weapons that fire by themselves.

mod autopilot;
mod camera;
mod choice;
mod combat;
mod draw;
mod elite;
mod enemy;
mod field;
mod game;
mod pickups;
mod piloting;
mod rifts;
mod rules;
mod ship;
mod strike;
mod upgrades;
mod weapons;
mod world;

pub use rules::Rules;
pub use upgrades::Upgrade;
pub use world::Swarm;
