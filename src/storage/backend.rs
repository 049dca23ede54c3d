use std::any::Any;
use std::collections::BTreeMap;
use std::io;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// Where [`Storage`](crate::Storage) keeps its JSON texts: files, memory, or a browser's
/// `localStorage`. A name can be any string.
pub trait StorageBackend {
    /// The text of `name`, or `None` if there is none.
    fn read_text(&mut self, name: &str) -> io::Result<Option<String>>;

    /// Replaces the text of `name`, either completely or not at all.
    fn write_text(&mut self, name: &str, text: &str) -> io::Result<()>;

    /// Copies the value of `name` to an unused location, and returns that location for the user.
    fn create_backup(&mut self, name: &str) -> io::Result<String>;

    /// Where the value of `name` is, for the user.
    fn describe_location(&self, name: &str) -> String {
        name.into()
    }

    /// Excludes other processes until the returned guard is dropped.
    fn acquire_lock(&mut self) -> io::Result<Box<dyn Any>> {
        Ok(Box::new(()))
    }
}

/// A [`StorageBackend`] in memory. Clones share their values, so a test can pass one to several runs.
#[derive(Clone, Debug, Default)]
pub struct MemoryStorage(Arc<Mutex<BTreeMap<String, String>>>);

impl MemoryStorage {
    fn lock_texts(&self) -> MutexGuard<'_, BTreeMap<String, String>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl StorageBackend for MemoryStorage {
    fn read_text(&mut self, name: &str) -> io::Result<Option<String>> {
        Ok(self.lock_texts().get(name).cloned())
    }

    fn write_text(&mut self, name: &str, text: &str) -> io::Result<()> {
        self.lock_texts().insert(name.into(), text.into());
        Ok(())
    }

    fn create_backup(&mut self, name: &str) -> io::Result<String> {
        let mut texts = self.lock_texts();
        let text = texts.get(name).ok_or(io::ErrorKind::NotFound)?.clone();
        let mut names = (1..u32::MAX).map(|number| format!("{name}.damaged-{number}"));
        let backup_name = names.find(|name| !texts.contains_key(name)).unwrap_or_default();
        texts.insert(backup_name.clone(), text);
        Ok(backup_name)
    }
}
