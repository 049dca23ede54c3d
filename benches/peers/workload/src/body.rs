//! The moving box, which also positions a sprite, a label or a shape.

use std::f32::consts::TAU;

use crate::random::SplitMix64;
use crate::{Scene, TICK_SECONDS};

/// One box. `x`, `y` is its top-left corner in pixels, with y pointing down.
pub struct Body {
    pub size: f32,
    pub x: f32,
    pub y: f32,
    vx: f32,
    vy: f32,
    /// sRGB with straight alpha.
    pub rgba: [u8; 4],
    /// Radians, clockwise on screen.
    pub angle: f32,
    spin: f32,
}

impl Body {
    pub(crate) fn random(scene: Scene, [width, height]: [f32; 2], rng: &mut SplitMix64) -> Self {
        let min_size = if matches!(scene, Scene::Tiny | Scene::Collide) { 2.0 } else { 10.0 };
        let size = min_size + min_size * rng.sample_unit();
        // Fields are evaluated as written, and that order is part of the workload.
        Self {
            size,
            x: rng.sample_unit() * (width - size),
            y: rng.sample_unit() * (height - size),
            vx: (rng.sample_unit() * 2.0 - 1.0) * 240.0,
            vy: (rng.sample_unit() * 2.0 - 1.0) * 240.0,
            rgba: rng.sample_rgba(if scene == Scene::Blend { 128 } else { 255 }),
            angle: rng.sample_unit() * TAU,
            spin: (rng.sample_unit() * 2.0 - 1.0) * 3.0,
        }
    }

    #[inline]
    pub(crate) fn step(&mut self, [width, height]: [f32; 2]) {
        fn advance_axis(position: &mut f32, velocity: &mut f32, limit: f32) {
            *position += *velocity * TICK_SECONDS;
            if *position < 0.0 || *position > limit {
                *position = position.clamp(0.0, limit);
                *velocity = -*velocity;
            }
        }
        advance_axis(&mut self.x, &mut self.vx, width - self.size);
        advance_axis(&mut self.y, &mut self.vy, height - self.size);
        self.angle += self.spin * TICK_SECONDS;
    }

    #[inline]
    pub fn center(&self) -> [f32; 2] {
        [self.x + self.size * 0.5, self.y + self.size * 0.5]
    }

    /// Top-left, bottom-left, bottom-right, top-right (as named before rotating).
    #[inline]
    pub(crate) fn compute_rotated_corners(&self) -> [[f32; 2]; 4] {
        let [x, y] = self.center();
        let (sin, cos) = self.angle.sin_cos();
        let half = self.size * 0.5;
        let (a, b) = (half * (cos - sin), half * (cos + sin));
        [[x - a, y - b], [x - b, y + a], [x + a, y + b], [x + b, y - a]]
    }
}
