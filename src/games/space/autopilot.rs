use super::Space;
use super::ship::{Engine, Ship, ShipInput};
use crate::games::AutopilotInput;
use crate::games::common::planner::{self, Plan};
use crate::{Button, Buttons, Rect, TICK, Vec2};

const CRUISE_SPEED: f32 = 460.0;
/// The planned deceleration, in units per second squared.
const DECELERATION: f32 = 130.0;
/// Without a survey, the target planet changes at this interval.
const TARGET_SWITCH_TICKS: u32 = 1200;
const EVASION_TICKS: f32 = 30.0;

pub(super) fn compute_input(world: &Space) -> AutopilotInput {
    let planet_index = (world.status.tick / TARGET_SWITCH_TICKS) as usize % world.planets().len();
    let goal = world
        .survey
        .and(world.find_nearest_unsurveyed())
        .unwrap_or(&world.planets()[planet_index])
        .center;

    // Plan 0 steers to the goal. The others apply a fixed input for `EVASION_TICKS` first.
    let mut plans: [Plan<ShipInput>; 10] = std::array::from_fn(|index| {
        let evasion = index.checked_sub(1).map(|evasion_index| ShipInput {
            engine: [Engine::Off, Engine::Forward, Engine::Reverse][evasion_index / 3],
            turn: [0.0, -1.0, 1.0][evasion_index % 3],
            is_boost_held: false,
        });
        let select_input = |ship: &Ship, ticks: f32| {
            evasion.filter(|_| ticks < EVASION_TICKS).unwrap_or_else(|| steer_to_goal(ship, goal))
        };
        let (mut ship, mut simulated_ticks) = (world.ship, 0.0);
        let mut plan = Plan::new(select_input(&ship, 0.0), |ticks| {
            let ship_input = select_input(&ship, simulated_ticks);
            while simulated_ticks < ticks {
                ship.step(ship_input, &world.rules);
                simulated_ticks += 1.0;
            }
            ship.center.current
        });
        plan.cost = if evasion.is_some() { 0.5 } else { 0.0 };
        plan
    });
    let position = world.ship.center.current;
    for asteroid in planner::select_hazards(&world.asteroids, |asteroid| {
        asteroid.center.distance(position) < 650.0
    }) {
        planner::add_hazard_cost(&mut plans, Vec2::splat(world.rules.ship_size.x), |ticks| {
            Rect::centered(
                asteroid.center + asteroid.velocity * TICK * ticks,
                Vec2::splat(asteroid.side_length()),
            )
        });
    }

    let ship_input = planner::select_best_move(&plans);
    let buttons = Buttons::default()
        .with(Button::Up, ship_input.engine == Engine::Forward)
        .with(Button::Down, ship_input.engine == Engine::Reverse)
        .with(Button::Left, ship_input.turn < 0.0)
        .with(Button::Right, ship_input.turn > 0.0);
    AutopilotInput { buttons, pointer: None }
}

/// Steers toward the velocity from which the ship could just stop at `goal`.
fn steer_to_goal(ship: &Ship, goal: Vec2) -> ShipInput {
    let goal_offset = goal - ship.center.current;
    let speed =
        (2.0 * DECELERATION * (goal_offset.length() - 40.0).max(0.0)).sqrt().min(CRUISE_SPEED);
    let velocity_error = goal_offset.normalize_or_zero() * speed - ship.velocity;
    let (forward, thrust_direction) =
        (ship.compute_forward_direction(), velocity_error.normalize_or_zero());
    // Reverse thrust is weaker, but decelerates without a half turn.
    let should_reverse =
        thrust_direction.dot(forward) < 0.0 && thrust_direction.dot(ship.velocity) < 0.0;
    let (engine, facing) =
        if should_reverse { (Engine::Reverse, -forward) } else { (Engine::Forward, forward) };
    if velocity_error.length() < 25.0 {
        return ShipInput::default();
    }
    let heading_error = facing.perp_dot(thrust_direction);
    let is_aligned = heading_error.abs() < 0.08 && facing.dot(thrust_direction) > 0.0;
    ShipInput {
        engine: if facing.dot(thrust_direction) > 0.8 { engine } else { Engine::Off },
        turn: if is_aligned { 0.0 } else { heading_error.signum() },
        is_boost_held: false,
    }
}
