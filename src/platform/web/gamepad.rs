//! Converts the Gamepad API's polled state to events.

use glam::{Vec2, vec2};
use wasm_bindgen::JsCast;
use web_sys::{Gamepad, GamepadButton};

use super::page::get_window;
use crate::input::{PadButton, PadEvent, PadSide};

/// In the order of the W3C's standard mapping.
const BUTTONS: [PadButton; 17] = {
    use PadButton::*;
    [
        South,
        East,
        West,
        North,
        LeftShoulder,
        RightShoulder,
        LeftTrigger,
        RightTrigger,
        Select,
        Start,
        LeftStick,
        RightStick,
        Up,
        Down,
        Left,
        Right,
        Guide,
    ]
};
const FIRST_TRIGGER_INDEX: u32 = 6;
/// A stick at rest reports small, changing values.
const DEAD_ZONE: f32 = 0.1;

#[derive(Clone, Copy, Default)]
struct PadState {
    is_pressed: [bool; BUTTONS.len()],
    sticks: [Vec2; 2],
    triggers: [f32; 2],
}

impl PadState {
    fn from_gamepad(pad: &Gamepad) -> Self {
        let (buttons, axes) = (pad.buttons(), pad.axes());
        let get_button = |index: u32| {
            let button = buttons.get(index);
            button.is_object().then(|| button.unchecked_into::<GamepadButton>())
        };
        let get_axis = |index: u32| axes.get(index).as_f64().unwrap_or_default() as f32;
        Self {
            is_pressed: std::array::from_fn(|index| {
                get_button(index as u32).is_some_and(|button| button.pressed())
            }),
            sticks: [0, 2].map(|index| {
                let stick = vec2(get_axis(index), get_axis(index + 1));
                if stick.length() > DEAD_ZONE { stick } else { Vec2::ZERO }
            }),
            triggers: [0, 1].map(|side| {
                get_button(FIRST_TRIGGER_INDEX + side).map_or(0.0, |button| button.value() as f32)
            }),
        }
    }

    fn send_changes(&self, previous: &Self, mut send: impl FnMut(PadEvent)) {
        for (index, side) in [PadSide::Left, PadSide::Right].into_iter().enumerate() {
            if self.sticks[index] != previous.sticks[index] {
                send(PadEvent::Stick(side, self.sticks[index]));
            }
            if self.triggers[index] != previous.triggers[index] {
                send(PadEvent::Trigger(side, self.triggers[index]));
            }
        }
        for (index, button) in BUTTONS.into_iter().enumerate() {
            if self.is_pressed[index] != previous.is_pressed[index] {
                send(PadEvent::Button { button, down: self.is_pressed[index] });
            }
        }
    }
}

/// The last state of each slot of `navigator.getGamepads()`.
#[derive(Default)]
pub(super) struct Gamepads(Vec<Option<PadState>>);

impl Gamepads {
    /// Calls `send` for each change. Returns whether any gamepad is connected.
    pub(super) fn poll_changes(&mut self, mut send: impl FnMut(u8, PadEvent)) -> bool {
        // It throws in an insecure context, and in a frame without the permission.
        let Ok(pads) = get_window().navigator().get_gamepads() else { return false };
        self.0.resize(self.0.len().max(pads.length() as usize), None);
        for (pad_index, stored) in (0..=u8::MAX).zip(&mut self.0) {
            let pad = pads.get(pad_index.into());
            let current = pad.is_object().then(|| PadState::from_gamepad(pad.unchecked_ref()));
            match (std::mem::replace(stored, current), current) {
                (None, None) => {}
                (Some(_), None) => send(pad_index, PadEvent::Disconnected),
                (previous, Some(current)) => {
                    if previous.is_none() {
                        send(pad_index, PadEvent::Connected);
                    }
                    current.send_changes(&previous.unwrap_or_default(), |event| {
                        send(pad_index, event)
                    });
                }
            }
        }
        self.0.iter().any(Option::is_some)
    }
}
