//! Writes quads to memory that only the browser can address.

use std::ops::Range;
use std::sync::{Mutex, PoisonError};

use crate::scene::{Batch, Quad, QuadPacker, QuadStorage, QuadWriter};

/// Copies bytes to the given offset in a run of quads.
type CopyBytes<'run> = &'run (dyn Fn(u32, &[u8]) + Sync);

/// Has `fill` write `quad_count` quads, which are packed in `scratch` and passed to `copy_bytes`.
pub(in crate::render) fn write_in_chunks(
    scratch: &mut QuadStorage,
    quad_count: usize,
    fill: &mut dyn FnMut(&mut dyn QuadWriter),
    copy_bytes: CopyBytes,
) {
    fill(&mut ChunkWriter { scratch: &Mutex::new(scratch), copy_bytes, indices: 0..quad_count });
}

struct ChunkWriter<'writer, 'run> {
    /// Shared by the halves of a split, which a browser runs in order.
    scratch: &'writer Mutex<&'run mut QuadStorage>,
    copy_bytes: CopyBytes<'writer>,
    /// The quads that remain to be written.
    indices: Range<usize>,
}

impl QuadWriter for ChunkWriter<'_, '_> {
    fn remaining_count(&self) -> usize {
        self.indices.len()
    }

    fn pack_quads(&mut self, count: usize, pack: QuadPacker) {
        let mut scratch = self.scratch.lock().unwrap_or_else(PoisonError::into_inner);
        for first_index in (0..count).step_by(Batch::RUN) {
            scratch.clear();
            let chunk = scratch.grow_by(Batch::RUN.min(count - first_index));
            pack(first_index, chunk);
            self.copy_quads(chunk);
        }
    }

    fn copy_quads(&mut self, quads: &[Quad]) {
        let offset = self.indices.start * size_of::<Quad>();
        (self.copy_bytes)(offset as u32, bytemuck::cast_slice(quads));
        self.indices.start += quads.len();
    }

    fn split_writer(
        &mut self,
        count: usize,
        use_halves: &mut dyn FnMut(&mut dyn QuadWriter, &mut dyn QuadWriter),
    ) {
        let Range { start, end } = std::mem::take(&mut self.indices);
        let [mut front, mut rest] =
            [start..start + count, start + count..end].map(|indices| Self { indices, ..*self });
        use_halves(&mut front, &mut rest);
    }
}
