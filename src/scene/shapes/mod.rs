//! Shapes: those with hard edges are ordinary quads, and the shader anti-aliases the others.

mod bulk;
mod hard_edged;
mod polygon;
mod polyline;
mod round;

pub(crate) use bulk::PackedShape;
pub use bulk::Shape;
use glam::Vec2;

use super::{Quad, Rect};

/// Anti-aliasing extends half a pixel past an edge, and snapping may move the quad as much.
const ANTIALIASING_MARGIN: f32 = 1.0;

/// A larger shape would lose precision in a compact record.
const MAX_COMPACT_PIXELS: f32 = 1024.0;

/// As `Vec2::length`, whose square root is a call to libm.
#[inline]
fn compute_length(vector: Vec2) -> f32 {
    vector.length_squared().sqrt()
}

/// As `Vec2::normalize`.
#[inline]
fn compute_direction(vector: Vec2) -> Vec2 {
    vector * compute_length(vector).recip()
}

/// The part of a segment inside `bounds`. Coordinates far off screen lose precision in a quad.
#[inline(always)]
fn clip_segment(start: Vec2, end: Vec2, bounds: Rect) -> Option<[Vec2; 2]> {
    let is_inside = bounds.contains(start) && bounds.contains(end);
    if is_inside { Some([start, end]) } else { intersect_segment(start, end, bounds) }
}

fn intersect_segment(start: Vec2, end: Vec2, bounds: Rect) -> Option<[Vec2; 2]> {
    let [origin, target, min, max] =
        [start, end, bounds.min, bounds.max].map(|point| point.to_array().map(f64::from));
    let (mut entry, mut exit) = (0.0_f64, 1.0_f64);
    for axis in 0..2 {
        let [low, high] =
            [min, max].map(|limit| (limit[axis] - origin[axis]) / (target[axis] - origin[axis]));
        (entry, exit) = (entry.max(low.min(high)), exit.min(low.max(high)));
    }
    let interpolate = |fraction: f64| {
        Vec2::from(
            [0, 1].map(|axis| (origin[axis] + (target[axis] - origin[axis]) * fraction) as f32),
        )
    };
    (entry <= exit).then(|| [entry, exit].map(interpolate))
}

/// A quad along a segment, extended by `cap_length` at each end.
#[inline(always)]
fn create_segment_quad([start, end]: [Vec2; 2], cap_length: f32, thickness: f32) -> Quad {
    let size = Vec2::new(compute_length(end - start) + 2.0 * cap_length, thickness);
    Quad::new(start.midpoint(end), size).rotation((end - start).to_angle())
}
