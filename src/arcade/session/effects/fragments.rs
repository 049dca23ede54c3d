//! The particles of the neon look: sparks, flares, and the pixels of shattered sprites.

use crate::games::{Debris, Glow};
use crate::{Burst, Color, Image, Particle, Quad, Scene, SeededRng, TICK, UVec2, Vec2, uvec2};

const MAX_SPARKS: usize = 4096;
const MAX_FLARES: usize = 64;
const MAX_SHARDS: usize = 60_000;
/// With this many live shards, an object becomes one shard, so that every kill of a bomb shows.
const MAX_DETAILED_SHARDS: usize = 3000;
/// The most shards along each side of a sprite, and the number for a solid box.
const MAX_SHARDS_PER_SIDE: u32 = 32;
const BOX_SHARDS_PER_SIDE: u32 = 8;
/// The least side of a shard, for a view of the reference height.
const MIN_SHARD_SIDE: f32 = 1.4;
/// The fraction of its speed that a fragment keeps each tick.
const DRAG: f32 = 0.945;
/// A spark is as long as the distance that it travels in this time.
const SPARK_EXPOSURE_SECONDS: f32 = 0.06;

pub(super) struct Fragments {
    sparks: Vec<Particle>,
    flares: Vec<Particle>,
    shards: Vec<Particle>,
    rng: SeededRng,
}

impl Fragments {
    pub(super) fn new() -> Self {
        let [sparks, flares, shards] = [MAX_SPARKS, MAX_FLARES, MAX_SHARDS].map(Vec::with_capacity);
        Self { sparks, flares, shards, rng: SeededRng::new(0) }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.sparks.is_empty() && self.flares.is_empty() && self.shards.is_empty()
    }

    pub(super) fn step(&mut self) {
        for fragments in [&mut self.sparks, &mut self.flares, &mut self.shards] {
            fragments.retain_mut(|fragment| fragment.step(DRAG));
        }
    }

    pub(super) fn emit_burst(&mut self, position: Vec2, burst: Burst) {
        let rng = &mut self.rng;
        for _ in 0..(2 * burst.count as usize).min(MAX_SPARKS - self.sparks.len()) {
            let velocity = rng.sample_direction() * burst.speed * rng.sample_range(0.3, 1.5);
            let color = burst.color.mix(Color::WHITE, rng.sample_range(0.0, 0.5));
            let seconds = burst.seconds * rng.sample_range(0.5, 1.2);
            self.sparks.push(Particle::new(position, velocity, burst.size * 0.7, color, seconds));
        }
        if self.flares.len() < MAX_FLARES {
            self.flares.push(Particle::new(
                position,
                Vec2::ZERO,
                burst.speed * 0.2,
                burst.color,
                0.3,
            ));
        }
    }

    /// `scale` is the view's height over the reference height.
    pub(super) fn emit_shards(&mut self, Debris { quad, image, velocity }: Debris, scale: f32) {
        if self.shards.len() >= MAX_DETAILED_SHARDS {
            let velocity = velocity + self.rng.sample_direction() * 30.0 * scale;
            let color = quad.color;
            return self.push_shard(quad.center, velocity, MIN_SHARD_SIDE * 1.3 * scale, color);
        }
        let texel_counts = image.map_or(UVec2::splat(BOX_SHARDS_PER_SIDE), Image::size);
        let counts = (quad.size.abs() / (MIN_SHARD_SIDE * scale)).as_uvec2();
        let counts = counts.min(texel_counts).clamp(UVec2::ONE, UVec2::splat(MAX_SHARDS_PER_SIDE));
        let (axis, side) = (Vec2::from_angle(quad.angle()), quad.size.x.abs() / counts.x as f32);
        for index in 0..counts.element_product() {
            let fraction =
                (uvec2(index % counts.x, index / counts.x).as_vec2() + 0.5) / counts.as_vec2();
            let texel = (fraction * texel_counts.as_vec2()).as_uvec2();
            let color = image.and_then(|image| image.pixel(texel)).unwrap_or(Color::WHITE);
            if color.opacity() > 0.4 {
                let offset = axis.rotate((fraction - 0.5) * quad.size);
                let own_velocity = offset * self.rng.sample_range(3.0, 9.0)
                    + self.rng.sample_direction() * 25.0 * scale;
                let color = color.multiply(quad.color);
                self.push_shard(quad.center + offset, velocity + own_velocity, side, color);
            }
        }
    }

    fn push_shard(&mut self, position: Vec2, velocity: Vec2, side: f32, color: Color) {
        if self.shards.len() < MAX_SHARDS {
            let seconds = self.rng.sample_range(0.3, 0.75);
            self.shards.push(Particle::new(position, velocity, side, color, seconds));
        }
    }

    pub(super) fn draw(
        &self,
        scene: &mut Scene,
        glow: Glow,
        interpolation_factor: f32,
        has_flashes: bool,
    ) {
        let lag = (1.0 - interpolation_factor) * TICK;
        scene.push_each(&self.shards, |shard| {
            let Particle { position, velocity, size, color, remaining_fraction, .. } = *shard;
            let quad = Quad::new(position - velocity * lag, Vec2::splat(size));
            quad.color(color.alpha(remaining_fraction * 1.3)).additive()
        });
        for spark in &self.sparks {
            let (head, color) = (spark.position - spark.velocity * lag, spark.color);
            let color = color.alpha(spark.remaining_fraction * 1.6);
            scene.push(glow.create_streak(
                head,
                spark.velocity * SPARK_EXPOSURE_SECONDS,
                spark.size,
                color,
            ));
        }
        for flare in self.flares.iter().filter(|_| has_flashes) {
            let color = flare.color.alpha(flare.remaining_fraction * flare.remaining_fraction);
            scene.push(glow.create_halo(flare.position, flare.size, color));
        }
    }
}
