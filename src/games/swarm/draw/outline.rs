//! Turns line art into white, glowing images, which quads tint.

use crate::games::common::glow::{compute_falloff, create_mask_image};
use crate::games::common::math::list_directions;
use crate::{Image, UVec2, Vec2};

/// Line art within -1 to 1 on each axis. Forward is +x.
#[derive(Clone, Copy)]
pub(super) struct Outline {
    pub polylines: &'static [&'static [[f32; 2]]],
    /// The radii of circles around the origin.
    pub circles: &'static [f32],
    /// The number of copies, evenly rotated around the origin.
    pub copy_count: u8,
}

impl Outline {
    pub(super) const fn new(copy_count: u8, polylines: &'static [&'static [[f32; 2]]]) -> Self {
        Self { polylines, circles: &[], copy_count }
    }

    pub(super) const fn with_circles(self, circles: &'static [f32]) -> Self {
        Self { circles, ..self }
    }

    pub(super) fn rasterize_image(self, side_length: u32, half_thickness: f32) -> Image {
        let rotations = list_directions(0.0, self.copy_count);
        let ends = || self.polylines.iter().flat_map(|points| points.array_windows::<2>());
        let segments: Vec<[Vec2; 2]> = rotations
            .flat_map(|rotation| {
                ends().map(move |ends| ends.map(|point| rotation.rotate(point.into())))
            })
            .collect();
        create_mask_image(UVec2::splat(side_length), |point| {
            let to_segments = segments.iter().map(|&[from, to]| {
                let fraction = (point - from).dot(to - from) / from.distance_squared(to);
                point.distance(from.lerp(to, fraction.clamp(0.0, 1.0)))
            });
            let to_circles = self.circles.iter().map(|radius| (point.length() - radius).abs());
            let distance = to_segments.chain(to_circles).fold(f32::INFINITY, f32::min);
            let stroke = 0.5 + (half_thickness - distance) * side_length as f32 / 2.0;
            let border_fade = ((1.0 - point.abs().max_element()) * 8.0).min(1.0);
            stroke.max(0.4 * compute_falloff(distance / 0.3) * border_fade).min(1.0)
        })
    }
}
