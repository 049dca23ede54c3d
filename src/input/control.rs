use std::fmt;

use serde::{Deserialize, Serialize};

use super::{Button, Key, KeyCode, NamedKey, PadButton};

/// A mouse button.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum MouseButton {
    /// The primary button.
    Left,
    /// The secondary button.
    Right,
    /// The wheel, pressed in.
    Middle,
    /// The rear side button.
    Back,
    /// The front side button.
    Forward,
    /// Any further button, by its platform-specific number.
    Other(u16),
}

/// Anything that can be held, pressed and released. [`Input`](crate::Input) takes any value that
/// converts to one.
///
/// ```
/// use quadcade::{Button, Input, KeyCode, MouseButton, NamedKey, PadButton};
///
/// let input = Input::default();
/// input.held(Button::Up); // An action of the default map.
/// input.held(KeyCode::KeyW); // A key by position.
/// input.pressed('m'); // A key by the character that it types.
/// input.pressed(NamedKey::Escape);
/// input.released(MouseButton::Right);
/// input.held(PadButton::South); // On any gamepad.
/// input.held((1, PadButton::South)); // On the second gamepad.
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Control {
    /// An action of the default map.
    Button(Button),
    /// A key by its position.
    Code(KeyCode),
    /// A key by its meaning in the active layout.
    Key(Key),
    /// A mouse button.
    Mouse(MouseButton),
    /// A button on any gamepad.
    AnyPad(PadButton),
    /// A button on the gamepad with this index.
    Pad(u8, PadButton),
}

macro_rules! impl_from {
    ($($type:ty => |$value:ident| $control:expr;)+) => {$(
        impl From<$type> for Control {
            #[inline]
            fn from($value: $type) -> Self {
                $control
            }
        }
    )+};
}

impl_from! {
    Button => |button| Self::Button(button);
    KeyCode => |code| Self::Code(code);
    Key => |key| Self::Key(key);
    NamedKey => |name| Self::Key(Key::Named(name));
    char => |character| Self::Key(convert_character(character));
    MouseButton => |button| Self::Mouse(button);
    PadButton => |button| Self::AnyPad(button);
    (u8, PadButton) => |pair| Self::Pad(pair.0, pair.1);
}

fn convert_character(character: char) -> Key {
    match character {
        '\n' | '\r' => Key::Named(NamedKey::Enter),
        '\t' => Key::Named(NamedKey::Tab),
        _ => Key::from_typed_text(character.encode_utf8(&mut [0; 4]))
            .unwrap_or(Key::Character(character)),
    }
}

/// A label for a key binding menu. A position shows its label in the US layout.
impl fmt::Display for Control {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Button(button) => write!(formatter, "{button:?}"),
            Self::Code(code) => match code.to_us_character() {
                Some(key) => key.fmt(formatter),
                None => code.fmt(formatter),
            },
            Self::Key(key) => key.fmt(formatter),
            Self::Mouse(MouseButton::Other(number)) => write!(formatter, "Mouse {number}"),
            Self::Mouse(button) => write!(formatter, "Mouse {button:?}"),
            Self::AnyPad(button) => write!(formatter, "Pad {button}"),
            Self::Pad(index, button) => write!(formatter, "Pad {} {button}", u16::from(index) + 1),
        }
    }
}
