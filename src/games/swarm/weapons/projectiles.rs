//! The guns and the missiles.

use std::f32::consts::TAU;

use super::{Arsenal, Blast, BlastKind, WeaponContext};
use crate::Vec2;
use crate::games::common::impl_hash_state;
use crate::games::swarm::Upgrade;

const BULLET_SPEED: f32 = 900.0;
const BULLET_SECONDS: f32 = 0.6;
const BULLET_RADIUS: f32 = 11.0;
/// Radians between adjacent guns.
const GUN_SPACING: f32 = 0.085;
const MISSILE_SPEED: f32 = 620.0;

#[derive(Clone, Copy, Debug)]
pub struct Bullet {
    pub position: Vec2,
    pub velocity: Vec2,
    remaining_seconds: f32,
    /// The number of ticks in which it can still hit.
    remaining_hits: u8,
}

impl_hash_state!(Bullet { position, velocity, remaining_seconds, remaining_hits });

#[derive(Clone, Copy, Debug)]
pub struct Missile {
    pub position: Vec2,
    pub velocity: Vec2,
    target: Vec2,
    age: f32,
}

impl_hash_state!(Missile { position, velocity, target, age });

impl Arsenal {
    pub(super) fn step_guns(&mut self, context: &mut WeaponContext) {
        let (loadout, delta_seconds) = (context.loadout, context.delta_seconds);
        let level = loadout.get_level(Upgrade::Spread);
        if self.advance_charge(Upgrade::Spread, 0.12, context)
            && let Some(target) = context.target
        {
            let (aim, gun_count) = ((target - context.ship).normalize_or(Vec2::X), 3 + 2 * level);
            self.bullets.extend((0..gun_count).map(|gun_index| {
                let slot = f32::from(gun_index) - f32::from(gun_count / 2)
                    + context.rng.sample_range(-0.3, 0.3);
                let direction = Vec2::from_angle(slot * GUN_SPACING).rotate(aim);
                Bullet {
                    position: context.ship,
                    velocity: direction * BULLET_SPEED,
                    remaining_seconds: BULLET_SECONDS,
                    remaining_hits: 2 + level,
                }
            }));
        }
        let (radius, damage) = (
            BULLET_RADIUS * loadout.area_factor(),
            loadout.scale_by_level(Upgrade::Spread, 1.6, 0.5),
        );
        self.bullets.retain_mut(|bullet| {
            bullet.position += bullet.velocity * delta_seconds;
            bullet.remaining_seconds -= delta_seconds;
            if context.occupancy.count_in_disc(bullet.position, radius) > 0 {
                context.impacts.add_ring(bullet.position, 0.0..radius, damage, Vec2::X * 60.0);
                bullet.remaining_hits -= 1;
            }
            bullet.remaining_hits > 0 && bullet.remaining_seconds > 0.0
        });
    }

    pub(super) fn step_missiles(&mut self, context: &mut WeaponContext) {
        let (loadout, delta_seconds) = (context.loadout, context.delta_seconds);
        if self.advance_charge(Upgrade::Missiles, 1.9, context) {
            let missile_count = 1 + loadout.get_level(Upgrade::Missiles);
            for index in 0..missile_count {
                let crowded_point = context.sample_crowded_point(context.ship, 130.0..380.0);
                let target =
                    context.nearest_elite.filter(|_| index % 2 == 0).unwrap_or(crowded_point);
                let velocity =
                    Vec2::from_angle(self.spin + TAU * f32::from(index) / f32::from(missile_count))
                        * 380.0;
                self.missiles.push(Missile { position: context.ship, velocity, target, age: 0.0 });
            }
        }
        let radius = loadout.scale_by_level(Upgrade::Missiles, 72.0, 6.0) * loadout.area_factor();
        let damage = loadout.scale_by_level(Upgrade::Missiles, 6.0, 4.0);
        self.missiles.retain_mut(|missile| {
            let (direction, distance) = (missile.target - missile.position).normalize_and_length();
            missile.age += delta_seconds;
            missile.velocity = missile
                .velocity
                .lerp(direction * MISSILE_SPEED, (2.0 + 14.0 * missile.age) * delta_seconds);
            missile.position += missile.velocity * delta_seconds;
            let is_flying = distance > 20.0 && missile.age < 2.0;
            if !is_flying {
                self.blasts.push(Blast::new(BlastKind::Shell, missile.position, radius, damage));
            }
            is_flying
        });
    }
}
