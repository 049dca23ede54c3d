//! Selecting the visible chunks of a layer.

use std::ops::Range;
use std::sync::Arc;

use bytemuck::Zeroable;
use glam::Vec2;

use super::Layer;
use super::chunks::{Chunk, Extent};
use crate::scene::{Color, EdgeMode, Quad, RangeTransform, Rect, Scene, Sprite};

/// How one draw of a [`Layer`] differs from its quads. Changing it uploads nothing.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct LayerStyle {
    tint: Color,
    sprite: Option<Sprite>,
    is_sized_in_pixels: bool,
}

impl Default for LayerStyle {
    fn default() -> Self {
        Self { tint: Color::WHITE, sprite: None, is_sized_in_pixels: false }
    }
}

impl LayerStyle {
    /// Multiplies every quad's colour.
    #[must_use]
    pub const fn tint(self, tint: Color) -> Self {
        Self { tint, ..self }
    }

    /// Replaces every quad's sprite, which animates them all at no cost.
    #[must_use]
    pub const fn sprite(self, sprite: Sprite) -> Self {
        Self { sprite: Some(sprite), ..self }
    }

    /// Takes the quads' sizes and angles as on screen, so that only their centres follow the view,
    /// as the markers of a chart or a map do.
    #[must_use]
    pub const fn sized_in_pixels(self) -> Self {
        Self { is_sized_in_pixels: true, ..self }
    }
}

#[derive(Debug)]
pub(crate) struct LayerDraw {
    pub identity: Arc<()>,
    /// Of the whole layer.
    pub chunk_count: usize,
    /// In `DrawList::visible_chunks`.
    pub chunk_indices: Range<usize>,
    /// In those chunks.
    pub quad_count: usize,
}

#[derive(Debug)]
pub(crate) struct VisibleChunk {
    /// In its layer.
    pub index: usize,
    pub chunk: Arc<Chunk>,
}

impl Scene<'_> {
    /// Draws `layer` under the current view and clip, at this position in the frame's order.
    pub fn layer(&mut self, layer: &Layer) {
        self.styled_layer(layer, LayerStyle::default());
    }

    /// As [`layer`](Self::layer), with a style.
    pub fn styled_layer(&mut self, layer: &Layer, style: LayerStyle) {
        let (view, clip) = (self.view(), self.clip.rect.grown(1.0));
        let visible_units = view.rect_to_units(clip);
        let inverse = view.basis().inverse();
        let is_visible = |Extent { centers, half_size }: Extent| {
            let in_units: Vec2 =
                inverse.x_axis.abs() * half_size.x + inverse.y_axis.abs() * half_size.y;
            let margin = if style.is_sized_in_pixels { in_units } else { half_size };
            visible_units.overlaps(Rect { min: centers.min - margin, max: centers.max + margin })
        };
        let chunks = &mut self.list.visible_chunks;
        let first_chunk = chunks.len();
        chunks.extend(
            layer
                .chunks
                .find_visible(is_visible)
                .map(|(index, chunk)| VisibleChunk { index, chunk: chunk.clone() }),
        );
        let quad_count: usize =
            chunks[first_chunk..].iter().map(|visible| visible.chunk.quads.len()).sum();
        if quad_count == 0 {
            return;
        }

        let chunk_indices = first_chunk..chunks.len();
        self.list.layers.push(LayerDraw {
            identity: layer.identity.clone(),
            chunk_count: layer.chunks.chunk_count(),
            chunk_indices,
            quad_count,
        });
        let attributes = style
            .sprite
            .map_or(layer.max_attributes, |sprite| Quad::zeroed().sprite(sprite).attributes);
        self.list.max_attributes = self.list.max_attributes.max(attributes);
        let LayerStyle { tint, sprite, is_sized_in_pixels } = style;
        let mut transform =
            RangeTransform { tint, sprite, is_sized_in_pixels, ..view.to_range_transform() };
        if !is_sized_in_pixels {
            transform = transform.with_hard_edges();
        } else if view.is_snapping() {
            transform.edge_mode = EdgeMode::Snapped;
        }
        self.with_default_sort_key(
            || f32::NEG_INFINITY,
            |scene| {
                scene.begin_range(Some(transform), Some(scene.list.layers.len() - 1));
                scene.append_quad(Quad::zeroed());
            },
        );
        // The placeholder is counted as one.
        self.summary.submitted += quad_count - 1;
    }
}
