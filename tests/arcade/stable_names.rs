//! Every name that users' files and scripts contain. Most are Rust identifiers, through serde,
//! strum and clap, so a rename compiles and then rejects those files. Names may only be added.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use quadcade::Button;
use quadcade::arcade::storage::{ScoreStore, Setting, Settings, StoragePaths, replay_file};
use quadcade::cli::BenchResult;
use quadcade::games::{GameId, Mode, Phase, Rules};
use quadcade::input::{Key, NamedKey};
use serde::Serialize;
use serde_json::{Value, json};
use strum::VariantArray;

use crate::temp_home::TempHome;

const SETTINGS_KEYS: &str = "window.width window.height window.fullscreen window.vsync window.shake \
    window.flashes sound.volume sound.music keys.up keys.down keys.left keys.right keys.action \
    keys.boost keys.more keys.fewer keys.pause keys.back keys.fullscreen keys.figures";

const RULE_KEYS: &[(&str, &str)] = &[
    (
        "swarm",
        "seconds spawn_rate growth growth_seconds toughness lifetime ship_speed hull \
         upgrade_seconds choice_seconds starting_level elite_seconds strike_seconds bomb_seconds \
         deadly rate_keys",
    ),
    (
        "avoider",
        "neon arena border player_size player_start player_speed score_ticks boxes.center \
         boxes.size boxes.velocity boxes.exhaust spawn_rate spawn_size spawn_speed aimed \
         warning lifetime deadly rate_keys thinning boost_factor boost.drain boost.refill",
    ),
    (
        "dodger",
        "neon arena footer player_size follow top_speed key_speed spawn_rate block_size fall \
         overhang trails near_miss near_miss_points deadly rate_keys thinning ramp.rate ramp.speed \
         ramp.minutes lane.margin lane.speed pickups.every pickups.slow_seconds \
         pickups.slow_pace",
    ),
    (
        "invaders",
        "arena stars columns rows enemy_size enemy_gap fleet_top descent descent_ticks \
         hero_size hero_start hero_speed ceiling banking laser_size laser_speed reload_ticks \
         hold_to_fire points lives grace spawn_rate truce shot_speed shot_spread aimed deadly \
         rate_keys thinning breach neon drag core.radius core.focus core.graze core.graze_points \
         formations.dive_every formations.dive_speed formations.armor_every weapons.first \
         weapons.every weapons.points bosses.every bosses.health bosses.seconds bosses.speed \
         bosses.points march.speed march.last_speed march.drop waves.haste waves.fire bonus.every \
         bonus.speed bonus.points",
    ),
    (
        "slugger",
        "neon board cells move_ticks glide countdown quicken.every quicken.fastest bonus.every \
         bonus.seconds bonus.points",
    ),
    (
        "space",
        "neon arena ship_size thrust boost_thrust reverse_thrust turn boost_turn drag extent stars \
         parallax planets planet_size spawn_rate asteroid_size asteroid_speed \
         asteroid_seconds aimed lives grace deadly rate_keys thinning overheat.drain overheat.refill \
         chase.widest chase.full_speed survey.seconds survey.extra_seconds survey.slow \
         survey.scan_seconds survey.points survey.time_points survey.stir",
    ),
];

const RUN_FLAGS: &str = "--ticks --trace --video --from --fps --compact";
const DISPLAY_FLAGS: &str =
    "--headless --screenshot --size --fullscreen --no-vsync --mute --adapter --cull";

/// The dotted path of each leaf of `value`. The elements of an array share its path.
fn collect_key_paths(value: &Value) -> BTreeSet<String> {
    match value {
        Value::Object(table) => table
            .iter()
            .flat_map(|(key, child)| {
                let paths = collect_key_paths(child);
                let leaf = paths.is_empty().then(|| key.clone());
                paths.into_iter().map(move |path| format!("{key}.{path}")).chain(leaf)
            })
            .collect(),
        Value::Array(items) => items.iter().flat_map(collect_key_paths).collect(),
        _ => BTreeSet::new(),
    }
}

/// `expected` is separated by spaces, in any order.
#[track_caller]
fn assert_names(actual: impl IntoIterator<Item: ToString>, expected: &str) {
    let actual: BTreeSet<String> = actual.into_iter().map(|name| name.to_string()).collect();
    assert_eq!(actual, expected.split_whitespace().map(String::from).collect());
}

#[track_caller]
fn assert_keys(value: impl Serialize, expected: &str) {
    assert_names(collect_key_paths(&json!(value)), expected);
}

#[test]
fn settings_keys_are_stable() {
    assert_keys(Settings::default(), SETTINGS_KEYS);
    assert_names(Setting::VARIANTS, "volume music fullscreen vsync shake flashes keys");
}

#[test]
fn rule_keys_are_stable() {
    let games: Vec<&str> = RULE_KEYS.iter().map(|&(game, _)| game).collect();
    assert_names(GameId::VARIANTS, &games.join(" "));
    assert_eq!(json!(GameId::VARIANTS), json!(games));
    for (game, keys) in RULE_KEYS {
        assert_keys(Rules::arcade(game.parse().unwrap()), keys);
    }
}

#[test]
fn key_names_are_stable() {
    let names = "Up Down Left Right Space Enter Esc Tab Backspace Shift Ctrl Alt Insert Delete \
                 Home End PageUp PageDown Pause";
    assert_names(NamedKey::VARIANTS, names);
    let aliases = [("Escape", "Esc"), ("Control", "Ctrl"), ("f1", "F1"), ("f24", "F24")];
    for (name, expected) in names.split(' ').map(|name| (name, name)).chain(aliases) {
        assert_eq!(name.parse::<Key>().unwrap().to_string(), expected);
    }
}

#[test]
fn enum_values_are_stable() {
    let buttons = ["up", "down", "left", "right", "action", "boost", "click", "more", "fewer"];
    assert_eq!(json!(Button::VARIANTS), json!(buttons));
    assert_eq!(json!(Mode::VARIANTS), json!(["arcade", "classic", "stress"]));
    assert_names(Mode::VARIANTS, "arcade classic stress");
    assert_eq!(json!([Phase::Playing, Phase::Lost, Phase::Won]), json!(["playing", "lost", "won"]));
}

#[test]
fn replay_keys_are_stable() {
    let inputs = json!([[0, "press", "up"], [1, "release", "up"], [2, "point", 1.5, 2.5]]);
    let document = json!({
        "version": 1, "game": "space", "seed": 7, "ticks": 3, "hash": "0123456789abcdef",
        "rules": Rules::arcade(GameId::Space), "inputs": inputs,
    });
    let replay = replay_file::parse(Path::new("run.json"), &document.to_string()).unwrap();
    let file = tempfile::NamedTempFile::new().unwrap().into_temp_path();
    replay_file::write(&file, &replay).unwrap();
    let written: Value = serde_json::from_slice(&fs::read(&file).unwrap()).unwrap();
    assert!(written["version"].is_u64());
    for key in ["game", "seed", "ticks", "hash", "inputs"] {
        assert_eq!(written[key], document[key], "{key}");
    }
    assert_eq!(collect_key_paths(&written["rules"]), collect_key_paths(&document["rules"]));
}

#[test]
fn score_keys_are_stable() {
    let directory = crate::get_fixture_path("v1");
    let paths =
        StoragePaths { config_file: directory.join("config.toml"), data_directory: directory };
    assert_keys(
        ScoreStore::open(paths).scores(),
        "version scores.game scores.rules scores.score scores.date scores.seed",
    );
}

#[test]
fn report_keys_are_stable() {
    let report = TempHome::new().run("dodger --headless --ticks 1").report();
    assert_keys(report, "game tick phase score player hazards hits hash");
}

#[test]
fn bench_result_keys_are_stable() {
    let result = BenchResult {
        scene: "tiny".parse().unwrap(),
        count: 1,
        frames: 1,
        mean_ms: 1.0,
        p50_ms: 1.0,
        p99_ms: 1.0,
        cpu_ms: 1.0,
        gpu_ms: None,
        submitted: 1,
        drawn: 1,
        draw_calls: 1,
        adapter: String::new(),
        collision: None,
    };
    assert_keys(
        &result,
        "scene count frames mean_ms p50_ms p99_ms cpu_ms gpu_ms submitted drawn draw_calls adapter",
    );
    for name in
        "tiny boxes blend sprites text shapes layer collide swarm avoider dodger invaders space"
            .split(' ')
    {
        let result = BenchResult { scene: name.parse().unwrap(), ..result.clone() };
        assert_eq!(json!(result)["scene"], name);
    }
}

#[test]
fn commands_and_flags_are_stable() {
    let home = TempHome::new();
    let play_flags = "--classic --stress --spawn-rate --seed --autopilot --record";
    for (command, flags) in [
        ("", format!("--version {play_flags} {RUN_FLAGS} {DISPLAY_FLAGS}")),
        ("replay", format!("{RUN_FLAGS} {DISPLAY_FLAGS}")),
        ("bench", format!("--scene --count --frames --seed --json {DISPLAY_FLAGS}")),
        ("scores", "--json".into()),
        ("config", String::new()),
    ] {
        let help = home.run(&format!("{command} --help")).stdout;
        let option_lines = help.lines().filter(|line| line.trim_start().starts_with('-'));
        let actual =
            option_lines.filter_map(|line| line.split(' ').find(|word| word.starts_with("--")));
        assert_names(actual, &format!("--help --config {flags}"));
    }
    let help = home.run("--help").stdout;
    let commands = help.split("\n\n").find(|section| section.starts_with("Commands:")).unwrap();
    let commands = commands.lines().skip(1).filter_map(|line| line.split_whitespace().next());
    assert_names(commands, "replay bench scores config help");
    for value in ["auto", "on", "off"] {
        home.run(&format!("--headless --ticks 0 --cull {value}")).report();
    }
}
