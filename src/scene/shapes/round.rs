//! Discs, ellipses, rings, arcs and rounded rectangles: each is a box with elliptical corners.

use std::f32::consts::{PI, TAU};
use std::ops::Range;

use glam::{Vec2, vec2};

use super::{ANTIALIASING_MARGIN, MAX_COMPACT_PIXELS, compute_direction, compute_length};
use crate::scene::atlas::builtin;
use crate::scene::record::{CompactShape, ShapeKind, pack_matrix, pack_points};
use crate::scene::view::TransformPath;
use crate::scene::{Paint, Quad, Rect, Scene, View};

/// In the view's units.
pub(super) struct RoundedBox {
    center: Vec2,
    half_size: Vec2,
    corner_radii: Vec2,
    /// Of the border, which lies inside the edge. Infinity fills the box.
    thickness: f32,
    angles: Option<Range<f32>>,
}

impl RoundedBox {
    #[inline]
    pub(super) fn from_ellipse(center: Vec2, radii: Vec2, thickness: f32) -> Self {
        Self { center, half_size: radii.abs(), corner_radii: radii.abs(), thickness, angles: None }
    }

    #[inline]
    pub(super) fn from_rect(rect: Rect, radius: f32, thickness: f32) -> Self {
        let half_size = rect.size().abs() * 0.5;
        let corner_radii = Vec2::splat(radius.max(0.0).min(half_size.min_element()));
        Self { center: rect.center(), half_size, corner_radii, thickness, angles: None }
    }

    /// Its quad in pixels and its record, unless it needs the general record.
    #[inline(always)]
    pub(super) fn to_compact(&self, view: View) -> Option<(Quad, CompactShape)> {
        let half_size = self.half_size * view.scale();
        let is_compact = self.angles.is_none()
            && view.path() != TransformPath::Gpu
            && self.corner_radii.x == self.corner_radii.y
            && self.thickness > 0.0
            && (half_size.cmpge(Vec2::splat(0.5))
                & half_size.cmple(Vec2::splat(MAX_COMPACT_PIXELS)))
            .all();
        if !is_compact {
            return None;
        }
        let compact = CompactShape::RoundedBox {
            corner_radius: self.corner_radii.x * view.scale(),
            thickness: (self.thickness * view.scale()).min(2.0 * MAX_COMPACT_PIXELS),
        };
        Some((
            Quad::new(view.locate_center(self.center), 2.0 * (half_size + ANTIALIASING_MARGIN)),
            compact,
        ))
    }
}

/// A disc as a built-in sprite, in pixels, if it is small enough.
#[inline(always)]
pub(super) fn create_disc_quad(view: View, center: Vec2, radius: f32) -> Option<Quad> {
    let diameter = (2.0 * radius.abs() * view.scale() + 0.5) as u32;
    let sprite =
        builtin::get_disc_sprite(diameter).filter(|_| view.path() != TransformPath::Gpu)?;
    Some(Quad::new(view.locate_center(center), Vec2::splat(diameter as f32)).sprite(sprite))
}

impl Scene<'_> {
    /// Draws an anti-aliased disc. Under a snapping view, one up to 64 pixels wide is a built-in
    /// sprite: it lands on whole pixels, and costs no more than a box.
    #[inline]
    pub fn disc(&mut self, center: Vec2, radius: f32, paint: impl Into<Paint>) {
        let paint: Paint = paint.into();
        match create_disc_quad(self.view(), center, radius).filter(|_| paint.gradient.is_none()) {
            Some(quad) => {
                let quad = paint.apply_to(quad);
                self.with_default_sort_key(
                    || center.y + radius.abs(),
                    #[inline(always)]
                    |scene| scene.push_pixels(quad),
                );
            }
            None => self.ellipse(center, Vec2::splat(radius), paint),
        }
    }

    /// Draws an anti-aliased ellipse.
    #[inline]
    pub fn ellipse(&mut self, center: Vec2, radii: Vec2, paint: impl Into<Paint>) {
        self.push_rounded_box(RoundedBox::from_ellipse(center, radii, f32::INFINITY), paint.into());
    }

    /// Draws an anti-aliased border just inside an ellipse.
    #[inline]
    pub fn ellipse_outline(
        &mut self,
        center: Vec2,
        radii: Vec2,
        thickness: f32,
        paint: impl Into<Paint>,
    ) {
        self.push_rounded_box(RoundedBox::from_ellipse(center, radii, thickness), paint.into());
    }

    /// Draws an anti-aliased ring, whose outer edge is at `radius`.
    #[inline]
    pub fn ring(&mut self, center: Vec2, radius: f32, thickness: f32, paint: impl Into<Paint>) {
        self.ellipse_outline(center, Vec2::splat(radius), thickness, paint);
    }

    /// Draws the part of a [`ring`](Self::ring) between two angles, which are clockwise from the x
    /// axis. With a `thickness` of `radius` it is a pie slice.
    pub fn arc(
        &mut self,
        center: Vec2,
        radius: f32,
        thickness: f32,
        angles: Range<f32>,
        paint: impl Into<Paint>,
    ) {
        let sweep = (angles.end - angles.start).abs();
        if sweep > 0.0 {
            let start = angles.start.min(angles.end);
            let angles = (sweep < TAU).then_some(start..start + sweep);
            let ring = RoundedBox::from_ellipse(center, Vec2::splat(radius), thickness);
            self.push_rounded_box(RoundedBox { angles, ..ring }, paint.into());
        }
    }

    /// Draws an anti-aliased rectangle with corners of `radius`.
    #[inline]
    pub fn rounded_rect(&mut self, rect: Rect, radius: f32, paint: impl Into<Paint>) {
        self.rounded_outline(rect, radius, f32::INFINITY, paint);
    }

    /// Draws an anti-aliased border just inside a rectangle with corners of `radius`.
    #[inline]
    pub fn rounded_outline(
        &mut self,
        rect: Rect,
        radius: f32,
        thickness: f32,
        paint: impl Into<Paint>,
    ) {
        self.push_rounded_box(RoundedBox::from_rect(rect, radius, thickness), paint.into());
    }

    #[cfg_attr(not(target_arch = "wasm32"), inline(always))]
    fn push_rounded_box(&mut self, shape: RoundedBox, paint: Paint) {
        let compact = shape.to_compact(self.view()).filter(|_| paint.gradient.is_none());
        let Some((geometry, compact)) = compact else { return self.push_general_box(shape, paint) };
        self.with_default_sort_key(
            || shape.center.y + shape.half_size.y,
            #[inline(always)]
            |scene| scene.push_compact_shape(geometry, paint, compact),
        );
    }

    fn push_general_box(&mut self, shape: RoundedBox, paint: Paint) {
        let view = self.view();
        let (center, scale, basis) = (view.locate_center(shape.center), view.scale(), view.basis());
        // A shape thinner than a pixel is widened to one and faded, which keeps its total brightness.
        let min_half_size = 0.5 / vec2(compute_length(basis.x_axis), compute_length(basis.y_axis));
        let half_size = shape.half_size.max(min_half_size);
        let opacity = (shape.half_size / half_size).element_product();
        let extent = basis.x_axis.abs() * half_size.x + basis.y_axis.abs() * half_size.y;
        let bounds = Rect::centered(center, 2.0 * extent).grown(ANTIALIASING_MARGIN);
        if !(shape.thickness > 0.0 && opacity > 0.0 && self.clip.rect.overlaps(bounds)) {
            return;
        }

        // Local units are about a pixel, whatever the view's are.
        let thickness = shape.thickness.min(half_size.max_element()) * scale;
        let corner_radii = shape.corner_radii * half_size / shape.half_size;
        let mut texels = [
            pack_matrix((basis / scale).inverse()),
            pack_points(center, half_size * scale),
            pack_points(corner_radii * scale, vec2(thickness, opacity)),
            [0; 4],
        ];
        let (kind, texel_count) = match shape.angles {
            None => (ShapeKind::RoundedBox, 3),
            Some(Range { start, end }) => {
                let handedness = basis.determinant().signum();
                let normal =
                    |angle| compute_direction(basis * Vec2::from_angle(angle)).perp() * handedness;
                texels[3] = pack_points(normal(start), -normal(end));
                (ShapeKind::Sector { is_reflex: end - start > PI }, 4)
            }
        };
        let geometry = Quad::from(self.clip.rect.intersection(bounds));
        self.with_default_sort_key(
            || shape.center.y + shape.half_size.y,
            |scene| {
                scene.push_shape(geometry, paint, kind, &texels[..texel_count]);
            },
        );
    }
}
