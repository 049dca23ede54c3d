//! Convex polygons, as intersections of half-planes.

use glam::{Vec2, vec2};

use super::{ANTIALIASING_MARGIN, compute_direction};
use crate::scene::pixel_grid::snap_rect;
use crate::scene::record::{ShapeKind, pack_points};
use crate::scene::{Paint, Quad, Rect, Scene};

/// A polygon with more edges is cut into horizontal bands, so that each pixel tests only a few.
const EDGES_PER_BAND: usize = 8;
/// Equal to `MAX_POLYGON_EDGES` in the shader. A band reaches it only with edges under a pixel high.
const MAX_BAND_EDGES: usize = 64;

impl Scene<'_> {
    /// Draws an anti-aliased triangle.
    pub fn triangle(&mut self, a: Vec2, b: Vec2, c: Vec2, paint: impl Into<Paint>) {
        self.convex_polygon(&[a, b, c], paint);
    }

    /// Draws an anti-aliased convex polygon, whose vertices may go either way round. Of a concave
    /// one, parts are missing.
    pub fn convex_polygon(&mut self, vertices: &[Vec2], paint: impl Into<Paint>) {
        let paint = paint.into();
        self.with_pixel_points(vertices, 1e-2, |scene, points| {
            scene.push_polygon_bands(points, paint)
        });
    }

    fn push_polygon_bands(&mut self, points: &[Vec2], paint: Paint) {
        let edges = || {
            (0..points.len())
                .map(|index| (points[index], *points.get(index + 1).unwrap_or(&points[0])))
        };
        let signed_area: f32 =
            edges().map(|(start, end)| (start - points[0]).perp_dot(end - points[0])).sum();
        let bounds = Rect::enclosing(points.iter().copied()).grown(ANTIALIASING_MARGIN);
        if !(signed_area.abs() > 0.0 && self.clip.rect.overlaps(bounds)) {
            return;
        }
        let bounds = snap_rect(self.clip.rect.intersection(bounds));
        let (height, band_count) =
            (bounds.size().y as usize, points.len().div_ceil(EDGES_PER_BAND));
        let band_height = height.div_ceil(band_count).max(1);
        let mut texels = std::mem::take(&mut self.buffers.polygon_edges);
        for offset in (0..height).step_by(band_height) {
            let top = bounds.min.y + offset as f32;
            let band = Rect {
                min: bounds.min.with_y(top),
                max: vec2(bounds.max.x, bounds.max.y.min(top + band_height as f32)),
            };
            let rows = band.grown(2.0 * ANTIALIASING_MARGIN);
            texels.clear();
            for (start, end) in edges() {
                if start != end
                    && start.y.min(end.y) <= rows.max.y
                    && start.y.max(end.y) >= rows.min.y
                {
                    let outward_normal =
                        compute_direction((start - end).perp()) * signed_area.signum();
                    texels.push(pack_points(outward_normal, start));
                }
            }
            if texels.len() > MAX_BAND_EDGES {
                let (step, mut indices) = (texels.len().div_ceil(MAX_BAND_EDGES), 0..);
                texels.retain(|_| indices.next().is_some_and(|index| index % step == 0));
            }
            let kind = ShapeKind::Polygon { edge_count: texels.len() };
            self.push_shape(Quad::from(band), paint, kind, &texels);
        }
        self.buffers.polygon_edges = texels;
    }
}
