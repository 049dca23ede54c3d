use glam::Vec2;

use super::{InputAction, InputEvent, RawEvent};

/// An event that the platform delivers to an app.
#[derive(Clone, Debug, PartialEq)]
pub enum AppEvent {
    /// The first key or button that is bound to the action went down.
    Press(InputAction),
    /// The last one went up.
    Release(InputAction),
    /// The pointer moved to this pixel.
    Pointer(Vec2),
    /// An event before its mapping to an action. A touch's position is in pixels.
    Raw(RawEvent),
    /// The click that focused the window, which is reported in no other way.
    FocusClick,
    /// The window lost focus, or a gamepad was disconnected.
    FocusLost,
    /// The graphics device was lost, and is being recreated.
    DeviceReset,
    /// The window entered or left fullscreen, other than at the app's request. The app must store
    /// the value in `Preferences::fullscreen`, or the window is switched back.
    FullscreenChanged(bool),
    /// A message to display to the user.
    Notice(String),
}

impl AppEvent {
    /// The game input for this event, if any. `to_units` maps a pixel to arena units.
    pub fn to_input_event(&self, to_units: impl FnOnce(Vec2) -> Vec2) -> Option<InputEvent> {
        match *self {
            Self::Press(InputAction::Game(button)) => Some(InputEvent::Press(button)),
            Self::Release(InputAction::Game(button)) => Some(InputEvent::Release(button)),
            Self::Pointer(pixel) => Some(InputEvent::Point(to_units(pixel))),
            _ => None,
        }
    }
}
