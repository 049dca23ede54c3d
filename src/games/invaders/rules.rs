use serde::{Deserialize, Serialize};

use super::bonus::BonusRules;
use super::{BossRules, CoreRules, FormationRules, WeaponRules};
use crate::games::common::STRESS_ARENA;
use crate::games::{BoundedF32, BoundedRange, BoundedU32, BoundedVec2, GameDescription, SpawnRate};

pub(super) const MAX_COLUMNS: i32 = 32;

/// The default is the classic preset. It must not change: replays that omit a rule depend on it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Rules {
    /// Whether it has the neon look, rather than the original's.
    pub neon: bool,
    /// Width and height.
    pub arena: BoundedVec2<400, 4096>,
    /// Whether stars scroll behind it.
    pub stars: bool,
    /// Columns of enemies.
    pub columns: BoundedU32<1, MAX_COLUMNS>,
    /// Rows of enemies.
    pub rows: BoundedU32<1, 16>,
    /// An enemy's width and height.
    pub enemy_size: BoundedVec2<4, 200>,
    /// The space between enemies.
    pub enemy_gap: BoundedVec2<0, 200>,
    /// Where the top row starts.
    pub fleet_top: BoundedF32<0, 4096>,
    /// How far the fleet drops each time.
    pub descent: BoundedF32<0, 200>,
    /// Ticks between drops.
    pub descent_ticks: BoundedU32<1, 100_000>,
    /// The hero's width and height.
    pub hero_size: BoundedVec2<4, 200>,
    /// The hero's initial top-left corner.
    pub hero_start: BoundedVec2<0, 4096>,
    /// Units per second, along each axis.
    pub hero_speed: BoundedF32<0, 5000>,
    /// The fraction of the arena, from the top, that the hero cannot enter.
    pub ceiling: BoundedF32<0, 1>,
    /// Degrees that the hero rotates while moving sideways.
    pub banking: BoundedF32<0, 45>,
    /// A laser's width and height.
    pub laser_size: BoundedVec2<1, 200>,
    /// Units per second.
    pub laser_speed: BoundedF32<50, 5000>,
    /// Ticks between shots.
    pub reload_ticks: BoundedU32<1, 100_000>,
    /// Whether holding the key keeps firing.
    pub hold_to_fire: bool,
    /// Whether dragging the pointer moves the hero and fires.
    pub drag: bool,
    /// Points for a kill.
    pub points: BoundedU32<0, 100_000>,
    /// Lives at the start.
    pub lives: BoundedU32<1, 20>,
    /// Seconds of invulnerability after losing a life.
    pub grace: BoundedF32<0, 60>,
    /// Enemy shots per second.
    pub spawn_rate: SpawnRate,
    /// Seconds before the first enemy shot.
    pub truce: BoundedF32<0, 600>,
    /// An enemy shot's speed.
    pub shot_speed: BoundedRange<20, 5000>,
    /// How far a shot may drift sideways for each unit that it falls.
    pub shot_spread: BoundedF32<0, 4>,
    /// The fraction of shots that are aimed at the hero.
    pub aimed: BoundedF32<0, 1>,
    /// Whether hits cost lives and a landing loses, rather than being counted.
    pub deadly: bool,
    /// Whether `+` and `-` change the spawn rate.
    pub rate_keys: bool,
    /// Whether `-` also removes half of the hazards.
    pub thinning: bool,
    /// Whether a landing costs one life and ends the wave, rather than the game.
    pub breach: bool,
    /// Sideways movement.
    pub march: Option<MarchRules>,
    /// Unlimited waves. Without them, clearing the first fleet wins.
    pub waves: Option<WaveRules>,
    /// A ship that periodically crosses the top.
    pub bonus: Option<BonusRules>,
    /// A small visible hitbox, and slow movement while Boost is held.
    pub core: Option<CoreRules>,
    /// A different shape for each wave, with armoured and diving enemies.
    pub formations: Option<FormationRules>,
    /// Capsules that change and strengthen the weapon.
    pub weapons: Option<WeaponRules>,
    /// Waves that are one large enemy with patterns of shots.
    pub bosses: Option<BossRules>,
}

impl Default for Rules {
    fn default() -> Self {
        Self {
            neon: false,
            arena: BoundedVec2::new(1024.0, 768.0),
            stars: false,
            columns: BoundedU32(5),
            rows: BoundedU32(5),
            enemy_size: BoundedVec2::new(98.0, 50.0),
            enemy_gap: BoundedVec2::new(0.0, 0.0),
            fleet_top: BoundedF32(0.0),
            descent: BoundedF32(5.0),
            descent_ticks: BoundedU32(18),
            hero_size: BoundedVec2::new(99.0, 75.0),
            hero_start: BoundedVec2::new(467.0, 576.0),
            hero_speed: BoundedF32(300.0),
            ceiling: BoundedF32(0.0),
            banking: BoundedF32(0.0),
            laser_size: BoundedVec2::new(9.0, 33.0),
            laser_speed: BoundedF32(150.0),
            reload_ticks: BoundedU32(30),
            hold_to_fire: false,
            drag: false,
            points: BoundedU32(100),
            lives: BoundedU32(3),
            grace: BoundedF32(2.0),
            spawn_rate: BoundedF32(0.0),
            truce: BoundedF32(0.0),
            shot_speed: BoundedRange::new(200.0, 280.0),
            shot_spread: BoundedF32(0.0),
            aimed: BoundedF32(0.0),
            deadly: true,
            rate_keys: false,
            thinning: false,
            breach: false,
            march: None,
            waves: None,
            bonus: None,
            core: None,
            formations: None,
            weapons: None,
            bosses: None,
        }
    }
}

impl Rules {
    pub fn arcade() -> Self {
        Self {
            neon: true,
            stars: true,
            columns: BoundedU32(8),
            rows: BoundedU32(4),
            enemy_size: BoundedVec2::new(66.0, 33.0),
            enemy_gap: BoundedVec2::new(18.0, 21.0),
            fleet_top: BoundedF32(84.0),
            descent: BoundedF32(0.0),
            hero_size: BoundedVec2::new(63.0, 48.0),
            hero_start: BoundedVec2::new(480.5, 660.0),
            breach: true,
            hero_speed: BoundedF32(380.0),
            ceiling: BoundedF32(0.55),
            banking: BoundedF32(12.0),
            laser_speed: BoundedF32(820.0),
            reload_ticks: BoundedU32(16),
            hold_to_fire: true,
            drag: true,
            spawn_rate: BoundedF32(1.8),
            truce: BoundedF32(2.5),
            aimed: BoundedF32(0.22),
            march: Some(MarchRules::default()),
            waves: Some(WaveRules { haste: BoundedF32(0.1), fire: BoundedF32(0.55) }),
            bonus: Some(BonusRules::default()),
            core: Some(CoreRules::default()),
            formations: Some(FormationRules::default()),
            weapons: Some(WeaponRules::default()),
            bosses: Some(BossRules::default()),
            ..Self::default()
        }
    }

    pub fn stressed(self) -> Self {
        Self {
            arena: BoundedVec2(STRESS_ARENA),
            hero_start: BoundedVec2::new((STRESS_ARENA.x - self.hero_size.x) / 2.0, 576.0),
            descent: BoundedF32(0.0),
            shot_speed: BoundedRange::new(80.0, 200.0),
            shot_spread: BoundedF32(1.2),
            deadly: false,
            rate_keys: true,
            thinning: true,
            waves: Some(WaveRules { haste: BoundedF32(0.0), fire: BoundedF32(0.0) }),
            ..self
        }
    }

    pub fn to_preview_rules(mut self) -> Self {
        self.bosses.iter_mut().for_each(|bosses| bosses.every = BoundedU32(1));
        self
    }

    pub fn description(&self) -> GameDescription {
        GameDescription {
            goal: match self.waves {
                Some(_) if self.core.is_some() => {
                    "Shoot down wave after wave.\nOnly the green core can be hit."
                }
                Some(_) => "Shoot down wave after wave.\nLet none of them land.",
                None => "Shoot down the whole fleet\nbefore it lands.",
            },
            controls: match self.hold_to_fire {
                true if self.core.is_some() && self.drag => {
                    "←↑↓→ or drag: move\nhold {action}: fire\nhold {boost}: move slowly"
                }
                true if self.core.is_some() => {
                    "←↑↓→: move\nhold {action}: fire\nhold {boost}: move slowly"
                }
                true => "←↑↓→: move\nhold {action}: fire",
                false => "←↑↓→: move\n{action}: fire",
            },
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct MarchRules {
    /// A full fleet's speed, in units per second.
    pub speed: BoundedF32<0, 2000>,
    /// The last enemy's speed.
    pub last_speed: BoundedF32<0, 2000>,
    /// How far the fleet drops at each side.
    pub drop: BoundedF32<0, 200>,
}

impl Default for MarchRules {
    fn default() -> Self {
        Self { speed: BoundedF32(48.0), last_speed: BoundedF32(250.0), drop: BoundedF32(28.0) }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct WaveRules {
    /// The fraction of the first wave's speed that each later one adds.
    pub haste: BoundedF32<0, 2>,
    /// The fraction of the first wave's fire that each later one adds.
    pub fire: BoundedF32<0, 10>,
}

impl Default for WaveRules {
    fn default() -> Self {
        Self { haste: BoundedF32(0.14), fire: BoundedF32(0.4) }
    }
}
