//! Writes a frame's quads straight to WebGL buffers.
//!
//! wgpu writes a buffer only during a submission, so it would keep the whole frame in WebAssembly's
//! memory until then.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use web_sys::WebGl2RenderingContext as Gl;
use web_sys::wasm_bindgen::JsCast;

use super::write_in_chunks;
use crate::render::instance_buffer::{MIN_BUFFER_BYTES, QUAD_BYTES};
use crate::render::uploader::{StagingRange, round_up_size};
use crate::scene::{QuadStorage, QuadWriter};

/// A free buffer is destroyed after this many scenes that do not use it.
const MAX_IDLE_SCENE_COUNT: u32 = 30;

/// One buffer, as wgpu and WebGL each refer to it.
pub(in crate::render) struct WebGlBuffer {
    pub buffer: wgpu::Buffer,
    handle: web_sys::WebGlBuffer,
    idle_scene_count: u32,
}

pub(in crate::render) struct WebGlStaging {
    device: wgpu::Device,
    queue: wgpu::Queue,
    gl: Gl,
    /// The buffer that the next run is appended to, and its length so far.
    open_buffer: Option<(WebGlBuffer, u64)>,
    /// Buffers that commands which are not yet submitted may use.
    retired_buffers: Vec<WebGlBuffer>,
    free_buffers: Arc<Mutex<Vec<WebGlBuffer>>>,
    staged_bytes: u64,
    expected_bytes: u64,
}

impl WebGlStaging {
    /// `None` on WebGPU.
    pub(in crate::render) fn new(device: &wgpu::Device, queue: &wgpu::Queue) -> Option<Self> {
        // SAFETY: nothing is destroyed through the context, and wgpu binds a buffer before each use.
        #[allow(unsafe_code)]
        let hal_device = unsafe { device.as_hal::<wgpu::hal::api::Gles>() }?;
        Some(Self {
            device: device.clone(),
            queue: queue.clone(),
            gl: hal_device.context().webgl2_context.clone(),
            open_buffer: None,
            retired_buffers: Vec::new(),
            free_buffers: Arc::default(),
            staged_bytes: 0,
            expected_bytes: 0,
        })
    }

    /// Prepares to put about `expected_count` quads in one buffer.
    pub(in crate::render) fn begin_frame(&mut self, expected_count: usize) {
        self.expected_bytes = (expected_count + expected_count / 8) as u64 * QUAD_BYTES;
        self.staged_bytes = 0;
        lock_mutex(&self.free_buffers).retain_mut(|free| {
            free.idle_scene_count += 1;
            free.idle_scene_count <= MAX_IDLE_SCENE_COUNT
        });
    }

    /// Has `fill` write `quad_count` quads. `None`, without calling it, on a lost context.
    pub(super) fn stage_quads(
        &mut self,
        scratch: &mut QuadStorage,
        quad_count: usize,
        fill: &mut dyn FnMut(&mut dyn QuadWriter),
    ) -> Option<StagingRange> {
        let bytes = quad_count as u64 * QUAD_BYTES;
        let full_buffer =
            self.open_buffer.take_if(|(open, length)| *length + bytes > open.buffer.size());
        self.retired_buffers.extend(full_buffer.map(|(buffer, _)| buffer));
        if self.open_buffer.is_none() {
            // In a larger frame than expected, the capacity doubles.
            let expected_bytes = self.expected_bytes.max(self.staged_bytes);
            self.open_buffer = Some((self.acquire_buffer(bytes.max(expected_bytes))?, 0));
        }
        let (open, length) = self.open_buffer.as_mut()?;
        let offset = std::mem::replace(length, *length + bytes);
        self.staged_bytes += bytes;
        write_in_chunks(scratch, quad_count, fill, &|chunk_offset, chunk| {
            // `fill` runs the caller's code, which may change the binding.
            self.gl.bind_buffer(Gl::COPY_WRITE_BUFFER, Some(&open.handle));
            let offset = offset as i32 + chunk_offset as i32;
            self.gl.buffer_sub_data_with_i32_and_u8_array(Gl::COPY_WRITE_BUFFER, offset, chunk);
        });
        Some(StagingRange { buffer: open.buffer.clone(), offset, bytes })
    }

    /// Takes the buffer that has exactly the frame's `bytes`, if one does, to draw from it.
    pub(in crate::render) fn take_whole_frame(&mut self, bytes: u64) -> Option<WebGlBuffer> {
        self.open_buffer.take_if(|(_, length)| *length == bytes).map(|(buffer, _)| buffer)
    }

    /// Returns a buffer from `take_whole_frame`, which earlier commands may still use.
    pub(in crate::render) fn retire_buffer(&mut self, buffer: WebGlBuffer) {
        self.retired_buffers.push(buffer);
    }

    /// Ends a frame. Its buffers are reused once `encoder` has run.
    pub(super) fn finish_frame(&mut self, encoder: &wgpu::CommandEncoder) {
        self.retired_buffers.extend(self.open_buffer.take().map(|(buffer, _)| buffer));
        let (buffers, free_buffers) =
            (std::mem::take(&mut self.retired_buffers), self.free_buffers.clone());
        encoder.on_submitted_work_done(move || lock_mutex(&free_buffers).extend(buffers));
    }

    fn acquire_buffer(&self, bytes: u64) -> Option<WebGlBuffer> {
        let size = round_up_size(&self.device, bytes.max(MIN_BUFFER_BYTES));
        let mut free_buffers = lock_mutex(&self.free_buffers);
        let fits = |free: &WebGlBuffer| (bytes.min(size)..=2 * size).contains(&free.buffer.size());
        if let Some(index) = free_buffers.iter().rposition(fits) {
            return Some(WebGlBuffer { idle_scene_count: 0, ..free_buffers.remove(index) });
        }
        // A submission runs the callbacks that lock this.
        drop(free_buffers);
        self.create_buffer(size)
    }

    fn create_buffer(&self, size: u64) -> Option<WebGlBuffer> {
        use wgpu::BufferUsages as Usage;
        let buffer = self.device.create_buffer(&wgpu::BufferDescriptor {
            label: Some("staged quads"),
            size,
            usage: Usage::VERTEX | Usage::COPY_SRC | Usage::COPY_DST,
            mapped_at_creation: false,
        });
        // Otherwise wgpu would zero the buffer before its first use, after the quads are written.
        let mut encoder = self.device.create_command_encoder(&Default::default());
        encoder.clear_buffer(&buffer, 0, None);
        self.gl.bind_buffer(Gl::ARRAY_BUFFER, None);
        self.queue.submit([encoder.finish()]);
        // wgpu 31 has no accessor for the handle, but the clear leaves it bound.
        let handle = self.gl.get_parameter(Gl::ARRAY_BUFFER_BINDING).ok()?.dyn_into().ok()?;
        Some(WebGlBuffer { buffer, handle, idle_scene_count: 0 })
    }
}

fn lock_mutex<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
