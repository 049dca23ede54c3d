//! The few large enemies, and their shots.

use strum::VariantArray;

use super::Swarm;
use super::enemy::EnemyKind;
use super::field::WORLD;
use super::pickups::{Pickup, PickupKind};
use super::ship::{DamageSource, SHIP_RADIUS};
use super::weapons::{Blast, BlastKind};
use crate::games::common::impl_hash_state;
use crate::games::common::math::list_directions;
use crate::{Event, EventKind, HashState, StateHasher, Vec2};

pub(super) const ELITE_RADIUS: f32 = 46.0;
pub(super) const SHOT_RADIUS: f32 = 9.0;
/// An elite stops and lights up for this long before it attacks.
const WARNING_SECONDS: f32 = 0.9;
pub(super) const CHARGE_SPEED: f32 = 760.0;
pub(super) const CHARGE_SECONDS: f32 = 0.9;
const MAX_ELITES: usize = 5;
const CRUISE_SPEED: f32 = 150.0;
const PREFERRED_DISTANCE: f32 = 320.0;
const CONTACT_DAMAGE: f32 = 20.0;
const SHOT_DAMAGE: f32 = 10.0;
const POINTS: u32 = 500;

#[derive(Clone, Copy, Debug, PartialEq, Eq, VariantArray)]
pub(super) enum EliteKind {
    /// Fires rings of shots.
    Warden,
    /// Charges along a line that it shows first.
    Ram,
    /// Releases packs of darts.
    Queen,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Elite {
    pub kind: EliteKind,
    pub position: Vec2,
    pub velocity: Vec2,
    /// Toward the ship, but fixed from the start of a warning to the end of a charge.
    pub aim: Vec2,
    pub health: f32,
    pub max_health: f32,
    /// Negative during a charge.
    pub seconds_to_attack: f32,
    pub is_damaged: bool,
}

impl HashState for Elite {
    fn write_state(&self, hasher: &mut StateHasher) {
        let Self {
            kind,
            position,
            velocity,
            aim,
            health,
            max_health,
            seconds_to_attack,
            is_damaged,
        } = self;
        hasher.write(*kind as u8).write(position).write(velocity).write(aim);
        hasher.write(health).write(max_health).write(seconds_to_attack).write(is_damaged);
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Shot {
    pub position: Vec2,
    pub velocity: Vec2,
}

impl_hash_state!(Shot { position, velocity });

impl Elite {
    /// From 0 before the warning to 1 at the attack.
    pub(super) fn compute_warning_level(&self) -> f32 {
        (1.0 - self.seconds_to_attack / WARNING_SECONDS).clamp(0.0, 1.0)
    }

    /// Returns whether it attacks now.
    fn step(&mut self, ship: Vec2, delta_seconds: f32) -> bool {
        self.seconds_to_attack -= delta_seconds;
        let (toward_ship, distance) = (ship - self.position).normalize_and_length();
        if self.seconds_to_attack > WARNING_SECONDS {
            let approach = ((distance - PREFERRED_DISTANCE) / 100.0).clamp(-1.0, 2.0);
            let desired_velocity = toward_ship.rotate(Vec2::new(approach, 0.45)) * CRUISE_SPEED;
            (self.velocity, self.aim) =
                (self.velocity.lerp(desired_velocity, 2.5 * delta_seconds), toward_ship);
        } else if self.seconds_to_attack > 0.0 {
            self.velocity *= 1.0 - 7.0 * delta_seconds;
        } else if self.kind == EliteKind::Ram {
            self.velocity = self.aim * CHARGE_SPEED;
        }
        self.position = WORLD
            .hold(self.position + self.velocity * delta_seconds, Vec2::splat(2.0 * ELITE_RADIUS));
        let is_due = self.seconds_to_attack
            < if self.kind == EliteKind::Ram { -CHARGE_SECONDS } else { 0.0 };
        if is_due {
            self.seconds_to_attack = 3.0;
        }
        is_due
    }
}

impl Swarm {
    pub(super) fn spawn_elite(&mut self, events: &mut Vec<Event>) {
        let progress = self.compute_progress();
        self.elite_timer += self.delta_seconds() * (1.0 + progress * progress * 1.5);
        if (f32::MIN_POSITIVE..self.elite_timer).contains(&self.rules.elite_seconds)
            && self.elites.len() < MAX_ELITES
        {
            let (position, health) =
                (self.sample_distant_point(650.0, 800.0), 40.0 + 900.0 * progress);
            let kind = EliteKind::VARIANTS[self.elite_count as usize % EliteKind::VARIANTS.len()];
            (self.elite_timer, self.elite_count) = (0.0, self.elite_count + 1);
            self.elites.push(Elite {
                kind,
                position,
                velocity: Vec2::ZERO,
                aim: Vec2::X,
                health,
                max_health: health,
                seconds_to_attack: 4.0,
                is_damaged: false,
            });
            events.push(Event::new(EventKind::Warned, position));
        }
    }

    /// Call after the weapons have added their impacts.
    pub(super) fn step_elites(&mut self, events: &mut Vec<Event>) {
        let (ship, delta_seconds) = (self.ship.position.current, self.delta_seconds());
        for index in 0..self.elites.len() {
            let elite = &mut self.elites[index];
            let damage = self.impacts.find_max_damage(elite.position, ELITE_RADIUS + 8.0);
            (elite.health, elite.is_damaged) = (elite.health - damage, damage > 0.0);
            let is_attacking = elite.step(ship, delta_seconds);
            let elite = *elite;
            // The swarm parts around it, which keeps it visible.
            self.impacts.add_ring(
                elite.position,
                0.0..ELITE_RADIUS * 2.0,
                0.0,
                Vec2::X * 1500.0 * delta_seconds,
            );
            if is_attacking {
                self.execute_attack(elite, events);
            }
            if elite.position.distance(ship) < ELITE_RADIUS * 0.85 + SHIP_RADIUS {
                self.damage_ship(DamageSource::Elite, CONTACT_DAMAGE, 1, events);
            }
        }
        self.destroyed_elites.extend(self.elites.extract_if(.., |elite| elite.health <= 0.0));
        for &Elite { position, .. } in &self.destroyed_elites {
            self.arsenal.blasts.push(Blast::new(BlastKind::Shell, position, 230.0, 30.0));
            self.pickups.push(Pickup::new(PickupKind::Core, position, Vec2::ZERO));
            let create_gem =
                |_| Pickup::new(PickupKind::Gem, position, self.rng.sample_direction() * 260.0);
            self.pickups.extend((0..10).map(create_gem));
            let event =
                Event::new(EventKind::Exploded, position).worth(POINTS * self.compute_multiplier());
            self.status.award_points(event, events);
        }
    }

    fn execute_attack(&mut self, elite: Elite, events: &mut Vec<Event>) {
        let progress = self.compute_progress();
        match elite.kind {
            EliteKind::Warden => {
                let shot_count = 12 + (progress * 14.0) as u8;
                self.shots.extend(list_directions(0.0, shot_count).map(|direction| {
                    let direction = direction.rotate(elite.aim);
                    Shot {
                        position: elite.position + direction * ELITE_RADIUS,
                        velocity: direction * 190.0,
                    }
                }));
            }
            EliteKind::Queen => {
                for _ in 0..40 + (progress * 500.0) as u32 {
                    let offset = self.rng.sample_direction() * self.rng.sample_range(0.5, 1.0);
                    self.add_enemy(
                        EnemyKind::Dart,
                        elite.position + offset * ELITE_RADIUS * 2.0,
                        offset * 300.0,
                    );
                }
            }
            EliteKind::Ram => return,
        }
        events.push(Event::new(EventKind::EnemyFired, elite.position));
    }

    pub(super) fn step_shots(&mut self, events: &mut Vec<Event>) {
        let (ship, delta_seconds, mut hit_count) =
            (self.ship.position.current, self.delta_seconds(), 0);
        let bombs = || self.arsenal.blasts.iter().filter(|blast| blast.kind == BlastKind::Bomb);
        self.shots.retain_mut(|shot| {
            shot.position += shot.velocity * delta_seconds;
            let is_hit = shot.position.distance(ship) < SHOT_RADIUS + SHIP_RADIUS;
            hit_count += u32::from(is_hit);
            !is_hit
                && WORLD.contains(shot.position)
                && !bombs().any(|bomb| bomb.contains(shot.position))
        });
        if hit_count > 0 {
            self.damage_ship(DamageSource::Shot, SHOT_DAMAGE, hit_count, events);
        }
    }
}
