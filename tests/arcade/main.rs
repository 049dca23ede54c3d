//! The arcade, its files and its command line, with no window or GPU.

#[path = "../support/arcade_harness.rs"]
mod arcade_harness;
mod command_line;
mod effects;
mod malformed_files;
mod menus;
mod messages;
mod music;
mod outputs;
mod packaging;
mod replay_verification;
mod replays;
mod saving;
mod scores;
mod screen_helpers;
mod screens;
mod seeking;
mod settings;
#[cfg(unix)]
mod signals;
mod stable_names;
#[path = "../support/mod.rs"]
mod support;
#[path = "../support/temp_home.rs"]
mod temp_home;

use std::path::{Path, PathBuf};

use temp_home::CommandOutput;

fn get_fixture_path(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures").join(name)
}

/// Asserts that the command exited with `status` and `message` before it printed any result.
#[track_caller]
fn assert_fails(result: &CommandOutput, status: i32, message: &str) {
    let errors = &result.stderr;
    assert_eq!((result.status, result.stdout.as_str()), (Some(status), ""), "{errors}");
    assert!(errors.contains(message) && !errors.contains("panicked"), "{errors}");
}
