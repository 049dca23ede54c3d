use std::collections::{BTreeMap, BTreeSet};
use std::io;

use serde::Serialize;
use serde::de::{DeserializeOwned, IgnoredAny};

use super::{ReadLog, StorageBackend};

pub(super) const MAX_VALUE_MIB: u64 = 4;

/// Named values that persist between runs, stored as JSON of up to 4 MiB each.
///
/// No method returns an error, so a game behaves the same when it is replayed. Instead, a problem is
/// printed to stderr. A failed write is retried on exit, and is then an error of the run. A value
/// that cannot be parsed loads as `None`, and is backed up before it is replaced.
///
/// ```
/// use quadcade::{MemoryStorage, Storage};
///
/// let mut storage = Storage::new(MemoryStorage::default());
/// storage.save("name", "Ada");
/// assert_eq!(storage.load::<String>("name").unwrap(), "Ada");
/// assert_eq!(storage.update("best", |best: &mut u32| *best = 120.max(*best)), 120);
/// ```
pub struct Storage {
    backend: Box<dyn StorageBackend>,
    pub(crate) log: ReadLog<Option<String>>,
    /// The values whose write failed: each one's text, or why it has none.
    unsaved_texts: BTreeMap<String, Result<String, String>>,
    /// The names whose stored value must be backed up before the next write.
    protected_names: BTreeSet<String>,
    warnings: Vec<String>,
}

impl Storage {
    /// Opens the values in `backend`. A game gets its own from [`Context`](crate::Context).
    pub fn new(backend: impl StorageBackend + 'static) -> Self {
        Self::with_log(Box::new(backend), ReadLog::new(false))
    }

    pub(crate) fn with_log(backend: Box<dyn StorageBackend>, log: ReadLog<Option<String>>) -> Self {
        let (unsaved_texts, protected_names, warnings) = Default::default();
        Self { backend, log, unsaved_texts, protected_names, warnings }
    }

    /// The value of `name`, or `None` if it is missing or is not a valid `T`.
    pub fn load<T: DeserializeOwned>(&mut self, name: &str) -> Option<T> {
        if self.log.is_playback() {
            return serde_json::from_str(self.log.replay_read(name)?.as_ref()?).ok();
        }
        let result = match self.unsaved_texts.get(name) {
            Some(Ok(text)) => Ok(Some(text.clone())),
            _ => self.backend.read_text(name),
        };
        self.log.record_read(name, result.as_ref().unwrap_or(&None));
        let value = result.transpose()?.and_then(|text| Ok(serde_json::from_str(&text)?));
        if let Err(error) = &value
            && self.protected_names.insert(name.into())
        {
            // Truncated, because serde lists every variant of an enum such as `KeyCode`.
            let (location, cause) = (self.backend.describe_location(name), error.to_string());
            self.warnings.push(format!("ignoring the saved value in {location:?}: {cause:.200}"));
        }
        value.ok()
    }

    /// Replaces the value of `name`. It waits for the write, so do not call it on every tick.
    pub fn save(&mut self, name: &str, value: &(impl Serialize + ?Sized)) {
        if !self.log.is_playback() {
            let lock = self.backend.acquire_lock();
            self.write_value(name, value, lock.as_ref().err());
        }
    }

    /// Loads the value of `name` or its default, applies `modify`, saves the result and returns it.
    /// No other process can save in between, so use it for high scores and counters.
    pub fn update<T>(&mut self, name: &str, modify: impl FnOnce(&mut T)) -> T
    where
        T: Serialize + DeserializeOwned + Default,
    {
        let lock = (!self.log.is_playback()).then(|| self.backend.acquire_lock());
        let mut value = self.load(name).unwrap_or_default();
        modify(&mut value);
        if let Some(lock) = lock {
            self.write_value(name, &value, lock.as_ref().err());
            // Another process can save before the retry.
            self.protected_names.extend(self.unsaved_texts.contains_key(name).then(|| name.into()));
        }
        value
    }

    /// Retries each failed write. Returns the first name that fails again, with its cause.
    pub(crate) fn retry_failed_writes(&mut self) -> Result<(), (String, io::Error)> {
        let mut result = Ok(());
        for (name, text) in std::mem::take(&mut self.unsaved_texts) {
            let written = text.map_err(io::Error::other).and_then(|text| {
                let _lock = self.backend.acquire_lock()?;
                self.replace_text(&name, &text)
            });
            result = result.and(written.map_err(|cause| (name, cause)));
        }
        result
    }

    pub(crate) fn take_warnings(&mut self) -> Vec<String> {
        std::mem::take(&mut self.warnings)
    }

    fn write_value(
        &mut self,
        name: &str,
        value: &(impl Serialize + ?Sized),
        lock_error: Option<&io::Error>,
    ) {
        let text =
            serde_json::to_string(value).map_err(|error| error.to_string()).and_then(|text| {
                let is_within_limit = text.len() as u64 <= MAX_VALUE_MIB << 20;
                is_within_limit
                    .then_some(text)
                    .ok_or(format!("size exceeds the maximum of {MAX_VALUE_MIB} MiB"))
            });
        let error = match (&text, lock_error) {
            (Err(error), _) => Some(error.clone()),
            (_, Some(error)) => Some(error.to_string()),
            (Ok(text), None) => self.replace_text(name, text).err().map(|error| error.to_string()),
        };
        let was_saved = self.unsaved_texts.remove(name).is_none();
        if let Some(error) = error {
            self.warnings
                .extend(was_saved.then(|| format!("cannot save the value {name:?}: {error}")));
            self.unsaved_texts.insert(name.into(), text);
        }
    }

    /// The caller holds the lock.
    fn replace_text(&mut self, name: &str, text: &str) -> io::Result<()> {
        let needs_backup = match self.backend.read_text(name) {
            Ok(None) => false,
            Ok(Some(stored)) => {
                self.protected_names.contains(name)
                    || serde_json::from_str::<IgnoredAny>(&stored).is_err()
            }
            Err(_) => true,
        };
        if needs_backup {
            let location = self.backend.create_backup(name)?;
            self.warnings.push(format!("the previous value of {name:?} is now in {location:?}"));
        }
        self.backend.write_text(name, text)?;
        self.protected_names.remove(name);
        Ok(())
    }
}
