//! Measures a frame's GPU time with timestamp queries, without blocking.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use super::FrameStats;

const TIMESTAMP_BYTES: u64 = 2 * wgpu::QUERY_SIZE as u64;
/// Timing stalls some drivers, so only one frame in this many is timed.
const FRAMES_PER_SAMPLE: u32 = 8;

pub(super) struct GpuTimer {
    queries: wgpu::QuerySet,
    resolve_buffer: wgpu::Buffer,
    readback_buffer: wgpu::Buffer,
    nanoseconds_per_tick: f64,
    is_mapped: Arc<AtomicBool>,
    frames_to_skip: u32,
    /// Of the last frame that was timed, until `poll_sample` returns it.
    sampled_stats: Option<FrameStats>,
}

impl GpuTimer {
    /// `None` if the device lacks `TIMESTAMP_QUERY`.
    pub(super) fn new(device: &wgpu::Device, queue: &wgpu::Queue) -> Option<Self> {
        use wgpu::BufferUsages as Usage;
        let create_buffer = |usage| {
            device.create_buffer(&wgpu::BufferDescriptor {
                label: Some("timestamps"),
                size: TIMESTAMP_BYTES,
                usage,
                mapped_at_creation: false,
            })
        };
        device.features().contains(wgpu::Features::TIMESTAMP_QUERY).then(|| Self {
            queries: device.create_query_set(&wgpu::QuerySetDescriptor {
                label: Some("timestamps"),
                ty: wgpu::QueryType::Timestamp,
                count: 2,
            }),
            resolve_buffer: create_buffer(Usage::QUERY_RESOLVE | Usage::COPY_SRC),
            readback_buffer: create_buffer(Usage::MAP_READ | Usage::COPY_DST),
            nanoseconds_per_tick: queue.get_timestamp_period().into(),
            is_mapped: Arc::default(),
            frames_to_skip: 2,
            sampled_stats: None,
        })
    }

    /// Returns the timestamp writes of a sampled frame. Call `resolve_queries` after its pass.
    pub(super) fn get_timestamp_writes(&self) -> Option<wgpu::RenderPassTimestampWrites<'_>> {
        (self.sampled_stats.is_none() && self.frames_to_skip == 0).then_some(
            wgpu::RenderPassTimestampWrites {
                query_set: &self.queries,
                beginning_of_pass_write_index: Some(0),
                end_of_pass_write_index: Some(1),
            },
        )
    }

    pub(super) fn resolve_queries(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        stats: FrameStats,
    ) {
        self.sampled_stats = Some(stats);
        encoder.resolve_query_set(&self.queries, 0..2, &self.resolve_buffer, 0);
        encoder.copy_buffer_to_buffer(
            &self.resolve_buffer,
            0,
            &self.readback_buffer,
            0,
            TIMESTAMP_BYTES,
        );
        let is_mapped = self.is_mapped.clone();
        encoder.map_buffer_on_submit(
            &self.readback_buffer,
            wgpu::MapMode::Read,
            ..,
            move |result| {
                is_mapped.store(result.is_ok(), Ordering::Release);
            },
        );
        self.frames_to_skip = FRAMES_PER_SAMPLE;
    }

    /// Call before each frame. Returns a timed frame and its duration, once, when they have arrived.
    pub(super) fn poll_sample(&mut self) -> Option<(FrameStats, Duration)> {
        self.frames_to_skip = self.frames_to_skip.saturating_sub(1);
        self.is_mapped.swap(false, Ordering::Acquire).then_some(())?;
        let tick_count = self.readback_buffer.get_mapped_range(..).map_or(0, |bytes| {
            let [start, end]: [u64; 2] = bytemuck::pod_read_unaligned(&bytes);
            end.saturating_sub(start)
        });
        self.readback_buffer.unmap();
        let duration = Duration::from_nanos((tick_count as f64 * self.nanoseconds_per_tick) as u64);
        // Some drivers advertise timestamp queries but return a constant.
        self.sampled_stats.take().zip((tick_count > 0).then_some(duration))
    }
}
