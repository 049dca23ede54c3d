//! Writes quads to mapped staging memory.
//!
//! On x86-64 it uses non-temporal stores. They neither read the destination nor evict the caller's
//! data from the cache, and they drain while the caller packs the next chunk. No safe API has them.

#![allow(unsafe_code)]

use wgpu::WriteOnly;

use crate::scene::{Quad, QuadPacker, QuadWriter, pack_chunks};

impl QuadWriter for WriteOnly<'_, [u8]> {
    fn remaining_count(&self) -> usize {
        self.len() / size_of::<Quad>()
    }

    fn pack_quads(&mut self, count: usize, pack: QuadPacker) {
        let (_fence, mut memory) = (StoreFence, take_quads(self, count));
        pack_chunks(0..count, pack, |chunk| {
            copy_words(take_quads(&mut memory, chunk.len()), bytemuck::cast_slice(chunk));
        });
    }

    fn copy_quads(&mut self, quads: &[Quad]) {
        let _fence = StoreFence;
        copy_words(take_quads(self, quads.len()), bytemuck::cast_slice(quads));
    }

    fn split_writer(
        &mut self,
        count: usize,
        use_halves: &mut dyn FnMut(&mut dyn QuadWriter, &mut dyn QuadWriter),
    ) {
        use_halves(&mut take_quads(self, count), &mut std::mem::take(self));
    }
}

/// Removes the memory of the first `count` quads.
fn take_quads<'map>(memory: &mut WriteOnly<'map, [u8]>, count: usize) -> WriteOnly<'map, [u8]> {
    let (front, rest) = std::mem::take(memory).split_at(count * size_of::<Quad>());
    *memory = rest;
    front
}

/// Completes this thread's non-temporal stores when dropped, including during a panic.
struct StoreFence;

impl Drop for StoreFence {
    fn drop(&mut self) {
        // SAFETY: every x86-64 processor has SSE.
        #[cfg(target_arch = "x86_64")]
        unsafe {
            std::arch::x86_64::_mm_sfence();
        }
    }
}

/// The caller must hold a `StoreFence`.
fn copy_words(mut target: WriteOnly<[u8]>, words: &[u32]) {
    #[cfg(target_arch = "x86_64")]
    if let start = target.as_raw_element_ptr().cast::<u32>().as_ptr()
        && start.is_aligned()
    {
        use std::arch::x86_64::{__m128i, _mm_stream_si32, _mm_stream_si128};

        assert_eq!(target.len(), size_of_val(words));
        let head_len = start.align_offset(align_of::<__m128i>()).min(words.len());
        let (vectors, tail) = words[head_len..].as_chunks::<4>();
        // SAFETY: each store is aligned and within `target`, which this function owns. Nothing else
        // can access that memory until the caller returns, after its fence.
        unsafe {
            let stream_word =
                |index: usize| _mm_stream_si32(start.add(index).cast(), words[index] as i32);
            (0..head_len).for_each(stream_word);
            for (index, &vector) in vectors.iter().enumerate() {
                _mm_stream_si128(start.add(head_len + 4 * index).cast(), bytemuck::cast(vector));
            }
            (words.len() - tail.len()..words.len()).for_each(stream_word);
        }
        return;
    }
    target.copy_from_slice(bytemuck::cast_slice(words));
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn writer_equals_copy_at_any_alignment_and_length() {
        let words: Vec<u32> = (1..=1200_u32).map(|index| index.wrapping_mul(0x0102_0304)).collect();
        let quads: &[Quad] = bytemuck::cast_slice(&words);
        for (offset, packed_count) in (0..32).flat_map(|offset| [0, 1, 81].map(|len| (offset, len)))
        {
            let (mut actual, mut expected) = ([0xAA_u8; 5000], [0xAA_u8; 5000]);
            expected[offset..][..4800].copy_from_slice(bytemuck::cast_slice(quads));
            let mut memory = WriteOnly::from_mut(&mut actual[offset..][..4802]);
            memory.pack_quads(packed_count, &mut |first_index, output| {
                output.copy_from_slice(&quads[first_index..][..output.len()]);
            });
            memory.copy_quads(&quads[packed_count..]);
            assert_eq!(memory.len(), 2);
            assert_eq!(actual, expected, "offset {offset}, {packed_count} packed");
        }
    }
}
