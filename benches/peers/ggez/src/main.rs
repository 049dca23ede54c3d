//! ggez: a `Mesh` or an unordered `InstanceArray` rebuilt each frame, `Text` for text, and a static
//! `Mesh` per tile for the layer.

use ggez::conf::{NumSamples, WindowMode, WindowSetup};
use ggez::event::{self, EventHandler};
use ggez::graphics::{
    Canvas, Color, DrawParam, FontData, Image, ImageFormat, InstanceArray, LinearColor, Mesh,
    MeshData, Rect, Sampler, Text, TextLayout, Vertex,
};
use ggez::{Context, ContextBuilder, GameResult};
use workload::geometry::{PATTERN_LENGTH, StaticAttributes, generate_quad_indices, write_vertices};
use workload::layer::{Tile, compute_view};
use workload::sprites::{self, SHEET_WIDTH, SPRITE_SIDE};
use workload::{Bench, Body, HEIGHT, Peer, Scene, Technique, WIDTH, text};

/// Bodies in one mesh or instance array, which keeps it within ggez's buffer size limits.
const BODIES_PER_BATCH: usize = 2048 * PATTERN_LENGTH;
const FONT_NAME: &str = "DejaVu Sans";

type DrawScene = Box<dyn FnMut(&Context, &mut Canvas, &Bench)>;

struct Game {
    bench: Bench,
    draw_scene: DrawScene,
}

impl EventHandler for Game {
    fn update(&mut self, context: &mut Context) -> GameResult {
        if !self.bench.begin_frame(|| _ = context.gfx.wgpu().instance.poll_all(true)) {
            context.request_quit();
        }
        self.bench.step();
        Ok(())
    }

    fn draw(&mut self, context: &mut Context) -> GameResult {
        let mut canvas = Canvas::from_frame(context, Color::BLACK);
        canvas.set_sampler(Sampler::nearest_clamp());
        (self.draw_scene)(context, &mut canvas, &self.bench);
        canvas.finish(context)
    }
}

fn main() -> GameResult {
    let bench = Bench::from_args(Peer {
        name: "ggez",
        scenes: Scene::RENDERED,
        has_instancing: true,
        has_headless_mode: false,
    });
    let (mut context, event_loop) = ContextBuilder::new("peer-ggez", "peers")
        .window_setup(WindowSetup::default().vsync(false).samples(NumSamples::One))
        .window_mode(WindowMode::default().dimensions(WIDTH as f32, HEIGHT as f32))
        .build()?;
    let sheet = (bench.scene() == Scene::Sprites).then(|| {
        let rgba = sprites::generate_sheet_rgba();
        Image::from_pixels(&context, &rgba, ImageFormat::Rgba8UnormSrgb, SHEET_WIDTH, SPRITE_SIDE)
    });
    let draw_scene = match (bench.scene(), bench.technique()) {
        (Scene::Text, _) => prepare_text(&mut context)?,
        (Scene::Layer, _) => prepare_layer(&context, &bench),
        (_, Technique::Mesh) => prepare_meshes(&bench, sheet),
        (_, Technique::Instances) => prepare_instances(&context, &bench, sheet),
    };
    event::run(context, event_loop, Game { bench, draw_scene })
}

fn convert_color([red, green, blue, alpha]: [u8; 4]) -> Color {
    Color::from_rgba(red, green, blue, alpha)
}

fn create_vertex(position: [f32; 2], uv: [f32; 2], rgba: [u8; 4]) -> Vertex {
    Vertex { position, uv, color: LinearColor::from(convert_color(rgba)).into() }
}

fn prepare_meshes(bench: &Bench, sheet: Option<Image>) -> DrawScene {
    let scene = bench.scene();
    let create_batch = |bodies| {
        let StaticAttributes { colors, uvs, indices } = StaticAttributes::new(scene, bodies);
        let vertices =
            uvs.into_iter().zip(colors).map(|(uv, rgba)| create_vertex([0.0; 2], uv, rgba));
        (vertices.collect::<Vec<_>>(), indices)
    };
    let mut batches: Vec<_> = bench.bodies().chunks(BODIES_PER_BATCH).map(create_batch).collect();
    Box::new(move |context, canvas, bench| {
        for ((vertices, indices), bodies) in
            batches.iter_mut().zip(bench.bodies().chunks(BODIES_PER_BATCH))
        {
            write_vertices(scene, bodies, vertices, |vertex, position, _| {
                vertex.position = position
            });
            let mesh = Mesh::from_data(context, MeshData { vertices, indices });
            match &sheet {
                Some(sheet) => canvas.draw_textured_mesh(mesh, sheet.clone(), DrawParam::new()),
                None => canvas.draw(&mesh, DrawParam::new()),
            }
        }
    })
}

fn prepare_instances(context: &Context, bench: &Bench, sheet: Option<Image>) -> DrawScene {
    let scene = bench.scene();
    let batches = bench.bodies().chunks(BODIES_PER_BATCH);
    let mut arrays: Vec<_> = batches.map(|_| InstanceArray::new(context, sheet.clone())).collect();
    Box::new(move |_, canvas, bench| {
        for (array, bodies) in arrays.iter_mut().zip(bench.bodies().chunks(BODIES_PER_BATCH)) {
            array.set(
                bodies.iter().enumerate().map(|(index, body)| create_instance(scene, index, body)),
            );
            canvas.draw(array, DrawParam::new());
        }
    })
}

fn create_instance(scene: Scene, index: usize, body: &Body) -> DrawParam {
    let param = DrawParam::new().color(convert_color(body.rgba));
    match scene {
        Scene::Sprites => {
            let [left, right] = sprites::compute_u_range(index);
            param.src(Rect::new(left, 0.0, right - left, 1.0)).dest(sprites::compute_top_left(body))
        }
        Scene::Blend => {
            param.scale([body.size; 2]).dest(body.center()).offset([0.5; 2]).rotation(body.angle)
        }
        _ => param.scale([body.size; 2]).dest([body.x, body.y]),
    }
}

fn prepare_text(context: &mut Context) -> GameResult<DrawScene> {
    context.gfx.add_font(FONT_NAME, FontData::from_slice(text::get_font_bytes())?);
    let mut label = Text::new("");
    // ggez's scale is the line height, not the em.
    label.set_font(FONT_NAME).set_scale(text::ASCENT + text::DESCENT);
    label.set_layout(TextLayout::center()).set_wrap(false);
    Ok(Box::new(move |_, canvas, bench| {
        for (index, body) in bench.bodies().iter().enumerate() {
            text::format_label(&mut label.fragments_mut()[0].text, index, bench.tick());
            canvas
                .draw(&label, DrawParam::new().dest(body.center()).color(convert_color(body.rgba)));
        }
    }))
}

fn prepare_layer(context: &Context, bench: &Bench) -> DrawScene {
    let upload_tile = |Tile { bounds, points }| {
        let vertices: Vec<Vertex> = points
            .iter()
            .flat_map(|point| {
                point.compute_corners().map(|corner| create_vertex(corner, [0.0; 2], point.rgba))
            })
            .collect();
        let indices: Vec<u32> = generate_quad_indices(points.len()).collect();
        (bounds, Mesh::from_data(context, MeshData { vertices: &vertices, indices: &indices }))
    };
    let tiles: Vec<_> = bench.generate_tiles().into_iter().map(upload_tile).collect();
    Box::new(move |_, canvas, bench| {
        let view = compute_view(bench.tick());
        canvas.set_screen_coordinates(Rect::new(
            view.min[0],
            view.min[1],
            WIDTH as f32,
            HEIGHT as f32,
        ));
        for (_, mesh) in tiles.iter().filter(|(bounds, _)| bounds.overlaps(view)) {
            canvas.draw(mesh, DrawParam::new());
        }
    })
}
