//! The ship's part of a tick: steering, dashes, bombs, damage and repair.

use super::Swarm;
use super::ship::{DamageSource, ShipInput};
use super::upgrades::Upgrade;
use super::weapons::{Blast, BlastKind};
use super::world::FINALE_TICKS;
use crate::games::common::impl_hash_state;
use crate::{Button, Event, EventKind, Game, Input, TICK};

/// The ship slows down within this distance of the pointer, in arena units.
const POINTER_ARRIVAL_DISTANCE: f32 = 40.0;
const HIT_INVULNERABLE_SECONDS: f32 = 0.7;
const TALLY_SECONDS: f32 = 3.5;

/// The kills of the last bomb, for as long as the HUD shows them.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct BombTally {
    pub kill_count: u32,
    pub remaining_seconds: f32,
}

impl_hash_state!(BombTally { kill_count, remaining_seconds });

impl Swarm {
    /// The damage that kills every enemy but a brute.
    fn compute_clearing_damage(&self) -> f32 {
        4.0 + 2.0 * *self.rules.toughness * self.compute_difficulty()
    }

    pub(super) fn read_ship_input(&self, input: &Input) -> ShipInput {
        let position = self.ship.position.current;
        let steering = match input.pointer().filter(|_| input.held(Button::Click)) {
            Some(pointer) => {
                let camera = self.camera.to_camera(1.0);
                let offset =
                    pointer - self.arena().center() - (position - camera.center) * camera.zoom;
                (offset / POINTER_ARRIVAL_DISTANCE).clamp_length_max(1.0)
            }
            None => input.direction().clamp_length_max(1.0),
        };
        ShipInput {
            steering,
            is_dash_pressed: input.pressed(Button::Boost),
            is_bomb_pressed: input.pressed(Button::Action),
        }
    }

    pub(super) fn step_ship(&mut self, input: ShipInput, events: &mut Vec<Event>) {
        let (position, delta_seconds) = (self.ship.position.current, self.delta_seconds());
        if input.is_dash_pressed && self.ship.start_dash() {
            events.push(Event::new(EventKind::Fired, position));
        }
        let was_dashing = self.ship.is_dashing();
        self.ship.step(input.steering, self.compute_ship_speed(), delta_seconds);
        if was_dashing && !self.ship.is_dashing() {
            self.repel_enemies();
        }
        self.camera.follow_ship(self.ship.position.current, self.compute_progress());

        let scale_payload =
            |base, per_level| self.loadout.scale_by_level(Upgrade::Payload, base, per_level);
        let bomb_radius = scale_payload(620.0, 130.0) + 560.0 * self.compute_progress();
        self.ship.charge_bomb(scale_payload(1.0, 0.3) * delta_seconds / *self.rules.bomb_seconds);
        self.repair_ship(self.loadout.scale_by_level(Upgrade::Armour, 0.15, 0.3) * delta_seconds);
        self.bomb_tally.remaining_seconds =
            (self.bomb_tally.remaining_seconds - delta_seconds).max(0.0);
        // Until the world is back at full speed, a press was probably meant for the choice.
        if input.is_bomb_pressed
            && self.time_scale == 1.0
            && self.ship.bomb_charge >= 1.0
            && !self.is_bomb_expanding()
        {
            self.ship.bomb_charge -= 1.0;
            self.detonate_bomb(bomb_radius, 30.0 + 4.0 * self.compute_clearing_damage(), events);
        }
    }

    pub(super) fn is_bomb_expanding(&self) -> bool {
        self.arsenal.blasts.iter().any(|blast| blast.kind == BlastKind::Bomb && blast.is_damaging())
    }

    pub(super) fn detonate_bomb(&mut self, radius: f32, damage: f32, events: &mut Vec<Event>) {
        let position = self.ship.position.current;
        self.arsenal.blasts.push(Blast::new(BlastKind::Bomb, position, radius, damage));
        self.ship.grant_invulnerability(FINALE_TICKS as f32 * TICK);
        self.bomb_tally = BombTally { kill_count: 0, remaining_seconds: TALLY_SECONDS };
        events.push(Event::new(EventKind::Exploded, position));
    }

    /// Clears a little space around the ship.
    fn repel_enemies(&mut self) {
        let damage = self.compute_clearing_damage();
        self.arsenal.blasts.push(Blast::new(
            BlastKind::Nova,
            self.ship.position.current,
            85.0,
            damage,
        ));
    }

    pub(super) fn repair_ship(&mut self, amount: f32) {
        if !self.status.is_over() {
            self.ship.hull = (self.ship.hull + amount).min(self.compute_max_hull());
        }
    }

    pub(super) fn is_ship_vulnerable(&self) -> bool {
        self.ship.invulnerable_seconds == 0.0 && self.choice.is_none() && !self.status.is_over()
    }

    pub(super) fn damage_ship(
        &mut self,
        source: DamageSource,
        damage: f32,
        hit_count: u32,
        events: &mut Vec<Event>,
    ) {
        if !self.is_ship_vulnerable() {
            return;
        }
        let position = self.ship.position.current;
        self.last_damage_source = Some(source);
        self.status.record_hits(position, hit_count, events);
        if self.rules.deadly {
            self.ship.hull = (self.ship.hull - damage).max(0.0);
            self.ship.grant_invulnerability(HIT_INVULNERABLE_SECONDS);
            self.gem_count -= self.gem_count / 10;
            self.repel_enemies();
            if self.ship.hull == 0.0 {
                self.status.set_lost(position, None, events);
            }
        }
    }
}
