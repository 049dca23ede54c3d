//! The ship's weapons. Each only adds to the tick's `Impacts`, so any of them combine.

mod area;
mod blast;
mod orbital;
mod projectiles;

pub(super) use area::{Bolt, Flame, Well};
pub(super) use blast::{Blast, BlastKind};
pub(super) use orbital::{Beams, Blades};
pub(super) use projectiles::{Bullet, Missile};
use strum::EnumCount;

use super::field::{Impacts, Occupancy};
use super::upgrades::{Loadout, Upgrade};
use crate::games::common::impl_hash_state;
use crate::{SeededRng, Vec2};

/// What the weapons read and write in one tick.
pub(super) struct WeaponContext<'world> {
    pub loadout: Loadout,
    pub ship: Vec2,
    /// The point that the guns aim at, if an enemy is in range.
    pub target: Option<Vec2>,
    pub nearest_elite: Option<Vec2>,
    pub occupancy: &'world Occupancy,
    pub impacts: &'world mut Impacts,
    pub rng: &'world mut SeededRng,
    pub delta_seconds: f32,
}

impl WeaponContext<'_> {
    /// The most crowded of some random points at `distances` from `center`.
    fn sample_crowded_point(&mut self, center: Vec2, distances: std::ops::Range<f32>) -> Vec2 {
        let sample_point = |_| {
            center
                + self.rng.sample_direction()
                    * self.rng.sample_range(distances.start, distances.end)
        };
        (0..16)
            .map(sample_point)
            .max_by_key(|&point| self.occupancy.get_density(point))
            .unwrap_or(center)
    }
}

#[derive(Clone, Debug)]
pub(super) struct Arsenal {
    pub bullets: Vec<Bullet>,
    pub missiles: Vec<Missile>,
    pub blasts: Vec<Blast>,
    pub wells: Vec<Well>,
    pub bolts: Vec<Bolt>,
    pub flames: Vec<Flame>,
    /// The angle that turns the beams and the blades.
    pub spin: f32,
    /// The progress of each weapon toward its next use, which is due at 1.
    charges: [f32; Upgrade::COUNT],
}

impl_hash_state!(Arsenal { bullets, missiles, blasts, wells, bolts, flames, spin, charges });

impl Arsenal {
    /// Reserves what a usual run needs, so that a steady tick does not allocate.
    pub(super) fn new() -> Self {
        Self {
            bullets: Vec::with_capacity(256),
            missiles: Vec::with_capacity(32),
            blasts: Vec::with_capacity(128),
            wells: Vec::with_capacity(8),
            bolts: Vec::with_capacity(32),
            flames: Vec::with_capacity(128),
            spin: 0.0,
            charges: [0.0; Upgrade::COUNT],
        }
    }

    pub(super) fn step(&mut self, context: &mut WeaponContext) {
        self.step_guns(context);
        self.step_missiles(context);
        self.step_orbitals(context);
        self.step_nova(context);
        self.step_wells(context);
        self.step_lightning(context);
        self.step_wake(context);
        self.charge_chain(context);
        self.blasts.retain_mut(|blast| blast.step(context.impacts, context.delta_seconds));
    }

    /// Charges a weapon that fires every `interval_seconds`. Returns whether it fires now, which
    /// needs a target, and one level unless it is the guns.
    fn advance_charge(
        &mut self,
        weapon: Upgrade,
        interval_seconds: f32,
        context: &WeaponContext,
    ) -> bool {
        let is_owned = weapon == Upgrade::Spread || context.loadout.get_level(weapon) > 0;
        let charge = &mut self.charges[weapon as usize];
        *charge = charge.min(1.0)
            + context.delta_seconds * context.loadout.rate_factor() / interval_seconds;
        let is_firing = *charge >= 1.0 && is_owned && context.target.is_some();
        *charge -= f32::from(is_firing);
        is_firing
    }
}
