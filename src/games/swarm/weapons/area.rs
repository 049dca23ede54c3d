//! The weapons that damage an area: nova, wells, lightning, the wake and chain explosions.

use super::{Arsenal, Blast, BlastKind, WeaponContext};
use crate::Vec2;
use crate::games::common::impl_hash_state;
use crate::games::swarm::Upgrade;
use crate::games::swarm::upgrades::Loadout;

const WELL_SECONDS: f32 = 2.6;
/// Toward a well's centre and around it, in units per second squared.
const WELL_ACCELERATION: Vec2 = Vec2::new(-1150.0, 620.0);
const BOLT_SECONDS: f32 = 0.25;
/// The number of chain explosions that can be saved up.
const MAX_CHAIN_CHARGE: f32 = 4.0;

#[derive(Clone, Copy, Debug)]
pub struct Well {
    pub center: Vec2,
    pub radius: f32,
    /// From 1 down to 0, when it bursts.
    pub remaining_fraction: f32,
}

impl_hash_state!(Well { center, radius, remaining_fraction });

/// One jump of lightning.
#[derive(Clone, Copy, Debug)]
pub struct Bolt {
    pub from: Vec2,
    pub to: Vec2,
    pub remaining_fraction: f32,
}

impl_hash_state!(Bolt { from, to, remaining_fraction });

#[derive(Clone, Copy, Debug)]
pub struct Flame {
    pub center: Vec2,
    pub radius: f32,
    pub remaining_fraction: f32,
}

impl_hash_state!(Flame { center, radius, remaining_fraction });

impl Arsenal {
    pub(super) fn step_nova(&mut self, context: &WeaponContext) {
        let scale =
            |base, per_level| context.loadout.scale_by_level(Upgrade::Nova, base, per_level);
        if self.advance_charge(Upgrade::Nova, scale(3.2, -0.25), context) {
            let radius = scale(130.0, 16.0) * context.loadout.area_factor();
            self.blasts.push(Blast::new(BlastKind::Nova, context.ship, radius, scale(0.8, 1.2)));
        }
    }

    pub(super) fn step_wells(&mut self, context: &mut WeaponContext) {
        let (loadout, delta_seconds) = (context.loadout, context.delta_seconds);
        let scale = |base, per_level| loadout.scale_by_level(Upgrade::Well, base, per_level);
        if self.advance_charge(Upgrade::Well, scale(6.5, -0.4), context) {
            let radius = scale(190.0, 25.0) * loadout.area_factor();
            let center = context.sample_crowded_point(context.ship, radius * 0.9..radius * 1.4);
            self.wells.push(Well { center, radius, remaining_fraction: 1.0 });
        }
        self.wells.retain_mut(|well| {
            context.impacts.add_ring(
                well.center,
                0.0..well.radius,
                0.0,
                WELL_ACCELERATION * delta_seconds,
            );
            well.remaining_fraction -= delta_seconds / WELL_SECONDS;
            if well.remaining_fraction <= 0.0 {
                self.blasts.push(Blast::new(
                    BlastKind::Shell,
                    well.center,
                    well.radius * 0.7,
                    scale(10.0, 10.0),
                ));
            }
            well.remaining_fraction > 0.0
        });
    }

    pub(super) fn step_lightning(&mut self, context: &mut WeaponContext) {
        let loadout = context.loadout;
        if self.advance_charge(Upgrade::Arc, 1.0, context)
            && let Some(mut to) = context.target
        {
            let (mut from, damage) = (context.ship, loadout.scale_by_level(Upgrade::Arc, 3.0, 3.0));
            for _ in 0..4 + 2 * loadout.get_level(Upgrade::Arc) {
                self.bolts.push(Bolt { from, to, remaining_fraction: 1.0 });
                self.blasts.push(Blast::new(
                    BlastKind::Spark,
                    to,
                    38.0 * loadout.area_factor(),
                    damage,
                ));
                (from, to) = (to, context.sample_crowded_point(to, 60.0..120.0));
            }
        }
        self.bolts.retain_mut(|bolt| {
            bolt.remaining_fraction -= context.delta_seconds / BOLT_SECONDS;
            bolt.remaining_fraction > 0.0
        });
    }

    pub(super) fn step_wake(&mut self, context: &mut WeaponContext) {
        let (loadout, delta_seconds) = (context.loadout, context.delta_seconds);
        let radius = 30.0 * loadout.area_factor();
        let has_moved = self
            .flames
            .last()
            .is_none_or(|flame| flame.center.distance(context.ship) > radius * 0.6);
        if has_moved && loadout.get_level(Upgrade::Wake) > 0 {
            self.flames.push(Flame { center: context.ship, radius, remaining_fraction: 1.0 });
        }
        let damage =
            loadout.scale_by_level(Upgrade::Wake, 2.0, 3.0) * loadout.rate_factor() * delta_seconds;
        self.flames.retain_mut(|flame| {
            context.impacts.add_ring(flame.center, 0.0..flame.radius, damage, Vec2::ZERO);
            flame.remaining_fraction -=
                delta_seconds / loadout.scale_by_level(Upgrade::Wake, 1.6, 0.7);
            flame.remaining_fraction > 0.0
        });
    }

    pub(super) fn charge_chain(&mut self, context: &WeaponContext) {
        let rate = context.loadout.scale_by_level(Upgrade::Chain, 0.0, 6.0)
            * context.loadout.rate_factor();
        let charge = &mut self.charges[Upgrade::Chain as usize];
        *charge = (*charge + rate * context.delta_seconds).min(MAX_CHAIN_CHARGE);
    }

    /// Makes an enemy that died at `position` explode, if a chain explosion is charged.
    pub fn start_chain(&mut self, position: Vec2, loadout: Loadout) {
        let charge = &mut self.charges[Upgrade::Chain as usize];
        if *charge >= 1.0 {
            *charge -= 1.0;
            let scale = |base, per_level| loadout.scale_by_level(Upgrade::Chain, base, per_level);
            self.blasts.push(Blast::new(
                BlastKind::Spark,
                position,
                scale(38.0, 4.0) * loadout.area_factor(),
                scale(2.0, 2.0),
            ));
        }
    }
}
