//! The shots of the fleet.

use bytemuck::{Pod, Zeroable};

use super::Invaders;
use super::rules::MAX_COLUMNS;
use crate::games::common::impl_hash_state;
use crate::{Event, EventKind, Rect, Vec2, vec2};

pub(super) const SHOT_SIZE: Vec2 = Vec2::new(9.0, 21.0);
/// The maximum horizontal distance that an aimed shot moves per unit of descent.
const MAX_AIM_SLOPE: f32 = 0.6;

#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Shot {
    pub center: Vec2,
    pub velocity: Vec2,
}

impl_hash_state!(Shot { center, velocity });

impl Shot {
    #[inline]
    pub(super) fn bounds(&self) -> Rect {
        Rect::centered(self.center, SHOT_SIZE)
    }
}

impl Invaders {
    pub(super) fn spawn_enemy_shots(&mut self, events: &mut Vec<Event>) {
        let (rules, rng) = (&self.rules, &mut self.rng);
        let (mut muzzles, mut muzzle_count) = ([Vec2::ZERO; MAX_COLUMNS as usize], 0);
        let gunners = self
            .fleet
            .list_columns()
            .filter_map(|column| column.iter().rfind(|enemy| enemy.is_in_formation()));
        for (muzzle, &lowest) in muzzles.iter_mut().zip(gunners) {
            let bounds = self.fleet.bounds(lowest);
            *muzzle = bounds.center().with_y(bounds.max.y);
            muzzle_count += 1;
        }
        if muzzle_count == 0
            || self.fleet.is_entering()
            || self.status.elapsed_seconds() < *rules.truce
        {
            return;
        }
        let rate_multiplier =
            self.fleet.compute_wave_multiplier(rules.waves.map_or(0.0, |waves| *waves.fire));
        let spawn_count = self.spawner.sample_spawn_count(
            rate_multiplier,
            self.shots.len() + self.fleet.enemies.len(),
            rng,
        );
        for _ in 0..spawn_count {
            let center = muzzles[rng.sample_index(muzzle_count) as usize];
            let slope = if rng.sample_bool(*rules.aimed) {
                let gap = self.hero.current - center;
                (gap.x / gap.y.max(1.0)).clamp(-MAX_AIM_SLOPE, MAX_AIM_SLOPE)
            } else {
                rng.sample_range(-*rules.shot_spread, *rules.shot_spread)
            };
            let velocity = vec2(slope, 1.0).normalize() * rules.shot_speed.sample(rng);
            self.shots.push(Shot { center, velocity });
        }
        if let Some(newest) = self.shots.iter().next_back().filter(|_| spawn_count > 0) {
            events.push(Event::new(EventKind::EnemyFired, newest.center).times(spawn_count as u32));
        }
    }
}
