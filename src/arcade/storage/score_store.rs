//! High scores. A save locks, reads, merges and replaces the file, so concurrent saves lose
//! nothing.

use super::SaveError;
use super::leaderboards::{ScoreEntry, Scores};
use super::paths::{KEEPS_SUPERSEDED_REPLAYS, StoragePaths};
use super::replay_queue::ReplayQueue;
use super::score_file::ScoreFile;
use crate::FileError;
use crate::arcade::session::Replay;
use crate::host::file;

struct UnsavedScore {
    entry: ScoreEntry,
    replay: Option<Replay>,
}

pub struct ScoreStore {
    paths: StoragePaths,
    scores: Scores,
    /// The entries that this process has written.
    own_scores: Scores,
    unsaved_scores: Vec<UnsavedScore>,
    unsaved_replays: ReplayQueue,
    warnings: Vec<String>,
    was_readable: bool,
}

impl ScoreStore {
    /// Reads the scores, and changes nothing on disk.
    pub fn open(paths: StoragePaths) -> Self {
        let lock = file::lock_for_reading(&paths.score_lock_path());
        let ScoreFile { path, scores, read_error } = ScoreFile::read(&paths);
        drop(lock);

        let mut warnings = Vec::new();
        if path != paths.score_path() {
            warnings.push(format!(
                "{} is from a newer quadcade, so this one uses {}",
                paths.score_path().display(),
                path.display()
            ));
        }
        let was_readable = read_error.is_none() || !scores.is_empty();
        warnings.extend(read_error.map(|error| match was_readable {
            true => {
                format!("The score file is damaged, so only its valid entries are listed: {error}")
            }
            false => format!("The high scores are unreadable, and are kept: {error}"),
        }));
        let (own_scores, unsaved_scores, unsaved_replays) = Default::default();
        Self { paths, scores, own_scores, unsaved_scores, unsaved_replays, warnings, was_readable }
    }

    pub fn paths(&self) -> &StoragePaths {
        &self.paths
    }

    pub fn scores(&self) -> &Scores {
        &self.scores
    }

    /// Whether `open` could read the file, or recover entries from it.
    pub fn was_readable(&self) -> bool {
        self.was_readable
    }

    /// The messages for the user since the previous call.
    pub fn take_warnings(&mut self) -> Vec<String> {
        std::mem::take(&mut self.warnings)
    }

    /// Saves `entry`, and `replay` if it is the best. Returns its rank, from 1, if it has one.
    pub fn add_score(&mut self, entry: ScoreEntry, replay: Option<Replay>) -> Option<usize> {
        self.scores.merge_entries([entry.clone()]);
        self.unsaved_scores.push(UnsavedScore { entry: entry.clone(), replay });
        let errors = self.flush();
        self.warnings.extend(errors.iter().map(SaveError::to_string));
        let ranked = self.scores.entries(entry.leaderboard()).zip(1..);
        ranked.filter(|(listed, _)| **listed == entry).last().map(|(_, rank)| rank)
    }

    /// Writes every score and best replay that is not on disk yet. What fails stays queued.
    pub fn flush(&mut self) -> Vec<SaveError> {
        let score_error = self.save_scores().err().map(SaveError::Score);
        score_error.into_iter().chain(self.unsaved_replays.flush()).collect()
    }

    /// Reads the scores after another browser tab has written them. Tabs have no lock, so this also
    /// restores any entry of this one that the other overwrote.
    pub fn reconcile_scores(&mut self) {
        let mut file = ScoreFile::read(&self.paths);
        if file.read_error.is_some() || file.scores.is_empty() {
            return;
        }
        let stored_scores = file.scores.clone();
        file.scores.merge_missing(&self.own_scores);
        if file.scores != stored_scores {
            self.warnings
                .extend(file.write().err().map(|error| SaveError::Score(error).to_string()));
        }
        self.scores = file.scores;
        self.scores.merge_entries(self.unsaved_scores.iter().map(|unsaved| unsaved.entry.clone()));
    }

    fn save_scores(&mut self) -> Result<(), FileError> {
        if self.unsaved_scores.is_empty() {
            return Ok(());
        }
        let _lock = file::lock_for_writing(&self.paths.score_lock_path())?;
        let mut file = ScoreFile::read(&self.paths);
        match file.read_error.take() {
            None => {
                file.scores
                    .merge_entries(self.unsaved_scores.iter().map(|unsaved| unsaved.entry.clone()));
                file.write()?;
            }
            Some(FileError::Invalid { .. }) => {
                // `self.scores` has the unsaved entries, and any that were damaged after `open`.
                file.scores.merge_missing(&self.scores);
                let backup_path = file.write_with_backup()?;
                self.warnings
                    .push(format!("The damaged high scores are now in {}", backup_path.display()));
            }
            Some(error) => return Err(error),
        }
        self.scores = file.scores;
        for UnsavedScore { entry, replay } in self.unsaved_scores.drain(..) {
            let is_best = self.scores.entries(entry.leaderboard()).next() == Some(&entry);
            self.own_scores.merge_entries([entry.clone()]);
            if let Some(replay) = replay.filter(|_| is_best) {
                if !KEEPS_SUPERSEDED_REPLAYS {
                    for superseded in self.scores.entries(entry.leaderboard()).skip(1) {
                        _ = file::remove_file(&self.paths.best_replay_path(superseded));
                    }
                }
                self.unsaved_replays.push(self.paths.best_replay_path(&entry), replay);
            }
        }
        Ok(())
    }
}
