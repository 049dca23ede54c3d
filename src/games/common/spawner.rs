use super::{BoundedF32, impl_hash_state};
use crate::{Button, Crowd, Input, SeededRng, StepAction, TICKS_PER_SECOND};

/// The same on every machine, so that replays are portable. This many quads fit a 256 MiB buffer.
pub const MAX_HAZARDS: usize = 8_000_000;
pub const MAX_SPAWN_RATE: i32 = 5_000_000;

/// Hazards per second.
pub type SpawnRate = BoundedF32<0, MAX_SPAWN_RATE>;

/// Computes the number of hazards to spawn in each tick.
#[derive(Clone, Debug)]
pub struct Spawner {
    rate: f32,
    has_rate_keys: bool,
    accumulator: f32,
    is_at_capacity: bool,
}

impl_hash_state!(Spawner { rate, accumulator, is_at_capacity } except { has_rate_keys });

impl Spawner {
    pub fn new(rate: SpawnRate, has_rate_keys: bool) -> Self {
        Self { rate: *rate, has_rate_keys, accumulator: 0.0, is_at_capacity: false }
    }

    pub fn rate(&self) -> f32 {
        self.rate
    }

    /// Whether `+` and `-` change the rate, as they do under stress.
    pub fn has_rate_keys(&self) -> bool {
        self.has_rate_keys
    }

    /// Whether [`MAX_HAZARDS`] limited the last spawn count.
    pub fn is_at_capacity(&self) -> bool {
        self.is_at_capacity
    }

    pub fn apply_input(&mut self, input: &Input) {
        for button in input.presses().filter(|_| self.has_rate_keys) {
            match button {
                Button::More => self.rate = (self.rate * 2.0).clamp(1.0, MAX_SPAWN_RATE as f32),
                Button::Fewer if self.rate >= 1.0 => self.rate /= 2.0,
                _ => {}
            }
        }
    }

    /// Removes every other hazard for each press of `-`, so that an overloaded run recovers at once
    /// rather than when its hazards expire.
    pub fn thin_hazards<T: bytemuck::Pod + Send + Sync>(
        &self,
        input: &Input,
        hazards: &mut Crowd<T>,
    ) {
        for _ in input.presses().filter(|&button| self.has_rate_keys && button == Button::Fewer) {
            hazards.step_indexed(|index, _| {
                if index % 2 == 0 { StepAction::Keep } else { StepAction::Remove }
            });
        }
    }

    /// This tick's spawn count at `rate * rate_multiplier`, with the fractional part rounded
    /// randomly.
    pub fn sample_spawn_count(
        &mut self,
        rate_multiplier: f32,
        live_count: usize,
        rng: &mut SeededRng,
    ) -> usize {
        let mean = self.compute_spawns_per_tick(rate_multiplier);
        self.clamp_spawn_count(
            mean as usize + usize::from(rng.sample_bool(mean.fract())),
            live_count,
        )
    }

    /// This tick's spawn count at `rate * rate_multiplier`, with the fractional part carried
    /// forward.
    pub fn accumulate_spawn_count(&mut self, rate_multiplier: f32, live_count: usize) -> usize {
        let accumulator = self.accumulator + self.compute_spawns_per_tick(rate_multiplier);
        self.accumulator = accumulator.fract();
        self.clamp_spawn_count(accumulator as usize, live_count)
    }

    fn compute_spawns_per_tick(&self, rate_multiplier: f32) -> f32 {
        (self.rate * rate_multiplier).min(MAX_SPAWN_RATE as f32) / TICKS_PER_SECOND as f32
    }

    fn clamp_spawn_count(&mut self, spawn_count: usize, live_count: usize) -> usize {
        let remaining_capacity = MAX_HAZARDS.saturating_sub(live_count);
        self.is_at_capacity = spawn_count > remaining_capacity;
        spawn_count.min(remaining_capacity)
    }
}
