//! Converts winit's input events, and forwards them to the `InputMapper`.

use glam::{Vec2, vec2};
use web_time::{Duration, Instant};
use winit::dpi::PhysicalPosition;
use winit::event::{self, Ime, MouseScrollDelta, WindowEvent};

use super::keyboard::Keyboard;
use crate::input::{AppEvent, Bindings, InputMapper, MouseButton, RawEvent, TouchPhase};

/// A click within this interval of regaining focus is the click that focused the window.
const FOCUS_CLICK_INTERVAL: Duration = Duration::from_millis(200);
/// Converts a touchpad's scrolling to wheel notches.
const LOGICAL_PIXELS_PER_LINE: f32 = 40.0;

pub(super) struct InputForwarder {
    pub mapper: InputMapper,
    keyboard: Keyboard,
    /// `None` until the window first has focus, since winit starts by reporting that it has not.
    has_focus: Option<bool>,
    ignore_clicks_until: Instant,
}

impl InputForwarder {
    pub(super) fn new(bindings: Bindings) -> Self {
        Self {
            mapper: InputMapper::new(bindings),
            keyboard: Keyboard::default(),
            has_focus: None,
            ignore_clicks_until: Instant::now(),
        }
    }

    pub(super) fn has_lost_focus(&self) -> bool {
        self.has_focus == Some(false)
    }

    pub(super) fn forward_event(&mut self, event: WindowEvent, scale_factor: f64) {
        let mapper = &mut self.mapper;
        match event {
            WindowEvent::KeyboardInput { event, is_synthetic, .. } => {
                self.keyboard.forward_event(&event, is_synthetic, mapper);
            }
            WindowEvent::ModifiersChanged(modifiers) => self.keyboard.modifiers = modifiers.state(),
            WindowEvent::Ime(Ime::Commit(text)) => mapper.handle_text(&text),
            WindowEvent::Ime(Ime::Preedit(text, _)) => {
                mapper.push_raw_event(RawEvent::Preedit(text))
            }
            WindowEvent::Ime(Ime::Disabled) => {
                mapper.push_raw_event(RawEvent::Preedit(String::new()))
            }
            WindowEvent::MouseInput { state, .. }
                if state.is_pressed() && Instant::now() < self.ignore_clicks_until =>
            {
                mapper.pending_events().push(AppEvent::FocusClick);
            }
            WindowEvent::MouseInput { button, state, .. } => {
                mapper.handle_mouse_button(convert_mouse_button(button), state.is_pressed());
            }
            WindowEvent::CursorMoved { position, .. } => {
                mapper.handle_pointer_move(convert_position(position));
            }
            WindowEvent::MouseWheel { delta, .. } => {
                mapper.push_raw_event(RawEvent::Wheel(match delta {
                    MouseScrollDelta::LineDelta(x, y) => vec2(x, y),
                    MouseScrollDelta::PixelDelta(pixels) => {
                        convert_position(pixels) / (LOGICAL_PIXELS_PER_LINE * scale_factor as f32)
                    }
                }));
            }
            WindowEvent::Touch(event::Touch { id, phase, location, .. }) => {
                let phase = match phase {
                    event::TouchPhase::Started => TouchPhase::Start,
                    event::TouchPhase::Moved => TouchPhase::Move,
                    event::TouchPhase::Ended | event::TouchPhase::Cancelled => TouchPhase::End,
                };
                mapper.handle_touch(id, phase, convert_position(location));
            }
            WindowEvent::Focused(true) => {
                let previous = self.has_focus.replace(true);
                if previous == Some(false) {
                    self.ignore_clicks_until = Instant::now() + FOCUS_CLICK_INTERVAL;
                    mapper.push_raw_event(RawEvent::Focus(true));
                }
            }
            WindowEvent::Focused(false) if self.has_focus == Some(true) => {
                self.has_focus = Some(false);
                mapper.handle_focus_loss();
            }
            _ => {}
        }
    }
}

fn convert_position(position: PhysicalPosition<f64>) -> Vec2 {
    vec2(position.x as f32, position.y as f32)
}

fn convert_mouse_button(button: event::MouseButton) -> MouseButton {
    match button {
        event::MouseButton::Left => MouseButton::Left,
        event::MouseButton::Right => MouseButton::Right,
        event::MouseButton::Middle => MouseButton::Middle,
        event::MouseButton::Back => MouseButton::Back,
        event::MouseButton::Forward => MouseButton::Forward,
        event::MouseButton::Other(number) => MouseButton::Other(number),
    }
}

#[cfg(test)]
mod tests {
    use winit::event::DeviceId;

    use super::*;

    #[test]
    fn input_method_touchpad_and_touch_events_are_converted() {
        let (device_id, location) = (DeviceId::dummy(), PhysicalPosition::new(0.0, 40.0));
        let (delta, phase) = (MouseScrollDelta::PixelDelta(location), event::TouchPhase::Cancelled);
        let mut forwarder = InputForwarder::new(Bindings::default());
        for event in [
            WindowEvent::Ime(Ime::Preedit("に".into(), None)),
            WindowEvent::Ime(Ime::Commit("日本\n".into())),
            WindowEvent::MouseWheel { device_id, delta, phase },
            WindowEvent::Touch(event::Touch { device_id, phase, location, force: None, id: 7 }),
        ] {
            forwarder.forward_event(event, 2.0);
        }
        let expected = [
            RawEvent::Preedit("に".into()),
            RawEvent::Text("日本".into()),
            RawEvent::Wheel(vec2(0.0, 0.5)),
            RawEvent::Touch(7, TouchPhase::End, vec2(0.0, 40.0)),
        ];
        assert_eq!(*forwarder.mapper.pending_events(), expected.map(AppEvent::Raw));
    }
}
