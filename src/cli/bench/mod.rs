//! `quadcade bench`: an `App` that uses the same loop and pipeline as the arcade.

mod body;
mod collide;
#[cfg(not(target_arch = "wasm32"))]
mod desktop;
mod run;
mod suite;
mod workload;

use std::io;

use super::args::BenchArgs;
use crate::Scene;
use crate::app::{App, AppCommand, FrameContext, Preferences};
use crate::input::{AppEvent, InputAction};
#[cfg(not(target_arch = "wasm32"))]
pub(super) use desktop::run;
pub use run::BenchResult;
use run::BenchRun;
use suite::Suite;
use workload::Workload;

pub(super) struct Bench {
    suite: Suite,
    seed: u64,
    fullscreen: bool,
    current_run: Option<BenchRun>,
    /// `None` until the suite has finished or writing a result has failed.
    outcome: Option<io::Result<()>>,
}

impl Bench {
    pub(super) fn new(args: &BenchArgs) -> Self {
        let (suite, fullscreen) = (Suite::new(args), args.display.fullscreen);
        Self { suite, seed: args.seed, fullscreen, current_run: None, outcome: None }
    }
}

impl App for Bench {
    fn update(&mut self, frame: &mut FrameContext) {
        if let Some(result) = self.current_run.as_mut().and_then(|run| run.update(frame)) {
            match self.suite.record_result(result) {
                Ok(true) => self.current_run = None,
                has_next => self.outcome = Some(has_next.map(drop)),
            }
        }
        if self.outcome.is_some() || frame.events.contains(&AppEvent::Press(InputAction::Back)) {
            frame.commands.push(AppCommand::Quit);
        } else if self.current_run.is_none() {
            let case = self.suite.current_case();
            let workload = Workload::new(case.scene, case.count, self.seed, frame.atlas);
            self.current_run.insert(BenchRun::new(case, workload)).update(frame);
        }
    }

    fn draw(&mut self, scene: &mut Scene) {
        if let Some(run) = &self.current_run {
            run.workload.draw(scene);
        }
    }

    fn preferences(&self) -> Preferences {
        Preferences {
            fullscreen: self.fullscreen,
            vsync: false,
            volume: 0.0,
            ..Preferences::default()
        }
    }
}
