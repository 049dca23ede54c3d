use serde::{Deserialize, Serialize};

use crate::games::common::{GaugeRules, STRESS_ARENA};
use crate::games::{BoundedF32, BoundedRange, BoundedU32, BoundedVec2, GameDescription, SpawnRate};

/// The default is the classic preset. It must not change: replays that omit a rule depend on it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Rules {
    /// Whether it has the neon look, rather than the original's.
    pub neon: bool,
    /// The view's width and height.
    pub arena: BoundedVec2<400, 4096>,
    /// The ship's width and length.
    pub ship_size: BoundedVec2<4, 200>,
    /// Forward, in units per second squared.
    pub thrust: BoundedF32<0, 10_000>,
    /// Forward, with Shift.
    pub boost_thrust: BoundedF32<0, 10_000>,
    /// Backward.
    pub reverse_thrust: BoundedF32<0, 10_000>,
    /// Degrees per second.
    pub turn: BoundedF32<0, 3600>,
    /// Degrees per second, with Shift.
    pub boost_turn: BoundedF32<0, 3600>,
    /// The ship loses `1 / drag` of its speed per tick.
    pub drag: BoundedF32<1, 1000>,
    /// Stars and planets lie within this distance of the start, along each axis.
    pub extent: BoundedF32<500, 100_000>,
    /// The number of static stars.
    pub stars: BoundedU32<0, 100_000>,
    /// Whether parallax layers of stars are drawn behind them.
    pub parallax: bool,
    /// Planets.
    pub planets: BoundedU32<1, 50>,
    /// A planet's side length, in steps of 1.
    pub planet_size: BoundedRange<10, 1000>,
    /// Asteroids per second.
    pub spawn_rate: SpawnRate,
    /// An asteroid's side length.
    pub asteroid_size: BoundedRange<2, 400>,
    /// An asteroid's speed.
    pub asteroid_speed: BoundedRange<0, 5000>,
    /// Seconds until an asteroid expires.
    pub asteroid_seconds: BoundedF32<1, 600>,
    /// The fraction of asteroids that head for the ship.
    pub aimed: BoundedF32<0, 1>,
    /// Hits that the ship can take.
    pub lives: BoundedU32<1, 20>,
    /// Seconds of invulnerability after a hit.
    pub grace: BoundedF32<0, 60>,
    /// Whether hits cost lives, rather than being counted.
    pub deadly: bool,
    /// Whether `+` and `-` change the spawn rate.
    pub rate_keys: bool,
    /// Whether `-` also removes half of the hazards.
    pub thinning: bool,
    /// The gauge that limits boosting. Without one there is no limit.
    pub overheat: Option<GaugeRules>,
    /// A camera that leads the ship and zooms out with speed.
    pub chase: Option<ChaseRules>,
    /// The goal, with its clock, radar and arrows. Without it, flight is free.
    pub survey: Option<SurveyRules>,
}

impl Default for Rules {
    fn default() -> Self {
        Self {
            arena: BoundedVec2::new(720.0, 500.0),
            ship_size: BoundedVec2::new(32.0, 40.0),
            thrust: BoundedF32(400.0),
            boost_thrust: BoundedF32(1200.0),
            reverse_thrust: BoundedF32(200.0),
            turn: BoundedF32(150.0),
            boost_turn: BoundedF32(50.0),
            drag: BoundedF32(150.0),
            extent: BoundedF32(5000.0),
            stars: BoundedU32(2000),
            parallax: false,
            neon: false,
            planets: BoundedU32(10),
            planet_size: BoundedRange::new(50.0, 249.0),
            spawn_rate: BoundedF32(0.0),
            asteroid_size: BoundedRange::new(30.0, 84.0),
            asteroid_speed: BoundedRange::new(40.0, 120.0),
            asteroid_seconds: BoundedF32(40.0),
            aimed: BoundedF32(0.0),
            lives: BoundedU32(3),
            grace: BoundedF32(2.0),
            deadly: true,
            rate_keys: false,
            thinning: false,
            overheat: None,
            chase: None,
            survey: None,
        }
    }
}

impl Rules {
    pub fn arcade() -> Self {
        Self {
            arena: BoundedVec2::new(880.0, 495.0),
            extent: BoundedF32(2200.0),
            stars: BoundedU32(0),
            parallax: true,
            neon: true,
            planet_size: BoundedRange::new(150.0, 249.0),
            spawn_rate: BoundedF32(1.5),
            aimed: BoundedF32(0.06),
            lives: BoundedU32(5),
            overheat: Some(GaugeRules { drain: BoundedF32(1.5), refill: BoundedF32(5.0) }),
            chase: Some(ChaseRules::default()),
            survey: Some(SurveyRules::default()),
            ..Self::default()
        }
    }

    pub fn stressed(self) -> Self {
        Self {
            arena: BoundedVec2(STRESS_ARENA),
            asteroid_size: BoundedRange::new(8.0, 20.0),
            asteroid_speed: BoundedRange::new(80.0, 200.0),
            asteroid_seconds: BoundedF32(5.0),
            deadly: false,
            rate_keys: true,
            thinning: true,
            ..self
        }
    }

    pub fn description(&self) -> GameDescription {
        GameDescription {
            goal: match self.survey {
                Some(_) => {
                    "Survey every planet against the clock:\nslow down over each. Mind the rocks."
                }
                None => "Free flight among the planets.\nClick one to mark it.",
            },
            controls: "↑: thrust   ↓: reverse\n←→: turn   {boost}: boost",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct ChaseRules {
    /// The factor by which the view widens at full speed.
    pub widest: BoundedF32<1, 4>,
    /// That speed, in units per second.
    pub full_speed: BoundedF32<1, 10_000>,
}

impl Default for ChaseRules {
    fn default() -> Self {
        Self { widest: BoundedF32(2.2), full_speed: BoundedF32(650.0) }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct SurveyRules {
    /// Seconds on the clock at the start.
    pub seconds: BoundedF32<1, 3600>,
    /// Seconds that each planet adds.
    pub extra_seconds: BoundedF32<0, 600>,
    /// The ship must be slower than this, in units per second.
    pub slow: BoundedF32<1, 10_000>,
    /// Seconds that a scan takes.
    pub scan_seconds: BoundedF32<0, 60>,
    /// Points for a planet.
    pub points: BoundedU32<0, 100_000>,
    /// Points for each second left at the end.
    pub time_points: BoundedU32<0, 1000>,
    /// The fraction of the initial asteroid rate that each planet adds.
    pub stir: BoundedF32<0, 10>,
}

impl Default for SurveyRules {
    fn default() -> Self {
        Self {
            seconds: BoundedF32(50.0),
            extra_seconds: BoundedF32(12.0),
            slow: BoundedF32(150.0),
            scan_seconds: BoundedF32(1.0),
            points: BoundedU32(100),
            time_points: BoundedU32(10),
            stir: BoundedF32(0.12),
        }
    }
}
