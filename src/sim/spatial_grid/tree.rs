//! The bounding volume hierarchy over the leaves, and its traversal.

use std::ops::Range;

use super::columns::{Columns, LANE_COUNT, pop_lowest_bit};
use super::leaf::{CellWindow, Leaf};
use crate::scene::Rect;

/// A node index that is out of range, and so ends a traversal.
pub(super) const NO_NODE: usize = usize::MAX;

#[derive(Clone, Default)]
pub(super) struct Node {
    /// The least `min` and the greatest `max` of the node's rectangles.
    pub bounds: Rect,
    pub slots: Range<usize>,
    /// The node that follows this subtree in depth-first order. It replaces a traversal stack.
    pub next_node: usize,
    pub kind: NodeKind,
}

#[derive(Clone)]
pub(super) enum NodeKind {
    /// The second child is at `first_child + 1`.
    Branch {
        first_child: usize,
    },
    Leaf(Leaf),
}

impl Default for NodeKind {
    fn default() -> Self {
        Self::Branch { first_child: NO_NODE }
    }
}

#[derive(Clone, Default)]
pub(super) struct Tree {
    /// The root is first. The order of the others depends on thread timing, but their links do not.
    pub nodes: Vec<Node>,
    pub columns: Columns,
    /// For each leaf, the first slot of each cell and then the end of the last cell.
    pub cell_starts: Vec<u32>,
}

impl Tree {
    /// The leaves, in slot order, for which `predicate` accepts the leaf and all its ancestors.
    #[inline(always)]
    pub(super) fn find_leaves(
        &self,
        predicate: impl Fn(&Node) -> bool,
    ) -> impl Iterator<Item = (&Node, &Leaf)> {
        let mut node_index = 0;
        std::iter::from_fn(
            #[inline(always)]
            move || self.find_next_leaf(&mut node_index, &predicate),
        )
    }

    /// The slots that overlap `rect`, in ascending order.
    #[inline(always)]
    pub(super) fn find_overlaps(&self, rect: Rect) -> impl Iterator<Item = usize> {
        let (mut node_index, mut window) = (0, CellWindow::default());
        let (mut untested_slots, mut mask_start, mut mask) = (0..0, 0, 0);
        std::iter::from_fn(
            #[inline(always)]
            move || {
                while mask == 0 {
                    if untested_slots.is_empty() {
                        untested_slots = loop {
                            if let Some(slots) = window.pop_row(&self.cell_starts) {
                                break slots;
                            }
                            let overlaps = |node: &Node| node.bounds.overlaps(rect);
                            let (_, leaf) = self.find_next_leaf(&mut node_index, overlaps)?;
                            window = leaf.find_candidate_cells(rect);
                        };
                    }
                    let columns = self.columns.as_slices();
                    mask = columns.compute_overlap_mask(untested_slots.clone(), rect);
                    mask_start = untested_slots.start;
                    untested_slots.start += LANE_COUNT;
                }
                Some(mask_start + pop_lowest_bit(&mut mask))
            },
        )
    }

    /// Calls `visit` with each slot in `window` that overlaps `rect`.
    #[inline(always)]
    pub(super) fn visit_window_overlaps(
        &self,
        mut window: CellWindow,
        rect: Rect,
        mut visit: impl FnMut(usize),
    ) {
        let columns = self.columns.as_slices();
        while let Some(slots) = window.pop_row(&self.cell_starts) {
            columns.visit_overlaps(slots, rect, &mut visit);
        }
    }

    #[inline(always)]
    fn find_next_leaf(
        &self,
        node_index: &mut usize,
        predicate: impl Fn(&Node) -> bool,
    ) -> Option<(&Node, &Leaf)> {
        loop {
            let node = self.nodes.get(*node_index)?;
            *node_index = node.next_node;
            if predicate(node) {
                match &node.kind {
                    NodeKind::Branch { first_child } => *node_index = *first_child,
                    NodeKind::Leaf(leaf) => return Some((node, leaf)),
                }
            }
        }
    }
}
