//! The four weapons that replace the laser.

use serde::{Deserialize, Serialize};
use strum::VariantArray;

use super::Invaders;
use super::capsules::Capsule;
use super::targets::Target;
use crate::games::BoundedU32;
use crate::games::common::impl_hash_state;
use crate::games::common::math::list_fan_directions;
use crate::{Event, EventKind, Game, HashState, Rect, StateHasher, TICK, Vec2, vec2};

pub(super) const MAX_LEVEL: u32 = 5;
const SPREAD_SPEED: f32 = 900.0;
const SEEKER_SPEED: f32 = 640.0;
const PROJECTILE_SIZE: Vec2 = Vec2::new(10.0, 16.0);
const PROJECTILE_LIFETIME_TICKS: u32 = 150;
pub(super) const TRAIL_LENGTH: usize = 8;
/// The lightning's maximum distance to its first target, and between later ones.
pub(super) const ARC_RANGE: f32 = 440.0;
const ARC_JUMP_RANGE: f32 = 190.0;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct WeaponRules {
    /// Kills for the first capsule.
    pub first: BoundedU32<1, 1000>,
    /// Kills for each later one.
    pub every: BoundedU32<1, 1000>,
    /// Points for collecting one.
    pub points: BoundedU32<0, 100_000>,
}

impl Default for WeaponRules {
    fn default() -> Self {
        Self { first: BoundedU32(8), every: BoundedU32(64), points: BoundedU32(250) }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display, VariantArray)]
#[strum(serialize_all = "UPPERCASE")]
pub enum Weapon {
    /// A fan of bolts.
    Spread = 0,
    /// A continuous ray, which pierces at higher levels.
    Beam = 1,
    /// Homing missiles.
    Seeker = 2,
    /// Lightning of limited range, which jumps between targets.
    Arc = 3,
}

impl HashState for Weapon {
    fn write_state(&self, hasher: &mut StateHasher) {
        hasher.write(*self as u8);
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Projectile {
    /// The centre, then the centres in earlier ticks.
    pub trail: [Vec2; TRAIL_LENGTH],
    pub velocity: Vec2,
    pub weapon: Weapon,
    age_ticks: u32,
}

impl_hash_state!(Projectile { trail, velocity, weapon, age_ticks });

#[derive(Clone, Debug)]
pub(super) struct Arsenal {
    pub rules: WeaponRules,
    /// `None` until the first capsule, while the hero has the laser.
    pub weapon: Option<Weapon>,
    /// From 1 to `MAX_LEVEL`, once there is a weapon.
    pub level: u32,
    pub projectiles: Vec<Projectile>,
    pub capsules: Vec<Capsule>,
    /// The area that the beam covers in this tick.
    pub beam: Option<Rect>,
    /// The points that the last lightning joined, after the hero.
    pub arc_points: Vec<Vec2>,
    pub fire_tick: u32,
    pub pickup_tick: u32,
    pub remaining_kill_count: u32,
    pub last_drop: Option<Weapon>,
}

impl_hash_state!(Arsenal {
    weapon, level, projectiles, capsules, beam, arc_points, fire_tick, pickup_tick,
    remaining_kill_count, last_drop
} except { rules });

impl Arsenal {
    pub(super) fn new(rules: WeaponRules) -> Self {
        Self {
            rules,
            weapon: None,
            level: 0,
            projectiles: Vec::with_capacity(128),
            capsules: Vec::with_capacity(8),
            beam: None,
            arc_points: Vec::with_capacity(MAX_LEVEL as usize + 1),
            fire_tick: 0,
            pickup_tick: 0,
            remaining_kill_count: *rules.first,
            last_drop: None,
        }
    }

    pub(super) fn decrement_level(&mut self) {
        self.level -= u32::from(self.level > 1);
    }

    fn launch_projectiles(
        &mut self,
        weapon: Weapon,
        muzzle: Vec2,
        count: u32,
        angle_step: f32,
        speed: f32,
    ) {
        self.projectiles.extend(list_fan_directions(Vec2::NEG_Y, count, angle_step).map(
            |direction| {
                let velocity = direction * speed;
                Projectile { trail: [muzzle; TRAIL_LENGTH], velocity, weapon, age_ticks: 0 }
            },
        ));
    }
}

impl Invaders {
    /// The weapon and its level, or `None` while the hero has the laser.
    pub fn get_weapon(&self) -> Option<(Weapon, u32)> {
        self.arsenal.as_ref().and_then(|arsenal| Some((arsenal.weapon?, arsenal.level)))
    }

    /// Call after the lasers have moved, so that their kills count toward a capsule.
    pub(super) fn step_arsenal(&mut self, is_triggered: bool, events: &mut Vec<Event>) {
        let Some(mut arsenal) = self.arsenal.take() else { return };
        arsenal.projectiles.retain_mut(|projectile| self.move_projectile(projectile, events));
        arsenal.beam = None;
        if let Some(weapon) = arsenal.weapon.filter(|_| is_triggered) {
            self.fire_weapon(&mut arsenal, weapon, events);
        }
        self.drop_due_capsules(&mut arsenal);
        self.move_capsules(&mut arsenal, events);
        self.arsenal = Some(arsenal);
    }

    fn fire_weapon(&mut self, arsenal: &mut Arsenal, weapon: Weapon, events: &mut Vec<Event>) {
        let (muzzle, level) = (self.get_muzzle_position(), arsenal.level);
        if weapon == Weapon::Beam {
            arsenal.beam = Some(self.apply_beam(muzzle, level, events));
        }
        if self.remaining_reload_ticks > 0 {
            return;
        }
        let reload_ticks = *self.rules.reload_ticks;
        self.remaining_reload_ticks =
            if weapon == Weapon::Seeker { reload_ticks * 3 / 2 } else { reload_ticks };
        arsenal.fire_tick = self.status.tick;
        events.push(Event::new(EventKind::Fired, muzzle));
        match weapon {
            Weapon::Spread => {
                let angle_step = if self.is_focused { 0.045 } else { 0.11 };
                arsenal.launch_projectiles(weapon, muzzle, level + 2, angle_step, SPREAD_SPEED);
            }
            Weapon::Seeker => {
                let angle_step = 2.2 / level as f32;
                arsenal.launch_projectiles(
                    weapon,
                    muzzle,
                    level + 1,
                    angle_step,
                    SEEKER_SPEED / 2.0,
                );
            }
            Weapon::Arc => self.apply_arc(&mut arsenal.arc_points, muzzle, level, events),
            Weapon::Beam => {}
        }
    }

    /// Damages the lowest targets above `muzzle`, and returns the area up to the last of them.
    fn apply_beam(&mut self, muzzle: Vec2, level: u32, events: &mut Vec<Event>) -> Rect {
        let half_width = 4.0 + 2.5 * level as f32;
        let mut beam =
            Rect { min: vec2(muzzle.x - half_width, 0.0), max: muzzle + Vec2::X * half_width };
        let damage = (2.0 + 0.8 * level as f32) / *self.rules.reload_ticks as f32;
        let mut last_hit_y = f32::INFINITY;
        for _ in 0..level.div_ceil(3) {
            let candidates = self
                .list_targets()
                .filter(|(_, bounds)| bounds.overlaps(beam) && bounds.max.y < last_hit_y);
            let Some((target, bounds)) = candidates.max_by(|a, b| a.1.max.y.total_cmp(&b.1.max.y))
            else {
                return beam;
            };
            last_hit_y = bounds.max.y;
            self.damage_target(target, damage, events);
            if target == Target::Boss {
                break;
            }
        }
        beam.min.y = (last_hit_y - 8.0).min(muzzle.y);
        beam
    }

    /// Replaces `points` with the positions of the targets that are struck.
    fn apply_arc(
        &mut self,
        points: &mut Vec<Vec2>,
        muzzle: Vec2,
        level: u32,
        events: &mut Vec<Event>,
    ) {
        points.clear();
        for jump_index in 0..=level {
            let (source, range) =
                points.last().map_or((muzzle, ARC_RANGE), |&last| (last, ARC_JUMP_RANGE));
            let measure_distance = |bounds: Rect| bounds.hold(source, Vec2::ZERO).distance(source);
            let candidates = self.list_targets().filter(|&(_, bounds)| {
                measure_distance(bounds) <= range && !points.contains(&bounds.center())
            });
            let nearest =
                candidates.min_by(|a, b| measure_distance(a.1).total_cmp(&measure_distance(b.1)));
            let Some((target, bounds)) = nearest else { return };
            points.push(bounds.center());
            if target == Target::Boss {
                // There is nothing to jump to, so the boss takes most of the remaining charge.
                return self.damage_target(target, 2.0 + 0.7 * (level - jump_index) as f32, events);
            }
            self.damage_target(target, if jump_index == 0 { 2.0 } else { 1.0 }, events);
        }
    }

    /// Returns whether `projectile` remains.
    fn move_projectile(&mut self, projectile: &mut Projectile, events: &mut Vec<Event>) -> bool {
        let center = projectile.trail[0];
        projectile.age_ticks += 1;
        if projectile.weapon == Weapon::Seeker {
            let offsets = self.list_targets().map(|(_, bounds)| bounds.center() - center);
            let nearest = offsets.min_by(|a, b| a.length_squared().total_cmp(&b.length_squared()));
            let heading = nearest.unwrap_or(Vec2::NEG_Y).normalize_or(Vec2::NEG_Y);
            // Steering increases with age, so that a missile cannot orbit its target.
            let steering = (0.005 * projectile.age_ticks as f32).min(0.5);
            projectile.velocity = projectile.velocity.lerp(heading * SEEKER_SPEED, steering);
        }
        let center = center + projectile.velocity * TICK;
        projectile.trail.rotate_right(1);
        projectile.trail[0] = center;
        if let Some(target) = self.find_overlapping_target(Rect::centered(center, PROJECTILE_SIZE))
        {
            self.damage_target(
                target,
                if projectile.weapon == Weapon::Seeker { 1.25 } else { 1.0 },
                events,
            );
            return false;
        }
        let margin = if projectile.weapon == Weapon::Seeker { 150.0 } else { 0.0 };
        projectile.age_ticks < PROJECTILE_LIFETIME_TICKS
            && self.arena().grown(margin).contains(center)
    }
}
