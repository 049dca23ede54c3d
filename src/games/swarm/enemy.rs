//! The members of the swarm.

use bytemuck::{Pod, Zeroable};
use strum::EnumCount;

use super::field::{FLOW_CELL_SIZE, FlowField, Impacts, WORLD, find_fine_index};
use super::ship::SHIP_RADIUS;
use crate::games::common::impl_hash_state;
use crate::games::common::math::sample_wave;
use crate::{Crowd, SeededRng, StepAction, StepEvent, Vec2};

/// An enemy grows to its full size over this time, and is harmless until then.
pub(super) const GROWTH_SECONDS: f32 = 0.6;
/// Within this distance of the ship, an enemy leaves the current to attack.
const ATTACK_RANGE: f32 = 430.0;
const LUNGES_PER_SECOND: f32 = 0.45;

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::EnumCount, strum::VariantArray)]
pub(super) enum EnemyKind {
    /// Rides the currents, and turns on a ship that comes near.
    Mite,
    /// Fast, hunts from any distance, and overshoots.
    Dart,
    /// Spirals in around the ship.
    Weaver,
    /// Slow, armoured, and hardly moved by blasts.
    Brute,
    /// Waits, and then lunges together with all of its kind.
    Pulser,
}

/// The weights of the directions in an enemy's heading, and its other constants.
#[derive(Clone, Copy)]
pub(super) struct Behavior {
    speed: f32,
    /// The rate at which the velocity approaches the desired one, per second.
    agility: f32,
    current: f32,
    distant_pursuit: f32,
    pursuit: f32,
    orbit: f32,
    lunge: f32,
    inverse_mass: f32,
    health: f32,
    /// The health that each unit of the swarm's toughness adds.
    armor: f32,
    pub radius: f32,
    pub damage: f32,
}

const MITE: Behavior = Behavior {
    speed: 115.0,
    agility: 3.0,
    current: 1.0,
    distant_pursuit: 0.04,
    pursuit: 1.1,
    orbit: 0.0,
    lunge: 0.0,
    inverse_mass: 1.0,
    health: 1.0,
    armor: 0.4,
    radius: 4.0,
    damage: 3.0,
};
const BEHAVIORS: [Behavior; EnemyKind::COUNT] = [
    MITE,
    Behavior {
        speed: 205.0,
        agility: 1.3,
        current: 0.55,
        distant_pursuit: 0.45,
        pursuit: 1.5,
        health: 0.8,
        armor: 1.0,
        damage: 4.0,
        ..MITE
    },
    Behavior {
        speed: 175.0,
        current: 0.7,
        distant_pursuit: 0.2,
        pursuit: 0.6,
        orbit: 1.5,
        health: 1.5,
        armor: 1.0,
        damage: 4.0,
        ..MITE
    },
    Behavior {
        speed: 62.0,
        current: 0.6,
        distant_pursuit: 0.2,
        inverse_mass: 0.2,
        health: 5.0,
        armor: 5.0,
        radius: 8.0,
        damage: 8.0,
        ..MITE
    },
    Behavior {
        speed: 45.0,
        agility: 5.0,
        current: 0.8,
        distant_pursuit: 0.15,
        pursuit: 1.5,
        lunge: 7.0,
        health: 1.8,
        armor: 1.4,
        radius: 5.0,
        damage: 5.0,
        ..MITE
    },
];

#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Enemy {
    pub position: Vec2,
    pub velocity: Vec2,
    pub health: f32,
    pub age: f32,
    /// A random value from 0 to 1.
    pub variation: f32,
    /// Of `position`. Storing it moves its computation into the vectorised step.
    pub fine_index: u32,
}

impl_hash_state!(Enemy { position, velocity, health, age, variation } except { fine_index });

/// What every enemy reads in one tick.
#[derive(Clone, Copy)]
pub(super) struct EnemyContext<'world> {
    pub flow: &'world FlowField,
    pub impacts: &'world Impacts,
    pub ship: Vec2,
    /// The action for an enemy that touches the ship.
    pub contact_action: StepAction,
    /// Added to every enemy's distant pursuit, so that a small swarm finds the ship.
    pub pursuit_bonus: f32,
    pub speed_factor: f32,
    pub lunge_level: f32,
    pub lifetime: f32,
    pub delta_seconds: f32,
}

/// All enemies of one kind. With its behaviour constant, their step vectorises.
#[derive(Clone, Debug)]
pub(super) struct Horde {
    pub kind: EnemyKind,
    pub enemies: Crowd<Enemy>,
    /// What the last step removed.
    removals: Vec<StepEvent<Enemy>>,
}

impl_hash_state!(Horde { enemies } except { kind, removals });

impl Horde {
    pub(super) fn new(kind: EnemyKind) -> Self {
        Self { kind, enemies: Crowd::default(), removals: Vec::with_capacity(1024) }
    }

    /// Returns the number of enemies that hit the ship.
    pub(super) fn step(&mut self, context: EnemyContext) -> u32 {
        let behavior = self.kind.get_behavior();
        let summary = self.enemies.step_with_events(
            &mut self.removals,
            #[inline(always)]
            move |_, enemy| enemy.step(&behavior, &context),
        );
        summary.hit_count
    }

    /// The enemies that the last step killed.
    pub(super) fn list_kills(&self) -> impl Iterator<Item = Enemy> {
        self.removals.iter().map(|removal| removal.member).filter(Enemy::is_killed)
    }
}

impl EnemyKind {
    pub(super) fn get_behavior(self) -> Behavior {
        BEHAVIORS[self as usize]
    }
}

/// From 0 to 1, with a short peak for each lunge of the pulsers.
pub(super) fn compute_lunge_level(seconds: f32) -> f32 {
    (sample_wave(seconds * LUNGES_PER_SECOND) * 4.0 - 2.4).clamp(0.0, 1.0)
}

impl Enemy {
    pub(super) fn new(
        kind: EnemyKind,
        position: Vec2,
        velocity: Vec2,
        toughness: f32,
        rng: &mut SeededRng,
    ) -> Self {
        Self {
            position,
            velocity,
            health: kind.get_behavior().health + kind.get_behavior().armor * toughness,
            age: 0.0,
            variation: rng.sample_unit_f32(),
            fine_index: find_fine_index(position),
        }
    }

    #[inline]
    pub(super) fn is_killed(&self) -> bool {
        self.health <= 0.0
    }

    #[inline(always)]
    fn step(&mut self, behavior: &Behavior, context: &EnemyContext) -> StepAction {
        let delta_seconds = context.delta_seconds;
        // A sample point that wanders by a cell interpolates the flow, at a quarter of the loads.
        let wander = Vec2::new(
            sample_wave(self.variation * 37.0 + self.age * 4.3),
            sample_wave(self.variation * 91.0 + self.age * 3.1),
        ) - 0.5;
        let flow = context.flow.get(self.position + wander * FLOW_CELL_SIZE as f32);
        let impact = context.impacts.get(self.fine_index);

        // `Vec2::length` calls libm, which would stop vectorisation.
        let to_ship = context.ship - self.position;
        let distance = to_ship.length_squared().sqrt() + 0.001;
        let (toward_ship, proximity) =
            (to_ship * distance.recip(), (1.5 - distance * (1.5 / ATTACK_RANGE)).clamp(0.0, 1.0));
        let pursuit =
            behavior.distant_pursuit + context.pursuit_bonus + behavior.pursuit * proximity;
        let heading = flow.current * (behavior.current * (1.0 - 0.7 * proximity))
            + toward_ship.rotate(Vec2::new(pursuit * flow.mobility, behavior.orbit * proximity));
        let speed = behavior.speed
            * context.speed_factor
            * (0.8 + 0.4 * self.variation)
            * (1.0 + behavior.lunge * context.lunge_level);
        let desired_velocity =
            heading * (speed / (0.3 + 0.7 * heading.length_squared().sqrt())) + flow.pressure;

        self.velocity += (desired_velocity - self.velocity) * (behavior.agility * delta_seconds)
            + impact.impulse * behavior.inverse_mass;
        self.position = WORLD.hold(self.position + self.velocity * delta_seconds, Vec2::ZERO);
        self.fine_index = find_fine_index(self.position);
        self.health -= impact.damage;
        self.age += delta_seconds;
        let is_touching = (distance < SHIP_RADIUS + behavior.radius) & (self.age > GROWTH_SECONDS);
        let action = if is_touching { context.contact_action } else { StepAction::Keep };
        if self.is_killed() | (self.age > context.lifetime) { StepAction::Remove } else { action }
    }
}
