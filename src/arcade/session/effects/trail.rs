//! The ribbon behind the player.

use crate::games::Glow;
use crate::{Color, Scene, Vec2};

const POINT_COUNT: usize = 22;

/// The player's recent positions, the newest first.
#[derive(Default)]
pub(super) struct Trail(Option<[Vec2; POINT_COUNT]>);

impl Trail {
    pub(super) fn push(&mut self, position: Vec2) {
        let points = self.0.get_or_insert([position; POINT_COUNT]);
        points.rotate_right(1);
        points[0] = position;
    }

    pub(super) fn interpolate_head(&self, interpolation_factor: f32) -> Vec2 {
        self.0.map_or(Vec2::ZERO, |[newest, previous, ..]| {
            previous.lerp(newest, interpolation_factor)
        })
    }

    pub(super) fn draw(&self, scene: &mut Scene, glow: Glow, head: Vec2, width: f32, color: Color) {
        let Some(points) = self.0.as_ref().filter(|_| width > 0.0) else { return };
        let mut from = head;
        for (index, &to) in points[1..].iter().enumerate() {
            let remaining = 1.0 - index as f32 / POINT_COUNT as f32;
            let color = color.alpha(0.8 * remaining * remaining);
            scene.push(glow.create_beam(from, to, width * (0.3 + 0.7 * remaining), color));
            from = to;
        }
    }
}
