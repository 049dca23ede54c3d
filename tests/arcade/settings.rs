use std::fs;
use std::path::Path;

use quadcade::arcade::storage::{Setting, Settings};
use quadcade::games::{BoundedF32, BoundedU32, GameId, Mode, Rules};
use serde_json::{Value, json};
use strum::VariantArray;

fn get_rules_json(settings: &Settings, game: GameId, mode: Mode) -> Value {
    serde_json::to_value(settings.resolve_rules(game, mode)).unwrap()
}

#[test]
fn version_1_settings_load_unchanged() {
    let settings = Settings::read(&crate::get_fixture_path("v1/config.toml")).unwrap();
    assert_eq!((*settings.sound.volume, settings.window.shake), (35, false));
    assert_eq!(settings.keys.pause, ["o".parse().unwrap(), "f9".parse().unwrap()]);
    assert_eq!(get_rules_json(&settings, GameId::Slugger, Mode::Classic)["cells"], 12);
    let dodger = get_rules_json(&settings, GameId::Dodger, Mode::Arcade);
    assert_eq!((&dodger["ramp"]["rate"], &dodger["lane"]), (&json!(2.5), &Value::Null));
}

#[test]
fn printed_settings_round_trip() {
    for settings in
        [Settings::default(), Settings::read(&crate::get_fixture_path("v1/config.toml")).unwrap()]
    {
        let reparsed = Settings::parse(&settings.to_toml(Path::new("a\nb = ["))).unwrap();
        assert_eq!(reparsed.to_toml(Path::new("")), settings.to_toml(Path::new("")));
        for (&game, &mode) in GameId::VARIANTS
            .iter()
            .flat_map(|game| Mode::VARIANTS.iter().map(move |mode| (game, mode)))
        {
            assert_eq!(reparsed.resolve_rules(game, mode), settings.resolve_rules(game, mode));
        }
    }
}

#[test]
fn printed_defaults_are_commented_out() {
    let printed = Settings::default().to_toml(Path::new(""));
    assert!(printed.lines().all(|line| line.is_empty() || line.starts_with(['#', '['])));
}

#[test]
fn printed_defaults_parse_when_uncommented() {
    let printed = Settings::default().to_toml(Path::new(""));
    let body = printed.split_once("\n\n").unwrap().1;
    let settings = Settings::parse(&body.replace("# ", "")).unwrap();
    for &game in GameId::VARIANTS {
        assert_eq!(settings.resolve_rules(game, Mode::Arcade), Some(Rules::arcade(game)));
    }
}

#[test]
fn settings_parser_accepts_format_variants() {
    let file = tempfile::NamedTempFile::new().unwrap().into_temp_path();
    let text = "\u{FEFF}[Sound]\r\nVolume = 50.0\r\n[keys]\r\npause = 'page up'\r\n[rules.Dodger]\r\nspawn-rate = 5\r\n";
    fs::write(&file, text).unwrap();
    let settings = Settings::read(&file).unwrap();
    assert_eq!(*settings.sound.volume, 50);
    assert_eq!(
        settings.resolve_rules(GameId::Dodger, Mode::Classic),
        Rules::classic(GameId::Dodger).with_spawn_rate(BoundedF32(5.0))
    );
}

#[test]
fn settings_error_names_key_and_allowed_values() {
    for (text, message) in [
        (
            "rules.slugger.cells = 0",
            "rules.slugger.cells: must be a whole number from 5 to 100, not 0",
        ),
        (
            "rules.dodger.player_size = -3",
            "rules.dodger.player_size: must be a number from 1 to 150, not -3",
        ),
        ("rules.space.thrust = nan", "rules.space.thrust: must be a number from 0 to 10000"),
        ("rules.space.chase = inf", "rules.space.chase: must be true, false or a table"),
        ("rules.dodger.fall = [9, 2]", "rules.dodger.fall: must be [low, high], in that order"),
        (
            "rules.dodger.ramp.rat = 1",
            "rules.dodger.ramp.rat: unknown field `rat`, expected one of `rate`",
        ),
        ("rules.tetris.x = 1", "'tetris' is not a game: choose from swarm, avoider, dodger"),
        ("sound.volume = 0.5", "sound.volume: must be a whole number from 0 to 100, not 0.5"),
        ("window.vsinc = true", "window.vsinc: unknown field `vsinc`, expected one of `width`"),
        ("keys.up = ['Wibble']", "keys.up[0]: 'Wibble' is not a key"),
        ("keys.pause = 'w'", "keys.up and keys.pause both have 'W'"),
        ("[sound]\n[Sound]", "is given twice"),
        ("[window]\nshake = yes", "line 2"),
        ("[window]\nshake =\u{A0}false", "replace U+00A0 with a plain space"),
    ] {
        let error = Settings::parse(text).unwrap_err();
        assert!(error.contains(message), "{text}: {error}");
    }
}

#[test]
fn setting_save_preserves_rest_of_file() {
    let file = tempfile::NamedTempFile::new().unwrap().into_temp_path();
    let before = "# Mine\r\n[Sound]\r\n# quiet\r\nVolume  = 20 # at night\r\n\r\n[rules.dodger]\r\nfollow = 0.5\r\n";
    fs::write(&file, before).unwrap();
    let mut settings = Settings::read(&file).unwrap();
    (settings.sound.volume, settings.window.shake, settings.window.vsync) =
        (BoundedU32(30), false, false);
    settings.save_setting(Setting::Volume, &file).unwrap();
    assert_eq!(fs::read_to_string(&file).unwrap(), before.replace("20", "30"));
    settings.save_setting(Setting::Shake, &file).unwrap();
    let saved = Settings::read(&file).unwrap();
    assert!(!saved.window.shake && saved.window.vsync);
}

#[test]
fn setting_save_edits_commented_default_in_place() {
    let file = tempfile::NamedTempFile::new().unwrap().into_temp_path();
    for line_ending in ["\n", "\r\n"] {
        let template = Settings::default().to_toml(Path::new("")).replace('\n', line_ending);
        fs::write(&file, &template).unwrap();
        let mut settings = Settings::default();
        (settings.sound.volume, settings.window.fullscreen) = (BoundedU32(70), true);
        for setting in [Setting::Volume, Setting::Fullscreen] {
            settings.save_setting(setting, &file).unwrap();
        }
        let expected = template
            .replace("# volume = 80", "volume = 70")
            .replace("# fullscreen = false", "fullscreen = true");
        assert_eq!(fs::read_to_string(&file).unwrap(), expected);
    }
}

#[test]
fn setting_save_leaves_invalid_file_unchanged() {
    let file = tempfile::NamedTempFile::new().unwrap().into_temp_path();
    fs::write(&file, "[broken").unwrap();
    assert!(Settings::default().save_setting(Setting::Shake, &file).is_err());
    assert_eq!(fs::read_to_string(&file).unwrap(), "[broken");
}

#[test]
fn rules_manual_lists_every_key() {
    let manual = include_str!("../../docs/rules.md");
    for &game in GameId::VARIANTS {
        let section =
            manual.split("\n## ").find(|section| section.starts_with(&game.to_string())).unwrap();
        for (key, value) in serde_json::to_value(Rules::arcade(game)).unwrap().as_object().unwrap()
        {
            let inner =
                value.as_object().into_iter().flatten().map(|(inner, _)| format!("{key}.{inner}"));
            for name in inner.chain([key.clone()]) {
                assert!(section.contains(&format!("| `{name}` |")), "{game}: {name}");
            }
        }
    }
}
