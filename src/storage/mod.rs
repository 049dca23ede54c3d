//! Saved values and assets, behind traits that any platform can implement.

mod assets;
mod backend;
#[cfg(feature = "window")]
pub mod disk;
mod read_log;
mod values;

pub use assets::{AssetError, AssetOutcome, AssetSource, Assets, EmbeddedAssets};
pub use backend::{MemoryStorage, StorageBackend};
pub use read_log::{LoggedRead, ReadLog};
pub use values::Storage;
