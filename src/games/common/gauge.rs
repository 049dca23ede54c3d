use serde::{Deserialize, Serialize};

use super::{BoundedF32, drawing, impl_hash_state, palette};
use crate::{Color, Rect, Scene, TICK};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct GaugeRules {
    /// Seconds of use that empty it.
    pub drain: BoundedF32<1, 3600>,
    /// Seconds that refill it. Once empty, it is locked until full.
    pub refill: BoundedF32<1, 3600>,
}

impl Default for GaugeRules {
    fn default() -> Self {
        Self { drain: BoundedF32(6.0), refill: BoundedF32(15.0) }
    }
}

/// A boost resource that drains during use and refills otherwise.
#[derive(Clone, Copy, Debug)]
pub struct Gauge {
    rules: GaugeRules,
    level: f32,
    is_locked: bool,
}

impl_hash_state!(Gauge { level, is_locked } except { rules });

impl Gauge {
    pub fn new(rules: GaugeRules) -> Self {
        Self { rules, level: 1.0, is_locked: false }
    }

    /// Advances one tick. Returns whether boost is active: `boost_requested`, and not locked.
    pub fn step(&mut self, boost_requested: bool) -> bool {
        let is_boosting = boost_requested && !self.is_locked;
        let change =
            if is_boosting { -TICK / *self.rules.drain } else { TICK / *self.rules.refill };
        self.level = (self.level + change).clamp(0.0, 1.0);
        self.is_locked = self.level == 0.0 || (self.is_locked && self.level < 1.0);
        is_boosting
    }

    /// The level from 0 to 1, or 0 while locked.
    pub fn available_level(&self) -> f32 {
        if self.is_locked { 0.0 } else { self.level }
    }

    pub fn draw(&self, scene: &mut Scene, frame: Rect, color: Color) {
        drawing::draw_gauge(
            scene,
            frame,
            self.level,
            if self.is_locked { palette::RED } else { color },
        );
    }
}
