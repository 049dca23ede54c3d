//! Quads that stay in GPU memory between frames.

mod chunks;
mod draw;
mod tile_map;

use std::ops::{Bound, RangeBounds};
use std::sync::Arc;

use bytemuck::Zeroable;

use super::Quad;
pub(crate) use chunks::CHUNK_LEN;
use chunks::ChunkSet;
pub use draw::LayerStyle;
pub(crate) use draw::{LayerDraw, VisibleChunk};
pub use tile_map::{Tile, TileMap};

/// The layer is sorted again once one quad in this many is in an unsorted chunk.
const UNSORTED_DIVISOR: usize = 64;
const MIN_UNSORTED_LIMIT: usize = 8 * CHUNK_LEN;

/// Static quads that are uploaded once, and then drawn under any view with [`Scene::layer`](super::Scene::layer).
///
/// A frame pays only for the parts that are in view, and an edit uploads only the 512 quads around
/// it. For that the quads are sorted by position, so those that overlap draw in an unspecified
/// order, which changes only when the layer is edited. Indices are in order of insertion.
///
/// ```
/// use quadcade::{Color, Layer, Quad, QuadList, Vec2, uvec2, vec2};
///
/// let mut stars: Layer = (0..100_000).map(|x| Quad::new(vec2(x as f32, 9.0), Vec2::ONE)).collect();
/// stars.edit(10..20, |_, star| star.color = Color::hex(0xFFD24A));
/// let summary = QuadList::default().record(uvec2(640, 400), |scene| scene.layer(&stars));
/// assert!(summary.submitted < 2000);
/// ```
#[derive(Default)]
pub struct Layer {
    /// Identifies the layer's GPU memory, which is freed when this is dropped.
    identity: Arc<()>,
    chunks: ChunkSet,
    /// For each index, its quad's slot in `chunks`.
    slots: Vec<u32>,
    max_attributes: u32,
}

impl Layer {
    /// The number of quads.
    pub fn len(&self) -> usize {
        self.slots.len()
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.slots.is_empty()
    }

    /// The quad at `index`, if there is one.
    pub fn get(&self, index: usize) -> Option<Quad> {
        self.slots.get(index).map(|&slot| self.chunks.get(slot))
    }

    /// The quads in order of insertion.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = Quad> {
        self.slots.iter().map(|&slot| self.chunks.get(slot))
    }

    /// Adds a quad, and returns its index.
    pub fn push(&mut self, quad: Quad) -> usize {
        self.extend([quad]);
        self.len() - 1
    }

    /// Replaces the quad at `index`, if there is one. A size of zero hides it.
    pub fn set(&mut self, index: usize, quad: Quad) {
        self.edit(index..=index, |_, old| *old = quad);
    }

    /// Calls `edit` with the index and the quad of each of `indices` that the layer has.
    pub fn edit(
        &mut self,
        indices: impl RangeBounds<usize>,
        mut edit: impl FnMut(usize, &mut Quad),
    ) {
        let start = match indices.start_bound() {
            Bound::Included(&start) | Bound::Excluded(&start) => start,
            Bound::Unbounded => 0,
        };
        for index in (start..self.len())
            .skip_while(|index| *index == start && !indices.contains(index))
            .take_while(|index| indices.contains(index))
        {
            let slot = self.slots[index];
            let mut quad = self.chunks.get(slot);
            edit(index, &mut quad);
            self.max_attributes = self.max_attributes.max(quad.attributes);
            // A quad that leaves its chunk moves to the end, so that the chunk's bounds stay tight.
            if !self.chunks.replace(slot, quad) {
                self.chunks.replace(slot, Quad::zeroed());
                self.slots[index] = self.chunks.push(quad);
            }
        }
        self.sort_if_needed();
    }

    fn sort_if_needed(&mut self) {
        if self.chunks.unsorted_count() > MIN_UNSORTED_LIMIT.max(self.len() / UNSORTED_DIVISOR) {
            let quads: Vec<Quad> = self.iter().collect();
            self.chunks = ChunkSet::build(&quads, &mut self.slots);
        }
    }
}

impl Extend<Quad> for Layer {
    fn extend<I: IntoIterator<Item = Quad>>(&mut self, quads: I) {
        for quad in quads {
            self.max_attributes = self.max_attributes.max(quad.attributes);
            self.slots.push(self.chunks.push(quad));
        }
        self.sort_if_needed();
    }
}

impl FromIterator<Quad> for Layer {
    fn from_iter<I: IntoIterator<Item = Quad>>(quads: I) -> Self {
        let quads: Vec<Quad> = quads.into_iter().collect();
        let mut slots = vec![0; quads.len()];
        let max_attributes = quads.iter().fold(0, |max, quad| quad.attributes.max(max));
        Self {
            identity: Arc::default(),
            chunks: ChunkSet::build(&quads, &mut slots),
            slots,
            max_attributes,
        }
    }
}

impl Clone for Layer {
    fn clone(&self) -> Self {
        Self {
            identity: Arc::default(),
            chunks: self.chunks.clone(),
            slots: self.slots.clone(),
            ..*self
        }
    }
}

impl std::fmt::Debug for Layer {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.debug_struct("Layer").field("len", &self.len()).finish_non_exhaustive()
    }
}
