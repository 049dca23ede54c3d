use std::io;

use crate::app::SessionError;
use crate::render::GpuError;
use crate::replay::Divergence;
use crate::scene::AtlasError;
use crate::storage::AssetError;
use crate::storage::disk::FileError;

/// An error returned by [`run`](crate::run) or a [`Harness`](crate::Harness).
#[derive(thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// No display server is configured.
    #[error("cannot open a window: no display was found. Set DISPLAY or WAYLAND_DISPLAY")]
    NoDisplay,
    /// A system library that windows need is missing.
    #[error("cannot open a window: {library} is missing. On Debian, install {package}")]
    MissingLibrary {
        /// The library's name.
        library: &'static str,
        /// The Debian package that has it.
        package: &'static str,
    },
    /// A display server is configured, but connecting to it failed.
    #[error("cannot open a window: the connection to {display} failed: {cause}")]
    ConnectionFailed {
        /// The display server, with the environment variable that selects it.
        display: String,
        /// The window system's error message.
        cause: String,
    },
    /// The display server exited, or closed the connection.
    #[error("the connection to the display server was lost")]
    ConnectionLost,
    /// The browser provides no graphics API. The text has the cause for each one that was tried.
    #[error(
        "this page needs WebGL2 or WebGPU, which this browser does not provide. Update it, or turn on its hardware acceleration ({0})"
    )]
    NoBrowserGraphics(String),
    /// A parameter in the page's URL has an invalid value.
    #[error("invalid URL parameter {name}={value:?}: {cause}")]
    UrlParameter {
        /// The parameter's name.
        name: String,
        /// Its value.
        value: String,
        /// Which values are valid.
        cause: String,
    },
    /// A window system request failed.
    #[error("the window system failed: {0}")]
    Window(String),
    /// The graphics adapter or device failed.
    #[error(transparent)]
    Gpu(#[from] GpuError),
    /// The game's images could not be loaded.
    #[error(transparent)]
    Atlas(#[from] AtlasError),
    /// [`Game::start`](crate::Game::start) returned this error.
    #[error("the game failed to start: {0}")]
    Start(Box<dyn std::error::Error + Send + Sync>),
    /// An asset that a replay was recorded with is missing or has changed.
    #[error(transparent)]
    Asset(#[from] AssetError),
    /// A replay file could not be read or written, or is invalid.
    #[error(transparent)]
    File(#[from] FileError),
    /// Playback differs from the recording.
    #[error("{0}: the file was edited, the game changed, or a step reads outside its Context")]
    Divergence(Divergence),
    /// Verification was interrupted by a signal at this tick.
    #[error("the verification was interrupted at tick {0}")]
    Interrupted(u64),
    /// The replay to verify has no checkpoints: they were deleted, or the recorded run panicked.
    #[error("the replay has no checkpoints, so it can be played but not verified")]
    Unverifiable,
    /// A value could not be saved, including by the retry on exit.
    #[error("cannot save the value {name:?}: {cause}")]
    Save {
        /// The value's name.
        name: String,
        /// The backend's error.
        cause: io::Error,
    },
    /// The handler of termination signals could not be installed.
    #[error("cannot install the signal handler: {0}")]
    SignalHandler(io::Error),
}

/// The same as `Display`, since `main` prints a returned error with `Debug`.
impl std::fmt::Debug for Error {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        std::fmt::Display::fmt(self, formatter)
    }
}

impl From<SessionError> for Error {
    fn from(error: SessionError) -> Self {
        match error {
            SessionError::Start(error) => Self::Start(error),
            SessionError::Asset(error) => Self::Asset(error),
            SessionError::Divergence(error) => Self::Divergence(error),
            SessionError::Save { name, cause } => Self::Save { name, cause },
        }
    }
}
