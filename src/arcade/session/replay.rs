use crate::games::Rules;
use crate::host::{Checkpoint, StateHash, TimedInput};

/// The data that reproduces a run, and the hashes that verify it.
#[derive(Clone, Debug, PartialEq)]
pub struct Replay {
    pub rules: Rules,
    pub seed: u64,
    pub ticks: u32,
    /// Sorted by tick.
    pub inputs: Vec<TimedInput>,
    /// In increasing tick order. Empty in a version 1 or hand-written replay.
    pub checkpoints: Vec<Checkpoint>,
    /// The summary hash of the final state. `None` in a hand-written replay.
    pub hash: Option<StateHash>,
}
