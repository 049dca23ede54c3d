use serde::{Deserialize, Serialize};

use super::{RecordedInput, StateHash};
use crate::sim::StateHasher;

/// The hashes of a run after `tick` steps.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "StoredCheckpoint", into = "StoredCheckpoint")]
pub struct Checkpoint {
    /// The number of steps so far.
    pub tick: u32,
    /// The hash of the whole state at `tick`.
    pub state_hash: StateHash,
    /// The hash of the inputs and the non-bulk state of every step up to `tick`.
    pub running_hash: StateHash,
}

type StoredCheckpoint = (u32, StateHash, StateHash);

impl From<StoredCheckpoint> for Checkpoint {
    fn from((tick, state_hash, running_hash): StoredCheckpoint) -> Self {
        Self { tick, state_hash, running_hash }
    }
}

impl From<Checkpoint> for StoredCheckpoint {
    fn from(checkpoint: Checkpoint) -> Self {
        (checkpoint.tick, checkpoint.state_hash, checkpoint.running_hash)
    }
}

impl Checkpoint {
    /// Checks the order that a `Verifier` requires.
    pub fn validate_order(checkpoints: &[Self]) -> Result<(), String> {
        for (index, [previous, current]) in (1..).zip(checkpoints.array_windows()) {
            if current.tick <= previous.tick {
                return Err(format!(
                    "checkpoints[{index}]: ticks must be strictly increasing, but {} follows {}",
                    current.tick, previous.tick
                ));
            }
        }
        Ok(())
    }
}

/// Computes the checkpoints of a run, for both recording and verification.
#[derive(Clone, Debug)]
pub(super) struct CheckpointHasher {
    tick: u32,
    running_hasher: StateHasher,
}

impl CheckpointHasher {
    pub(super) fn new() -> Self {
        Self { tick: 0, running_hasher: StateHasher::without_bulk_state() }
    }

    pub(super) fn tick(&self) -> u32 {
        self.tick
    }

    /// Adds one step: its `inputs`, and the state after it.
    pub(super) fn add_step(
        &mut self,
        inputs: &[impl RecordedInput],
        write_state: impl Fn(&mut StateHasher),
    ) {
        let hasher = self.running_hasher.write(inputs.len());
        inputs.iter().for_each(|input| input.write_input(hasher));
        write_state(hasher);
        self.tick += 1;
    }

    pub(super) fn create_checkpoint(&self, write_state: impl Fn(&mut StateHasher)) -> Checkpoint {
        let mut hasher = StateHasher::new();
        write_state(&mut hasher);
        Checkpoint {
            tick: self.tick,
            state_hash: StateHash(hasher.finish()),
            running_hash: StateHash(self.running_hasher.finish()),
        }
    }
}
