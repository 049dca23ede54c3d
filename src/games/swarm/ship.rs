use super::field::WORLD;
use crate::Vec2;
use crate::games::common::{Interpolated, impl_hash_state};

pub(super) const SHIP_RADIUS: f32 = 8.0;
pub(super) const MAX_BOMBS: f32 = 3.0;
pub(super) const DASH_COOLDOWN_SECONDS: f32 = 3.0;
const DASH_SECONDS: f32 = 0.2;
const DASH_SPEED_FACTOR: f32 = 3.6;
/// The rates at which the velocity and the heading approach their targets, per second.
const ACCELERATION_RATE: f32 = 16.0;
const TURN_RATE: f32 = 14.0;

#[derive(Clone, Copy, Debug)]
pub(super) enum DamageSource {
    Swarm,
    Strike,
    Elite,
    Shot,
}

#[derive(Clone, Copy, Default)]
pub(super) struct ShipInput {
    /// At most 1 long.
    pub steering: Vec2,
    pub is_dash_pressed: bool,
    pub is_bomb_pressed: bool,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Ship {
    pub position: Interpolated<Vec2>,
    pub velocity: Vec2,
    pub heading: Vec2,
    pub hull: f32,
    /// The whole part is the number of bombs, and the fraction the next one's charge.
    pub bomb_charge: f32,
    pub dash_cooldown: f32,
    pub invulnerable_seconds: f32,
}

impl_hash_state!(Ship {
    position,
    velocity,
    heading,
    hull,
    bomb_charge,
    dash_cooldown,
    invulnerable_seconds
});

impl Ship {
    pub(super) fn new(hull: f32) -> Self {
        Self {
            position: Interpolated::new(WORLD.center()),
            velocity: Vec2::ZERO,
            heading: Vec2::NEG_Y,
            hull,
            bomb_charge: 1.0,
            dash_cooldown: 0.0,
            invulnerable_seconds: 0.0,
        }
    }

    pub(super) fn step(&mut self, steering: Vec2, speed: f32, delta_seconds: f32) {
        if let Some(direction) = steering.try_normalize() {
            let turn = self.heading.angle_to(direction) * TURN_RATE * delta_seconds;
            self.heading = Vec2::from_angle(turn).rotate(self.heading).normalize();
        }
        self.velocity = match self.is_dashing() {
            true => steering.normalize_or(self.heading) * speed * DASH_SPEED_FACTOR,
            false => self.velocity.lerp(steering * speed, ACCELERATION_RATE * delta_seconds),
        };
        // Decay would otherwise end in subnormal numbers, which are slow.
        if self.velocity.length_squared() < 1e-4 {
            self.velocity = Vec2::ZERO;
        }
        let position = self.position.current + self.velocity * delta_seconds;
        self.position.set(WORLD.hold(position, Vec2::splat(4.0 * SHIP_RADIUS)));
        self.dash_cooldown = (self.dash_cooldown - delta_seconds).max(0.0);
        self.invulnerable_seconds = (self.invulnerable_seconds - delta_seconds).max(0.0);
    }

    pub(super) fn is_dashing(&self) -> bool {
        self.dash_cooldown > DASH_COOLDOWN_SECONDS - DASH_SECONDS
    }

    /// Returns whether the dash was ready.
    pub(super) fn start_dash(&mut self) -> bool {
        let is_ready = self.dash_cooldown == 0.0;
        if is_ready {
            self.dash_cooldown = DASH_COOLDOWN_SECONDS;
            self.grant_invulnerability(2.5 * DASH_SECONDS);
        }
        is_ready
    }

    pub(super) fn grant_invulnerability(&mut self, seconds: f32) {
        self.invulnerable_seconds = self.invulnerable_seconds.max(seconds);
    }

    pub(super) fn charge_bomb(&mut self, amount: f32) {
        self.bomb_charge = (self.bomb_charge + amount).min(MAX_BOMBS);
    }
}
