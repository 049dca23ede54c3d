use super::Swarm;
use super::ship::DamageSource;
use super::weapons::{Blast, BlastKind};
use crate::games::common::impl_hash_state;
use crate::{Event, EventKind, Vec2};

pub(super) const STRIKE_WARNING_SECONDS: f32 = 1.5;
pub(super) const STRIKE_RADIUS: f32 = 105.0;
const STRIKE_DAMAGE: f32 = 22.0;

/// An explosion that is announced at the ship's position, so that no ship can stay still.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Strike {
    /// `Some` during the warning.
    pub center: Option<Vec2>,
    /// Since the last warning or explosion.
    pub elapsed_seconds: f32,
}

impl_hash_state!(Strike { center, elapsed_seconds });

impl Swarm {
    pub(super) fn step_strike(&mut self, events: &mut Vec<Event>) {
        let ship = self.ship.position.current;
        self.strike.elapsed_seconds += self.delta_seconds();
        match self.strike {
            Strike { center: None, elapsed_seconds }
                if (f32::MIN_POSITIVE..elapsed_seconds).contains(&self.rules.strike_seconds) =>
            {
                self.strike = Strike { center: Some(ship), elapsed_seconds: 0.0 };
                events.push(Event::new(EventKind::Warned, ship));
            }
            Strike { center: Some(center), elapsed_seconds }
                if elapsed_seconds > STRIKE_WARNING_SECONDS =>
            {
                self.strike = Strike::default();
                self.arsenal.blasts.push(Blast::new(BlastKind::Strike, center, STRIKE_RADIUS, 0.0));
                if ship.distance(center) < STRIKE_RADIUS {
                    self.damage_ship(DamageSource::Strike, STRIKE_DAMAGE, 1, events);
                }
            }
            _ => {}
        }
    }
}
