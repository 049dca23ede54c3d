//! Which pixels the texels of a sprite or a rotated box cover. This mirrors the shaders.

use std::sync::LazyLock;

use glam::{IVec2, UVec2, Vec2, Vec2Swizzles, vec2};

use super::pixel_rect::PixelRect;
use crate::scene::atlas::OpacityMap;
use crate::scene::pixel_grid::{floor_to_integer, snap_point};
use crate::scene::{Atlas, Color, Quad, Rect, Sprite};

/// The constants of the same names in `shaders/quad.wgsl`.
const TEXEL_BIAS: f32 = 1.0 / 128.0;
const SIZE_TOLERANCE: f32 = 1.0 / 64.0;
/// A sampler may round a coordinate to 1/256 of a texel.
const SAMPLER_ERROR_TEXELS: f32 = 1.0 / 160.0;
/// A rasteriser may round a corner to 1/16 of a pixel.
const CORNER_ERROR_PIXELS: f32 = 0.1;
/// Of a GPU's sine and cosine, relative to the quad's size.
const TRIGONOMETRY_ERROR: f32 = 1e-3;
/// A few units in the last place.
const RELATIVE_ROUNDING_ERROR: f32 = 4.0 * f32::EPSILON;
/// A larger quad costs more to test pixel by pixel than to draw.
const MAX_TESTED_PIXELS: i32 = 160 * 160;
/// Along a longer side, the steps' rounding errors would add up.
const MAX_TESTED_SIDE: i32 = 512;
/// Texel coordinates are fixed-point numbers with this many fraction bits.
const FRACTION_BITS: u32 = 20;
/// Larger coordinates could overflow those numbers.
const MAX_TEXEL_COORDINATE: f32 = 2000.0;

/// The affine mapping from pixels to one quad's texels, with a bound on its error.
pub(super) struct TexelCoverage<'atlas> {
    /// The pixels that the quad may touch.
    pub bounds: PixelRect,
    /// Whether every pixel of `bounds` is opaque.
    pub is_fully_opaque: bool,
    map: &'atlas OpacityMap,
    /// An upright quad has exact edges, and repeats its outermost texels up to them.
    min_texel: IVec2,
    max_texel: IVec2,
    /// At `bounds.min`.
    origin: IVec2,
    x_step: IVec2,
    y_step: IVec2,
    error: IVec2,
}

/// `None` if the quad's texels cannot hide anything.
#[inline(always)]
pub(super) fn find_opacity_map(quad: Quad, atlas: &Atlas) -> Option<&OpacityMap> {
    static SOLID: LazyLock<Option<OpacityMap>> =
        LazyLock::new(|| OpacityMap::new(UVec2::ONE, &[Color::WHITE]));
    match quad.get_sprite().filter(|_| quad.color.is_opaque() && !quad.is_additive())? {
        Sprite::SOLID => SOLID.as_ref(),
        sprite => atlas.get_data(sprite.0 as usize)?.get_opacity_map(),
    }
}

impl<'atlas> TexelCoverage<'atlas> {
    /// `None` unless the texel at each pixel can be predicted. `touched` is within `clip`.
    #[inline(always)]
    pub(super) fn new(
        quad: Quad,
        map: &'atlas OpacityMap,
        touched: PixelRect,
        clip: Rect,
    ) -> Option<Self> {
        let size = map.size;
        let (texel_count, axis) = (size.as_vec2(), quad.compute_axis());
        let is_clamped = quad.is_quarter_turn();
        let (bounds, center, extent, drawn_size, error) = if is_clamped {
            let orient = |pair: Vec2| if quad.is_transposed() { pair.yx() } else { pair };
            let (half_size, sides) = (orient(quad.size.abs()) * 0.5, quad.size.abs());
            let rounding_error = (quad.center.abs() + half_size + 1.0) * RELATIVE_ROUNDING_ERROR;
            let snap_exactly = |edge: Vec2| {
                Some(snap_point(edge - rounding_error))
                    .filter(|&low| low == snap_point(edge + rounding_error))
            };
            let (min, max) =
                (snap_exactly(quad.center - half_size)?, snap_exactly(quad.center + half_size)?);
            let covered = orient(max - min);
            let extent = compute_snapped_extent(
                texel_count,
                sides * (1.0 - RELATIVE_ROUNDING_ERROR),
                covered,
            );
            if extent
                != compute_snapped_extent(
                    texel_count,
                    sides * (1.0 + RELATIVE_ROUNDING_ERROR),
                    covered,
                )
            {
                return None;
            }
            let bounds = PixelRect::from_pixels(Rect { min, max }, clip);
            (bounds, min.midpoint(max), extent, covered.copysign(quad.size), Vec2::ZERO)
        } else {
            let pixel_error =
                CORNER_ERROR_PIXELS + TRIGONOMETRY_ERROR * quad.size.abs().element_sum();
            (
                touched,
                quad.center,
                texel_count,
                quad.size,
                pixel_error * texel_count / quad.size.abs(),
            )
        };
        let (scale, error) = (extent / drawn_size, error + SAMPLER_ERROR_TEXELS);
        let (is_fully_opaque, bounds_size) =
            (is_clamped && map.is_fully_opaque, bounds.max - bounds.min);
        let (x_step, y_step) = (vec2(axis.x, -axis.y) * scale, axis.yx() * scale);
        let offset = bounds.min.as_vec2() + 0.5 - center;
        let bias = if quad.get_sprite() == Some(Sprite::SOLID) { 0.0 } else { TEXEL_BIAS };
        let origin = 0.5 * extent + bias + offset.x * x_step + offset.y * y_step;
        let reach = origin.abs()
            + x_step.abs() * bounds_size.x as f32
            + y_step.abs() * bounds_size.y as f32;
        // Two texels along each axis must contain every position that the error allows.
        let is_predictable =
            (error.cmplt(Vec2::splat(0.5)) & reach.cmplt(Vec2::splat(MAX_TEXEL_COORDINATE))).all();
        let is_affordable = bounds_size.element_product() <= MAX_TESTED_PIXELS
            && bounds_size.max_element() <= MAX_TESTED_SIDE;
        let to_fixed_point = |texels: Vec2| (texels * (1 << FRACTION_BITS) as f32).as_ivec2();
        (is_fully_opaque || (is_predictable && is_affordable)).then(|| Self {
            bounds,
            is_fully_opaque,
            map,
            min_texel: IVec2::splat(i32::from(is_clamped) - 1),
            max_texel: size - i32::from(is_clamped),
            origin: to_fixed_point(origin),
            x_step: to_fixed_point(x_step),
            y_step: to_fixed_point(y_step),
            error: to_fixed_point(error),
        })
    }

    /// The `OpacityMap` flags that are guaranteed for a pixel of `bounds`.
    #[inline(always)]
    pub(super) fn get_flags(&self, pixel: IVec2) -> u8 {
        if self.is_fully_opaque {
            return OpacityMap::OPAQUE;
        }
        let offset = pixel - self.bounds.min;
        let texel = self.origin + offset.y * self.y_step + offset.x * self.x_step;
        let to_index =
            |texel: IVec2| (texel >> FRACTION_BITS).max(self.min_texel).min(self.max_texel);
        self.map.get_common_flags(to_index(texel - self.error), to_index(texel + self.error))
    }
}

/// The function of the same name in `shaders/quad.wgsl`.
#[inline]
fn compute_snapped_extent(texel_count: Vec2, size: Vec2, covered: Vec2) -> Vec2 {
    let (floor, ceiling) =
        (floor_to_integer(size + SIZE_TOLERANCE), -floor_to_integer(SIZE_TOLERANCE - size));
    let pattern = IVec2::select((size + SIZE_TOLERANCE).cmpge(texel_count), floor, ceiling);
    (texel_count * covered / pattern.max(IVec2::ONE).as_vec2()).min(texel_count + 1.0)
}
