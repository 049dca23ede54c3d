//! The swarm's part of a tick: the weapons act on it, it moves, and its kills are rewarded.

use super::Swarm;
use super::elite::ELITE_RADIUS;
use super::enemy::{EnemyContext, Horde, compute_lunge_level};
use super::ship::DamageSource;
use super::weapons::WeaponContext;
use crate::{Event, EventKind, StepAction};

/// The currents change slowly, and cost more than a small swarm does.
const CURRENT_UPDATE_TICKS: u32 = 10;
const GUN_RANGE: f32 = 520.0;
/// The guns prefer an elite unless an enemy is this near.
const SELF_DEFENCE_RANGE: f32 = 110.0;
const MAX_CONTACT_DAMAGE: f32 = 15.0;
/// Kills are reported in batches, or their sound would never end.
const KILL_EVENT_TICKS: u32 = 13;

impl Swarm {
    pub(super) fn step_weapons(&mut self) {
        let ship = self.ship.position.current;
        let enemies = self.hordes.iter().flat_map(|horde| horde.enemies.iter());
        self.occupancy.rebuild_counts(enemies.map(|enemy| enemy.fine_index));
        let nearest_enemy = self.occupancy.find_nearest(ship, GUN_RANGE);
        self.elites
            .iter()
            .for_each(|elite| self.occupancy.add_obstacle(elite.position, ELITE_RADIUS));
        let nearest_elite = (self.elites.iter().map(|elite| elite.position + elite.velocity * 0.3))
            .filter(|position| position.distance(ship) < GUN_RANGE)
            .min_by(|a, b| a.distance(ship).total_cmp(&b.distance(ship)));
        let close_enemy =
            nearest_enemy.filter(|position| position.distance(ship) < SELF_DEFENCE_RANGE);
        self.impacts.clear();
        let delta_seconds = self.delta_seconds();
        self.arsenal.step(&mut WeaponContext {
            loadout: self.loadout,
            ship,
            target: close_enemy.or(nearest_elite).or(nearest_enemy),
            nearest_elite,
            occupancy: &self.occupancy,
            impacts: &mut self.impacts,
            rng: &mut self.rng,
            delta_seconds,
        });
    }

    pub(super) fn step_enemies(&mut self, events: &mut Vec<Event>) {
        if self.status.tick % CURRENT_UPDATE_TICKS == 1 {
            self.flow.update_currents(self.world_seconds);
        }
        self.flow.update_pressure(&self.occupancy, self.count_enemies());
        let difficulty = self.compute_difficulty();
        let context = EnemyContext {
            flow: &self.flow,
            impacts: &self.impacts,
            ship: self.ship.position.current,
            contact_action: if self.is_ship_vulnerable() {
                StepAction::HitAndRemove
            } else {
                StepAction::Keep
            },
            pursuit_bonus: 1.3 / (1.0 + self.count_enemies() as f32 / 500.0) + 0.45 * difficulty,
            speed_factor: 1.0 + 0.3 * difficulty,
            lunge_level: compute_lunge_level(self.world_seconds),
            lifetime: if *self.rules.lifetime > 0.0 { *self.rules.lifetime } else { f32::INFINITY },
            delta_seconds: self.delta_seconds(),
        };
        let (mut hit_count, mut damage) = (0, 0.0);
        for horde in &mut self.hordes {
            let horde_hit_count = horde.step(context);
            hit_count += horde_hit_count;
            damage += horde_hit_count as f32 * horde.kind.get_behavior().damage;
        }
        self.reward_kills(events);
        if hit_count > 0 {
            self.damage_ship(
                DamageSource::Swarm,
                damage.min(MAX_CONTACT_DAMAGE) * (1.0 + difficulty),
                hit_count,
                events,
            );
        }
    }

    fn reward_kills(&mut self, events: &mut Vec<Event>) {
        let kills = || self.hordes.iter().flat_map(Horde::list_kills);
        let kill_count = kills().count() as u32;
        let random_kill = kills().nth(self.rng.sample_index(kill_count) as usize);
        let Some(position) = random_kill.map(|enemy| enemy.position) else { return };
        self.status.score += u64::from(kill_count) * u64::from(self.compute_multiplier());
        if self.is_bomb_expanding() {
            self.bomb_tally.kill_count += kill_count;
        }
        self.drop_gem(position);
        self.arsenal.start_chain(position, self.loadout);
        self.kill_count += u64::from(kill_count);
        self.unreported_kill_count += kill_count;
        if self.status.tick.is_multiple_of(KILL_EVENT_TICKS) {
            let count = std::mem::take(&mut self.unreported_kill_count);
            events.push(Event::new(EventKind::Destroyed, position).times(count));
        }
    }
}
