use std::sync::atomic::Ordering;

use super::game_run::{GameRun, combine_results};
use super::run_options::ReplayOption;
use super::{AppRunner, Error, Harness, RunOptions, WindowOptions, catch_interrupt, run_app};
use crate::sim::Game;
use crate::storage::disk::FileStorage;

/// Opens a window and plays `game` until it is closed.
///
/// You get the fixed step, letterboxing, a frame cap, and recovery from a lost device. P pauses, as
/// does losing focus, and a click resumes. F11 is fullscreen, and Esc or a termination signal quits.
/// The `sound` feature adds audio output, and `gamepad` adds gamepads.
///
/// Call it once, from the main thread. [`Game`] has an example, and [`run_with`] takes options.
pub fn run(title: &str, game: impl Game) -> Result<(), Error> {
    run_with(RunOptions::new(title), game)
}

/// As [`run`], with `options`.
///
/// If `options` names no replay, the environment variables `QUADCADE_RECORD`, `QUADCADE_PLAY` and
/// `QUADCADE_VERIFY` can. Each has the path for the [`RunOptions`] method of its name.
///
/// In a browser it does not return once the game has started, and the page shows any error.
pub fn run_with(options: RunOptions, game: impl Game) -> Result<(), Error> {
    cfg_select! {
        target_arch = "wasm32" => super::web::page::run_reporting_errors(|| run_game(options, game)),
        _ => run_game(options, game),
    }
}

fn run_game(mut options: RunOptions, game: impl Game) -> Result<(), Error> {
    options.replay = options.replay.or_else(ReplayOption::read_environment);
    if let Some(ReplayOption::Verify(_)) = options.replay {
        return verify_replay(Harness::with_options(options, game)?);
    }
    let default_app_id = || options.window_options.title.to_lowercase().replace(' ', "-");
    let app_id = options.app_id.clone().unwrap_or_else(default_app_id);
    options.storage.get_or_insert_with(|| Box::new(FileStorage::for_app(&app_id)));
    options.seed.get_or_insert_with(|| rand::random::<u32>().into());

    let mut runner = AppRunner::default();
    let (mut game_run, window_options) = GameRun::new(options, game, &mut runner.atlas)?;
    let window_options = WindowOptions { interrupt: catch_interrupt()?, ..window_options };
    let window_result = run_app(&mut game_run, &mut runner, window_options);
    combine_results(window_result, game_run.take_result())
}

fn verify_replay(mut harness: Harness<impl Game>) -> Result<(), Error> {
    let interrupt = catch_interrupt()?;
    while !harness.is_finished() && !interrupt.load(Ordering::Relaxed) {
        harness.step(1).audio().drain_commands();
    }
    let completion = harness.is_finished().ok_or(Error::Interrupted(harness.tick()));
    let tick_count = harness.tick();
    harness.finish().and(completion)?;
    eprintln!("the replay is verified: {tick_count} ticks");
    Ok(())
}
