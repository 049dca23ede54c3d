//! State hashing.

use bytemuck::Pod;
use multiversion::multiversion;

use super::block::{BLOCK_CAPACITY, Block, Column, count_words, load_member};
use super::{BLOCKS_PER_JOB, Crowd};
use crate::sim::{HashState, StateHasher};

/// Hashes the length, and as [bulk state](StateHasher::write_bulk) every member with its index.
/// This runs in parallel, and is vectorised if `T::write_state` is `#[inline]` and has no branches.
/// The result depends on neither the thread count nor the history of insertions and removals.
impl<T: Pod + Sync + HashState> HashState for Crowd<T> {
    fn write_state(&self, hasher: &mut StateHasher) {
        hasher.write(self.len).write_bulk(MemberHashSum(&self.blocks));
    }
}

/// Defers the sum until a hasher needs it.
struct MemberHashSum<'crowd, T>(&'crowd [Block<T>]);

impl<T: Pod + Sync + HashState> HashState for MemberHashSum<'_, T> {
    fn write_state(&self, hasher: &mut StateHasher) {
        hasher.write(sum_block_hashes(self.0));
    }
}

/// Wrapping addition is associative, so any partition into blocks and jobs gives the same sum.
fn sum_block_hashes<T: Pod + Sync + HashState>(blocks: &[Block<T>]) -> u64 {
    if blocks.len() <= BLOCKS_PER_JOB {
        return blocks.iter().fold(0, |sum, block| {
            sum.wrapping_add(sum_member_hashes::<T>(&block.columns, block.len, block.first_index))
        });
    }
    let (front, back) = blocks.split_at(blocks.len() / 2);
    let (front_sum, back_sum) = rayon::join(|| sum_block_hashes(front), || sum_block_hashes(back));
    front_sum.wrapping_add(back_sum)
}

#[multiversion(targets("x86_64+avx2"))]
fn sum_member_hashes<T: Pod + HashState>(
    columns: &[Column],
    len: usize,
    first_index: usize,
) -> u64 {
    let columns = &columns[..count_words::<T>()];
    let mut sum = 0_u64;
    for index in 0..len.min(BLOCK_CAPACITY) {
        let mut hasher = StateHasher::new();
        hasher.write(first_index.wrapping_add(index)).write(load_member::<T>(columns, index));
        sum = sum.wrapping_add(hasher.finish());
    }
    sum
}
