//! Renders a complete frame on a device that this crate owns: prepare, clear, draw, submit.

use std::time::Duration;

use super::context::GpuContext;
use super::gpu_timer::GpuTimer;
use super::texture::{begin_cleared_pass, get_target_size};
use super::{Cull, FrameStats, GpuError, Renderer};
use crate::scene::{Atlas, Scene};

pub(super) struct FrameRenderer {
    pub renderer: Renderer,
    /// For unculled and for culled frames, so that a one-frame trial of either mode is timed.
    timers: Option<[GpuTimer; 2]>,
    latest_gpu_time: Option<Duration>,
    /// The last two submissions, the older first.
    in_flight: [Option<wgpu::SubmissionIndex>; 2],
    pub gpu: GpuContext,
}

impl FrameRenderer {
    pub(super) fn new(gpu: GpuContext, format: wgpu::TextureFormat, cull: Cull) -> Self {
        let mut renderer = Renderer::new(&gpu.device, &gpu.queue, format);
        renderer.set_cull(cull);
        let create_timer = || GpuTimer::new(&gpu.device, &gpu.queue);
        let timers = create_timer().zip(create_timer()).map(Into::into);
        Self { renderer, timers, latest_gpu_time: None, in_flight: [None, None], gpu }
    }

    pub(super) fn render_frame(
        &mut self,
        target: &wgpu::TextureView,
        atlas: &Atlas,
        draw: impl FnOnce(&mut Scene),
    ) -> Result<FrameStats, GpuError> {
        let (encoder, stats) = self.record_frame(target, atlas, draw)?;
        self.submit(encoder).map(|_| stats)
    }

    /// Records a frame. The caller may append commands before it calls `submit`.
    pub(super) fn record_frame(
        &mut self,
        target: &wgpu::TextureView,
        atlas: &Atlas,
        draw: impl FnOnce(&mut Scene),
    ) -> Result<(wgpu::CommandEncoder, FrameStats), GpuError> {
        self.renderer.check_atlas(atlas)?;
        // Running at most two frames ahead bounds both staging memory and input latency.
        if let Some(oldest) = self.in_flight[0].take() {
            self.gpu.wait_for_submission(Some(oldest))?;
        }

        for (stats, gpu_time) in self.timers.iter_mut().flatten().filter_map(GpuTimer::poll_sample)
        {
            self.renderer.report_gpu_time(stats, gpu_time);
            self.latest_gpu_time = Some(gpu_time);
        }

        let mut encoder = self.gpu.device.create_command_encoder(&Default::default());
        self.renderer.prepare(&mut encoder, atlas, get_target_size(target), draw);
        let is_culled = self.renderer.is_culled();
        let timer = self.timers.as_mut().map(|timers| &mut timers[usize::from(is_culled)]);
        let timestamp_writes = timer.as_deref().and_then(GpuTimer::get_timestamp_writes);
        let is_timed = timestamp_writes.is_some();
        let mut pass =
            begin_cleared_pass(&mut encoder, target, self.renderer.clear_color(), timestamp_writes);
        let stats = self.renderer.draw(&mut pass);
        drop(pass);
        if let Some(timer) = timer.filter(|_| is_timed) {
            timer.resolve_queries(&mut encoder, stats);
        }
        Ok((encoder, FrameStats { gpu_time: self.latest_gpu_time, ..stats }))
    }

    pub(super) fn submit(
        &mut self,
        encoder: wgpu::CommandEncoder,
    ) -> Result<Option<wgpu::SubmissionIndex>, GpuError> {
        let submission = self.gpu.queue.submit([encoder.finish()]);
        self.in_flight = [self.in_flight[1].take(), submission.clone()];
        self.gpu.monitor.check_device().map(|()| submission)
    }
}
