//! Divides a large set into strips in one parallel pass, which replaces several binary splits.

use std::ops::Range;

use rayon::prelude::*;

use super::build::IndexedRect;
use super::leaf::GridAxis;

pub(super) const MAX_STRIP_COUNT: usize = 256;
/// Fixed, so that the result does not depend on the thread count.
const CHUNK_COUNT: usize = 16;

/// A division of one coordinate's range into equal intervals.
#[derive(Clone, Copy)]
pub(super) struct StripLayout {
    pub coordinate: usize,
    pub axis: GridAxis,
}

/// A set in chunks, each of which is sorted by strip.
pub(super) struct Strips<'buffer> {
    sorted_inputs: &'buffer [IndexedRect],
    /// For each chunk, the index in `sorted_inputs` of each strip's start, and then the chunk's end.
    starts: [[u32; MAX_STRIP_COUNT + 1]; CHUNK_COUNT],
}

impl<'buffer> Strips<'buffer> {
    /// `inputs`, `input_strips` and `sorted_inputs` must have the same length.
    pub(super) fn new(
        layout: StripLayout,
        inputs: &[IndexedRect],
        input_strips: &mut [u32],
        sorted_inputs: &'buffer mut [IndexedRect],
    ) -> Self {
        let chunk_len = inputs.len().div_ceil(CHUNK_COUNT);
        let mut starts = [[0; MAX_STRIP_COUNT + 1]; CHUNK_COUNT];
        let chunks = (
            inputs.par_chunks(chunk_len),
            input_strips.par_chunks_mut(chunk_len),
            sorted_inputs.par_chunks_mut(chunk_len),
            &mut starts,
        );
        let chunks = chunks.into_par_iter().enumerate();
        chunks.for_each(|(chunk_index, (inputs, input_strips, sorted_inputs, starts))| {
            let StripLayout { coordinate, axis } = layout;
            for (strip, input) in input_strips.iter_mut().zip(inputs) {
                *strip = axis.find_cell(input.coordinates[coordinate]);
            }
            input_strips.iter().for_each(|&strip| starts[strip as usize] += 1);
            accumulate_counts(starts, 0);
            for (&strip, input) in input_strips.iter().zip(inputs) {
                starts[strip as usize] -= 1;
                sorted_inputs[starts[strip as usize] as usize] = *input;
            }
            starts.iter_mut().for_each(|start| *start += (chunk_index * chunk_len) as u32);
        });
        Self { sorted_inputs, starts }
    }

    pub(super) fn count_inputs(&self, strips: Range<usize>) -> usize {
        self.get_segments(strips).map(<[IndexedRect]>::len).sum()
    }

    /// `output.len()` must be `self.count_inputs(strips)`.
    pub(super) fn copy_inputs(&self, strips: Range<usize>, output: &mut [IndexedRect]) {
        let mut len = 0;
        for segment in self.get_segments(strips) {
            output[len..][..segment.len()].copy_from_slice(segment);
            len += segment.len();
        }
    }

    fn get_segments(&self, strips: Range<usize>) -> impl Iterator<Item = &[IndexedRect]> {
        self.starts.iter().map(move |starts| {
            &self.sorted_inputs[starts[strips.start] as usize..starts[strips.end] as usize]
        })
    }
}

/// Replaces each count by the sum of `total`, that count and all earlier ones.
#[inline]
pub(super) fn accumulate_counts(counts: &mut [u32], mut total: u32) {
    for count in counts {
        total += *count;
        *count = total;
    }
}
