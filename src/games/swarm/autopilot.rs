//! Flies toward gems and open space, by the cost of each of the eight directions and of staying.

use super::choice::{Choice, INPUT_DELAY_TICKS};
use super::elite::{CHARGE_SECONDS, CHARGE_SPEED, ELITE_RADIUS, EliteKind};
use super::field::WORLD;
use super::pickups::PickupKind;
use super::ship::MAX_BOMBS;
use super::strike::STRIKE_RADIUS;
use super::{Swarm, Upgrade};
use crate::games::AutopilotInput;
use crate::games::common::math::list_key_directions;
use crate::games::common::planner::to_direction_buttons;
use crate::{Button, Buttons, Vec2};

/// The seconds ahead at which a direction is evaluated.
const SAMPLE_SECONDS: [f32; 5] = [0.12, 0.25, 0.42, 0.65, 0.95];
/// It takes this long over each card, so that a viewer can follow.
const TICKS_PER_CARD: u32 = 35;

pub(super) fn compute_input(world: &Swarm) -> AutopilotInput {
    let buttons = world.choice.map_or_else(
        || select_flight_buttons(world),
        |choice| select_choice_buttons(world, choice),
    );
    AutopilotInput { buttons, pointer: None }
}

fn select_choice_buttons(world: &Swarm, choice: Choice) -> Buttons {
    let get_preference = |&index: &usize| {
        let upgrade = choice.offers[index];
        let base = match upgrade {
            Upgrade::Blades | Upgrade::Beam | Upgrade::Nova => 8,
            Upgrade::Chain | Upgrade::Overdrive | Upgrade::Amplifier | Upgrade::Armour => 6,
            Upgrade::Spread | Upgrade::Well | Upgrade::Arc | Upgrade::Missiles => 5,
            Upgrade::Wake | Upgrade::Payload | Upgrade::Thrusters => 3,
        };
        base - i32::from(world.get_level(upgrade))
    };
    let best_index = (0..choice.offers.len()).max_by_key(get_preference);
    let button =
        if best_index == Some(choice.selected_index) { Button::Action } else { Button::Right };
    let is_due = choice.elapsed_ticks > INPUT_DELAY_TICKS
        && choice.elapsed_ticks.is_multiple_of(TICKS_PER_CARD);
    Buttons::default().with(button, is_due)
}

fn select_flight_buttons(world: &Swarm) -> Buttons {
    let ship = &world.ship;
    let directions = list_key_directions().map(|direction| direction.as_vec2());
    let costs =
        directions.map(|direction| (direction, compute_cost(world, direction.normalize_or_zero())));
    let (direction, _) = costs.min_by(|a, b| a.1.total_cmp(&b.1)).unwrap_or_default();
    let is_threatened = ship.invulnerable_seconds == 0.0
        && world.occupancy.count_in_disc(ship.position.current, 32.0) > 1;
    let is_weak = ship.hull < 0.6 * world.compute_max_hull();
    let has_spare_bomb = ship.bomb_charge >= MAX_BOMBS
        && world.occupancy.count_in_disc(ship.position.current, 250.0) > 150;
    // A button must be released before it can be pressed again.
    let can_press = world.status.tick.is_multiple_of(2);
    let can_dash = ship.dash_cooldown == 0.0;
    to_direction_buttons(direction)
        .with(Button::Boost, can_press && is_threatened && can_dash)
        .with(
            Button::Action,
            can_press
                && ship.bomb_charge >= 1.0
                && (has_spare_bomb || is_threatened && is_weak && !can_dash),
        )
}

fn compute_cost(world: &Swarm, direction: Vec2) -> f32 {
    let (origin, speed) = (world.ship.position.current, world.compute_ship_speed());
    let compute_proximity = |distance: f32, range: f32| (1.0 - distance / range).max(0.0);
    // Holding a course looks deliberate, and keeps a recording small.
    let mut cost = -0.6 * direction.dot(world.ship.heading);
    for seconds in SAMPLE_SECONDS {
        let position = origin + direction * speed * seconds;
        let mut danger =
            (world.occupancy.count_in_disc(position, 30.0 + 30.0 * seconds) as f32).sqrt();
        danger += 0.02 * position.distance(WORLD.hold(position, Vec2::splat(500.0)));
        for shot in &world.shots {
            danger += 12.0
                * compute_proximity(
                    position.distance(shot.position + shot.velocity * seconds),
                    48.0,
                );
        }
        for elite in &world.elites {
            let is_charging = elite.kind == EliteKind::Ram && elite.compute_warning_level() > 0.0;
            let charge_distance = if is_charging { CHARGE_SPEED * CHARGE_SECONDS } else { 0.0 };
            let nearest = elite.position
                + elite.aim * elite.aim.dot(position - elite.position).clamp(0.0, charge_distance);
            danger += 20.0 * compute_proximity(position.distance(nearest), ELITE_RADIUS * 2.6);
        }
        if let Some(center) = world.strike.center {
            danger += 40.0
                * compute_proximity(position.distance(center), STRIKE_RADIUS * 1.4)
                * world.strike.elapsed_seconds;
        }
        cost += danger * 0.3 / (seconds + 0.15);
    }
    for pickup in &world.pickups {
        let (toward_pickup, distance) = (pickup.position - origin).normalize_and_length();
        let value = if pickup.kind == PickupKind::Core { 900.0 } else { 35.0 };
        cost -= direction.dot(toward_pickup) * value / (distance + 80.0);
    }
    cost
}
