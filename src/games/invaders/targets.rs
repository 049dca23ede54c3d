//! Everything that the hero can shoot, behind one interface for the weapons.

use super::Invaders;
use super::world::{Blast, ShipKind};
use crate::{Event, EventKind, Game, Rect};

/// Valid until the next `damage_target`, which may remove an enemy.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Target {
    Enemy { index: usize },
    BonusShip,
    Boss,
}

impl Invaders {
    /// The targets inside the arena, with their bounds.
    pub(super) fn list_targets(&self) -> impl Iterator<Item = (Target, Rect)> {
        let enemies = self.fleet.enemies.iter().enumerate();
        enemies
            .map(|(index, &enemy)| (Target::Enemy { index }, self.fleet.bounds(enemy)))
            .chain(self.list_targets_outside_fleet())
            .filter(|(_, bounds)| bounds.overlaps(self.arena()))
    }

    fn list_targets_outside_fleet(&self) -> impl Iterator<Item = (Target, Rect)> {
        let bonus_ship =
            self.bonus.as_ref().and_then(|bonus| Some((Target::BonusShip, bonus.bounds()?)));
        let boss = self.boss.as_ref().filter(|boss| boss.is_alive());
        bonus_ship.into_iter().chain(boss.map(|boss| (Target::Boss, boss.bounds())))
    }

    pub(super) fn find_overlapping_target(&self, area: Rect) -> Option<Target> {
        self.fleet.find_overlapping(area).map(|index| Target::Enemy { index }).or_else(|| {
            self.list_targets_outside_fleet()
                .find(|(_, bounds)| bounds.overlaps(area))
                .map(|(target, _)| target)
        })
    }

    /// `damage` is in laser hits.
    pub(super) fn damage_target(&mut self, target: Target, damage: f32, events: &mut Vec<Event>) {
        let tick = self.status.tick;
        let score_event = match target {
            Target::Enemy { index } => {
                let state = &mut self.fleet.enemies[index].state;
                (state.health, state.damage_tick) = (state.health - damage, tick);
                (state.health <= 0.0).then(|| self.destroy_enemy(index))
            }
            Target::BonusShip => {
                self.bonus.as_mut().and_then(|bonus| bonus.destroy_ship()).inspect(|event| {
                    self.blasts.push(Blast { center: event.at, tick, ship: ShipKind::BonusShip })
                })
            }
            Target::Boss => {
                return self.boss.iter_mut().for_each(|boss| boss.apply_damage(damage, tick));
            }
        };
        if let Some(score_event) = score_event {
            self.status.award_points(score_event, events);
        }
    }

    /// Removes the enemy at `index`, and returns its scoring event.
    pub(super) fn destroy_enemy(&mut self, index: usize) -> Event {
        let enemy = self.fleet.enemies.remove(index);
        let bounds = self.fleet.bounds(enemy);
        let ship = ShipKind::Enemy { kind_index: enemy.kind_index, size: bounds.size() };
        self.blasts.push(Blast { center: bounds.center(), tick: self.status.tick, ship });
        let multiplier = 1 + u32::from(enemy.is_armored) + u32::from(!enemy.is_in_formation());
        Event::new(EventKind::Destroyed, bounds.center()).worth(*self.rules.points * multiplier)
    }
}
