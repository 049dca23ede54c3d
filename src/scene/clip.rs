//! Clipping without a second draw call.

use glam::{Mat2, Vec2};

use super::pixel_grid::snap_rect;
use super::record::RecordIndex;
use super::{Rect, Scene};

/// The pixels that quads may cover.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Clip {
    /// In whole pixels.
    pub rect: Rect,
    /// The innermost of a chain of rotated rectangles that also clip.
    pub rotated: Option<RecordIndex>,
}

impl From<Rect> for Clip {
    fn from(rect: Rect) -> Self {
        Self { rect, rotated: None }
    }
}

impl Clip {
    const EMPTY: Self = Self { rect: Rect::sized(Vec2::ZERO), rotated: None };

    pub(super) fn within(self, pixels: Rect) -> Self {
        if !self.rect.overlaps(pixels) {
            return Self::EMPTY;
        }
        Self { rect: snap_rect(self.rect.intersection(pixels)), ..self }
    }
}

impl Scene<'_> {
    /// Runs `draw` clipped to `rect`, which is in the current view's units.
    ///
    /// The clip covers the pixels that [`fill`](Self::fill) would, stays in place if `draw` changes
    /// the view, and intersects any enclosing clip. It is exact for everything that a scene draws.
    ///
    /// ```
    /// use quadcade::{Color, QuadList, Rect, uvec2, vec2};
    ///
    /// let mut list = QuadList::default();
    /// let panel = Rect::new(vec2(10.0, 10.0), vec2(30.0, 20.0));
    /// list.record(uvec2(100, 100), |scene| {
    ///     scene.with_clip(panel, |scene| scene.fill(scene.pixels(), Color::WHITE));
    /// });
    /// assert_eq!(list.quads()[0].bounds(), panel);
    /// ```
    pub fn with_clip(&mut self, rect: Rect, draw: impl FnOnce(&mut Self)) {
        let (outer_clip, view) = (self.user_clip, self.view());
        let bounds = view.rect_to_pixels(rect);
        self.user_clip = if rect.min.is_nan() || rect.max.is_nan() {
            Clip::EMPTY
        } else if view.is_axis_aligned() {
            outer_clip.within(bounds)
        } else {
            let to_unit_square = (view.basis() * Mat2::from_diagonal(rect.size())).inverse();
            let record =
                self.add_clip_record(to_unit_square, view.to_pixels(rect.min), outer_clip.rotated);
            record.map_or(Clip::EMPTY, |record| Clip {
                rotated: Some(record),
                ..outer_clip.within(bounds.grown(1.0))
            })
        };
        self.update_derived_state();
        draw(self);
        self.user_clip = outer_clip;
        self.update_derived_state();
    }
}
