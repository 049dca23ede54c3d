//! Takes the shortest safe path to the food while there is room. On a crowded board it follows a
//! Hamiltonian cycle, which never collides.

use std::cmp::Reverse;

use glam::IVec2;

use super::Slugger;
use super::path_search::{HEADINGS, PathSearch, search_paths};
use super::slug::Slug;
use crate::StateHasher;
use crate::games::common::planner;
use crate::games::{ArcadeGame, AutopilotInput};

/// The fraction of the board that the slug fills before it joins the cycle.
const MAX_DIRECT_FILL: f32 = 0.25;
/// A move with this much `PathSearch::slack` leaves room to eat on the way out.
const SAFE_SLACK: i16 = 1;
/// One in this many moves is random until the slug has joined the cycle.
const DETOUR_INTERVAL: u64 = 200;

pub(super) fn compute_input(world: &Slugger) -> AutopilotInput {
    let (slug, side_cell_count) = (&world.slug, *world.rules.cells as i32);
    let Some(snack) = world.snack().filter(|_| world.ticks_to_next_move() == 1) else {
        return AutopilotInput::default();
    };
    let goal = world.bonus.map_or(snack, |bonus| bonus.cell);
    let is_crowded = slug.body.len() as f32 > MAX_DIRECT_FILL * side_cell_count.pow(2) as f32;
    let get_cycle_distance =
        |heading| compute_cycle_distance(slug.head(), slug.head() + heading, side_cell_count);
    // A board with an odd side has no Hamiltonian cycle.
    let heading = if !is_crowded || side_cell_count % 2 == 1 {
        select_safe_heading(slug, side_cell_count, goal, |heading, search| {
            (search.goal_distance, heading != slug.heading)
        })
    } else if is_ordered_along_cycle(slug, side_cell_count) {
        list_free_headings(slug).min_by_key(|&heading| get_cycle_distance(heading))
    } else {
        // Random detours break the short loops that the body can otherwise force for ever.
        let mut hasher = StateHasher::new();
        let is_detour = hasher.write(world.status.tick).finish().is_multiple_of(DETOUR_INTERVAL);
        select_safe_heading(slug, side_cell_count, goal, |heading, _| {
            (
                (get_cycle_distance(heading) == 1) == is_detour,
                hasher.clone().write(heading).finish(),
            )
        })
    };
    let turn = heading.filter(|&heading| heading != slug.heading).unwrap_or_default();
    AutopilotInput { buttons: planner::to_direction_buttons(turn.as_vec2()), pointer: None }
}

fn list_free_headings(slug: &Slug) -> impl Iterator<Item = IVec2> {
    HEADINGS.into_iter().filter(|&heading| slug.can_enter(slug.head() + heading))
}

/// The heading of least `compute_cost` that has enough slack, or else the one with the most.
fn select_safe_heading<Cost: Ord>(
    slug: &Slug,
    side_cell_count: i32,
    goal: IVec2,
    compute_cost: impl Fn(IVec2, &PathSearch) -> Cost,
) -> Option<IVec2> {
    list_free_headings(slug).min_by_key(|&heading| {
        let search = search_paths(slug, slug.head() + heading, goal, side_cell_count);
        (Reverse(search.slack.min(SAFE_SLACK)), compute_cost(heading, &search))
    })
}

/// Whether the body lies in the cycle's order, so that following the cycle cannot cross it.
fn is_ordered_along_cycle(slug: &Slug, side_cell_count: i32) -> bool {
    let distances = slug
        .body
        .iter()
        .map(|segment| compute_cycle_distance(segment.cell, slug.head(), side_cell_count));
    distances.eq(0..slug.body.len() as i32)
}

fn compute_cycle_distance(from: IVec2, to: IVec2, side_cell_count: i32) -> i32 {
    (compute_cycle_index(to, side_cell_count) - compute_cycle_index(from, side_cell_count))
        .rem_euclid(side_cell_count.pow(2))
}

/// The index of `cell` in the cycle: up and down the columns, then back along the top row.
fn compute_cycle_index(cell: IVec2, side_cell_count: i32) -> i32 {
    // Mirrored if necessary, so that the slug's starting column is traversed upward.
    let column = if side_cell_count / 2 % 2 == 1 { cell.x } else { side_cell_count - 1 - cell.x };
    match cell.y {
        0 => side_cell_count * side_cell_count - 1 - column,
        row if column % 2 == 0 => column * (side_cell_count - 1) + row - 1,
        row => column * (side_cell_count - 1) + side_cell_count - 1 - row,
    }
}
