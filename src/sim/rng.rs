use std::f32::consts::TAU;

use glam::{Vec2, vec2};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

use super::{HashState, StateHasher};
use crate::scene::Rect;

/// A deterministic random number generator: a seed gives the same values on every platform and in
/// every release. It is not cryptographically secure.
///
/// ```
/// use quadcade::SeededRng;
///
/// let (mut first, mut second) = (SeededRng::new(7), SeededRng::new(7));
/// let value = first.sample_range(10.0, 20.0);
/// assert!((10.0..=20.0).contains(&value));
/// assert_eq!(value, second.sample_range(10.0, 20.0));
/// ```
// Only raw words come from `rand`, whose sampling algorithms may change between releases.
#[derive(Clone, Debug)]
pub struct SeededRng(Xoshiro256PlusPlus);

impl SeededRng {
    /// Creates the generator for `seed`.
    pub fn new(seed: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    /// Returns a uniform value in `0.0..1.0`, with 24 bits of precision.
    #[inline]
    pub fn sample_unit_f32(&mut self) -> f32 {
        (self.0.next_u64() >> 40) as f32 / (1 << 24) as f32
    }

    /// Returns a uniform integer in `0..count`, or 0 if `count` is 0.
    #[inline]
    pub fn sample_index(&mut self, count: u32) -> u32 {
        (((self.0.next_u64() >> 32) * u64::from(count)) >> 32) as u32
    }

    /// Returns `true` with `probability`, from 0 to 1.
    #[inline]
    pub fn sample_bool(&mut self, probability: f32) -> bool {
        self.sample_unit_f32() < probability
    }

    /// Returns a uniform value from `low` to `high`.
    #[inline]
    pub fn sample_range(&mut self, low: f32, high: f32) -> f32 {
        low + (high - low) * self.sample_unit_f32()
    }

    /// Returns one of `low`, `low + 1` and so on, up to and including `high`, uniformly.
    #[inline]
    pub fn sample_integer(&mut self, low: f32, high: f32) -> f32 {
        low + self.sample_index(((high - low) as u32).saturating_add(1)) as f32
    }

    /// Returns a uniform point in `area`.
    #[inline]
    pub fn sample_point(&mut self, area: Rect) -> Vec2 {
        area.min + area.size() * vec2(self.sample_unit_f32(), self.sample_unit_f32())
    }

    /// Returns a unit vector at a uniform angle.
    #[inline]
    pub fn sample_direction(&mut self) -> Vec2 {
        Vec2::from_angle(self.sample_unit_f32() * TAU)
    }
}

/// Hashes the generator's position in its stream, without advancing it.
impl HashState for SeededRng {
    fn write_state(&self, hasher: &mut StateHasher) {
        // The 256-bit state is private to `rand`, so the next 256 bits of output represent it.
        let mut generator = self.0.clone();
        for _ in 0..4 {
            hasher.write(generator.next_u64());
        }
    }
}
