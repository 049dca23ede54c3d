//! Box spawning. A box is placed away from the player, and is pending before it can collide.

use super::Avoider;
use super::world::{CRIMSON, Hazard, PendingHazard};
use crate::games::common::{palette, seconds_to_ticks};
use crate::{Event, EventKind, Game, Vec2};

/// The minimum spawn distance from the player, unless `MAX_PLACEMENT_ATTEMPTS` samples all fail.
const SPAWN_CLEARANCE: f32 = 140.0;
const MAX_PLACEMENT_ATTEMPTS: usize = 16;
/// A pending box is not activated while the player is within this distance.
const ACTIVATION_CLEARANCE: f32 = 24.0;

impl Avoider {
    pub(super) fn spawn_boxes(&mut self, events: &mut Vec<Event>) {
        let (tick, warning) = (self.status.tick, seconds_to_ticks(*self.rules.warning));
        let spawn_count =
            self.spawner.accumulate_spawn_count(1.0, self.boxes.len() + self.pending_hazards.len());
        for _ in 0..spawn_count {
            let hazard = self.create_box();
            self.pending_hazards
                .push_back(PendingHazard { hazard, activation_tick: tick + warning });
        }
        if let Some(newest) = self.pending_hazards.back().filter(|_| spawn_count > 0 && warning > 0)
        {
            events.push(
                Event::new(EventKind::Warned, newest.hazard.center).times(spawn_count as u32),
            );
        }

        let expiry_tick =
            self.rules.lifetime.map_or(u32::MAX, |seconds| tick + seconds_to_ticks(*seconds));
        let exclusion_area = self.player_bounds().grown(ACTIVATION_CLEARANCE);
        while let Some(PendingHazard { hazard, .. }) =
            self.pending_hazards.pop_front_if(|next| next.activation_tick <= tick)
        {
            if hazard.bounds().overlaps(exclusion_area) {
                self.pending_hazards
                    .push_back(PendingHazard { hazard, activation_tick: tick + warning.max(1) });
            } else {
                self.boxes.push(Hazard { expiry_tick, ..hazard });
            }
        }
    }

    fn create_box(&mut self) -> Hazard {
        let side_length = self.rules.spawn_size.sample(&mut self.rng);
        let (spawn_area, player) = (self.arena().grown(-side_length / 2.0), self.player.current);
        let mut center = self.rng.sample_point(spawn_area);
        for _ in 0..MAX_PLACEMENT_ATTEMPTS {
            if center.distance_squared(player) >= SPAWN_CLEARANCE * SPAWN_CLEARANCE {
                break;
            }
            center = self.rng.sample_point(spawn_area);
        }
        let (heading, color) = if self.rng.sample_bool(*self.rules.aimed) {
            ((player - center).normalize_or(Vec2::X), palette::ORANGE)
        } else {
            (
                self.rng.sample_direction(),
                CRIMSON.mix(palette::VIOLET, self.rng.sample_range(0.0, 0.35)),
            )
        };
        let velocity = heading * self.rules.spawn_speed.sample(&mut self.rng);
        Hazard { center, size: Vec2::splat(side_length), velocity, color, expiry_tick: u32::MAX }
    }
}
