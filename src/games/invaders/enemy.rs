//! One ship of the fleet, and its dives.

use crate::games::common::{Interpolated, impl_hash_state};
use crate::{HashState, Rect, StateHasher, TICK, Vec2, vec2};

/// An enemy is highlighted for this long before it dives.
pub(super) const DIVE_WARNING_TICKS: u32 = 36;
/// The fraction of its speed by which a diver turns toward the hero in each tick.
const DIVE_STEERING: f32 = 0.045;
/// A diver stops steering this far above the hero, so that it can be sidestepped.
const DIVE_COMMIT_DISTANCE: f32 = 190.0;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum Flight {
    #[default]
    InFormation,
    Warning {
        remaining_ticks: u32,
    },
    Diving {
        velocity: Vec2,
    },
    Returning,
}

impl HashState for Flight {
    fn write_state(&self, hasher: &mut StateHasher) {
        match *self {
            Self::InFormation => hasher.write(0_u8),
            Self::Warning { remaining_ticks } => hasher.write(1_u8).write(remaining_ticks),
            Self::Diving { velocity } => hasher.write(2_u8).write(velocity),
            Self::Returning => hasher.write(3_u8),
        };
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Enemy {
    pub column: u32,
    pub row: u32,
    /// Selects the sprite.
    pub kind_index: u32,
    pub is_armored: bool,
    /// Hashed by `Fleet`, and only under the rules that change it.
    pub state: EnemyState,
}

impl_hash_state!(Enemy { column, row } except { kind_index, is_armored, state });

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct EnemyState {
    /// The offset from the enemy's grid cell.
    pub displacement: Interpolated<Vec2>,
    pub health: f32,
    /// The tick of the last damage, or 0.
    pub damage_tick: u32,
    pub flight: Flight,
}

impl_hash_state!(EnemyState { displacement, health, damage_tick, flight });

/// The values that a dive reads, in arena units.
pub(super) struct DiveContext {
    pub arena: Rect,
    pub hero: Vec2,
    pub speed: f32,
}

impl Enemy {
    pub(super) fn is_in_formation(&self) -> bool {
        matches!(self.state.flight, Flight::InFormation | Flight::Warning { .. })
    }

    /// Advances one tick from `center`, and returns the new centre.
    pub(super) fn advance_flight(
        &mut self,
        center: Vec2,
        slot_center: Vec2,
        context: &DiveContext,
    ) -> Vec2 {
        let DiveContext { arena, hero, speed } = *context;
        let (flight, next_center) = match self.state.flight {
            Flight::InFormation => (Flight::InFormation, slot_center),
            Flight::Warning { remaining_ticks: 0 } => {
                let outward = (center.x - hero.x).signum();
                (Flight::Diving { velocity: vec2(0.8 * outward, -0.6) * speed }, slot_center)
            }
            Flight::Warning { remaining_ticks } => {
                (Flight::Warning { remaining_ticks: remaining_ticks - 1 }, slot_center)
            }
            Flight::Diving { .. } if center.y > arena.max.y + 60.0 => {
                (Flight::Returning, slot_center.with_y(arena.min.y - 60.0))
            }
            Flight::Diving { velocity } => {
                let steering = if hero.y - center.y > DIVE_COMMIT_DISTANCE {
                    (hero - center).normalize_or(Vec2::Y) * 2.0
                } else {
                    Vec2::Y * 0.25
                };
                let velocity =
                    (velocity + steering * speed * DIVE_STEERING).normalize_or(Vec2::Y) * speed;
                (Flight::Diving { velocity }, center + velocity * TICK)
            }
            Flight::Returning => {
                let next_center = center.move_towards(slot_center, 2.0 * speed * TICK);
                (
                    if next_center == slot_center {
                        Flight::InFormation
                    } else {
                        Flight::Returning
                    },
                    next_center,
                )
            }
        };
        self.state.flight = flight;
        next_center
    }
}
