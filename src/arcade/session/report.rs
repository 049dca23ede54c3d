//! The JSON line that summarises a run.

use std::io::{self, IsTerminal, Write};
use std::num::NonZeroU32;

use serde::Serialize;

use super::{Session, compute_summary_hash};
use crate::games::{GameId, Phase};
use crate::host::StateHash;

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Report {
    pub game: GameId,
    pub tick: u32,
    pub phase: Phase,
    pub score: u64,
    pub player: [f32; 2],
    pub hazards: usize,
    pub hits: u64,
    pub hash: StateHash,
}

impl Report {
    pub fn from_session(session: &Session) -> Self {
        let (world, status) = (session.world(), session.world().status());
        Self {
            game: session.rules().game(),
            tick: status.tick,
            phase: status.phase,
            score: status.score,
            player: world.player_position().to_array(),
            hazards: world.hazard_count(),
            hits: status.hits,
            hash: compute_summary_hash(world),
        }
    }
}

/// Writes the reports of each run, at most one per tick.
pub struct Reporter {
    output: Box<dyn Write>,
    is_terminal: bool,
    trace_interval: Option<NonZeroU32>,
    last_tick: Option<u32>,
    error: Option<io::Error>,
}

impl Reporter {
    pub fn to_stdout(trace_interval: Option<NonZeroU32>) -> Self {
        Self { is_terminal: io::stdout().is_terminal(), trace_interval, ..Self::new(io::stdout()) }
    }

    pub fn new(output: impl Write + 'static) -> Self {
        let output = Box::new(output);
        Self { output, is_terminal: false, trace_interval: None, last_tick: None, error: None }
    }

    pub fn begin_run(&mut self, session: &Session) {
        self.last_tick = None;
        self.trace_tick(session);
    }

    /// Call after each tick.
    pub fn trace_tick(&mut self, session: &Session) {
        if self.trace_interval.is_some_and(|interval| session.tick().is_multiple_of(interval.get()))
        {
            self.write_report(session);
        }
    }

    /// Writes the final report, unless the user ended the run and the output is a terminal.
    pub fn end_run(&mut self, session: &Session, ended_by_user: bool) {
        if !(ended_by_user && self.is_terminal) {
            self.write_report(session);
        }
    }

    /// Whether a write has failed. The caller should then stop the run.
    pub fn is_closed(&self) -> bool {
        self.error.is_some()
    }

    pub fn take_error(&mut self) -> Option<io::Error> {
        self.error.take()
    }

    fn write_report(&mut self, session: &Session) {
        if self.error.is_none() && self.last_tick < Some(session.tick()) {
            self.last_tick = Some(session.tick());
            let result = serde_json::to_writer(&mut self.output, &Report::from_session(session));
            self.error = result.map_err(io::Error::from).and_then(|()| writeln!(self.output)).err();
        }
    }
}
