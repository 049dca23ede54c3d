use super::Avoider;
use super::world::Hazard;
use crate::games::AutopilotInput;
use crate::games::common::planner::{self, Plan};
use crate::{Button, Buttons, Game, Rect, TICK, Vec2, vec2};

/// The ticks of movement in each plan, after which the player stops. The last entry uses boost.
const MOVE_DURATIONS: [f32; 5] = [5.0, 14.0, 30.0, 60.0, 25.0];
const HEADINGS: [[f32; 2]; 8] =
    [[1., 0.], [1., 1.], [0., 1.], [-1., 1.], [-1., 0.], [-1., -1.], [0., -1.], [1., -1.]];
const DETECTION_RADIUS: f32 = 400.0;

pub(super) fn compute_input(world: &Avoider) -> AutopilotInput {
    let (arena, player, size) = (world.arena(), world.player.current, world.player_size());
    let can_boost = world.gauge.is_some_and(|gauge| gauge.available_level() > 0.1);
    let mut plans: [Plan<Buttons>; HEADINGS.len() * MOVE_DURATIONS.len() + 1] =
        std::array::from_fn(|index| {
            let duration_index = index / HEADINGS.len();
            let (heading, move_ticks) = match MOVE_DURATIONS.get(duration_index) {
                Some(&move_ticks) => {
                    (Vec2::from(HEADINGS[index % HEADINGS.len()]).normalize(), move_ticks)
                }
                None => (Vec2::ZERO, 0.0),
            };
            let boost = can_boost && duration_index == MOVE_DURATIONS.len() - 1;
            let factor = if boost { *world.rules.boost_factor } else { 1.0 };
            let step_distance = heading * *world.rules.player_speed * factor * TICK;
            let buttons = planner::to_direction_buttons(heading).with(Button::Boost, boost);
            let mut plan = Plan::new(buttons, |ticks| {
                arena.hold(player + step_distance * ticks.min(move_ticks), size)
            });
            // Positions near walls and corners have fewer escape directions.
            let off_center = (plan.final_position() - arena.center()) / arena.size();
            plan.cost = off_center.length_squared() + move_ticks * 0.001 + f32::from(boost) * 0.4;
            plan
        });

    let mut add_hazard = |hazard: Hazard, delay: f32| {
        let (low, high) = (hazard.size * 0.5, arena.max - hazard.size * 0.5);
        planner::add_hazard_cost(&mut plans, size, |ticks| {
            let unbounded_center =
                hazard.center + hazard.velocity * TICK * (ticks - delay + 1.0).max(0.0);
            let x = planner::reflect_into_range(unbounded_center.x, low.x, high.x);
            Rect::centered(
                vec2(x, planner::reflect_into_range(unbounded_center.y, low.y, high.y)),
                hazard.size,
            )
        });
    };
    for hazard in planner::select_hazards(&world.boxes, |hazard| {
        hazard.center.distance(player) < DETECTION_RADIUS
    }) {
        add_hazard(hazard, 0.0);
    }
    for pending in world.pending_hazards.iter().take(4) {
        add_hazard(
            pending.hazard,
            pending.activation_tick.saturating_sub(world.status.tick) as f32,
        );
    }
    AutopilotInput { buttons: planner::select_best_move(&plans), pointer: None }
}
