use glam::UVec2;

use super::adapter;
use super::context::GpuContext;
use super::frame_renderer::FrameRenderer;
use super::readback::{FORMAT, create_readable_target, read_image};
use super::{Cull, FrameStats, GpuError, GpuOptions};
use crate::scene::{Atlas, Image, Scene};

/// Draws without a window, on a device of its own.
///
/// ```no_run
/// use quadcade::{Atlas, Color, GpuOptions, Offscreen, uvec2, vec2};
///
/// let mut offscreen = Offscreen::new(uvec2(256, 256), &GpuOptions::default())?;
/// offscreen.draw(&Atlas::new(), |scene| scene.disc(vec2(128.0, 128.0), 100.0, Color::WHITE))?;
/// offscreen.image()?.write_png(std::fs::File::create("disc.png")?)?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Offscreen {
    target: wgpu::TextureView,
    frame_renderer: FrameRenderer,
}

impl Offscreen {
    /// A target of `size` pixels. wgpu's environment variables, such as `WGPU_BACKEND`, apply.
    pub fn new(size: UVec2, options: &GpuOptions) -> Result<Self, GpuError> {
        let initialize = |adapter| {
            let gpu = GpuContext::new(adapter)?;
            gpu.check_size(size)?;
            gpu.monitor.clone().run_checked(|| {
                let target = create_readable_target(&gpu.device, size);
                Ok(Self { target, frame_renderer: FrameRenderer::new(gpu, FORMAT, options.cull) })
            })
        };
        cfg_select! {
            target_arch = "wasm32" => {
                // WebGL2, since WebGPU cannot read an image back synchronously.
                let instance = adapter::create_browser_instance(wgpu::Backend::Gl);
                let canvas = web_sys::OffscreenCanvas::new(1, 1).or(Err(GpuError::NoAdapter))?;
                let surface = instance.create_surface(wgpu::SurfaceTarget::OffscreenCanvas(canvas));
                let surface = Some(surface.map_err(GpuError::from_cause)?);
                initialize(pollster::block_on(adapter::request_browser_adapter(&instance, surface))?)
            }
            _ => {
                let descriptor = wgpu::InstanceDescriptor::new_without_display_handle_from_env();
                let (instance, constraints) = (wgpu::Instance::new(descriptor), Default::default());
                adapter::initialize_first_usable_adapter(&instance, options, &constraints, initialize)
            }
        }
    }

    /// Replaces the image with what `draw` pushes. The GPU may still be working on return.
    pub fn draw(
        &mut self,
        atlas: &Atlas,
        draw: impl FnOnce(&mut Scene),
    ) -> Result<FrameStats, GpuError> {
        let monitor = self.frame_renderer.gpu.monitor.clone();
        monitor.run_checked(|| self.frame_renderer.render_frame(&self.target, atlas, draw))
    }

    /// Waits for the last frame and reads it back.
    pub fn image(&self) -> Result<Image, GpuError> {
        let gpu = &self.frame_renderer.gpu;
        gpu.monitor.run_checked(|| read_image(gpu, &self.target))
    }

    /// Waits until the GPU has finished every frame, or the device has failed.
    pub fn wait(&self) -> Result<(), GpuError> {
        self.frame_renderer.gpu.wait_for_submission(None)
    }

    /// Sets when occluded quads are culled.
    pub fn set_cull(&mut self, cull: Cull) {
        self.frame_renderer.renderer.set_cull(cull);
    }

    /// The adapter's name and backend.
    pub fn adapter(&self) -> String {
        self.frame_renderer.gpu.adapter_name()
    }
}
