//! A spatial index for collision detection and proximity queries.
//!
//! One uniform grid is the fastest index for evenly distributed rectangles of similar size, and is
//! quadratic for others. So `build` splits the set, by position or by size, until each part suits a
//! uniform grid. The result is a shallow bounding volume hierarchy (`tree`) whose leaves are grids
//! (`leaf`). No decision depends on the thread count or on the instruction set.

mod build;
mod columns;
mod leaf;
mod nearest;
mod pairs;
mod split;
mod strips;
mod tree;

use std::fmt;

use bytemuck::Pod;
use glam::Vec2;
use rayon::prelude::*;

use super::Crowd;
use crate::scene::{QUADS_PER_JOB, Rect};
use build::{IndexedRect, TreeBuilder};
pub use nearest::Neighbor;
use nearest::{NearestSearch, compute_distance_squared};
use pairs::PairBuffers;
use tree::Tree;

/// A rectangle that a [`SpatialGrid`] query found.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct GridEntry {
    /// The index in the collection from which the grid was built.
    pub index: usize,
    /// The rectangle, as it was when the grid was built.
    pub rect: Rect,
}

/// A spatial index of rectangles, for overlap, radius and nearest-neighbour queries.
///
/// Rebuild it each tick. It selects its own cell sizes, adapts to clusters and to mixed sizes, and
/// reuses its memory. Queries take `&self` and do not allocate, so a [`Crowd::step`] closure can
/// call them.
///
/// Overlap is exactly [`Rect::overlaps`], and no query finds a rectangle that contains a NaN. The
/// order of results is unspecified, but depends only on the rectangles and their order: it is the
/// same on every platform and with any number of threads.
///
/// ```
/// use quadcade::{Rect, SpatialGrid, Vec2, vec2};
///
/// let mut grid = SpatialGrid::default();
/// grid.rebuild([0.0, 8.0, 50.0].map(|x| Rect::centered(vec2(x, 0.0), Vec2::splat(10.0))));
///
/// assert_eq!(grid.find_pairs().collect::<Vec<_>>(), [(0, 1)]);
/// assert_eq!(grid.query_radius(vec2(30.0, 0.0), 20.0).count(), 2);
/// let nearest = grid.find_nearest(vec2(40.0, 0.0), f32::INFINITY).unwrap();
/// assert_eq!((nearest.index, nearest.distance()), (2, 5.0));
/// ```
#[derive(Clone, Default)]
pub struct SpatialGrid {
    tree: Tree,
    builder: TreeBuilder,
    pair_buffers: PairBuffers,
    len: usize,
}

impl SpatialGrid {
    /// Replaces the contents with `rects`, indexed in iteration order.
    ///
    /// # Panics
    ///
    /// This and the other `rebuild` methods panic if there are more than `u32::MAX` rectangles.
    pub fn rebuild(&mut self, rects: impl IntoIterator<Item = Rect>) {
        self.builder.inputs.clear();
        self.builder.inputs.extend(rects.into_iter().enumerate().map(IndexedRect::new));
        self.build_tree();
    }

    /// Replaces the contents with one rectangle per item. Large slices are read in parallel.
    pub fn rebuild_from_slice<T: Sync>(
        &mut self,
        items: &[T],
        get_rect: impl Fn(&T) -> Rect + Sync,
    ) {
        (items.par_iter().with_min_len(QUADS_PER_JOB).map(&get_rect).enumerate())
            .map(IndexedRect::new)
            .collect_into_vec(&mut self.builder.inputs);
        self.build_tree();
    }

    /// Replaces the contents with one rectangle per member. Large crowds are read in parallel.
    ///
    /// The indices in results are valid for `crowd` until a member is removed from it.
    pub fn rebuild_from_crowd<T: Pod + Send + Sync>(
        &mut self,
        crowd: &Crowd<T>,
        get_rect: impl Fn(T) -> Rect + Sync,
    ) {
        self.builder.inputs.resize(crowd.len(), IndexedRect::default());
        crowd.map_into(&mut self.builder.inputs, |index, member| {
            IndexedRect::new((index, get_rect(member)))
        });
        self.build_tree();
    }

    /// The number of rectangles that the grid was built from.
    pub fn len(&self) -> usize {
        self.len
    }

    /// Whether the grid was built from no rectangles.
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// The entries that overlap `rect`. The iterator is lazy, so `next` or `take` limits the work.
    #[inline]
    pub fn query_rect(&self, rect: Rect) -> impl Iterator<Item = GridEntry> {
        self.tree.find_overlaps(rect).map(|slot| self.tree.columns.get_entry(slot))
    }

    /// The entries that have a point within `radius` of `center`, boundary included.
    ///
    /// There are none if `center` is not finite, or if `radius` is negative or NaN.
    #[inline]
    pub fn query_radius(&self, center: Vec2, radius: f32) -> impl Iterator<Item = GridEntry> {
        let max_distance_squared = nearest::square_max_distance(center, radius);
        // `next_up` covers the rounding error of the distance.
        let margin = if max_distance_squared < 0.0 { f32::NAN } else { radius.next_up() };
        self.query_rect(Rect { min: center, max: center }.grown(margin)).filter(move |entry| {
            compute_distance_squared(center, entry.rect) <= max_distance_squared
        })
    }

    /// The entry nearest to `point`, if [`query_radius`](Self::query_radius) would find any within
    /// `max_distance`, which may be infinite. Of equally near entries, the lowest index is returned.
    pub fn find_nearest(&self, point: Vec2, max_distance: f32) -> Option<Neighbor> {
        self.find_nearest_where(point, max_distance, |_| true)
    }

    /// Like [`find_nearest`](Self::find_nearest), among the entries that satisfy `predicate`.
    pub fn find_nearest_where(
        &self,
        point: Vec2,
        max_distance: f32,
        predicate: impl FnMut(GridEntry) -> bool,
    ) -> Option<Neighbor> {
        let mut buffer = [Neighbor::default()];
        let search = NearestSearch::new(&self.tree, point, max_distance, &mut buffer, predicate);
        search.find_neighbors().first().copied()
    }

    /// Writes up to `buffer.len()` entries within `max_distance` of `point` to `buffer`, and returns
    /// the written part. They are the nearest entries, sorted by distance and then by index.
    pub fn find_k_nearest<'buffer>(
        &self,
        point: Vec2,
        max_distance: f32,
        buffer: &'buffer mut [Neighbor],
    ) -> &'buffer [Neighbor] {
        NearestSearch::new(&self.tree, point, max_distance, buffer, |_| true).find_neighbors()
    }

    /// The indices of every two entries that overlap, once per pair and with the lower index first.
    ///
    /// Large grids are searched in parallel. The pairs are stored in a buffer that the grid reuses.
    pub fn find_pairs(&mut self) -> impl Iterator<Item = (usize, usize)> + Clone {
        self.pair_buffers.find_pairs_within(&self.tree)
    }

    /// Every overlapping pair of an entry of `self` and one of `other`, as indices in that order.
    ///
    /// Large grids are searched in parallel. The pairs are stored in a buffer that `self` reuses.
    pub fn find_pairs_with<'grid>(
        &'grid mut self,
        other: &Self,
    ) -> impl Iterator<Item = (usize, usize)> + Clone + use<'grid> {
        self.pair_buffers.find_pairs_between(&self.tree, &other.tree)
    }

    fn build_tree(&mut self) {
        self.len = self.builder.inputs.len();
        assert!(
            u32::try_from(self.len).is_ok(),
            "SpatialGrid holds at most u32::MAX rectangles, but got {}",
            self.len
        );
        self.builder.build_tree(&mut self.tree);
    }
}

impl fmt::Debug for SpatialGrid {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("SpatialGrid").field("len", &self.len).finish_non_exhaustive()
    }
}
