//! The slug's segments, turn queue and occupancy grid.

use std::collections::VecDeque;

use glam::{IVec2, ivec2};

use crate::games::common::impl_hash_state;

pub(super) const INITIAL_LENGTH: usize = 3;
const MAX_QUEUED_TURNS: usize = 3;

#[derive(Clone, Copy, Debug)]
pub(super) struct Segment {
    pub cell: IVec2,
    /// Whether a snack was eaten in this cell. The tail stays here for one extra move.
    pub has_bulge: bool,
}

impl_hash_state!(Segment { cell, has_bulge });

#[derive(Clone, Debug)]
pub(super) struct Slug {
    /// Head first, and never empty.
    pub body: VecDeque<Segment>,
    pub heading: IVec2,
    /// The tail's cell before the last move.
    pub previous_tail: IVec2,
    queued_turns: VecDeque<IVec2>,
    side_cell_count: i32,
    occupied: Vec<bool>,
}

impl_hash_state!(
    Slug { body, heading, previous_tail, queued_turns } except { side_cell_count, occupied }
);

impl Slug {
    pub(super) fn new(side_cell_count: u32) -> Self {
        let (cell_count, side_cell_count) =
            ((side_cell_count * side_cell_count) as usize, side_cell_count as i32);
        let tail = ivec2(side_cell_count / 2, side_cell_count / 2 + INITIAL_LENGTH as i32 - 1);
        let mut slug = Self {
            body: VecDeque::with_capacity(cell_count),
            heading: IVec2::NEG_Y,
            previous_tail: tail,
            queued_turns: VecDeque::with_capacity(MAX_QUEUED_TURNS),
            side_cell_count,
            occupied: vec![false; cell_count],
        };
        (0..INITIAL_LENGTH as i32).for_each(|distance| slug.push_head(tail - IVec2::Y * distance));
        slug
    }

    pub(super) fn head(&self) -> IVec2 {
        self.body[0].cell
    }

    pub(super) fn tail(&self) -> Segment {
        self.body[self.body.len() - 1]
    }

    /// Queues `heading` unless it reverses the last queued heading, or the queue is full.
    pub(super) fn queue_turn(&mut self, heading: IVec2) {
        let previous_heading = self.queued_turns.back().copied().unwrap_or(self.heading);
        if self.queued_turns.len() < MAX_QUEUED_TURNS && heading != -previous_heading {
            self.queued_turns.push_back(heading);
        }
    }

    /// Moves one cell. On a collision, returns the blocked cell as the error.
    pub(super) fn move_one_cell(&mut self) -> Result<(), IVec2> {
        self.heading = self.queued_turns.pop_front().unwrap_or(self.heading);
        let next_cell = self.head() + self.heading;
        if !self.can_enter(next_cell) {
            return Err(next_cell);
        }
        let (tail, tail_index) = (self.tail(), self.body.len() - 1);
        self.previous_tail = tail.cell;
        if tail.has_bulge {
            self.body[tail_index].has_bulge = false;
        } else {
            self.body.pop_back();
            self.set_occupied(tail.cell, false);
        }
        self.push_head(next_cell);
        Ok(())
    }

    /// The cell that the tail is leaving counts as free.
    pub(super) fn can_enter(&self, cell: IVec2) -> bool {
        let tail = self.tail();
        self.is_free(cell) || (cell == tail.cell && !tail.has_bulge)
    }

    pub(super) fn free_cells(&self) -> impl Iterator<Item = IVec2> + Clone {
        let all_cells = (0..self.side_cell_count * self.side_cell_count)
            .map(|index| ivec2(index % self.side_cell_count, index / self.side_cell_count));
        all_cells.filter(|&cell| self.is_free(cell))
    }

    fn is_free(&self, cell: IVec2) -> bool {
        let is_on_board = cell.min_element() >= 0 && cell.max_element() < self.side_cell_count;
        is_on_board && !self.occupied[(cell.y * self.side_cell_count + cell.x) as usize]
    }

    fn push_head(&mut self, cell: IVec2) {
        self.body.push_front(Segment { cell, has_bulge: false });
        self.set_occupied(cell, true);
    }

    fn set_occupied(&mut self, cell: IVec2, occupied: bool) {
        self.occupied[(cell.y * self.side_cell_count + cell.x) as usize] = occupied;
    }
}
