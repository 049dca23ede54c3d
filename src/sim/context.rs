use super::{Event, SeededRng, Window};
use crate::audio::Audio;
use crate::input::Input;
use crate::scene::Atlas;
use crate::storage::{Assets, Storage};

/// Everything outside the game that a step can use. A replay reproduces every value read from it.
///
/// The fields are separate borrows, so `context.atlas.add_png(&context.assets.load(path)?)` compiles.
pub struct Context<'run> {
    /// The player's input during this tick.
    pub input: &'run Input,
    /// The images that can be drawn. They can be added, updated and removed in any step.
    pub atlas: &'run mut Atlas,
    /// Plays sounds and music.
    pub audio: &'run mut Audio,
    /// Values that persist between runs.
    pub storage: &'run mut Storage,
    /// The game's files.
    pub assets: &'run mut Assets,
    /// The window's size and settings.
    pub window: &'run mut Window,
    /// A generator that starts from [`seed`](Self::seed).
    pub rng: &'run mut SeededRng,
    /// This tick's events. Each plays the built-in sound of its kind.
    pub events: &'run mut Vec<Event>,
    /// The run's seed. It is random in a window, unless an option or a replay sets it.
    pub seed: u64,
    /// The number of completed steps.
    pub tick: u64,
    pub(crate) is_quit_requested: &'run mut bool,
}

impl Context<'_> {
    /// Ends the run after this step. [`Game::exit`](crate::Game::exit) is then called.
    pub fn quit(&mut self) {
        *self.is_quit_requested = true;
    }
}
