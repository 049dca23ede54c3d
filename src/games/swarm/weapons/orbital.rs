//! The weapons that turn around the ship. Drawing uses the same geometry.

use std::f32::consts::TAU;

use super::{Arsenal, WeaponContext};
use crate::Vec2;
use crate::games::common::math::list_directions;
use crate::games::swarm::Upgrade;
use crate::games::swarm::upgrades::Loadout;

/// Radians per second.
const SPIN_RATE: f32 = 1.25;
/// A whole number, so that the blades do not jump when the spin wraps.
const BLADE_SPIN_FACTOR: f32 = -3.0;

pub struct Beams {
    count: u8,
    length: f32,
    pub half_width: f32,
}

impl Beams {
    pub fn new(loadout: Loadout) -> Self {
        let level = loadout.get_level(Upgrade::Beam);
        Self {
            count: level + u8::from(level > 0),
            length: loadout.scale_by_level(Upgrade::Beam, 270.0, 30.0),
            half_width: 12.0 * loadout.area_factor(),
        }
    }

    /// The far end of each beam, from the ship.
    pub fn list_ends(&self, spin: f32) -> impl Iterator<Item = Vec2> {
        list_directions(spin, self.count).map(|direction| direction * self.length)
    }
}

pub struct Blades {
    count: u8,
    orbit_radius: f32,
    pub radius: f32,
}

impl Blades {
    pub fn new(loadout: Loadout) -> Self {
        let (level, area_factor) = (loadout.get_level(Upgrade::Blades), loadout.area_factor());
        Self {
            count: level + 2 * u8::from(level > 0),
            orbit_radius: 55.0 + 35.0 * area_factor,
            radius: 22.0 * area_factor,
        }
    }

    /// The centre of each blade, from the ship.
    pub fn list_offsets(&self, spin: f32) -> impl Iterator<Item = Vec2> {
        list_directions(spin * BLADE_SPIN_FACTOR, self.count)
            .map(|direction| direction * self.orbit_radius)
    }
}

impl Arsenal {
    /// Radians per second.
    pub fn compute_spin_rate(loadout: Loadout) -> f32 {
        SPIN_RATE * loadout.rate_factor()
    }

    pub(super) fn step_orbitals(&mut self, context: &mut WeaponContext) {
        let (loadout, ship) = (context.loadout, context.ship);
        self.spin = (self.spin + Self::compute_spin_rate(loadout) * context.delta_seconds) % TAU;
        // A faster weapon passes an enemy sooner, so its damage rises to match.
        let exposure = context.delta_seconds * loadout.rate_factor();
        let (beams, beam_damage) =
            (Beams::new(loadout), loadout.scale_by_level(Upgrade::Beam, 24.0, 10.0));
        for end in beams.list_ends(self.spin) {
            context.impacts.add_beam(ship, ship + end, beams.half_width, beam_damage * exposure);
        }
        let (blades, blade_damage) =
            (Blades::new(loadout), loadout.scale_by_level(Upgrade::Blades, 25.0, 17.0));
        for offset in blades.list_offsets(self.spin) {
            context.impacts.add_ring(
                ship + offset,
                0.0..blades.radius,
                blade_damage * exposure,
                Vec2::ZERO,
            );
        }
    }
}
