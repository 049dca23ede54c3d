//! The storage of a crowd.

use std::marker::PhantomData;

use bytemuck::Pod;
use multiversion::multiversion;

use super::{StepAction, StepEvent, StepSummary};
use crate::scene::Batch;

/// The maximum number of members in a block.
pub(super) const BLOCK_CAPACITY: usize = Batch::RUN;
/// Actions are scanned in groups of this size. `BLOCK_CAPACITY` is a multiple of it.
const ACTIONS_PER_WORD: usize = 8;

pub(super) type BlockActions = [StepAction; BLOCK_CAPACITY];

#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Column([u32; BLOCK_CAPACITY]);

/// Consecutive members, as one column per word of `T`. Removal moves data only within a block.
#[derive(Clone)]
pub(super) struct Block<T> {
    pub columns: Box<[Column]>,
    pub len: usize,
    /// The index in the crowd of the first member.
    pub first_index: usize,
    member: PhantomData<T>,
}

impl<T: Pod> Block<T> {
    pub(super) fn new() -> Self {
        const { assert!(align_of::<T>() >= 4, "Crowd<T> requires align_of::<T>() >= 4") };
        Self {
            columns: vec![Column([0; BLOCK_CAPACITY]); count_words::<T>()].into(),
            len: 0,
            first_index: 0,
            member: PhantomData,
        }
    }

    #[inline]
    pub(super) fn members(&self) -> impl DoubleEndedIterator<Item = T> {
        (0..self.len).map(|index| load_member(&self.columns, index))
    }

    pub(super) fn step(
        &mut self,
        advance: &impl Fn(usize, &mut T) -> StepAction,
    ) -> StepSummary<T> {
        let mut actions = [StepAction::Keep; BLOCK_CAPACITY];
        if self.advance_members(&mut actions, advance) {
            self.apply_step_actions(&actions)
        } else {
            StepSummary::EMPTY
        }
    }

    /// Fills the first `len` actions, and returns whether any of them is not `Keep`.
    pub(super) fn advance_members(
        &mut self,
        actions: &mut BlockActions,
        advance: &impl Fn(usize, &mut T) -> StepAction,
    ) -> bool {
        advance_columns(&mut self.columns, self.len, self.first_index, actions, advance)
    }

    /// Pushes an event for each action but `Keep`. `removed_count` is the crowd's running total.
    pub(super) fn push_events(
        &self,
        actions: &BlockActions,
        removed_count: &mut usize,
        events: &mut Vec<StepEvent<T>>,
    ) {
        visit_actions(actions, self.len, |offset, action| {
            let (index, member) = (self.first_index + offset, load_member(&self.columns, offset));
            let new_index = (!action.is_removal()).then(|| index - *removed_count);
            *removed_count += usize::from(action.is_removal());
            events.push(StepEvent { action, index, new_index, member });
        });
    }

    /// Counts the actions, and compacts the block by moving contiguous runs of kept members.
    pub(super) fn apply_step_actions(&mut self, actions: &BlockActions) -> StepSummary<T> {
        let mut summary = StepSummary::EMPTY;
        let (mut run_start, mut gap_len) = (0, 0);
        visit_actions(actions, self.len, |index, action| {
            match action {
                StepAction::Keep => {}
                StepAction::Mark => summary.marked_count += 1,
                StepAction::Remove => summary.removed_count += 1,
                StepAction::Hit | StepAction::HitAndRemove => {
                    summary.hit_count += 1;
                    summary.last_hit = Some(load_member(&self.columns, index));
                }
            }
            if action.is_removal() {
                self.shift_down(run_start..index, gap_len);
                (run_start, gap_len) = (index + 1, gap_len + 1);
            }
        });
        self.shift_down(run_start..self.len, gap_len);
        self.len -= gap_len;
        summary
    }

    fn shift_down(&mut self, run: std::ops::Range<usize>, distance: usize) {
        if distance > 0 && !run.is_empty() {
            for Column(column) in &mut self.columns {
                column.copy_within(run.clone(), run.start - distance);
            }
        }
    }

    pub(super) fn merge_block(&mut self, later: &mut Self) {
        for (Column(destination), Column(source)) in self.columns.iter_mut().zip(&later.columns) {
            destination[self.len..][..later.len].copy_from_slice(&source[..later.len]);
        }
        self.len += std::mem::take(&mut later.len);
    }
}

pub(super) fn count_members<T>(blocks: &[Block<T>]) -> usize {
    blocks.iter().map(|block| block.len).sum()
}

/// Calls `visit` for each action but `Keep`. The actions from index `len` on must be `Keep`.
#[inline(always)]
fn visit_actions(actions: &BlockActions, len: usize, mut visit: impl FnMut(usize, StepAction)) {
    let action_words = &actions.as_chunks::<ACTIONS_PER_WORD>().0[..len.div_ceil(ACTIONS_PER_WORD)];
    for (word, actions) in action_words.iter().enumerate() {
        if actions.map(|action| action as u8) == [StepAction::Keep as u8; ACTIONS_PER_WORD] {
            continue;
        }
        for (index, &action) in (word * ACTIONS_PER_WORD..).zip(actions) {
            if action != StepAction::Keep {
                visit(index, action);
            }
        }
    }
}

// Inlined, the loop would not know that `advance` cannot alias `columns`, and would stay scalar.
#[multiversion(targets("x86_64+avx2"))]
#[inline(never)]
fn advance_columns<T: Pod, F: Fn(usize, &mut T) -> StepAction>(
    columns: &mut [Column],
    len: usize,
    first_index: usize,
    actions: &mut BlockActions,
    advance: &F,
) -> bool {
    let columns = &mut columns[..count_words::<T>()];
    let mut action_bits = 0;
    for (index, action) in actions[..len.min(BLOCK_CAPACITY)].iter_mut().enumerate() {
        let mut member = load_member(columns, index);
        *action = advance(first_index.wrapping_add(index), &mut member);
        store_member(columns, index, member);
        action_bits |= *action as u8;
    }
    action_bits != 0
}

pub(super) const fn count_words<T>() -> usize {
    size_of::<T>() / size_of::<u32>()
}

// After inlining, the compiler eliminates loads of unused fields and stores of unchanged ones.
#[inline(always)]
pub(super) fn load_member<T: Pod>(columns: &[Column], index: usize) -> T {
    let mut member = [T::zeroed()];
    let fields: &mut [u32] = bytemuck::must_cast_slice_mut(&mut member);
    for word in 0..count_words::<T>() {
        fields[word] = columns[word].0[index];
    }
    member[0]
}

#[inline(always)]
pub(super) fn store_member<T: Pod>(columns: &mut [Column], index: usize, member: T) {
    let member = [member];
    let fields: &[u32] = bytemuck::must_cast_slice(&member);
    for word in 0..count_words::<T>() {
        columns[word].0[index] = fields[word];
    }
}
