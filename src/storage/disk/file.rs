//! Reads and writes of whole files, with size limits and errors that name the path.
//!
//! In a browser, a path is a key of `localStorage`.

use std::any::Any;
use std::fmt::Display;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use super::backend;
pub use super::output_path::resolve_replaced_file;

const MIB: u64 = 1 << 20;

/// A file that could not be read, parsed or written.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's message describes its fields")]
pub enum FileError {
    /// The operating system could not read the file.
    #[error("cannot read {path}: {cause}")]
    Read { path: PathBuf, cause: io::Error },
    /// The operating system could not write the file.
    #[error("cannot write {path}: {cause}")]
    Write { path: PathBuf, cause: io::Error },
    /// The content is malformed, or exceeds a limit.
    #[error("{path}: {message}")]
    Invalid { path: PathBuf, message: String },
    /// The file is in a format from a later release.
    #[error("{path} has format version {version}, from a newer quadcade: upgrade to read it")]
    Newer { path: PathBuf, version: u64 },
}

impl FileError {
    /// An [`Invalid`](Self::Invalid) error.
    pub fn invalid(path: &Path, message: impl Display) -> Self {
        Self::Invalid { path: path.into(), message: message.to_string() }
    }

    pub(crate) fn map_write_error(path: &Path) -> impl FnOnce(io::Error) -> Self {
        |cause| Self::Write { path: path.into(), cause }
    }

    /// Whether a read failed because the file does not exist.
    pub fn is_missing(&self) -> bool {
        use io::ErrorKind::{NotADirectory, NotFound};
        matches!(self, Self::Read { cause, .. } if matches!(cause.kind(), NotFound | NotADirectory))
    }
}

/// Reads a file of at most `limit_mib` MiB.
pub fn read_bytes(path: &Path, limit_mib: u64) -> Result<Vec<u8>, FileError> {
    log::debug!("reading {}", path.display());
    let mut bytes = Vec::new();
    // Limited with `take`, because a pipe or a device has no size to check.
    backend::open_file(path)
        .and_then(|file| file.take(limit_mib * MIB + 1).read_to_end(&mut bytes))
        .map_err(|cause| FileError::Read { path: path.into(), cause })?;
    check_size(path, &bytes, limit_mib).map(|()| bytes)
}

/// Fails if `bytes` exceeds `limit_mib` MiB. `path` is used only in the error message.
pub fn check_size(path: &Path, bytes: &[u8], limit_mib: u64) -> Result<(), FileError> {
    if bytes.len() as u64 > limit_mib * MIB {
        let message = format_args!("file size exceeds the maximum of {limit_mib} MiB");
        return Err(FileError::invalid(path, message));
    }
    Ok(())
}

/// Reads UTF-8 text, without any byte-order mark.
pub fn read_text(path: &Path, limit_mib: u64) -> Result<String, FileError> {
    decode_text(path, read_bytes(path, limit_mib)?)
}

/// Decodes `bytes` as `read_text` does. `path` is used only in the error message.
pub fn decode_text(path: &Path, bytes: Vec<u8>) -> Result<String, FileError> {
    let mut text = String::from_utf8(bytes)
        .map_err(|_| FileError::invalid(path, "the file is not valid UTF-8: save it as UTF-8"))?;
    text.drain(..text.len() - text.trim_start_matches('\u{FEFF}').len());
    Ok(text)
}

/// Parses a JSON file of format `version`. The version is checked first, since a newer format may
/// have any schema.
pub fn parse_json<'text, T: serde::Deserialize<'text>>(
    path: &Path,
    text: &'text str,
    version: u64,
) -> Result<T, FileError> {
    #[derive(serde::Deserialize)]
    #[serde(expecting = "an object with a version")]
    struct Header {
        version: serde_json::Number,
    }
    let header = serde_json::from_str::<Header>(text);
    let header = header.map_err(|error| {
        FileError::invalid(path, format_args!("not in quadcade's JSON format: {error}"))
    })?;
    let actual = header.version.as_f64().unwrap_or_default();
    if actual > version as f64 {
        return Err(FileError::Newer { path: path.into(), version: actual.ceil() as u64 });
    } else if actual != version as f64 {
        return Err(FileError::invalid(
            path,
            format_args!("version: {actual} is not a known version; the current one is {version}"),
        ));
    }
    serde_path_to_error::deserialize(&mut serde_json::Deserializer::from_str(text))
        .map_err(|error| FileError::invalid(path, error))
}

/// Writes an output. A regular file is replaced in one step, so that it always has either the old
/// or the new contents. Anything else is written in place.
pub fn write_atomically(
    path: &Path,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<(), FileError> {
    log::debug!("writing {}", path.display());
    backend::replace_file(path, write).map_err(FileError::map_write_error(path))
}

/// Copies `path` to the first free `STEM.damaged-N.json`, and returns that path.
pub fn copy_damaged_file(path: &Path) -> Result<PathBuf, FileError> {
    let get_path = |number| path.with_extension(format!("damaged-{number}.json"));
    let backup_path = (1..u32::MAX).map(get_path).find(|path| !exists(path)).unwrap_or_default();
    let copy = |output: &mut dyn Write| io::copy(&mut backend::open_file(path)?, output).map(drop);
    write_atomically(&backup_path, copy)?;
    Ok(backup_path)
}

/// Checks that `write_atomically` could open `path`, without modifying it.
pub fn check_writable(path: &Path) -> Result<(), FileError> {
    backend::check_writable(path).map_err(FileError::map_write_error(path))
}

/// Whether anything has the name `path`, including a dangling symlink.
pub fn exists(path: &Path) -> bool {
    backend::exists(path)
}

/// Deletes the file at `path`.
pub fn remove_file(path: &Path) -> Result<(), FileError> {
    backend::remove_file(path).map_err(FileError::map_write_error(path))
}

/// Keeps writers out until the guard is dropped, because Windows cannot replace a file that a reader
/// has open. It creates nothing, and reading without the lock is still consistent.
pub fn lock_for_reading(lock_path: &Path) -> Option<impl Any + use<>> {
    backend::lock_shared(lock_path).ok()
}

/// Keeps other processes' readers and writers out until the guard is dropped.
pub fn lock_for_writing(lock_path: &Path) -> Result<impl Any + use<>, FileError> {
    create_parent(lock_path)?;
    backend::lock_exclusive(lock_path).map_err(FileError::map_write_error(lock_path))
}

/// Creates the parent directory of `path`.
pub fn create_parent(path: &Path) -> Result<(), FileError> {
    path.parent()
        .map_or(Ok(()), backend::create_directory)
        .map_err(FileError::map_write_error(path))
}
