use std::any::Any;
use std::io;
use std::path::{Path, PathBuf};

use super::user_directories::encode_file_name;
use super::{UserDirectories, file};
use crate::storage::StorageBackend;
use crate::storage::values::MAX_VALUE_MIB;

/// A [`StorageBackend`] with one `NAME.json` file for each value. Characters other than `a` to `z`,
/// digits, `-` and `_` are percent-encoded, so no name leaves the directory.
#[derive(Clone, Debug)]
pub struct FileStorage {
    /// `None` if there is no home directory.
    directory: Option<PathBuf>,
}

impl FileStorage {
    /// Uses `directory`, which the first write creates.
    pub fn new(directory: impl Into<PathBuf>) -> Self {
        Self { directory: Some(directory.into()) }
    }

    /// Uses `APP_ID/saves` in the user's data directory.
    pub fn for_app(app_id: &str) -> Self {
        Self { directory: UserDirectories::for_app(app_id).map(|user| user.data.join("saves")) }
    }

    fn get_directory(&self) -> io::Result<&Path> {
        let create_error = || io::Error::other("cannot find the home directory: set HOME");
        self.directory.as_deref().ok_or_else(create_error)
    }

    fn get_path(&self, name: &str) -> io::Result<PathBuf> {
        Ok(self.get_directory()?.join(encode_file_name(name) + ".json"))
    }
}

impl StorageBackend for FileStorage {
    fn read_text(&mut self, name: &str) -> io::Result<Option<String>> {
        match file::read_text(&self.get_path(name)?, MAX_VALUE_MIB) {
            Err(error) if error.is_missing() => Ok(None),
            result => result.map(Some).map_err(io::Error::other),
        }
    }

    fn write_text(&mut self, name: &str, text: &str) -> io::Result<()> {
        let path = self.get_path(name)?;
        file::create_parent(&path)
            .and_then(|()| {
                file::write_atomically(&path, |output| output.write_all(text.as_bytes()))
            })
            .map_err(io::Error::other)
    }

    fn create_backup(&mut self, name: &str) -> io::Result<String> {
        let backup_path =
            file::copy_damaged_file(&self.get_path(name)?).map_err(io::Error::other)?;
        Ok(backup_path.display().to_string())
    }

    fn describe_location(&self, name: &str) -> String {
        self.get_path(name).map_or(name.into(), |path| path.display().to_string())
    }

    fn acquire_lock(&mut self) -> io::Result<Box<dyn Any>> {
        let lock = file::lock_for_writing(&self.get_directory()?.join("saves.lock"));
        Ok(Box::new(lock.map_err(io::Error::other)?))
    }
}
