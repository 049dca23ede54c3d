//! The staging memory that a scene writes its quads straight into, and the buffer that they go to.

use std::collections::VecDeque;

use super::shrink_policy::ShrinkPolicy;
use super::uploader::{StagingRange, Uploader, get_max_buffer_bytes, round_up_size};
use crate::scene::{Quad, QuadPacker, QuadSink, QuadWriter, pack_chunks};

pub(super) const QUAD_BYTES: u64 = size_of::<Quad>() as u64;
pub(super) const MIN_BUFFER_BYTES: u64 = 1 << 16;

pub(super) fn get_max_quad_count(device: &wgpu::Device) -> usize {
    (get_max_buffer_bytes(device) / QUAD_BYTES) as usize
}

/// A frame's staged quads, in order.
pub(super) struct StagedQuads<'frame> {
    pub uploader: &'frame mut Uploader,
    pub ranges: &'frame mut VecDeque<StagingRange>,
}

impl StagedQuads<'_> {
    pub(super) fn count_quads(&self) -> usize {
        (self.ranges.iter().map(|range| range.bytes).sum::<u64>() / QUAD_BYTES) as usize
    }

    /// Removes the first `quad_count` quads, and calls `copy` with each contiguous part of them.
    pub(super) fn take_front(
        &mut self,
        quad_count: usize,
        mut copy: impl FnMut(&wgpu::Buffer, u64, u64),
    ) {
        let mut remaining_bytes = quad_count as u64 * QUAD_BYTES;
        while remaining_bytes > 0
            && let Some(range) = self.ranges.front_mut()
        {
            let bytes = range.bytes.min(remaining_bytes);
            copy(&range.buffer, range.offset, bytes);
            (range.offset, range.bytes, remaining_bytes) =
                (range.offset + bytes, range.bytes - bytes, remaining_bytes - bytes);
            self.ranges.pop_front_if(|range| range.bytes == 0);
        }
    }
}

impl QuadSink for StagedQuads<'_> {
    fn append_with(&mut self, count: usize, fill: &mut dyn FnMut(&mut dyn QuadWriter)) {
        match self.uploader.stage_quads(count, fill) {
            Some(range) => self.ranges.push_back(range),
            // A lost device draws nothing, but `fill` may also update the caller's items.
            None => fill(&mut DiscardingWriter(count)),
        }
    }
}

/// Accepts this many more quads, and stores none.
struct DiscardingWriter(usize);

impl QuadWriter for DiscardingWriter {
    fn remaining_count(&self) -> usize {
        self.0
    }

    fn pack_quads(&mut self, count: usize, pack: QuadPacker) {
        self.0 -= count;
        pack_chunks(0..count, pack, |_| {});
    }

    fn split_writer(
        &mut self,
        count: usize,
        use_halves: &mut dyn FnMut(&mut dyn QuadWriter, &mut dyn QuadWriter),
    ) {
        use_halves(&mut Self(count), &mut Self(std::mem::take(&mut self.0) - count));
    }
}

#[derive(Default)]
pub(super) struct InstanceBuffer {
    buffer: Option<wgpu::Buffer>,
    /// `buffer`, if it is on loan from `WebGlStaging`.
    #[cfg(target_arch = "wasm32")]
    staging_buffer: Option<super::browser::WebGlBuffer>,
    shrink_policy: ShrinkPolicy,
    quad_count: u32,
}

impl InstanceBuffer {
    /// A buffer for this frame's `quad_count` quads. Its old content is not kept.
    pub(super) fn resize(&mut self, device: &wgpu::Device, quad_count: usize) -> &wgpu::Buffer {
        let bytes = quad_count as u64 * QUAD_BYTES;
        let should_shrink = self.shrink_policy.should_shrink(bytes);
        self.buffer.take_if(|buffer| should_shrink || buffer.size() < bytes);
        self.quad_count = quad_count as u32;
        self.buffer.get_or_insert_with(|| {
            #[cfg(target_arch = "wasm32")]
            self.staging_buffer.take();
            device.create_buffer(&wgpu::BufferDescriptor {
                label: Some("instances"),
                size: round_up_size(device, bytes.max(MIN_BUFFER_BYTES)),
                usage: wgpu::BufferUsages::VERTEX | wgpu::BufferUsages::COPY_DST,
                mapped_at_creation: false,
            })
        })
    }

    /// Uses the staging buffer itself, if it has all `quad_count` staged quads. Returns whether it does.
    #[cfg(target_arch = "wasm32")]
    pub(super) fn adopt_staged(&mut self, uploader: &mut Uploader, quad_count: usize) -> bool {
        let Some(staging) = &mut uploader.browser.webgl else { return false };
        let Some(adopted) = staging.take_whole_frame(quad_count as u64 * QUAD_BYTES) else {
            return false;
        };
        // For a later `resize`, which would otherwise keep this buffer at any size.
        self.shrink_policy.should_shrink(adopted.buffer.size());
        (self.buffer, self.quad_count) = (Some(adopted.buffer.clone()), quad_count as u32);
        self.staging_buffer.replace(adopted).into_iter().for_each(|old| staging.retire_buffer(old));
        true
    }

    /// The quads and their number, unless there are none.
    pub(super) fn get_quads(&self) -> Option<(wgpu::BufferSlice<'_>, u32)> {
        let buffer = self.buffer.as_ref().filter(|_| self.quad_count > 0)?;
        Some((buffer.slice(..u64::from(self.quad_count) * QUAD_BYTES), self.quad_count))
    }
}
