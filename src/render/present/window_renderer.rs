//! Drawing to a window.

use std::ops::ControlFlow;
use std::sync::Arc;

use glam::UVec2;

#[cfg(not(target_arch = "wasm32"))]
use crate::render::adapter::{AdapterConstraints, initialize_first_usable_adapter};
use crate::render::context::GpuContext;
use crate::render::frame_renderer::FrameRenderer;
use crate::render::present::swapchain::Swapchain;
use crate::render::software::present_thread::{PixelSink, PresentThread};
use crate::render::{FrameStats, GpuError, GpuOptions};
use crate::scene::{Atlas, Scene};

pub(crate) enum PresentOutcome {
    Presented(FrameStats),
    /// No surface texture was available. Retry on a later frame.
    Skipped,
}

/// The surface parameters of a frame.
#[derive(Clone, Copy)]
pub(crate) struct PresentOptions {
    pub size: UVec2,
    pub vsync: bool,
}

/// How frames reach the window.
enum PresentBackend {
    Swapchain(Swapchain),
    PresentThread(PresentThread),
}

pub(crate) struct WindowRenderer {
    backend: PresentBackend,
    frame_renderer: FrameRenderer,
}

impl WindowRenderer {
    /// Selects the first adapter that can create a device and configure a surface for `window`.
    /// `create_sink` is called only for a software adapter.
    #[cfg(not(target_arch = "wasm32"))]
    pub(crate) fn new(
        instance: &wgpu::Instance,
        window: Arc<dyn wgpu::WindowHandle>,
        options: &GpuOptions,
        constraints: &AdapterConstraints,
        present_options: PresentOptions,
        create_sink: impl Fn() -> Option<Box<dyn PixelSink>>,
    ) -> Result<Self, GpuError> {
        initialize_first_usable_adapter(instance, options, constraints, |adapter| {
            let swapchain = Swapchain::new(instance, window.clone(), adapter, GpuContext::new)?;
            Self::with_swapchain(swapchain, options, present_options, &create_sink)
        })
    }

    /// Opens the browser's adapter for `backend`. With WebGPU, a failure leaves the canvas without a
    /// context, so that WebGL2 can still use it.
    #[cfg(target_arch = "wasm32")]
    pub(crate) async fn request(
        backend: wgpu::Backend,
        window: Arc<dyn wgpu::WindowHandle>,
        options: &GpuOptions,
        present_options: PresentOptions,
    ) -> Result<Self, GpuError> {
        let instance = crate::render::adapter::create_browser_instance(backend);
        // A WebGL2 adapter belongs to its canvas.
        let surface = (backend == wgpu::Backend::Gl)
            .then(|| super::swapchain::create_surface(&instance, &window))
            .transpose()?;
        let adapter = crate::render::adapter::request_browser_adapter(&instance, surface).await?;
        let gpu = GpuContext::request(adapter.clone()).await?;
        let swapchain = Swapchain::new(&instance, window, adapter, |_| Ok(gpu))?;
        Self::with_swapchain(swapchain, options, present_options, || None)
    }

    fn with_swapchain(
        mut swapchain: Swapchain,
        options: &GpuOptions,
        present_options: PresentOptions,
        create_sink: impl Fn() -> Option<Box<dyn PixelSink>>,
    ) -> Result<Self, GpuError> {
        let (gpu, format) = (swapchain.gpu.clone(), swapchain.format());
        gpu.monitor.clone().run_checked(|| {
            let sink = PresentThread::is_preferred(&gpu, format).then(create_sink).flatten();
            let backend = if let Some(sink) = sink {
                log::debug!("presenting through shared memory instead of a swapchain");
                PresentBackend::PresentThread(PresentThread::new(gpu.clone(), sink)?)
            } else {
                let size = get_drawable_size(present_options.size, gpu.max_texture_side());
                let size = size.unwrap_or(UVec2::ONE);
                swapchain.configure(PresentOptions { size, ..present_options })?;
                PresentBackend::Swapchain(swapchain)
            };
            Ok(Self { backend, frame_renderer: FrameRenderer::new(gpu, format, options.cull) })
        })
    }

    /// Draws a frame. An error means that the device must be recreated.
    ///
    /// `before_present` is called before a swapchain present, and can cancel it.
    pub(crate) fn present(
        &mut self,
        options: PresentOptions,
        atlas: &Atlas,
        draw: impl FnOnce(&mut Scene),
        before_present: impl FnOnce() -> ControlFlow<()>,
    ) -> Result<PresentOutcome, GpuError> {
        let Some(size) = self.get_drawable_size(options.size) else {
            return Ok(PresentOutcome::Skipped);
        };
        let frame_renderer = &mut self.frame_renderer;
        frame_renderer.gpu.monitor.clone().run_checked(|| match &mut self.backend {
            PresentBackend::Swapchain(swapchain) => {
                let Some(frame) = swapchain.acquire_frame(PresentOptions { size, ..options })?
                else {
                    return Ok(PresentOutcome::Skipped);
                };
                let format = Some(swapchain.format());
                let view = frame
                    .texture
                    .create_view(&wgpu::TextureViewDescriptor { format, ..Default::default() });
                let stats = frame_renderer.render_frame(&view, atlas, draw)?;
                if before_present().is_break() {
                    return Ok(PresentOutcome::Skipped);
                }
                frame_renderer.gpu.queue.present(frame);
                Ok(PresentOutcome::Presented(stats))
            }
            PresentBackend::PresentThread(thread) => thread
                .present_frame(frame_renderer, size, atlas, draw)
                .map(PresentOutcome::Presented),
        })
    }

    /// The size that a window of `size` is drawn at, if it has any area.
    pub(crate) fn get_drawable_size(&self, size: UVec2) -> Option<UVec2> {
        get_drawable_size(size, self.frame_renderer.gpu.max_texture_side())
    }

    pub(crate) fn check_size(&self, size: UVec2) -> Result<(), GpuError> {
        self.frame_renderer.gpu.check_size(size)
    }

    /// Blocks until every frame so far has been rendered and presented.
    pub(crate) fn wait_until_idle(&mut self) -> Result<(), GpuError> {
        self.frame_renderer.gpu.wait_for_submission(None)?;
        match &mut self.backend {
            PresentBackend::Swapchain(_) => Ok(()),
            PresentBackend::PresentThread(thread) => thread.wait_until_idle(),
        }
    }

    /// The error of a device that has failed, including between frames.
    pub(crate) fn check_device(&self) -> Result<(), GpuError> {
        self.frame_renderer.gpu.monitor.check_device()
    }

    pub(crate) fn adapter_name(&self) -> String {
        self.frame_renderer.gpu.adapter_name()
    }

    pub(crate) fn is_software(&self) -> bool {
        crate::render::software::is_software(&self.frame_renderer.gpu.device)
    }
}

fn get_drawable_size(size: UVec2, max_side: u32) -> Option<UVec2> {
    (size.min_element() > 0).then(|| size.min(UVec2::splat(max_side)))
}

#[cfg(test)]
mod tests {
    use glam::uvec2;

    use super::*;

    #[test]
    fn drawable_size_is_none_for_empty_window() {
        assert_eq!(get_drawable_size(uvec2(0, 0), 2048), None);
        assert_eq!(get_drawable_size(uvec2(800, 0), 2048), None);
    }

    #[test]
    fn drawable_size_is_clamped_to_texture_limit() {
        assert_eq!(get_drawable_size(uvec2(17_000, 200), 16_384), Some(uvec2(16_384, 200)));
    }
}
