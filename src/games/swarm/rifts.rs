//! Where enemies come from: rifts, which each spawn one kind.

use super::Swarm;
use super::enemy::{Enemy, EnemyKind};
use super::field::WORLD;
use crate::{HashState, SeededRng, StateHasher, Vec2};

pub(super) const RIFT_WARNING_SECONDS: f32 = 0.8;
/// Spawning stops while the swarm is as large as this many seconds of it.
const REFILL_SECONDS: f32 = 10.0;
const MIN_RIFT_DISTANCE: f32 = 480.0;
/// Each kind with its weight, and the growth from which it appears.
const SCHEDULE: [ScheduleEntry; 5] = [
    ScheduleEntry { kind: EnemyKind::Mite, weight: 9, min_progress: 0.0 },
    ScheduleEntry { kind: EnemyKind::Dart, weight: 2, min_progress: 0.04 },
    ScheduleEntry { kind: EnemyKind::Weaver, weight: 4, min_progress: 0.12 },
    ScheduleEntry { kind: EnemyKind::Brute, weight: 1, min_progress: 0.24 },
    ScheduleEntry { kind: EnemyKind::Pulser, weight: 2, min_progress: 0.36 },
];

struct ScheduleEntry {
    kind: EnemyKind,
    weight: u32,
    min_progress: f32,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Rift {
    pub center: Vec2,
    pub radius: f32,
    pub kind: EnemyKind,
    pub age: f32,
    pub lifetime: f32,
}

impl HashState for Rift {
    fn write_state(&self, hasher: &mut StateHasher) {
        let Self { center, radius, kind, age, lifetime } = self;
        hasher.write(center).write(radius).write(*kind as u8).write(age).write(lifetime);
    }
}

fn sample_kind(progress: f32, rng: &mut SeededRng) -> EnemyKind {
    let entries = || SCHEDULE.iter().filter(|entry| progress >= entry.min_progress);
    let index = rng.sample_index(entries().map(|entry| entry.weight).sum());
    let mut kinds =
        entries().flat_map(|entry| std::iter::repeat_n(entry.kind, entry.weight as usize));
    kinds.nth(index as usize).unwrap_or(EnemyKind::Mite)
}

impl Swarm {
    pub(super) fn spawn_enemies(&mut self) {
        let progress = self.compute_progress();
        let growth = 1.0
            + (*self.rules.growth - 1.0)
                * progress
                * (0.04 + 0.96 * progress * progress.sqrt().sqrt());
        let live_count = self.count_enemies() + self.shots.len();
        let spawn_count = self.spawner.accumulate_spawn_count(growth * self.time_scale, live_count);
        if *self.rules.lifetime > 0.0 {
            for _ in 0..spawn_count {
                let (kind, position) =
                    (sample_kind(1.0, &mut self.rng), self.rng.sample_point(WORLD));
                self.add_enemy(kind, position, self.flow.get(position).current * 100.0);
            }
            return;
        }
        let rate = self.spawner.rate() * growth;
        self.update_rifts(progress, rate);
        let capacity = ((rate * REFILL_SECONDS) as usize).saturating_sub(live_count);
        for _ in 0..spawn_count.min(capacity) {
            let rift = self.rifts[self.rng.sample_index(self.rifts.len() as u32) as usize];
            if rift.age > RIFT_WARNING_SECONDS {
                self.add_enemy_from_rift(rift);
            }
        }
    }

    /// Starts the run with a wave on each side of the ship, which leaves a way out above and below.
    pub(super) fn spawn_first_enemies(&mut self) {
        if *self.rules.lifetime == 0.0 {
            for index in 0..(self.spawner.rate() * REFILL_SECONDS * 1.7).min(100_000.0) as usize {
                let side = if index % 2 == 0 { 1.0 } else { -1.0 };
                let direction = Vec2::from_angle(self.rng.sample_range(-0.6, 0.6)) * side;
                let position = WORLD.center() + direction * self.rng.sample_range(480.0, 760.0);
                self.add_enemy(EnemyKind::Mite, position, -direction * 60.0);
            }
        }
    }

    pub(super) fn add_enemy(&mut self, kind: EnemyKind, position: Vec2, velocity: Vec2) {
        let toughness = *self.rules.toughness * self.compute_difficulty();
        let enemy = Enemy::new(kind, position, velocity, toughness, &mut self.rng);
        self.hordes[kind as usize].enemies.push(enemy);
    }

    fn add_enemy_from_rift(&mut self, rift: Rift) {
        let offset = self.rng.sample_direction() * self.rng.sample_unit_f32().sqrt();
        self.add_enemy(
            rift.kind,
            rift.center + offset * rift.radius,
            offset.rotate(Vec2::new(150.0, 120.0)),
        );
    }

    fn update_rifts(&mut self, progress: f32, rate: f32) {
        let delta_seconds = self.delta_seconds();
        self.rifts.retain_mut(|rift| {
            rift.age += delta_seconds;
            rift.age < rift.lifetime
        });
        let rift_count = 4 + (progress * 12.0) as usize;
        while self.rifts.len() < rift_count {
            let rift = Rift {
                center: self.sample_distant_point(
                    MIN_RIFT_DISTANCE + 200.0 * progress,
                    620.0 + 2600.0 * progress,
                ),
                radius: (30.0 + 4.0 * (rate / rift_count as f32).sqrt()).min(300.0),
                kind: sample_kind(progress, &mut self.rng),
                age: 0.0,
                lifetime: self.rng.sample_range(5.0, 11.0),
            };
            self.rifts.push(rift);
        }
    }

    /// A point inside the world, between two distances from the ship.
    pub(super) fn sample_distant_point(&mut self, min_distance: f32, max_distance: f32) -> Vec2 {
        const MAX_ATTEMPTS: usize = 32;
        let ship = self.ship.position.current;
        let sample_point = |_| {
            ship + self.rng.sample_direction() * self.rng.sample_range(min_distance, max_distance)
        };
        let point =
            (0..MAX_ATTEMPTS).map(sample_point).find(|&point| WORLD.grown(-100.0).contains(point));
        point.unwrap_or(ship + (WORLD.center() - ship).normalize_or(Vec2::X) * min_distance)
    }
}
