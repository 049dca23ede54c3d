use std::path::{Path, PathBuf};
use std::{fs, io};

/// The canonical path of the regular file that writing `path` creates or replaces. `None` for a
/// pipe, a device or a file descriptor, which are written in place.
pub fn resolve_replaced_file(path: &Path) -> io::Result<Option<PathBuf>> {
    let mut path = path.to_owned();
    // Not `canonicalize`, which fails for a dangling symlink. `metadata` rejects a symlink loop.
    loop {
        let is_directory = match fs::metadata(&path) {
            Ok(metadata) if !metadata.is_file() && !metadata.is_dir() => return Ok(None),
            Ok(metadata) => metadata.is_dir(),
            Err(error) if error.kind() != io::ErrorKind::NotFound => return Err(error),
            Err(_) => path.to_string_lossy().ends_with(std::path::is_separator),
        };
        let absolute = std::path::absolute(&path)?;
        let (false, Some(parent), Some(name)) =
            (is_directory, absolute.parent(), absolute.file_name())
        else {
            return Err(io::ErrorKind::IsADirectory.into());
        };
        let directory = parent.canonicalize()?;
        if directory.starts_with("/proc") || directory == Path::new("/dev/fd") {
            return Ok(None);
        }
        match fs::read_link(&path) {
            Ok(link_target) => path = directory.join(link_target),
            Err(_) => return Ok(Some(directory.join(name))),
        }
    }
}
