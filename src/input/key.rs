use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};
use strum::VariantArray;

use super::KeyCode;

/// A key by its meaning in the active layout. See [`KeyCode`] for a key by its position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub enum Key {
    /// A key that types no visible character.
    Named(NamedKey),
    /// F1 to F24.
    Function(u8),
    /// The character that the key types, in lower case.
    Character(char),
}

/// A key that types no visible character. A modifier is either of its left and right keys.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    strum::Display,
    strum::EnumString,
    VariantArray,
)]
#[strum(ascii_case_insensitive)]
#[allow(missing_docs, reason = "each variant is the key's label")]
#[non_exhaustive]
pub enum NamedKey {
    Up,
    Down,
    Left,
    Right,
    Space,
    Enter,
    #[strum(to_string = "Esc", serialize = "Escape")]
    Escape,
    Tab,
    Backspace,
    Shift,
    #[strum(to_string = "Ctrl", serialize = "Control")]
    Control,
    Alt,
    Insert,
    Delete,
    Home,
    End,
    PageUp,
    PageDown,
    Pause,
}

/// A key press, identified both physically and by the active layout.
#[derive(Clone, Copy, Debug)]
pub struct KeyStroke {
    /// Identifies the physical key, to match a release to its press.
    pub id: u32,
    pub code: Option<KeyCode>,
    /// The key in the active layout.
    pub typed: Option<Key>,
}

impl Key {
    /// The unshifted characters of the US layout, row by row.
    pub(crate) const US_CHARACTERS: &str = "`1234567890-=qwertyuiop[]\\asdfghjkl;'zxcvbnm,./";

    pub(super) fn has_us_position(self) -> bool {
        matches!(self, Self::Character(character) if Self::US_CHARACTERS.contains(character))
    }

    pub(super) fn is_printable(self) -> bool {
        matches!(self, Self::Character(_) | Self::Named(NamedKey::Space))
    }

    /// The key that types `text`, if that is one printable character.
    pub fn from_typed_text(text: &str) -> Option<Self> {
        let mut characters = text.chars();
        match (characters.next()?, characters.next()) {
            (' ', None) => Some(Self::Named(NamedKey::Space)),
            (character, None) if !character.is_control() => {
                character.to_lowercase().next().map(Self::Character)
            }
            _ => None,
        }
    }
}

impl FromStr for Key {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        let parse_function_key = || {
            let number = name.strip_prefix(['F', 'f'])?.parse().ok()?;
            (1..=24).contains(&number).then_some(Self::Function(number))
        };
        let parse_named_key = || name.replace([' ', '_', '-'], "").parse().ok().map(Self::Named);
        Self::from_typed_text(name).or_else(parse_function_key).or_else(parse_named_key).ok_or_else(
            || {
                let names: Vec<String> =
                    NamedKey::VARIANTS.iter().map(NamedKey::to_string).collect();
                let (name, names) = (name.escape_debug(), names.join(", "));
                format!("'{name}' is not a key: use one printable character, F1 to F24, {names}")
            },
        )
    }
}

impl fmt::Display for Key {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Named(name) => name.fmt(formatter),
            Self::Function(number) => write!(formatter, "F{number}"),
            Self::Character(character) => character.to_ascii_uppercase().fmt(formatter),
        }
    }
}

impl TryFrom<String> for Key {
    type Error = String;

    fn try_from(name: String) -> Result<Self, String> {
        name.parse()
    }
}

impl From<Key> for String {
    fn from(key: Key) -> Self {
        key.to_string()
    }
}
