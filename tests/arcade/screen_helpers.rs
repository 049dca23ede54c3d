//! Helpers for tests that drive the arcade's screens.

use std::time::Duration;

use quadcade::app::App;
use quadcade::arcade::session::Session;
use quadcade::arcade::storage::ScoreStore;
use quadcade::arcade::{InitialScreen, PlayOptions};
use quadcade::games::{GameId, LeaderboardId, Mode, Rules};
use quadcade::input::{AppEvent, InputAction};
use quadcade::{Atlas, Audio, Button, QuadList, Rect, TextStyle, Vec2, uvec2, vec2};
use tempfile::TempDir;

use crate::arcade_harness::ArcadeHarness;

pub const ACTION: InputAction = InputAction::Game(Button::Action);

pub fn create_options(game: GameId, mode: Mode) -> PlayOptions {
    PlayOptions { seed: Some(1), ..PlayOptions::new(Rules::standard(game, mode).unwrap(), mode) }
}

pub fn open_arcade(initial_screen: InitialScreen) -> (ArcadeHarness, TempDir) {
    let directory = tempfile::tempdir().unwrap();
    let mut harness = ArcadeHarness::new(initial_screen, directory.path());
    harness.run_frame(Duration::ZERO, &[]);
    (harness, directory)
}

impl ArcadeHarness {
    pub fn tap_action(&mut self, action: InputAction) -> &mut Self {
        self.run_frame(Duration::ZERO, &[AppEvent::Press(action), AppEvent::Release(action)]);
        self
    }

    pub fn tap_buttons(&mut self, buttons: &[Button]) -> &mut Self {
        buttons.iter().for_each(|&button| _ = self.tap_action(InputAction::Game(button)));
        self
    }

    /// The pixel bounds of the last run of glyphs that spells `text` in the last frame.
    pub fn find_text(&self, text: &str) -> Option<Rect> {
        let mut expected = QuadList::default();
        expected
            .record(uvec2(4096, 64), |scene| scene.text(vec2(0.0, 32.0), text, TextStyle::left()));
        let expected_sprites: Vec<_> =
            expected.quads().iter().map(|quad| quad.get_sprite()).collect();
        let mut runs = self.list.quads().windows(expected_sprites.len());
        let run = runs.rfind(|run| {
            run.iter().map(|quad| quad.get_sprite()).eq(expected_sprites.iter().copied())
        })?;
        run.iter().map(|quad| quad.bounds()).reduce(Rect::union)
    }

    pub fn click_pixel(&mut self, pixel: Vec2) -> &mut Self {
        self.run_frame(Duration::ZERO, &[AppEvent::Pointer(pixel)]);
        self.tap_action(InputAction::Game(Button::Click))
    }

    #[track_caller]
    pub fn click_text(&mut self, text: &str) -> &mut Self {
        self.click_pixel(
            self.find_text(text).unwrap_or_else(|| panic!("no '{text}' on screen")).center(),
        )
    }

    pub fn close_arcade(&mut self) {
        self.arcade.close(&mut Atlas::new(), &mut Audio::default());
    }

    pub fn session(&self) -> &Session {
        &self.arcade.session_view().unwrap().session
    }

    pub fn run_and_get_tick(&mut self, frame_count: u32) -> u32 {
        self.run_frames(frame_count);
        self.session().tick()
    }

    pub fn run_until_finished(&mut self) -> &mut Self {
        while !self.session().is_finished() {
            self.run_frames(1);
        }
        self
    }

    pub fn read_best_score(&self, game: GameId, mode: Mode) -> Option<u64> {
        ScoreStore::open(self.arcade.services.paths.clone())
            .scores()
            .best_score(LeaderboardId { game, mode })
    }
}

pub fn open_avoider() -> (ArcadeHarness, TempDir) {
    open_arcade(InitialScreen::Play(create_options(GameId::Avoider, Mode::Arcade)))
}
