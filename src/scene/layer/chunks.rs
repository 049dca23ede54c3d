//! A layer's quads as chunks of neighbours, with two levels of bounds.

use std::sync::Arc;

use glam::Vec2;
use rayon::prelude::*;

use crate::scene::{QUADS_PER_JOB, Quad, Rect, next_version};

/// The unit of culling and of upload.
pub(crate) const CHUNK_LEN: usize = 512;
const CHUNKS_PER_GROUP: usize = 64;

#[derive(Clone, Debug)]
pub(crate) struct Chunk {
    pub quads: Vec<Quad>,
    /// Changes with each edit.
    pub version: u64,
}

/// Centres and sizes are kept apart, since a layer's sizes may be in pixels.
#[derive(Clone, Copy, Debug)]
pub(super) struct Extent {
    pub centers: Rect,
    /// The largest distance along each axis from a centre to its quad's edge.
    pub half_size: Vec2,
}

impl Extent {
    const EMPTY: Self = Self { centers: Rect::EMPTY, half_size: Vec2::ZERO };

    fn from_quad(quad: Quad) -> Self {
        if is_hidden(quad) {
            return Self::EMPTY;
        }
        let half_size =
            if quad.may_be_rotated() { Vec2::splat(quad.size.length()) } else { quad.size.abs() }
                * 0.5;
        Self { centers: Rect { min: quad.center, max: quad.center }, half_size }
    }

    fn union(self, other: Self) -> Self {
        Self {
            centers: self.centers.union(other.centers),
            half_size: self.half_size.max(other.half_size),
        }
    }
}

fn is_hidden(quad: Quad) -> bool {
    !(quad.center.is_finite() && quad.size.is_finite()) || quad.size == Vec2::ZERO
}

#[derive(Clone, Default)]
pub(super) struct ChunkSet {
    /// All but the last are full. A slot is an index in their concatenation.
    chunks: Vec<Arc<Chunk>>,
    chunk_extents: Vec<Extent>,
    group_extents: Vec<Extent>,
    /// The chunks from here on hold quads in any position.
    sorted_chunk_count: usize,
}

#[derive(Clone, Copy)]
struct IndexedCenter {
    center: Vec2,
    index: u32,
}

impl ChunkSet {
    /// Sorts `quads` into chunks, and writes the slot of each to `slots`.
    pub(super) fn build(quads: &[Quad], slots: &mut [u32]) -> Self {
        let to_center = |(index, quad): (u32, &Quad)| IndexedCenter {
            center: if quad.center.is_finite() { quad.center } else { Vec2::ZERO },
            index,
        };
        let mut centers: Vec<IndexedCenter> = (0..).zip(quads).map(to_center).collect();
        partition_centers(&mut centers);
        (0..).zip(&centers).for_each(|(slot, center)| slots[center.index as usize] = slot);

        let create_chunk = |centers: &[IndexedCenter]| {
            let quads: Vec<Quad> =
                centers.iter().map(|center| quads[center.index as usize]).collect();
            let extent =
                quads.iter().copied().map(Extent::from_quad).fold(Extent::EMPTY, Extent::union);
            (Arc::new(Chunk { quads, version: next_version() }), extent)
        };
        let (chunks, chunk_extents): (Vec<_>, Vec<_>) = centers
            .par_chunks(CHUNK_LEN)
            .with_min_len(QUADS_PER_JOB / CHUNK_LEN)
            .map(create_chunk)
            .unzip();
        let merge_group =
            |group: &[Extent]| group.iter().copied().fold(Extent::EMPTY, Extent::union);
        let group_extents = chunk_extents.chunks(CHUNKS_PER_GROUP).map(merge_group).collect();
        Self { chunks, chunk_extents, group_extents, sorted_chunk_count: quads.len() / CHUNK_LEN }
    }

    pub(super) fn chunk_count(&self) -> usize {
        self.chunks.len()
    }

    pub(super) fn unsorted_count(&self) -> usize {
        (self.chunks.len() - self.sorted_chunk_count) * CHUNK_LEN
    }

    pub(super) fn get(&self, slot: u32) -> Quad {
        self.chunks[slot as usize / CHUNK_LEN].quads[slot as usize % CHUNK_LEN]
    }

    /// Changes nothing and returns false if the quad lies outside the slot's sorted chunk.
    pub(super) fn replace(&mut self, slot: u32, quad: Quad) -> bool {
        let chunk_index = slot as usize / CHUNK_LEN;
        let Extent { centers, half_size } = self.chunk_extents[chunk_index];
        let is_near = Rect { min: centers.min - half_size, max: centers.max + half_size }
            .contains(quad.center);
        let fits = chunk_index >= self.sorted_chunk_count || is_hidden(quad) || is_near;
        if fits && self.get(slot) != quad {
            self.begin_edit(chunk_index, quad)[slot as usize % CHUNK_LEN] = quad;
        }
        fits
    }

    /// Returns the new quad's slot.
    pub(super) fn push(&mut self, quad: Quad) -> u32 {
        if self.chunks.last().is_none_or(|chunk| chunk.quads.len() == CHUNK_LEN) {
            self.chunks.push(Arc::new(Chunk { quads: Vec::with_capacity(CHUNK_LEN), version: 0 }));
            self.chunk_extents.push(Extent::EMPTY);
            self.group_extents.resize(self.chunks.len().div_ceil(CHUNKS_PER_GROUP), Extent::EMPTY);
        }
        let chunk_index = self.chunks.len() - 1;
        let quads = self.begin_edit(chunk_index, quad);
        quads.push(quad);
        (chunk_index * CHUNK_LEN + quads.len() - 1) as u32
    }

    /// Each chunk whose extent passes `is_visible`, with its index.
    pub(super) fn find_visible(
        &self,
        is_visible: impl Fn(Extent) -> bool + Copy,
    ) -> impl Iterator<Item = (usize, &Arc<Chunk>)> {
        (0..self.group_extents.len())
            .filter(move |&group| is_visible(self.group_extents[group]))
            .flat_map(|group| {
                group * CHUNKS_PER_GROUP..self.chunks.len().min((group + 1) * CHUNKS_PER_GROUP)
            })
            .filter(move |&index| is_visible(self.chunk_extents[index]))
            .map(|index| (index, &self.chunks[index]))
    }

    /// The quads of a chunk that `quad` is about to be stored in.
    fn begin_edit(&mut self, chunk_index: usize, quad: Quad) -> &mut Vec<Quad> {
        for extent in [
            &mut self.chunk_extents[chunk_index],
            &mut self.group_extents[chunk_index / CHUNKS_PER_GROUP],
        ] {
            *extent = extent.union(Extent::from_quad(quad));
        }
        let chunk = Arc::make_mut(&mut self.chunks[chunk_index]);
        chunk.version = next_version();
        &mut chunk.quads
    }
}

/// Splits at the median of the longer axis, down to chunks: the leaves of a k-d tree, in order.
fn partition_centers(centers: &mut [IndexedCenter]) {
    if centers.len() <= CHUNK_LEN {
        return centers.sort_unstable_by_key(|center| center.index);
    }
    let sample = centers.iter().step_by(centers.len() / 128).map(|center| center.center);
    let axis = Rect::enclosing(sample).size().max_position();
    let middle = centers.len().div_ceil(CHUNK_LEN) / 2 * CHUNK_LEN;
    centers.select_nth_unstable_by(middle, |a, b| a.center[axis].total_cmp(&b.center[axis]));
    let is_parallel = centers.len() > QUADS_PER_JOB;
    let (front, back) = centers.split_at_mut(middle);
    if is_parallel {
        rayon::join(|| partition_centers(front), || partition_centers(back));
    } else {
        [front, back].into_iter().for_each(partition_centers);
    }
}
