//! The one rule that rounds an edge to the pixel grid. The vertex shader has the same rule.

use glam::{IVec2, Vec2};

use super::Rect;

/// Adding this rounds a small float to an integer, and leaves it in the low bits. Unlike `as` and
/// `round`, that vectorises on every processor.
pub(super) const ROUNDING_BIAS: f32 = 12_582_912.0;
/// Moves the tie away from exact halves, which are common. Two quads then round a shared edge the
/// same way even if their inputs differ by a rounding error.
const SNAP_BIAS: f32 = 0.00137;

#[inline(always)]
pub(super) fn snap_point(pixel: Vec2) -> Vec2 {
    (pixel - SNAP_BIAS + ROUNDING_BIAS) - ROUNDING_BIAS
}

/// The floor of a value within four million of zero.
#[inline(always)]
pub(super) const fn floor_to_i32(value: f32) -> i32 {
    let biased = value + ROUNDING_BIAS;
    biased.to_bits().wrapping_sub(ROUNDING_BIAS.to_bits()) as i32
        - (biased - ROUNDING_BIAS > value) as i32
}

/// The floor of a point within four million of the origin.
#[inline(always)]
pub(super) fn floor_to_integer(point: Vec2) -> IVec2 {
    IVec2::from(point.to_array().map(floor_to_i32))
}

/// As `snap_point`, for a coordinate too large for `f32`.
pub(super) fn snap_coordinate(pixel: f64) -> f64 {
    (pixel - f64::from(SNAP_BIAS)).round_ties_even()
}

pub(super) fn snap_rect(pixels: Rect) -> Rect {
    Rect { min: snap_point(pixels.min), max: snap_point(pixels.max) }
}
