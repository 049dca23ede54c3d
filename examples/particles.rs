//! A million particles with a PNG sprite, rendered off screen: `particles [FILE.png]`.

use std::error::Error;
use std::fs::File;
use std::io::BufWriter;

use quadcade::{
    Atlas, Color, GpuOptions, Offscreen, Quad, SeededRng, TextStyle, Vec2, uvec2, vec2,
};

const PARTICLE_COUNT: u32 = 1_000_000;
const FRAME_COUNT: u32 = 3;
const CENTER: Vec2 = Vec2::new(640.0, 360.0);

struct Particle {
    radius: f32,
    angle: f32,
    color: Color,
}

fn create_spiral_particle(rng: &mut SeededRng, index: u32) -> Particle {
    let radius_fraction = rng.sample_unit_f32();
    let spread = rng.sample_range(-1.3, 1.3) * rng.sample_unit_f32();
    let arm = (index % 3) as f32 * 120_f32.to_radians();
    let color =
        Color::hsl(40.0 - radius_fraction * 200.0, 0.9, 0.7).alpha(0.03 + 0.05 * radius_fraction);
    Particle { radius: radius_fraction * 620.0, angle: arm + radius_fraction * 5.0 + spread, color }
}

fn main() -> Result<(), Box<dyn Error>> {
    let path = std::env::args().nth(1).unwrap_or("particles.png".into());
    let mut atlas = Atlas::new();
    let star = atlas.add_png(include_bytes!("../assets/star.png"))?;
    let mut rng = SeededRng::new(1);
    let mut particles: Vec<Particle> =
        (0..PARTICLE_COUNT).map(|index| create_spiral_particle(&mut rng, index)).collect();

    let mut offscreen = Offscreen::new(uvec2(1280, 720), &GpuOptions::default())?;
    for frame in 1..=FRAME_COUNT {
        let stats = offscreen.draw(&atlas, |scene| {
            // Moving each particle while packing it saves a pass over memory.
            scene.push_each(&mut particles[..], |particle| {
                particle.angle += 2.0 / (particle.radius + 40.0);
                let offset = Vec2::from_angle(particle.angle) * particle.radius * vec2(1.0, 0.55);
                Quad::new(CENTER + offset, Vec2::splat(5.0)).sprite(star).color(particle.color)
            });
            scene.text(
                vec2(16.0, 24.0),
                format_args!("{PARTICLE_COUNT} particles"),
                TextStyle::left(),
            );
        })?;
        println!("frame {frame}: {} quads, {} draw call", stats.drawn, stats.draw_calls);
    }
    offscreen.image()?.write_png(BufWriter::new(File::create(&path)?))?;
    println!("wrote {path}");
    Ok(())
}
