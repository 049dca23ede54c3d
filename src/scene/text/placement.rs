//! Where a text's quads go. Text follows the view's position, zoom and rotation, but is never
//! stretched or mirrored.

use std::fmt::{Display, Write};

use glam::{Mat2, Vec2};

use super::TextStyle;
use crate::scene::builder::Space;
use crate::scene::pixel_grid::snap_point;
use crate::scene::view::{compute_rotation, is_axis_aligned};
use crate::scene::{EdgeMode, Quad, RangeTransform, Rect, Scene};

/// The coordinate frame of one text, in which a unit is a pixel.
#[derive(Clone, Copy)]
pub(super) struct TextFrame {
    /// The text's position.
    pub anchor: Vec2,
    /// `None` if the frame is the target's own.
    transform: Option<RangeTransform>,
    /// Whether glyphs can lie on the pixel grid.
    pub is_snapped: bool,
}

impl Scene<'_> {
    /// Formats `text` into a reused buffer, and calls `draw` with it.
    pub(super) fn with_formatted_text(
        &mut self,
        position: Vec2,
        text: impl Display,
        draw: impl FnOnce(&mut Self, &mut String),
    ) {
        let mut buffer = std::mem::take(&mut self.buffers.text);
        buffer.clear();
        // If `Display` fails, what it wrote before that is still drawn.
        let _ = write!(buffer, "{text}");
        self.with_default_sort_key(|| position.y, |scene| draw(scene, &mut buffer));
        self.buffers.text = buffer;
    }

    /// Opens the range for a text. `is_resampled` means that its glyphs are not drawn at their own size.
    pub(super) fn begin_text(
        &mut self,
        position: Vec2,
        style: &TextStyle,
        is_resampled: bool,
    ) -> TextFrame {
        let view = self.view();
        let pixel = view.locate_center(position);
        let view_axis = view.basis().x_axis;
        let is_view_rotated =
            view_axis.y != 0.0 || (view_axis.x < 0.0 && view.basis().determinant() > 0.0);
        if style.rotation == 0.0 && !is_view_rotated && view.is_snapping() && !is_resampled {
            return TextFrame { anchor: pixel, transform: None, is_snapped: true };
        }
        let basis = compute_rotation(
            style.rotation + if is_view_rotated { view_axis.to_angle() } else { 0.0 },
        );
        let is_snapped = view.is_snapping() && is_axis_aligned(basis) && !is_resampled;
        let transform = RangeTransform {
            basis,

            origin: if is_snapped { snap_point(pixel) } else { pixel },
            edge_mode: if is_snapped { EdgeMode::Snapped } else { EdgeMode::Smooth },
            has_smooth_texels: !is_snapped,
            ..RangeTransform::IDENTITY
        };
        self.begin_range(Some(transform), None);
        TextFrame { anchor: Vec2::ZERO, transform: Some(transform), is_snapped }
    }

    /// Whether something of `size` around `center` in `frame` could be visible.
    #[inline]
    pub(super) fn may_be_visible_in_text(
        &self,
        frame: &TextFrame,
        center: Vec2,
        size: Vec2,
    ) -> bool {
        let pixel = frame.transform.map_or(center, |transform| transform.to_pixels(center));
        self.may_be_visible(pixel, Mat2::IDENTITY, size)
    }

    /// Whether everything within `margin` of `bounds` can be appended with no test. Opens its range.
    #[inline]
    pub(super) fn begin_unclipped_text(
        &mut self,
        frame: &TextFrame,
        bounds: Rect,
        margin: f32,
    ) -> bool {
        // The target's own edges clip for free.
        let limit = self.clip.rect.grown(if self.is_clipping() { -margin } else { margin });
        let is_unclipped =
            frame.transform.is_none() && limit.contains(bounds.min) && limit.contains(bounds.max);
        if is_unclipped {
            self.enter_space(Space::Pixels);
        }
        is_unclipped
    }

    #[inline(always)]
    pub(super) fn push_text_quad(&mut self, frame: &TextFrame, quad: Quad) {
        if frame.transform.is_none() {
            self.push_pixels(quad);
        } else if self.may_be_visible_in_text(frame, quad.center, quad.size) {
            self.append_quad(quad);
        }
    }
}
