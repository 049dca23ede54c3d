use serde::{Deserialize, Serialize};

use super::lane::LaneRules;
use super::pickups::PickupRules;
use super::ramp::RampRules;
use crate::games::common::STRESS_ARENA;
use crate::games::{BoundedF32, BoundedRange, BoundedU32, BoundedVec2, GameDescription, SpawnRate};

/// The default is the classic preset. It must not change: replays that omit a rule depend on it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Rules {
    /// Whether it has the neon look, rather than the original's.
    pub neon: bool,
    /// Width and height.
    pub arena: BoundedVec2<200, 4096>,
    /// Whether the score is drawn below the arena, rather than inside it.
    pub footer: bool,
    /// The player's side length.
    pub player_size: BoundedF32<1, 150>,
    /// The fraction of the gap to the pointer that the player closes each tick.
    pub follow: BoundedF32<0, 1>,
    /// The player's top speed in units per second, so that the mouse cannot jump a block.
    pub top_speed: Option<BoundedF32<0, 5000>>,
    /// How fast Left and Right move that target, in units per second.
    pub key_speed: BoundedF32<0, 5000>,
    /// Blocks per second.
    pub spawn_rate: SpawnRate,
    /// A block's side length, in steps of 1.
    pub block_size: BoundedRange<1, 150>,
    /// A block falls this far each tick, divided by its side.
    pub fall: BoundedRange<1, 5000>,
    /// Whether blocks may hang over the sides, so that the edges are no safer.
    pub overhang: bool,
    /// Whether blocks have trails.
    pub trails: bool,
    /// A block that passes this close is a near miss.
    pub near_miss: BoundedF32<0, 100>,
    /// Points for a near miss.
    pub near_miss_points: BoundedU32<0, 100>,
    /// Whether a hit ends the game, rather than being counted.
    pub deadly: bool,
    /// Whether `+` and `-` change the spawn rate.
    pub rate_keys: bool,
    /// Whether `-` also removes half of the hazards.
    pub thinning: bool,
    /// Rising difficulty.
    pub ramp: Option<RampRules>,
    /// A winding path that no block crosses.
    pub lane: Option<LaneRules>,
    /// Shields and slow motion.
    pub pickups: Option<PickupRules>,
}

impl Default for Rules {
    fn default() -> Self {
        Self {
            arena: BoundedVec2::new(300.0, 500.0),
            footer: true,
            neon: false,
            player_size: BoundedF32(20.0),
            follow: BoundedF32(0.05),
            top_speed: None,
            key_speed: BoundedF32(240.0),
            spawn_rate: BoundedF32(3.0),
            block_size: BoundedRange::new(10.0, 19.0),
            fall: BoundedRange::new(30.0, 60.0),
            overhang: false,
            trails: false,
            near_miss: BoundedF32(0.0),
            near_miss_points: BoundedU32(0),
            deadly: true,
            rate_keys: false,
            thinning: false,
            ramp: None,
            lane: None,
            pickups: None,
        }
    }
}

impl Rules {
    pub fn arcade() -> Self {
        Self {
            follow: BoundedF32(0.35),
            top_speed: Some(BoundedF32(900.0)),
            key_speed: BoundedF32(280.0),
            spawn_rate: BoundedF32(4.0),
            overhang: true,
            neon: true,
            trails: true,
            near_miss: BoundedF32(7.0),
            near_miss_points: BoundedU32(5),
            ramp: Some(RampRules::default()),
            lane: Some(LaneRules::default()),
            pickups: Some(PickupRules::default()),
            ..Self::default()
        }
    }

    pub fn stressed(self) -> Self {
        Self {
            arena: BoundedVec2(STRESS_ARENA),
            footer: false,
            trails: false,
            ramp: None,
            lane: None,
            pickups: None,
            deadly: false,
            rate_keys: true,
            thinning: true,
            ..self
        }
    }

    pub fn description(&self) -> GameDescription {
        GameDescription {
            goal: match self.pickups {
                Some(_) => "Dodge the blocks, closely for a bonus.\nCatch shields and clocks.",
                None => "Dodge the falling blocks.\nEach that passes is a point.",
            },
            controls: "←→ or the mouse: move",
        }
    }
}
