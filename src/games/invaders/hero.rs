//! The hero's movement, its trigger and its laser.

use super::Invaders;
use crate::{Button, Event, EventKind, Game, Input, Rect, TICKS_PER_SECOND, Vec2};

impl Invaders {
    pub(super) fn get_muzzle_position(&self) -> Vec2 {
        self.hero.current - Vec2::Y * self.rules.hero_size.y / 2.0
    }

    pub(super) fn get_movement_bounds(&self) -> Rect {
        let mut bounds = self.arena();
        bounds.min.y = *self.rules.ceiling * (self.rules.arena.y - self.rules.hero_size.y);
        bounds
    }

    pub(super) fn move_hero(&mut self, input: &Input) {
        let (rules, hero) = (&self.rules, self.hero.current);
        let focus = rules.core.filter(|_| input.held(Button::Boost)).map(|core| *core.focus);
        self.is_focused = focus.is_some();
        let step_distance = *rules.hero_speed * focus.unwrap_or(1.0) / TICKS_PER_SECOND as f32;
        // The hero keeps its offset from the pointer, so that a finger does not cover it.
        let pointer = input.pointer().filter(|_| rules.drag && input.held(Button::Click));
        self.drag_offset = pointer.map(|pointer| {
            self.drag_offset.filter(|_| !input.pressed(Button::Click)).unwrap_or(hero - pointer)
        });
        let mut direction = input.direction().round();
        if let Some((pointer, offset)) =
            pointer.zip(self.drag_offset).filter(|_| direction == Vec2::ZERO)
        {
            direction = ((pointer + offset - hero) / step_distance.max(0.01))
                .clamp(Vec2::NEG_ONE, Vec2::ONE);
        } else {
            self.drag_offset = None;
        }
        self.hero.set(
            self.get_movement_bounds().hold(hero + direction * step_distance, *rules.hero_size),
        );
        self.bank_fraction
            .set(self.bank_fraction.current + (direction.x - self.bank_fraction.current) * 0.2);
    }

    pub(super) fn fire_weapons(&mut self, input: &Input, events: &mut Vec<Event>) {
        self.remaining_reload_ticks = self.remaining_reload_ticks.saturating_sub(1);
        let is_active =
            |button| input.pressed(button) || (self.rules.hold_to_fire && input.held(button));
        let is_triggered =
            is_active(Button::Action) || (self.rules.drag && is_active(Button::Click));
        if self.remaining_reload_ticks == 0 && is_triggered && self.get_weapon().is_none() {
            self.remaining_reload_ticks = *self.rules.reload_ticks;
            let muzzle_position = self.get_muzzle_position();
            self.lasers.push(muzzle_position - Vec2::Y * self.rules.laser_size.y / 2.0);
            events.push(Event::new(EventKind::Fired, muzzle_position));
        }
        self.step_arsenal(is_triggered, events);
    }

    pub(super) fn move_lasers(&mut self, events: &mut Vec<Event>) {
        let step_distance = *self.rules.laser_speed / TICKS_PER_SECOND as f32;
        let mut lasers = std::mem::take(&mut self.lasers);
        lasers.retain_mut(|center| {
            center.y -= step_distance;
            let laser = Rect::centered(*center, *self.rules.laser_size);
            let target = self.find_overlapping_target(laser);
            if let Some(target) = target {
                self.damage_target(target, 1.0, events);
            }
            target.is_none() && laser.max.y > 0.0
        });
        self.lasers = lasers;
    }
}
