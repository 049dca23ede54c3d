//! Converts winit's key events to `KeyStroke`s.

use winit::event::KeyEvent;
use winit::keyboard::{self, ModifiersState, PhysicalKey};

use crate::input::{InputMapper, Key, KeyCode, KeyStroke, NamedKey, list_key_codes};

#[derive(Default)]
pub(super) struct Keyboard {
    /// The index is the `KeyStroke::id`. Scancodes cannot serve as ids: some keys have none.
    seen_keys: Vec<PhysicalKey>,
    pub modifiers: ModifiersState,
}

impl Keyboard {
    pub(super) fn forward_event(
        &mut self,
        event: &KeyEvent,
        is_synthetic: bool,
        mapper: &mut InputMapper,
    ) {
        let id = get_key_id(&mut self.seen_keys, event.physical_key);
        if !event.state.is_pressed() {
            return mapper.handle_key_up(id);
        }
        // Synthetic presses are keys held when focus arrived, such as Enter in a launcher.
        if is_synthetic {
            return;
        }
        if let Some(text) = event.text.as_ref().filter(|_| !self.is_shortcut_modifier_held()) {
            mapper.handle_text(text);
        }
        if event.repeat {
            return mapper.handle_key_repeat(id);
        }
        let code = convert_physical_key(event.physical_key);
        mapper.handle_key_down(KeyStroke {
            id,
            code,
            typed: convert_logical_key(&event.logical_key),
        });
    }

    /// winit reports the text `c` for Ctrl-C. Windows reports AltGr as Ctrl and Alt.
    fn is_shortcut_modifier_held(&self) -> bool {
        self.modifiers.super_key() || (self.modifiers.control_key() && !self.modifiers.alt_key())
    }
}

/// The index of `key` in `seen_keys`, to which it is appended if it is new.
pub(super) fn get_key_id<K: PartialEq>(seen_keys: &mut Vec<K>, key: K) -> u32 {
    let index = seen_keys.iter().position(|seen| *seen == key).unwrap_or_else(|| {
        seen_keys.push(key);
        seen_keys.len() - 1
    });
    index as u32
}

fn convert_physical_key(key: PhysicalKey) -> Option<KeyCode> {
    macro_rules! match_key_code {
        ($($name:ident)+) => {
            match key {
                $(PhysicalKey::Code(keyboard::KeyCode::$name) => Some(KeyCode::$name),)+
                _ => None,
            }
        };
    }
    list_key_codes!(match_key_code)
}

fn convert_logical_key(key: &keyboard::Key) -> Option<Key> {
    use keyboard::NamedKey::*;
    const FUNCTION_KEYS: [keyboard::NamedKey; 24] = [
        F1, F2, F3, F4, F5, F6, F7, F8, F9, F10, F11, F12, F13, F14, F15, F16, F17, F18, F19, F20,
        F21, F22, F23, F24,
    ];
    let named = match key {
        keyboard::Key::Character(text) => return Key::from_typed_text(text),
        keyboard::Key::Dead(accent) => return accent.map(Key::Character),
        keyboard::Key::Named(named) => named,
        _ => return None,
    };
    Some(Key::Named(match named {
        ArrowUp => NamedKey::Up,
        ArrowDown => NamedKey::Down,
        ArrowLeft => NamedKey::Left,
        ArrowRight => NamedKey::Right,
        Space => NamedKey::Space,
        Enter => NamedKey::Enter,
        Escape => NamedKey::Escape,
        Tab => NamedKey::Tab,
        Backspace => NamedKey::Backspace,
        Shift => NamedKey::Shift,
        Control => NamedKey::Control,
        Alt => NamedKey::Alt,
        Insert => NamedKey::Insert,
        Delete => NamedKey::Delete,
        Home => NamedKey::Home,
        End => NamedKey::End,
        PageUp => NamedKey::PageUp,
        PageDown => NamedKey::PageDown,
        Pause => NamedKey::Pause,
        other => {
            let index = FUNCTION_KEYS.iter().position(|function| function == other)?;
            return Some(Key::Function(index as u8 + 1));
        }
    }))
}

#[cfg(test)]
mod tests {
    use winit::keyboard::{KeyCode, NativeKeyCode};

    use super::*;

    #[test]
    fn keys_without_scancode_have_distinct_ids() {
        let unidentified = PhysicalKey::Unidentified(NativeKeyCode::Unidentified);
        let keys = [KeyCode::KeyA.into(), KeyCode::Fn.into(), unidentified, KeyCode::Fn.into()];
        let mut seen_keys = Vec::new();
        assert_eq!(keys.map(|key| get_key_id(&mut seen_keys, key)), [0, 1, 2, 1]);
    }

    #[test]
    fn dead_key_converts_to_its_accent() {
        assert_eq!(convert_logical_key(&keyboard::Key::Dead(Some('^'))), "^".parse().ok());
    }
}
