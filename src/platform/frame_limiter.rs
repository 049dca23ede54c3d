//! Schedules frames. Limits their rate where vsync does not block: hidden windows, virtual
//! displays and some drivers.

use web_time::{Duration, Instant};

const DEFAULT_REFRESH_MILLIHERTZ: u32 = 60_000;
/// The period is slightly shorter than the refresh interval, so a blocking vsync takes precedence.
const FRAME_PERIOD_FACTOR: f64 = 0.98;
/// Wayland and Windows withhold redraws from a hidden window, and send no `Occluded` event.
/// A browser does send one, so there a late redraw is only a slow frame.
const REDRAW_TIMEOUT: Duration =
    Duration::from_millis(if cfg!(target_arch = "wasm32") { 5000 } else { 50 });

#[derive(Debug, PartialEq)]
pub(super) enum FrameStatus {
    NotDue {
        due_time: Instant,
    },
    /// Request a redraw, and wait for it until `deadline`.
    Due {
        deadline: Instant,
    },
    /// The requested redraw has not arrived, so the window is presumed hidden.
    RedrawTimedOut,
}

pub(super) struct FrameLimiter {
    period: Duration,
    /// Whether the window system paces vsync frames itself, at the monitor's refresh rate.
    has_frame_callbacks: bool,
    next_frame_time: Instant,
    redraw_deadline: Option<Instant>,
}

impl FrameLimiter {
    pub(super) fn new(now: Instant, has_frame_callbacks: bool) -> Self {
        let period = get_period(None);
        Self { period, has_frame_callbacks, next_frame_time: now, redraw_deadline: None }
    }

    pub(super) fn set_refresh_rate(&mut self, millihertz: Option<u32>) {
        self.period = get_period(millihertz);
    }

    /// Call this only while a frame is needed: it starts the redraw timeout.
    pub(super) fn poll_status(&mut self, now: Instant) -> FrameStatus {
        if now < self.next_frame_time {
            return FrameStatus::NotDue { due_time: self.next_frame_time };
        }
        let deadline = *self.redraw_deadline.get_or_insert(now + REDRAW_TIMEOUT);
        if now < deadline { FrameStatus::Due { deadline } } else { FrameStatus::RedrawTimedOut }
    }

    pub(super) fn is_redraw_requested(&self) -> bool {
        self.redraw_deadline.is_some()
    }

    pub(super) fn handle_redraw(&mut self) {
        self.redraw_deadline = None;
    }

    /// Schedules the frame after the one that began at `start_time`. Wake-up latency does not
    /// accumulate, and missed frames are skipped.
    pub(super) fn schedule_next_frame(
        &mut self,
        start_time: Instant,
        vsync: bool,
        is_presented: bool,
    ) {
        let is_capped = !is_presented || (vsync && !self.has_frame_callbacks);
        let next = self.next_frame_time + self.period;
        self.next_frame_time = match is_capped {
            false => start_time,
            true if (start_time..=start_time + self.period).contains(&next) => next,
            true => start_time + self.period,
        };
    }
}

fn get_period(millihertz: Option<u32>) -> Duration {
    // Virtual displays report zero.
    let millihertz =
        millihertz.filter(|&rate| rate >= 20_000).unwrap_or(DEFAULT_REFRESH_MILLIHERTZ);
    Duration::from_secs_f64(FRAME_PERIOD_FACTOR * 1000.0 / f64::from(millihertz))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The vsync frames in one second, if redraws are available at 240 Hz.
    fn count_frames(has_frame_callbacks: bool, refresh_millihertz: Option<u32>) -> usize {
        let start_time = Instant::now();
        let mut limiter = FrameLimiter::new(start_time, has_frame_callbacks);
        limiter.set_refresh_rate(refresh_millihertz);
        let mut frame_count = 0;
        for now in (0..240).map(|index| start_time + Duration::from_secs(1) * index / 240) {
            if let FrameStatus::Due { .. } = limiter.poll_status(now) {
                limiter.handle_redraw();
                limiter.schedule_next_frame(now, true, true);
                frame_count += 1;
            }
        }
        frame_count
    }

    #[test]
    fn frame_rate_follows_reported_refresh_rate() {
        assert_eq!(count_frames(false, None), 61);
        assert_eq!(count_frames(false, Some(120_000)), 122);
    }

    #[test]
    fn frame_callbacks_are_not_capped_with_unknown_refresh_rate() {
        assert_eq!(count_frames(true, None), 240);
    }
}
