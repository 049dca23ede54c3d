//! Presents pixels to an X server through MIT-SHM.
//!
//! Where the server has no DRI3, as under Xvfb and most remote desktops, Mesa's software Vulkan
//! would send every frame through the socket instead, at about 3 ms for each million pixels.

use std::error::Error;
use std::fs::File;
use std::os::unix::fs::FileExt;

use glam::UVec2;
use rustix::fs::{MemfdFlags, memfd_create};
use x11rb::connection::{Connection, RequestConnection};
use x11rb::protocol::shm::{self, ConnectionExt as _};
use x11rb::protocol::xproto::{self, ConnectionExt as _};
use x11rb::rust_connection::RustConnection;

use crate::render::{PixelBuffer, PixelSink};

/// Eight bits of each colour.
const DEPTH: u8 = 24;

/// `None` if `window` is not on X11, or the server has DRI3 or lacks MIT-SHM.
pub(super) fn create_pixel_sink(window: &winit::window::Window) -> Option<Box<dyn PixelSink>> {
    let (connection, window) = super::x11_connection::open_connection(window)?;
    if connection.extension_information("DRI3").ok()?.is_some() {
        return None;
    }
    let mut sink = X11SharedMemorySink::new(connection, window).ok()?;
    // This fails for a remote server, or a window of another depth.
    sink.present_pixels(PixelBuffer { values: &[[0; 4]], size: UVec2::ONE, stride: 1 }).ok()?;
    Some(Box::new(sink))
}

/// The server frees these resources when the connection closes.
struct X11SharedMemorySink {
    connection: RustConnection,
    window: xproto::Window,
    graphics_context: xproto::Gcontext,
    segment: shm::Seg,
    memory: File,
    attached_bytes: usize,
}

impl X11SharedMemorySink {
    fn new(connection: RustConnection, window: xproto::Window) -> Result<Self, Box<dyn Error>> {
        let (graphics_context, segment) = (connection.generate_id()?, connection.generate_id()?);
        connection.create_gc(graphics_context, window, &Default::default())?.check()?;
        let memory = memfd_create("quadcade", MemfdFlags::CLOEXEC)?.into();
        Ok(Self { connection, window, graphics_context, segment, memory, attached_bytes: 0 })
    }

    /// Resizes the segment. The server maps its length only when it is attached.
    fn attach_segment(&mut self, bytes: usize) -> Result<(), Box<dyn Error>> {
        if self.attached_bytes > 0 {
            self.connection.shm_detach(self.segment)?.check()?;
        }
        self.memory.set_len(bytes as u64)?;
        self.connection.shm_attach_fd(self.segment, self.memory.try_clone()?, true)?.check()?;
        self.attached_bytes = bytes;
        Ok(())
    }
}

impl PixelSink for X11SharedMemorySink {
    fn present_pixels(
        &mut self,
        PixelBuffer { values, size, stride }: PixelBuffer,
    ) -> Result<(), Box<dyn Error>> {
        let bytes = values.as_flattened();
        if bytes.len() != self.attached_bytes {
            self.attach_segment(bytes.len())?;
        }
        self.memory.write_all_at(bytes, 0)?;
        let request = shm::PutImageRequest {
            drawable: self.window,
            gc: self.graphics_context,
            total_width: stride.try_into()?,
            total_height: size.y.try_into()?,
            src_width: size.x.try_into()?,
            src_height: size.y.try_into()?,
            depth: DEPTH,
            format: xproto::ImageFormat::Z_PIXMAP.into(),
            shmseg: self.segment,
            ..Default::default()
        };
        Ok(self.connection.send_trait_request_without_reply(request)?.check()?)
    }
}
