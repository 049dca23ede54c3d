//! Gamepad input on a dedicated thread, so that an idle event loop need not poll.

use gilrs::{Axis, Button, EventType, GamepadId, Gilrs};
use glam::vec2;

use crate::input::{PadButton, PadEvent, PadSide};

/// Calls `send` for each event of every gamepad, including hot-plugged ones, until it returns false.
pub(super) fn spawn_listener(send: impl Fn(u8, PadEvent) -> bool + Send + 'static) {
    std::thread::spawn(move || {
        let mut gilrs = match Gilrs::new() {
            Ok(gilrs) => gilrs,
            Err(error) => return log::info!("gamepad input is unavailable: {error}"),
        };
        let send = |id: GamepadId, event| {
            u8::try_from(usize::from(id)).map_or(true, |pad_index| send(pad_index, event))
        };
        gilrs.gamepads().for_each(|(id, _)| _ = send(id, PadEvent::Connected));
        loop {
            let Some(gilrs::Event { id, event, .. }) = gilrs.next_event_blocking(None) else {
                continue;
            };
            let pad = gilrs.gamepad(id);
            let read_stick = |side, x, y| PadEvent::Stick(side, vec2(pad.value(x), -pad.value(y)));
            let translated = match event {
                EventType::ButtonPressed(button, _) => convert_button(button, true),
                EventType::ButtonReleased(button, _) => convert_button(button, false),
                EventType::ButtonChanged(Button::LeftTrigger2, value, _) => {
                    Some(PadEvent::Trigger(PadSide::Left, value))
                }
                EventType::ButtonChanged(Button::RightTrigger2, value, _) => {
                    Some(PadEvent::Trigger(PadSide::Right, value))
                }
                EventType::AxisChanged(Axis::LeftStickX | Axis::LeftStickY, ..) => {
                    Some(read_stick(PadSide::Left, Axis::LeftStickX, Axis::LeftStickY))
                }
                EventType::AxisChanged(Axis::RightStickX | Axis::RightStickY, ..) => {
                    Some(read_stick(PadSide::Right, Axis::RightStickX, Axis::RightStickY))
                }
                EventType::Connected => Some(PadEvent::Connected),
                EventType::Disconnected => Some(PadEvent::Disconnected),
                _ => None,
            };
            if translated.is_some_and(|event| !send(id, event)) {
                return;
            }
        }
    });
}

fn convert_button(button: Button, down: bool) -> Option<PadEvent> {
    let button = match button {
        Button::DPadUp => PadButton::Up,
        Button::DPadDown => PadButton::Down,
        Button::DPadLeft => PadButton::Left,
        Button::DPadRight => PadButton::Right,
        Button::South => PadButton::South,
        Button::East => PadButton::East,
        Button::West => PadButton::West,
        Button::North => PadButton::North,
        Button::Select => PadButton::Select,
        Button::Mode => PadButton::Guide,
        Button::LeftThumb => PadButton::LeftStick,
        Button::RightThumb => PadButton::RightStick,
        Button::Start => PadButton::Start,
        Button::LeftTrigger => PadButton::LeftShoulder,
        Button::RightTrigger => PadButton::RightShoulder,
        Button::LeftTrigger2 => PadButton::LeftTrigger,
        Button::RightTrigger2 => PadButton::RightTrigger,
        _ => return None,
    };
    Some(PadEvent::Button { button, down })
}
