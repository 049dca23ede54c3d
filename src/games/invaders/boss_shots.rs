//! The shots of a boss.

use bytemuck::{Pod, Zeroable};

use crate::games::common::impl_hash_state;
use crate::{Color, Rect, TICK, Vec2};

/// A shot is removed at this age, which bounds their number under any rules.
pub(super) const MAX_AGE_TICKS: f32 = 900.0;

#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(super) struct BossShot {
    pub center: Vec2,
    pub velocity: Vec2,
    /// A complex factor that rotates and scales `velocity` in each tick up to `curve_ticks`.
    pub curve: Vec2,
    pub curve_ticks: f32,
    /// Added to `velocity.y` in each of the same ticks.
    pub gravity: f32,
    pub age_ticks: f32,
    /// The radius that collides. The sprite is slightly larger.
    pub radius: f32,
    pub color: Color,
    /// 1 once the shot has scored for passing near the hero.
    pub graze_count: u32,
}

impl_hash_state!(BossShot { center, velocity, curve, curve_ticks, gravity, age_ticks, radius, graze_count } except { color });

impl BossShot {
    pub(super) fn new(center: Vec2, velocity: Vec2, color: Color) -> Self {
        Self { center, velocity, curve: Vec2::X, radius: 3.0, color, ..Self::zeroed() }
    }

    /// Turns by `radians` and multiplies the speed by `speed_factor`, in total, over `ticks`.
    pub(super) fn with_curve(self, radians: f32, speed_factor: f32, ticks: f32) -> Self {
        let curve = Vec2::from_angle(radians / ticks) * libm::powf(speed_factor, 1.0 / ticks);
        Self { curve, curve_ticks: ticks, ..self }
    }

    pub(super) fn with_radius(self, radius: f32) -> Self {
        Self { radius, ..self }
    }

    #[inline]
    pub(super) fn step(&mut self) {
        let curved_velocity = self.curve.rotate(self.velocity) + Vec2::Y * self.gravity;
        self.velocity =
            if self.age_ticks < self.curve_ticks { curved_velocity } else { self.velocity };
        self.center += self.velocity * TICK;
        self.age_ticks += 1.0;
    }

    pub(super) fn bounds(&self) -> Rect {
        Rect::centered(self.center, Vec2::splat(2.0 * self.radius))
    }
}
