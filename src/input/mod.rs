//! Keys, the mouse, touch and gamepads, and their mapping to actions. Independent of any window system.

mod action_map;
mod app_event;
mod bindings;
mod button;
mod control;
mod gamepad;
mod key;
mod key_code;
mod mapper;
mod raw_event;
mod state;

pub use action_map::ActionMap;
pub use app_event::AppEvent;
pub use bindings::{Bindings, InputAction, RebindError};
pub use button::{Button, Buttons};
pub use control::{Control, MouseButton};
pub use gamepad::{PadButton, PadEvent, PadSide};
pub use key::{Key, KeyStroke, NamedKey};
pub use key_code::KeyCode;
#[cfg(feature = "window")]
pub(crate) use key_code::list_key_codes;
pub use mapper::InputMapper;
pub use raw_event::{RawEvent, TouchPhase};
pub use state::{Input, InputEvent, Touch};
