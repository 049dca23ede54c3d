use quadcade::prelude::*;
use quadcade::{AssetError, AudioCommand, EmbeddedAssets, Error, RawEvent};

use crate::test_game::{
    ARENA, DelayedAssets, TestGame, create_harness, create_input_harness, run_step,
};

#[test]
fn shortcuts_act_unless_disabled() {
    let mut harness = create_input_harness(RunOptions::default());
    assert_eq!(run_step(harness.tap(KeyCode::F11)).first_press(), None);
    assert!(harness.window().is_fullscreen);
    assert_eq!(harness.tap('p').step(5).tick(), 1);
    assert!(harness.tap(NamedKey::Escape).is_finished());

    let options = RunOptions::default().quit_key(false).pause_key(false).fullscreen_key(false);
    let mut harness = create_input_harness(options);
    let input = run_step(harness.tap('p').tap(NamedKey::Escape).tap(KeyCode::F11));
    assert!(
        input.pressed('p') && input.pressed(NamedKey::Escape) && !harness.window().is_fullscreen
    );
}

#[test]
fn click_resumes_after_focus_loss_without_reaching_game() {
    let mut harness = create_input_harness(RunOptions::default());
    harness.press('a').step(1).send_event(RawEvent::Focus(false));
    assert!(harness.tap(' ').press('d').type_text("x").is_paused());
    let input = run_step(harness.press(MouseButton::Left));
    assert!(!input.held(Button::Click) && !input.held(MouseButton::Left));
    assert!(input.released('a') && input.held('d') && input.text().is_empty());
    assert!(!input.held(Button::Action) && !input.released(Button::Action));
    assert_eq!(harness.audio().commands(), [AudioCommand::PauseAll, AudioCommand::ResumeAll]);
}

#[test]
fn resume_keeps_audio_that_game_paused() {
    let mut harness = create_harness(RunOptions::default(), |context| context.audio.pause_all());
    harness.step(1).tap('p').tap('p');
    assert_eq!(harness.audio().commands(), [AudioCommand::PauseAll]);
}

#[test]
fn quit_stops_steps_and_exit_runs_once_through_pointers() {
    let mut game = TestGame::new(|context| (context.tick == 2).then(|| context.quit()));
    let mut harness = Harness::new(Box::new(&mut game) as Box<dyn Game>).unwrap();
    assert!(harness.step(10).is_finished());
    harness.finish().unwrap();
    assert_eq!((game.results.len(), game.exit_count), (3, 1));
}

#[test]
fn idle_game_steps_only_on_events() {
    let mut harness = create_harness(RunOptions::default(), |context| context.window.size());
    harness.game_mut().is_idle = true;
    harness.step(10).tap('a').step(10).resize_window(uvec2(64, 48)).step(10);
    assert_eq!(harness.game().results, [uvec2(1280, 720), uvec2(64, 48)]);
}

#[test]
fn scaling_modes_map_arena_to_window() {
    for (scaling, corner, size) in [
        (Scaling::Letterbox, vec2(0.0, 75.0), vec2(800.0, 450.0)),
        (Scaling::Integer, vec2(80.0, 120.0), vec2(640.0, 360.0)),
        (Scaling::Fill, vec2(0.0, 75.0), vec2(800.0, 450.0)),
        (Scaling::Stretch, Vec2::ZERO, vec2(800.0, 600.0)),
    ] {
        let mut harness =
            create_input_harness(RunOptions::default().size(uvec2(800, 600)).scaling(scaling));
        let quads = harness.capture_quads();
        assert_eq!(quads[0].bounds(), Rect::new(corner, size), "{scaling:?}");
        assert_eq!(quads.len() > 1, matches!(scaling, Scaling::Letterbox | Scaling::Integer));
        let visible = harness.window().create_view(ARENA).visible();
        assert_eq!(visible.size().y.round(), if scaling == Scaling::Fill { 240.0 } else { 180.0 });
    }
}

#[derive(Default)]
struct AssetGame(Vec<u8>);

impl Game for AssetGame {
    fn arena(&self) -> Rect {
        ARENA
    }

    fn start(&mut self, context: &mut Context) -> GameResult {
        self.0 = context.assets.load("level")?.to_vec();
        Ok(())
    }
}

#[test]
fn start_is_retried_until_assets_arrive() {
    let options = RunOptions::default().assets(DelayedAssets::default());
    let mut harness = Harness::with_options(options, AssetGame::default()).unwrap();
    assert!(harness.game().0.is_empty());
    assert_eq!(harness.step(1).step(1).game().0, b"level");
}

#[test]
fn start_error_names_missing_asset() {
    let options = RunOptions::default().assets(EmbeddedAssets(&[]));
    let error = Harness::with_options(options, AssetGame::default()).err().unwrap();
    assert!(matches!(error, Error::Start(_)) && error.to_string().contains("\"level\""), "{error}");
}

#[test]
fn asset_paths_cannot_leave_directory() {
    let mut harness = create_harness(RunOptions::default(), |context| {
        assert!(context.assets.load("assets/hero.png").unwrap().starts_with(b"\x89PNG"));
        assert!(context.assets.load_with("./assets/hero.png", Image::decode).is_ok());
        let error = context.assets.load_with("Cargo.toml", Image::decode).unwrap_err().to_string();
        assert!(error.contains("Cargo.toml") && error.contains("PNG"), "{error}");
        for path in ["", "/Cargo.toml", "assets/../Cargo.toml", "assets\\hero.png", "C:hero.png"] {
            assert_eq!(context.assets.load(path), Err(AssetError::InvalidPath(path.into())));
        }
    });
    run_step(&mut harness);
}
