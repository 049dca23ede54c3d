use super::celestial_bodies::Planet;
use super::rules::SurveyRules;
use super::ship::Ship;
use crate::games::GameStatus;
use crate::games::common::{impl_hash_state, seconds_to_ticks};
use crate::{Event, EventKind, TICKS_PER_SECOND};

/// The scan range extends this far beyond a planet's edge.
pub(super) const SCAN_MARGIN: f32 = 45.0;
/// A warning sounds once per second during this many final seconds.
pub(super) const WARNING_SECONDS: u32 = 10;

#[derive(Clone, Copy, Debug)]
pub(super) struct Survey {
    pub rules: SurveyRules,
    pub surveyed_count: usize,
    /// The index of the unsurveyed planet in scan range.
    pub target_index: Option<usize>,
    remaining_ticks: u32,
    scanned_ticks: u32,
}

impl_hash_state!(
    Survey { surveyed_count, target_index, remaining_ticks, scanned_ticks } except { rules }
);

impl Survey {
    pub(super) fn new(rules: SurveyRules) -> Self {
        Self {
            rules,
            surveyed_count: 0,
            target_index: None,
            remaining_ticks: seconds_to_ticks(*rules.seconds),
            scanned_ticks: 0,
        }
    }

    pub(super) fn remaining_seconds(&self) -> u32 {
        self.remaining_ticks.div_ceil(TICKS_PER_SECOND)
    }

    /// From 0 to 1.
    pub(super) fn scan_fraction(&self) -> f32 {
        self.scanned_ticks as f32 / seconds_to_ticks(*self.rules.scan_seconds).max(1) as f32
    }

    pub(super) fn is_slow(&self, ship: &Ship) -> bool {
        ship.velocity.length() < *self.rules.slow
    }

    /// The multiplier of the asteroid spawn rate.
    pub(super) fn spawn_rate_multiplier(&self) -> f32 {
        1.0 + *self.rules.stir * self.surveyed_count as f32
    }

    pub(super) fn step(
        &mut self,
        ship: &Ship,
        planets: &mut [Planet],
        status: &mut GameStatus,
        events: &mut Vec<Event>,
    ) {
        let position = ship.center.current;
        let is_in_range = |planet: &Planet| {
            planet.center.distance(position) <= planet.side_length / 2.0 + SCAN_MARGIN
        };
        self.target_index =
            planets.iter().position(|planet| !planet.is_surveyed && is_in_range(planet));
        self.scanned_ticks =
            self.target_index.map_or(0, |_| self.scanned_ticks + u32::from(self.is_slow(ship)));
        if let Some(index) = self.target_index.filter(|_| self.scan_fraction() >= 1.0) {
            planets[index].is_surveyed = true;
            (self.surveyed_count, self.target_index, self.scanned_ticks) =
                (self.surveyed_count + 1, None, 0);
            self.remaining_ticks += seconds_to_ticks(*self.rules.extra_seconds);
            status.award_points(
                Event::new(EventKind::Advanced, position).worth(*self.rules.points),
                events,
            );
        }

        self.remaining_ticks -= 1;
        if self.surveyed_count == planets.len() {
            let points = self.remaining_seconds() * *self.rules.time_points;
            status.award_points(Event::new(EventKind::Scored, position).worth(points), events);
            status.set_won(position, events);
        } else if self.remaining_ticks == 0 {
            status.set_lost(position, None, events);
        } else if self.remaining_seconds() <= WARNING_SECONDS
            && self.remaining_ticks.is_multiple_of(TICKS_PER_SECOND)
        {
            events.push(Event::new(EventKind::Warned, position));
        }
    }
}
