use crate::arcade::session::{Clip, PlayOptions, Replay};

/// The screen change that a screen requests.
pub enum ScreenTransition {
    Menu,
    Play(Box<PlayOptions>),
    Replay(Box<Replay>),
    /// Stays on the same screen.
    SaveClip(Box<Clip>),
    Quit,
}
