//! The six games. `classic` and `arcade` are rule presets of one implementation of each.

mod arcade_game;
pub mod avoider;
mod catalog;
mod common;
mod description;
pub mod dodger;
pub mod invaders;
pub mod slugger;
pub mod space;
pub mod swarm;

pub use arcade_game::{ArcadeGame, AutopilotInput, CloneGame};
pub use catalog::{GameId, LeaderboardId, Mode, Rules};
pub use common::{
    Backdrop, BoundedF32, BoundedRange, BoundedU32, BoundedVec2, Debris, Framing, GameStatus, Glow,
    MAX_HAZARDS, MAX_SPAWN_RATE, Phase, SpawnRate, Spawner, Theme, format_time, palette,
};

pub use description::GameDescription;
