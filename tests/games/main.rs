//! The games' logic, with no window or GPU.

#[expect(dead_code, reason = "shared with test programs that use all of it")]
#[path = "../support/arcade_harness.rs"]
mod arcade_harness;
mod arcade_rules;
mod autopilots;
mod avoider;
mod dodger;
mod frame_rate;
mod game_harness;
mod invaders;
mod invaders_arcade;
mod original_games;
mod properties;
mod slugger;
mod space;
mod stored_replays;
mod strategies;
#[path = "../support/mod.rs"]
mod support;
mod swarm;
mod verification;
