//! Runs a game or a replay as fast as possible, without a window.

use std::path::Path;

use anyhow::{Result, bail};
use indicatif::ProgressBar;

use super::args::RunArgs;
use super::exit_status::{ExitStatus, report_errors};
use super::progress::{create_progress_bar, update_tick_progress};
use super::screenshot::HeadlessRenderer;
use super::usage_error::UsageError;
use super::video::{DEFAULT_FPS, Video};
use crate::arcade::session::{Session, SessionView};
use crate::arcade::storage::Settings;
use crate::arcade::{RunResults, SessionKind, print_message};
use crate::platform::Interrupt;

const DEFAULT_TICKS: u32 = 3600;

pub(super) fn run(
    mut session: Session,
    args: &RunArgs,
    settings: &Settings,
    mut results: RunResults,
    interrupt: &Interrupt,
) -> Result<ExitStatus> {
    let replay_ticks = session.replay().map(|replay| replay.ticks);
    let last_tick = [args.ticks, replay_ticks].into_iter().flatten().min().unwrap_or(DEFAULT_TICKS);
    if let Some(from) = args.from.filter(|&from| from > last_tick) {
        bail!(UsageError(format!("--from {from} is past the run's {last_tick} ticks")));
    }
    // Opened first, so that a missing adapter is reported before the run.
    let display = &args.display;
    let open_renderer =
        || HeadlessRenderer::new(display.size_or_default(), &display.gpu_options(), settings);
    let needs_renderer = display.screenshot.is_some() || args.video.is_some();
    let mut renderer = needs_renderer.then(open_renderer).transpose()?;
    if results.is_recording() {
        session.start_recording();
    }
    let mut session_view = SessionView::without_sprites(session);

    let progress = match args.trace {
        Some(_) => ProgressBar::hidden(),
        None => create_progress_bar(last_tick, "ticks"),
    };
    let is_complete = simulate_session(&mut session_view, last_tick, &mut results, progress);
    if !is_complete && replay_ticks.is_none() && !results.reporter.is_closed() {
        print_message(format_args!("stopped at tick {}", session_view.session.tick()));
    }
    let kind =
        replay_ticks.map_or(SessionKind::Unattended, |_| SessionKind::VerifiedReplay { last_tick });
    results.finish_session(&mut session_view.session, kind, false);
    results.close(None);
    results.flush_notices();

    let mut errors = results.take_errors();
    if let (Some(renderer), Some(path)) = (&mut renderer, &display.screenshot) {
        errors.extend(renderer.save_final_frame(&mut session_view, path).err());
    }
    if let (Some(renderer), Some(path)) = (&mut renderer, &args.video) {
        errors.extend(write_video(path, &session_view.session, renderer, args, interrupt).err());
    }
    Ok(report_errors(errors))
}

/// Steps until `last_tick` or the end of the session. Returns false if it was interrupted first.
fn simulate_session(
    session_view: &mut SessionView,
    last_tick: u32,
    results: &mut RunResults,
    progress: ProgressBar,
) -> bool {
    results.reporter.begin_run(&session_view.session);
    while session_view.session.tick() < last_tick && !session_view.session.is_finished() {
        if results.is_interrupted() {
            return false;
        }
        session_view.step();
        let session = &session_view.session;
        results.reporter.trace_tick(session);
        update_tick_progress(&progress, session.tick(), session.world().hazard_count());
    }
    true
}

/// Simulates `finished_session` again and encodes it, because APNG stores the frame count before
/// the first frame.
fn write_video(
    path: &Path,
    finished_session: &Session,
    renderer: &mut HeadlessRenderer,
    args: &RunArgs,
    interrupt: &Interrupt,
) -> Result<()> {
    let (from, fps) = (args.from.unwrap_or(0), args.fps.unwrap_or(DEFAULT_FPS));
    if from > finished_session.tick() {
        bail!(
            "no video was written: the run ended at tick {}, before --from {from}",
            finished_session.tick()
        );
    }
    let video = Video {
        size: args.display.size_or_default(),
        fps,
        first_tick: from,
        last_tick: finished_session.tick(),
        is_game_over: finished_session.world().status().is_over(),
        is_compact: args.compact,
    };
    let progress = create_progress_bar(video.count_frames(), "frames");
    video.write_file(path, finished_session.rewound(), renderer, interrupt, |_| progress.inc(1))
}
