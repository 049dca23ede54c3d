use std::fmt::Display;

/// The `log` target of the warnings that a browser shows in the page.
pub const WARNING_LOG_TARGET: &str = "quadcade::warning";

/// Reports a problem that does not stop the game. A browser has no stderr.
pub(super) fn print_warning(message: impl Display) {
    if cfg!(target_arch = "wasm32") {
        log::warn!(target: WARNING_LOG_TARGET, "{message}");
    } else {
        eprintln!("warning: {message}");
    }
}
