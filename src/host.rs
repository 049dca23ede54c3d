//! The layer under `run`, for a program that hosts games: a launcher, an editor or a replay viewer.
//!
//! A [`Game`](crate::Game) reads only what a replay can record. An [`App`] is updated once a frame
//! with the wall clock, so it can step any number of games at any speed, seek, and record them in
//! its own file format. The arcade is one.
//!
//! ```no_run
//! use std::ops::ControlFlow;
//!
//! use quadcade::host::*;
//! use quadcade::prelude::*;
//!
//! /// Plays a game at double speed.
//! struct FastForward<G> {
//!     game: G,
//!     timestep: FixedTimestep,
//! }
//!
//! impl<G: Game> App for FastForward<G> {
//!     fn update(&mut self, frame: &mut FrameContext) {
//!         if frame.events.contains(&AppEvent::Press(InputAction::Back)) {
//!             frame.commands.push(AppCommand::Quit);
//!         }
//!         self.timestep.speed = 2.0;
//!         self.timestep.run_due_ticks(frame.elapsed, frame.clock, || {
//!             self.game.step(&Input::default(), &mut Vec::new());
//!             ControlFlow::Continue(())
//!         });
//!     }
//!
//!     fn draw(&mut self, scene: &mut Scene) {
//!         scene.set_view(View::fit(self.game.arena(), scene.pixels()));
//!         self.game.draw(scene, self.timestep.interpolation_factor());
//!     }
//! }
//!
//! # #[cfg(feature = "window")]
//! fn show(mut game: impl Game) -> Result<(), quadcade::Error> {
//!     let mut runner = AppRunner::default();
//!     game.load(&mut runner.atlas)?;
//!     let mut app = FastForward { game, timestep: FixedTimestep::default() };
//!     let options = WindowOptions { interrupt: catch_interrupt()?, ..Default::default() };
//!     run_app(&mut app, &mut runner, options)
//! }
//! ```

pub use crate::app::{App, AppCommand, FrameContext, Preferences, Sound};
pub use crate::input::{AppEvent, Bindings, InputAction, RebindError};
#[cfg(feature = "window")]
pub use crate::platform::{
    AppRunner, Interrupt, WindowOptions, WindowSize, catch_interrupt, run_app,
};
pub use crate::replay::{
    Checkpoint, InputCursor, MAX_FILE_SIZE_MIB, MAX_POINTER, MAX_RECORDED_INPUTS, MAX_TICKS,
    RecordedInput, Recorder, Recording, StateHash, TimedInput, Verifier,
};
pub use crate::sim::{Clock, FixedTimestep, run_ticks};
#[cfg(feature = "window")]
pub use crate::storage::disk::{UserDirectories, file};
