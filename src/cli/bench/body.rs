//! The moving box of the synthetic scenes, as `benches/peers/README.md` defines it.

use std::f32::consts::TAU;

use bytemuck::{Pod, Zeroable};

use crate::cli::bench_scene::Synthetic;
use crate::{Color, Crowd, Quad, Rect, StepAction, TICK, Vec2, vec2};

pub(super) const ARENA: Vec2 = Vec2::new(1280.0, 720.0);

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Body {
    corner: Vec2,
    velocity: Vec2,
    pub side_length: f32,
    pub color: Color,
    pub angle: f32,
    spin: f32,
    /// Which sprite, shape or label the body has.
    pub variant: u32,
}

impl Body {
    fn random(
        scene: Synthetic,
        arena_size: Vec2,
        variant: u32,
        sample_unit: &mut impl FnMut() -> f32,
    ) -> Self {
        let min_side_length = if scene == Synthetic::Tiny { 2.0 } else { 10.0 };
        let side_length = min_side_length + min_side_length * sample_unit();
        let corner = vec2(sample_unit(), sample_unit()) * (arena_size - side_length);
        let velocity = (vec2(sample_unit(), sample_unit()) * 2.0 - 1.0) * 240.0;
        let [red, green, blue] = [(); 3].map(|()| 64 + (sample_unit() * 192.0) as u8);
        let color =
            Color::rgba(red, green, blue, if scene == Synthetic::Blend { 128 } else { 255 });
        Self {
            corner,
            velocity,
            side_length,
            color,
            angle: sample_unit() * TAU,
            spin: (sample_unit() * 2.0 - 1.0) * 3.0,
            variant,
        }
    }

    #[inline]
    pub(super) fn bounce(&mut self) -> StepAction {
        self.bounce_in_arena(ARENA)
    }

    #[inline]
    pub(super) fn bounce_in_arena(&mut self, arena_size: Vec2) -> StepAction {
        let (unclamped, limit) =
            (self.corner + self.velocity * TICK, arena_size - self.side_length);
        let (is_below, is_above) = (unclamped.cmplt(Vec2::ZERO), unclamped.cmpgt(limit));
        self.corner = Vec2::select(is_below, Vec2::ZERO, Vec2::select(is_above, limit, unclamped));
        // Not a `select`: that compiles to a masked store, which is very slow on AMD processors.
        self.velocity *= Vec2::ONE.copysign(unclamped) * Vec2::ONE.copysign(limit - unclamped);
        StepAction::Keep
    }

    #[inline]
    pub(super) fn bounce_and_spin(&mut self) -> StepAction {
        self.angle += self.spin * TICK;
        self.bounce()
    }

    #[inline]
    pub(super) fn center(self) -> Vec2 {
        self.corner + self.side_length * 0.5
    }

    #[inline]
    pub(super) fn to_rect(self) -> Rect {
        Rect::new(self.corner, Vec2::splat(self.side_length))
    }

    #[inline]
    pub(super) fn to_quad(self) -> Quad {
        Quad::new(self.center(), Vec2::splat(self.side_length)).color(self.color)
    }
}

pub(super) fn create_bodies(scene: Synthetic, count: u32, seed: u64) -> Crowd<Body> {
    create_bodies_in_arena(scene, ARENA, count, seed)
}

pub(super) fn create_bodies_in_arena(
    scene: Synthetic,
    arena_size: Vec2,
    count: u32,
    mut seed: u64,
) -> Crowd<Body> {
    let mut crowd = Crowd::default();
    crowd.extend((0..count).map(|index| {
        Body::random(scene, arena_size, index, &mut || sample_splitmix_unit(&mut seed))
    }));
    crowd
}

/// SplitMix64, as the workload specifies, so that every peer draws the same boxes.
pub(super) fn sample_splitmix_unit(state: &mut u64) -> f32 {
    *state = state.wrapping_add(0x9E37_79B9_7F4A_7C15);
    let mixed = (*state ^ *state >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
    ((mixed ^ mixed >> 31) >> 40) as f32 / (1 << 24) as f32
}
