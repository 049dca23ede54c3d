//! Output paths: which are refused, and how the others are written.
#![cfg(target_os = "linux")]

use std::fs::{self, File};
use std::os::unix::fs::symlink;

use crate::assert_fails;
use crate::temp_home::{TempHome, run_command};

const RUN: &str = "dodger --headless --ticks 5 --seed 1";

#[test]
fn output_conflict_is_refused_by_file_identity() {
    let home = TempHome::new();
    for directory in ["sub", "quadcade"] {
        fs::create_dir(home.path(directory)).unwrap();
    }
    fs::write(home.path("my.toml"), "# mine").unwrap();
    fs::hard_link(home.path("my.toml"), home.path("hard")).unwrap();
    symlink("my.toml", home.path("soft")).unwrap();
    symlink("n", home.path("dangling")).unwrap();
    for (arguments, roles) in [
        ("--config my.toml --record my.toml", "the settings file and --record"),
        ("--config my.toml --record hard", "the settings file and --record"),
        ("--config soft --video my.toml", "the settings file and --video"),
        ("--record quadcade/config.toml", "the settings file and --record"),
        ("--record quadcade/scores.json", "the score file and --record"),
        ("--record n --screenshot sub/../n", "--record and --screenshot"),
        ("--screenshot dangling --video n", "--screenshot and --video"),
    ] {
        assert_fails(&home.run(&format!("{RUN} {arguments}")), 2, roles);
    }
    let result = home.run("bench --headless --scene tiny --screenshot quadcade/scores.json");
    assert_fails(&result, 2, "the score file and --screenshot");
    assert_eq!(fs::read_to_string(home.path("my.toml")).unwrap(), "# mine");
}

#[test]
fn file_that_stdout_is_redirected_to_is_refused() {
    let home = TempHome::new();
    home.run(&format!("{RUN} --record log")).report();
    let expected = fs::read(home.path("log")).unwrap();
    for arguments in [
        &format!("{RUN} --record /dev/stdout"),
        &format!("{RUN} --record log"),
        "replay log --headless",
    ] {
        let log = File::options().append(true).open(home.path("log")).unwrap();
        assert_fails(&run_command(home.quadcade(arguments).stdout(log)), 2, "standard output and");
        assert_eq!(fs::read(home.path("log")).unwrap(), expected);
    }
}

#[test]
fn pipe_output_is_written_in_place() {
    let home = TempHome::new();
    let report = home.run(&format!("{RUN} --record run.json")).stdout;
    let recording = fs::read_to_string(home.path("run.json")).unwrap();
    assert_eq!(home.run(&format!("{RUN} --record /dev/stdout")).stdout, report + &recording);
}

#[test]
fn file_descriptor_output_is_appended_to() {
    let home = TempHome::new();
    fs::write(home.path("log"), "earlier\n").unwrap();
    let script = format!("exec \"$0\" {RUN} --record /dev/fd/3 3>>log");
    run_command(home.command("sh").args(["-c", &script, env!("CARGO_BIN_EXE_quadcade")])).report();
    assert!(fs::read_to_string(home.path("log")).unwrap().starts_with("earlier\n{\"version\""));
}

#[test]
fn symlink_output_creates_its_target() {
    let home = TempHome::new();
    symlink("target.json", home.path("link")).unwrap();
    let expected = home.run(&format!("{RUN} --record link")).report();
    assert!(home.path("link").is_symlink());
    assert_eq!(home.run("replay target.json --headless").report(), expected);
}

#[test]
fn unwritable_symlink_output_fails_before_run() {
    let home = TempHome::new();
    for (link, target) in [("dangling", "missing/run.json"), ("loop", "loop")] {
        symlink(target, home.path(link)).unwrap();
        assert_fails(
            &home.run(&format!("{RUN} --record {link}")),
            1,
            &format!("cannot write {link}"),
        );
    }
}
