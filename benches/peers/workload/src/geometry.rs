//! Triangle meshes of the bodies, in every scene except `text` and `layer`.
//!
//! Only positions change between frames, so a peer builds the rest once.

use crate::shapes::{self, Shape};
use crate::sprites::{self, SPRITE_COUNT, SPRITE_SIDE};
use crate::{Body, Scene};

/// Sprites and shapes repeat after this many bodies. The `bodies` given to this module must start at
/// a multiple of it.
pub const PATTERN_LENGTH: usize = SPRITE_COUNT as usize;

/// The parts of a mesh that are the same in every frame.
#[derive(Default)]
pub struct StaticAttributes {
    /// sRGB with straight alpha, for each vertex.
    pub colors: Vec<[u8; 4]>,
    /// For each vertex. Zero except in `sprites`.
    pub uvs: Vec<[f32; 2]>,
    pub indices: Vec<u32>,
}

impl StaticAttributes {
    pub fn new(scene: Scene, bodies: &[Body]) -> Self {
        let mut attributes = Self::default();
        let Self { colors, uvs, indices } = &mut attributes;
        for (body_index, body) in bodies.iter().enumerate() {
            let first_vertex = colors.len() as u32;
            let vertex_count = if scene == Scene::Shapes {
                let shape = Shape::from_body_index(body_index);
                indices.extend(shape.generate_indices().iter().map(|index| first_vertex + index));
                shape.vertex_count()
            } else {
                indices.extend(generate_fan_indices(4).map(|index| first_vertex + index));
                4
            };
            colors.resize(colors.len() + vertex_count, body.rgba);
            if scene == Scene::Sprites {
                let [left, right] = sprites::compute_u_range(body_index);
                uvs.extend([[left, 0.0], [left, 1.0], [right, 1.0], [right, 0.0]]);
            }
        }
        uvs.resize(colors.len(), [0.0; 2]);
        attributes
    }
}

/// Calls `write` with each of `vertices`, its current position and its body. `vertices` has the
/// length and order of [`StaticAttributes::colors`].
#[inline]
pub fn write_vertices<V>(
    scene: Scene,
    bodies: &[Body],
    vertices: &mut [V],
    write: impl Fn(&mut V, [f32; 2], &Body),
) {
    let mut writer = VertexWriter { vertices, write };
    match scene {
        Scene::Shapes => {
            for (index, body) in bodies.iter().enumerate() {
                match Shape::from_body_index(index) {
                    Shape::Disc => writer.write_body(body, shapes::tessellate_disc(body)),
                    Shape::Ring => writer.write_body(body, shapes::tessellate_ring(body)),
                    Shape::RoundedSquare => {
                        writer.write_body(body, shapes::tessellate_rounded_square(body))
                    }
                    Shape::Line => writer.write_body(body, shapes::tessellate_line(body)),
                }
            }
        }
        Scene::Sprites => writer.write_quads(bodies, |body| {
            compute_square_corners(sprites::compute_top_left(body), SPRITE_SIDE as f32)
        }),
        Scene::Blend => writer.write_quads(bodies, Body::compute_rotated_corners),
        _ => writer.write_quads(bodies, |body| compute_square_corners([body.x, body.y], body.size)),
    }
}

struct VertexWriter<'a, V, F> {
    /// The vertices that have not been written yet.
    vertices: &'a mut [V],
    write: F,
}

impl<V, F: Fn(&mut V, [f32; 2], &Body)> VertexWriter<'_, V, F> {
    #[inline]
    fn write_body<const N: usize>(&mut self, body: &Body, positions: [[f32; 2]; N]) {
        let vertices =
            self.vertices.split_off_mut(..N).expect("`vertices` is too short for `bodies`");
        for (vertex, position) in vertices.iter_mut().zip(positions) {
            (self.write)(vertex, position, body);
        }
    }

    #[inline]
    fn write_quads(mut self, bodies: &[Body], compute_corners: impl Fn(&Body) -> [[f32; 2]; 4]) {
        for body in bodies {
            self.write_body(body, compute_corners(body));
        }
    }
}

/// Top-left, bottom-left, bottom-right, top-right.
#[inline]
pub(crate) fn compute_square_corners([left, top]: [f32; 2], side_length: f32) -> [[f32; 2]; 4] {
    let (right, bottom) = (left + side_length, top + side_length);
    [[left, top], [left, bottom], [right, bottom], [right, top]]
}

/// The triangles of a convex polygon.
pub(crate) fn generate_fan_indices(vertex_count: u32) -> impl Iterator<Item = u32> {
    (2..vertex_count).flat_map(|last| [0, last - 1, last])
}

/// Two triangles for each of `quad_count` consecutive quads.
pub fn generate_quad_indices(quad_count: usize) -> impl Iterator<Item = u32> {
    (0..quad_count as u32)
        .flat_map(|quad| generate_fan_indices(4).map(move |index| quad * 4 + index))
}
