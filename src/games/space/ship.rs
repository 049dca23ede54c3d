use super::Rules;
use crate::games::common::{Interpolated, impl_hash_state};
use crate::{Button, HashState, Input, StateHasher, TICK, Vec2};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Engine {
    #[default]
    Off = 0,
    Forward = 1,
    Reverse = 2,
    Boost = 3,
}

impl HashState for Engine {
    fn write_state(&self, hasher: &mut StateHasher) {
        hasher.write(*self as u8);
    }
}

/// The ship's controls for one tick.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct ShipInput {
    pub engine: Engine,
    /// 1 is clockwise.
    pub turn: f32,
    /// Selects the `boost_turn` rate, even without thrust.
    pub is_boost_held: bool,
}

impl ShipInput {
    pub(super) fn from_input(input: &Input, boost_available: bool) -> Self {
        let is_boost_held = input.held(Button::Boost);
        let engine = match (input.held(Button::Down), input.held(Button::Up)) {
            (true, _) => Engine::Reverse,
            (false, true) if is_boost_held && boost_available => Engine::Boost,
            (false, true) => Engine::Forward,
            (false, false) => Engine::Off,
        };
        let turn = f32::from(input.held(Button::Right)) - f32::from(input.held(Button::Left));
        Self { engine, turn, is_boost_held }
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Ship {
    pub center: Interpolated<Vec2>,
    pub velocity: Vec2,
    /// Degrees clockwise from up, from 0 up to 360.
    pub heading: f32,
    /// Degrees turned in the last tick.
    pub heading_delta: f32,
    pub engine: Engine,
}

impl_hash_state!(Ship { center, velocity, heading, heading_delta, engine });

impl Ship {
    pub(super) fn compute_forward_direction(&self) -> Vec2 {
        -Vec2::from_angle(self.heading.to_radians()).perp()
    }

    pub(super) fn step(&mut self, ship_input: ShipInput, rules: &Rules) {
        self.engine = ship_input.engine;
        let thrust = match ship_input.engine {
            Engine::Off => 0.0,
            Engine::Forward => *rules.thrust,
            Engine::Reverse => -*rules.reverse_thrust,
            Engine::Boost => *rules.boost_thrust,
        };
        self.velocity += self.compute_forward_direction() * thrust * TICK;
        self.heading_delta = ship_input.turn
            * if ship_input.is_boost_held { *rules.boost_turn } else { *rules.turn }
            * TICK;
        self.heading = (self.heading + self.heading_delta).rem_euclid(360.0);
        self.center.set(self.center.current + self.velocity * TICK);
        self.velocity *= (*rules.drag - 1.0) / *rules.drag;
    }
}
