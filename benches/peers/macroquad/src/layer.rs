//! The `layer` scene. macroquad uploads every mesh each frame, so static geometry uses its miniquad
//! context: one immutable vertex buffer per tile.

use macroquad::miniquad::*;
use macroquad::window::get_internal_gl;
use workload::Bench;
use workload::geometry::generate_quad_indices;
use workload::layer::{Tile, compute_view};

const VERTEX_SHADER: &str = "#version 100
attribute vec2 position;
attribute vec4 rgba;
uniform vec4 view;
varying lowp vec4 color;
void main() {
    vec2 fraction = (position - view.xy) / (view.zw - view.xy);
    gl_Position = vec4(fraction * vec2(2, -2) + vec2(-1, 1), 0, 1);
    color = rgba / 255.0;
}";
const FRAGMENT_SHADER: &str = "#version 100
varying lowp vec4 color;
void main() {
    gl_FragColor = color;
}";

#[repr(C)]
struct Vertex {
    position: [f32; 2],
    rgba: [u8; 4],
}

pub fn prepare_layer(bench: &Bench) -> impl FnMut(&Bench) + use<> {
    // SAFETY: no macroquad function is called while the reference exists.
    let context = unsafe { get_internal_gl() }.quad_context;
    let pipeline = create_pipeline(context);
    let tiles = bench.generate_tiles();
    let max_point_count = tiles.iter().map(|tile| tile.points.len()).max().unwrap_or_default();
    let indices: Vec<u32> = generate_quad_indices(max_point_count).collect();
    let index_buffer = context.new_buffer(
        BufferType::IndexBuffer,
        BufferUsage::Immutable,
        BufferSource::slice(&indices),
    );
    let tiles: Vec<_> = tiles
        .iter()
        .map(|tile| (tile.bounds, upload_tile(context, tile), tile.points.len() as i32 * 6))
        .collect();

    move |bench| {
        // SAFETY: as above.
        let context = unsafe { get_internal_gl() }.quad_context;
        let view = compute_view(bench.tick());
        context.begin_default_pass(PassAction::Nothing);
        context.apply_pipeline(&pipeline);
        context.apply_uniforms(UniformsSource::table(&[view.min, view.max]));
        for &(bounds, vertex_buffer, index_count) in &tiles {
            if bounds.overlaps(view) {
                context.apply_bindings_from_slice(&[vertex_buffer], index_buffer, &[]);
                context.draw(0, index_count, 1);
            }
        }
        context.end_render_pass();
    }
}

fn create_pipeline(context: &mut dyn RenderingBackend) -> Pipeline {
    let source = ShaderSource::Glsl { vertex: VERTEX_SHADER, fragment: FRAGMENT_SHADER };
    let uniforms =
        UniformBlockLayout { uniforms: vec![UniformDesc::new("view", UniformType::Float4)] };
    let shader = context
        .new_shader(source, ShaderMeta { uniforms, images: Vec::new() })
        .expect("the layer shader failed to compile");
    let attributes = [
        VertexAttribute::new("position", VertexFormat::Float2),
        VertexAttribute::new("rgba", VertexFormat::Byte4),
    ];
    context.new_pipeline(&[BufferLayout::default()], &attributes, shader, PipelineParams::default())
}

fn upload_tile(context: &mut dyn RenderingBackend, tile: &Tile) -> BufferId {
    let vertices: Vec<Vertex> = tile
        .points
        .iter()
        .flat_map(|point| {
            point.compute_corners().map(|position| Vertex { position, rgba: point.rgba })
        })
        .collect();
    context.new_buffer(
        BufferType::VertexBuffer,
        BufferUsage::Immutable,
        BufferSource::slice(&vertices),
    )
}
