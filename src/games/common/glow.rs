//! Additive light. Each `create_` function returns a quad, so it also serves a whole `Crowd`.

use super::math::approximate_angle;
use super::palette;
use crate::{
    Atlas, AtlasError, Color, Filter, Image, Quad, Rect, Scene, Sprite, UVec2, Vec2, uvec2, vec2,
};

/// The side of a box's halo, as a multiple of the box's.
const BOX_HALO_SCALE: f32 = 2.0;

#[derive(Clone, Copy, Debug, Default)]
pub struct Glow {
    halo: Sprite,
    box_halo: Sprite,
    streak: Sprite,
    beam: Sprite,
}

/// A white image whose opacity is a function of the position, from -1 to 1 on each axis.
pub fn create_mask_image(size: UVec2, get_opacity: impl Fn(Vec2) -> f32) -> Image {
    let to_position = |texel: UVec2| (texel.as_vec2() + 0.5) / size.as_vec2() * 2.0 - 1.0;
    Image::from_fn(size, |texel| Color::WHITE.alpha(get_opacity(to_position(texel))))
        .with_filter(Filter::Linear)
}

/// A bell curve that is 1 at `distance` 0, and exactly 0 from 1 on.
pub fn compute_falloff(distance: f32) -> f32 {
    let complement = (1.0 - distance * distance).max(0.0);
    complement * complement * complement
}

impl Glow {
    pub fn load(atlas: &mut Atlas) -> Result<Self, AtlasError> {
        let mut add_mask =
            |size, get_opacity: fn(Vec2) -> f32| atlas.add(&create_mask_image(size, get_opacity));
        Ok(Self {
            halo: add_mask(uvec2(96, 96), |point| {
                0.6 * compute_falloff(point.length()) + 0.4 * compute_falloff(point.length() * 2.4)
            })?,
            box_halo: add_mask(uvec2(48, 48), |point| {
                let distance = (point.abs() * BOX_HALO_SCALE - 1.0).max(Vec2::ZERO).length();
                let complement = (1.0 - distance / (BOX_HALO_SCALE - 1.0)).max(0.0);
                complement * complement * complement
            })?,
            streak: add_mask(uvec2(48, 16), |point| {
                let fraction = f32::midpoint(point.x, 1.0);
                fraction * ((1.0 - fraction) * 12.0).min(1.0) * compute_falloff(point.y * 0.95)
            })?,
            beam: add_mask(uvec2(4, 32), |point| {
                0.45 * compute_falloff(point.y) + 0.55 * compute_falloff(point.y * 3.0)
            })?,
        })
    }

    /// A round light that fades to nothing at `radius`.
    #[inline]
    pub fn create_halo(self, center: Vec2, radius: f32, color: Color) -> Quad {
        Quad::new(center, Vec2::splat(2.0 * radius)).sprite(self.halo).color(color).additive()
    }

    /// The light around `bounds`.
    #[inline]
    pub fn create_box_halo(self, bounds: Rect, color: Color) -> Quad {
        let quad = Quad::new(bounds.center(), bounds.size() * BOX_HALO_SCALE);
        quad.sprite(self.box_halo).color(color).additive()
    }

    /// A trail that is brightest at `head`, and fades out over `-displacement`.
    #[inline]
    pub fn create_streak(self, head: Vec2, displacement: Vec2, width: f32, color: Color) -> Quad {
        create_segment(head - displacement, head, width).sprite(self.streak).color(color)
    }

    /// A line of even brightness with soft sides.
    #[inline]
    pub fn create_beam(self, from: Vec2, to: Vec2, width: f32, color: Color) -> Quad {
        create_segment(from, to, width).sprite(self.beam).color(color)
    }

    /// Draws a neon box: its halo, its border and its dark interior.
    pub fn draw_box(self, scene: &mut Scene, bounds: Rect, border_width: f32, color: Color) {
        scene.push(self.create_box_halo(bounds, color.alpha(0.55)));
        scene.push(Quad::from(bounds).color(color.mix(Color::WHITE, 0.3)));
        scene.push(Quad::from(bounds.grown(-border_width)).color(color.mix(palette::VOID, 0.72)));
    }
}

#[inline]
fn create_segment(from: Vec2, to: Vec2, width: f32) -> Quad {
    let size = vec2(from.distance(to), width);
    Quad::new(from.midpoint(to), size).rotation(approximate_angle(to - from)).additive()
}
