//! Path planning through thousands of shots: dynamic programming over a grid of positions and
//! times.

use glam::{IVec2, ivec2};

use crate::games::common::math::list_key_directions;
use crate::{Rect, TICK, Vec2};

/// A step of the plan lasts this many ticks. It moves one cell when focused, and otherwise two.
const TICKS_PER_STEP: f32 = 2.0;
const STEP_COUNT: i32 = 22;
/// The grid extends this many cells from the hero, plus a border for the longest move.
const GRID_RADIUS: i32 = 22;
const BORDER: i32 = 2;
const GRID_SIDE: usize = (2 * (GRID_RADIUS + BORDER) + 1) as usize;
const MAX_THREAT_COUNT: usize = 768;
/// A gap to a threat below `SAFETY_MARGIN` adds cost, and one below `COLLISION_MARGIN` is a hit.
const SAFETY_MARGIN: f32 = 15.0;
const COLLISION_MARGIN: f32 = 3.5;
const COLLISION_COST: f32 = 400.0;
const BLOCKED_COST: f32 = 1e9;

type CostGrid = [[f32; GRID_SIDE]; GRID_SIDE];

/// A disc that moves in a straight line.
#[derive(Clone, Copy, Default)]
pub(super) struct Threat {
    pub center: Vec2,
    pub velocity: Vec2,
    /// Includes the hero's radius.
    pub radius: f32,
}

pub(super) struct PathRequest {
    pub hero: Vec2,
    pub goal: Vec2,
    /// The area that the hero's centre stays in.
    pub bounds: Rect,
    /// The hero's full speed, in units per second.
    pub speed: f32,
}

/// Each move in cells, with its cost, which stops the hero from oscillating.
fn list_moves() -> impl Iterator<Item = (IVec2, f32)> {
    let directions = list_key_directions();
    let slow_moves =
        directions.clone().map(|direction| (direction, 0.004 * direction.length_squared() as f32));
    let fast_moves = directions.filter(|&direction| direction != IVec2::ZERO);
    slow_moves.chain(
        fast_moves.map(|direction| (2 * direction, 0.012 * direction.length_squared() as f32)),
    )
}

fn to_index(offset: i32) -> usize {
    (offset + GRID_RADIUS + BORDER) as usize
}

/// The first move of the cheapest path, in cells. A component of ±2 is full speed.
pub(super) fn plan_move(request: &PathRequest, threats: impl Iterator<Item = Threat>) -> IVec2 {
    let cell_size = (request.speed * TICK * TICKS_PER_STEP / 2.0).max(0.1);
    let horizon_seconds = STEP_COUNT as f32 * TICKS_PER_STEP * TICK;
    let grid_bounds =
        Rect::centered(request.hero, Vec2::splat(2.0 * GRID_RADIUS as f32 * cell_size));
    let is_relevant = |threat: &Threat| {
        let (start, end) = (threat.center, threat.center + threat.velocity * horizon_seconds);
        Rect { min: start.min(end), max: start.max(end) }.grown(threat.radius).overlaps(grid_bounds)
    };
    let (mut nearby, mut nearby_count) = ([Threat::default(); MAX_THREAT_COUNT], 0);
    for (slot, threat) in nearby.iter_mut().zip(threats.filter(is_relevant)) {
        (*slot, nearby_count) = (threat, nearby_count + 1);
    }

    let goal_costs = compute_goal_costs(request, cell_size);
    // The cost of the rest of the path from each cell, computed backward from the last step.
    let mut costs = goal_costs;
    for step in (1..=STEP_COUNT).rev() {
        let max_offset = GRID_RADIUS.min(2 * step);
        if step < STEP_COUNT {
            costs = propagate_costs(&costs, &goal_costs, max_offset);
        }
        // Later collisions cost less, since their prediction is less accurate.
        let (seconds, weight) = (step as f32 * TICKS_PER_STEP * TICK, 4.0 / (3 + step) as f32);
        for threat in &nearby[..nearby_count] {
            let offset = threat.center + threat.velocity * seconds - request.hero;
            add_threat_cost(&mut costs, offset, threat.radius, cell_size, max_offset, weight);
        }
    }
    let get_cost =
        |&(offset, cost): &(IVec2, f32)| cost + costs[to_index(offset.y)][to_index(offset.x)];
    list_moves()
        .min_by(|a, b| get_cost(a).total_cmp(&get_cost(b)))
        .map_or(IVec2::ZERO, |best| best.0)
}

fn compute_goal_costs(request: &PathRequest, cell_size: f32) -> CostGrid {
    let mut costs = [[BLOCKED_COST; GRID_SIDE]; GRID_SIDE];
    for y in -GRID_RADIUS..=GRID_RADIUS {
        for x in -GRID_RADIUS..=GRID_RADIUS {
            let position = request.hero + ivec2(x, y).as_vec2() * cell_size;
            if request.bounds.grown(0.5).contains(position) {
                let distance = (position - request.goal).abs();
                costs[to_index(y)][to_index(x)] = 0.0012 * distance.x + 0.0007 * distance.y;
            }
        }
    }
    costs
}

/// The costs one step before `later_costs`, for the cells within `max_offset` of the hero.
fn propagate_costs(later_costs: &CostGrid, goal_costs: &CostGrid, max_offset: i32) -> CostGrid {
    let mut costs = [[BLOCKED_COST; GRID_SIDE]; GRID_SIDE];
    let columns = to_index(-max_offset)..to_index(max_offset) + 1;
    for (offset, move_cost) in list_moves() {
        for y in -max_offset..=max_offset {
            let later_row = &later_costs[to_index(y + offset.y)][to_index(offset.x - max_offset)..];
            let goal_row = &goal_costs[to_index(y)][columns.clone()];
            let row = costs[to_index(y)][columns.clone()].iter_mut();
            for ((cost, later_cost), goal_cost) in row.zip(later_row).zip(goal_row) {
                let candidate = later_cost + move_cost + goal_cost;
                *cost = if candidate < *cost { candidate } else { *cost };
            }
        }
    }
    costs
}

/// `offset` is the threat's centre relative to the hero.
fn add_threat_cost(
    costs: &mut CostGrid,
    offset: Vec2,
    radius: f32,
    cell_size: f32,
    max_offset: i32,
    weight: f32,
) {
    let outer_radius = radius + SAFETY_MARGIN;
    let min = ((offset - outer_radius) / cell_size).as_ivec2().max(IVec2::splat(-max_offset));
    let max = ((offset + outer_radius) / cell_size).as_ivec2().min(IVec2::splat(max_offset));
    for y in min.y..=max.y {
        for x in min.x..=max.x {
            let gap = (ivec2(x, y).as_vec2() * cell_size).distance(offset) - radius;
            let proximity = (1.0 - gap / SAFETY_MARGIN).max(0.0);
            let collision_cost = if gap < COLLISION_MARGIN { COLLISION_COST } else { 0.0 };
            costs[to_index(y)][to_index(x)] +=
                weight * proximity * proximity * (3.0 + collision_cost);
        }
    }
}
