use super::{GameStatus, impl_hash_state, seconds_to_ticks};
use crate::{Event, Rect, StepAction, Vec2};

/// The remaining lives, and the invulnerability timer that starts when one is lost.
#[derive(Clone, Debug)]
pub struct Lives {
    pub remaining_count: u32,
    deadly: bool,
    invulnerable_ticks: u32,
    remaining_invulnerable_ticks: u32,
}

impl_hash_state!(
    Lives { remaining_count, remaining_invulnerable_ticks } except { deadly, invulnerable_ticks }
);

impl Lives {
    pub fn new(life_count: u32, invulnerable_seconds: f32, deadly: bool) -> Self {
        Self {
            remaining_count: life_count,
            deadly,
            invulnerable_ticks: seconds_to_ticks(invulnerable_seconds),
            remaining_invulnerable_ticks: 0,
        }
    }

    pub fn step(&mut self) {
        self.remaining_invulnerable_ticks = self.remaining_invulnerable_ticks.saturating_sub(1);
    }

    pub fn is_vulnerable(&self) -> bool {
        self.remaining_invulnerable_ticks == 0
    }

    /// The action for a hazard that touches the player.
    pub fn select_hit_action(&self) -> StepAction {
        if self.is_vulnerable() { StepAction::HitAndRemove } else { StepAction::Keep }
    }

    /// Records `hit_count` hits on the player at `position`. If hits are deadly, they cost one life
    /// in total.
    pub fn apply_hits(
        &mut self,
        hit_count: u32,
        position: Vec2,
        collider_bounds: Rect,
        status: &mut GameStatus,
        events: &mut Vec<Event>,
    ) {
        status.record_hits(position, hit_count, events);
        if self.deadly && !status.is_over() {
            self.remaining_count -= 1;
            match self.remaining_count {
                0 => status.set_lost(position, Some(collider_bounds), events),
                _ => self.remaining_invulnerable_ticks = self.invulnerable_ticks,
            }
        }
    }

    /// The player's opacity, which blinks during invulnerability.
    pub fn compute_opacity(&self) -> f32 {
        if self.remaining_invulnerable_ticks % 20 < 10 { 1.0 } else { 0.3 }
    }
}
