use glam::IVec2;
use serde::{Deserialize, Serialize};

use crate::games::common::{impl_hash_state, seconds_to_ticks};
use crate::games::{BoundedF32, BoundedU32};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct BonusRules {
    /// Snacks eaten per golden snack.
    pub every: BoundedU32<1, 1000>,
    /// Seconds until it expires.
    pub seconds: BoundedF32<1, 600>,
    /// Points for eating it.
    pub points: BoundedU32<0, 100_000>,
}

impl Default for BonusRules {
    fn default() -> Self {
        Self { every: BoundedU32(4), seconds: BoundedF32(5.0), points: BoundedU32(5) }
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Bonus {
    pub cell: IVec2,
    pub points: u32,
    pub remaining_ticks: u32,
    lifetime_ticks: u32,
}

impl_hash_state!(Bonus { cell, remaining_ticks } except { points, lifetime_ticks });

impl Bonus {
    pub(super) fn new(rules: BonusRules, cell: IVec2) -> Self {
        let lifetime_ticks = seconds_to_ticks(*rules.seconds);
        Self { cell, points: *rules.points, remaining_ticks: lifetime_ticks, lifetime_ticks }
    }

    pub(super) fn remaining_fraction(self) -> f32 {
        self.remaining_ticks as f32 / self.lifetime_ticks as f32
    }
}
