//! Drawing inside someone else's wgpu pass: `embed [FILE.png]`.
//!
//! The host owns the device, an sRGB target and a pipeline that paints a gradient. quadcade adds a
//! HUD to the same pass, in the three steps that are numbered.

mod host;

use quadcade::{Atlas, Color, Rect, Renderer, TextStyle, UVec2, vec2};

const SIZE: UVec2 = UVec2::new(512, 256);
const GRADIENT_SHADER: &str = "
@fragment fn gradient(point: Point) -> @location(0) vec4<f32> {
    return vec4(point.position.xy / 1024.0, 0.4, 1.0);
}";

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let (device, queue) = host::open_device()?;
    let target = host::create_target(&device, SIZE);
    let gradient = host::create_fullscreen_pipeline(&device, GRADIENT_SHADER, "gradient");

    // 1. Once.
    let atlas = Atlas::new();
    let mut renderer = Renderer::new(&device, &queue, host::FORMAT);

    // 2. Each frame, before the pass.
    let mut encoder = device.create_command_encoder(&Default::default());
    renderer.prepare(&mut encoder, &atlas, SIZE, |scene| {
        scene.fill(Rect::new(vec2(16.0, 16.0), vec2(320.0, 48.0)), Color::BLACK.alpha(0.7));
        scene.disc(vec2(40.0, 40.0), 14.0, Color::hex(0x6BEB7A));
        scene.text(vec2(68.0, 40.0), "Inside your pass", TextStyle::left());
    });

    let mut pass = host::begin_pass(&mut encoder, &target);
    pass.set_pipeline(&gradient);
    pass.draw(0..3, 0..1);
    // 3. In the pass.
    renderer.draw(&mut pass);
    drop(pass);
    queue.submit([encoder.finish()]);
    host::save_png(&device, &queue, target.texture(), "embed.png")
}
