use std::path::{Path, PathBuf};

use super::leaderboards::{ScoreEntry, VERSION};
use crate::host::{UserDirectories, file};

/// A browser's storage holds about 5 MB, so there a replay is kept only while the menu can open it.
pub(super) const KEEPS_SUPERSEDED_REPLAYS: bool = !cfg!(target_arch = "wasm32");

/// The locations of the settings, scores and saved replays.
#[derive(Clone, Debug)]
pub struct StoragePaths {
    pub config_file: PathBuf,
    pub data_directory: PathBuf,
}

impl StoragePaths {
    /// `None` if there is no home directory.
    pub fn resolve_default() -> Option<Self> {
        let UserDirectories { config, data } = UserDirectories::for_app("quadcade")?;
        Some(Self { config_file: config.join("config.toml"), data_directory: data })
    }

    pub(super) fn score_path(&self) -> PathBuf {
        self.data_directory.join("scores.json")
    }

    /// Used instead of `score_path` if that file is from a newer release.
    pub(super) fn fallback_score_path(&self) -> PathBuf {
        self.data_directory.join(format!("scores.v{VERSION}.json"))
    }

    pub(super) fn score_lock_path(&self) -> PathBuf {
        self.data_directory.join("scores.lock")
    }

    /// `run_number` is 1 for the first run of a game, and increases with each restart.
    pub fn last_replay_path(&self, run_number: u32) -> PathBuf {
        let run_number = if KEEPS_SUPERSEDED_REPLAYS { run_number } else { 1 };
        number_path(&self.data_directory.join("replays").join("last.json"), run_number)
    }

    /// The most recently written of the `last_replay_path` files.
    pub fn find_last_replay(&self) -> Option<PathBuf> {
        let max_run_number = if KEEPS_SUPERSEDED_REPLAYS { u32::MAX } else { 1 };
        let paths = (1..=max_run_number).map(|run_number| self.last_replay_path(run_number));
        let get_modified_time = |path: &PathBuf| path.metadata().ok()?.modified().ok();
        paths.take_while(|path| file::exists(path)).max_by_key(get_modified_time)
    }

    /// The name includes the score and the seed, so that a new best replaces no earlier replay.
    pub fn best_replay_path(&self, entry: &ScoreEntry) -> PathBuf {
        let ScoreEntry { game, mode, score, seed, .. } = entry;
        self.data_directory.join("replays").join(format!("best-{game}-{mode}-{score}-{seed}.json"))
    }
}

/// `run.json` for `number` 1, `run-2.json` for 2, and so on.
pub(super) fn number_path(path: &Path, number: u32) -> PathBuf {
    if number == 1 {
        return path.into();
    }
    let mut stem = path.file_stem().unwrap_or_default().to_owned();
    stem.push(format!("-{number}"));
    path.with_file_name(stem).with_added_extension(path.extension().unwrap_or_default())
}
