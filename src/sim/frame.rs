use std::time::Duration;

use glam::UVec2;

/// Timings and quad counts of the previous frame.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct FrameMetrics {
    /// Time spent updating, building the scene and recording the upload. Excludes driver time.
    pub cpu: Duration,
    /// Time spent on the GPU, if the adapter can measure it.
    pub gpu: Option<Duration>,
    /// Quads that were pushed and in view.
    pub submitted: usize,
    /// Quads that remained after culling.
    pub drawn: usize,
    /// Quads over the device's buffer limit.
    pub dropped: usize,
    /// One, plus one for each render target that was drawn to.
    pub draw_calls: u32,
}

/// The parameters of [`Game::draw_frame`](crate::Game::draw_frame). They are not recorded, so a
/// step cannot read them.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Frame {
    /// The interpolation factor, from 0 (the state before the last step) to 1 (the current one).
    pub blend: f32,
    /// The window's size in pixels.
    pub window_size: UVec2,
    /// The time since the previous frame. It is zero after an idle period, and in a `Harness`.
    pub frame_time: Duration,
    /// The metrics of the previous frame. They are zero in a `Harness`.
    pub metrics: FrameMetrics,
}

impl Frame {
    /// A frame of the current state, without interpolation or timings.
    pub fn new(window_size: UVec2) -> Self {
        Self {
            blend: 1.0,
            window_size,
            frame_time: Duration::ZERO,
            metrics: FrameMetrics::default(),
        }
    }
}
