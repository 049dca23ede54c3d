//! Many shapes at once, packed on several threads.

use bytemuck::Zeroable;
use glam::Vec2;
use rayon::prelude::*;

use super::polyline::create_compact_line;
use super::round::{RoundedBox, create_disc_quad};
use crate::scene::builder::Space;
use crate::scene::record::{DataTexel, RecordIndex};
use crate::scene::{Color, Paint, QUADS_PER_JOB, Quad, Rect, Scene, ShaderFeature, View};

/// A shorter run of packed shapes costs less to append than to start a bulk call for.
const MIN_BULK_RUN_LEN: usize = 1024;

/// A shape for [`Scene::push_shapes`]. Each constructor matches the `Scene` method of its name.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shape {
    geometry: Geometry,
    color: Color,
    is_additive: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Geometry {
    Disc { center: Vec2, radius: f32 },
    Ring { center: Vec2, radius: f32, thickness: f32 },
    RoundedRect { rect: Rect, radius: f32, thickness: f32 },
    Line { from: Vec2, to: Vec2, thickness: f32 },
}

impl Shape {
    #[inline]
    const fn new(geometry: Geometry) -> Self {
        Self { geometry, color: Color::WHITE, is_additive: false }
    }

    /// As [`Scene::disc`].
    #[inline]
    pub const fn disc(center: Vec2, radius: f32) -> Self {
        Self::new(Geometry::Disc { center, radius })
    }

    /// As [`Scene::ring`].
    #[inline]
    pub const fn ring(center: Vec2, radius: f32, thickness: f32) -> Self {
        Self::new(Geometry::Ring { center, radius, thickness })
    }

    /// As [`Scene::rounded_rect`].
    #[inline]
    pub const fn rounded_rect(rect: Rect, radius: f32) -> Self {
        Self::rounded_outline(rect, radius, f32::INFINITY)
    }

    /// As [`Scene::rounded_outline`].
    #[inline]
    pub const fn rounded_outline(rect: Rect, radius: f32, thickness: f32) -> Self {
        Self::new(Geometry::RoundedRect { rect, radius, thickness })
    }

    /// As [`Scene::smooth_line`].
    #[inline]
    pub const fn smooth_line(from: Vec2, to: Vec2, thickness: f32) -> Self {
        Self::new(Geometry::Line { from, to, thickness })
    }

    /// Sets the colour, which starts as white.
    #[inline]
    #[must_use]
    pub const fn color(self, color: Color) -> Self {
        Self { color, ..self }
    }

    /// Makes it add its light, rather than cover what is under it.
    #[inline]
    #[must_use]
    pub const fn additive(self) -> Self {
        Self { is_additive: true, ..self }
    }

    #[inline(always)]
    fn to_paint(self) -> Paint {
        if self.is_additive { Paint::additive(self.color) } else { self.color.into() }
    }
}

/// One shape's instance and record.
#[derive(Clone, Copy, Debug, Zeroable)]
pub(crate) struct PackedShape {
    quad: Quad,
    record: DataTexel,
    /// Whether it needs a general record, and so must be pushed by itself.
    is_general: bool,
}

#[derive(Clone, Copy)]
pub(crate) struct ShapePacker {
    view: View,
    first_record: u32,
}

impl ShapePacker {
    #[inline(always)]
    pub(crate) fn pack_shape(&self, index: usize, shape: Shape) -> PackedShape {
        let (view, paint) = (self.view, shape.to_paint());
        let pack_round = |center, radius, thickness| {
            RoundedBox::from_ellipse(center, Vec2::splat(radius), thickness).to_compact(view)
        };
        let compact = match shape.geometry {
            Geometry::Disc { center, radius } => match create_disc_quad(view, center, radius) {
                Some(quad) => {
                    return PackedShape { quad: paint.apply_to(quad), ..Zeroable::zeroed() };
                }
                None => pack_round(center, radius, f32::INFINITY),
            },
            Geometry::Ring { center, radius, thickness } => pack_round(center, radius, thickness),
            Geometry::RoundedRect { rect, radius, thickness } => {
                RoundedBox::from_rect(rect, radius, thickness).to_compact(view)
            }
            Geometry::Line { from, to, thickness } => {
                create_compact_line(view, from, to, thickness)
            }
        };
        let Some((geometry, compact)) = compact else {
            return PackedShape { is_general: true, ..Zeroable::zeroed() };
        };
        let quad = paint.apply_to(geometry);
        PackedShape {
            quad: quad.with_record(self.first_record + index as u32),
            record: compact.to_record(quad),
            is_general: false,
        }
    }
}

impl Scene<'_> {
    /// Draws a shape for each of `items`, on all cores. The image is that of the single calls.
    /// Each item counts toward the limit of shapes in a frame, even if it is out of view.
    ///
    /// ```
    /// use quadcade::{Color, Scene, Shape, Vec2};
    ///
    /// fn draw_bubbles(scene: &mut Scene, centers: &[Vec2]) {
    ///     scene.push_shapes(centers, |&center| Shape::ring(center, 6.0, 1.5).color(Color::hex(0x4FD6FF)));
    /// }
    /// ```
    pub fn push_shapes<T: Sync>(&mut self, items: &[T], create_shape: impl Fn(&T) -> Shape + Sync) {
        self.push_packed_shapes(
            items.len(),
            |index| create_shape(&items[index]),
            |packer, output| {
                let jobs =
                    output.par_iter_mut().zip(items).enumerate().with_min_len(QUADS_PER_JOB / 4);
                jobs.for_each(|(index, (packed, item))| {
                    *packed = packer.pack_shape(index, create_shape(item))
                });
            },
        );
    }

    /// `pack_all` fills a slot for each of `count` shapes. `get_shape` is for those that cannot be packed.
    pub(crate) fn push_packed_shapes(
        &mut self,
        count: usize,
        get_shape: impl Fn(usize) -> Shape,
        pack_all: impl FnOnce(ShapePacker, &mut [PackedShape]),
    ) {
        let view = self.view();
        let first_record =
            self.reserve_record(count).filter(|_| count > 0 && self.sort_group.is_none());
        let Some(RecordIndex(first_record)) = first_record else {
            return (0..count).for_each(|index| self.push_single_shape(get_shape(index)));
        };
        let mut buffer = std::mem::take(&mut self.buffers.shapes);
        buffer.resize(count.max(buffer.len()), PackedShape::zeroed());
        pack_all(ShapePacker { view, first_record }, &mut buffer[..count]);
        let mut has_general = false;
        self.list.records.extend(buffer[..count].iter().map(|packed| {
            has_general |= packed.is_general;
            packed.record
        }));
        self.list.shader_key.require_feature(ShaderFeature::CompactShapes);

        let mut index = 0;
        while index < count {
            let rest = &buffer[index..count];
            let run_length = if has_general {
                rest.iter().take_while(|packed| !packed.is_general).count()
            } else {
                rest.len()
            };
            if run_length == 0 {
                self.push_single_shape(get_shape(index));
            } else {
                self.push_packed_run(&rest[..run_length]);
            }
            index += run_length.max(1);
        }
        self.buffers.shapes = buffer;
    }

    fn push_packed_run(&mut self, run: &[PackedShape]) {
        if run.len() < MIN_BULK_RUN_LEN {
            self.enter_unculled_space(Space::Pixels);
            return run.iter().for_each(|packed| self.append_quad(packed.quad));
        }
        self.with_view(
            View::pixels(self.pixels().max).with_viewport(self.view().viewport()),
            |scene| {
                scene.push_each(run, |packed| packed.quad);
            },
        );
    }

    fn push_single_shape(&mut self, shape: Shape) {
        let paint = shape.to_paint();
        match shape.geometry {
            Geometry::Disc { center, radius } => self.disc(center, radius, paint),
            Geometry::Ring { center, radius, thickness } => {
                self.ring(center, radius, thickness, paint)
            }
            Geometry::RoundedRect { rect, radius, thickness } => {
                self.rounded_outline(rect, radius, thickness, paint)
            }
            Geometry::Line { from, to, thickness } => self.smooth_line(from, to, thickness, paint),
        }
    }
}
