//! Post-processing in your own passes: `bloom [FILE.png]`.
//!
//! quadcade draws the world into a texture. The host blurs it and adds the result back, and a second
//! scene draws a HUD over that, untouched. All of it is one submission.

mod host;

use std::f32::consts::TAU;

use quadcade::{
    Atlas, Color, Paint, PreparedScene, Rect, Renderer, Scene, TextStyle, UVec2, Vec2, vec2, wgpu,
};

const SIZE: UVec2 = UVec2::new(960, 540);
const BLOOM_SHADER: &str = "
@group(0) @binding(0) var linear_sampler: sampler;
@group(0) @binding(1) var source: texture_2d<f32>;
@group(0) @binding(2) var world: texture_2d<f32>;

fn blur(uv: vec2<f32>, direction: vec2<f32>) -> vec4<f32> {
    var sum = vec4(0.0);
    for (var offset = -20.0; offset <= 20.0; offset += 1.0) {
        let color = textureSampleLevel(source, linear_sampler, uv + offset * direction, 0.0);
        sum += exp(-offset * offset / 72.0) * color;
    }
    return sum / sum.a;
}

@fragment fn blur_rows(point: Point) -> @location(0) vec4<f32> {
    return blur(point.uv, vec2(2.0 / f32(textureDimensions(source).x), 0.0));
}

@fragment fn blur_columns_and_add(point: Point) -> @location(0) vec4<f32> {
    let bloom = blur(point.uv, vec2(0.0, 1.0 / f32(textureDimensions(source).y)));
    return vec4(textureSample(world, linear_sampler, point.uv).rgb + 1.2 * bloom.rgb, 1.0);
}";

fn draw_world(scene: &mut Scene) {
    let center = scene.pixels().center();
    scene.ring(center, 200.0, 5.0, Color::hex(0x4FD6FF));
    scene.arc(center, 170.0, 10.0, 0.6..4.4, Color::hex(0xFF3B9E));
    let star = [0_u8, 2, 4, 1, 3]
        .map(|index| center + Vec2::from_angle((f32::from(index) - 1.25) * TAU / 5.0) * 130.0);
    scene.polygon_outline(&star, 4.0, Color::hex(0xFFD24A));
    for index in 0..240_u8 {
        let fraction = f32::from(index) / 240.0;
        let position =
            center + Vec2::from_angle(fraction * 90.0) * vec2(1.5, 0.8) * (260.0 + 40.0 * fraction);
        scene.disc(
            position,
            1.0 + 2.5 * fraction,
            Paint::additive(Color::hsl(fraction * 300.0, 1.0, 0.7)),
        );
    }
}

fn draw_hud(scene: &mut Scene) {
    scene.fill(Rect::new(Vec2::splat(16.0), vec2(160.0, 28.0)), Color::WHITE);
    scene.text(vec2(24.0, 30.0), "Sharp HUD", TextStyle::left().color(Color::BLACK));
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let (device, queue) = host::open_device()?;
    let [world_texture, blurred, output] =
        [SIZE, SIZE / 2, SIZE].map(|size| host::create_target(&device, size));
    let [blur_rows, compose] = ["blur_rows", "blur_columns_and_add"]
        .map(|name| host::create_fullscreen_pipeline(&device, BLOOM_SHADER, name));
    let filter = wgpu::FilterMode::Linear;
    let sampler = device.create_sampler(&wgpu::SamplerDescriptor {
        mag_filter: filter,
        min_filter: filter,
        ..Default::default()
    });
    let apply_filter = |pass: &mut wgpu::RenderPass,
                        pipeline: &wgpu::RenderPipeline,
                        inputs: &[&wgpu::TextureView]| {
        let textures = inputs.iter().map(|view| wgpu::BindingResource::TextureView(view));
        let resources = std::iter::once(wgpu::BindingResource::Sampler(&sampler)).chain(textures);
        let entries: Vec<_> = (0..)
            .zip(resources)
            .map(|(binding, resource)| wgpu::BindGroupEntry { binding, resource })
            .collect();
        let layout = &pipeline.get_bind_group_layout(0);
        pass.set_pipeline(pipeline);
        pass.set_bind_group(
            0,
            &device.create_bind_group(&wgpu::BindGroupDescriptor {
                label: None,
                layout,
                entries: &entries,
            }),
            &[],
        );
        pass.draw(0..3, 0..1);
    };

    // Once: a renderer, and the GPU memory of each scene.
    let (atlas, mut renderer) = (Atlas::new(), Renderer::new(&device, &queue, host::FORMAT));
    let (mut world, mut hud) = (PreparedScene::default(), PreparedScene::default());

    // Each frame.
    let mut encoder = device.create_command_encoder(&Default::default());
    renderer.prepare_scene(&mut world, &mut encoder, &atlas, SIZE, draw_world);
    renderer.prepare_scene(&mut hud, &mut encoder, &atlas, SIZE, draw_hud);
    renderer.draw_scene(&world, &mut host::begin_pass(&mut encoder, &world_texture));
    apply_filter(&mut host::begin_pass(&mut encoder, &blurred), &blur_rows, &[&world_texture]);
    let mut pass = host::begin_pass(&mut encoder, &output);
    apply_filter(&mut pass, &compose, &[&blurred, &world_texture]);
    renderer.draw_scene(&hud, &mut pass);
    drop(pass);
    queue.submit([encoder.finish()]);
    host::save_png(&device, &queue, output.texture(), "bloom.png")
}
