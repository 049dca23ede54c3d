//! The interface between an application and its runner, which is a window or an off-screen loop.

mod game_app;
mod game_config;
mod game_recorder;
mod game_session;
mod session_error;
mod sound;
mod warning;

use std::time::Duration;

use crate::audio::Audio;
use crate::input::{AppEvent, Bindings};
use crate::scene::{Atlas, Rect, Scene};
use crate::sim::{Clock, Cursor, FrameMetrics};
pub use game_app::GameApp;
pub use game_config::{GameConfig, ReplayMode, Shortcuts};
pub use game_session::GameSession;
pub use session_error::SessionError;
pub use sound::Sound;
pub use warning::WARNING_LOG_TARGET;

/// The window and audio settings that the application requests.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Preferences {
    /// Borderless, on the current monitor.
    pub fullscreen: bool,
    /// Whether frames wait for the display.
    pub vsync: bool,
    /// From 0 to 1.
    pub volume: f32,
    /// The mouse cursor over the window.
    pub cursor: Cursor,
    /// The text field in pixels, while text is being edited.
    pub text_input: Option<Rect>,
}

impl Default for Preferences {
    fn default() -> Self {
        Self {
            fullscreen: false,
            vsync: true,
            volume: 0.8,
            cursor: Cursor::Visible,
            text_input: None,
        }
    }
}

/// A request from an [`App`] to its runner.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum AppCommand {
    /// Wait for the GPU to finish this frame before starting the next.
    WaitForGpu,
    /// Stop, without drawing this frame.
    Quit,
}

/// What [`App::update`] reads and writes.
pub struct FrameContext<'runner> {
    /// The time since the previous update, or zero if the application was idle.
    pub elapsed: Duration,
    /// The time since this update began.
    pub clock: Clock<'runner>,
    /// The whole target.
    pub pixels: Rect,
    /// Since the previous update, in order.
    pub events: &'runner [AppEvent],
    /// Of the previous frame.
    pub metrics: FrameMetrics,
    /// The graphics adapter's name and backend.
    pub adapter: &'runner str,
    /// The images that scenes can draw.
    pub atlas: &'runner mut Atlas,
    /// Its commands are played after this update.
    pub audio: &'runner mut Audio,
    /// They take effect after this update.
    pub commands: &'runner mut Vec<AppCommand>,
}

/// A program that is updated and drawn once a frame.
pub trait App {
    /// Handles the events, and advances by the elapsed time.
    fn update(&mut self, frame: &mut FrameContext);

    /// Fills the scene, which starts in pixels.
    fn draw(&mut self, scene: &mut Scene);

    /// Read after each update.
    fn preferences(&self) -> Preferences {
        Preferences::default()
    }

    /// Read after each update. `Some` replaces the bindings that the window was opened with.
    fn bindings(&self) -> Option<&Bindings> {
        None
    }

    /// Whether the state is constant until the next event, so that the runner may sleep.
    fn is_idle(&self) -> bool {
        false
    }

    /// Called exactly once, before the window is destroyed. The process may exit right after it, so
    /// everything must be saved here.
    fn close(&mut self, _atlas: &mut Atlas, _audio: &mut Audio) {}
}
