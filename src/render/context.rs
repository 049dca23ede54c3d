//! Device creation, and its options.

use std::panic::{self, AssertUnwindSafe};

use glam::UVec2;

use super::adapter::describe_adapter;
use super::device_monitor::DeviceMonitor;
use super::{Cull, GpuError};

/// Which adapter to draw with, and how.
#[derive(Clone, Debug, Default)]
pub struct GpuOptions {
    /// Part of an adapter's name or backend, in any case. Of the adapters that match, or of
    /// all without it, the fastest one that works is used.
    pub adapter: Option<String>,
    /// When to cull occluded quads.
    pub cull: Cull,
}

#[derive(Clone)]
pub(super) struct GpuContext {
    pub adapter: wgpu::Adapter,
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
    pub monitor: DeviceMonitor,
}

impl GpuContext {
    /// Blocks, so it must not be called for a WebGPU adapter.
    pub(super) fn new(adapter: wgpu::Adapter) -> Result<Self, GpuError> {
        // wgpu panics if a Vulkan driver or layer refuses a feature that it advertised.
        panic::catch_unwind(AssertUnwindSafe(|| pollster::block_on(Self::request(adapter))))
            .map_err(|_| GpuError::from_cause("device creation panicked"))?
    }

    pub(super) async fn request(adapter: wgpu::Adapter) -> Result<Self, GpuError> {
        let supported = adapter.limits();
        let descriptor = wgpu::DeviceDescriptor {
            required_features: adapter.features() & wgpu::Features::TIMESTAMP_QUERY,
            required_limits: wgpu::Limits {
                max_buffer_size: supported.max_buffer_size,
                ..wgpu::Limits::downlevel_webgl2_defaults().using_resolution(supported)
            },
            memory_hints: wgpu::MemoryHints::MemoryUsage,
            ..Default::default()
        };
        let (device, queue) = adapter.request_device(&descriptor).await.map_err(|error| {
            GpuError::from_cause(format_args!("device creation failed: {error}"))
        })?;
        let monitor = DeviceMonitor::for_device(&device);
        Ok(Self { adapter, device, queue, monitor })
    }

    pub(super) fn max_texture_side(&self) -> u32 {
        self.device.limits().max_texture_dimension_2d
    }

    pub(super) fn check_size(&self, size: UVec2) -> Result<(), GpuError> {
        let limit = self.max_texture_side();
        let is_valid = size.min_element() > 0 && size.max_element() <= limit;
        if is_valid { Ok(()) } else { Err(GpuError::InvalidSize { size, limit }) }
    }

    pub(super) fn adapter_name(&self) -> String {
        describe_adapter(&self.adapter.get_info())
    }

    /// Blocks until one submission, or with `None` every one, has finished. A browser cannot
    /// block, and paces frames itself.
    pub(super) fn wait_for_submission(
        &self,
        submission_index: Option<wgpu::SubmissionIndex>,
    ) -> Result<(), GpuError> {
        let poll_type = match cfg!(target_arch = "wasm32") {
            true => wgpu::PollType::Poll,
            false => wgpu::PollType::Wait { submission_index, timeout: None },
        };
        self.monitor
            .run_checked(|| self.device.poll(poll_type).map(drop).map_err(GpuError::from_cause))
    }
}
