//! Presents a software driver's frames from a dedicated thread, bypassing its swapchain.
//!
//! That swapchain blocks until a frame is drawn and sent, which serialises the frame. This
//! thread overlaps the presentation of one frame with the update and rasterisation of the next.

use std::error::Error;
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};
use std::thread::JoinHandle;

use glam::UVec2;

use crate::render::context::GpuContext;
use crate::render::frame_renderer::FrameRenderer;
use crate::render::readback::{FORMAT, PixelBuffer, Readback, create_readable_target};
use crate::render::texture::get_target_size;
use crate::render::{FrameStats, GpuError};
use crate::scene::{Atlas, Scene};

/// Presents pixels in host memory to a window.
pub(crate) trait PixelSink: Send {
    /// Returns once the window system has consumed `pixels`.
    fn present_pixels(&mut self, pixels: PixelBuffer) -> Result<(), Box<dyn Error>>;
}

struct PresentRequest {
    readback: Readback,
    submission: Option<wgpu::SubmissionIndex>,
}

struct PresentResponse {
    readback: Readback,
}

pub(in crate::render) struct PresentThread {
    target: wgpu::TextureView,
    /// At most one `PresentRequest` is pending, which bounds input latency.
    is_request_pending: bool,
    recycled_readback: Option<Readback>,
    // Dropped in this order, since closing the channel is what ends the thread.
    request_sender: SyncSender<PresentRequest>,
    response_receiver: Receiver<Result<PresentResponse, GpuError>>,
    _thread: JoinOnDrop,
}

impl PresentThread {
    /// Whether this path is faster than the swapchain of `gpu`, for a surface of `format`.
    pub(in crate::render) fn is_preferred(gpu: &GpuContext, format: wgpu::TextureFormat) -> bool {
        super::is_lavapipe(&gpu.device) && format == FORMAT
    }

    pub(in crate::render) fn new(
        gpu: GpuContext,
        mut sink: Box<dyn PixelSink>,
    ) -> Result<Self, GpuError> {
        let ((request_sender, request_receiver), (response_sender, response_receiver)) =
            (sync_channel(1), sync_channel(1));
        let target = create_readable_target(&gpu.device, UVec2::ONE);
        let thread = std::thread::Builder::new().name("present".into()).spawn(move || {
            request_receiver.iter().for_each(|request| {
                _ = response_sender.send(process_request(&gpu, request, &mut *sink))
            });
        });
        Ok(Self {
            target,
            is_request_pending: false,
            recycled_readback: None,
            _thread: JoinOnDrop(Some(thread.map_err(GpuError::from_cause)?)),
            request_sender,
            response_receiver,
        })
    }

    /// Renders a frame and queues it for presentation.
    pub(in crate::render) fn present_frame(
        &mut self,
        frame_renderer: &mut FrameRenderer,
        size: UVec2,
        atlas: &Atlas,
        draw: impl FnOnce(&mut Scene),
    ) -> Result<FrameStats, GpuError> {
        if get_target_size(&self.target) != size {
            self.target = create_readable_target(&frame_renderer.gpu.device, size);
        }
        let (mut encoder, stats) = frame_renderer.record_frame(&self.target, atlas, draw)?;
        // Part of the frame's submission: lavapipe blocks a second submission until the first has
        // started, while holding a lock that the present thread needs.
        let readback = Readback::record(
            &frame_renderer.gpu,
            &mut encoder,
            &self.target,
            0..size.y,
            self.recycled_readback.take(),
        );
        let submission = frame_renderer.submit(encoder)?;
        self.wait_until_idle()?;
        let request = PresentRequest { readback, submission };
        self.request_sender.send(request).map_err(GpuError::from_cause)?;
        self.is_request_pending = true;
        Ok(stats)
    }

    /// Blocks until the last frame has been presented.
    pub(in crate::render) fn wait_until_idle(&mut self) -> Result<(), GpuError> {
        if std::mem::take(&mut self.is_request_pending) {
            let PresentResponse { readback } =
                self.response_receiver.recv().map_err(GpuError::from_cause)??;
            self.recycled_readback = Some(readback);
        }
        Ok(())
    }
}

fn process_request(
    gpu: &GpuContext,
    request: PresentRequest,
    sink: &mut dyn PixelSink,
) -> Result<PresentResponse, GpuError> {
    let PresentRequest { readback, submission } = request;
    let present = |pixels: PixelBuffer| sink.present_pixels(pixels).map_err(GpuError::from_cause);
    gpu.monitor.run_checked(|| readback.finish(gpu, submission, present)?)?;
    Ok(PresentResponse { readback })
}

/// Waits for a thread to end, so that it is not inside the driver when the program exits.
struct JoinOnDrop(Option<JoinHandle<()>>);

impl Drop for JoinOnDrop {
    fn drop(&mut self) {
        if let Some(thread) = self.0.take() {
            let _ = thread.join();
        }
    }
}
