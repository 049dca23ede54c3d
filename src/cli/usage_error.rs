use crate::games::GameId;

/// Arguments that are valid individually but conflict.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub(super) struct UsageError(pub String);

pub(super) fn create_no_hazards_error(game: GameId) -> UsageError {
    UsageError(format!("{game} has no hazards, so it has no stress mode or spawn rate: try dodger"))
}

pub(super) fn create_no_classic_mode_error(game: GameId) -> UsageError {
    UsageError(format!(
        "{game} follows no original, so it has no classic mode: leave out --classic"
    ))
}
