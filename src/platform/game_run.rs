//! The set-up and shutdown that a window and a `Harness` share.

use std::path::PathBuf;

use super::replay_file::{read_replay, write_replay};
use super::run_options::ReplayOption;
use super::{Error, RunOptions, WindowOptions, WindowSize};
use crate::app::{App, FrameContext, GameApp, GameConfig, GameSession, Preferences, ReplayMode};
use crate::audio::Audio;
use crate::scene::{Atlas, Scene};
use crate::sim::Game;
use crate::storage::MemoryStorage;
use crate::storage::disk::{AssetDirectory, FileError, file};

/// A `GameApp` that reads and writes its replay file.
pub(super) struct GameRun<G> {
    pub app: GameApp<G>,
    record_path: Option<PathBuf>,
    write_error: Option<FileError>,
}

impl<G: Game> GameRun<G> {
    /// Checks the replay file and calls `Game::load`, so that both fail before a window opens.
    pub(super) fn new(
        options: RunOptions,
        mut game: G,
        atlas: &mut Atlas,
    ) -> Result<(Self, WindowOptions), Error> {
        let RunOptions {
            mut window_options,
            mut window,
            shortcuts,
            seed,
            storage,
            assets,
            replay,
            ..
        } = options;
        let (WindowSize::Scaled(size) | WindowSize::Pixels(size)) = window_options.size;
        window.size = size;
        let (replay_mode, record_path) = match &replay {
            None => (ReplayMode::Off, None),
            Some(ReplayOption::Record(path)) => {
                file::check_writable(path)?;
                (ReplayMode::Record, Some(path.clone()))
            }
            Some(option @ (ReplayOption::Play(path) | ReplayOption::Verify(path))) => {
                let replay = read_replay(path)?;
                if matches!(option, ReplayOption::Verify(_)) && replay.checkpoints.is_empty() {
                    return Err(Error::Unverifiable);
                }
                window_options.size = WindowSize::Pixels(replay.window_size);
                (ReplayMode::Play(Box::new(replay)), None)
            }
        };
        game.load(atlas)?;
        let config = GameConfig {
            seed: seed.unwrap_or_default(),
            window,
            storage: storage.unwrap_or_else(|| Box::new(MemoryStorage::default())),
            assets: assets.unwrap_or_else(|| Box::new(AssetDirectory::default())),
            replay_mode,
        };
        let app = GameApp::new(GameSession::new(game, config), shortcuts);
        Ok((Self { app, record_path, write_error: None }, window_options))
    }

    /// Returns the run's error, if it has one. With two, the replay file's is printed.
    pub(super) fn take_result(&mut self) -> Result<(), Error> {
        let session_result =
            self.app.session.take_error().map_or(Ok(()), |error| Err(error.into()));
        combine_results(
            session_result,
            self.write_error.take().map_or(Ok(()), |error| Err(error.into())),
        )
    }
}

impl<G: Game> App for GameRun<G> {
    fn update(&mut self, frame: &mut FrameContext) {
        self.app.update(frame);
    }

    fn draw(&mut self, scene: &mut Scene) {
        self.app.draw(scene);
    }

    fn preferences(&self) -> Preferences {
        self.app.preferences()
    }

    fn is_idle(&self) -> bool {
        self.app.is_idle()
    }

    fn close(&mut self, atlas: &mut Atlas, audio: &mut Audio) {
        self.app.close(atlas, audio);
        if let (Some(path), Some(replay)) = (&self.record_path, self.app.session.take_recording()) {
            self.write_error = write_replay(path, &replay).err();
        }
        // `run_with` does not return in a browser.
        #[cfg(target_arch = "wasm32")]
        if let Err(error) = self.take_result() {
            super::web::page::report_error(error);
        }
    }
}

/// Returns the first error, and prints a second one so that it is not lost.
pub(super) fn combine_results(
    first: Result<(), Error>,
    second: Result<(), Error>,
) -> Result<(), Error> {
    if let (Err(_), Err(error)) = (&first, &second) {
        eprintln!("error: {error}");
    }
    first.and(second)
}
