//! Builds the tree: splits the set recursively, and sorts each leaf's rectangles by cell.

use std::ops::Range;
use std::sync::{Mutex, PoisonError};

use glam::vec2;
use multiversion::multiversion;

use super::leaf::Leaf;
use super::split::{MAX_LEAF_LEN, NodePlan, Split, Statistics};
use super::strips::{StripLayout, Strips, accumulate_counts};
use super::tree::{NO_NODE, Node, NodeKind, Tree};
use crate::scene::Rect;

/// A leaf has at most one cell per slot, and one more element for the end of its last cell.
const CELL_STARTS_PER_SLOT: usize = 2;
/// A set is clustered, and is split, if a rectangle shares its cell with more than this on average.
const MAX_MEAN_CELL_LEN: u64 = 12;
/// The two parts of a split are built in parallel if both are at least this long.
const MIN_PARALLEL_LEN: usize = 4096;

/// One of the caller's rectangles.
#[derive(Clone, Copy, Default)]
pub(super) struct IndexedRect {
    /// `min.x`, `min.y`, `max.x` and `max.y`.
    pub coordinates: [f32; 4],
    index: u32,
}

impl IndexedRect {
    #[inline(always)]
    pub(super) fn new((index, Rect { min, max }): (usize, Rect)) -> Self {
        Self { coordinates: [min.x, min.y, max.x, max.y], index: index as u32 }
    }
}

/// Buffers that are retained between builds.
#[derive(Clone, Default)]
pub(super) struct TreeBuilder {
    pub inputs: Vec<IndexedRect>,
    strip_buffer: Vec<IndexedRect>,
    input_cells: Vec<u32>,
}

impl TreeBuilder {
    pub(super) fn build_tree(&mut self, tree: &mut Tree) {
        let mut statistics = Statistics::from_inputs(&self.inputs);
        if statistics.has_nan {
            self.inputs.retain(|input| !input.coordinates.iter().any(|value| value.is_nan()));
            statistics = Statistics::from_inputs(&self.inputs);
        }
        let len = self.inputs.len();
        self.input_cells.resize(len, 0);
        tree.cell_starts.resize(len * CELL_STARTS_PER_SLOT, 0);
        tree.columns.resize(len);
        tree.nodes.clear();
        if len == 0 {
            return;
        }
        // Enough for most sets, so that a change in the distribution does not allocate.
        tree.nodes.reserve(len / 16 + 16);
        tree.nodes.push(Node::default());
        let subtree = Subtree {
            first_slot: 0,
            inputs: &mut self.inputs,
            strip_buffer: (len > MAX_LEAF_LEN).then(|| {
                self.strip_buffer.resize(len, IndexedRect::default());
                &mut self.strip_buffer[..]
            }),
            input_cells: &mut self.input_cells,
            cell_starts: &mut tree.cell_starts,
            coordinates: tree.columns.coordinates.each_mut().map(|column| &mut column[..len]),
            indices: &mut tree.columns.indices[..len],
        };
        let nodes = Mutex::new(&mut tree.nodes);
        subtree.build_node(&statistics, NodeWriter { nodes: &nodes, index: 0, next_node: NO_NODE });
    }
}

/// A reserved element of `Tree::nodes`.
#[derive(Clone, Copy)]
struct NodeWriter<'lock, 'tree> {
    nodes: &'lock Mutex<&'tree mut Vec<Node>>,
    index: usize,
    next_node: usize,
}

impl NodeWriter<'_, '_> {
    fn reserve_children(self) -> (Self, Self) {
        let mut nodes = self.nodes.lock().unwrap_or_else(PoisonError::into_inner);
        let index = nodes.len();
        nodes.resize(index + 2, Node::default());
        (Self { index, next_node: index + 1, ..self }, Self { index: index + 1, ..self })
    }

    fn write_node(self, bounds: Rect, slots: Range<usize>, kind: NodeKind) {
        let mut nodes = self.nodes.lock().unwrap_or_else(PoisonError::into_inner);
        nodes[self.index] = Node { bounds, slots, next_node: self.next_node, kind };
    }
}

/// The part of each buffer that belongs to one node. Each `build` method returns the node's bounds.
struct Subtree<'buffers> {
    first_slot: usize,
    inputs: &'buffers mut [IndexedRect],
    /// `None` in a small set, and in a strip, whose siblings may still be reading this buffer.
    strip_buffer: Option<&'buffers mut [IndexedRect]>,
    input_cells: &'buffers mut [u32],
    cell_starts: &'buffers mut [u32],
    coordinates: [&'buffers mut [f32]; 4],
    indices: &'buffers mut [u32],
}

impl Subtree<'_> {
    fn build_node(mut self, statistics: &Statistics, writer: NodeWriter) -> Rect {
        let split = match statistics.plan_node(self.inputs) {
            NodePlan::Split(split) => split,
            NodePlan::Grid(cell_counts) => {
                let axes = statistics.create_axes(cell_counts);
                let leaf = Leaf::new(axes, self.first_slot * CELL_STARTS_PER_SLOT);
                let mean_cell_len = count_cell_members(&mut self, &leaf);
                if leaf.cell_count() > 1
                    && mean_cell_len > MAX_MEAN_CELL_LEN
                    && let Some(split) = statistics.select_position_split(self.inputs)
                {
                    split
                } else {
                    writer.write_node(
                        statistics.get_bounds(),
                        self.get_slot_range(),
                        NodeKind::Leaf(leaf),
                    );
                    self.sort_by_cell(&leaf);
                    return statistics.get_bounds();
                }
            }
        };
        if matches!(split, Split::Position { .. })
            && self.inputs.len() > MAX_LEAF_LEN
            && let Some(strip_buffer) = self.strip_buffer.take()
        {
            let layout = statistics.select_strip_layout(self.inputs);
            return self.build_from_strips(layout, strip_buffer, writer);
        }
        let front_len = split.partition_inputs(self.inputs);
        self.build_branch(front_len, writer, |_, child, writer| child.build_from_inputs(writer))
    }

    fn build_from_inputs(self, writer: NodeWriter) -> Rect {
        let statistics = Statistics::from_inputs(self.inputs);
        self.build_node(&statistics, writer)
    }

    // Not inlined, to keep `Strips` out of the stack frames of the recursion.
    #[inline(never)]
    fn build_from_strips(
        self,
        layout: StripLayout,
        buffer: &mut [IndexedRect],
        writer: NodeWriter,
    ) -> Rect {
        let strips = Strips::new(layout, self.inputs, self.input_cells, buffer);
        self.build_strip_range(&strips, 0..layout.axis.cell_count(), writer)
    }

    fn build_strip_range(self, strips: &Strips, range: Range<usize>, writer: NodeWriter) -> Rect {
        if range.len() == 1 {
            strips.copy_inputs(range, self.inputs);
            return self.build_from_inputs(writer);
        }
        let middle = range.start.midpoint(range.end);
        let halves = [range.start..middle, middle..range.end];
        match strips.count_inputs(halves[0].clone()) {
            0 => self.build_strip_range(strips, halves[1].clone(), writer),
            len if len == self.inputs.len() => {
                self.build_strip_range(strips, halves[0].clone(), writer)
            }
            len => self.build_branch(len, writer, |child_index, child, writer| {
                child.build_strip_range(strips, halves[child_index].clone(), writer)
            }),
        }
    }

    fn build_branch(
        mut self,
        front_len: usize,
        writer: NodeWriter,
        build_child: impl Fn(usize, Subtree, NodeWriter) -> Rect + Sync,
    ) -> Rect {
        let (front, back) = self.split_at(front_len);
        let (front_writer, back_writer) = writer.reserve_children();
        let is_parallel = front.inputs.len().min(back.inputs.len()) >= MIN_PARALLEL_LEN;
        let build_front = || build_child(0, front, front_writer);
        let build_back = || build_child(1, back, back_writer);
        let (front, back) = if is_parallel {
            rayon::join(build_front, build_back)
        } else {
            (build_front(), build_back())
        };
        let bounds = Rect { min: front.min.min(back.min), max: front.max.max(back.max) };
        writer.write_node(
            bounds,
            self.get_slot_range(),
            NodeKind::Branch { first_child: front_writer.index },
        );
        bounds
    }

    fn get_slot_range(&self) -> Range<usize> {
        self.first_slot..self.first_slot + self.inputs.len()
    }

    fn split_at(&mut self, len: usize) -> (Subtree<'_>, Subtree<'_>) {
        let inputs = self.inputs.split_at_mut(len);
        let strip_buffer =
            self.strip_buffer.as_mut().map(|buffer| buffer.split_at_mut(len)).unzip();
        let input_cells = self.input_cells.split_at_mut(len);
        let cell_starts = self.cell_starts.split_at_mut(len * CELL_STARTS_PER_SLOT);
        let [min_x, min_y, max_x, max_y] =
            self.coordinates.each_mut().map(|column| column.split_at_mut(len));
        let indices = self.indices.split_at_mut(len);
        let front = Subtree {
            first_slot: self.first_slot,
            inputs: inputs.0,
            strip_buffer: strip_buffer.0,
            input_cells: input_cells.0,
            cell_starts: cell_starts.0,
            coordinates: [min_x.0, min_y.0, max_x.0, max_y.0],
            indices: indices.0,
        };
        let back = Subtree {
            first_slot: self.first_slot + len,
            inputs: inputs.1,
            strip_buffer: strip_buffer.1,
            input_cells: input_cells.1,
            cell_starts: cell_starts.1,
            coordinates: [min_x.1, min_y.1, max_x.1, max_y.1],
            indices: indices.1,
        };
        (front, back)
    }

    /// Completes the counting sort that `count_cell_members` began.
    fn sort_by_cell(self, leaf: &Leaf) {
        let cell_starts = &mut self.cell_starts[..=leaf.cell_count()];
        accumulate_counts(cell_starts, self.first_slot as u32);
        // Scattering only a permutation, and then gathering, touches the fewest cache lines.
        for (input_index, &cell) in self.input_cells.iter().enumerate().rev() {
            let slot = &mut cell_starts[cell as usize];
            *slot -= 1;
            self.indices[*slot as usize - self.first_slot] = input_index as u32;
        }
        let [min_x, min_y, max_x, max_y] =
            self.coordinates.map(|column| &mut column[..self.indices.len()]);
        for (slot, index) in self.indices.iter_mut().enumerate() {
            let input = self.inputs[*index as usize];
            [min_x[slot], min_y[slot], max_x[slot], max_y[slot]] = input.coordinates;
            *index = input.index;
        }
    }
}

/// Fills `input_cells`, and writes each cell's length to `cell_starts`. Returns the mean, over all
/// rectangles, of the length of the rectangle's cell.
#[multiversion(targets("x86_64+avx2"))]
fn count_cell_members(subtree: &mut Subtree<'_>, leaf: &Leaf) -> u64 {
    let leaf = *leaf;
    for (cell, input) in subtree.input_cells.iter_mut().zip(&*subtree.inputs) {
        *cell = leaf.find_cell(vec2(input.coordinates[0], input.coordinates[1]));
    }
    let counts = &mut subtree.cell_starts[..=leaf.cell_count()];
    counts.fill(0);
    subtree.input_cells.iter().for_each(|&cell| counts[cell as usize] += 1);
    let square_sum: u64 = counts.iter().map(|&count| u64::from(count) * u64::from(count)).sum();
    square_sum / subtree.inputs.len() as u64
}
