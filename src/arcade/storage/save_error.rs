use crate::FileError;

/// A result of a run that could not be written.
#[derive(Debug, thiserror::Error)]
pub enum SaveError {
    #[error("The score is not saved: {0}")]
    Score(FileError),
    #[error("The replay is not saved: {0}")]
    Replay(FileError),
}
