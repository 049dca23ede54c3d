use serde::{Deserialize, Serialize};

use crate::games::BoundedF32;
use crate::games::common::{Interpolated, impl_hash_state, seconds_to_ticks};
use crate::{Event, EventKind, HashState, Rect, SeededRng, StateHasher, TICK, Vec2, vec2};

pub(super) const PICKUP_SIZE: Vec2 = Vec2::splat(22.0);
const FALL_SPEED: f32 = 130.0;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct PickupRules {
    /// Seconds from one pickup to the next.
    pub every: BoundedF32<1, 3600>,
    /// Seconds that slow motion lasts.
    pub slow_seconds: BoundedF32<0, 60>,
    /// The fraction of their speed that blocks keep in it.
    pub slow_pace: BoundedF32<0, 1>,
}

impl Default for PickupRules {
    fn default() -> Self {
        Self { every: BoundedF32(8.0), slow_seconds: BoundedF32(5.0), slow_pace: BoundedF32(0.5) }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum PickupKind {
    Shield = 0,
    Slow = 1,
}

impl HashState for PickupKind {
    fn write_state(&self, hasher: &mut StateHasher) {
        hasher.write(*self as u8);
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct FallingPickup {
    pub kind: PickupKind,
    pub center: Interpolated<Vec2>,
}

impl_hash_state!(FallingPickup { kind, center });

#[derive(Clone, Debug)]
pub(super) struct Pickups {
    rules: PickupRules,
    spawn_countdown: u32,
    remaining_slow_ticks: u32,
    pub falling: Option<FallingPickup>,
    pub has_shield: bool,
}

impl_hash_state!(
    Pickups { spawn_countdown, remaining_slow_ticks, falling, has_shield } except { rules }
);

impl Pickups {
    pub(super) fn new(rules: PickupRules) -> Self {
        Self {
            rules,
            spawn_countdown: seconds_to_ticks(*rules.every),
            remaining_slow_ticks: 0,
            falling: None,
            has_shield: false,
        }
    }

    pub(super) fn step(
        &mut self,
        arena: Rect,
        player: Rect,
        rng: &mut SeededRng,
        events: &mut Vec<Event>,
    ) {
        self.remaining_slow_ticks = self.remaining_slow_ticks.saturating_sub(1);
        let Some(falling) = &mut self.falling else {
            self.spawn_countdown -= 1;
            if self.spawn_countdown == 0 {
                self.spawn_countdown = seconds_to_ticks(*self.rules.every);
                let kind = if self.has_shield || rng.sample_bool(0.4) {
                    PickupKind::Slow
                } else {
                    PickupKind::Shield
                };
                let x = rng.sample_point(arena.grown(-PICKUP_SIZE.x)).x;
                self.falling = Some(FallingPickup {
                    kind,
                    center: Interpolated::new(vec2(x, -PICKUP_SIZE.y)),
                });
            }
            return;
        };
        falling.center.set(falling.center.current + Vec2::Y * FALL_SPEED * TICK);
        let bounds = Rect::centered(falling.center.current, PICKUP_SIZE);
        if bounds.overlaps(player) {
            match falling.kind {
                PickupKind::Shield => self.has_shield = true,
                PickupKind::Slow => {
                    self.remaining_slow_ticks = seconds_to_ticks(*self.rules.slow_seconds)
                }
            }
            events.push(Event::new(EventKind::PickedUp, bounds.center()));
        }
        self.falling.take_if(|_| bounds.overlaps(player) || bounds.min.y > arena.max.y);
    }

    /// The multiplier of block speed and spawn rate. It returns to 1 gradually, over the last
    /// second.
    pub(super) fn time_scale(&self) -> f32 {
        1.0 - (1.0 - *self.rules.slow_pace) * (self.remaining_slow_ticks as f32 * TICK).min(1.0)
    }

    /// The fraction of the slow-motion duration that remains.
    pub(super) fn remaining_slow_fraction(&self) -> f32 {
        self.remaining_slow_ticks as f32 / seconds_to_ticks(*self.rules.slow_seconds).max(1) as f32
    }
}
