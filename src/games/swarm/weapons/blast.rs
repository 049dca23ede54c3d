use crate::games::swarm::field::Impacts;
use crate::{HashState, StateHasher, TICK, Vec2};

/// A blast's front keeps pushing to this multiple of its damage radius.
const PUSH_RANGE_FACTOR: f32 = 1.45;
const MIN_FRONT_WIDTH: f32 = 22.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BlastKind {
    /// A chain explosion, or a point that lightning strikes.
    Spark,
    /// A missile, a collapsing well, or an elite.
    Shell,
    /// A shock wave around the ship.
    Nova,
    /// The explosion of a `Strike`.
    Strike,
    Bomb,
}

/// An expanding front that damages and pushes each enemy as it passes.
#[derive(Clone, Copy, Debug)]
pub struct Blast {
    pub kind: BlastKind,
    pub center: Vec2,
    pub radius: f32,
    pub damage_radius: f32,
    damage: f32,
}

impl HashState for Blast {
    fn write_state(&self, hasher: &mut StateHasher) {
        let Self { kind, center, radius, damage_radius, damage } = self;
        hasher.write(*kind as u8).write(center).write(radius).write(damage_radius).write(damage);
    }
}

impl Blast {
    pub fn new(kind: BlastKind, center: Vec2, damage_radius: f32, damage: f32) -> Self {
        Self { kind, center, radius: 0.0, damage_radius, damage }
    }

    /// Units per second.
    pub fn compute_speed(&self) -> f32 {
        match self.kind {
            BlastKind::Spark => 260.0,
            BlastKind::Shell | BlastKind::Nova | BlastKind::Strike => 560.0,
            BlastKind::Bomb => self.damage_radius * 0.8,
        }
    }

    /// From 0 to 1.
    pub fn compute_progress(&self) -> f32 {
        self.radius / (self.damage_radius * PUSH_RANGE_FACTOR)
    }

    pub fn is_damaging(&self) -> bool {
        self.radius < self.damage_radius
    }

    pub fn contains(&self, point: Vec2) -> bool {
        self.is_damaging() && self.center.distance(point) < self.radius
    }

    /// Returns whether it is still expanding.
    pub(super) fn step(&mut self, impacts: &mut Impacts, delta_seconds: f32) -> bool {
        let speed = self.compute_speed();
        let width = (2.0 * speed * TICK).max(MIN_FRONT_WIDTH);
        // An enemy is inside the front for several ticks, and gets this fraction of its effect in
        // each.
        let fraction = speed * delta_seconds / width;
        let impulse = match self.kind {
            BlastKind::Spark => 110.0,
            BlastKind::Shell | BlastKind::Strike => 260.0,
            BlastKind::Nova | BlastKind::Bomb => 330.0,
        };
        self.radius += speed * delta_seconds;
        let damage = if self.is_damaging() { self.damage * fraction } else { 0.0 };
        impacts.add_ring(
            self.center,
            self.radius - width..self.radius,
            damage,
            Vec2::X * impulse * fraction,
        );
        self.compute_progress() < 1.0
    }
}
