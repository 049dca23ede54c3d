//! Screen states and transitions.

use std::time::Duration;

use quadcade::app::App;
use quadcade::arcade::session::compute_summary_hash;
use quadcade::arcade::storage::replay_file;
use quadcade::arcade::{InitialScreen, PlayOptions};
use quadcade::games::{BoundedF32, GameId, Mode, Rules};
use quadcade::input::{AppEvent, InputAction, InputMapper, PadButton, PadEvent};
use quadcade::{Button, Color, vec2};

use crate::arcade_harness::{ArcadeHarness, FRAME_TIME};
use crate::screen_helpers::{ACTION, create_options, open_arcade, open_avoider};

#[test]
fn play_screen_follows_state_transitions() {
    for (game, step) in [(GameId::Avoider, 1), (GameId::Slugger, 7)] {
        let (mut harness, _directory) =
            open_arcade(InitialScreen::Play(create_options(game, Mode::Classic)));
        assert_eq!((harness.run_and_get_tick(9), harness.arcade.is_idle()), (0, true));
        assert_eq!(harness.tap_action(ACTION).run_and_get_tick(5), 5);
        assert_eq!(
            (harness.tap_action(InputAction::Pause).run_and_get_tick(9), harness.arcade.is_idle()),
            (5, true)
        );
        assert_eq!(harness.tap_action(ACTION).run_and_get_tick(9), 5 + step);
        assert!(harness.tap_action(InputAction::Pause).run_and_get_tick(9) > 5 + step);
        assert!(harness.tap_action(InputAction::Back).arcade.is_idle());
        assert!(harness.tap_action(InputAction::Back).arcade.session_view().is_none());
    }
}

#[test]
fn game_over_saves_score() {
    let (mut harness, _directory) = open_avoider();
    let score = harness.tap_action(ACTION).run_until_finished().session().world().status().score;
    assert_eq!(harness.read_best_score(GameId::Avoider, Mode::Arcade), Some(score));
}

#[test]
fn game_over_delays_restart_input() {
    let (mut harness, _directory) = open_avoider();
    let initial_hash = compute_summary_hash(harness.session().world());
    let last_tick = harness.tap_action(ACTION).run_until_finished().run_and_get_tick(17);
    assert_eq!(harness.tap_action(ACTION).session().tick(), last_tick);
    assert_eq!((harness.run_and_get_tick(90), harness.arcade.is_idle()), (last_tick, true));
    assert_eq!(compute_summary_hash(harness.tap_action(ACTION).session().world()), initial_hash);
}

#[test]
fn game_over_draws_heading_over_dimmed_scene() {
    let (mut harness, _directory) =
        open_arcade(InitialScreen::Play(create_options(GameId::Slugger, Mode::Classic)));
    harness.tap_action(ACTION).run_until_finished().run_frames(107);
    let find_quads = |color| harness.list.quads().iter().filter(move |quad| quad.color == color);
    assert!(find_quads(Color::BLACK.alpha(0.5)).any(|quad| quad.size == vec2(1280.0, 720.0)));
    let heading = quadcade::Rect {
        min: find_quads(Color::hex(0xFF0000)).next().unwrap().bounds().min,
        max: find_quads(Color::hex(0xFF0000)).next_back().unwrap().bounds().max,
    };
    assert_eq!((heading.center(), heading.size().y), (vec2(640.0, 360.0), 3.0 * 16.0));
}

#[test]
fn auto_pause_applies_only_to_interactive_runs() {
    let player_options = create_options(GameId::Dodger, Mode::Classic);
    for (options, pauses) in [
        (player_options.clone(), true),
        (PlayOptions { autopilot: true, ..player_options.clone() }, false),
        (PlayOptions { ticks: Some(999), ..player_options }, false),
        (create_options(GameId::Dodger, Mode::Stress), false),
    ] {
        for (elapsed, events) in
            [(FRAME_TIME, &[AppEvent::FocusLost][..]), (Duration::from_secs(10), &[])]
        {
            let (mut harness, _directory) = open_arcade(InitialScreen::Play(options.clone()));
            harness.tap_action(ACTION).run_frame(elapsed, events);
            assert_eq!(harness.run_and_get_tick(3) == 0, pauses);
        }
    }
}

#[test]
fn slugger_counts_down_when_resumed_after_device_reset() {
    let (mut harness, _directory) =
        open_arcade(InitialScreen::Play(create_options(GameId::Slugger, Mode::Arcade)));
    assert_eq!(harness.tap_action(ACTION).run_and_get_tick(85), 0);
    let tick = harness.run_and_get_tick(10);
    harness.run_frame(FRAME_TIME, &[AppEvent::DeviceReset]);
    assert!(tick > 0 && harness.run_and_get_tick(200) == tick);
    assert_eq!(harness.tap_action(InputAction::Pause).run_and_get_tick(85), tick);
    assert!(harness.run_and_get_tick(10) > tick);
}

#[test]
fn quit_saves_score_only_for_ranked_runs() {
    let player_options = create_options(GameId::Avoider, Mode::Classic);
    let changed = player_options.rules.clone().with_spawn_rate(BoundedF32(0.01)).unwrap();
    for (options, best) in [
        (player_options.clone(), Some(2)),
        (PlayOptions { rules: changed, ..player_options.clone() }, None),
        (PlayOptions { autopilot: true, ..player_options }, None),
    ] {
        let (mut harness, _directory) = open_arcade(InitialScreen::Play(options));
        harness.tap_action(ACTION).run_frames(130);
        harness.close_arcade();
        assert_eq!(harness.read_best_score(GameId::Avoider, Mode::Classic), best);
    }
}

#[test]
fn replay_screen_follows_playback_controls() {
    let replay = replay_file::read(&crate::get_fixture_path("v1/invaders-arcade.json")).unwrap();
    let (mut harness, _directory) = open_arcade(InitialScreen::Replay { replay, ticks: None });
    let seek = |harness: &mut ArcadeHarness, button| {
        harness.tap_action(InputAction::Game(button)).run_and_get_tick(60)
    };
    assert_eq!(harness.run_and_get_tick(10), 10);
    assert_eq!(harness.tap_action(InputAction::Game(Button::Up)).run_and_get_tick(10), 30);
    assert_eq!(harness.tap_action(InputAction::Pause).tap_action(ACTION).run_and_get_tick(5), 31);
    assert_eq!(seek(&mut harness, Button::Right), 331);
    let expected_hash = compute_summary_hash(harness.session().world());
    assert_eq!([Button::Right, Button::Left].map(|button| seek(&mut harness, button)), [631, 331]);
    assert_eq!(compute_summary_hash(harness.session().world()), expected_hash);
    assert_eq!([Button::Right; 2].map(|button| seek(&mut harness, button)), [631, 900]);
    assert!(harness.arcade.services.results.take_errors().is_empty());
    assert_eq!(harness.read_best_score(GameId::Invaders, Mode::Arcade), None);
}

#[test]
fn new_best_keeps_earlier_replay_after_score_loss() {
    let directory = tempfile::tempdir().unwrap();
    for frames in [190, 70] {
        std::fs::write(directory.path().join("scores.json"), "damaged").unwrap();
        let mut harness = ArcadeHarness::new(
            InitialScreen::Play(create_options(GameId::Avoider, Mode::Classic)),
            directory.path(),
        );
        harness.tap_action(ACTION).run_frames(frames);
        harness.close_arcade();
    }
    let ticks =
        |name| replay_file::read(&directory.path().join("replays").join(name)).unwrap().ticks;
    assert_eq!(
        ["best-avoider-classic-3-1.json", "best-avoider-classic-1-1.json", "last.json"].map(ticks),
        [190, 70, 70]
    );
}

#[test]
fn gamepad_starts_playable_game_from_menu() {
    let (mut harness, _directory) = open_arcade(InitialScreen::Menu(Mode::Arcade));
    let mut mapper = InputMapper::default();
    for button in [PadButton::Down; 3].into_iter().chain([
        PadButton::Right,
        PadButton::South,
        PadButton::Start,
    ]) {
        [true, false]
            .into_iter()
            .for_each(|down| mapper.handle_pad_event(7, PadEvent::Button { button, down }));
    }
    mapper.handle_pad_event(7, PadEvent::Stick(quadcade::PadSide::Left, vec2(-1.0, 0.0)));
    harness.run_frame(Duration::ZERO, mapper.pending_events());
    let start = harness.session().world().player_position();
    harness.run_frames(10);
    assert_eq!(*harness.session().rules(), Rules::classic(GameId::Invaders));
    assert_eq!(harness.session().world().player_position() - start, vec2(-50.0, 0.0));
}
