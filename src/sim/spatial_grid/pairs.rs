//! Finds overlapping pairs. Each job covers a fixed range of slots and has its own buffer, so the
//! order of the pairs does not depend on the thread count.

use std::ops::Range;

use glam::vec2;
use multiversion::multiversion;
use rayon::prelude::*;

use super::columns::{LANE_COUNT, pop_lowest_bit};
use super::leaf::Leaf;
use super::tree::{Node, Tree};
use crate::scene::Rect;

const SLOTS_PER_JOB: usize = 2048;
const SLOTS_PER_BATCH: usize = 256;
/// Less work than this does not repay the latency of waking a thread.
const MIN_JOBS_PER_THREAD: usize = 4;

type IndexPair = [u32; 2];

#[derive(Clone, Default)]
pub(super) struct PairBuffers(Vec<Vec<IndexPair>>);

impl PairBuffers {
    pub(super) fn find_pairs_within<'buffers>(
        &'buffers mut self,
        tree: &Tree,
    ) -> impl Iterator<Item = (usize, usize)> + Clone + use<'buffers> {
        self.run_jobs(tree, |slots, pairs| push_pairs_within(tree, slots, pairs))
            .iter()
            .flatten()
            .map(|&[first, second]| (first.min(second) as usize, first.max(second) as usize))
    }

    pub(super) fn find_pairs_between<'buffers>(
        &'buffers mut self,
        first: &Tree,
        second: &Tree,
    ) -> impl Iterator<Item = (usize, usize)> + Clone + use<'buffers> {
        // The smaller set queries the larger one.
        let is_swapped = first.columns.slot_count() > second.columns.slot_count();
        let (source, target) = if is_swapped { (second, first) } else { (first, second) };
        self.run_jobs(source, |slots, pairs| push_pairs_between(source, slots, target, pairs))
            .iter()
            .flatten()
            .map(move |pair| {
                (pair[usize::from(is_swapped)] as usize, pair[usize::from(!is_swapped)] as usize)
            })
    }

    fn run_jobs(
        &mut self,
        tree: &Tree,
        push_pairs: impl Fn(Range<usize>, &mut Vec<IndexPair>) + Sync,
    ) -> &[Vec<IndexPair>] {
        let slot_count = tree.columns.slot_count();
        let job_count = slot_count.div_ceil(SLOTS_PER_JOB);
        if self.0.len() < job_count {
            self.0.resize_with(job_count, || Vec::with_capacity(SLOTS_PER_JOB));
        }
        let buffers = &mut self.0[..job_count];
        let jobs = buffers.par_iter_mut().with_min_len(MIN_JOBS_PER_THREAD).enumerate();
        jobs.for_each(|(job_index, buffer)| {
            // Moved to the stack, because adjacent `Vec` headers share a cache line.
            let mut pairs = std::mem::take(buffer);
            pairs.clear();
            let first_slot = job_index * SLOTS_PER_JOB;
            push_pairs(first_slot..slot_count.min(first_slot + SLOTS_PER_JOB), &mut pairs);
            *buffer = pairs;
        });
        buffers
    }
}

fn intersect_ranges(first: &Range<usize>, second: &Range<usize>) -> Range<usize> {
    first.start.max(second.start)..first.end.min(second.end)
}

#[multiversion(targets("x86_64+avx2+bmi1+bmi2"))]
fn push_pairs_within(tree: &Tree, job_slots: Range<usize>, pairs: &mut Vec<IndexPair>) {
    let columns = tree.columns.as_slices();
    let is_in_job = |node: &Node| !intersect_ranges(&node.slots, &job_slots).is_empty();
    for (node, leaf) in tree.find_leaves(is_in_job) {
        let slots = intersect_ranges(&node.slots, &job_slots);
        // False only for inverted rectangles, which do not overlap each other.
        if node.bounds.overlaps(node.bounds) {
            for first_slot in slots.clone().step_by(SLOTS_PER_BATCH) {
                push_pairs_within_leaf(tree, leaf, first_slot..slots.end, pairs);
            }
        }
        // Of two leaves, the smaller one queries the larger one.
        let get_rank = |node: &Node| (node.slots.len(), node.slots.start);
        let is_target =
            |other: &Node| get_rank(other) > get_rank(node) && other.bounds.overlaps(node.bounds);
        for (target_node, target) in tree.find_leaves(is_target) {
            columns.visit_overlaps(
                slots.clone(),
                target_node.bounds,
                #[inline(always)]
                |slot| {
                    let (rect, index) = (columns.get_rect(slot), columns.indices[slot]);
                    tree.visit_window_overlaps(target.find_candidate_cells(rect), rect, |other| {
                        pairs.push([index, columns.indices[other]]);
                    });
                },
            );
        }
    }
}

/// Tests each of the first `SLOTS_PER_BATCH` of `slots` against the later slots of the same leaf.
///
/// Mispredicted branches would take most of the time of a single loop. So the common case, which is
/// one test of the next `LANE_COUNT` slots, has no branches and lists the slots that need more work.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2"))]
fn push_pairs_within_leaf(
    tree: &Tree,
    leaf: &Leaf,
    slots: Range<usize>,
    pairs: &mut Vec<IndexPair>,
) {
    let (leaf, columns) = (*leaf, tree.columns.as_slices());
    let (first_slot, len) = (slots.start, slots.len().min(SLOTS_PER_BATCH));
    let batch = columns.slice(first_slot..first_slot + len + LANE_COUNT);
    let cell_starts = &tree.cell_starts[leaf.first_cell..];

    let (mut last_cells, mut spans_rows) = ([0; SLOTS_PER_BATCH], [false; SLOTS_PER_BATCH]);
    for offset in 0..len {
        let Rect { min, max } = batch.get_rect(offset);
        last_cells[offset] = leaf.find_cell(vec2(max.x, min.y));
        spans_rows[offset] = leaf.y.find_cell(max.y) > leaf.y.find_cell(min.y);
    }

    let mut masks = [0; SLOTS_PER_BATCH];
    let (mut overlapping, mut incomplete) = (OffsetList::new(), OffsetList::new());
    for offset in 0..len {
        let end = cell_starts[last_cells[offset] as usize + 1] as usize;
        // Without `black_box`, the compiler assembles the lanes from the previous iteration's with
        // shuffles, which is slower than loading them again.
        let candidates = std::hint::black_box(offset) + 1..end.saturating_sub(first_slot);
        incomplete.push_if(offset, spans_rows[offset] | (candidates.len() > LANE_COUNT));
        masks[offset] = batch.compute_overlap_mask(candidates, batch.get_rect(offset));
        overlapping.push_if(offset, masks[offset] != 0);
    }

    for offset in overlapping.iter() {
        while masks[offset] != 0 {
            let other = offset + 1 + pop_lowest_bit(&mut masks[offset]);
            pairs.push([batch.indices[offset], batch.indices[other]]);
        }
    }
    for offset in incomplete.iter() {
        let (rect, index) = (batch.get_rect(offset), batch.indices[offset]);
        let mut push_pair = |other: usize| pairs.push([index, columns.indices[other]]);
        let end = cell_starts[last_cells[offset] as usize + 1] as usize;
        let untested_slots = first_slot + offset + 1 + LANE_COUNT..end;
        if !untested_slots.is_empty() {
            columns.visit_overlaps(untested_slots, rect, &mut push_pair);
        }
        let mut window = leaf.find_candidate_cells(rect);
        window.rows.start = leaf.y.find_cell(rect.min.y) as usize + 1;
        tree.visit_window_overlaps(window, rect, push_pair);
    }
}

/// Offsets in a batch.
struct OffsetList {
    offsets: [u16; SLOTS_PER_BATCH],
    len: usize,
}

impl OffsetList {
    #[inline(always)]
    fn new() -> Self {
        Self { offsets: [0; SLOTS_PER_BATCH], len: 0 }
    }

    /// Has no branch. It may be called up to `SLOTS_PER_BATCH` times.
    #[inline(always)]
    fn push_if(&mut self, offset: usize, condition: bool) {
        self.offsets[self.len % SLOTS_PER_BATCH] = offset as u16;
        self.len += usize::from(condition);
    }

    #[inline(always)]
    fn iter(&self) -> impl Iterator<Item = usize> {
        self.offsets[..self.len].iter().map(|&offset| usize::from(offset))
    }
}

#[multiversion(targets("x86_64+avx2+bmi1+bmi2"))]
fn push_pairs_between(
    source: &Tree,
    source_slots: Range<usize>,
    target: &Tree,
    pairs: &mut Vec<IndexPair>,
) {
    let columns = source.columns.as_slices();
    for slot in source_slots {
        for other in target.find_overlaps(columns.get_rect(slot)) {
            pairs.push([columns.indices[slot], target.columns.indices[other]]);
        }
    }
}
