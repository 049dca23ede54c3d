//! The state of a run, and the order of a tick.

use strum::{EnumCount, VariantArray};

use super::Rules;
use super::camera::FollowCamera;
use super::choice::{Choice, UpgradeNotice};
use super::draw::Sprites;
use super::elite::{Elite, Shot};
use super::enemy::{EnemyKind, Horde};
use super::field::{FlowField, Impacts, Occupancy, WORLD};
use super::pickups::Pickup;
use super::piloting::BombTally;
use super::rifts::Rift;
use super::ship::{DamageSource, Ship, ShipInput};
use super::strike::Strike;
use super::upgrades::{Loadout, Upgrade};
use super::weapons::Arsenal;
use crate::games::common::{impl_hash_state, seconds_to_ticks};
use crate::games::{GameStatus, Spawner};
use crate::{Event, Input, SeededRng, TICK};

const GEMS_PER_MULTIPLIER: u32 = 10;
/// A last bomb clears the world in the final ticks of a winning run.
pub(super) const FINALE_TICKS: u32 = 100;

#[derive(Clone, Debug)]
pub struct Swarm {
    pub(super) rules: Rules,
    pub(super) status: GameStatus,
    pub(super) sprites: Sprites,
    pub(super) rng: SeededRng,
    pub(super) spawner: Spawner,
    pub(super) camera: FollowCamera,
    pub(super) ship: Ship,
    pub(super) loadout: Loadout,
    pub(super) arsenal: Arsenal,
    pub(super) hordes: [Horde; EnemyKind::COUNT],
    pub(super) rifts: Vec<Rift>,
    pub(super) strike: Strike,
    pub(super) elites: Vec<Elite>,
    pub(super) shots: Vec<Shot>,
    pub(super) pickups: Vec<Pickup>,
    pub(super) choice: Option<Choice>,
    pub(super) bomb_tally: BombTally,
    /// World seconds per tick's seconds, and their sum.
    pub(super) time_scale: f32,
    pub(super) world_seconds: f32,
    pub(super) elite_timer: f32,
    pub(super) elite_count: u32,
    pub(super) gem_timer: f32,
    pub(super) gem_count: u32,
    pub(super) unreported_kill_count: u32,
    /// These three are only displayed.
    pub(super) kill_count: u64,
    pub(super) last_damage_source: Option<DamageSource>,
    pub(super) upgrade_notice: Option<UpgradeNotice>,
    pub(super) flow: FlowField,
    pub(super) occupancy: Occupancy,
    pub(super) impacts: Impacts,
    /// By the last tick.
    pub(super) destroyed_elites: Vec<Elite>,
}

impl_hash_state!(Swarm {
    status, rng, spawner, camera, ship, loadout, arsenal, hordes, rifts, strike, elites, shots,
    pickups, choice, bomb_tally, time_scale, world_seconds, elite_timer, elite_count, gem_timer,
    gem_count, unreported_kill_count, flow
} except { rules, sprites, occupancy, impacts, destroyed_elites,
    kill_count, last_damage_source, upgrade_notice });

impl Swarm {
    pub fn new(rules: Rules, seed: u64) -> Self {
        let mut rng = SeededRng::new(seed);
        let mut world = Self {
            status: GameStatus::default(),
            sprites: Sprites::default(),
            spawner: Spawner::new(rules.spawn_rate, rules.rate_keys),
            camera: FollowCamera::new(rules.rate_keys),
            ship: Ship::new(*rules.hull),
            loadout: Loadout::new(*rules.starting_level as u8),
            arsenal: Arsenal::new(),
            hordes: std::array::from_fn(|index| Horde::new(EnemyKind::VARIANTS[index])),
            rifts: Vec::new(),
            strike: Strike::default(),
            elites: Vec::new(),
            shots: Vec::new(),
            pickups: Vec::with_capacity(128),
            choice: None,
            bomb_tally: BombTally::default(),
            time_scale: 1.0,
            world_seconds: 0.0,
            elite_timer: 0.0,
            elite_count: 0,
            gem_timer: 0.0,
            gem_count: 0,
            unreported_kill_count: 0,
            kill_count: 0,
            last_damage_source: None,
            upgrade_notice: None,
            flow: FlowField::new(&mut rng),
            occupancy: Occupancy::default(),
            impacts: Impacts::new(),
            destroyed_elites: Vec::new(),
            rng,
            rules,
        };
        world.ship.hull = world.compute_max_hull();
        world.spawn_first_enemies();
        world
    }

    /// The upgrades on offer, if a choice is open.
    pub fn offers(&self) -> Option<[Upgrade; 3]> {
        self.choice.map(|choice| choice.offers)
    }

    pub fn get_level(&self, upgrade: Upgrade) -> u8 {
        self.loadout.get_level(upgrade)
    }

    /// The number of enemies that the last bomb has destroyed.
    pub fn bomb_kill_count(&self) -> u32 {
        self.bomb_tally.kill_count
    }

    pub(super) fn count_enemies(&self) -> usize {
        self.hordes.iter().map(|horde| horde.enemies.len()).sum()
    }

    pub(super) fn delta_seconds(&self) -> f32 {
        TICK * self.time_scale
    }

    /// The swarm's growth, from 0 to 1.
    pub(super) fn compute_progress(&self) -> f32 {
        (self.status.elapsed_seconds() / *self.rules.growth_seconds).min(1.0)
    }

    /// The factor of the swarm's gains in health, speed and damage. It is 1 at full growth,
    /// and goes on rising to about 2.
    pub(super) fn compute_difficulty(&self) -> f32 {
        let age = (self.status.elapsed_seconds() / *self.rules.growth_seconds).min(1.4);
        if *self.rules.growth > 1.0 { age * age } else { 0.0 }
    }

    /// `None` if the run has no end.
    pub(super) fn count_remaining_ticks(&self) -> Option<u32> {
        let tick_count = seconds_to_ticks(*self.rules.seconds);
        (*self.rules.seconds > 0.0).then(|| tick_count.saturating_sub(self.status.tick))
    }

    pub(super) fn compute_multiplier(&self) -> u32 {
        1 + self.gem_count / GEMS_PER_MULTIPLIER
    }

    pub(super) fn compute_max_hull(&self) -> f32 {
        *self.rules.hull * self.loadout.scale_by_level(Upgrade::Armour, 1.0, 0.25)
    }

    pub(super) fn compute_ship_speed(&self) -> f32 {
        *self.rules.ship_speed * self.loadout.scale_by_level(Upgrade::Thrusters, 1.0, 0.1)
    }

    pub(super) fn step_world(&mut self, input: &Input, events: &mut Vec<Event>) {
        self.status.tick += 1;
        self.destroyed_elites.clear();
        self.spawner.apply_input(input);
        self.hordes
            .iter_mut()
            .for_each(|horde| self.spawner.thin_hazards(input, &mut horde.enemies));
        let is_choosing = self.choice.is_some();
        self.step_choice(input, events);
        self.world_seconds += self.delta_seconds();
        self.step_ship(
            if is_choosing { ShipInput::default() } else { self.read_ship_input(input) },
            events,
        );
        self.step_weapons();
        self.step_elites(events);
        self.step_enemies(events);
        self.step_shots(events);
        self.step_strike(events);
        self.step_pickups(events);
        if self.count_remaining_ticks().is_none_or(|tick_count| tick_count > FINALE_TICKS) {
            self.spawn_enemies();
            self.spawn_elite(events);
        }
        match self.count_remaining_ticks().filter(|_| !self.status.is_over()) {
            Some(0) => self.status.set_won(self.ship.position.current, events),
            Some(FINALE_TICKS) => self.detonate_bomb(WORLD.size().length(), 1e6, events),
            _ => {}
        }
    }
}
