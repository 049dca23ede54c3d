use super::Invaders;
use super::enemy::Enemy;
use super::evasion::{self, PathRequest, Threat};
use super::fleet_shots::SHOT_SIZE;
use super::weapons::{ARC_RANGE, Weapon};
use crate::games::AutopilotInput;
use crate::games::common::planner::{self, Plan};
use crate::{Button, Game, Rect, TICK, Vec2, vec2};

const EVASION_OFFSETS: [f32; 9] = [0.0, -25.0, 25.0, -60.0, 60.0, -120.0, 120.0, -240.0, 240.0];
/// Bounds the cost of planning at any spawn rate.
const MAX_SCANNED_SHOTS: usize = 4096;

pub(super) fn compute_input(world: &Invaders) -> AutopilotInput {
    if world.rules.core.is_some() || world.boss.is_some() {
        compute_weaving_input(world)
    } else {
        compute_sliding_input(world)
    }
}

/// Moves along both axes, through the gaps that a small hitbox fits.
fn compute_weaving_input(world: &Invaders) -> AutopilotInput {
    let (rules, fleet, radius) = (&world.rules, &world.fleet, world.get_hit_radius());
    let area = world.get_movement_bounds();
    let bounds =
        Rect { min: area.min + *rules.hero_size / 2.0, max: area.max - *rules.hero_size / 2.0 };
    let goal = bounds.hold(select_goal(world), Vec2::ZERO);
    let request = PathRequest { hero: world.hero.current, goal, bounds, speed: *rules.hero_speed };
    let enemies = fleet.enemies.iter().map(|&enemy| Threat {
        center: fleet.bounds(enemy).center(),
        velocity: fleet.compute_movement(enemy) / TICK,
        radius: radius + fleet.bounds(enemy).size().length() / 2.0,
    });
    let shots = world.shots.iter().take(MAX_SCANNED_SHOTS).map(|shot| Threat {
        center: shot.center,
        velocity: shot.velocity,
        radius: radius + SHOT_SIZE.length() / 2.0,
    });
    let boss_shots = world.boss.iter().flat_map(|boss| boss.shots.iter()).map(|shot| Threat {
        center: shot.center,
        velocity: shot.velocity,
        radius: radius + shot.radius,
    });
    let first_move = evasion::plan_move(&request, enemies.chain(boss_shots).chain(shots));
    let buttons = planner::to_direction_buttons(first_move.as_vec2())
        .with(
            Button::Boost,
            world.boss.is_some() && first_move == glam::IVec2::ZERO
                || first_move.abs().max_element() == 1,
        )
        .with(Button::Action, rules.hold_to_fire || world.remaining_reload_ticks <= 1);
    AutopilotInput { buttons, pointer: None }
}

/// The position from which to collect a capsule, or else to fire at the best target.
fn select_goal(world: &Invaders) -> Vec2 {
    let (hero, arena) = (world.hero.current, *world.rules.arena);
    let mut capsules = world.arsenal.iter().flat_map(|arsenal| &arsenal.capsules);
    if let Some(capsule) = capsules.find(|capsule| capsule.center.y > hero.y - 260.0) {
        return capsule.center + Vec2::Y * 60.0;
    }
    let weapon = world.get_weapon().map(|(weapon, _)| weapon);
    let lead_target = |&enemy: &Enemy| {
        let center = world.fleet.bounds(enemy).center();
        let is_aimed = matches!(weapon, None | Some(Weapon::Spread));
        let seconds =
            if is_aimed { (hero.y - center.y).max(0.0) / *world.rules.laser_speed } else { 0.0 };
        center + Vec2::X * world.fleet.compute_movement(enemy).x * seconds / TICK
    };
    let targets =
        world.fleet.enemies.iter().filter(|enemy| enemy.is_in_formation()).map(lead_target);
    let target =
        select_target(targets, hero).or(world.boss.as_ref().map(|boss| boss.center.current));
    let (target, rest_y) = (target.unwrap_or(arena / 2.0), 0.84 * arena.y);
    let y =
        if weapon == Some(Weapon::Arc) { rest_y.min(target.y + 0.9 * ARC_RANGE) } else { rest_y };
    vec2(target.x, y.max(target.y + 120.0))
}

/// Prefers low enemies, which land first, and near ones, which take less time to reach.
fn select_target(targets: impl Iterator<Item = Vec2>, hero: Vec2) -> Option<Vec2> {
    let compute_cost = |target: &Vec2| (target.x - hero.x).abs() - 2.0 * target.y;
    targets.min_by(|a, b| compute_cost(a).total_cmp(&compute_cost(b)))
}

/// Moves only sideways, and fires single aimed lasers.
fn compute_sliding_input(world: &Invaders) -> AutopilotInput {
    let (rules, hero) = (&world.rules, world.hero.current);
    let columns =
        world.fleet.list_columns().filter(|column| !has_enough_incoming_lasers(world, column));
    let targets = columns.filter_map(|column| Some(predict_intercept(world, *column.last()?)));
    let target = select_target(targets, hero).map_or(hero.x, |position| position.x);

    let step_distance = *rules.hero_speed * TICK;
    let mut plans: [Plan<Vec2>; EVASION_OFFSETS.len() + 1] = std::array::from_fn(|index| {
        let offset = EVASION_OFFSETS.get(index).copied().unwrap_or(target - hero.x);
        let first_move = Vec2::X * if offset.abs() > step_distance / 2.0 { offset } else { 0.0 };
        let mut plan = Plan::new(first_move, |ticks| {
            let next_center =
                hero + Vec2::X * offset.clamp(-step_distance * ticks, step_distance * ticks);
            world.arena().hold(next_center, *rules.hero_size)
        });
        plan.cost = (hero.x + offset - target).abs() / 400.0;
        plan
    });
    for shot in planner::select_hazards(&world.shots, |shot| shot.center.distance(hero) < 420.0) {
        planner::add_hazard_cost(&mut plans, *rules.hero_size * 0.7, |ticks| {
            Rect::centered(shot.center + shot.velocity * TICK * ticks, SHOT_SIZE)
        });
    }

    let is_aligned = |column: &[Enemy]| {
        let is_in_line_of_fire = |&enemy: &Enemy| {
            (predict_intercept(world, enemy).x - hero.x).abs() < rules.enemy_size.x * 0.4
        };
        column.last().is_some_and(is_in_line_of_fire) && !has_enough_incoming_lasers(world, column)
    };
    let should_fire =
        world.remaining_reload_ticks <= 1 && world.fleet.list_columns().any(is_aligned);
    let buttons = planner::to_direction_buttons(planner::select_best_move(&plans))
        .with(Button::Action, should_fire);
    AutopilotInput { buttons, pointer: None }
}

/// The centre of `enemy` when a laser fired now reaches its height.
fn predict_intercept(world: &Invaders, enemy: Enemy) -> Vec2 {
    let center = world.fleet.bounds(enemy).center();
    let seconds =
        (world.hero.current.y - center.y - world.rules.hero_size.y) / *world.rules.laser_speed;
    let movement_bounds = world.fleet.compute_movement_bounds(&world.rules);
    let drift = planner::reflect_into_range(
        world.fleet.velocity * seconds.max(0.0),
        movement_bounds.min.x,
        movement_bounds.max.x,
    );
    center + Vec2::X * drift
}

/// Whether the lasers in flight will destroy all of a stationary `column`.
fn has_enough_incoming_lasers(world: &Invaders, column: &[Enemy]) -> bool {
    let bounds = world.fleet.bounds(column[0]);
    let incoming =
        world.lasers.iter().filter(|laser| (bounds.min.x..bounds.max.x).contains(&laser.x));
    world.fleet.velocity == 0.0 && incoming.count() >= column.len()
}
