//! Reads and writes a `GameReplay` as JSON.

use std::path::Path;

use crate::replay::{GameReplay, MAX_FILE_SIZE_MIB};
use crate::storage::disk::{FileError, file};

pub(super) fn read_replay(path: &Path) -> Result<GameReplay, FileError> {
    let text = file::read_text(path, MAX_FILE_SIZE_MIB)?;
    let replay: GameReplay =
        file::parse_json(path, &text, GameReplay::VERSION).map_err(|error| {
            let message = "this is an arcade replay: play it with `quadcade replay`";
            if is_arcade_replay(&text) { FileError::invalid(path, message) } else { error }
        })?;
    replay.validate().map_err(|message| FileError::invalid(path, message))?;
    Ok(replay)
}

pub(super) fn write_replay(path: &Path, replay: &GameReplay) -> Result<(), FileError> {
    file::write_atomically(path, |output| {
        serde_json::to_writer(&mut *output, replay)?;
        writeln!(output)
    })
}

/// Both formats have a `version`, and only the arcade's names its game.
fn is_arcade_replay(text: &str) -> bool {
    #[derive(serde::Deserialize)]
    struct Header {
        game: Option<String>,
    }
    serde_json::from_str(text).is_ok_and(|Header { game }| game.is_some())
}
