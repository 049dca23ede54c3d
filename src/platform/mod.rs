//! Drives any [`App`](crate::app::App): the window loop, keys, sound and gamepads.

mod app_runner;
#[cfg(not(target_arch = "wasm32"))]
mod desktop;
mod device_message;
mod device_recovery;
mod error;
mod event_handler;
mod event_loop;
mod frame_limiter;
mod fullscreen;
mod game_run;
mod harness;
mod input_events;
mod keyboard;
mod options;
mod presenter;
mod replay_file;
mod run;
mod run_options;
#[cfg(target_arch = "wasm32")]
pub(crate) mod web;
mod window;

// Both have the same items: the differences between a desktop and a browser.
#[cfg(not(target_arch = "wasm32"))]
use desktop as system;
#[cfg(target_arch = "wasm32")]
use web as system;

pub use app_runner::AppRunner;
#[cfg(all(windows, feature = "arcade"))]
pub(crate) use desktop::windows_console;
pub use error::Error;
pub use event_loop::run_app;
pub use harness::Harness;
pub use options::{Interrupt, WindowOptions, WindowSize};
pub use run::{run, run_with};
pub use run_options::RunOptions;
pub use system::{catch_interrupt, open_stdout};
