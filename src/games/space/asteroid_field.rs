//! Asteroids spawn just outside the view, and are removed when they leave the area around it.

use super::Space;
use super::asteroid::Asteroid;
use crate::games::common::seconds_to_ticks;
use crate::{Event, Rect, StepAction, TICK, Vec2, vec2};

/// Collision radii as fractions of the sprite's width, slightly smaller than the sprites.
const ASTEROID_RADIUS_FACTOR: f32 = 0.42;
const SHIP_RADIUS_FACTOR: f32 = 0.36;
/// The fraction of the spawn rate added per unit of ship speed, which keeps the density constant.
const SPAWN_RATE_PER_SPEED: f32 = 1.0 / 160.0;

impl Space {
    /// The widest possible view, plus a margin that hides a new asteroid.
    pub(super) fn compute_spawn_area(&self) -> Rect {
        let max_view_scale = self.rules.chase.map_or(1.0, |chase| *chase.widest);
        let center = self.follow_camera.to_camera(&self.ship, 1.0).center;
        Rect::centered(center, *self.rules.arena * max_view_scale)
            .grown(self.rules.asteroid_size.high * 0.75)
    }

    pub(super) fn move_asteroids(&mut self, events: &mut Vec<Event>) {
        let (ship, retention_area) = (
            self.ship.center.current,
            self.compute_spawn_area().grown(self.rules.asteroid_size.high),
        );
        let ship_radius = self.rules.ship_size.x * SHIP_RADIUS_FACTOR;
        let hit_action = self.lives.select_hit_action();
        let summary = self.asteroids.step(move |asteroid| {
            asteroid.center += asteroid.velocity * TICK;
            asteroid.remaining_ticks -= 1.0;
            let collision_distance = ship_radius + asteroid.side_length() * ASTEROID_RADIUS_FACTOR;
            let is_colliding =
                asteroid.center.distance_squared(ship) <= collision_distance * collision_distance;
            let collision_action = if is_colliding { hit_action } else { StepAction::Keep };
            if retention_area.contains(asteroid.center) & (asteroid.remaining_ticks > 0.0) {
                collision_action
            } else {
                StepAction::Remove
            }
        });
        self.destroyed_asteroid = summary.last_hit;
        if let Some(asteroid) = summary.last_hit {
            self.lives.apply_hits(
                summary.hit_count,
                ship,
                asteroid.bounds(),
                &mut self.status,
                events,
            );
        }
    }

    pub(super) fn spawn_asteroids(&mut self) {
        let (spawn_area, ship) = (self.compute_spawn_area(), self.ship);
        let (rules, rng) = (&self.rules, &mut self.rng);
        let speed_bonus = if rules.chase.is_some() {
            (ship.velocity.length() * SPAWN_RATE_PER_SPEED).min(6.0)
        } else {
            0.0
        };
        let rate_multiplier =
            (1.0 + speed_bonus) * self.survey.map_or(1.0, |survey| survey.spawn_rate_multiplier());
        let remaining_ticks = seconds_to_ticks(*rules.asteroid_seconds) as f32;
        for _ in 0..self.spawner.sample_spawn_count(rate_multiplier, self.asteroids.len(), rng) {
            let speed = rules.asteroid_speed.sample(rng);
            let mut velocity = rng.sample_direction() * speed;
            // It enters through an edge that its velocity relative to the ship points away from.
            let relative_velocity = velocity - ship.velocity;
            let edge_flux =
                relative_velocity.abs() * vec2(spawn_area.size().y, spawn_area.size().x);
            let entry_corner =
                Vec2::select(relative_velocity.cmpgt(Vec2::ZERO), spawn_area.min, spawn_area.max);
            let random_point = rng.sample_point(spawn_area);
            let center = match rng.sample_unit_f32() * edge_flux.element_sum() < edge_flux.x {
                true => random_point.with_x(entry_corner.x),
                false => random_point.with_y(entry_corner.y),
            };
            if rng.sample_bool(*rules.aimed) {
                velocity = (ship.center.current - center).normalize_or_zero() * speed;
            }
            let (full_side_length, spin) =
                (rules.asteroid_size.sample(rng), rng.sample_range(-2.0, 2.0) * TICK);
            self.asteroids.push(Asteroid {
                center,
                velocity,
                full_side_length,
                remaining_ticks,
                spin,
            });
        }
    }
}
