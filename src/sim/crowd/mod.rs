mod action;
mod block;
mod draw;
mod hash;

use std::fmt;

use bytemuck::Pod;
use rayon::prelude::*;

use crate::scene::QUADS_PER_JOB;
pub use action::{StepAction, StepEvent, StepSummary};
use block::{
    BLOCK_CAPACITY, Block, BlockActions, count_members, count_words, load_member, store_member,
};

const BLOCKS_PER_JOB: usize = QUADS_PER_JOB / BLOCK_CAPACITY;

/// An ordered collection for updating and drawing up to millions of objects.
///
/// `T` is a plain struct of 4-byte fields, stored as a structure of arrays. A closure over one
/// member that has no calls or branches is vectorised and accesses only the columns that it uses.
/// Large crowds are processed in parallel. Results depend on neither the instruction set nor the
/// thread count.
///
/// Members have consecutive indices from 0, oldest first, as in a `Vec`: a removal decrements the
/// indices of all later members.
///
/// ```
/// use quadcade::{Crowd, StepAction, Quad, QuadList, TICK, Vec2, bytemuck, uvec2, vec2};
///
/// #[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
/// #[bytemuck(crate = "quadcade::bytemuck")]
/// #[repr(C)]
/// struct Raindrop {
///     position: Vec2,
///     speed: f32,
/// }
///
/// let mut rain = Crowd::default();
/// rain.extend((0..10_000).map(|n| Raindrop { position: vec2(5.0, n as f32), speed: 90.0 }));
/// let summary = rain.step(|drop| {
///     drop.position.y += drop.speed * TICK;
///     if drop.position.y > 5000.0 { StepAction::Remove } else { StepAction::Keep }
/// });
/// assert_eq!((summary.removed_count, rain.len()), (5001, 4999));
/// QuadList::default().record(uvec2(640, 400), |scene| {
///     rain.draw(scene, |drop| Quad::new(drop.position, vec2(1.0, 6.0)));
/// });
/// ```
pub struct Crowd<T> {
    blocks: Vec<Block<T>>,
    /// Empty blocks, retained so that a crowd of steady size does not allocate.
    free_blocks: Vec<Block<T>>,
    /// One element per block, retained between calls of `step_with_events`.
    actions: Vec<BlockActions>,
    len: usize,
}

/// Copies the members, and not the memory that is retained for reuse.
impl<T: Clone> Clone for Crowd<T> {
    fn clone(&self) -> Self {
        Self { blocks: self.blocks.clone(), len: self.len, ..Self::default() }
    }
}

impl<T> Default for Crowd<T> {
    fn default() -> Self {
        Self { blocks: Vec::new(), free_blocks: Vec::new(), actions: Vec::new(), len: 0 }
    }
}

impl<T: Pod + Send + Sync> Crowd<T> {
    /// The number of members.
    pub fn len(&self) -> usize {
        self.len
    }

    /// Whether the crowd has no members.
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// Adds a member, which is drawn over all earlier ones.
    #[inline]
    pub fn push(&mut self, member: T) {
        if self.blocks.last().is_none_or(|block| block.len == BLOCK_CAPACITY) {
            let mut block = self.free_blocks.pop().unwrap_or_else(Block::new);
            block.first_index = self.len;
            self.blocks.push(block);
        }
        if let Some(block) = self.blocks.last_mut() {
            store_member(&mut block.columns, block.len, member);
            block.len += 1;
            self.len += 1;
        }
    }

    /// A copy of the member at `index`, or `None` if `index >= self.len()`.
    #[inline]
    pub fn get(&self, index: usize) -> Option<T> {
        let block = &self.blocks[self.find_block(index)?];
        Some(load_member(&block.columns, index - block.first_index))
    }

    /// Replaces the member at `index` and returns its previous value, or returns `None` and changes
    /// nothing if `index >= self.len()`.
    #[inline]
    pub fn set(&mut self, index: usize, member: T) -> Option<T> {
        self.update(index, |previous| std::mem::replace(previous, member))
    }

    /// Calls `modify` on the member at `index` and returns its result, or returns `None` if
    /// `index >= self.len()`.
    #[inline]
    pub fn update<R>(&mut self, index: usize, modify: impl FnOnce(&mut T) -> R) -> Option<R> {
        let block_index = self.find_block(index)?;
        let block = &mut self.blocks[block_index];
        let offset = index - block.first_index;
        let mut member = load_member(&block.columns, offset);
        let result = modify(&mut member);
        store_member(&mut block.columns, offset, member);
        Some(result)
    }

    /// Removes all members, and retains the memory.
    pub fn clear(&mut self) {
        self.blocks.iter_mut().for_each(|block| block.len = 0);
        self.free_blocks.append(&mut self.blocks);
        self.len = 0;
    }

    /// Removes the members that do not satisfy `predicate`, which is called once for each, in order
    /// and on this thread. [`step`](Self::step) is the parallel alternative.
    pub fn retain(&mut self, mut predicate: impl FnMut(&T) -> bool) {
        for block in &mut self.blocks {
            let mut actions = [StepAction::Keep; BLOCK_CAPACITY];
            for (action, member) in actions.iter_mut().zip(block.members()) {
                *action = if predicate(&member) { StepAction::Keep } else { StepAction::Remove };
            }
            block.apply_step_actions(&actions);
        }
        self.reindex_blocks();
    }

    /// The members, oldest first.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = T> {
        self.blocks.iter().flat_map(Block::members)
    }

    /// Calls `advance` on every member and applies the returned action. Kept members stay in order.
    pub fn step(&mut self, advance: impl Fn(&mut T) -> StepAction + Sync) -> StepSummary<T> {
        self.step_indexed(
            #[inline(always)]
            |_, member| advance(member),
        )
    }

    /// Like [`step`](Self::step), and passes `advance` the index that the member had before the step.
    pub fn step_indexed(
        &mut self,
        advance: impl Fn(usize, &mut T) -> StepAction + Sync,
    ) -> StepSummary<T> {
        let summary = step_blocks(&mut self.blocks, &advance);
        self.reindex_blocks();
        summary
    }

    /// Like [`step_indexed`](Self::step_indexed), and replaces the contents of `events` with the
    /// members that were marked, hit or removed, in index order. Reuse `events` to avoid allocation.
    ///
    /// ```
    /// use quadcade::{Crowd, StepAction};
    ///
    /// let (mut crowd, mut events) = (Crowd::<u32>::default(), Vec::new());
    /// crowd.extend([5, 1, 7]);
    /// crowd.step_with_events(&mut events, |_index, health| {
    ///     *health -= 1;
    ///     if *health == 0 { StepAction::Remove } else { StepAction::Keep }
    /// });
    /// assert_eq!((events.len(), events[0].index, events[0].member), (1, 1, 0));
    /// assert_eq!(crowd.get(1), Some(6));
    /// ```
    pub fn step_with_events(
        &mut self,
        events: &mut Vec<StepEvent<T>>,
        advance: impl Fn(usize, &mut T) -> StepAction + Sync,
    ) -> StepSummary<T> {
        self.actions.resize(self.blocks.len(), [StepAction::Keep; BLOCK_CAPACITY]);
        let jobs = self.blocks.par_iter_mut().zip(&mut self.actions).with_min_len(BLOCKS_PER_JOB);
        jobs.for_each(|(block, actions)| {
            actions[block.len..].fill(StepAction::Keep);
            block.advance_members(actions, &advance);
        });
        // A serial pass between the two parallel ones needs no event buffer per job.
        events.clear();
        let mut removed_count = 0;
        for (block, actions) in self.blocks.iter().zip(&self.actions) {
            block.push_events(actions, &mut removed_count, events);
        }
        let jobs = self.blocks.par_iter_mut().zip(&self.actions).with_min_len(BLOCKS_PER_JOB);
        let summary = (jobs.map(|(block, actions)| block.apply_step_actions(actions)))
            .reduce(|| StepSummary::EMPTY, StepSummary::merge);
        self.reindex_blocks();
        summary
    }

    /// Writes `map(index, member)` to each element of `output`, whose length must be `self.len()`.
    pub(super) fn map_into<U: Send>(&self, output: &mut [U], map: impl Fn(usize, T) -> U + Sync) {
        map_blocks(&self.blocks, output, &map);
    }

    #[inline]
    fn find_block(&self, index: usize) -> Option<usize> {
        // No block has more than `BLOCK_CAPACITY` members, which gives a lower bound.
        let min_block_index = index / BLOCK_CAPACITY;
        (index < self.len).then(|| {
            let later_blocks = &self.blocks[min_block_index + 1..];
            min_block_index + later_blocks.partition_point(|block| block.first_index <= index)
        })
    }

    /// Restores the invariants of `blocks` and `len` after removals.
    fn reindex_blocks(&mut self) {
        self.merge_sparse_blocks();
        self.len = 0;
        for block in &mut self.blocks {
            block.first_index = self.len;
            self.len += block.len;
        }
    }

    /// Merges adjacent blocks that fit in one, which keeps the mean occupancy above one half.
    fn merge_sparse_blocks(&mut self) {
        let mut last_kept_index = 0;
        for index in 1..self.blocks.len() {
            let (earlier, later) = self.blocks.split_at_mut(index);
            if earlier[last_kept_index].len + later[0].len <= BLOCK_CAPACITY {
                earlier[last_kept_index].merge_block(&mut later[0]);
            } else {
                last_kept_index += 1;
                self.blocks.swap(last_kept_index, index);
            }
        }
        self.free_blocks.extend(self.blocks.drain(self.blocks.len().min(last_kept_index + 1)..));
    }
}

impl<T: Pod + Send + Sync> Extend<T> for Crowd<T> {
    fn extend<I: IntoIterator<Item = T>>(&mut self, members: I) {
        members.into_iter().for_each(|member| self.push(member));
    }
}

impl<T: Pod + Send + Sync> FromIterator<T> for Crowd<T> {
    fn from_iter<I: IntoIterator<Item = T>>(members: I) -> Self {
        let mut crowd = Self::default();
        crowd.extend(members);
        crowd
    }
}

impl<T: Pod + fmt::Debug> fmt::Debug for Crowd<T> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_list().entries(self.blocks.iter().flat_map(Block::members)).finish()
    }
}

fn step_blocks<T: Pod + Send>(
    blocks: &mut [Block<T>],
    advance: &(impl Fn(usize, &mut T) -> StepAction + Sync),
) -> StepSummary<T> {
    if blocks.len() <= BLOCKS_PER_JOB {
        return blocks
            .iter_mut()
            .fold(StepSummary::EMPTY, |summary, block| summary.merge(block.step(advance)));
    }
    let (front, back) = blocks.split_at_mut(blocks.len() / 2);
    let (front, back) = rayon::join(|| step_blocks(front, advance), || step_blocks(back, advance));
    front.merge(back)
}

fn map_blocks<T: Pod + Sync, U: Send>(
    blocks: &[Block<T>],
    mut output: &mut [U],
    map: &(impl Fn(usize, T) -> U + Sync),
) {
    if blocks.len() > BLOCKS_PER_JOB {
        let (front, back) = blocks.split_at(blocks.len() / 2);
        let (front_output, back_output) = output.split_at_mut(count_members(front));
        rayon::join(|| map_blocks(front, front_output, map), || map_blocks(back, back_output, map));
        return;
    }
    for block in blocks {
        let (block_output, remaining_output) = output.split_at_mut(block.len.min(BLOCK_CAPACITY));
        let columns = &block.columns[..count_words::<T>()];
        for (offset, element) in block_output.iter_mut().enumerate() {
            *element = map(block.first_index + offset, load_member(columns, offset));
        }
        output = remaining_output;
    }
}
