//! A boss: its stages, movement and rewards.

use std::f32::consts::TAU;

use libm::sinf;
use serde::{Deserialize, Serialize};

use super::Invaders;
use super::boss_shots::BossShot;
use super::patterns::{Emitter, Pattern};
use crate::games::common::{Interpolated, impl_hash_state, seconds_to_ticks};
use crate::games::{BoundedF32, BoundedU32};
use crate::{Color, Crowd, Event, EventKind, HashState, Rect, StateHasher, TICK, Vec2, vec2};

pub(super) const BOSS_SIZE: Vec2 = Vec2::new(264.0, 168.0);
pub(super) const PATTERN_COUNT: u32 = 3;
pub(super) const ENTRY_TICKS: u32 = 150;
pub(super) const CHARGE_TICKS: u32 = 80;
/// A defeated boss explodes for `EXPLOSION_TICKS`, and its debris flies for `DEBRIS_TICKS`.
pub(super) const EXPLOSION_TICKS: u32 = 80;
pub(super) const DEBRIS_TICKS: u32 = 100;
/// A defeated boss gives a life, up to this many above the initial number.
const MAX_EXTRA_LIVES: u32 = 2;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct BossRules {
    /// A wave whose number is a multiple of this is a boss.
    pub every: BoundedU32<1, 1000>,
    /// Laser hits that end each of the first boss's three patterns.
    pub health: BoundedF32<1, 100_000>,
    /// Seconds after which a pattern ends without points.
    pub seconds: BoundedF32<1, 600>,
    /// What the speed of the shots is multiplied by.
    pub speed: BoundedF32<0, 4>,
    /// Points for ending a pattern in time. They are doubled if the hero was not hit.
    pub points: BoundedU32<0, 100_000>,
}

impl Default for BossRules {
    fn default() -> Self {
        Self {
            every: BoundedU32(5),
            health: BoundedF32(210.0),
            seconds: BoundedF32(30.0),
            speed: BoundedF32(1.0),
            points: BoundedU32(2500),
        }
    }
}

impl BossRules {
    /// The number of earlier bosses, if `wave_index` has one.
    pub(super) fn find_boss_index(self, wave_index: u32) -> Option<u32> {
        (wave_index + 1).is_multiple_of(*self.every).then_some(wave_index / *self.every)
    }
}

pub(super) struct BossKind {
    pub name: &'static str,
    pub color: Color,
    pub patterns: [Pattern; PATTERN_COUNT as usize],
}

pub(super) const BOSS_KINDS: [BossKind; 3] = [
    BossKind {
        name: "THE MOTH",
        color: Color::hex(0xFF4FC8),
        patterns: [Pattern::Bloom, Pattern::Galaxy, Pattern::Aurora],
    },
    BossKind {
        name: "THE WARDEN",
        color: Color::hex(0xFF8A3D),
        patterns: [Pattern::Gates, Pattern::Fireworks, Pattern::Serpents],
    },
    BossKind {
        name: "THE ORACLE",
        color: Color::hex(0x9D7DFF),
        patterns: [Pattern::Starfall, Pattern::Mandala, Pattern::Sunflower],
    },
];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Stage {
    Entering = 0,
    /// The delay before each pattern.
    Charging = 1,
    /// The only stage in which the boss takes damage.
    Firing = 2,
    Exploding = 3,
}

impl HashState for Stage {
    fn write_state(&self, hasher: &mut StateHasher) {
        hasher.write(*self as u8);
    }
}

#[derive(Clone, Debug)]
pub(super) struct Boss {
    rules: BossRules,
    /// The number of earlier bosses in this run.
    pub index: u32,
    pub center: Interpolated<Vec2>,
    pub stage: Stage,
    pub stage_ticks: u32,
    pub pattern_index: u32,
    /// The remaining fraction of the current pattern's health.
    pub health_fraction: f32,
    /// The tick of the last damage, or 0.
    pub damage_tick: u32,
    pub shots: Crowd<BossShot>,
    /// The shots of the last pattern at its end. They are harmless, and only drawn.
    pub cancelled_shots: Vec<BossShot>,
    age_ticks: u32,
    pattern_phase: f32,
    /// `GameStatus::hits` when the pattern started.
    initial_hit_count: u64,
}

impl_hash_state!(Boss {
    index, center, stage, stage_ticks, pattern_index, health_fraction, damage_tick, shots,
    age_ticks, pattern_phase, initial_hit_count
} except { rules, cancelled_shots });

impl Boss {
    /// `None` unless `wave_index` is a boss wave under `rules`.
    pub(super) fn create_for_wave(rules: &super::Rules, wave_index: u32) -> Option<Self> {
        let bosses = rules.bosses?;
        Some(Self {
            rules: bosses,
            index: bosses.find_boss_index(wave_index)?,
            center: Interpolated::new(vec2(rules.arena.x / 2.0, -BOSS_SIZE.y)),
            stage: Stage::Entering,
            stage_ticks: 0,
            pattern_index: 0,
            health_fraction: 1.0,
            damage_tick: 0,
            shots: Crowd::default(),
            cancelled_shots: Vec::new(),
            age_ticks: 0,
            pattern_phase: 0.0,
            initial_hit_count: 0,
        })
    }

    pub(super) fn get_kind_index(&self) -> usize {
        self.index as usize % BOSS_KINDS.len()
    }

    pub(super) fn get_kind(&self) -> &'static BossKind {
        &BOSS_KINDS[self.get_kind_index()]
    }

    pub(super) fn get_pattern(&self) -> Pattern {
        self.get_kind().patterns[self.pattern_index as usize]
    }

    pub(super) fn is_alive(&self) -> bool {
        self.stage != Stage::Exploding
    }

    /// The area that the hero's weapons hit.
    pub(super) fn bounds(&self) -> Rect {
        Rect::centered(self.center.current, BOSS_SIZE * vec2(0.9, 0.6))
    }

    pub(super) fn get_remaining_ticks(&self) -> u32 {
        let elapsed_ticks = if self.stage == Stage::Firing { self.stage_ticks } else { 0 };
        seconds_to_ticks(*self.rules.seconds).saturating_sub(elapsed_ticks)
    }

    pub(super) fn apply_damage(&mut self, damage: f32, tick: u32) {
        if self.stage == Stage::Firing {
            self.health_fraction -=
                damage / (*self.rules.health * (1.0 + 0.25 * self.index.min(6) as f32));
            self.damage_tick = tick;
        }
    }

    fn enter_stage(&mut self, stage: Stage) {
        (self.stage, self.stage_ticks) = (stage, 0);
    }

    fn move_body(&mut self, arena_size: Vec2) {
        let seconds = self.age_ticks as f32 * TICK;
        // A slow sway, since a moving origin narrows the lanes of a pattern.
        let destination =
            arena_size * vec2(0.5 + 0.04 * sinf(0.4 * seconds), 0.27 + 0.012 * sinf(0.9 * seconds));
        self.center
            .set(self.center.current.lerp(destination, if self.is_alive() { 0.03 } else { 0.0 }));
    }
}

impl Invaders {
    /// The number of shots of the current boss, or `None` in other waves.
    pub fn get_boss_shot_count(&self) -> Option<usize> {
        self.boss.as_ref().map(|boss| boss.shots.len())
    }

    pub(super) fn step_boss(&mut self, events: &mut Vec<Event>) {
        let Some(mut boss) = self.boss.take() else { return };
        boss.move_body(*self.rules.arena);
        (boss.age_ticks, boss.stage_ticks) = (boss.age_ticks + 1, boss.stage_ticks + 1);
        let center = boss.center.current;
        match (boss.stage, boss.stage_ticks) {
            (Stage::Entering, ENTRY_TICKS) => boss.enter_stage(Stage::Charging),
            (Stage::Entering, ticks) if ticks % 40 == 1 => {
                events.push(Event::new(EventKind::Warned, center))
            }
            (Stage::Charging, CHARGE_TICKS) => {
                (boss.pattern_phase, boss.initial_hit_count) =
                    (self.rng.sample_range(0.0, TAU), self.status.hits);
                boss.enter_stage(Stage::Firing);
            }
            (Stage::Firing, _)
                if boss.health_fraction <= 0.0 || boss.get_remaining_ticks() == 0 =>
            {
                self.finish_pattern(&mut boss, events)
            }
            (Stage::Firing, _) => self.emit_boss_shots(&mut boss, events),
            (Stage::Exploding, EXPLOSION_TICKS) => {
                events.push(Event::new(EventKind::Exploded, center))
            }
            (Stage::Exploding, ticks) if ticks < EXPLOSION_TICKS && ticks.is_multiple_of(8) => {
                events.push(Event::new(EventKind::Destroyed, self.rng.sample_point(boss.bounds())))
            }
            (Stage::Exploding, ticks) if ticks == EXPLOSION_TICKS + DEBRIS_TICKS => return,
            _ => {}
        }
        self.boss = Some(boss);
    }

    fn emit_boss_shots(&mut self, boss: &mut Boss, events: &mut Vec<Event>) {
        // After every kind has appeared, the patterns repeat with faster and additional shots.
        let repeat_count = (boss.index / BOSS_KINDS.len() as u32).min(4);
        let (pattern, previous_count) = (boss.get_pattern(), boss.shots.len());
        let mut emitter = Emitter {
            shots: &mut boss.shots,
            rng: &mut self.rng,
            arena_size: *self.rules.arena,
            origin: boss.center.current,
            hero: self.hero.current,
            tick: boss.stage_ticks - 1,
            phase: boss.pattern_phase,
            speed_factor: *boss.rules.speed * (1.0 + 0.2 * repeat_count as f32),
        };
        emitter.emit_pattern(pattern);
        if repeat_count > 0 {
            emitter.emit_aimed_fan(130 - 15 * repeat_count, 2 * repeat_count + 1);
        }
        let count = (boss.shots.len() - previous_count) as u32;
        if count > 200 || (count > 0 && boss.stage_ticks % 18 == 1) {
            events.push(Event::new(EventKind::EnemyFired, boss.center.current).times(count));
        }
    }

    fn finish_pattern(&mut self, boss: &mut Boss, events: &mut Vec<Event>) {
        let center = boss.center.current;
        if boss.health_fraction <= 0.0 {
            let multiplier = if self.status.hits == boss.initial_hit_count { 2 } else { 1 };
            let points = *boss.rules.points * multiplier + boss.shots.len() as u32;
            self.status.award_points(Event::new(EventKind::Advanced, center).worth(points), events);
        }
        boss.cancelled_shots.clear();
        boss.cancelled_shots.extend(boss.shots.iter());
        boss.shots.clear();
        if boss.pattern_index + 1 < PATTERN_COUNT {
            (boss.pattern_index, boss.health_fraction) = (boss.pattern_index + 1, 1.0);
            return boss.enter_stage(Stage::Charging);
        }
        boss.enter_stage(Stage::Exploding);
        let lives = &mut self.lives.remaining_count;
        *lives = (*lives + 1).min(*self.rules.lives + MAX_EXTRA_LIVES);
        if let Some(arsenal) = &mut self.arsenal {
            arsenal.drop_capsule(center, &mut self.rng);
        }
    }
}
