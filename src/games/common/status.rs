use serde::Serialize;

use super::impl_hash_state;
use crate::{Event, EventKind, HashState, Rect, StateHasher, TICK, Vec2};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Phase {
    #[default]
    Playing = 0,
    Lost = 1,
    Won = 2,
}

impl HashState for Phase {
    fn write_state(&self, hasher: &mut StateHasher) {
        hasher.write(*self as u8);
    }
}

/// The progress of a run, common to all games.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct GameStatus {
    pub tick: u32,
    pub phase: Phase,
    pub score: u64,
    pub hits: u64,
    /// The bounds of the object whose collision ended the run, in world units.
    pub collider_bounds: Option<Rect>,
}

impl_hash_state!(GameStatus { tick, phase, score, hits, collider_bounds });

impl GameStatus {
    pub(in crate::games) fn elapsed_seconds(&self) -> f32 {
        self.tick as f32 * TICK
    }

    /// The time that a frame shows, `interpolation_factor` of the way through the last tick.
    pub(in crate::games) fn interpolate_seconds(&self, interpolation_factor: f32) -> f32 {
        (self.elapsed_seconds() - (1.0 - interpolation_factor) * TICK).max(0.0)
    }

    pub fn is_over(&self) -> bool {
        self.phase != Phase::Playing
    }

    /// Appends `event` to `events` and adds its points to the score.
    pub(in crate::games) fn award_points(&mut self, event: Event, events: &mut Vec<Event>) {
        self.score += u64::from(event.points);
        events.push(event);
    }

    pub(in crate::games) fn record_hits(
        &mut self,
        position: Vec2,
        count: u32,
        events: &mut Vec<Event>,
    ) {
        self.hits += u64::from(count);
        events.push(Event::new(EventKind::Hit, position).times(count));
    }

    pub(in crate::games) fn set_lost(
        &mut self,
        position: Vec2,
        collider_bounds: Option<Rect>,
        events: &mut Vec<Event>,
    ) {
        (self.phase, self.collider_bounds) = (Phase::Lost, collider_bounds);
        events.push(Event::new(EventKind::Lost, position));
    }

    pub(in crate::games) fn set_won(&mut self, position: Vec2, events: &mut Vec<Event>) {
        self.phase = Phase::Won;
        events.push(Event::new(EventKind::Won, position));
    }
}
