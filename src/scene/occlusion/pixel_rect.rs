//! The pixels that a quad may touch, and those that it is guaranteed to cover.
//! This mirrors the vertex shader.

use glam::{IVec2, Vec2, ivec2};

use crate::scene::pixel_grid::ROUNDING_BIAS;
use crate::scene::{Quad, Rect};

/// The largest difference between an edge computed here and in the shader, in pixels.
const EDGE_EPSILON: f32 = 1.0 / 128.0;
/// Beyond this many pixels from the origin, `f32` errors could exceed `EDGE_EPSILON`.
const MAX_CULLABLE_COORDINATE: f32 = 32_768.0;
/// A rasteriser rounds a rotated corner, which also comes from the GPU's trigonometry.
const CORNER_TOLERANCE: f32 = 0.125;
const TRIGONOMETRY_TOLERANCE: f32 = 1.002;

/// A rectangle of the target's pixels, without its `max` column and row.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct PixelRect {
    pub min: IVec2,
    pub max: IVec2,
}

impl PixelRect {
    #[inline(always)]
    pub(super) fn touched_by(quad: Quad, clip: Rect, is_multisampled: bool) -> Self {
        // MSAA also draws the pixels that an edge only partly covers.
        let rotated_tolerance = CORNER_TOLERANCE + if is_multisampled { 0.5 } else { 0.0 };
        let half = quad.size.abs() * 0.5;
        // Not glam's `length`, whose square root is inline assembly and stops vectorisation.
        let circumradius = Vec2::splat(half.length_squared().sqrt() * TRIGONOMETRY_TOLERANCE);
        let half = if quad.may_be_rotated() { circumradius } else { half };
        let tolerance = if quad.may_be_rotated() { rotated_tolerance } else { EDGE_EPSILON };
        Self::from_center_and_extent(quad.center, half + tolerance, clip)
    }

    /// The pixels that a rotated quad may change, if its sprite is empty beyond `content_radius`.
    #[inline(always)]
    pub(super) fn touched_by_content(quad: Quad, content_radius: f32, clip: Rect) -> Self {
        let size = quad.size.abs();
        let radius = (content_radius * size.max_element()).min(0.5 * size.length_squared().sqrt());
        Self::from_center_and_extent(
            quad.center,
            Vec2::splat(radius * TRIGONOMETRY_TOLERANCE + CORNER_TOLERANCE),
            clip,
        )
    }

    #[inline(always)]
    pub(super) fn from_pixels(pixels: Rect, clip: Rect) -> Self {
        Self::from_center_and_extent(pixels.center(), pixels.size() * 0.5, clip)
    }

    /// `None` unless the quad is upright and solid.
    #[inline(always)]
    pub(super) fn filled_by(quad: Quad, clip: Rect) -> Option<Self> {
        quad.is_upright_solid().then(|| {
            Self::from_center_and_extent(quad.center, quad.size.abs() * 0.5 - EDGE_EPSILON, clip)
        })
    }

    /// The pixels whose centres are within `half` of `center`.
    #[inline(always)]
    fn from_center_and_extent(center: Vec2, half: Vec2, clip: Rect) -> Self {
        // Written with comparisons, so that NaN comes out as `min`.
        let nearest = |edge: f32, min: f32, max: f32| {
            let edge = if edge > min { edge } else { min };
            let edge = if edge < max { edge } else { max };
            (edge + ROUNDING_BIAS).to_bits().wrapping_sub(ROUNDING_BIAS.to_bits()) as i32
        };
        let corner = |point: Vec2| {
            ivec2(
                nearest(point.x, clip.min.x, clip.max.x),
                nearest(point.y, clip.min.y, clip.max.y),
            )
        };
        Self { min: corner(center - half), max: corner(center + half) }
    }

    #[inline(always)]
    pub(super) fn is_empty(self) -> bool {
        (self.min.x >= self.max.x) | (self.min.y >= self.max.y)
    }

    #[inline(always)]
    pub(super) fn to_rect(self) -> Rect {
        Rect { min: self.min.as_vec2(), max: self.max.as_vec2() }
    }
}

/// Whether the quad is near enough to the origin for exact rectangles. False for NaN.
#[inline(always)]
pub(super) fn is_cullable(quad: Quad) -> bool {
    let extent = quad.center.abs() + quad.size.abs();
    (extent.x < MAX_CULLABLE_COORDINATE) & (extent.y < MAX_CULLABLE_COORDINATE)
}
