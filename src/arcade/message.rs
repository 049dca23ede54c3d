//! Text for the user. Messages quote paths, arguments and file contents, so all are escaped here.

use std::fmt::{self, Display, Write as _};
use std::io::{self, Write as _};

/// Displays `text` with each character that a terminal would interpret written as `\uXXXX`, which
/// is also its escape in JSON and TOML strings. Line feeds and tabs are preserved.
pub fn escape_controls(text: impl Display) -> impl Display {
    fmt::from_fn(move |output| {
        text.to_string().replace("\r\n", "\n").chars().try_for_each(|character| {
            if needs_escape(character) {
                write!(output, "\\u{:04x}", u32::from(character))
            } else {
                output.write_char(character)
            }
        })
    })
}

fn needs_escape(character: char) -> bool {
    let is_bidi_override = matches!(character, '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}');
    is_bidi_override || (character.is_control() && !matches!(character, '\n' | '\t'))
}

/// Prints a line to stderr, or to a browser's console. Unlike `eprintln!`, it does not panic if
/// stderr is closed.
pub fn print_message(message: impl Display) {
    let line = format!("quadcade: {}\n", escape_controls(message));
    if cfg!(target_arch = "wasm32") {
        return log::warn!("{}", line.trim_end());
    }
    let _ = io::stderr().write_all(line.as_bytes());
}
