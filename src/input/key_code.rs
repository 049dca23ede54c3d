use serde::{Deserialize, Serialize};
use strum::VariantArray;

use super::{Key, NamedKey};

/// Invokes `$callback` with every `KeyCode` name. The first 47 match `Key::US_CHARACTERS`.
macro_rules! list_key_codes {
    ($callback:ident) => {
        $callback! {
            Backquote Digit1 Digit2 Digit3 Digit4 Digit5 Digit6 Digit7 Digit8 Digit9 Digit0 Minus
            Equal KeyQ KeyW KeyE KeyR KeyT KeyY KeyU KeyI KeyO KeyP BracketLeft BracketRight
            Backslash KeyA KeyS KeyD KeyF KeyG KeyH KeyJ KeyK KeyL Semicolon Quote KeyZ KeyX KeyC
            KeyV KeyB KeyN KeyM Comma Period Slash IntlBackslash IntlRo IntlYen AltLeft AltRight
            Backspace CapsLock ContextMenu ControlLeft ControlRight Enter SuperLeft SuperRight
            ShiftLeft ShiftRight Space Tab Convert KanaMode Lang1 Lang2 Lang3 Lang4 Lang5 NonConvert
            Delete End Help Home Insert PageDown PageUp ArrowDown ArrowLeft ArrowRight ArrowUp
            NumLock Numpad0 Numpad1 Numpad2 Numpad3 Numpad4 Numpad5 Numpad6 Numpad7 Numpad8 Numpad9
            NumpadAdd NumpadBackspace NumpadClear NumpadClearEntry NumpadComma NumpadDecimal
            NumpadDivide NumpadEnter NumpadEqual NumpadHash NumpadMemoryAdd NumpadMemoryClear
            NumpadMemoryRecall NumpadMemoryStore NumpadMemorySubtract NumpadMultiply NumpadParenLeft
            NumpadParenRight NumpadStar NumpadSubtract Escape Fn FnLock PrintScreen ScrollLock Pause
            BrowserBack BrowserFavorites BrowserForward BrowserHome BrowserRefresh BrowserSearch
            BrowserStop Eject LaunchApp1 LaunchApp2 LaunchMail MediaPlayPause MediaSelect MediaStop
            MediaTrackNext MediaTrackPrevious Power Sleep AudioVolumeDown AudioVolumeMute
            AudioVolumeUp WakeUp Meta Hyper Turbo Abort Resume Suspend Again Copy Cut Find Open
            Paste Props Select Undo Hiragana Katakana F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 F11 F12 F13 F14
            F15 F16 F17 F18 F19 F20 F21 F22 F23 F24 F25 F26 F27 F28 F29 F30 F31 F32 F33 F34 F35
        }
    };
}
#[cfg(feature = "window")]
pub(crate) use list_key_codes;

macro_rules! define_key_code {
    ($($name:ident)+) => {
        /// A key by its physical position, named after its label in the US layout.
        ///
        /// `KeyW` is above `KeyS` in every layout, so use these for movement. The names are those of
        /// the W3C's `KeyboardEvent.code`.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[derive(Serialize, Deserialize, strum::Display, VariantArray)]
        #[non_exhaustive]
        pub enum KeyCode {
            $(#[doc = concat!("The `", stringify!($name), "` position.")] $name,)+
        }
    };
}
list_key_codes!(define_key_code);

impl KeyCode {
    /// The unshifted character at this position in the US layout.
    pub(super) fn to_us_character(self) -> Option<Key> {
        Key::US_CHARACTERS.chars().nth(self as usize).map(Key::Character)
    }

    /// The key at this position in the US layout, if [`Key`] can name it.
    pub fn to_us_key(self) -> Option<Key> {
        let name = self.to_string();
        let name = match name.strip_prefix("Arrow") {
            Some(direction) => direction,
            None => name.trim_end_matches("Left").trim_end_matches("Right"),
        };
        let keypad_enter = (self == Self::NumpadEnter).then_some(Key::Named(NamedKey::Enter));
        self.to_us_character().or(keypad_enter).or_else(|| name.parse().ok())
    }

    /// The first position that has `key`, unshifted, in the US layout.
    pub fn from_us_key(key: Key) -> Option<Self> {
        Self::VARIANTS.iter().copied().find(|code| code.to_us_key() == Some(key))
    }
}
