//! Rectangles and lines without anti-aliasing.

use glam::{Vec2, vec2};

use super::{clip_segment, create_segment_quad};
use crate::scene::pixel_grid::snap_rect;
use crate::scene::{Color, Paint, Quad, Rect, Scene, View};

impl Scene<'_> {
    /// Fills a rectangle with a colour or a gradient.
    #[inline]
    pub fn fill(&mut self, rect: Rect, paint: impl Into<Paint>) {
        let paint: Paint = paint.into();
        let quad = paint.apply_to(Quad::from(rect));
        match paint.gradient {
            None => self.push(quad),
            Some(gradient) => self.push_gradient(quad, gradient),
        }
    }

    /// Draws a border just inside a rectangle, the same whole number of pixels thick on each side.
    pub fn outline(&mut self, rect: Rect, thickness: f32, color: Color) {
        let (view, rect) = (self.view(), rect.to_positive());
        let pixel_thickness = (thickness * view.scale()).round().max(1.0);
        self.with_default_sort_key(
            || rect.max.y,
            |scene| {
                if view.is_axis_aligned() && view.is_snapping() {
                    let outer = snap_rect(view.rect_to_pixels(rect));
                    scene.fill_pixel_frame(outer, outer.grown(-pixel_thickness), color);
                } else {
                    let inner = rect.grown(-pixel_thickness / view.scale());
                    split_frame(rect, inner).for_each(|bar| scene.fill(bar, color));
                }
            },
        );
    }

    /// Draws a straight line with hard edges and square-cut ends, at least one pixel thick.
    pub fn line(&mut self, from: Vec2, to: Vec2, thickness: f32, color: Color) {
        let view = self.view();
        let thickness = (thickness * view.scale()).max(1.0);
        let bounds = self.clip.rect.grown(thickness);
        if let Some(ends) = clip_segment(view.to_pixels(from), view.to_pixels(to), bounds) {
            let quad = create_segment_quad(ends, 0.0, thickness).color(color);
            self.with_default_sort_key(
                || from.y.max(to.y),
                #[inline(always)]
                |scene| scene.push_pixels(quad),
            );
        }
    }

    /// Covers everything in view that is outside `rect`. In a sorted group it goes last.
    pub fn mask_outside(&mut self, rect: Rect, color: Color) {
        let view = self.view();
        self.with_default_sort_key(
            || f32::INFINITY,
            |scene| {
                if view.is_axis_aligned() {
                    let inner = snap_rect(view.rect_to_pixels(rect));
                    scene.fill_pixel_frame(view.viewport(), inner, color);
                } else {
                    let outer = view.visible().grown(1.0 / view.scale());
                    split_frame(outer, rect.to_positive()).for_each(|bar| scene.fill(bar, color));
                }
            },
        );
    }

    /// Covers everything outside the current view's viewport.
    pub fn letterbox(&mut self, color: Color) {
        let viewport = self.view().viewport();
        self.with_view(View::pixels(self.pixels().max), |scene| {
            scene.mask_outside(viewport, color)
        });
    }

    fn fill_pixel_frame(&mut self, outer: Rect, inner: Rect, color: Color) {
        for bar in split_frame(outer, inner) {
            self.push_pixels(Quad::from(bar).color(color));
        }
    }
}

/// The area between two rectangles as bars that do not overlap, so that a translucent frame is even.
#[inline]
fn split_frame(outer: Rect, inner: Rect) -> impl Iterator<Item = Rect> {
    let min = inner.min.max(outer.min).min(outer.max);
    let max = inner.max.min(outer.max).max(min);
    let bars = [
        Rect { min: outer.min, max: vec2(outer.max.x, min.y) },
        Rect { min: vec2(outer.min.x, max.y), max: outer.max },
        Rect { min: vec2(outer.min.x, min.y), max: vec2(min.x, max.y) },
        Rect { min: vec2(max.x, min.y), max: vec2(outer.max.x, max.y) },
    ];
    bars.into_iter().filter(|bar| bar.size().min_element() > 0.0)
}
