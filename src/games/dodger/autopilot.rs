use super::Dodger;
use crate::games::AutopilotInput;
use crate::games::common::planner::{self, PLAN_SAMPLE_COUNT, Plan, TICKS_PER_SAMPLE};
use crate::{Rect, Vec2};

const PLAN_OFFSETS: [f32; 15] =
    [0., -5., 5., -12., 12., -22., 22., -35., 35., -50., 50., -75., 75., -110., 110.];
/// Limits the autopilot to a human speed, in units per tick.
const MAX_STEP_DISTANCE: f32 = 6.0;

pub(super) fn compute_input(world: &Dodger) -> AutopilotInput {
    let (field, player, size) = (world.field_bounds(), world.player.current, world.player_size());
    let follow = world.rules.follow.max(0.01);
    let speed = MAX_STEP_DISTANCE.min(follow * 80.0);
    let pickup = world.pickups.as_ref().and_then(|pickups| pickups.falling);
    let goal_x = pickup.map_or(field.center().x, |pickup| pickup.center.current.x);
    let goal_weight = if pickup.is_some() { 2.0 } else { 0.2 };

    let mut plans = PLAN_OFFSETS.map(|offset| {
        let offset_after = |ticks: f32| offset.clamp(-speed * ticks, speed * ticks);
        // This pointer position moves the player by exactly the first tick's offset.
        let pointer = player + Vec2::X * offset_after(1.0) / follow;
        let mut plan =
            Plan::new(pointer, |ticks| field.hold(player + Vec2::X * offset_after(ticks), size));
        plan.cost = (goal_weight * (plan.final_position().x - goal_x).abs() + 0.25 * offset.abs())
            / field.size().x;
        plan
    });

    let time_scale = world.time_scale();
    let horizon_ticks = (PLAN_SAMPLE_COUNT * TICKS_PER_SAMPLE) as f32;
    let hazards = planner::select_hazards(&world.blocks, |block| {
        let reaches_player =
            block.center.y + block.side_length + block.speed * time_scale * horizon_ticks
                > player.y - size.y;
        reaches_player && (block.center.x - player.x).abs() < 150.0
    });
    for block in hazards {
        planner::add_hazard_cost(&mut plans, size, |ticks| {
            // Extended by the distance fallen between two samples, so that a fast block cannot
            // tunnel.
            let fall = block.speed * time_scale;
            let center = block.center + Vec2::Y * fall * ticks;
            Rect::centered(
                center,
                Vec2::splat(block.side_length) + Vec2::Y * fall * TICKS_PER_SAMPLE as f32,
            )
        });
    }
    AutopilotInput { pointer: Some(planner::select_best_move(&plans)), ..AutopilotInput::default() }
}
