use super::Rules;
use super::bonus::BonusShip;
use super::boss::Boss;
use super::collisions::Impact;
use super::fleet::Fleet;
use super::fleet_shots::Shot;
use super::sprites::Sprites;
use super::weapons::Arsenal;
use crate::games::common::{Interpolated, Lives, impl_hash_state};
use crate::games::{GameStatus, Spawner};
use crate::{Crowd, Event, EventKind, HashState, Rect, SeededRng, StateHasher, Vec2};

/// The ship that a blast destroyed.
#[derive(Clone, Copy, Debug)]
pub(super) enum ShipKind {
    Enemy { kind_index: u32, size: Vec2 },
    BonusShip,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Blast {
    pub ship: ShipKind,
    pub center: Vec2,
    pub tick: u32,
}

impl_hash_state!(Blast { center, tick } except { ship });

#[derive(Clone, Debug)]
pub struct Invaders {
    pub(super) rules: Rules,
    pub(super) status: GameStatus,
    pub(super) sprites: Sprites,
    /// The centre.
    pub(super) hero: Interpolated<Vec2>,
    /// From -1 (fully left) to 1 (fully right).
    pub(super) bank_fraction: Interpolated<f32>,
    pub(super) lives: Lives,
    pub(super) remaining_reload_ticks: u32,
    /// The centre of each laser.
    pub(super) lasers: Vec<Vec2>,
    pub(super) fleet: Fleet,
    pub(super) shots: Crowd<Shot>,
    pub(super) bonus: Option<BonusShip>,
    pub(super) blasts: Vec<Blast>,
    pub(super) arsenal: Option<Arsenal>,
    pub(super) boss: Option<Boss>,
    /// Whether Boost is slowing the hero.
    pub(super) is_focused: bool,
    /// The hero's offset from the pointer during a drag.
    pub(super) drag_offset: Option<Vec2>,
    pub(super) unscored_graze_count: u32,
    /// The tick of the last graze, or 0. It is only drawn, as is `impact`.
    pub(super) graze_tick: u32,
    pub(super) impact: Option<Impact>,
    pub(super) rng: SeededRng,
    pub(super) spawner: Spawner,
}

impl HashState for Invaders {
    fn write_state(&self, hasher: &mut StateHasher) {
        let Self {
            rules,
            status,
            sprites: _,
            hero,
            bank_fraction,
            lives,
            remaining_reload_ticks,
            lasers,
            fleet,
            shots,
            bonus,
            blasts,
            arsenal,
            boss,
            is_focused,
            drag_offset,
            unscored_graze_count,
            graze_tick: _,
            impact: _,
            rng,
            spawner,
        } = self;
        hasher
            .write(status)
            .write(rng)
            .write(spawner)
            .write(hero)
            .write(bank_fraction)
            .write(lives);
        hasher.write(remaining_reload_ticks).write(lasers).write(shots).write(blasts);
        fleet.write_state(rules, hasher);
        hasher.write_optional("bonus", bonus.as_ref());
        hasher.write_optional("weapons", arsenal.as_ref()).write_optional("boss", boss.as_ref());
        hasher.write_optional(
            "core",
            rules.core.map(|_| [u32::from(*is_focused), *unscored_graze_count]),
        );
        hasher.write_optional("drag", drag_offset.as_ref());
    }
}

impl Invaders {
    pub fn new(rules: Rules, seed: u64) -> Self {
        let start = *rules.hero_start + *rules.hero_size / 2.0;
        Self {
            status: GameStatus::default(),
            sprites: Sprites::default(),
            hero: Interpolated::new(Rect::sized(*rules.arena).hold(start, *rules.hero_size)),
            bank_fraction: Interpolated::default(),
            lives: Lives::new(*rules.lives, *rules.grace, rules.deadly),
            remaining_reload_ticks: 0,
            lasers: Vec::new(),
            fleet: Fleet::new(&rules),
            shots: Crowd::default(),
            bonus: rules.bonus.map(BonusShip::new),
            blasts: Vec::with_capacity(32),
            arsenal: rules.weapons.map(Arsenal::new),
            boss: Boss::create_for_wave(&rules, 0),
            is_focused: false,
            drag_offset: None,
            unscored_graze_count: 0,
            graze_tick: 0,
            impact: None,
            rng: SeededRng::new(seed),
            spawner: Spawner::new(rules.spawn_rate, rules.rate_keys),
            rules,
        }
    }

    pub fn life_count(&self) -> u32 {
        self.lives.remaining_count
    }

    pub fn lasers(&self) -> impl Iterator<Item = Rect> {
        self.lasers.iter().map(|&center| Rect::centered(center, *self.rules.laser_size))
    }

    /// One-based.
    pub fn get_wave_number(&self) -> u32 {
        self.fleet.wave_index + 1
    }

    pub(super) fn check_end_conditions(&mut self, events: &mut Vec<Event>) {
        let landed_enemy = self.fleet.find_landed_enemy(self.rules.arena.y);
        let is_cleared = self.fleet.enemies.is_empty() && self.boss.is_none();
        if let Some(enemy) = landed_enemy.filter(|_| self.rules.deadly) {
            if self.rules.breach {
                self.lives.apply_hits(1, enemy.center(), enemy, &mut self.status, events);
                self.arsenal.iter_mut().for_each(Arsenal::decrement_level);
            } else {
                self.status.set_lost(enemy.center(), Some(enemy), events);
            }
        }
        if self.status.is_over() {
            return;
        }
        if landed_enemy.is_some() || (is_cleared && self.rules.waves.is_some()) {
            self.fleet.start_next_wave(&self.rules);
            self.boss = Boss::create_for_wave(&self.rules, self.fleet.wave_index);
            events.push(Event::new(EventKind::Advanced, self.hero.current));
        } else if is_cleared {
            self.status.set_won(self.hero.current, events);
        }
    }
}
