use bytemuck::{Pod, Zeroable};

use crate::games::common::impl_hash_state;
use crate::{Rect, Vec2};

/// An asteroid shrinks to zero size over this many final ticks.
const SHRINK_TICKS: f32 = 20.0;

#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Asteroid {
    pub center: Vec2,
    pub velocity: Vec2,
    pub full_side_length: f32,
    pub remaining_ticks: f32,
    /// Radians per remaining tick.
    pub spin: f32,
}

impl_hash_state!(Asteroid { center, velocity, full_side_length, remaining_ticks, spin });

impl Asteroid {
    #[inline]
    pub(super) fn side_length(&self) -> f32 {
        let fraction = self.remaining_ticks * (1.0 / SHRINK_TICKS);
        self.full_side_length * if fraction < 1.0 { fraction } else { 1.0 }
    }

    pub(super) fn bounds(&self) -> Rect {
        Rect::centered(self.center, Vec2::splat(self.side_length()))
    }
}
