use std::fs;

use serde_json::Value;

use crate::assert_fails;
use crate::temp_home::TempHome;

#[test]
fn trace_reports_each_tick_once() {
    let result = TempHome::new().run("space --classic --headless --ticks 60 --trace 30");
    let lines: Vec<Value> =
        result.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!(lines.iter().map(|line| &line["tick"]).collect::<Vec<_>>(), [0, 30, 60]);
    let fields: Vec<&String> = lines[0].as_object().unwrap().keys().collect();
    assert_eq!(fields, ["game", "tick", "phase", "score", "player", "hazards", "hits", "hash"]);
    assert_eq!(TempHome::new().run("Space --classic --headless").report()["tick"], 3600);
}

#[test]
fn recording_replays_to_same_report() {
    let home = TempHome::new();
    let played = home.run("invaders --autopilot --headless --ticks 500 --record run.json").report();
    assert_eq!(home.run("replay run.json --headless").report(), played);
    assert_eq!(home.run("replay run.json --headless --ticks 9").report()["tick"], 9);
}

#[test]
fn edited_recording_fails_verification() {
    let home = TempHome::new();
    home.run("invaders --autopilot --headless --ticks 500 --record run.json").report();
    let edited =
        fs::read_to_string(home.path("run.json")).unwrap().replacen("\"seed\":", "\"seed\":1", 1);
    fs::write(home.path("run.json"), edited).unwrap();
    let result = home.run("replay run.json --headless");
    assert!(result.status == Some(1) && result.stderr.contains("not the recorded"));
}

#[test]
fn stress_hazard_count_follows_spawn_rate() {
    let count_hazards =
        |arguments| TempHome::new().run(arguments).report()["hazards"].as_u64().unwrap();
    assert!((3900..4300).contains(&count_hazards("--stress --headless --ticks 600")));
    assert!(count_hazards("--stress --spawn-rate 300000 --headless --ticks 400") > 1_000_000);
}

#[test]
fn usage_error_exits_2_naming_value() {
    for (arguments, message) in [
        ("tetris", "'tetris' is not a game"),
        ("slugger --stress", "slugger has no hazards"),
        ("--stress --spawn-rate 5000001", "'5000001'"),
        ("--spawn-rate NaN", "from 0 to 5000000"),
        ("--spawn-rate -1", "'-1'"),
        ("dodger --size 0x10", "'0x10'"),
        ("dodger --trace 0", "'0'"),
        ("dodger --video v.png --fps 0", "'0'"),
        ("dodger --video v.png --ticks 5 --from 6", "--from 6"),
        (
            "replay run.json --screenshot ./run.json",
            "the replay and --screenshot are the same file",
        ),
        ("dodger --video v.mp4", "use .png instead of .mp4"),
        ("dodger --headless --screenshot shot.JPG", "use .png instead of .jpg"),
        ("bench --count 8000001", "'8000001'"),
        ("bench --scene slugger", "slugger has no hazards"),
        ("--headless replay run.json", "a command goes first"),
    ] {
        assert_fails(&TempHome::new().run(arguments), 2, message);
    }
}

#[test]
fn invalid_file_argument_fails_before_run() {
    let home = TempHome::new();
    fs::File::create(home.path("huge")).unwrap().set_len(64 << 20 | 1).unwrap();
    fs::write(home.path("bad.toml"), "[rules.slugger]\ncells = 0").unwrap();
    for (arguments, message) in [
        ("replay huge --headless", "huge: file size exceeds the maximum of 64 MiB"),
        ("config --config huge", "huge: file size exceeds the maximum of 1 MiB"),
        ("--config bad.toml config", "bad.toml: rules.slugger.cells: must be"),
        ("dodger --headless --config missing.toml", "cannot read missing.toml"),
        (
            "dodger --headless --trace 1 --record no/directory.json",
            "cannot write no/directory.json",
        ),
        ("dodger --headless --trace 1 --screenshot .", "cannot write ."),
        ("dodger --headless --trace 1 --record directory/", "cannot write directory/"),
        ("dodger --trace 1 --video no/directory.png", "cannot write no/directory.png"),
    ] {
        assert_fails(&home.run(arguments), 1, message);
    }
}

#[test]
#[cfg(target_os = "linux")]
fn missing_display_prints_one_line() {
    let home = TempHome::new();
    for arguments in ["", "--stress", "bench"] {
        let result = home.run(arguments);
        assert_fails(&result, 1, "--headless");
        assert_eq!(result.stderr.lines().count(), 1);
    }
}

#[test]
#[cfg(target_os = "linux")]
fn missing_adapter_error_suggests_driver() {
    let home = TempHome::new();
    let mut command = home.quadcade("dodger --headless --screenshot a.png");
    command.env("WGPU_BACKEND", "vulkan").env("VK_DRIVER_FILES", "/dev/null");
    assert_fails(
        &crate::temp_home::run_command(&mut command),
        1,
        "no graphics adapter found. Install",
    );
}

#[test]
#[cfg(target_os = "linux")]
fn informational_commands_need_no_display() {
    let home = TempHome::new();
    assert!(home.run("--help").stdout.contains("Examples:"));
    assert_eq!(home.run("--version").stdout, format!("quadcade {}\n", env!("CARGO_PKG_VERSION")));
    assert_eq!(home.run("scores").stdout, "No scores yet.\n");
    fs::create_dir(home.path("quadcade")).unwrap();
    for name in ["scores.json", "config.toml"] {
        fs::copy(crate::get_fixture_path("v1").join(name), home.path("quadcade").join(name))
            .unwrap();
    }
    assert!(home.run("scores").stdout.contains("dodger, arcade rules\n  1.       235  2027-01-0"));
    assert_eq!(home.run("scores --json").report()["scores"][1]["score"], 2500);
    assert!(home.run("config").stdout.contains("\nvolume = 35\n"));
    assert_eq!(home.run("slugger --headless --ticks 0").report()["player"][0], 325.0);
}
