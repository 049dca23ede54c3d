//! The exit status of `quadcade replay --headless` for edited recordings.

use std::fs;

use serde_json::{Value, json};

use crate::temp_home::{CommandOutput, TempHome};

/// Returns the recording and the final report of a 600-tick run.
fn record_run(arguments: &str) -> (Value, Value) {
    let home = TempHome::new();
    let report =
        home.run(&format!("{arguments} --headless --ticks 600 --record run.json")).report();
    (serde_json::from_slice(&fs::read(home.path("run.json")).unwrap()).unwrap(), report)
}

fn play_replay(replay: &Value, arguments: &str) -> CommandOutput {
    let home = TempHome::new();
    fs::write(home.path("run.json"), replay.to_string()).unwrap();
    home.run(&format!("replay run.json --headless {arguments}"))
}

#[track_caller]
fn assert_divergence(output: CommandOutput, expected_message: &str) {
    assert_eq!(output.status, Some(1), "{}", output.stderr);
    assert!(output.stderr.contains(expected_message), "{}", output.stderr);
}

fn get_inputs(replay: &mut Value) -> &mut Vec<Value> {
    replay["inputs"].as_array_mut().unwrap()
}

#[test]
fn recording_verifies_with_same_report() {
    let (replay, report) = record_run("invaders --autopilot --seed 3");
    assert_eq!((&replay["version"], &replay["hash"]), (&json!(2), &report["hash"]));
    assert_eq!(play_replay(&replay, "").report(), report);
}

#[test]
fn edited_seed_fails_verification() {
    for (game, seed, edited_seed) in
        [("invaders", 3, 19), ("slugger", 3, 4), ("space", 1, 999), ("space --classic", 1, 999)]
    {
        let (mut replay, _) = record_run(&format!("{game} --seed {seed}"));
        replay["seed"] = json!(edited_seed);
        assert_divergence(play_replay(&replay, ""), "its seed or rules were edited");
        assert_divergence(play_replay(&replay, ""), "at tick 0");
    }
}

#[test]
fn deleted_input_fails_verification_in_its_interval() {
    let (mut replay, _) = record_run("dodger --autopilot --seed 3");
    let input_count = get_inputs(&mut replay).len();
    for index in (0..10).map(|decile| decile * input_count / 10) {
        let mut edited = replay.clone();
        let start_tick = get_inputs(&mut edited).remove(index)[0].as_u64().unwrap() / 60 * 60;
        let expected_message = format!("between ticks {start_tick} and {}", start_tick + 60);
        assert_divergence(play_replay(&edited, ""), &expected_message);
    }
}

#[test]
fn edited_rule_fails_verification_when_only_crowd_differs() {
    let (mut replay, _) = record_run("avoider --classic --seed 1");
    replay["rules"]["boxes"][0]["velocity"] = json!([60, 61]);
    assert_divergence(play_replay(&replay, ""), "at tick 0");
}

#[test]
fn edited_tick_count_fails_verification() {
    // Slugger ends at tick 99, so a larger count changes nothing that is played.
    for (game, tick_count) in [("space", 540), ("space", 601), ("space", 0), ("slugger", 600)] {
        let (mut replay, _) = record_run(&format!("{game} --seed 3"));
        replay["ticks"] = json!(tick_count);
        assert_divergence(play_replay(&replay, ""), &format!("has {tick_count} ticks"));
    }
}

#[test]
fn early_game_end_fails_verification() {
    let (mut replay, _) = record_run("slugger --autopilot --seed 3");
    get_inputs(&mut replay).retain(|input| input[0].as_u64() < Some(60));
    assert_divergence(play_replay(&replay, ""), "between ticks 60 and 120");
}

#[test]
fn tick_limit_verifies_completed_intervals() {
    let (mut replay, _) = record_run("space --seed 1");
    get_inputs(&mut replay).push(json!([130, "press", "up"]));
    assert_eq!(play_replay(&replay, "--ticks 120").report()["tick"], 120);
    assert_divergence(play_replay(&replay, "--ticks 200"), "between ticks 120 and 180");
}

#[test]
fn replay_without_hashes_plays_unverified() {
    for version in [1, 2] {
        let replay = json!({"version": version, "game": "slugger", "seed": 3, "ticks": 600});
        assert_eq!(play_replay(&replay, "").report()["phase"], "lost");
    }
}

#[test]
fn version_1_replay_verifies_final_hash() {
    let mut replay: Value =
        serde_json::from_str(include_str!("../fixtures/v1/dodger-arcade.json")).unwrap();
    assert_eq!(play_replay(&replay, "").report()["hash"], replay["hash"]);
    replay["seed"] = json!(4);
    assert_divergence(play_replay(&replay, ""), "not the recorded 6d8cb58a9c1c4619");
}

#[test]
fn library_game_replay_is_refused_by_name() {
    let replay = serde_json::from_str(include_str!("../fixtures/game/all-inputs.json")).unwrap();
    assert_divergence(play_replay(&replay, ""), "a library game's replay");
}
