use std::path::PathBuf;

use super::SaveError;
use super::replay_file;
use crate::arcade::session::Replay;

/// Replays that are not on disk yet. One whose write fails stays queued.
#[derive(Debug, Default)]
pub struct ReplayQueue {
    pending: Vec<(PathBuf, Replay)>,
}

impl ReplayQueue {
    /// Supersedes a queued replay with the same `path`.
    pub fn push(&mut self, path: PathBuf, replay: Replay) {
        self.pending.retain(|(pending_path, _)| *pending_path != path);
        self.pending.push((path, replay));
    }

    /// Writes every queued replay, and returns an error for each that remains.
    pub fn flush(&mut self) -> Vec<SaveError> {
        let mut errors = Vec::new();
        self.pending.retain(|(path, replay)| {
            let result = replay_file::write_creating_parent(path, replay);
            result.map_err(|error| errors.push(SaveError::Replay(error))).is_err()
        });
        errors
    }
}
