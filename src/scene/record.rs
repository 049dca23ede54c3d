//! The parameters that do not fit in a `Quad`, in the layout that `shaders/shapes.wgsl` reads.
//!
//! A quad's record is a header, then two texels if it has a gradient, then its shape's texels.
//! A compact record is only a header: the quad's own centre and size locate the shape.

use glam::{Mat2, Vec2};

use super::builder::Space;
use super::paint::GradientKind;
use super::quad::MAX_RECORD_TEXELS;
use super::{Color, Gradient, Paint, Quad, Rect, Scene, ShaderFeature};

/// One texel of the frame's data texture.
pub(crate) type DataTexel = [u32; 4];

/// The index of a record's first texel.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct RecordIndex(pub(super) u32);

impl RecordIndex {
    /// The shader's form of an optional index, in which 0 is none.
    pub(crate) fn to_link(index: Option<Self>) -> u32 {
        index.map_or(0, |Self(index)| index + 1)
    }
}

/// Which coverage function the shader evaluates.
#[derive(Clone, Copy)]
pub(super) enum ShapeKind {
    WholeQuad,
    RoundedBox,
    Sector { is_reflex: bool },
    Polygon { edge_count: usize },
    Segment { half_thickness: f32 },
}

/// A shape without a gradient that fills its upright quad, less the anti-aliasing margin. In pixels.
#[derive(Clone, Copy)]
pub(super) enum CompactShape {
    RoundedBox {
        corner_radius: f32,
        thickness: f32,
    },
    /// Along the quad's diagonal. `slope_sign` is 1 for the one from the top left, and otherwise -1.
    Segment {
        slope_sign: f32,
        half_thickness: f32,
    },
}

/// The constants of the same names in the shaders.
const SHAPE_ROUNDED_BOX: u32 = 1;
const SHAPE_SECTOR: u32 = 2;
const SHAPE_POLYGON: u32 = 3;
const SHAPE_SEGMENT: u32 = 4;
const COMPACT_FLAG: u32 = 256;

impl CompactShape {
    #[inline(always)]
    pub(super) fn to_record(self, quad: Quad) -> DataTexel {
        let (kind_code, parameters) = match self {
            Self::RoundedBox { corner_radius, thickness } => {
                (SHAPE_ROUNDED_BOX, [corner_radius, thickness])
            }
            Self::Segment { slope_sign, half_thickness } => {
                (SHAPE_SEGMENT, [slope_sign, half_thickness])
            }
        };
        let [first, second] = parameters.map(f32::to_bits);
        [kind_code | COMPACT_FLAG, quad.attributes, first, second]
    }
}

pub(super) fn pack_points(first: Vec2, second: Vec2) -> DataTexel {
    bytemuck::cast([first, second])
}

pub(super) fn pack_matrix(matrix: Mat2) -> DataTexel {
    pack_points(matrix.x_axis, matrix.y_axis)
}

impl Scene<'_> {
    /// Draws a shape that lies within `geometry`, which is in pixels.
    // Inlined, or `geometry` goes through memory, where a wide load waits for the narrow stores.
    #[inline(always)]
    pub(super) fn push_shape(
        &mut self,
        geometry: Quad,
        paint: Paint,
        kind: ShapeKind,
        texels: &[DataTexel],
    ) {
        let is_finite = texels.as_flattened().iter().all(|&bits| f32::from_bits(bits).is_finite());
        if is_finite && let Some(quad) = self.clip_pixel_quad(paint.apply_to(geometry)) {
            self.append_with_record(quad, paint.gradient, kind, texels);
        }
    }

    /// Draws `shape` in `geometry`, which is in pixels and has a finite size.
    #[inline(always)]
    pub(super) fn push_compact_shape(&mut self, geometry: Quad, paint: Paint, shape: CompactShape) {
        if !self.clip.rect.overlaps(Rect::centered(geometry.center, geometry.size)) {
            return;
        }
        let Some(RecordIndex(index)) = self.reserve_record(1) else {
            return self.count_dropped_quad();
        };
        let quad = paint.apply_to(geometry);
        self.enter_unculled_space(Space::Pixels);
        self.list.shader_key.require_feature(ShaderFeature::CompactShapes);
        self.list.records.push(shape.to_record(quad));
        self.append_quad(quad.with_record(index));
    }

    /// Appends `quad`, whose range is open already, with a new record.
    pub(super) fn append_with_record(
        &mut self,
        quad: Quad,
        gradient: Option<Gradient>,
        kind: ShapeKind,
        texels: &[DataTexel],
    ) {
        let Some(RecordIndex(index)) = self.reserve_record(3 + texels.len()) else {
            return self.count_dropped_quad();
        };
        let (kind_code, parameter, feature) = match kind {
            ShapeKind::WholeQuad => (0, 0, ShaderFeature::Gradients),
            ShapeKind::RoundedBox => (SHAPE_ROUNDED_BOX, 0, ShaderFeature::RoundedBoxes),
            ShapeKind::Sector { is_reflex } => {
                (SHAPE_SECTOR, is_reflex.into(), ShaderFeature::RoundedBoxes)
            }
            ShapeKind::Polygon { edge_count } => {
                (SHAPE_POLYGON, edge_count as u32, ShaderFeature::Polygons)
            }
            ShapeKind::Segment { half_thickness } => {
                (SHAPE_SEGMENT, half_thickness.to_bits(), ShaderFeature::Segments)
            }
        };
        self.list.shader_key.require_feature(feature);
        self.list.max_attributes = self.list.max_attributes.max(quad.attributes);
        let gradient_code = gradient.map_or(0, |gradient| match gradient.kind {
            GradientKind::Linear => 1,
            GradientKind::Radial => 2,
        });
        self.list.records.push([kind_code, quad.attributes, gradient_code, parameter]);
        if let Some(gradient) = gradient {
            self.list.shader_key.require_feature(ShaderFeature::Gradients);
            let view = self.view();
            let to_unit =
                (view.basis() * Mat2::from_cols(gradient.axis, gradient.axis.perp())).inverse();
            // A gradient with no length has its end colour everywhere.
            let (to_unit, colors) = if to_unit.is_finite() {
                (to_unit, gradient.colors)
            } else {
                (Mat2::ZERO, [gradient.colors[1]; 2])
            };
            let [x, y] = view.to_pixels(gradient.origin).to_array().map(f32::to_bits);
            let [start, end] = colors.map(Color::to_premultiplied).map(Color::to_shader_word);
            self.list.records.extend([pack_matrix(to_unit), [x, y, start, end]]);
        }
        self.list.records.extend_from_slice(texels);
        self.append_quad(quad.with_record(index));
    }

    pub(super) fn add_clip_record(
        &mut self,
        to_unit_square: Mat2,
        corner: Vec2,
        outer: Option<RecordIndex>,
    ) -> Option<RecordIndex> {
        let index =
            self.reserve_record(2).filter(|_| to_unit_square.is_finite() && corner.is_finite())?;
        self.list.shader_key.require_feature(ShaderFeature::Ranges);
        self.list.shader_key.require_feature(ShaderFeature::RotatedClips);
        let tail = [corner.x.to_bits(), corner.y.to_bits(), RecordIndex::to_link(outer), 0];
        self.list.records.extend([pack_matrix(to_unit_square), tail]);
        Some(index)
    }

    #[inline]
    pub(super) fn reserve_record(&self, texel_count: usize) -> Option<RecordIndex> {
        let index = self.list.records.len();
        let max_texels = self.limits.max_record_texels.min(MAX_RECORD_TEXELS);
        (index + texel_count <= max_texels).then_some(RecordIndex(index as u32))
    }
}
