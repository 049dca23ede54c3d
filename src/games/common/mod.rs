//! Components shared by several games.

mod backdrop;
mod bounded;
pub mod drawing;
mod gauge;
pub mod glow;
mod hashing;
mod interpolated;
mod lives;
pub mod math;
pub mod palette;
pub mod planner;
mod presentation;
mod spawner;
mod spectrum;
mod status;
mod time;

pub use backdrop::Backdrop;
pub use bounded::{BoundedF32, BoundedRange, BoundedU32, BoundedVec2};
pub use gauge::{Gauge, GaugeRules};
pub use glow::Glow;
pub(super) use hashing::impl_hash_state;
pub use interpolated::Interpolated;
pub use lives::Lives;
pub use presentation::{Debris, Framing, Theme};
pub use spawner::{MAX_HAZARDS, MAX_SPAWN_RATE, SpawnRate, Spawner};
pub use spectrum::Spectrum;
pub use status::{GameStatus, Phase};
pub use time::{format_time, seconds_to_ticks};

use crate::Vec2;

pub const STRESS_ARENA: Vec2 = Vec2::new(1280.0, 720.0);
