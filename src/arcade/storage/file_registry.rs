//! Keeps an output from replacing another file that the process uses, under any spelling or link.

use std::ffi::{OsStr, OsString};
use std::io;
use std::path::{Path, PathBuf};

use same_file::Handle;

use super::StoragePaths;
use crate::host::file::{self, FileError};

#[derive(Debug, thiserror::Error)]
pub enum OutputError {
    #[error("{first} and {second} are the same file, {path}: use a different path for each")]
    Conflict { first: &'static str, second: &'static str, path: PathBuf },
    #[error(transparent)]
    Unwritable(#[from] FileError),
}

#[derive(Clone, Debug)]
struct RegisteredFile {
    /// The option or the purpose that error messages name.
    role: &'static str,
    path: PathBuf,
}

/// The files that the process reads or writes.
#[derive(Clone, Debug, Default)]
pub struct FileRegistry {
    files: Vec<RegisteredFile>,
}

impl FileRegistry {
    /// Registers the files that persist between runs. They need not exist yet.
    pub fn add_storage(&mut self, paths: &StoragePaths) {
        let files = [
            ("the settings file", paths.config_file.clone()),
            ("the score file", paths.score_path()),
            ("the score file", paths.fallback_score_path()),
            ("the score lock", paths.score_lock_path()),
            ("the last replay", paths.last_replay_path(1)),
        ];
        self.files.extend(files.map(|(role, path)| RegisteredFile { role, path }));
    }

    /// Fails if stdout or stderr is redirected to `path`.
    pub fn add_input(&mut self, role: &'static str, path: &Path) -> Result<(), OutputError> {
        check_conflict(find_standard_stream(path), role, path)?;
        self.files.push(RegisteredFile { role, path: path.into() });
        Ok(())
    }

    /// Fails if `path` is unwritable, or is a registered file, stdout's or stderr's. A pipe or a
    /// device may be shared, since writing to it replaces nothing.
    pub fn add_output(&mut self, role: &'static str, path: &Path) -> Result<(), OutputError> {
        check_conflict(self.find_role(path), role, path)?;
        self.add_input(role, path)?;
        Ok(file::check_writable(path)?)
    }

    pub(super) fn find_role(&self, path: &Path) -> Option<&'static str> {
        self.files.iter().find(|file| is_same_regular_file(path, &file.path)).map(|file| file.role)
    }
}

fn check_conflict(
    first: Option<&'static str>,
    second: &'static str,
    path: &Path,
) -> Result<(), OutputError> {
    first.map_or(Ok(()), |first| Err(OutputError::Conflict { first, second, path: path.into() }))
}

fn find_standard_stream(path: &Path) -> Option<&'static str> {
    // Only a regular file is opened, because opening a FIFO blocks.
    let handle = path.is_file().then(|| Handle::from_path(path).ok())??;
    let is_same = |stream: io::Result<Handle>| stream.is_ok_and(|stream| stream == handle);
    let stdout = is_same(Handle::stdout()).then_some("standard output");
    stdout.or_else(|| is_same(Handle::stderr()).then_some("standard error"))
}

/// Compares existing files by identity, and others by the identity of their directory and by name.
fn is_same_regular_file(first: &Path, second: &Path) -> bool {
    if first.is_file()
        && second.is_file()
        && let Ok(is_same) = same_file::is_same_file(first, second)
    {
        return is_same;
    }
    let [Ok(Some(first)), Ok(Some(second))] = [first, second].map(file::resolve_replaced_file)
    else {
        return false;
    };
    first.file_name().map(fold_case) == second.file_name().map(fold_case)
        && first.parent().zip(second.parent()).is_some_and(|(first, second)| {
            first == second || same_file::is_same_file(first, second).unwrap_or(false)
        })
}

/// The default file systems of Windows and macOS are case-insensitive.
fn fold_case(name: &OsStr) -> OsString {
    if cfg!(any(windows, target_os = "macos")) {
        name.to_string_lossy().to_lowercase().into()
    } else {
        name.into()
    }
}
