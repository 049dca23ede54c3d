//! The enemy formation and its movement.

use super::enemy::{DIVE_WARNING_TICKS, DiveContext, Enemy, EnemyState, Flight};
use super::formation::{Formation, FormationRules};
use super::rules::{MarchRules, Rules};
use crate::games::common::{Interpolated, seconds_to_ticks};
use crate::{HashState, Rect, SeededRng, StateHasher, TICK, Vec2, vec2};

/// A new wave enters from above at this speed, so that it never spawns overlapping the hero.
const ENTRY_SPEED: f32 = 300.0;
/// The fleet reverses at this distance from the arena's edges.
const SIDE_MARGIN: f32 = 12.0;
/// The wave index at which difficulty stops increasing.
const MAX_SCALED_WAVE: u32 = 30;

/// With formations, each enemy curves in over `SWOOP_TICKS`, and the last starts `STAGGER_TICKS`
/// after the first.
const SWOOP_TICKS: u32 = 80;
const STAGGER_TICKS: u32 = 70;
/// Outside the grid, enemies are smaller and more numerous by these factors.
const SHAPE_ENEMY_SCALE: f32 = 2.0 / 3.0;
const SHAPE_COUNT_FACTOR: f32 = 1.75;
const ARMOR_FACTOR: f32 = 2.5;

struct EnemyStates<'fleet>(&'fleet [Enemy]);

impl HashState for EnemyStates<'_> {
    fn write_state(&self, hasher: &mut StateHasher) {
        self.0.iter().for_each(|enemy| enemy.state.write_state(hasher));
    }
}

#[derive(Clone, Debug)]
pub(super) struct Fleet {
    /// In column-major order, each column from the top.
    pub enemies: Vec<Enemy>,
    /// The top-left corner of the whole grid.
    pub origin: Interpolated<Vec2>,
    /// Zero-based.
    pub wave_index: u32,
    /// Horizontal, in units per second.
    pub velocity: f32,
    /// Ticks since the wave started.
    pub age_ticks: u32,
    formation: Formation,
    row_count: u32,
    heading: f32,
    is_entering: bool,
    enemy_size: Vec2,
    pitch: Vec2,
}

impl Fleet {
    pub(super) fn new(rules: &Rules) -> Self {
        let mut fleet = Self {
            enemies: Vec::with_capacity(2 * (*rules.columns * *rules.rows) as usize),
            origin: Interpolated::default(),
            wave_index: 0,
            velocity: 0.0,
            age_ticks: 0,
            formation: Formation::Grid,
            row_count: *rules.rows,
            heading: 1.0,
            is_entering: false,
            enemy_size: *rules.enemy_size,
            pitch: *rules.enemy_size + *rules.enemy_gap,
        };
        fleet.reset_formation(rules, *rules.fleet_top);
        fleet
    }

    pub(super) fn write_state(&self, rules: &Rules, hasher: &mut StateHasher) {
        let Self {
            enemies,
            origin,
            wave_index,
            velocity,
            heading,
            is_entering,
            age_ticks,
            formation: _,
            row_count: _,
            enemy_size: _,
            pitch: _,
        } = self;
        hasher.write(enemies).write(origin).write(wave_index).write(is_entering);
        hasher.write_optional("march", rules.march.map(|_| [velocity, heading]));
        hasher.write_optional("formations", rules.formations.map(|_| age_ticks));
        let has_enemy_state = rules.formations.is_some() || rules.weapons.is_some();
        hasher.write_optional("enemies", has_enemy_state.then_some(EnemyStates(enemies)));
    }

    pub(super) fn start_next_wave(&mut self, rules: &Rules) {
        (self.wave_index, self.is_entering, self.velocity) = (self.wave_index + 1, true, 0.0);
        let top = match rules.formations {
            Some(_) => *rules.fleet_top,
            None => -self.pitch.y * *rules.rows as f32,
        };
        self.reset_formation(rules, top);
    }

    fn reset_formation(&mut self, rules: &Rules, top: f32) {
        let wave_index = self.wave_index;
        self.formation =
            rules.formations.map_or(Formation::Grid, |_| Formation::from_wave_index(wave_index));
        let is_grid = self.formation == Formation::Grid;
        self.enemy_size = *rules.enemy_size * if is_grid { 1.0 } else { SHAPE_ENEMY_SCALE };
        self.row_count =
            (*rules.rows as f32 * if is_grid { 1.0 } else { SHAPE_COUNT_FACTOR }) as u32;
        self.origin =
            Interpolated::new(vec2((rules.arena.x - self.compute_width(rules)) / 2.0, top));
        self.age_ticks = 0;
        self.enemies.clear();
        if rules.bosses.is_some_and(|bosses| bosses.find_boss_index(wave_index).is_some()) {
            return;
        }
        let count = *rules.columns * self.row_count;
        let health =
            1 + rules.formations.map_or(0, |formations| wave_index / *formations.armor_every);
        for index in 0..count {
            let (column, row) = (index / self.row_count, index % self.row_count);
            let slot = self.formation.compute_slot(index, count, 0.0);
            let is_armored = rules.formations.is_some() && wave_index >= 2 && index % 9 == 4;
            let health = health as f32 * if is_armored { ARMOR_FACTOR } else { 1.0 };
            let mut enemy = Enemy {
                column,
                row,
                kind_index: slot.map_or(row, |slot| slot.group_index) + wave_index,
                is_armored,
                state: EnemyState { health, ..EnemyState::default() },
            };
            if rules.formations.is_some() {
                let displacement =
                    self.compute_slot_center(rules, enemy) - self.get_cell_bounds(enemy).center();
                enemy.state.displacement = Interpolated::new(displacement);
            }
            self.enemies.push(enemy);
        }
    }

    fn compute_width(&self, rules: &Rules) -> f32 {
        self.pitch.x * *rules.columns as f32 - rules.enemy_gap.x
    }

    pub(super) fn step(&mut self, rules: &Rules, tick: u32, hero: Vec2, rng: &mut SeededRng) {
        let mut origin = self.origin.current;
        self.age_ticks += 1;
        if self.is_entering && rules.formations.is_some() {
            self.is_entering = self.age_ticks < SWOOP_TICKS + STAGGER_TICKS;
        } else if self.is_entering {
            origin.y = (origin.y + ENTRY_SPEED * TICK).min(*rules.fleet_top);
            self.is_entering = origin.y < *rules.fleet_top;
        } else {
            if tick.is_multiple_of(*rules.descent_ticks) {
                origin.y += *rules.descent;
            }
            if let Some(march) = rules.march {
                origin += self.advance_march(rules, march);
            }
        }
        self.origin.set(origin);
        if let Some(formations) = rules.formations {
            self.start_due_dive(formations, rng);
            let speed = *formations.dive_speed * self.compute_wave_multiplier(0.02);
            self.move_enemies(
                rules,
                &DiveContext { arena: Rect::sized(*rules.arena), hero, speed },
            );
        }
    }

    fn start_due_dive(&mut self, formations: FormationRules, rng: &mut SeededRng) {
        let interval =
            seconds_to_ticks(*formations.dive_every * 1.2 / self.compute_wave_multiplier(0.2));
        if self.wave_index == 0 || self.is_entering || !self.age_ticks.is_multiple_of(interval) {
            return;
        }
        let index = rng.sample_index(self.enemies.len() as u32) as usize;
        if let Some(enemy) =
            self.enemies.get_mut(index).filter(|enemy| enemy.state.flight == Flight::InFormation)
        {
            enemy.state.flight = Flight::Warning { remaining_ticks: DIVE_WARNING_TICKS };
        }
    }

    fn move_enemies(&mut self, rules: &Rules, context: &DiveContext) {
        let origin_movement = self.origin.current - self.origin.previous;
        for index in 0..self.enemies.len() {
            let mut enemy = self.enemies[index];
            let was_diving = matches!(enemy.state.flight, Flight::Diving { .. });
            let center = self.bounds(enemy).center() - origin_movement;
            let center =
                enemy.advance_flight(center, self.compute_slot_center(rules, enemy), context);
            let displacement = center - self.get_cell_bounds(enemy).center();
            if was_diving && enemy.state.flight == Flight::Returning {
                // It has wrapped from the bottom edge to the top, which must not be interpolated.
                enemy.state.displacement = Interpolated::new(displacement);
            }
            enemy.state.displacement.set(displacement);
            self.enemies[index] = enemy;
        }
    }

    /// The centre of `enemy` unless it dives: its slot, or a point on the curve that leads there.
    fn compute_slot_center(&self, rules: &Rules, enemy: Enemy) -> Vec2 {
        let (index, count) =
            (enemy.column * self.row_count + enemy.row, *rules.columns * self.row_count);
        let (width, arena) = (self.compute_width(rules), *rules.arena);
        let center = match self.formation.compute_slot(index, count, self.age_ticks as f32 * TICK) {
            None => self.get_cell_bounds(enemy).center(),
            Some(slot) => {
                let extent =
                    vec2((width - self.enemy_size.x) / 2.0, (0.42 * width).min(0.36 * arena.y));
                self.origin.current + vec2(width / 2.0, 0.0) + slot.position * extent
            }
        };
        if !self.is_entering {
            return center;
        }
        let delay = (STAGGER_TICKS * index) as f32 / count as f32;
        let remaining =
            1.0 - ((self.age_ticks as f32 - delay) / SWOOP_TICKS as f32).clamp(0.0, 1.0);
        let fraction = 1.0 - remaining * remaining.sqrt();
        let side = if index.is_multiple_of(2) { 1.0 } else { -1.0 };
        let start = vec2(arena.x * (0.5 + 0.45 * side), -self.enemy_size.y);
        let control = arena * vec2(0.5 - 0.75 * side, 0.6);
        start.lerp(control, fraction).lerp(control.lerp(center, fraction), fraction)
    }

    fn advance_march(&mut self, rules: &Rules, march: MarchRules) -> Vec2 {
        let destroyed_fraction =
            1.0 - self.enemies.len() as f32 / (*rules.columns * self.row_count) as f32;
        let speed = *march.speed
            + (*march.last_speed - *march.speed)
                * destroyed_fraction
                * destroyed_fraction
                * destroyed_fraction;
        let speed_multiplier =
            self.compute_wave_multiplier(rules.waves.map_or(0.0, |waves| *waves.haste));
        let movement_bounds = self.compute_movement_bounds(rules);
        let is_at_edge = if self.heading > 0.0 {
            movement_bounds.max.x <= 0.0
        } else {
            movement_bounds.min.x >= 0.0
        };
        // A fleet wider than the arena does not move.
        let fits_arena = movement_bounds.min.x < movement_bounds.max.x;
        if is_at_edge && fits_arena {
            self.heading = -self.heading;
        }
        self.velocity = if fits_arena { self.heading * speed * speed_multiplier } else { 0.0 };
        vec2(self.velocity * TICK, if is_at_edge && fits_arena { *march.drop } else { 0.0 })
    }

    /// The range of offsets that keeps the fleet inside the margins.
    pub(super) fn compute_movement_bounds(&self, rules: &Rules) -> Rect {
        let (Some(&first), Some(&last)) = (self.enemies.first(), self.enemies.last()) else {
            return Rect::default();
        };
        let inner_arena = Rect::sized(*rules.arena).grown(-SIDE_MARGIN);
        let extent = match self.formation {
            Formation::Grid => {
                Rect { min: self.get_cell_bounds(first).min, max: self.get_cell_bounds(last).max }
            }
            _ => Rect::new(self.origin.current, Vec2::X * self.compute_width(rules)),
        };
        Rect { min: inner_arena.min - extent.min, max: inner_arena.max - extent.max }
    }

    /// The current multiplier of a value that increases by the fraction `increment` per wave.
    pub(super) fn compute_wave_multiplier(&self, increment: f32) -> f32 {
        1.0 + increment * self.wave_index.min(MAX_SCALED_WAVE) as f32
    }

    pub(super) fn is_entering(&self) -> bool {
        self.is_entering
    }

    pub(super) fn bounds(&self, enemy: Enemy) -> Rect {
        let (cell, displacement) = (self.get_cell_bounds(enemy), enemy.state.displacement.current);
        Rect { min: cell.min + displacement, max: cell.max + displacement }
    }

    /// How far `enemy` moved in the last tick.
    pub(super) fn compute_movement(&self, enemy: Enemy) -> Vec2 {
        let displacement = enemy.state.displacement;
        self.origin.current - self.origin.previous + displacement.current - displacement.previous
    }

    fn get_cell_bounds(&self, enemy: Enemy) -> Rect {
        let cell = vec2(enemy.column as f32, enemy.row as f32);
        Rect::new(self.origin.current + cell * self.pitch, self.enemy_size)
    }

    /// Each non-empty column, with its enemies ordered from the top.
    pub(super) fn list_columns(&self) -> impl Iterator<Item = &[Enemy]> {
        self.enemies.chunk_by(|a, b| a.column == b.column)
    }

    /// The index of the enemy in the last row that overlaps `area`.
    pub(super) fn find_overlapping(&self, area: Rect) -> Option<usize> {
        let overlapping = self
            .enemies
            .iter()
            .enumerate()
            .filter(|&(_, &enemy)| self.bounds(enemy).overlaps(area));
        overlapping.max_by_key(|(_, enemy)| enemy.row).map(|(index, _)| index)
    }

    /// The bounds of an enemy whose bottom edge has reached `floor`.
    pub(super) fn find_landed_enemy(&self, floor: f32) -> Option<Rect> {
        self.enemies
            .iter()
            .filter(|enemy| enemy.is_in_formation())
            .map(|&enemy| self.bounds(enemy))
            .find(|bounds| bounds.max.y >= floor)
    }
}
