//! Surface configuration, texture acquisition and surface recovery.

use std::sync::Arc;

use glam::uvec2;
use wgpu::CurrentSurfaceTexture as Acquired;
use wgpu::TextureFormat;

use super::PresentOptions;
use crate::render::GpuError;
use crate::render::context::GpuContext;

/// After this many consecutive frames without a usable surface, the adapter counts as failed.
const MAX_FAILED_FRAMES: u32 = 30;

pub(in crate::render) struct Swapchain {
    // Dropped in this order: the surface must go before the device and the window.
    surface: Option<wgpu::Surface<'static>>,
    pub gpu: GpuContext,
    instance: wgpu::Instance,
    window: Arc<dyn wgpu::WindowHandle>,
    config: wgpu::SurfaceConfiguration,
    is_configured: bool,
    failed_frame_count: u32,
}

impl Swapchain {
    /// Creates a surface for `window`, and calls `get_context` if `adapter` supports it. The surface
    /// is not yet configured.
    pub(in crate::render) fn new(
        instance: &wgpu::Instance,
        window: Arc<dyn wgpu::WindowHandle>,
        adapter: wgpu::Adapter,
        get_context: impl FnOnce(wgpu::Adapter) -> Result<GpuContext, GpuError>,
    ) -> Result<Self, GpuError> {
        let surface = create_surface(instance, &window)?;
        let mut config = surface
            .get_default_config(&adapter, 1, 1)
            .ok_or_else(|| GpuError::from_cause("presentation to this window is not supported"))?;
        config.format = choose_format(&surface.get_capabilities(&adapter).formats);
        let gpu = get_context(adapter)?;
        let downlevel_flags = gpu.adapter.get_downlevel_capabilities().flags;
        if config.format.has_srgb_suffix()
            && downlevel_flags.contains(wgpu::DownlevelFlags::SURFACE_VIEW_FORMATS)
        {
            config.view_formats.push(config.format.remove_srgb_suffix());
        }
        let instance = instance.clone();
        Ok(Self {
            surface: Some(surface),
            gpu,
            instance,
            window,
            config,
            is_configured: false,
            failed_frame_count: 0,
        })
    }

    /// The format that frames are drawn as.
    pub(in crate::render) fn format(&self) -> TextureFormat {
        *self.config.view_formats.first().unwrap_or(&self.config.format)
    }

    /// Configures the surface now, to find out whether this adapter can present to it.
    pub(in crate::render) fn configure(&mut self, options: PresentOptions) -> Result<(), GpuError> {
        self.set_options(options);
        self.get_configured_surface().map(drop)
    }

    /// The next surface texture, or `None` if this frame must be skipped.
    pub(in crate::render) fn acquire_frame(
        &mut self,
        options: PresentOptions,
    ) -> Result<Option<wgpu::SurfaceTexture>, GpuError> {
        self.set_options(options);
        match acquire_with_retry(self) {
            Ok(frame) => {
                self.failed_frame_count = 0;
                Ok(frame)
            }
            Err(error) => {
                log::debug!("frame skipped: {}", error.describe_cause());
                self.failed_frame_count += 1;
                if self.failed_frame_count < MAX_FAILED_FRAMES { Ok(None) } else { Err(error) }
            }
        }
    }

    fn set_options(&mut self, PresentOptions { size, vsync }: PresentOptions) {
        let mode =
            if vsync { wgpu::PresentMode::AutoVsync } else { wgpu::PresentMode::AutoNoVsync };
        let config = &mut self.config;
        if uvec2(config.width, config.height) != size || config.present_mode != mode {
            (config.width, config.height, config.present_mode) = (size.x, size.y, mode);
            self.is_configured = false;
            // During an interactive resize, every frame may find its surface outdated.
            self.failed_frame_count = 0;
        }
    }

    fn get_configured_surface(&mut self) -> Result<&wgpu::Surface<'static>, GpuError> {
        let surface = match &mut self.surface {
            Some(surface) => surface,
            none => none.insert(create_surface(&self.instance, &self.window)?),
        };
        if !self.is_configured {
            let wgpu::SurfaceConfiguration { width, height, format, present_mode, .. } =
                self.config;
            log::debug!("configuring the surface: {width}x{height}, {format:?}, {present_mode:?}");
            // The scope keeps a surface error from counting as a device failure.
            // WebGPU reports it asynchronously, and a page cannot block.
            let is_webgpu = self.gpu.adapter.get_info().backend == wgpu::Backend::BrowserWebGpu;
            let scope = (!is_webgpu)
                .then(|| self.gpu.device.push_error_scope(wgpu::ErrorFilter::Validation));
            surface.configure(&self.gpu.device, &self.config);
            if let Some(error) = scope.and_then(|scope| pollster::block_on(scope.pop())) {
                return Err(GpuError::from_cause(format_args!(
                    "surface configuration failed: {error}"
                )));
            }
            self.gpu.monitor.check_device()?;
            self.is_configured = true;
        }
        Ok(surface)
    }
}

pub(super) fn create_surface(
    instance: &wgpu::Instance,
    window: &Arc<dyn wgpu::WindowHandle>,
) -> Result<wgpu::Surface<'static>, GpuError> {
    let target = wgpu::SurfaceTarget::from_window_without_display(window.clone());
    instance
        .create_surface(target)
        .map_err(|error| GpuError::from_cause(format_args!("surface creation failed: {error}")))
}

/// Prefers a non-sRGB 8-bit format, so that the output does not depend on the driver's order.
fn choose_format(supported: &[TextureFormat]) -> TextureFormat {
    use TextureFormat::{Bgra8Unorm, Bgra8UnormSrgb, Rgba8Unorm, Rgba8UnormSrgb};
    let preferred = [Bgra8Unorm, Rgba8Unorm, Bgra8UnormSrgb, Rgba8UnormSrgb];
    // A browser lists its compositor's format first, and any other costs a copy.
    let first = supported
        .first()
        .filter(|format| cfg!(target_arch = "wasm32") && preferred[..2].contains(format));
    let found =
        first.or(preferred.iter().find(|format| supported.contains(format))).or(supported.first());
    found.copied().unwrap_or(Bgra8Unorm)
}

/// The surface as `acquire_with_retry` needs it, so that failures can be injected.
trait SurfaceSource {
    fn acquire(&mut self) -> Result<Acquired, GpuError>;
    /// Makes the next `acquire` configure the surface first.
    fn invalidate(&mut self);
    /// Makes the next `acquire` create a new surface first.
    fn discard(&mut self);
}

impl SurfaceSource for Swapchain {
    fn acquire(&mut self) -> Result<Acquired, GpuError> {
        Ok(self.get_configured_surface()?.get_current_texture())
    }

    fn invalidate(&mut self) {
        self.is_configured = false;
    }

    fn discard(&mut self) {
        self.surface = None;
        self.is_configured = false;
    }
}

/// Repairs the surface and retries once. More retries could busy-loop.
fn acquire_with_retry(
    source: &mut impl SurfaceSource,
) -> Result<Option<wgpu::SurfaceTexture>, GpuError> {
    try_acquire(source).or_else(|_| try_acquire(source))
}

/// On an error, prepares `source` for the next attempt.
fn try_acquire(source: &mut impl SurfaceSource) -> Result<Option<wgpu::SurfaceTexture>, GpuError> {
    match source.acquire().inspect_err(|_| source.discard())? {
        Acquired::Success(frame) => Ok(Some(frame)),
        Acquired::Suboptimal(frame) => {
            source.invalidate();
            Ok(Some(frame))
        }
        Acquired::Timeout | Acquired::Occluded => Ok(None),
        Acquired::Outdated => {
            source.invalidate();
            Err(GpuError::from_cause("the surface is outdated"))
        }
        Acquired::Lost | Acquired::Validation => {
            source.discard();
            Err(GpuError::from_cause("the surface is lost"))
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[derive(Debug, PartialEq)]
    enum Call {
        Acquire,
        Invalidate,
        Discard,
    }

    struct FailingSurface {
        create_status: fn() -> Acquired,
        calls: Vec<Call>,
    }

    impl SurfaceSource for FailingSurface {
        fn acquire(&mut self) -> Result<Acquired, GpuError> {
            self.calls.push(Call::Acquire);
            Ok((self.create_status)())
        }

        fn invalidate(&mut self) {
            self.calls.push(Call::Invalidate);
        }

        fn discard(&mut self) {
            self.calls.push(Call::Discard);
        }
    }

    fn record_calls(create_status: fn() -> Acquired) -> Vec<Call> {
        let mut source = FailingSurface { create_status, calls: Vec::new() };
        let is_skipped = matches!(create_status(), Acquired::Timeout | Acquired::Occluded);
        assert_eq!(acquire_with_retry(&mut source).is_ok(), is_skipped);
        source.calls
    }

    #[test]
    fn acquire_skips_frame_on_timeout_or_occlusion() {
        assert_eq!(record_calls(|| Acquired::Timeout), [Call::Acquire]);
        assert_eq!(record_calls(|| Acquired::Occluded), [Call::Acquire]);
    }

    #[test]
    fn acquire_reconfigures_outdated_surface() {
        use Call::*;
        assert_eq!(record_calls(|| Acquired::Outdated), [Acquire, Invalidate, Acquire, Invalidate]);
    }

    #[test]
    fn acquire_recreates_lost_surface() {
        use Call::*;
        assert_eq!(record_calls(|| Acquired::Lost), [Acquire, Discard, Acquire, Discard]);
    }

    #[test]
    fn format_selection_prefers_non_srgb() {
        use TextureFormat::*;
        assert_eq!(choose_format(&[Bgra8UnormSrgb, Rgba16Float, Bgra8Unorm]), Bgra8Unorm);
        assert_eq!(choose_format(&[Rgba8Unorm, Rgba8UnormSrgb]), Rgba8Unorm);
        assert_eq!(choose_format(&[Rgba16Float, Rgba8UnormSrgb]), Rgba8UnormSrgb);
    }
}
