//! Staging in a browser, where WebAssembly cannot address a mapped buffer.
//!
//! wgpu emulates one with a second buffer of the whole size. Here quads are instead packed in
//! chunks that stay in the cache, and the browser copies each chunk once.

mod chunk_writer;
mod webgl_staging;
mod webgpu_mappings;

use wgpu::WriteOnly;

use self::chunk_writer::write_in_chunks;
pub(super) use self::webgl_staging::{WebGlBuffer, WebGlStaging};
use self::webgpu_mappings::WebGpuMappings;
use super::uploader::StagingRange;
use crate::scene::{QuadStorage, QuadWriter};

pub(super) struct BrowserStaging {
    scratch: QuadStorage,
    /// `None` on WebGL2.
    mappings: Option<WebGpuMappings>,
    /// Only for a frame's quads.
    pub webgl: Option<WebGlStaging>,
}

impl BrowserStaging {
    pub(super) fn new(device: &wgpu::Device) -> Self {
        let is_webgpu = device.adapter_info().backend == wgpu::Backend::BrowserWebGpu;
        let mappings = is_webgpu.then(WebGpuMappings::default);
        Self { scratch: QuadStorage::default(), mappings, webgl: None }
    }

    pub(super) fn is_webgpu(&self) -> bool {
        self.mappings.is_some()
    }

    /// Has `fill` write `quad_count` quads. `None`, without calling it, if wgpu must stage them.
    pub(super) fn stage_quads(
        &mut self,
        quad_count: usize,
        fill: &mut dyn FnMut(&mut dyn QuadWriter),
        allocate_mapped_range: impl FnOnce() -> Option<StagingRange>,
    ) -> Option<StagingRange> {
        let Some(mappings) = &mut self.mappings else {
            return self.webgl.as_mut()?.stage_quads(&mut self.scratch, quad_count, fill);
        };
        let range = allocate_mapped_range()?;
        write_in_chunks(&mut self.scratch, quad_count, fill, &mappings.open_range(&range)?);
        Some(range)
    }

    /// Has `fill` write a range of a mapped WebGPU buffer. `None`, without calling it, on a lost device.
    pub(super) fn fill_mapped_range(
        &mut self,
        range: &StagingRange,
        fill: impl FnOnce(WriteOnly<[u8]>),
    ) -> Option<()> {
        let copy_bytes = self.mappings.as_mut()?.open_range(range)?;
        let mut bytes = vec![0; range.bytes as usize];
        fill(WriteOnly::from_mut(&mut bytes[..]));
        copy_bytes(0, &bytes);
        Some(())
    }

    /// Ends a frame. Its memory is reused once `encoder` has run.
    pub(super) fn finish_frame(&mut self, encoder: &wgpu::CommandEncoder) {
        self.mappings.iter_mut().for_each(WebGpuMappings::clear);
        self.webgl.iter_mut().for_each(|webgl| webgl.finish_frame(encoder));
    }
}
