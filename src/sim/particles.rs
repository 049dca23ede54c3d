use std::f32::consts::TAU;

use glam::Vec2;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::TICK;
use crate::scene::{Color, Quad, Scene};

const MAX_PARTICLES: usize = 4096;
/// The fraction of its speed that a particle keeps each tick.
const DRAG: f32 = 0.94;

/// Particles emitted in every direction, each with a random fraction of the speed, size and lifetime.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Burst {
    /// The number of particles.
    pub count: u32,
    /// The colour that they fade to from white.
    pub color: Color,
    /// The top speed, in units a second.
    pub speed: f32,
    /// The largest side, in units.
    pub size: f32,
    /// The longest lifetime.
    pub seconds: f32,
}

/// One particle, for an effect that needs other emission or drawing than [`Particles`] has.
///
/// ```
/// use quadcade::{Color, Particle, Vec2};
///
/// let mut embers = vec![Particle::new(Vec2::ZERO, Vec2::X * 90.0, 4.0, Color::WHITE, 0.5)];
/// embers.retain_mut(|ember| ember.step(0.95));
/// assert!(embers[0].position.x > 0.0 && embers[0].remaining_fraction < 1.0);
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Particle {
    /// The centre.
    pub position: Vec2,
    /// In units a second.
    pub velocity: Vec2,
    /// The side, in units.
    pub size: f32,
    /// The colour before any fading.
    pub color: Color,
    /// The part of its lifetime that is left, from 1 down to 0.
    pub remaining_fraction: f32,
    fade_per_tick: f32,
}

impl Particle {
    /// A particle that lives for `seconds`, or for one tick if that is longer.
    pub fn new(position: Vec2, velocity: Vec2, size: f32, color: Color, seconds: f32) -> Self {
        let fade_per_tick = TICK / seconds.max(TICK);
        Self { position, velocity, size, color, remaining_fraction: 1.0, fade_per_tick }
    }

    /// Multiplies the velocity by `speed_factor`, and advances one tick. Returns whether the
    /// particle is still alive.
    #[inline]
    pub fn step(&mut self, speed_factor: f32) -> bool {
        self.velocity *= speed_factor;
        self.position += self.velocity * TICK;
        self.remaining_fraction -= self.fade_per_tick;
        self.remaining_fraction > 0.0
    }
}

/// Up to 4,096 particles. They have their own random generator, so they never change a game's state.
///
/// ```
/// use quadcade::{Burst, Color, Particles, vec2};
///
/// let mut sparks = Particles::default();
/// let burst = Burst { count: 30, color: Color::hex(0xFF8800), speed: 200.0, size: 4.0, seconds: 0.5 };
/// sparks.emit(vec2(100.0, 100.0), burst);
/// (0..31).for_each(|_| sparks.step());
/// assert!(sparks.is_empty());
/// ```
#[derive(Clone, Debug)]
pub struct Particles {
    particles: Vec<Particle>,
    rng: Xoshiro256PlusPlus,
}

impl Default for Particles {
    fn default() -> Self {
        Self {
            particles: Vec::with_capacity(MAX_PARTICLES),
            rng: Xoshiro256PlusPlus::seed_from_u64(0),
        }
    }
}

impl Particles {
    /// Starts a burst, or as much of it as the remaining capacity allows.
    pub fn emit(&mut self, position: Vec2, burst: Burst) {
        for _ in 0..(burst.count as usize).min(MAX_PARTICLES - self.particles.len()) {
            let mut sample_fraction = |minimum: f32| self.rng.random_range(minimum..1.0);
            let direction = Vec2::from_angle(sample_fraction(0.0) * TAU);
            let velocity = direction * burst.speed * sample_fraction(0.2);
            let size = burst.size * sample_fraction(0.5);
            let seconds = burst.seconds * sample_fraction(0.5);
            self.particles.push(Particle::new(position, velocity, size, burst.color, seconds));
        }
    }

    /// Advances one tick.
    pub fn step(&mut self) {
        self.particles.retain_mut(|particle| particle.step(DRAG));
    }

    /// Draws them, with `blend` as in [`Game::draw`](super::Game::draw).
    pub fn draw(&self, scene: &mut Scene, blend: f32) {
        for particle in &self.particles {
            let position = particle.position - particle.velocity * TICK * (1.0 - blend);
            let whiteness = (particle.remaining_fraction * 4.0 - 3.0).max(0.0);
            let color = particle
                .color
                .mix(Color::WHITE, whiteness)
                .alpha(particle.remaining_fraction * 2.0);
            let side_length = particle.size * (0.4 + 0.6 * particle.remaining_fraction);
            scene.push(Quad::new(position, Vec2::splat(side_length)).color(color));
        }
    }

    /// Whether no particle is alive.
    pub fn is_empty(&self) -> bool {
        self.particles.is_empty()
    }
}
