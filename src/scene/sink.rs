//! Where a scene's quads go: GPU staging memory in play, a list for tests and for culling.

use std::ops::Range;

use bytemuck::Zeroable;

use super::Quad;

/// Quads for write-only memory are packed this many at a time: few enough that one write overlaps
/// the next chunk's packing.
pub(super) const WRITE_CHUNK_LEN: usize = 80;

pub(crate) trait QuadSink {
    /// Adds `count` quads at the end and has `fill` write them all.
    fn append_with(&mut self, count: usize, fill: &mut dyn FnMut(&mut dyn QuadWriter));

    fn append(&mut self, quads: &[Quad]) {
        self.append_with(quads.len(), &mut |writer| writer.copy_quads(quads));
    }
}

/// Overwrites consecutive quads of a run, given the index in the run of the first.
pub(crate) type QuadPacker<'run> = &'run mut dyn FnMut(usize, &mut [Quad]);

/// Aligned, so that no vector store crosses a cache line.
#[repr(align(64))]
struct PackedChunk([Quad; WRITE_CHUNK_LEN]);

/// Has `pack` write the quads at `indices` to a buffer in the cache, and passes each chunk to `consume`.
#[inline]
pub(crate) fn pack_chunks(
    indices: Range<usize>,
    pack: QuadPacker,
    mut consume: impl FnMut(&[Quad]),
) {
    let PackedChunk(buffer) = &mut PackedChunk([Quad::zeroed(); WRITE_CHUNK_LEN]);
    for first_index in indices.clone().step_by(WRITE_CHUNK_LEN) {
        let chunk = &mut buffer[..WRITE_CHUNK_LEN.min(indices.end - first_index)];
        pack(first_index, chunk);
        consume(chunk);
    }
}

/// A run of write-only quads, used up from the front.
pub(crate) trait QuadWriter: Send {
    fn remaining_count(&self) -> usize;

    /// Has `pack` write the next `count` quads, in order. `count` is at most `remaining_count()`.
    fn pack_quads(&mut self, count: usize, pack: QuadPacker);

    /// Writes `quads`, whose length is at most `remaining_count()`.
    fn copy_quads(&mut self, quads: &[Quad]) {
        self.pack_quads(quads.len(), &mut |first_index, output| {
            output.copy_from_slice(&quads[first_index..][..output.len()]);
        });
    }

    /// Gives the first `count` quads and the rest to `use_halves`, so that two threads can write.
    fn split_writer(
        &mut self,
        count: usize,
        use_halves: &mut dyn FnMut(&mut dyn QuadWriter, &mut dyn QuadWriter),
    );
}

impl QuadWriter for &mut [Quad] {
    fn remaining_count(&self) -> usize {
        self.len()
    }

    fn pack_quads(&mut self, count: usize, pack: QuadPacker) {
        let (front, rest) = std::mem::take(self).split_at_mut(count);
        *self = rest;
        pack(0, front);
    }

    fn split_writer(
        &mut self,
        count: usize,
        use_halves: &mut dyn FnMut(&mut dyn QuadWriter, &mut dyn QuadWriter),
    ) {
        let (mut front, mut rest) = std::mem::take(self).split_at_mut(count);
        use_halves(&mut front, &mut rest);
    }
}

/// Quads in ordinary memory. The length is separate, so that a frame need not clear what it overwrites.
#[derive(Debug, Default)]
pub(crate) struct QuadStorage {
    quads: Vec<Quad>,
    len: usize,
}

impl QuadStorage {
    pub(crate) fn clear(&mut self) {
        self.len = 0;
    }

    pub(crate) fn quads(&self) -> &[Quad] {
        &self.quads[..self.len]
    }

    pub(crate) fn quads_mut(&mut self) -> &mut [Quad] {
        &mut self.quads[..self.len]
    }

    /// Adds `count` quads of unspecified value, and returns them.
    pub(crate) fn grow_by(&mut self, count: usize) -> &mut [Quad] {
        let start = self.len;
        self.len += count;
        self.quads.resize(self.len.max(self.quads.len()), Quad::zeroed());
        &mut self.quads[start..self.len]
    }
}

impl QuadSink for QuadStorage {
    fn append_with(&mut self, count: usize, fill: &mut dyn FnMut(&mut dyn QuadWriter)) {
        fill(&mut self.grow_by(count));
    }
}
