//! The choice between three upgrades. It reads the same recorded input as the ship.

use super::Swarm;
use super::upgrades::{OFFER_COUNT, Upgrade};
use super::weapons::{Blast, BlastKind};
use crate::games::common::seconds_to_ticks;
use crate::{Button, Event, EventKind, Game, HashState, Input, Rect, StateHasher, Vec2, vec2};

/// The world runs at this fraction of its speed during a choice, and then recovers at this rate.
const CHOICE_TIME_SCALE: f32 = 0.04;
const TIME_SCALE_RECOVERY_PER_TICK: f32 = 0.025;
/// Input is ignored for this long, since it was meant for the ship.
pub(super) const INPUT_DELAY_TICKS: u32 = 30;
const CARD_SIZE: Vec2 = vec2(232.0, 256.0);
const CARD_PITCH: f32 = 240.0;
const CARD_OFFSET_Y: f32 = 220.0;

#[derive(Clone, Copy, Debug)]
pub(super) struct Choice {
    pub offers: [Upgrade; OFFER_COUNT],
    pub selected_index: usize,
    pub elapsed_ticks: u32,
}

impl HashState for Choice {
    fn write_state(&self, hasher: &mut StateHasher) {
        let Self { offers, selected_index, elapsed_ticks } = self;
        hasher
            .write(offers.map(|upgrade| upgrade as u8))
            .write(selected_index)
            .write(elapsed_ticks);
    }
}

/// The last upgrade, and the tick at which it was gained.
#[derive(Clone, Copy, Debug)]
pub(super) struct UpgradeNotice {
    pub upgrade: Upgrade,
    pub tick: u32,
}

pub(super) fn compute_card_bounds(arena: Rect, index: usize) -> Rect {
    Rect::centered(
        arena.center() + vec2((index as f32 - 1.0) * CARD_PITCH, CARD_OFFSET_Y),
        CARD_SIZE,
    )
}

impl Choice {
    pub(super) fn new(offers: [Upgrade; OFFER_COUNT]) -> Self {
        Self { offers, selected_index: 0, elapsed_ticks: 0 }
    }

    /// Returns the upgrade once it is confirmed, or after `timeout_ticks`.
    pub(super) fn step(
        &mut self,
        input: &Input,
        arena: Rect,
        timeout_ticks: u32,
    ) -> Option<Upgrade> {
        self.elapsed_ticks += 1;
        let mut is_confirmed = self.elapsed_ticks >= timeout_ticks;
        if self.elapsed_ticks > INPUT_DELAY_TICKS {
            let find_card = |pointer| {
                (0..OFFER_COUNT).find(|&index| compute_card_bounds(arena, index).contains(pointer))
            };
            if let Some(index) = input.pointer_move().and_then(find_card) {
                self.selected_index = index;
            }
            for button in input.presses() {
                match (button, input.pointer().and_then(find_card)) {
                    (Button::Left, _) => {
                        self.selected_index = self.selected_index.saturating_sub(1)
                    }
                    (Button::Right, _) => {
                        self.selected_index = (self.selected_index + 1).min(OFFER_COUNT - 1)
                    }
                    (Button::Action, _) => is_confirmed = true,
                    (Button::Click, Some(index)) => {
                        (self.selected_index, is_confirmed) = (index, true)
                    }
                    _ => {}
                }
            }
        }
        is_confirmed.then_some(self.offers[self.selected_index])
    }
}

impl Swarm {
    pub(super) fn step_choice(&mut self, input: &Input, events: &mut Vec<Event>) {
        let (arena, timeout_ticks) = (self.arena(), seconds_to_ticks(*self.rules.choice_seconds));
        // Choices fall in the middle of each interval, so the first comes soon and none at the end.
        let interval = seconds_to_ticks(*self.rules.upgrade_seconds);
        let is_due = self.status.tick.checked_rem(interval) == Some(interval / 2);
        match &mut self.choice {
            Some(choice) => {
                if let Some(upgrade) = choice.step(input, arena, timeout_ticks) {
                    self.choice = None;
                    self.apply_upgrade(upgrade);
                    events.push(Event::new(EventKind::Advanced, self.ship.position.current));
                }
            }
            None if is_due => {
                self.choice = self.loadout.sample_offers(&mut self.rng).map(Choice::new)
            }
            None => {}
        }
        self.time_scale = match self.choice {
            Some(_) => (self.time_scale * 0.75).max(CHOICE_TIME_SCALE),
            None => (self.time_scale + TIME_SCALE_RECOVERY_PER_TICK).min(1.0),
        };
    }

    pub(super) fn apply_upgrade(&mut self, upgrade: Upgrade) {
        self.upgrade_notice = Some(UpgradeNotice { upgrade, tick: self.status.tick });
        self.loadout.raise_level(upgrade);
        self.ship.grant_invulnerability(0.8);
        self.arsenal.blasts.push(Blast::new(
            BlastKind::Nova,
            self.ship.position.current,
            150.0,
            3.0,
        ));
        match upgrade {
            Upgrade::Armour => self.repair_ship(*self.rules.hull * 0.5),
            Upgrade::Payload => self.ship.charge_bomb(1.0),
            _ => {}
        }
    }
}
