//! What reaches stderr.

use std::fs;

use crate::temp_home::{TempHome, run_command};

#[test]
fn messages_escape_control_characters() {
    let home = TempHome::new();
    for (name, text) in [
        ("key.json", r#"{"version":1,"\u001b[2J":1}"#),
        ("game.json", r#"{"version":1,"game":"\u001b[2J"}"#),
        ("key.toml", r#"keys.up = "\u001b[2J""#),
        ("syntax.toml", "\u{1b}[2J"),
    ] {
        fs::write(home.path(name), text).unwrap();
    }
    for arguments in [
        "replay key.json",
        "replay game.json",
        "config --config key.toml",
        "config --config syntax.toml",
        "replay \u{1b}[2J",
        "\u{1b}[2J",
        "--\u{1b}[2J",
        "--size \u{1b}[2J",
    ] {
        // Otherwise clap strips escape sequences, because stderr is not a terminal.
        let errors = run_command(home.quadcade(arguments).env("CLICOLOR_FORCE", "1")).stderr;
        let is_escaped =
            errors.to_lowercase().replace('}', "").contains("1b[2j") && !errors.contains('\u{1b}');
        assert!(is_escaped, "{arguments:?}: {errors:?}");
    }
}

#[test]
fn log_is_printed_only_with_rust_log() {
    let home = TempHome::new();
    let mut command = home.quadcade("dodger --headless --ticks 5 --seed 1 --record \u{9b}2J");
    assert_eq!(run_command(command.env_remove("RUST_LOG")).stderr, "");
    let errors = run_command(command.env("RUST_LOG", "quadcade=debug")).stderr;
    assert!(errors.contains("ended at tick 5") && errors.contains(r"writing \u009b2J"), "{errors}");
}
