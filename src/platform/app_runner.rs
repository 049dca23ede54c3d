use glam::UVec2;
use web_time::{Duration, Instant};

use crate::app::{App, AppCommand, FrameContext};
use crate::audio::Audio;
use crate::input::AppEvent;
use crate::render::FrameStats;
use crate::scene::{Atlas, Rect};
use crate::sim::FrameMetrics;

/// The state that persists between the frames of an app, in a window or off screen.
#[derive(Default)]
pub struct AppRunner {
    /// The images that the app draws.
    pub atlas: Atlas,
    /// Its commands are kept until the next update.
    pub audio: Audio,
    /// The graphics adapter's name and backend.
    pub adapter: String,
    /// The target's size in the latest frame.
    pub size: UVec2,
    commands: Vec<AppCommand>,
    metrics: FrameMetrics,
    last_update: Option<Instant>,
    update_time: Duration,
}

impl AppRunner {
    /// Updates `app` with the elapsed wall-clock time. Its commands are kept until the next call.
    pub fn update(&mut self, app: &mut dyn App, events: &[AppEvent]) {
        let now = Instant::now();
        let elapsed = self.last_update.map_or(Duration::ZERO, |last| now - last);
        self.commands.clear();
        self.audio.drain_commands();
        app.update(&mut FrameContext {
            elapsed,
            clock: &|| now.elapsed(),
            pixels: Rect::sized(self.size.as_vec2()),
            events,
            metrics: self.metrics,
            adapter: &self.adapter,
            atlas: &mut self.atlas,
            audio: &mut self.audio,
            commands: &mut self.commands,
        });
        self.update_time = now.elapsed();
        self.last_update = (!app.is_idle()).then_some(now);
    }

    /// The app's requests in the latest update.
    pub fn commands(&self) -> &[AppCommand] {
        &self.commands
    }

    /// Sets the next update's `FrameContext::metrics`.
    pub fn record_frame_stats(&mut self, stats: FrameStats) {
        self.metrics = FrameMetrics { cpu: self.update_time + stats.cpu_time, ..stats.into() };
    }

    /// Makes the next update report zero elapsed time, to exclude a delay such as device creation.
    pub(super) fn reset_frame_timer(&mut self) {
        self.last_update = None;
    }
}

impl From<FrameStats> for FrameMetrics {
    fn from(stats: FrameStats) -> Self {
        let FrameStats { submitted, drawn, dropped, draw_calls, cpu_time, gpu_time, .. } = stats;
        Self { cpu: cpu_time, gpu: gpu_time, submitted, drawn, dropped, draw_calls }
    }
}
