//! The operations under `file`, on the operating system's files.

use std::fs::{self, File, TryLockError};
pub(super) use std::fs::{create_dir_all as create_directory, remove_file};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use atomic_write_file::AtomicWriteFile;
use etcetera::BaseStrategy;

use super::output_path::resolve_replaced_file;

/// A process that is suspended while it holds the lock must not block this one indefinitely.
const LOCK_TIMEOUT: Duration = Duration::from_secs(5);
const LOCK_POLL_INTERVAL: Duration = Duration::from_millis(1);

/// The parents of every application's configuration directory and data directory.
pub(super) fn find_base_directories() -> Option<(PathBuf, PathBuf)> {
    let strategy = etcetera::base_strategy::choose_native_strategy().ok()?;
    Some((strategy.config_dir(), strategy.data_dir()))
}

pub(super) fn exists(path: &Path) -> bool {
    path.symlink_metadata().is_ok()
}

pub(super) fn open_file(path: &Path) -> io::Result<File> {
    File::open(path)
}

pub(super) fn replace_file(
    path: &Path,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    let write_buffered = |file: &mut dyn Write| {
        let mut file = BufWriter::new(file);
        write(&mut file).and_then(|()| file.flush())
    };
    match open_replacement(path)? {
        Some(mut file) => write_buffered(&mut file).and_then(|()| file.commit()),
        None => write_buffered(&mut open_for_append(path)?),
    }
}

pub(super) fn check_writable(path: &Path) -> io::Result<()> {
    match open_replacement(path)? {
        None if !may_be_pipe(path) => open_for_append(path).map(drop),
        _ => Ok(()),
    }
}

/// A trial open of a pipe would block, or signal end-of-file to its reader.
fn may_be_pipe(path: &Path) -> bool {
    #[cfg(unix)]
    let is_pipe =
        |metadata: fs::Metadata| std::os::unix::fs::FileTypeExt::is_fifo(&metadata.file_type());
    #[cfg(not(unix))]
    let is_pipe = |_| true;
    fs::metadata(path).is_ok_and(is_pipe)
}

fn open_for_append(path: &Path) -> io::Result<File> {
    File::options().append(true).open(path)
}

fn open_replacement(path: &Path) -> io::Result<Option<AtomicWriteFile>> {
    let Some(target) = resolve_replaced_file(path)? else { return Ok(None) };
    // A rename would bypass the file's own permissions.
    if target.exists() {
        open_for_append(&target)?;
    }
    AtomicWriteFile::open(target).map(Some)
}

pub(super) fn lock_shared(path: &Path) -> io::Result<File> {
    wait_for_lock(File::open(path)?, File::try_lock_shared)
}

pub(super) fn lock_exclusive(path: &Path) -> io::Result<File> {
    // Not truncated: on Windows that would be a write to a file that another process has locked.
    let file = File::options().write(true).create(true).truncate(false).open(path)?;
    wait_for_lock(file, File::try_lock)
}

fn wait_for_lock(file: File, try_lock: fn(&File) -> Result<(), TryLockError>) -> io::Result<File> {
    let deadline = Instant::now() + LOCK_TIMEOUT;
    loop {
        match try_lock(&file) {
            Ok(()) => return Ok(file),
            Err(TryLockError::Error(error)) => return Err(error),
            Err(TryLockError::WouldBlock) if Instant::now() >= deadline => {
                return Err(io::Error::other("another process holds the lock"));
            }
            Err(TryLockError::WouldBlock) => std::thread::sleep(LOCK_POLL_INTERVAL),
        }
    }
}
