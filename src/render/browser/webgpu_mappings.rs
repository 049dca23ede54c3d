//! Writes to mapped WebGPU buffers.

use web_sys::js_sys::Uint8Array;

use crate::render::uploader::StagingRange;

/// The browser's memory for each mapped buffer. A view from wgpu would be a copy of it.
///
/// A buffer gives out its memory once, so nothing may take wgpu's view of the same buffer.
#[derive(Default)]
pub(super) struct WebGpuMappings(Vec<(wgpu::Buffer, Uint8Array)>);

impl WebGpuMappings {
    /// Returns a function that copies bytes to an offset in `range`, or `None` on a lost device.
    pub(super) fn open_range(
        &mut self,
        range: &StagingRange,
    ) -> Option<impl Fn(u32, &[u8]) + Sync> {
        let (_, memory) = match self.0.iter().position(|(buffer, _)| *buffer == range.buffer) {
            Some(index) => &self.0[index],
            None => {
                let memory = range.buffer.as_webgpu()?.get_mapped_range().ok()?;
                self.0.push_mut((range.buffer.clone(), Uint8Array::new(&memory)))
            }
        };
        let range_offset = range.offset as u32;
        Some(move |offset, bytes: &[u8]| {
            let start = range_offset + offset;
            memory.subarray(start, start + bytes.len() as u32).copy_from(bytes);
        })
    }

    /// Call it when the buffers are unmapped.
    pub(super) fn clear(&mut self) {
        self.0.clear();
    }
}
