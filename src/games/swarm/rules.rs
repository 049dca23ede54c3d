use serde::{Deserialize, Serialize};

use crate::games::{BoundedF32, BoundedU32, GameDescription, SpawnRate};

/// The default is the ranked preset. It must not change: replays that omit a rule depend on it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Rules {
    /// The time to survive. With 0, the run has no end.
    pub seconds: BoundedF32<0, 36_000>,
    /// Enemies per second at the start.
    pub spawn_rate: SpawnRate,
    /// What the spawn rate has been multiplied by after `growth_seconds`.
    pub growth: BoundedF32<1, 10_000>,
    /// The time in which the swarm reaches its full size and health.
    pub growth_seconds: BoundedF32<1, 36_000>,
    /// The health that a dart has gained after `growth_seconds`. Other kinds gain in proportion.
    pub toughness: BoundedF32<0, 100>,
    /// With 0, enemies come from rifts. Otherwise they appear everywhere, and live this long.
    pub lifetime: BoundedF32<0, 3600>,
    /// Units per second.
    pub ship_speed: BoundedF32<0, 1000>,
    pub hull: BoundedF32<1, 100_000>,
    /// The time between choices of an upgrade, or 0 for none.
    pub upgrade_seconds: BoundedF32<0, 3600>,
    /// The time after which the selected upgrade is taken.
    pub choice_seconds: BoundedF32<1, 60>,
    /// The level at which every upgrade starts.
    pub starting_level: BoundedU32<0, 5>,
    /// The time between elites, or 0 for none.
    pub elite_seconds: BoundedF32<0, 3600>,
    /// The time between strikes at the ship's position, or 0 for none.
    pub strike_seconds: BoundedF32<0, 3600>,
    /// The time in which a bomb charges without gems.
    pub bomb_seconds: BoundedF32<1, 3600>,
    /// Whether hits damage the hull, rather than only being counted.
    pub deadly: bool,
    /// Whether `+` and `-` change the spawn rate.
    pub rate_keys: bool,
}

impl Default for Rules {
    fn default() -> Self {
        Self {
            seconds: BoundedF32(600.0),
            spawn_rate: BoundedF32(30.0),
            growth: BoundedF32(460.0),
            growth_seconds: BoundedF32(450.0),
            toughness: BoundedF32(13.0),
            lifetime: BoundedF32(0.0),
            ship_speed: BoundedF32(250.0),
            hull: BoundedF32(100.0),
            upgrade_seconds: BoundedF32(30.0),
            choice_seconds: BoundedF32(5.0),
            starting_level: BoundedU32(0),
            elite_seconds: BoundedF32(50.0),
            strike_seconds: BoundedF32(9.0),
            bomb_seconds: BoundedF32(110.0),
            deadly: true,
            rate_keys: false,
        }
    }
}

impl Rules {
    pub fn stressed(self) -> Self {
        Self {
            seconds: BoundedF32(0.0),
            growth: BoundedF32(1.0),
            lifetime: BoundedF32(7.0),
            upgrade_seconds: BoundedF32(0.0),
            elite_seconds: BoundedF32(0.0),
            strike_seconds: BoundedF32(0.0),
            bomb_seconds: BoundedF32(4.0),
            deadly: false,
            rate_keys: true,
            ..self
        }
    }

    pub fn to_preview_rules(self) -> Self {
        Self {
            spawn_rate: BoundedF32(400.0),
            growth: BoundedF32(1.0),
            growth_seconds: BoundedF32(1.0),
            upgrade_seconds: BoundedF32(0.0),
            starting_level: BoundedU32(1),
            bomb_seconds: BoundedF32(12.0),
            ..self
        }
    }

    pub fn description(&self) -> GameDescription {
        GameDescription {
            goal: "Outlast the swarm. Your guns aim themselves.\nGems raise your score and charge bombs.",
            controls: "←↑↓→ or hold click: move\n{action}: bomb   {boost}: dash",
        }
    }
}
