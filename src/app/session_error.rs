use std::io;

use crate::replay::Divergence;
use crate::storage::AssetError;

/// A failure of a `GameSession`. The runner converts each to the `Error` variant of the same name.
#[derive(Debug)]
pub enum SessionError {
    Start(Box<dyn std::error::Error + Send + Sync>),
    Asset(AssetError),
    Divergence(Divergence),
    Save { name: String, cause: io::Error },
}
