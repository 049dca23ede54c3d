//! Ends sessions. Every runner and every cause of an exit goes through `finish_session` and
//! `close`.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::anyhow;

use super::message::print_message;
use super::session::{Replay, Reporter, Session};
use super::storage::{RecordingPaths, ReplayQueue, SaveError, ScoreEntry, ScoreStore, replay_file};
use crate::games::LeaderboardId;

/// What must be saved or checked at the end of a session, besides its report and `--record`.
pub enum SessionKind<'store> {
    /// An autopilot, stress or headless run: nothing.
    Unattended,
    /// The last replay is saved, and the score if there is a `leaderboard`.
    Player { scores: &'store mut ScoreStore, leaderboard: Option<LeaderboardId>, is_restart: bool },
    /// A replay from the menu. A divergence is only a warning.
    ViewedReplay,
    /// A replay from the command line. It fails if it diverges, or is interrupted before
    /// `last_tick`.
    VerifiedReplay { last_tick: u32 },
}

pub struct Notice {
    pub text: String,
    /// `take_errors` returns a failure too, so it need not be printed now.
    pub is_failure: bool,
}

/// The reports, saved files and errors of all sessions of the process.
pub struct RunResults {
    pub reporter: Reporter,
    recording_paths: Option<RecordingPaths>,
    interrupt: Arc<AtomicBool>,
    has_recording: bool,
    last_run_number: u32,
    last_replay: Option<Replay>,
    unsaved_replays: ReplayQueue,
    notices: Vec<Notice>,
    errors: Vec<anyhow::Error>,
}

impl RunResults {
    pub fn new(
        reporter: Reporter,
        recording_paths: Option<RecordingPaths>,
        interrupt: Arc<AtomicBool>,
    ) -> Self {
        Self {
            reporter,
            recording_paths,
            interrupt,
            has_recording: false,
            last_run_number: 0,
            last_replay: None,
            unsaved_replays: ReplayQueue::default(),
            notices: Vec::new(),
            errors: Vec::new(),
        }
    }

    /// Whether games must be recorded for `--record`.
    pub fn is_recording(&self) -> bool {
        self.recording_paths.is_some()
    }

    /// The player's latest run in this process, whether or not it could be saved.
    pub fn last_replay(&self) -> Option<&Replay> {
        self.last_replay.as_ref()
    }

    /// Whether a termination signal has arrived or stdout has failed.
    pub fn is_interrupted(&self) -> bool {
        self.interrupt.load(Ordering::Relaxed) || self.reporter.is_closed()
    }

    /// Reports, verifies and saves `session`. Returns its leaderboard rank, if it has one.
    pub fn finish_session(
        &mut self,
        session: &mut Session,
        kind: SessionKind,
        ended_by_user: bool,
    ) -> Option<usize> {
        log::info!(
            "{} session with seed {} ended at tick {}",
            session.rules().game(),
            session.seed(),
            session.tick()
        );
        self.reporter.end_run(session, ended_by_user);
        self.verify_replay(session, &kind);
        let replay = session.take_recording()?;
        if let Some(warning) = session.get_truncation_warning(&replay) {
            self.add_warning(warning);
        }
        self.queue_recording(&replay);
        let mut rank = None;
        if let SessionKind::Player { scores, leaderboard, is_restart } = kind {
            self.queue_last_replay(scores, &replay, is_restart);
            let entry =
                leaderboard.and_then(|leaderboard| create_score_entry(session, leaderboard));
            rank = entry.and_then(|entry| scores.add_score(entry, Some(replay)));
            scores.take_warnings().into_iter().for_each(|warning| self.add_warning(warning));
        }
        for error in self.unsaved_replays.flush() {
            self.add_warning(error.to_string());
        }
        rank
    }

    /// Retries every failed save. Whatever is still unsaved becomes an error.
    pub fn close(&mut self, scores: Option<&mut ScoreStore>) {
        let mut save_errors = self.unsaved_replays.flush();
        if let Some(scores) = scores {
            save_errors.extend(scores.flush());
            scores.take_warnings().into_iter().for_each(|warning| self.add_warning(warning));
        }
        for error in save_errors {
            self.notices.retain(|notice| notice.text != error.to_string());
            self.errors.push(error.into());
        }
        if let Some(paths) = self.recording_paths.as_ref().filter(|_| !self.has_recording) {
            self.add_warning(format!(
                "No run was played, so {} was not written",
                paths.first_path().display()
            ));
        }
        let stdout_error = self.reporter.take_error().map(anyhow::Error::from);
        self.errors
            .extend(stdout_error.map(|error| error.context("cannot write to standard output")));
    }

    /// Prints the warnings since the previous call, and returns them with the new failures.
    pub fn flush_notices(&mut self) -> Vec<Notice> {
        let warnings = self.notices.iter().filter(|notice| !notice.is_failure);
        warnings.for_each(|notice| print_message(&notice.text));
        std::mem::take(&mut self.notices)
    }

    /// The reasons for the process to fail. Complete after `close`.
    pub fn take_errors(&mut self) -> Vec<anyhow::Error> {
        std::mem::take(&mut self.errors)
    }

    fn add_warning(&mut self, text: String) {
        self.notices.push(Notice { text, is_failure: false });
    }

    fn add_failure(&mut self, error: anyhow::Error) {
        self.notices.push(Notice { text: error.to_string(), is_failure: true });
        self.errors.push(error);
    }

    fn verify_replay(&mut self, session: &Session, kind: &SessionKind) {
        let tick = session.tick();
        match (kind, session.get_divergence_error()) {
            (SessionKind::VerifiedReplay { .. }, Some(error)) => self.add_failure(anyhow!(error)),
            (_, Some(error)) => self.add_warning(error.to_string()),
            (&SessionKind::VerifiedReplay { last_tick }, None)
                if self.is_interrupted() && tick < last_tick && !session.is_finished() =>
            {
                self.add_failure(anyhow!("the replay was interrupted at tick {tick} of {last_tick}, so it is not verified"));
            }
            (_, None) => {}
        }
    }

    fn queue_recording(&mut self, replay: &Replay) {
        let Some(paths) = &mut self.recording_paths else { return };
        let is_first = !std::mem::replace(&mut self.has_recording, true);
        if replay.ticks == 0 && !is_first {
            return;
        }
        if paths.is_stream() {
            // Not retried, since part of it may have been written.
            if let Err(error) = replay_file::write(paths.first_path(), replay) {
                self.add_failure(SaveError::Replay(error).into());
            }
            return;
        }
        // An empty run does not use up the first path.
        let path =
            if replay.ticks == 0 { paths.first_path().into() } else { paths.allocate_path() };
        if path != paths.first_path() {
            let first_path = paths.first_path().display();
            let warning = format!(
                "{first_path} has an earlier run, so this one is recorded in {}",
                path.display()
            );
            self.add_warning(warning);
        }
        self.unsaved_replays.push(path, replay.clone());
    }

    fn queue_last_replay(&mut self, scores: &ScoreStore, replay: &Replay, is_restart: bool) {
        if replay.ticks == 0 {
            return;
        }
        self.last_run_number = if is_restart { self.last_run_number + 1 } else { 1 };
        let path = scores.paths().last_replay_path(self.last_run_number);
        if path != scores.paths().last_replay_path(1) {
            // Not a toast, which would cover the game after every restart.
            print_message(format_args!("The replay of this restart goes to {}", path.display()));
        }
        self.last_replay = Some(replay.clone());
        self.unsaved_replays.push(path, replay.clone());
    }
}

/// `None` for a score of 0.
fn create_score_entry(
    session: &Session,
    LeaderboardId { game, mode }: LeaderboardId,
) -> Option<ScoreEntry> {
    let score = session.world().status().score;
    let now = jiff::Timestamp::now();
    let date = now.round(jiff::Unit::Second).unwrap_or(now);
    (score > 0).then(|| ScoreEntry { game, mode, score, date, seed: session.seed() })
}
