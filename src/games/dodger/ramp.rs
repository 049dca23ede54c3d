use serde::{Deserialize, Serialize};

use crate::games::BoundedF32;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct RampRules {
    /// The fraction of the initial spawn rate that each minute adds.
    pub rate: BoundedF32<0, 100>,
    /// The fraction of the initial speed that each minute adds.
    pub speed: BoundedF32<0, 10>,
    /// Minutes until both stop increasing.
    pub minutes: BoundedF32<0, 60>,
}

impl Default for RampRules {
    fn default() -> Self {
        Self { rate: BoundedF32(1.8), speed: BoundedF32(0.3), minutes: BoundedF32(4.0) }
    }
}

impl RampRules {
    pub(super) fn compute_rate_multiplier(self, seconds: f32) -> f32 {
        1.0 + *self.rate * self.clamp_minutes(seconds)
    }

    pub(super) fn compute_speed_multiplier(self, seconds: f32) -> f32 {
        1.0 + *self.speed * self.clamp_minutes(seconds)
    }

    fn clamp_minutes(self, seconds: f32) -> f32 {
        (seconds / 60.0).min(*self.minutes)
    }
}
