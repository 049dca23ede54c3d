//! What is saved when a session ends.

use std::fs;
use std::path::Path;

use quadcade::Button;

use quadcade::arcade::InitialScreen;
use quadcade::arcade::storage::replay_file;
use quadcade::games::{GameId, Mode};
use quadcade::input::InputAction;
use tempfile::TempDir;

use crate::arcade_harness::ArcadeHarness;
use crate::screen_helpers::{ACTION, create_options, open_avoider};

/// Opens avoider as `--seed 1 --record run.json` does.
fn open_recorded_avoider() -> (ArcadeHarness, TempDir) {
    let directory = tempfile::tempdir().unwrap();
    let initial_screen = InitialScreen::Play(create_options(GameId::Avoider, Mode::Arcade));
    (ArcadeHarness::with_recording(initial_screen, directory.path(), Some("run.json")), directory)
}

fn read_tick_count(path: impl AsRef<Path>) -> u32 {
    replay_file::read(path.as_ref()).unwrap().ticks
}

fn close_and_get_errors(harness: &mut ArcadeHarness) -> Vec<String> {
    harness.close_arcade();
    harness.arcade.services.results.take_errors().iter().map(ToString::to_string).collect()
}

#[test]
fn run_is_unranked_after_four_single_steps() {
    for (step_count, is_ranked) in [(3, true), (4, false)] {
        let (mut harness, _directory) = open_avoider();
        harness.tap_action(ACTION).run_frames(5);
        harness.tap_action(InputAction::Pause).tap_buttons(&vec![Button::Action; step_count]);
        harness.tap_action(InputAction::Pause).run_until_finished();
        assert!(harness.session().world().status().score > 0);
        assert_eq!(harness.read_best_score(GameId::Avoider, Mode::Arcade).is_some(), is_ranked);
    }
}

#[test]
fn restart_after_single_stepped_run_is_ranked() {
    let (mut harness, _directory) = open_avoider();
    harness
        .tap_action(ACTION)
        .tap_action(InputAction::Pause)
        .tap_buttons(&[Button::Action; 4])
        .tap_action(InputAction::Pause);
    harness.run_until_finished().run_frames(30);
    let score = harness.tap_action(ACTION).run_until_finished().session().world().status().score;
    assert_eq!(harness.read_best_score(GameId::Avoider, Mode::Arcade), Some(score));
}

#[test]
fn command_line_options_survive_menu_visit() {
    let (mut harness, directory) = open_recorded_avoider();
    harness.tap_action(InputAction::Back).tap_action(ACTION).tap_action(ACTION).run_frames(10);
    assert_eq!(harness.session().seed(), 1);
    assert_eq!(close_and_get_errors(&mut harness), [""; 0]);
    assert_eq!(read_tick_count(directory.path().join("run.json")), 10);
}

#[test]
fn restart_keeps_finished_run() {
    let (mut harness, directory) = open_recorded_avoider();
    let last_tick = harness.tap_action(ACTION).run_until_finished().run_and_get_tick(30);
    harness.tap_action(ACTION).run_frames(1);
    harness.close_arcade();
    let names = ["run.json", "replays/last.json", "run-2.json", "replays/last-2.json"];
    assert_eq!(
        names.map(|name| read_tick_count(directory.path().join(name))),
        [last_tick, last_tick, 1, 1]
    );
    assert_eq!(read_tick_count(harness.arcade.services.paths.find_last_replay().unwrap()), 1);
}

#[test]
fn numbered_recording_skips_existing_file() {
    let (mut harness, directory) = open_recorded_avoider();
    fs::write(directory.path().join("run-2.json"), "existing").unwrap();
    harness.tap_action(ACTION).run_until_finished().run_frames(30);
    harness.tap_action(ACTION).run_frames(1);
    harness.close_arcade();
    assert_eq!(fs::read_to_string(directory.path().join("run-2.json")).unwrap(), "existing");
    assert_eq!(read_tick_count(directory.path().join("run-3.json")), 1);
}

#[test]
fn failed_replay_saves_are_retried_on_close() {
    let (mut harness, directory) = open_recorded_avoider();
    let [replays, recording] = ["replays", "run.json"].map(|name| directory.path().join(name));
    fs::write(&replays, "a file at the path of a directory").unwrap();
    fs::create_dir(&recording).unwrap();
    let status = *harness.tap_action(ACTION).run_until_finished().session().world().status();
    fs::remove_file(&replays).unwrap();
    fs::remove_dir(&recording).unwrap();
    assert_eq!(close_and_get_errors(&mut harness), [""; 0]);
    let best = replays.join(format!("best-avoider-arcade-{}-1.json", status.score));
    assert_eq!([best, replays.join("last.json"), recording].map(read_tick_count), [status.tick; 3]);
}

#[test]
fn unsaved_score_is_error_on_close() {
    let (mut harness, directory) = open_avoider();
    fs::create_dir(directory.path().join("scores.json")).unwrap();
    let errors = close_and_get_errors(harness.tap_action(ACTION).run_until_finished());
    assert!(errors.len() == 1 && errors[0].starts_with("The score is not saved"), "{errors:?}");
}
