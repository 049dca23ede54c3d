//! A breadth-first search of the free cells, which also measures how safely the slug can escape.

use glam::IVec2;

use super::rules::MAX_SIDE_CELL_COUNT;
use super::slug::Slug;

pub(super) const HEADINGS: [IVec2; 4] = [IVec2::NEG_Y, IVec2::X, IVec2::Y, IVec2::NEG_X];
const MAX_CELL_COUNT: usize = MAX_SIDE_CELL_COUNT.pow(2) as usize;
const FREE: i16 = 0;
const VISITED: i16 = -1;

pub(super) struct PathSearch {
    /// In moves, or `i16::MAX` if the goal is unreachable.
    pub goal_distance: i16,
    /// The most moves by which the head can reach a body cell after the tail has left it. From
    /// there it can follow the tail indefinitely. If negative, it needs a detour that long.
    pub slack: i16,
}

/// Searches from `start`, which the head enters in the next move.
pub(super) fn search_paths(
    slug: &Slug,
    start: IVec2,
    goal: IVec2,
    side_cell_count: i32,
) -> PathSearch {
    let to_index = |cell: IVec2| (cell.y * side_cell_count + cell.x) as usize;
    // The tail pauses once for each bulge, and the head must not catch up with it then.
    let pause_count =
        slug.body.iter().filter(|segment| segment.has_bulge).count() + usize::from(start == goal);
    let mut opening_moves = [FREE; MAX_CELL_COUNT];
    for (index, segment) in slug.body.iter().rev().enumerate() {
        opening_moves[to_index(segment.cell)] = (index + 1 + pause_count) as i16;
    }
    let mut search = PathSearch { goal_distance: i16::MAX, slack: i16::MIN };
    let (mut queue, mut next_index, mut queue_len) = ([(start, 1); MAX_CELL_COUNT], 0, 1);
    opening_moves[to_index(start)] = VISITED;
    while let Some(&(cell, distance)) = queue[..queue_len].get(next_index) {
        next_index += 1;
        if cell == goal {
            search.goal_distance = distance;
        }
        let is_on_board =
            |cell: &IVec2| cell.min_element() >= 0 && cell.max_element() < side_cell_count;
        for neighbor in HEADINGS.iter().map(|heading| cell + heading).filter(is_on_board) {
            match opening_moves[to_index(neighbor)] {
                VISITED => {}
                FREE => {
                    opening_moves[to_index(neighbor)] = VISITED;
                    (queue[queue_len], queue_len) = ((neighbor, distance + 1), queue_len + 1);
                }
                opening_move => search.slack = search.slack.max(distance + 1 - opening_move),
            }
        }
    }
    search
}
