use serde::{Deserialize, Serialize};

use crate::games::common::{impl_hash_state, seconds_to_ticks};
use crate::games::{BoundedF32, BoundedU32};
use crate::{Event, EventKind, Rect, SeededRng, TICK, Vec2, vec2};

pub(super) const BONUS_SIZE: Vec2 = Vec2::new(66.0, 27.0);
const FLIGHT_Y: f32 = 40.0;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct BonusRules {
    /// Seconds between its appearances.
    pub every: BoundedF32<1, 3600>,
    /// Units per second.
    pub speed: BoundedF32<20, 2000>,
    /// Points for shooting it.
    pub points: BoundedU32<0, 100_000>,
}

impl Default for BonusRules {
    fn default() -> Self {
        Self { every: BoundedF32(14.0), speed: BoundedF32(190.0), points: BoundedU32(500) }
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct BonusFlight {
    pub center: Vec2,
    pub velocity: Vec2,
}

impl_hash_state!(BonusFlight { center, velocity });

#[derive(Clone, Debug)]
pub(super) struct BonusShip {
    rules: BonusRules,
    spawn_countdown: u32,
    pub flight: Option<BonusFlight>,
}

impl_hash_state!(BonusShip { spawn_countdown, flight } except { rules });

impl BonusShip {
    pub(super) fn new(rules: BonusRules) -> Self {
        Self { rules, spawn_countdown: seconds_to_ticks(*rules.every), flight: None }
    }

    pub(super) fn step(&mut self, arena: Rect, rng: &mut SeededRng, events: &mut Vec<Event>) {
        if let Some(flight) = &mut self.flight {
            flight.center += flight.velocity * TICK;
            self.flight.take_if(|flight| !arena.grown(BONUS_SIZE.x).contains(flight.center));
        } else if self.spawn_countdown > 0 {
            self.spawn_countdown -= 1;
        } else {
            self.spawn_countdown = seconds_to_ticks(*self.rules.every);
            let heading = if rng.sample_bool(0.5) { 1.0 } else { -1.0 };
            let x = arena.center().x - heading * (arena.size().x + BONUS_SIZE.x) / 2.0;
            let center = vec2(x, FLIGHT_Y);
            self.flight =
                Some(BonusFlight { center, velocity: Vec2::X * heading * *self.rules.speed });
            events.push(Event::new(EventKind::Warned, center));
        }
    }

    pub(super) fn bounds(&self) -> Option<Rect> {
        self.flight.map(|flight| Rect::centered(flight.center, BONUS_SIZE))
    }

    /// Removes the ship, and returns the scoring event.
    pub(super) fn destroy_ship(&mut self) -> Option<Event> {
        Some(Event::new(EventKind::PickedUp, self.flight.take()?.center).worth(*self.rules.points))
    }
}
