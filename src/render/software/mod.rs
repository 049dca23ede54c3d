//! Every workaround for a software driver. None is active on a hardware GPU.

#[cfg(feature = "window")]
pub(super) mod present_thread;

pub(super) fn is_software(device: &wgpu::Device) -> bool {
    device.adapter_info().device_type == wgpu::DeviceType::Cpu
}

/// Mesa's software Vulkan, which reports the name of the rasteriser that it shares with Mesa's GL.
pub(super) fn is_lavapipe(device: &wgpu::Device) -> bool {
    let info = device.adapter_info();
    info.backend == wgpu::Backend::Vulkan && info.driver == "llvmpipe"
}

/// Lavapipe has a fast path for rectangles on such a target, which beats two slanted triangles up to
/// this size. On any other driver, drawing a rotated box as its bounds would only shade more pixels.
pub(super) fn get_max_aabb_path_side(
    device: &wgpu::Device,
    format: wgpu::TextureFormat,
    sample_count: u32,
) -> f64 {
    let has_fast_path =
        is_lavapipe(device) && format == wgpu::TextureFormat::Bgra8Unorm && sample_count == 1;
    if has_fast_path { 36.0 } else { 0.0 }
}

pub(super) fn get_driver_profile(device: &wgpu::Device) -> super::cull::DriverProfile {
    let runs_on_cpu = is_software(device);
    super::cull::DriverProfile {
        seconds_per_quad: if runs_on_cpu { 5e-7 } else { 1e-9 },
        runs_on_cpu,
    }
}
