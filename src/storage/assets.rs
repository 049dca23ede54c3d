use std::collections::BTreeMap;
use std::fmt::Display;
use std::io;
use std::sync::Arc;
use std::task::Poll;

use serde::{Deserialize, Serialize};

use super::ReadLog;

/// Where [`Assets`] come from: a directory, the executable, or a browser's `fetch`.
pub trait AssetSource {
    /// The bytes at `path`, which is relative and has no `.` or `..` component. A source that cannot
    /// block starts a request, and returns `Poll::Pending` until it completes.
    fn poll_bytes(&mut self, path: &str) -> Poll<io::Result<Vec<u8>>>;
}

/// An [`AssetSource`] of paths and their bytes, such as those of `include_bytes!`.
#[derive(Clone, Copy, Debug, Default)]
pub struct EmbeddedAssets(pub &'static [(&'static str, &'static [u8])]);

impl AssetSource for EmbeddedAssets {
    fn poll_bytes(&mut self, path: &str) -> Poll<io::Result<Vec<u8>>> {
        let bytes = self.0.iter().find(|asset| asset.0 == path).map(|asset| asset.1.to_vec());
        Poll::Ready(bytes.ok_or(io::ErrorKind::NotFound.into()))
    }
}

/// An asset that could not be loaded.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum AssetError {
    /// The path could leave the asset directory, or is not portable.
    #[error("the asset path {0:?} must be relative, separated by /, and have no . or .. component")]
    InvalidPath(String),
    /// The asset is still being fetched. A directory never returns this.
    #[error("the asset {0:?} is still loading")]
    Pending(String),
    /// The source or the decoder failed.
    #[error("cannot load the asset {path:?}: {cause}")]
    Read {
        /// The requested path.
        path: String,
        /// Its error message.
        cause: String,
    },
    /// A replay was recorded with other content at this path.
    #[error("the asset {0:?} differs from the one that the replay was recorded with")]
    Changed(String),
}

/// The recorded result of a load.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum AssetOutcome {
    Pending,
    Failed(String),
    /// The CRC-32 and the length of the bytes.
    Loaded(u32, usize),
}

impl AssetOutcome {
    fn identify_bytes(bytes: &[u8]) -> Self {
        Self::Loaded(crc32fast::hash(bytes), bytes.len())
    }
}

/// Loads the game's read-only files by path.
pub struct Assets {
    source: Box<dyn AssetSource>,
    pub(crate) log: ReadLog<AssetOutcome>,
    cache: BTreeMap<String, (Arc<[u8]>, AssetOutcome)>,
}

impl Assets {
    pub(crate) fn new(source: Box<dyn AssetSource>, log: ReadLog<AssetOutcome>) -> Self {
        Self { source, log, cache: BTreeMap::new() }
    }

    /// The bytes of the file at `path`, such as `"assets/hero.png"`. They are cached for the run.
    ///
    /// In [`Game::start`](crate::Game::start), propagate the error with `?`. After
    /// [`AssetError::Pending`] in a later step, call this again on the next tick.
    pub fn load(&mut self, path: &str) -> Result<Arc<[u8]>, AssetError> {
        let path = path.strip_prefix("./").unwrap_or(path);
        if self.log.is_playback() {
            return match self.log.replay_read(path).cloned() {
                Some(AssetOutcome::Pending) => Err(AssetError::Pending(path.into())),
                Some(AssetOutcome::Failed(cause)) => {
                    Err(AssetError::Read { path: path.into(), cause })
                }
                _ => self.fetch_asset(path).map(|(bytes, _)| bytes),
            };
        }
        let result = self.fetch_asset(path);
        let outcome = match &result {
            Ok((_, identity)) => identity.clone(),
            Err(AssetError::Read { cause, .. }) => AssetOutcome::Failed(cause.clone()),
            Err(AssetError::Pending(_)) => AssetOutcome::Pending,
            // It depends only on `path`, so playback reproduces it without an entry.
            Err(error) => {
                self.log.skip_read();
                return Err(error.clone());
            }
        };
        self.log.record_read(path, &outcome);
        result.map(|(bytes, _)| bytes)
    }

    /// Loads `path` and passes its bytes to `decode`, whose error then names the path.
    pub fn load_with<T, E: Display>(
        &mut self,
        path: &str,
        decode: impl FnOnce(&[u8]) -> Result<T, E>,
    ) -> Result<T, AssetError> {
        decode(&self.load(path)?)
            .map_err(|error| AssetError::Read { path: path.into(), cause: error.to_string() })
    }

    /// Fetches each asset of a replay, and compares it with its recorded identity.
    pub(crate) fn verify_recorded_assets(&mut self) -> Result<(), AssetError> {
        let entries = self.log.remaining_entries();
        let loaded: Vec<_> = entries
            .filter(|entry| matches!(entry.value, AssetOutcome::Loaded(..)))
            .cloned()
            .collect();
        for entry in loaded {
            if self.fetch_asset(&entry.name)?.1 != entry.value {
                return Err(AssetError::Changed(entry.name));
            }
        }
        Ok(())
    }

    fn fetch_asset(&mut self, path: &str) -> Result<(Arc<[u8]>, AssetOutcome), AssetError> {
        if let Some(cached) = self.cache.get(path) {
            return Ok(cached.clone());
        }
        let is_valid = |part: &str| !matches!(part, "" | "." | "..") && !part.contains(['\\', ':']);
        if !path.split('/').all(is_valid) {
            return Err(AssetError::InvalidPath(path.into()));
        }
        let Poll::Ready(result) = self.source.poll_bytes(path) else {
            return Err(AssetError::Pending(path.into()));
        };
        let bytes = result
            .map_err(|error| AssetError::Read { path: path.into(), cause: error.to_string() })?;
        let identity = AssetOutcome::identify_bytes(&bytes);
        Ok(self.cache.entry(path.into()).or_insert((bytes.into(), identity)).clone())
    }
}
