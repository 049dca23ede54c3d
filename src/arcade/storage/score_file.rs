//! Reads, writes and locks the score file.

use std::path::PathBuf;

use super::leaderboards::{Scores, VERSION};
use super::paths::StoragePaths;
use crate::host::file::{self, FileError};

const LIMIT_MIB: u64 = 1;

pub(super) struct ScoreFile {
    pub path: PathBuf,
    /// If the file is damaged, its valid entries.
    pub scores: Scores,
    pub read_error: Option<FileError>,
}

impl ScoreFile {
    /// Reads the score file, or the fallback file if the former is from a newer release.
    pub(super) fn read(paths: &StoragePaths) -> Self {
        match Self::read_path(paths.score_path()) {
            Self { read_error: Some(FileError::Newer { .. }), .. } => {
                Self::read_path(paths.fallback_score_path())
            }
            score_file => score_file,
        }
    }

    fn read_path(path: PathBuf) -> Self {
        let result = file::read_text(&path, LIMIT_MIB)
            .and_then(|text| file::parse_json(&path, &text, VERSION));
        let (mut scores, read_error) = match result {
            Ok(scores) => (scores, None),
            Err(error @ FileError::Invalid { .. }) => {
                let bytes = file::read_bytes(&path, LIMIT_MIB).unwrap_or_default();
                (Scores::recover_entries(&String::from_utf8_lossy(&bytes)), Some(error))
            }
            Err(error) => (Scores::default(), Some(error).filter(|error| !error.is_missing())),
        };
        // An edited file may be unsorted.
        scores.merge_entries([]);
        Self { path, scores, read_error }
    }

    pub(super) fn write(&self) -> Result<(), FileError> {
        file::write_atomically(&self.path, |output| {
            serde_json::to_writer_pretty(&mut *output, &self.scores)?;
            writeln!(output)
        })
    }

    /// Copies the file before `write` replaces it, and returns the path of the copy. A rename would
    /// leave no score file if `write` then failed.
    pub(super) fn write_with_backup(&self) -> Result<PathBuf, FileError> {
        let backup_path = file::copy_damaged_file(&self.path)?;
        self.write().inspect_err(|_| _ = file::remove_file(&backup_path))?;
        Ok(backup_path)
    }
}
