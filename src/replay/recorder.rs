use super::checkpoint::CheckpointHasher;
use super::{Checkpoint, MAX_RECORDED_INPUTS, MAX_TICKS, RecordedInput, TimedInput};
use crate::input::InputEvent;
use crate::sim::{StateHasher, TICKS_PER_SECOND};

/// The number of ticks between recorded checkpoints. Files list each checkpoint's tick, so this
/// value is not part of the format.
pub const CHECKPOINT_INTERVAL: u32 = TICKS_PER_SECOND;

/// The inputs and hashes of a run's first `tick_count` steps.
#[derive(Clone, Debug, PartialEq)]
pub struct Recording<E = InputEvent> {
    /// The length of the run.
    pub tick_count: u32,
    /// Sorted by tick.
    pub inputs: Vec<TimedInput<E>>,
    /// Sorted by tick. The first is at tick 0, and the last at `tick_count`.
    pub checkpoints: Vec<Checkpoint>,
}

/// Builds a [`Recording`]. Each `write_state` parameter writes the game's current state.
#[derive(Clone, Debug)]
pub struct Recorder<E = InputEvent> {
    hasher: CheckpointHasher,
    inputs: Vec<TimedInput<E>>,
    checkpoints: Vec<Checkpoint>,
}

impl<E: RecordedInput> Recorder<E> {
    /// Call before the game's first step.
    pub fn new(write_state: impl Fn(&mut StateHasher)) -> Self {
        let hasher = CheckpointHasher::new();
        Self {
            checkpoints: vec![hasher.create_checkpoint(write_state)],
            inputs: Vec::new(),
            hasher,
        }
    }

    /// Whether another step with `inputs` is within the limits. If not, call `finish` before it.
    pub fn can_record_step(&self, inputs: &[E]) -> bool {
        self.hasher.tick() < MAX_TICKS && self.inputs.len() + inputs.len() <= MAX_RECORDED_INPUTS
    }

    /// Call after each step, with the `inputs` that were applied before it.
    pub fn record_step(&mut self, inputs: &[E], write_state: impl Fn(&mut StateHasher)) {
        let tick = self.hasher.tick();
        self.inputs.extend(inputs.iter().cloned().map(|event| TimedInput { tick, event }));
        self.hasher.add_step(inputs, &write_state);
        if self.hasher.tick().is_multiple_of(CHECKPOINT_INTERVAL) {
            self.checkpoints.push(self.hasher.create_checkpoint(write_state));
        }
    }

    /// Adds the final checkpoint. The game must not have been stepped since `record_step`.
    pub fn finish(self, write_state: impl Fn(&mut StateHasher)) -> Recording<E> {
        let Self { hasher, inputs, mut checkpoints } = self;
        if !hasher.tick().is_multiple_of(CHECKPOINT_INTERVAL) {
            checkpoints.push(hasher.create_checkpoint(write_state));
        }
        Recording { tick_count: hasher.tick(), inputs, checkpoints }
    }
}
