use std::path::Path;

use quadcade::arcade::session::Replay;
use quadcade::arcade::storage::{Settings, replay_file};
use quadcade::games::avoider::{self, BoxRule};
use quadcade::games::{BoundedVec2, GameId, Mode, Rules};
use quadcade::replay::{
    CHECKPOINT_INTERVAL, Checkpoint, MAX_RECORDED_INPUTS, MAX_TICKS, StateHash, TimedInput,
};
use quadcade::{InputEvent, Vec2};
use serde_json::{Value, json};
use strum::VariantArray;

const MINIMAL_REPLAY: &str = r#"{"version":1,"game":"dodger","seed":7,"ticks":600,"rules":{"spawn_rate":3.0},
"inputs":[[0,"press","left"],[55,"point",120.5,300.0]]}"#;

fn parse_replay(text: &str) -> Result<Replay, String> {
    replay_file::parse(Path::new("run.json"), text).map_err(|error| error.to_string())
}

#[test]
fn replay_parser_defaults_omitted_rules_to_classic() {
    assert_eq!(parse_replay(MINIMAL_REPLAY).unwrap().rules, Rules::classic(GameId::Dodger));
}

#[test]
fn replay_parser_accepts_format_variants() {
    let variant_text = r#"{"inputs":[[55.0,"Point",120.5,300],[0,"PRESS","Left"]],
    "rules":{"spawn_rate":3},"ticks":600.0,"seed":7.0,"game":"Dodger","version":1.0}"#;
    let file = tempfile::NamedTempFile::new().unwrap().into_temp_path();
    std::fs::write(&file, format!("\u{FEFF}{}\r\n", variant_text.replace('\n', "\r\n"))).unwrap();
    assert_eq!(replay_file::read(&file).unwrap(), parse_replay(MINIMAL_REPLAY).unwrap());
}

#[test]
fn replay_parser_error_names_invalid_key() {
    for (from, to, message) in [
        ("\"version\":1", "\"version\":3,\"ticks\":{}", "format version 3, from a newer quadcade"),
        ("\"version\":1,", "", "missing field `version`"),
        ("600", "5184001", "ticks: must be a whole number from 0 to 5184000, not 5184001"),
        ("7", "-7", "seed: must be a whole number from 0 to 18446744073709551615, not -7"),
        ("press", "hold", "inputs[0]: unknown variant `hold`, expected one of `press`"),
        (r#"{"spawn_rate":3.0}"#, "[3]", "rules: must be an object, not [3]"),
        ("3.0", "1e9", "rules.spawn_rate: must be a number from 0 to 5000000, not 1000000000"),
        ("spawn_rate", "spawn", "rules.spawn: unknown field `spawn`, expected one of"),
        ("left", "jump", "inputs[0]: unknown variant `jump`, expected one of `up`"),
        (",300.0", "", "inputs[1]: must be [TICK,"),
        ("]]}", "]", "EOF"),
        ("3.0", r#"3,"ramp":7"#, "rules.ramp: must be true, false or a table"),
        ("3.0", r#"3,"top_speed":true"#, "rules.top_speed: must be a number"),
        ("3.0", r#"3,"ramp":false,"ramp.rate":1"#, "rules.ramp.rate: conflicts with rules.ramp"),
        ("1,", "1,\"checkpoints\":[],", "checkpoints: requires version 2"),
        ("1,", "2,\"checkpoints\":[[0,\"x\",\"0\"]],", "checkpoints[0][1]: must be 16 hex"),
        ("1,", r#"2,"checkpoints":[[5,"0","0"],[5,"0","0"]],"#, "must be strictly increasing"),
    ] {
        let error = parse_replay(&MINIMAL_REPLAY.replacen(from, to, 1)).unwrap_err();
        assert!(error.starts_with("run.json") && error.contains(message), "{error}");
    }
}

fn parse_rules(version: u32, game: GameId, rules: &Value) -> Value {
    let replay = json!({"version": version, "game": game, "seed": 1, "ticks": 1, "rules": rules});
    json!(parse_replay(&replay.to_string()).unwrap().rules)
}

#[test]
fn replay_parser_accepts_false_for_every_optional_rule() {
    for &game in GameId::VARIANTS.iter().filter(|game| game.has_classic_mode()) {
        let classic = json!(Rules::classic(game));
        let mut rules = classic.clone();
        for value in rules.as_object_mut().unwrap().values_mut().filter(|value| value.is_null()) {
            *value = json!(false);
        }
        assert_ne!(rules, classic);
        assert_eq!(
            [1, 2].map(|version| parse_rules(version, game, &rules)),
            [classic.clone(), classic]
        );
    }
}

#[test]
fn replay_parser_accepts_true_for_every_mechanic() {
    for &game in GameId::VARIANTS.iter().filter(|game| game.has_classic_mode()) {
        let arcade = json!(Rules::arcade(game));
        let mut rules = arcade.clone();
        for value in rules.as_object_mut().unwrap().values_mut().filter(|value| value.is_object()) {
            *value = json!(true);
        }
        assert_ne!(rules, arcade);
        assert_eq!(
            [1, 2].map(|version| parse_rules(version, game, &rules)),
            [arcade.clone(), arcade]
        );
    }
}

#[test]
fn replay_parser_matches_settings_for_partial_mechanic() {
    let settings = Settings::parse("[rules.space]\noverheat.drain = 2").unwrap();
    let expected = json!(settings.resolve_rules(GameId::Space, Mode::Classic));
    assert_eq!(expected["overheat"], json!({"drain": 2.0, "refill": 5.0}));
    for rules in [
        json!({"overheat": {"drain": 2}}),
        json!({"overheat.drain": 2}),
        json!({"overheat.drain": 2, "overheat": true}),
        json!({"overheat.drain": 2, "overheat": {"refill": 5}}),
    ] {
        assert_eq!(parse_rules(2, GameId::Space, &rules), expected, "{rules}");
    }
}

#[test]
fn version_1_replay_keeps_original_defaults_for_partial_mechanic() {
    let rules = parse_rules(1, GameId::Space, &json!({"overheat": {"drain": 2}}));
    assert_eq!(rules["overheat"], json!({"drain": 2.0, "refill": 15.0}));
}

#[test]
fn largest_recording_is_within_file_size_limit() {
    let (tick, hash) = (MAX_TICKS - 1, StateHash(u64::MAX));
    let vector = Vec2::splat(100.123_45);
    let box_rule = BoxRule {
        center: BoundedVec2(vector),
        size: BoundedVec2(vector),
        velocity: BoundedVec2(-vector),
        exhaust: false,
    };
    let replay = Replay {
        rules: Rules::Avoider(avoider::Rules {
            boxes: vec![box_rule; 4096],
            ..avoider::Rules::arcade()
        }),
        seed: u64::MAX,
        ticks: MAX_TICKS,
        inputs: vec![
            TimedInput { tick, event: InputEvent::Point(Vec2::splat(-99_998.9)) };
            MAX_RECORDED_INPUTS
        ],
        checkpoints: (0..=MAX_TICKS)
            .step_by(CHECKPOINT_INTERVAL as usize)
            .map(|tick| Checkpoint { tick, state_hash: hash, running_hash: hash })
            .collect(),
        hash: Some(hash),
    };
    let directory = tempfile::tempdir().unwrap();
    let path = directory.path().join("run.json");
    replay_file::write(&path, &replay).unwrap();
    assert!(replay_file::read(&path).unwrap() == replay);
}
