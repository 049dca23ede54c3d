use crate::input::{Button, InputEvent, RawEvent};
use crate::sim::StateHasher;

/// An event type that a replay can hold. Stored replays depend on its hash.
pub trait RecordedInput: Clone {
    /// Adds the event to the running hash.
    fn write_input(&self, hasher: &mut StateHasher);
}

impl RecordedInput for InputEvent {
    fn write_input(&self, hasher: &mut StateHasher) {
        match *self {
            Self::Press(button) => hasher.write(0_u8).write(encode_button(button)),
            Self::Release(button) => hasher.write(1_u8).write(encode_button(button)),
            Self::Point(position) => hasher.write(2_u8).write(position),
        };
    }
}

/// Hashes the stored JSON form, which is stable when variants are added or reordered.
impl RecordedInput for RawEvent {
    fn write_input(&self, hasher: &mut StateHasher) {
        hasher.write(serde_json::to_string(self).unwrap_or_default());
    }
}

/// Explicit codes, so that adding or reordering variants changes no stored hash.
fn encode_button(button: Button) -> u8 {
    match button {
        Button::Up => 0,
        Button::Down => 1,
        Button::Left => 2,
        Button::Right => 3,
        Button::Action => 4,
        Button::Boost => 5,
        Button::Click => 6,
        Button::More => 7,
        Button::Fewer => 8,
    }
}
