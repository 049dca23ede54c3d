//! What kills leave behind: the reason to fly toward the swarm.

use super::Swarm;
use super::field::WORLD;
use super::upgrades::Upgrade;
use crate::{Event, EventKind, HashState, StateHasher, Vec2};

/// The least time between two gems from the swarm, however many enemies die.
const GEM_INTERVAL_SECONDS: f32 = 0.3;
const COLLECTION_RADIUS: f32 = 26.0;
const BOMB_CHARGE_PER_GEM: f32 = 0.005;
const REPAIR_AMOUNT: f32 = 20.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum PickupKind {
    Gem,
    /// From an elite. It repairs the hull, and raises the level of an owned upgrade.
    Core,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Pickup {
    pub kind: PickupKind,
    pub position: Vec2,
    pub velocity: Vec2,
    pub remaining_seconds: f32,
}

impl HashState for Pickup {
    fn write_state(&self, hasher: &mut StateHasher) {
        let Self { kind, position, velocity, remaining_seconds } = self;
        hasher.write(*kind as u8).write(position).write(velocity).write(remaining_seconds);
    }
}

impl Pickup {
    pub(super) fn new(kind: PickupKind, position: Vec2, velocity: Vec2) -> Self {
        let remaining_seconds = if kind == PickupKind::Gem { 10.0 } else { 25.0 };
        Self { kind, position, velocity, remaining_seconds }
    }
}

impl Swarm {
    /// Drops a gem where an enemy died, if one is due.
    pub(super) fn drop_gem(&mut self, position: Vec2) {
        if self.gem_timer >= GEM_INTERVAL_SECONDS {
            self.gem_timer = 0.0;
            self.pickups.push(Pickup::new(
                PickupKind::Gem,
                position,
                self.rng.sample_direction() * 60.0,
            ));
        }
    }

    pub(super) fn step_pickups(&mut self, events: &mut Vec<Event>) {
        let (ship, delta_seconds) = (self.ship.position.current, self.delta_seconds());
        let magnet_radius = self.loadout.scale_by_level(Upgrade::Thrusters, 115.0, 50.0);
        let (mut gem_count, mut core_count) = (0, 0);
        self.gem_timer += delta_seconds;
        self.pickups.retain_mut(|pickup| {
            let (toward_ship, distance) = (ship - pickup.position).normalize_and_length();
            let (desired_velocity, rate) = if distance < magnet_radius {
                (toward_ship * 700.0, 9.0)
            } else {
                (Vec2::ZERO, 2.5)
            };
            pickup.velocity = pickup.velocity.lerp(desired_velocity, rate * delta_seconds);
            pickup.position =
                WORLD.hold(pickup.position + pickup.velocity * delta_seconds, Vec2::ZERO);
            pickup.remaining_seconds -= delta_seconds;
            let is_collected = distance < COLLECTION_RADIUS;
            match pickup.kind {
                PickupKind::Gem => gem_count += u32::from(is_collected),
                PickupKind::Core => core_count += u32::from(is_collected),
            }
            !is_collected && pickup.remaining_seconds > 0.0
        });
        if gem_count > 0 {
            self.gem_count += gem_count;
            self.ship.charge_bomb(gem_count as f32 * BOMB_CHARGE_PER_GEM);
            events.push(Event::new(EventKind::Scored, ship).times(gem_count));
        }
        if core_count > 0 {
            self.repair_ship(core_count as f32 * REPAIR_AMOUNT);
            for _ in 0..core_count {
                if let Some(upgrade) = self.loadout.sample_owned_upgrade(&mut self.rng) {
                    self.apply_upgrade(upgrade);
                }
            }
            events.push(Event::new(EventKind::PickedUp, ship).times(core_count));
        }
    }
}
