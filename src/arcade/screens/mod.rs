//! The screens of the arcade. One is active at a time.

mod menu;
mod play;
mod replay;
mod transition;

pub use menu::{MenuScreen, SettingsPage};
pub use play::PlayScreen;
pub use replay::ReplayScreen;
pub use transition::ScreenTransition;
