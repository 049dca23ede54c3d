use std::sync::Arc;
use std::task::Poll;

use winit::event_loop::{ActiveEventLoop, OwnedDisplayHandle};
use winit::window::Window;

use crate::platform::Error;
use crate::render::{
    AdapterConstraints, GpuError, GpuOptions, PixelSink, PresentOptions, WindowRenderer,
};

/// Opens graphics devices for a window.
pub(in crate::platform) struct Graphics {
    window: Arc<Window>,
    display: OwnedDisplayHandle,
    options: GpuOptions,
}

impl Graphics {
    pub(in crate::platform) fn new(
        event_loop: &ActiveEventLoop,
        window: Arc<Window>,
        options: GpuOptions,
    ) -> Result<Self, Error> {
        Ok(Self { window, display: event_loop.owned_display_handle(), options })
    }

    /// Never pending.
    pub(in crate::platform) fn poll_renderer(
        &mut self,
        constraints: &AdapterConstraints,
        options: PresentOptions,
    ) -> Poll<Result<WindowRenderer, GpuError>> {
        // A new instance each time: after a GPU reset, the adapters of the old one can stay lost.
        let display = Box::new(self.display.clone());
        let descriptor = wgpu::InstanceDescriptor::new_with_display_handle_from_env(display);
        Poll::Ready(WindowRenderer::new(
            &wgpu::Instance::new(descriptor),
            self.window.clone(),
            &self.options,
            constraints,
            options,
            || self.create_pixel_sink(),
        ))
    }

    /// The error of a lost device or context.
    pub(in crate::platform) fn check_renderer(
        &self,
        renderer: &WindowRenderer,
    ) -> Result<(), GpuError> {
        renderer.check_device()
    }

    fn create_pixel_sink(&self) -> Option<Box<dyn PixelSink>> {
        cfg_select! {
            target_os = "linux" => super::x11_shared_memory::create_pixel_sink(&self.window),
            _ => None,
        }
    }
}
