//! Nearest-neighbour search.

use std::cmp::Ordering;

use glam::{Vec2, vec2};

use super::GridEntry;
use super::leaf::Leaf;
use super::tree::{NodeKind, Tree};
use crate::scene::Rect;

/// Covers the rounding errors of `f64` arithmetic on squared distances.
const RELATIVE_TOLERANCE: f64 = 1e-12;

/// An entry that a nearest-neighbour query of a [`SpatialGrid`](super::SpatialGrid) found.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Neighbor {
    /// The index in the collection from which the grid was built.
    pub index: usize,
    /// The rectangle, as it was when the grid was built.
    pub rect: Rect,
    distance_squared: f64,
}

impl Neighbor {
    /// The distance from the query point to the nearest point of `rect`: zero if it is inside.
    pub fn distance(&self) -> f32 {
        self.distance_squared.sqrt() as f32
    }

    #[inline]
    fn compare_distance(&self, other: &Self) -> Ordering {
        self.distance_squared.total_cmp(&other.distance_squared).then(self.index.cmp(&other.index))
    }
}

/// The squared distance along each axis, in `f64` so that it neither overflows nor underflows.
#[inline(always)]
fn compute_gaps_squared(point: Vec2, rect: Rect) -> [f64; 2] {
    let gaps = (rect.min - point).max(point - rect.max).max(Vec2::ZERO);
    gaps.to_array().map(|gap| f64::from(gap) * f64::from(gap))
}

#[inline(always)]
pub(super) fn compute_distance_squared(point: Vec2, rect: Rect) -> f64 {
    let [x, y] = compute_gaps_squared(point, rect);
    x + y
}

/// Negative, so that nothing is in range, if `point` or `max_distance` is invalid.
#[inline]
pub(super) fn square_max_distance(point: Vec2, max_distance: f32) -> f64 {
    let max_distance = f64::from(max_distance);
    if point.is_finite() && max_distance >= 0.0 { max_distance * max_distance } else { -1.0 }
}

pub(super) struct NearestSearch<'tree, 'buffer, Predicate> {
    tree: &'tree Tree,
    point: Vec2,
    /// The squared distance beyond which no entry can be a result.
    limit_squared: f64,
    /// The first `len` elements are the nearest so far. They are a max-heap once it is full.
    neighbors: &'buffer mut [Neighbor],
    len: usize,
    predicate: Predicate,
}

impl<'tree, 'buffer, Predicate: FnMut(GridEntry) -> bool> NearestSearch<'tree, 'buffer, Predicate> {
    pub(super) fn new(
        tree: &'tree Tree,
        point: Vec2,
        max_distance: f32,
        neighbors: &'buffer mut [Neighbor],
        predicate: Predicate,
    ) -> Self {
        let limit_squared = square_max_distance(point, max_distance);
        Self { tree, point, limit_squared, neighbors, len: 0, predicate }
    }

    pub(super) fn find_neighbors(mut self) -> &'buffer [Neighbor] {
        if !self.neighbors.is_empty() && !self.tree.nodes.is_empty() {
            self.search_node(0, self.compute_node_distance_squared(0));
        }
        let neighbors = &mut self.neighbors[..self.len];
        neighbors.sort_unstable_by(Neighbor::compare_distance);
        neighbors
    }

    fn compute_node_distance_squared(&self, node_index: usize) -> f64 {
        compute_distance_squared(self.point, self.tree.nodes[node_index].bounds)
    }

    fn search_node(&mut self, node_index: usize, distance_squared: f64) {
        if distance_squared > self.limit_squared {
            return;
        }
        let node = &self.tree.nodes[node_index];
        match &node.kind {
            NodeKind::Leaf(leaf) => self.search_leaf(leaf, node.bounds),
            &NodeKind::Branch { first_child } => {
                let [first, second] = [first_child, first_child + 1]
                    .map(|child| (child, self.compute_node_distance_squared(child)));
                let order = if second.1 < first.1 { [second, first] } else { [first, second] };
                for (child, distance_squared) in order {
                    self.search_node(child, distance_squared);
                }
            }
        }
    }

    /// Searches concentric rings of doubling width, from the nearest point of `bounds` outwards.
    fn search_leaf(&mut self, leaf: &Leaf, bounds: Rect) {
        let (tree, point) = (self.tree, self.point);
        let gaps_squared = compute_gaps_squared(point, bounds);
        let gap = (gaps_squared[0] + gaps_squared[1]).sqrt();
        let mut margin = 2.0 * leaf.x.cell_size().min(leaf.y.cell_size());
        let mut remaining_ring_count = leaf.cell_count().ilog2();
        let mut inner_squared = -1.0;
        while inner_squared < self.limit_squared {
            let radius = if remaining_ring_count > 0 { gap + margin } else { f64::INFINITY };
            let outer_squared = (radius * radius).min(self.limit_squared);
            // The bounding box of the part of the disc that is in `bounds`.
            let compute_half_size = |other_gap_squared: f64| {
                let squared = outer_squared * (1.0 + RELATIVE_TOLERANCE) - other_gap_squared;
                if squared.is_nan() { f32::INFINITY } else { (squared.sqrt() as f32).next_up() }
            };
            let half_size =
                vec2(compute_half_size(gaps_squared[1]), compute_half_size(gaps_squared[0]));
            let window = Rect { min: point - half_size, max: point + half_size };
            tree.visit_window_overlaps(leaf.find_candidate_cells(window), window, |slot| {
                let GridEntry { index, rect } = tree.columns.get_entry(slot);
                let distance_squared = compute_distance_squared(point, rect);
                if distance_squared > inner_squared
                    && distance_squared <= outer_squared.min(self.limit_squared)
                    && (self.predicate)(GridEntry { index, rect })
                {
                    self.insert_neighbor(Neighbor { index, rect, distance_squared });
                }
            });
            (inner_squared, margin) = (outer_squared, margin * 2.0);
            remaining_ring_count = remaining_ring_count.saturating_sub(1);
        }
    }

    fn insert_neighbor(&mut self, neighbor: Neighbor) {
        if self.len < self.neighbors.len() {
            self.neighbors[self.len] = neighbor;
            self.len += 1;
            if self.len < self.neighbors.len() {
                return;
            }
            (0..self.len / 2).rev().for_each(|index| sift_down(self.neighbors, index));
        } else if neighbor.compare_distance(&self.neighbors[0]).is_lt() {
            self.neighbors[0] = neighbor;
            sift_down(self.neighbors, 0);
        }
        self.limit_squared = self.neighbors[0].distance_squared;
    }
}

/// Restores the max-heap below `parent`. `BinaryHeap` cannot use a borrowed buffer.
fn sift_down(heap: &mut [Neighbor], mut parent: usize) {
    loop {
        let children = 2 * parent + 1..heap.len().min(2 * parent + 3);
        match children.max_by(|&a, &b| heap[a].compare_distance(&heap[b])) {
            Some(child) if heap[child].compare_distance(&heap[parent]).is_gt() => {
                heap.swap(parent, child);
                parent = child;
            }
            _ => return,
        }
    }
}
