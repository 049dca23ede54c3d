use strum::VariantArray;

use crate::arcade::session::Session;
use crate::{Button, Buttons, InputEvent, Vec2};

/// Tracks the player's buttons across title cards and menus, so that a session starts and resumes
/// with exactly the held ones down.
#[derive(Default)]
pub(super) struct HeldInput {
    held_buttons: Buttons,
    /// The buttons that the session has seen pressed and not released.
    forwarded_buttons: Buttons,
    /// The pointer position, while the player uses the mouse.
    pointer: Option<Vec2>,
}

impl HeldInput {
    /// Records `event` without forwarding it.
    pub(super) fn track_event(&mut self, event: InputEvent) {
        match event {
            InputEvent::Press(button) => {
                self.held_buttons = self.held_buttons.with(button, true);
                self.pointer.take_if(|_| matches!(button, Button::Left | Button::Right));
            }
            InputEvent::Release(button) => {
                self.held_buttons = self.held_buttons.with(button, false)
            }
            InputEvent::Point(point) => self.pointer = self.pointer.map(|_| point),
        }
    }

    pub(super) fn set_pointer(&mut self, point: Vec2) {
        self.pointer = Some(point);
    }

    pub(super) fn forward_event(&mut self, event: InputEvent, session: &mut Session) {
        self.track_event(event);
        match event {
            InputEvent::Press(button) => {
                self.forwarded_buttons = self.forwarded_buttons.with(button, true)
            }
            InputEvent::Release(button) => {
                self.forwarded_buttons = self.forwarded_buttons.with(button, false)
            }
            InputEvent::Point(point) => self.set_pointer(point),
        }
        session.queue_input(event);
    }

    /// Call before the first step of a new `session`.
    pub(super) fn start_session(&mut self, session: &mut Session) {
        self.forwarded_buttons = Buttons::default();
        self.forward_changes(session);
        self.pointer.into_iter().for_each(|point| session.queue_input(InputEvent::Point(point)));
    }

    /// Forwards the presses and releases that `session` has missed.
    pub(super) fn forward_changes(&mut self, session: &mut Session) {
        if session.world().is_action_scarce() {
            self.track_event(InputEvent::Release(Button::Action));
        }
        for &button in Button::VARIANTS {
            match (self.forwarded_buttons.contains(button), self.held_buttons.contains(button)) {
                (false, true) => session.queue_input(InputEvent::Press(button)),
                (true, false) => session.queue_input(InputEvent::Release(button)),
                _ => {}
            }
        }
        self.forwarded_buttons = self.held_buttons;
    }
}
