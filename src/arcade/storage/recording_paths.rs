use std::path::{Path, PathBuf};

use super::file_registry::FileRegistry;
use super::paths::number_path;
use crate::host::file;

/// The files for `--record`: its path for the first run, then numbered ones that are not in use.
#[derive(Debug)]
pub struct RecordingPaths {
    path: PathBuf,
    registry: FileRegistry,
    last_number: u32,
}

impl RecordingPaths {
    pub fn new(path: PathBuf, registry: FileRegistry) -> Self {
        Self { path, registry, last_number: 0 }
    }

    pub fn first_path(&self) -> &Path {
        &self.path
    }

    /// Whether the path is a pipe, a device or a file descriptor. Every run is appended to it.
    pub fn is_stream(&self) -> bool {
        matches!(file::resolve_replaced_file(&self.path), Ok(None))
    }

    pub fn allocate_path(&mut self) -> PathBuf {
        loop {
            self.last_number += 1;
            let path = number_path(&self.path, self.last_number);
            let is_free = || !file::exists(&path) && self.registry.find_role(&path).is_none();
            if self.last_number == 1 || is_free() {
                return path;
            }
        }
    }
}
