//! Hazard avoidance for the autopilots: candidate paths are scored against predicted hazard bounds.

use crate::{Button, Buttons, Crowd, Rect, Vec2};

/// The number of positions in a plan's path. They are `TICKS_PER_SAMPLE` ticks apart.
pub const PLAN_SAMPLE_COUNT: usize = 20;
pub const TICKS_PER_SAMPLE: usize = 3;
/// These two limits bound the cost of planning for any crowd size.
const MAX_SCANNED_HAZARDS: usize = 4096;
const MAX_EVALUATED_HAZARDS: usize = 48;
/// A gap to a hazard below this distance adds cost.
const SAFETY_MARGIN: f32 = 16.0;

pub struct Plan<Move> {
    pub first_move: Move,
    /// The player's centre at each sample.
    pub path: [Vec2; PLAN_SAMPLE_COUNT],
    /// Lower is better. The caller sets the goal cost, on a scale where 1 is about one near miss.
    pub cost: f32,
}

impl<Move> Plan<Move> {
    /// `predict_center` maps a number of ticks from now to the player's centre.
    pub fn new(first_move: Move, mut predict_center: impl FnMut(f32) -> Vec2) -> Self {
        Self {
            first_move,
            path: std::array::from_fn(|sample_index| predict_center(sample_to_ticks(sample_index))),
            cost: 0.0,
        }
    }

    pub fn final_position(&self) -> Vec2 {
        self.path[PLAN_SAMPLE_COUNT - 1]
    }
}

fn sample_to_ticks(sample_index: usize) -> f32 {
    (sample_index * TICKS_PER_SAMPLE + 1) as f32
}

/// The first members of `crowd` that satisfy `is_relevant`.
pub fn select_hazards<T: bytemuck::Pod + Send + Sync>(
    crowd: &Crowd<T>,
    is_relevant: impl Fn(&T) -> bool,
) -> impl Iterator<Item = T> {
    crowd.iter().take(MAX_SCANNED_HAZARDS).filter(is_relevant).take(MAX_EVALUATED_HAZARDS)
}

/// Adds one hazard's cost to each plan. `predict_bounds` maps a number of ticks from now to its
/// bounds.
pub fn add_hazard_cost<Move>(
    plans: &mut [Plan<Move>],
    player_size: Vec2,
    predict_bounds: impl Fn(f32) -> Rect,
) {
    let predicted_bounds: [Rect; PLAN_SAMPLE_COUNT] =
        std::array::from_fn(|sample_index| predict_bounds(sample_to_ticks(sample_index)));
    for plan in plans {
        for (sample_index, (&center, &hazard)) in
            plan.path.iter().zip(&predicted_bounds).enumerate()
        {
            let gap = Rect::centered(center, player_size).gap(hazard);
            let proximity = (1.0 - gap / SAFETY_MARGIN).clamp(0.0, 1.0);
            let penalty = proximity * proximity + if gap < 2.0 { 60.0 } else { 0.0 };
            plan.cost += penalty / (sample_index + 1) as f32;
        }
    }
}

pub fn select_best_move<Move: Copy + Default>(plans: &[Plan<Move>]) -> Move {
    let best_plan = plans.iter().min_by(|a, b| a.cost.total_cmp(&b.cost));
    best_plan.map(|plan| plan.first_move).unwrap_or_default()
}

/// The direction buttons that move along `direction`.
pub fn to_direction_buttons(direction: Vec2) -> Buttons {
    Buttons::default()
        .with(Button::Left, direction.x < 0.0)
        .with(Button::Right, direction.x > 0.0)
        .with(Button::Up, direction.y < 0.0)
        .with(Button::Down, direction.y > 0.0)
}

/// Folds `unbounded_position` into `low..=high`, as for an object that bounces between them.
pub fn reflect_into_range(unbounded_position: f32, low: f32, high: f32) -> f32 {
    let width = (high - low).max(1.0);
    high - ((unbounded_position - low).rem_euclid(2.0 * width) - width).abs()
}
