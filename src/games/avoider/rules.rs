use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize};

use crate::games::common::{GaugeRules, STRESS_ARENA};
use crate::games::{BoundedF32, BoundedRange, BoundedU32, BoundedVec2, GameDescription, SpawnRate};

/// The default is the classic preset. It must not change: replays that omit a rule depend on it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Rules {
    /// Whether it has the neon look, rather than the original's.
    pub neon: bool,
    /// Width and height.
    pub arena: BoundedVec2<200, 4096>,
    /// Whether a line is drawn around the arena.
    pub border: bool,
    /// The player's side length.
    pub player_size: BoundedF32<1, 150>,
    /// The player's initial centre.
    pub player_start: BoundedVec2<0, 4096>,
    /// Units per second.
    pub player_speed: BoundedF32<0, 5000>,
    /// Ticks for each point.
    pub score_ticks: BoundedU32<1, 100_000>,
    /// Up to 4,096 boxes at the start, each with `center`, `size`, `velocity` and `exhaust`.
    #[serde(deserialize_with = "deserialize_boxes")]
    pub boxes: Vec<BoxRule>,
    /// New boxes per second.
    pub spawn_rate: SpawnRate,
    /// A new box's side length.
    pub spawn_size: BoundedRange<1, 150>,
    /// A new box's speed.
    pub spawn_speed: BoundedRange<0, 5000>,
    /// The fraction of new boxes that head for the player.
    pub aimed: BoundedF32<0, 1>,
    /// Seconds for which a new box is only an outline.
    pub warning: BoundedF32<0, 10>,
    /// Seconds until a new box expires, if it does.
    pub lifetime: Option<BoundedF32<0, 3600>>,
    /// Whether a hit ends the game, rather than being counted.
    pub deadly: bool,
    /// Whether `+` and `-` change the spawn rate.
    pub rate_keys: bool,
    /// Whether `-` also removes half of the hazards.
    pub thinning: bool,
    /// What boosting multiplies the player's speed by.
    pub boost_factor: BoundedF32<1, 10>,
    /// The gauge that limits boosting. Without one there is no boost.
    pub boost: Option<GaugeRules>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct BoxRule {
    pub center: BoundedVec2<0, 4096>,
    pub size: BoundedVec2<1, 150>,
    pub velocity: BoundedVec2<-5000, 5000>,
    pub exhaust: bool,
}

/// Limits the box count, so that a recording, which lists every box, stays within its size limit.
fn deserialize_boxes<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<BoxRule>, D::Error> {
    const MAX_BOXES: usize = 4096;
    let boxes = Vec::deserialize(deserializer)?;
    match boxes.len() {
        ..=MAX_BOXES => Ok(boxes),
        count => {
            Err(D::Error::custom(format_args!("must be at most {MAX_BOXES} boxes, not {count}")))
        }
    }
}

impl Default for BoxRule {
    fn default() -> Self {
        Self {
            center: BoundedVec2::new(160.0, 100.0),
            size: BoundedVec2::new(48.0, 48.0),
            velocity: BoundedVec2::new(60.0, 60.0),
            exhaust: false,
        }
    }
}

impl Default for Rules {
    fn default() -> Self {
        Self {
            arena: BoundedVec2::new(640.0, 400.0),
            border: false,
            neon: false,
            player_size: BoundedF32(32.0),
            player_start: BoundedVec2::new(16.0, 16.0),
            player_speed: BoundedF32(150.0),
            score_ticks: BoundedU32(60),
            boxes: vec![BoxRule::default()],
            spawn_rate: BoundedF32(0.0),
            spawn_size: BoundedRange::new(18.0, 34.0),
            spawn_speed: BoundedRange::new(60.0, 140.0),
            aimed: BoundedF32(0.0),
            warning: BoundedF32(0.0),
            lifetime: None,
            deadly: true,
            rate_keys: false,
            thinning: false,
            boost_factor: BoundedF32(1.9),
            boost: None,
        }
    }
}

impl Rules {
    pub fn arcade() -> Self {
        let square = BoxRule::default();
        Self {
            border: true,
            neon: true,
            player_start: BoundedVec2::new(320.0, 340.0),
            boxes: vec![
                // Both squares head away from the player, who then has five seconds to start moving.
                BoxRule { velocity: BoundedVec2::new(-60.0, -220.0), ..square },
                BoxRule {
                    center: BoundedVec2::new(288.0, 100.0),
                    velocity: BoundedVec2::new(-60.0, 100.0),
                    ..square
                },
                BoxRule {
                    center: BoundedVec2::new(320.0, 100.0),
                    size: BoundedVec2::new(32.0, 48.0),
                    velocity: BoundedVec2::new(92.0, 0.0),
                    exhaust: true,
                },
            ],
            spawn_rate: BoundedF32(0.25),
            aimed: BoundedF32(0.5),
            warning: BoundedF32(0.7),
            boost: Some(GaugeRules::default()),
            ..Self::default()
        }
    }

    pub fn stressed(self) -> Self {
        Self {
            arena: BoundedVec2(STRESS_ARENA),
            player_start: BoundedVec2(STRESS_ARENA / 2.0),
            spawn_size: BoundedRange::new(8.0, 16.0),
            lifetime: Some(BoundedF32(4.0)),
            deadly: false,
            rate_keys: true,
            thinning: true,
            ..self
        }
    }

    pub fn description(&self) -> GameDescription {
        GameDescription {
            goal: "Keep clear of the boxes.\nEach second is a point.",
            controls: match self.boost {
                Some(_) => "←↑↓→ or hold click: move\n{boost}: boost",
                None => "←↑↓→ or hold click: move",
            },
        }
    }
}
