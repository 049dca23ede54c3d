//! Moves the enemies' shots, and resolves what hits the hero.

use serde::{Deserialize, Serialize};

use super::Invaders;
use super::boss_shots::{BossShot, MAX_AGE_TICKS};
use super::fleet_shots::Shot;
use crate::games::{BoundedF32, BoundedU32};
use crate::{Crowd, Event, EventKind, Game, Rect, StepAction, StepSummary, TICK, Vec2, vec2};

/// Losing a life removes the boss's shots within this distance, so that the hero can recover.
pub(super) const CLEAR_RADIUS: f32 = 170.0;
/// Grazes are scored together at this interval, which limits the rate of their sounds.
const GRAZE_INTERVAL_TICKS: u32 = 6;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct CoreRules {
    /// The hitbox's radius.
    pub radius: BoundedF32<1, 100>,
    /// What holding Boost multiplies the hero's speed by.
    pub focus: BoundedF32<0, 1>,
    /// A boss's shot that passes this close to the hitbox is a graze.
    pub graze: BoundedF32<0, 200>,
    /// Points for a graze.
    pub graze_points: BoundedU32<0, 1000>,
}

impl Default for CoreRules {
    fn default() -> Self {
        Self {
            radius: BoundedF32(4.0),
            focus: BoundedF32(0.5),
            graze: BoundedF32(22.0),
            graze_points: BoundedU32(10),
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Collider {
    Enemy { kind_index: u32, bounds: Rect },
    Shot(Shot),
    BossShot(BossShot),
}

impl Collider {
    pub(super) fn bounds(&self) -> Rect {
        match self {
            Self::Enemy { bounds, .. } => *bounds,
            Self::Shot(shot) => shot.bounds(),
            Self::BossShot(shot) => shot.bounds(),
        }
    }
}

/// The last hit that cost a life. Its collider has left the world, but is still drawn.
#[derive(Clone, Copy, Debug)]
pub(super) struct Impact {
    pub collider: Collider,
    pub hero: Vec2,
    pub tick: u32,
}

fn move_shots(
    shots: &mut Crowd<Shot>,
    arena: Rect,
    hit_action: StepAction,
    is_hit: impl Fn(Rect) -> bool + Sync,
) -> StepSummary<Shot> {
    shots.step(move |shot| {
        shot.center += shot.velocity * TICK;
        let collision_action = if is_hit(shot.bounds()) { hit_action } else { StepAction::Keep };
        if shot.bounds().overlaps(arena) { collision_action } else { StepAction::Remove }
    })
}

impl Invaders {
    /// The radius within which a boss's shots hit the hero.
    pub(super) fn get_hit_radius(&self) -> f32 {
        self.rules.core.map_or(0.3 * self.rules.hero_size.min_element(), |core| *core.radius)
    }

    pub(super) fn resolve_collisions(&mut self, events: &mut Vec<Event>) {
        let (position, arena, radius) = (self.hero.current, self.arena(), self.get_hit_radius());
        let body_size = self.rules.core.map_or(*self.rules.hero_size, |_| Vec2::splat(radius));
        if self.lives.is_vulnerable()
            && let Some(index) = self.fleet.find_overlapping(Rect::centered(position, body_size))
        {
            let enemy = self.fleet.enemies[index];
            self.destroy_enemy(index);
            let collider =
                Collider::Enemy { kind_index: enemy.kind_index, bounds: self.fleet.bounds(enemy) };
            self.apply_hits(1, collider, events);
        }

        let hit_action = self.lives.select_hit_action();
        let summary = if self.rules.core.is_some() {
            move_shots(&mut self.shots, arena, hit_action, move |shot| {
                shot.hold(position, Vec2::ZERO).distance_squared(position) <= radius * radius
            })
        } else {
            // The hitbox excludes the wing tips, which are mostly transparent.
            let hitbox = Rect::centered(position, *self.rules.hero_size * vec2(0.6, 0.7));
            move_shots(&mut self.shots, arena, hit_action, move |shot| shot.overlaps(hitbox))
        };
        if let Some(shot) = summary.last_hit {
            self.apply_hits(summary.hit_count, Collider::Shot(shot), events);
        }
        self.move_boss_shots(events);
    }

    fn move_boss_shots(&mut self, events: &mut Vec<Event>) {
        let (position, radius, hit_action) =
            (self.hero.current, self.get_hit_radius(), self.lives.select_hit_action());
        // The margin retains curving shots that leave the arena briefly.
        let area = self.arena().grown(40.0);
        let core = self.rules.core.filter(|_| self.lives.is_vulnerable());
        let graze_distance = core.map_or(0.0, |core| *core.graze);
        let Some(boss) = &mut self.boss else { return };
        let summary = boss.shots.step(move |shot| {
            shot.step();
            let gap = shot.center.distance(position) - shot.radius - radius;
            if !area.contains(shot.center) || shot.age_ticks > MAX_AGE_TICKS {
                StepAction::Remove
            } else if gap <= 0.0 {
                hit_action
            } else if gap < graze_distance && shot.graze_count == 0 {
                shot.graze_count = 1;
                StepAction::Mark
            } else {
                StepAction::Keep
            }
        });
        if let Some(shot) = summary.last_hit {
            self.apply_hits(summary.hit_count, Collider::BossShot(shot), events);
        }
        self.unscored_graze_count += summary.marked_count;
        if let Some(core) = core
            && self.unscored_graze_count > 0
            && self.status.tick.is_multiple_of(GRAZE_INTERVAL_TICKS)
        {
            let count = std::mem::take(&mut self.unscored_graze_count);
            let event = Event::new(EventKind::Scored, position).times(count);
            self.status.award_points(event.worth(count * *core.graze_points), events);
            self.graze_tick = self.status.tick;
        }
    }

    fn apply_hits(&mut self, hit_count: u32, collider: Collider, events: &mut Vec<Event>) {
        let (hero, was_over) = (self.hero.current, self.status.is_over());
        self.lives.apply_hits(hit_count, hero, collider.bounds(), &mut self.status, events);
        if !self.rules.deadly || was_over {
            return;
        }
        self.impact = Some(Impact { collider, hero, tick: self.status.tick });
        if self.status.is_over() {
            return;
        }
        if let Some(arsenal) = &mut self.arsenal {
            arsenal.decrement_level();
        }
        if let Some(boss) = &mut self.boss {
            boss.shots.retain(|shot| shot.center.distance(hero) > CLEAR_RADIUS);
        }
    }
}
