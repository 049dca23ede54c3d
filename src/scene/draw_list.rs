//! Everything about a recorded scene but its quads: the state of each range of them, and records.

use glam::{Mat2, Vec2, vec2};

use super::clip::Clip;
use super::quad::get_sprite_id;
use super::{
    Atlas, Color, DataTexel, LayerDraw, Quad, ShaderFeature, ShaderKey, Sprite, VisibleChunk,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum EdgeMode {
    /// The edges of quarter-turn quads round to the pixel grid.
    Snapped,
    /// The rasteriser decides, so adjacent quads are watertight.
    Hard,
    /// Anti-aliased.
    Smooth,
}

/// A transform that the vertex shader applies. `View` describes its first four fields.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct RangeTransform {
    pub basis: Mat2,
    pub anchor: Vec2,
    pub subpixel: Vec2,
    pub origin: Vec2,
    pub edge_mode: EdgeMode,
    pub has_smooth_texels: bool,
    pub is_sized_in_pixels: bool,
    pub sprite: Option<Sprite>,
    pub tint: Color,
}

impl RangeTransform {
    pub(crate) const IDENTITY: Self = Self {
        basis: Mat2::IDENTITY,
        anchor: Vec2::ZERO,
        subpixel: Vec2::ZERO,
        origin: Vec2::ZERO,
        edge_mode: EdgeMode::Snapped,
        has_smooth_texels: false,
        is_sized_in_pixels: false,
        sprite: None,
        tint: Color::WHITE,
    };

    /// For quads that must meet without a seam.
    pub(super) fn with_hard_edges(self) -> Self {
        if self.edge_mode == EdgeMode::Smooth {
            Self { edge_mode: EdgeMode::Hard, ..self }
        } else {
            self
        }
    }

    #[inline]
    pub(super) fn to_pixels(self, point: Vec2) -> Vec2 {
        self.basis * (point - self.anchor) + self.subpixel + self.origin
    }

    /// The nearest quad in pixels: exact unless the transform shears it.
    pub(super) fn transform_quad(self, mut quad: Quad) -> Quad {
        quad.center = self.to_pixels(quad.center);
        if !self.is_sized_in_pixels {
            let axis = Vec2::from_angle(quad.angle());
            let (x_axis, y_axis) = (self.basis * axis, self.basis * axis.perp());
            quad.size *= vec2(x_axis.length(), y_axis.dot(x_axis.perp().normalize_or_zero()));
            quad = quad.get_sprite().map_or(quad, |_| quad.rotation(x_axis.to_angle()));
        }
        self.sprite.map_or(quad, |sprite| quad.sprite(sprite)).color(quad.color.multiply(self.tint))
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct RangeState {
    pub clip: Clip,
    /// `None` if the quads are in pixels.
    pub transform: Option<RangeTransform>,
    /// An index in `DrawList::layers`. The range then has one placeholder quad, which the layer replaces.
    pub layer_index: Option<usize>,
}

/// The quads from `start` up to the next range's `start`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct QuadRange {
    pub start: usize,
    pub state: RangeState,
}

#[derive(Debug, Default)]
pub(crate) struct DrawList {
    pub ranges: Vec<QuadRange>,
    pub records: Vec<DataTexel>,
    pub layers: Vec<LayerDraw>,
    pub visible_chunks: Vec<VisibleChunk>,
    /// Quads that have not reached the sink yet.
    pub(super) pending_quads: Vec<Quad>,
    /// What the ranges and records need. The sprites may need more.
    pub(super) shader_key: ShaderKey,
    pub(super) max_attributes: u32,
}

impl DrawList {
    pub(super) fn clear(&mut self) {
        self.ranges.clear();
        self.records.clear();
        self.pending_quads.clear();
        self.release_layers();
        (self.shader_key, self.max_attributes) = (ShaderKey::default(), 0);
    }

    /// Drops the references to layers' chunks, which an edit would otherwise have to copy.
    pub(crate) fn release_layers(&mut self) {
        self.layers.clear();
        self.visible_chunks.clear();
    }

    /// Starts a range at the quad index `start`, unless the last range has the same state.
    pub(super) fn begin_range(&mut self, start: usize, state: RangeState) {
        self.ranges.pop_if(|last| last.start >= start);
        if self.ranges.last().is_none_or(|last| last.state != state) {
            self.ranges.push(QuadRange { start, state });
        }
    }

    /// Each range that has any of the first `quad_count` quads, with their indices.
    pub(crate) fn iter_ranges(
        &self,
        quad_count: usize,
    ) -> impl Iterator<Item = (std::ops::Range<usize>, &RangeState)> {
        self.ranges.iter().enumerate().filter_map(move |(index, range)| {
            let end =
                self.ranges.get(index + 1).map_or(quad_count, |next| next.start.min(quad_count));
            (range.start < end).then_some((range.start..end, &range.state))
        })
    }

    /// The cheapest shader that draws this list correctly.
    pub(crate) fn select_shader(&self, atlas: &Atlas) -> ShaderKey {
        let mut key = self.shader_key;
        if get_sprite_id(self.max_attributes) >= atlas.first_clamped_id() {
            key.require_feature(ShaderFeature::Filtering);
            if atlas.has_mip_levels() {
                key.require_feature(ShaderFeature::MipLevels);
            }
        }
        key
    }
}
