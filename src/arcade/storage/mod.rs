//! Persistent files: settings, high scores and replays.

mod file_registry;
mod integer;
mod leaderboards;
mod overrides;
mod paths;
mod recording_paths;
pub mod replay_file;
mod replay_queue;
mod save_error;
mod score_file;
mod score_store;
mod settings;
mod settings_text;

pub use crate::host::file::{FileError, write_atomically};
pub use file_registry::{FileRegistry, OutputError};
pub use leaderboards::{ScoreEntry, Scores};
pub use paths::StoragePaths;
pub use recording_paths::RecordingPaths;
pub use replay_queue::ReplayQueue;
pub use save_error::SaveError;
pub use score_store::ScoreStore;
pub use settings::{HAS_SOUND, Setting, Settings, SoundSettings};
