//! Anti-aliased lines with round joins and ends.

use glam::Vec2;

use super::{ANTIALIASING_MARGIN, MAX_COMPACT_PIXELS, clip_segment, create_segment_quad};
use crate::scene::record::{CompactShape, ShapeKind, pack_points};
use crate::scene::{Paint, Quad, Scene, View};

/// Closer points are merged, since rounding errors would decide which segment is nearest to a pixel.
const MIN_SEGMENT_PIXELS: f32 = 0.25;
/// A line is drawn in its upright bounds if that shades at most this many more pixels.
const MAX_COMPACT_LINE_AREA: f32 = 256.0;

/// A line's quad in pixels and its record, unless it needs the general record.
#[inline(always)]
pub(super) fn create_compact_line(
    view: View,
    from: Vec2,
    to: Vec2,
    thickness: f32,
) -> Option<(Quad, CompactShape)> {
    let (start, end) = (view.to_pixels(from), view.to_pixels(to));
    let (span, half_thickness) = (end - start, 0.5 * thickness * view.scale());
    let size = span.abs() + 2.0 * (half_thickness + ANTIALIASING_MARGIN);
    let is_compact = half_thickness > 0.0
        && span.element_product().abs() <= MAX_COMPACT_LINE_AREA
        && size.element_sum() <= MAX_COMPACT_PIXELS;
    let slope_sign = 1.0_f32.copysign(span.element_product());
    is_compact.then_some((
        Quad::new(start.midpoint(end), size),
        CompactShape::Segment { slope_sign, half_thickness },
    ))
}

impl Scene<'_> {
    /// Draws an anti-aliased line with round ends.
    #[inline]
    pub fn smooth_line(&mut self, from: Vec2, to: Vec2, thickness: f32, paint: impl Into<Paint>) {
        let paint: Paint = paint.into();
        let compact = create_compact_line(self.view(), from, to, thickness)
            .filter(|_| paint.gradient.is_none());
        let Some((geometry, compact)) = compact else {
            return self.polyline(&[from, to], thickness, paint);
        };
        self.with_default_sort_key(
            || from.y.max(to.y),
            #[inline(always)]
            |scene| scene.push_compact_shape(geometry, paint, compact),
        );
    }

    /// Draws an anti-aliased line through `points`, with round joins and ends.
    ///
    /// A translucent line is even at its joins, and darker only where it crosses itself. A
    /// non-finite point leaves a gap.
    pub fn polyline(&mut self, points: &[Vec2], thickness: f32, paint: impl Into<Paint>) {
        let paint = paint.into();
        points
            .split(|point| !point.is_finite())
            .for_each(|part| self.push_stroke(part, false, thickness, paint));
    }

    /// As [`polyline`](Self::polyline), with the last point joined to the first.
    pub fn polygon_outline(&mut self, vertices: &[Vec2], thickness: f32, paint: impl Into<Paint>) {
        self.push_stroke(vertices, true, thickness, paint.into());
    }

    fn push_stroke(&mut self, points: &[Vec2], is_closed: bool, thickness: f32, paint: Paint) {
        let half_thickness = 0.5 * thickness * self.view().scale();
        if !(half_thickness > 0.0 && half_thickness.is_finite()) {
            return;
        }
        let margin = half_thickness + ANTIALIASING_MARGIN;
        self.with_pixel_points(points, MIN_SEGMENT_PIXELS, |scene, mut points| {
            if let [first, .., last] = points
                && is_closed
                && first.distance(*last) < MIN_SEGMENT_PIXELS
            {
                points = &points[..points.len() - 1];
            }
            let (last_index, is_closed) = (points.len() - 1, is_closed && points.len() > 2);
            // Repeating an end point tells the shader that the line ends there.
            let (before_first, after_last) =
                if is_closed { (last_index, 0) } else { (0, last_index) };
            let get_next_index = |index| if index < last_index { index + 1 } else { after_last };
            for index in 0..if is_closed { points.len() } else { last_index.max(1) } {
                let end_index = get_next_index(index);
                let previous = points[index.checked_sub(1).unwrap_or(before_first)];
                let (start, end, next) =
                    (points[index], points[end_index], points[get_next_index(end_index)]);
                if let Some(ends) = clip_segment(start, end, scene.clip.rect.grown(margin)) {
                    let texels = [pack_points(previous, start), pack_points(end, next)];
                    let geometry = create_segment_quad(ends, margin, 2.0 * margin);
                    scene.push_shape(
                        geometry,
                        paint,
                        ShapeKind::Segment { half_thickness },
                        &texels,
                    );
                }
            }
        });
    }

    /// Calls `draw` with `points` in pixels, less those within `min_distance` of their predecessor,
    /// unless there are none or one is not finite.
    pub(super) fn with_pixel_points(
        &mut self,
        points: &[Vec2],
        min_distance: f32,
        draw: impl FnOnce(&mut Self, &[Vec2]),
    ) {
        let (mut pixels, view) = (std::mem::take(&mut self.buffers.points), self.view());
        pixels.clear();
        pixels.extend(points.iter().map(|&point| view.to_pixels(point)));
        pixels.dedup_by(|point, kept| point.distance_squared(*kept) < min_distance * min_distance);
        if !pixels.is_empty() && pixels.iter().all(|point| point.is_finite()) {
            let find_bottom = || points.iter().fold(f32::MIN, |bottom, point| bottom.max(point.y));
            self.with_default_sort_key(find_bottom, |scene| draw(scene, &pixels));
        }
        self.buffers.points = pixels;
    }
}
