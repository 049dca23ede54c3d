use super::checkpoint::CheckpointHasher;
use super::{Checkpoint, RecordedInput};
use crate::sim::StateHasher;

/// The first difference between a playback and its recording.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's message describes its fields")]
pub enum Divergence {
    /// The states differ before the first step.
    #[error("the replay diverges from its recording at tick 0")]
    InitialState,
    /// The checkpoint at `end_tick` is the first that does not match.
    #[error("the replay diverges from its recording between ticks {start_tick} and {end_tick}")]
    Interval { start_tick: u32, end_tick: u32 },
    /// The game ended at `tick`, before the checkpoint at `end_tick`.
    #[error(
        "the replay diverges from its recording between ticks {start_tick} and {end_tick}, \
         since the game ends at tick {tick}"
    )]
    EarlyEnd { start_tick: u32, end_tick: u32, tick: u32 },
    /// The replay's length was edited.
    #[error(
        "the replay has {tick_count} ticks, but its last checkpoint is at tick {checkpoint_tick}"
    )]
    TickCount { tick_count: u32, checkpoint_tick: u32 },
}

/// Compares a playback with recorded checkpoints. Without checkpoints it accepts any playback, and
/// computes no hashes. Each `write_state` parameter writes the game's current state.
#[derive(Clone, Debug)]
pub struct Verifier {
    hasher: CheckpointHasher,
    checkpoints: Vec<Checkpoint>,
    tick_count: u32,
    verified_count: usize,
    has_mismatch: bool,
}

impl Verifier {
    /// Call before the first of `tick_count` steps. `checkpoints` must be in increasing tick order.
    pub fn new(
        checkpoints: Vec<Checkpoint>,
        tick_count: u32,
        write_state: impl Fn(&mut StateHasher),
    ) -> Self {
        let hasher = CheckpointHasher::new();
        let mut verifier =
            Self { hasher, checkpoints, tick_count, verified_count: 0, has_mismatch: false };
        verifier.compare_due_checkpoint(write_state);
        verifier
    }

    /// Call after each step, with the `inputs` that were applied before it.
    pub fn verify_step(
        &mut self,
        inputs: &[impl RecordedInput],
        write_state: impl Fn(&mut StateHasher),
    ) {
        if !self.has_mismatch && self.verified_count < self.checkpoints.len() {
            self.hasher.add_step(inputs, &write_state);
            self.compare_due_checkpoint(write_state);
        }
    }

    /// Returns the first divergence so far. `is_finished` means that playback can take no more
    /// steps, so that any remaining checkpoint is unreachable.
    pub fn find_divergence(&self, is_finished: bool) -> Option<Divergence> {
        let (tick_count, checkpoint_tick) = (self.tick_count, self.checkpoints.last()?.tick);
        let start_tick = self.checkpoints[..self.verified_count].last().map_or(0, |last| last.tick);
        match self.checkpoints.get(self.verified_count).map(|next| next.tick) {
            Some(0) if self.has_mismatch => Some(Divergence::InitialState),
            Some(end_tick) if self.has_mismatch => {
                Some(Divergence::Interval { start_tick, end_tick })
            }
            _ if tick_count != checkpoint_tick => {
                Some(Divergence::TickCount { tick_count, checkpoint_tick })
            }
            Some(end_tick) if is_finished => {
                Some(Divergence::EarlyEnd { start_tick, end_tick, tick: self.hasher.tick() })
            }
            _ => None,
        }
    }

    fn compare_due_checkpoint(&mut self, write_state: impl Fn(&mut StateHasher)) {
        if let Some(&expected) = self.checkpoints.get(self.verified_count)
            && expected.tick == self.hasher.tick()
        {
            self.has_mismatch = self.hasher.create_checkpoint(write_state) != expected;
            self.verified_count += usize::from(!self.has_mismatch);
        }
    }
}
