//! The `collide` scene: moves boxes, and finds all overlapping pairs each tick.

use super::body::{ARENA, Body, create_bodies_in_arena};
use crate::cli::bench_scene::Synthetic;
use crate::{Color, Crowd, Rect, Scene, SpatialGrid, Vec2};

/// The box count at which the arena is one screen. Its area is proportional to the count.
const REFERENCE_COUNT: f32 = 10_000.0;
/// In screens. It keeps the arena larger than a box.
const MIN_ARENA_AREA: f32 = 0.01;

pub(super) struct CollideScene {
    arena_size: Vec2,
    bodies: Crowd<Body>,
    grid: SpatialGrid,
    /// The number of overlapping pairs in the latest tick.
    pub pair_count: usize,
}

impl CollideScene {
    pub(super) fn new(count: u32, seed: u64) -> Self {
        let arena_size = ARENA * (count as f32 / REFERENCE_COUNT).max(MIN_ARENA_AREA).sqrt();
        let bodies = create_bodies_in_arena(Synthetic::Tiny, arena_size, count, seed);
        Self { arena_size, bodies, grid: SpatialGrid::default(), pair_count: 0 }
    }

    pub(super) fn step(&mut self) {
        let arena_size = self.arena_size;
        self.bodies.step(move |body| body.bounce_in_arena(arena_size));
        self.grid.rebuild_from_crowd(&self.bodies, Body::to_rect);
        self.pair_count = self.grid.find_pairs().count();
    }

    /// Draws the top-left screen of the arena, with overlapping boxes in white.
    pub(super) fn draw(&self, scene: &mut Scene) {
        for entry in self.grid.query_rect(Rect::sized(ARENA)) {
            let Some(body) = self.bodies.get(entry.index) else { continue };
            let is_overlapping = self.grid.query_rect(entry.rect).any(|other| other != entry);
            scene.fill(entry.rect, if is_overlapping { Color::WHITE } else { body.color });
        }
    }
}
