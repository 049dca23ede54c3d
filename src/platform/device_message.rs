use crate::input::PadEvent;

/// A message from the audio device or a gamepad.
#[allow(dead_code, reason = "the `sound` and `gamepad` features each construct one variant")]
pub(super) enum DeviceMessage {
    Notice(String),
    Pad { pad_index: u8, event: PadEvent },
}
