//! The application around the games: screens, sessions and persistent storage.

mod app;
mod clip_encoder;
mod message;
pub mod music;
mod run_results;
mod screens;
mod services;
pub mod session;
pub mod storage;
mod touch;
pub mod ui;

pub use app::{Arcade, InitialScreen};
pub use clip_encoder::{ClipEncoder, ClipStatus};
pub use message::{escape_controls, print_message};
pub use run_results::{RunResults, SessionKind};
pub use services::Services;
pub use session::PlayOptions;
