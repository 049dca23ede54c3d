//! The rectangles, as a structure of arrays. A slot is an index into these arrays.

use std::ops::Range;

use glam::vec2;

use super::GridEntry;
use crate::scene::Rect;

/// The number of slots that are tested at once.
pub(super) const LANE_COUNT: usize = 8;

/// Sorted by leaf and then by cell. Each column ends in `LANE_COUNT` slots of padding.
#[derive(Clone, Default)]
pub(super) struct Columns {
    /// `min.x`, `min.y`, `max.x` and `max.y`.
    pub coordinates: [Vec<f32>; 4],
    /// The index of each rectangle in the caller's collection.
    pub indices: Vec<u32>,
}

impl Columns {
    pub(super) fn resize(&mut self, slot_count: usize) {
        self.coordinates.iter_mut().for_each(|column| column.resize(slot_count + LANE_COUNT, 0.0));
        self.indices.resize(slot_count + LANE_COUNT, 0);
    }

    pub(super) fn slot_count(&self) -> usize {
        self.indices.len().saturating_sub(LANE_COUNT)
    }

    /// Slices of equal length need one bounds check in place of five.
    #[inline(always)]
    pub(super) fn as_slices(&self) -> ColumnSlices<'_> {
        let ([min_x, min_y, max_x, max_y], len) = (&self.coordinates, self.indices.len());
        ColumnSlices {
            coordinates: [&min_x[..len], &min_y[..len], &max_x[..len], &max_y[..len]],
            indices: &self.indices,
        }
    }

    #[inline(always)]
    pub(super) fn get_entry(&self, slot: usize) -> GridEntry {
        GridEntry { index: self.indices[slot] as usize, rect: self.as_slices().get_rect(slot) }
    }
}

#[derive(Clone, Copy)]
pub(super) struct ColumnSlices<'columns> {
    pub coordinates: [&'columns [f32]; 4],
    pub indices: &'columns [u32],
}

impl ColumnSlices<'_> {
    #[inline(always)]
    pub(super) fn slice(self, slots: Range<usize>) -> Self {
        let ([min_x, min_y, max_x, max_y], Range { start, end }) = (self.coordinates, slots);
        Self {
            coordinates: [
                &min_x[start..end],
                &min_y[start..end],
                &max_x[start..end],
                &max_y[start..end],
            ],
            indices: &self.indices[start..end],
        }
    }

    #[inline(always)]
    pub(super) fn get_rect(self, slot: usize) -> Rect {
        let [min_x, min_y, max_x, max_y] = self.coordinates;
        Rect { min: vec2(min_x[slot], min_y[slot]), max: vec2(max_x[slot], max_y[slot]) }
    }

    /// Bit `n` is set if slot `slots.start + n` is in `slots` and overlaps `rect`, for the first
    /// `LANE_COUNT` slots.
    #[inline(always)]
    pub(super) fn compute_overlap_mask(self, slots: Range<usize>, rect: Rect) -> u32 {
        let [min_x, min_y, max_x, max_y] = self.coordinates;
        let lanes = slots.start..slots.start + LANE_COUNT;
        let (min_x, min_y) = (&min_x[lanes.clone()], &min_y[lanes.clone()]);
        let (max_x, max_y) = (&max_x[lanes.clone()], &max_y[lanes]);
        let mut mask = 0;
        for lane in 0..LANE_COUNT {
            let (min, max) = (vec2(min_x[lane], min_y[lane]), vec2(max_x[lane], max_y[lane]));
            mask |= u32::from(rect.overlaps(Rect { min, max })) << lane;
        }
        mask & ((1 << slots.len().min(LANE_COUNT)) - 1)
    }

    /// Calls `visit` with each slot in `slots` that overlaps `rect`, in ascending order.
    #[inline(always)]
    pub(super) fn visit_overlaps(
        self,
        mut slots: Range<usize>,
        rect: Rect,
        mut visit: impl FnMut(usize),
    ) {
        // An empty range is tested too, which is faster than a mispredicted branch.
        loop {
            let mut mask = self.compute_overlap_mask(slots.clone(), rect);
            while mask != 0 {
                visit(slots.start + pop_lowest_bit(&mut mask));
            }
            slots.start += LANE_COUNT;
            if slots.is_empty() {
                break;
            }
        }
    }
}

/// Clears the lowest set bit of a non-zero `mask`, and returns its index.
#[inline(always)]
pub(super) fn pop_lowest_bit(mask: &mut u32) -> usize {
    let index = mask.trailing_zeros();
    *mask &= *mask - 1;
    index as usize
}
