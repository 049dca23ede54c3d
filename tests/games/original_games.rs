//! Runs of the original games. The expected values come from each tutorial's own JavaScript.

use std::path::{Path, PathBuf};
use std::rc::Rc;

use quadcade::arcade::session::{Report, Session};
use quadcade::arcade::storage::replay_file;
use quadcade::games::{invaders, slugger};
use quadcade::glam::IVec2;
use quadcade::{Button, Vec2};
use serde::Deserialize;

use crate::game_harness::{GameHarness, assert_near};

fn get_fixture_path(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures").join(name)
}

fn read_json_lines<T: serde::de::DeserializeOwned>(name: &str) -> Vec<T> {
    let text = std::fs::read_to_string(get_fixture_path(name)).unwrap();
    let lines: Vec<T> = text.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert!(!lines.is_empty());
    lines
}

fn open_replay_session(name: &str) -> Session {
    Session::from_replay(Rc::new(replay_file::read(&get_fixture_path(name)).unwrap()))
}

fn assert_matches_original(name: &str, tolerance: f32) {
    #[derive(Deserialize)]
    struct Expected {
        tick: u32,
        phase: String,
        player: [f32; 2],
        score: Option<u64>,
    }
    let mut session = open_replay_session(&format!("cases/{name}.replay.json"));
    for expected in read_json_lines::<Expected>(&format!("cases/{name}.expected.jsonl")) {
        (session.tick()..expected.tick).for_each(|_| session.step());
        let report = Report::from_session(&session);
        assert_eq!(report.tick, expected.tick, "{name}");
        assert_eq!(serde_json::to_value(report.phase).unwrap(), expected.phase, "{name}");
        assert_eq!(report.score, expected.score.unwrap_or(0), "{name}");
        assert_near(report.player.into(), expected.player.into(), tolerance);
    }
    assert!(session.is_finished(), "{name}");
}

#[test]
fn avoider_matches_original() {
    for name in ["hit-1", "move-1", "move-2", "move-3", "move-4"] {
        assert_matches_original(&format!("avoider-{name}"), 0.01);
    }
}

#[test]
fn space_matches_original() {
    (1..=4).for_each(|number| assert_matches_original(&format!("space-flight-{number}"), 0.5));
}

#[test]
fn invaders_descent_matches_original() {
    #[derive(Deserialize)]
    struct Expected {
        tick: u32,
        enemies: Vec<[f32; 2]>,
    }
    let mut harness = GameHarness::new(invaders::Invaders::new(Default::default(), 1));
    harness.press_button(Button::Left);
    for expected in read_json_lines::<Expected>("cases/invaders-descent.jsonl") {
        harness.run_ticks(expected.tick - harness.tick());
        let corners: Vec<[f32; 2]> =
            harness.hazard_bounds().iter().map(|enemy| enemy.min.into()).collect();
        assert_eq!(corners, expected.enemies, "tick {}", expected.tick);
    }
}

#[test]
fn slugger_cell_centers_match_original() {
    #[derive(Deserialize)]
    struct Expected {
        centre_of_index: Vec<f32>,
    }
    let expected = read_json_lines::<Expected>("cases/slugger-cells.json").remove(0);
    for (index, centre) in (0..).zip(expected.centre_of_index) {
        assert_eq!(slugger::Rules::default().cell_center(IVec2::splat(index)), Vec2::splat(centre));
    }
}
