use std::ops::ControlFlow;
use std::time::Duration;

/// The simulation rate, which is independent of the frame rate.
pub const TICKS_PER_SECOND: u32 = 60;
/// The length of a tick in seconds.
pub const TICK: f32 = 1.0 / TICKS_PER_SECOND as f32;

/// Longer frames are clamped: below 10 frames a second the simulation slows down, instead of
/// accumulating a backlog.
const MAX_FRAME_TIME: Duration = Duration::from_millis(100);
/// No tick starts after this much of a frame has been spent on ticks, so that input is still
/// handled when the simulation is slower than real time.
const STEP_TIME_BUDGET: Duration = Duration::from_millis(25);
/// The accumulator counts sixtieths of a nanosecond, so that a tick is an integer.
const UNITS_PER_TICK: u64 = 1_000_000_000;

/// Reads a monotonic clock with any origin. The caller supplies it, since `sim` has no system clock.
pub type Clock<'clock> = &'clock dyn Fn() -> Duration;

/// Converts frame times to ticks.
#[derive(Clone, Copy, Debug)]
pub struct FixedTimestep {
    /// Simulated time per unit of real time.
    pub speed: f64,
    accumulator: u64,
}

impl Default for FixedTimestep {
    fn default() -> Self {
        Self { speed: 1.0, accumulator: 0 }
    }
}

impl FixedTimestep {
    /// Adds `elapsed` to the accumulator, and passes the due ticks to [`run_ticks`]. Ticks that do
    /// not run are discarded.
    pub fn run_due_ticks(
        &mut self,
        elapsed: Duration,
        clock: Clock,
        step: impl FnMut() -> ControlFlow<()>,
    ) {
        let units = elapsed.min(MAX_FRAME_TIME).as_nanos() as u64 * u64::from(TICKS_PER_SECOND);
        self.accumulator = self.accumulator.saturating_add((units as f64 * self.speed) as u64);
        let due_count = self.accumulator / UNITS_PER_TICK;
        self.accumulator %= UNITS_PER_TICK;
        run_ticks(due_count.try_into().unwrap_or(u32::MAX), clock, step);
    }

    /// The fraction of the next tick that has elapsed, from 0 to 1.
    pub fn interpolation_factor(&self) -> f32 {
        self.accumulator as f32 / UNITS_PER_TICK as f32
    }
}

/// Calls `step` up to `tick_count` times, until it breaks or the frame's time budget is spent.
pub fn run_ticks(tick_count: u32, clock: Clock, mut step: impl FnMut() -> ControlFlow<()>) {
    let deadline = clock() + STEP_TIME_BUDGET;
    for _ in 0..tick_count {
        if step().is_break() || clock() > deadline {
            break;
        }
    }
}
