//! The `quadcade` command: parses the arguments, selects a runner and returns the exit status.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, bail};

use super::args::{BenchArgs, Cli, Command, PlayArgs, RunArgs};
use super::exit_status::{ExitStatus, report_errors};
use super::initial_screen::resolve_initial_screen;
use super::usage_error::UsageError;
use super::{bench, headless, listing, windowed};
use crate::arcade::session::{Reporter, Session};
use crate::arcade::storage::{FileRegistry, RecordingPaths, Settings, StoragePaths, replay_file};
use crate::arcade::{InitialScreen, RunResults, Services};
use crate::platform::catch_interrupt;

pub fn main() -> ExitCode {
    #[cfg(windows)]
    crate::platform::windows_console::attach_parent_console();
    // The main thread joins the pool, so that it works on parallel jobs instead of blocking. If
    // this fails, rayon builds its default pool.
    let _ = rayon::ThreadPoolBuilder::new().use_current_thread().build_global();
    dispatch_command(Cli::parse_or_exit()).unwrap_or_else(|error| report_errors([error])).into()
}

fn dispatch_command(Cli { command, play, run, config }: Cli) -> Result<ExitStatus> {
    if command.is_some() && (play != PlayArgs::default() || run != RunArgs::default()) {
        bail!(UsageError(
            "a command goes first, and its options after it: see quadcade --help".into()
        ));
    }
    match command {
        None => {
            let (settings, paths) = read_settings(config)?;
            let initial_screen = resolve_initial_screen(&play, &run, &settings)?;
            let registry = register_files(&paths, None, play.record.as_deref(), &run)?;
            let recording_paths = play.record.map(|path| RecordingPaths::new(path, registry));
            return run_arcade(initial_screen, &run, settings, paths, recording_paths);
        }
        Some(Command::Replay { file, run }) => {
            let (settings, paths) = read_settings(config)?;
            register_files(&paths, Some(&file), None, &run)?;
            let initial_screen =
                InitialScreen::Replay { replay: replay_file::read(&file)?, ticks: run.ticks };
            return run_arcade(initial_screen, &run, settings, paths, None);
        }
        Some(Command::Bench(args)) => run_bench(&args, config)?,
        Some(Command::Scores { json }) => listing::print_scores(resolve_paths(config)?, json)?,
        Some(Command::Config) => {
            let (settings, paths) = read_settings(config)?;
            listing::print_settings(&settings, &paths.config_file)?;
        }
    }
    Ok(ExitStatus::Success)
}

fn resolve_paths(config_file: Option<PathBuf>) -> Result<StoragePaths> {
    let paths =
        StoragePaths::resolve_default().context("cannot find the home directory: set HOME")?;
    Ok(StoragePaths { config_file: config_file.unwrap_or(paths.config_file), ..paths })
}

/// Only the default file may be missing: a missing `explicit_path` is probably a typo.
fn read_settings(explicit_path: Option<PathBuf>) -> Result<(Settings, StoragePaths)> {
    let is_default_path = explicit_path.is_none();
    let paths = resolve_paths(explicit_path)?;
    match Settings::read(&paths.config_file) {
        Err(error) if error.is_missing() && is_default_path => Ok((Settings::default(), paths)),
        settings => Ok((settings?, paths)),
    }
}

/// Checks before the run that every output is writable, and replaces no other file in use.
fn register_files(
    paths: &StoragePaths,
    replay: Option<&Path>,
    record: Option<&Path>,
    run: &RunArgs,
) -> Result<FileRegistry> {
    let mut registry = FileRegistry::default();
    if let Some(path) = replay {
        registry.add_input("the replay", path)?;
    }
    registry.add_storage(paths);
    for (option, path) in [
        ("--record", record),
        ("--screenshot", run.display.screenshot.as_deref()),
        ("--video", run.video.as_deref()),
    ] {
        path.map(|path| registry.add_output(option, path)).transpose()?;
    }
    Ok(registry)
}

fn run_bench(args: &BenchArgs, config_file: Option<PathBuf>) -> Result<()> {
    if let Some(path) = &args.display.screenshot {
        let mut registry = FileRegistry::default();
        // `bench` needs no home directory.
        if let Ok(paths) = resolve_paths(config_file) {
            registry.add_storage(&paths);
        }
        registry.add_output("--screenshot", path)?;
    }
    bench::run(args, &catch_interrupt()?)
}

fn run_arcade(
    initial_screen: InitialScreen,
    run: &RunArgs,
    mut settings: Settings,
    paths: StoragePaths,
    recording_paths: Option<RecordingPaths>,
) -> Result<ExitStatus> {
    settings.window.fullscreen |= run.display.fullscreen;
    settings.window.vsync &= !run.display.no_vsync;
    settings.sound.muted = run.display.mute;
    let interrupt = catch_interrupt()?;
    let results =
        RunResults::new(Reporter::to_stdout(run.trace), recording_paths, interrupt.clone());
    match initial_screen {
        InitialScreen::Play(options) if run.is_headless() => {
            headless::run(options.create_session(), run, &settings, results, &interrupt)
        }
        InitialScreen::Replay { replay, .. } if run.is_headless() => {
            headless::run(Session::from_replay(replay.into()), run, &settings, results, &interrupt)
        }
        initial_screen => Ok(windowed::run(
            initial_screen,
            run,
            Services::new(settings, paths, results),
            interrupt,
        )),
    }
}
