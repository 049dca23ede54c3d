//! Invaders: shoot the fleet before it lands. After the space game in Web Dev for Beginners.

mod autopilot;
mod bonus;
mod boss;
mod boss_shots;
mod capsules;
mod collisions;
mod draw;
mod enemy;
mod evasion;
mod fleet;
mod fleet_shots;
mod formation;
mod game;
mod hero;
mod patterns;
mod rules;
mod sprites;
mod targets;
mod weapons;
mod world;

pub use boss::BossRules;
pub use collisions::CoreRules;
pub use formation::FormationRules;
pub use rules::Rules;
pub use weapons::{Weapon, WeaponRules};
pub use world::Invaders;
