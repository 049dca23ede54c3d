use serde::{Deserialize, Serialize};

use super::{Button, Key, KeyCode, KeyStroke, NamedKey};

const DIRECTION_COUNT: usize = 4;

/// What a key can be bound to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum InputAction {
    /// A button of the default map.
    Game(Button),
    /// P by default.
    Pause,
    /// Esc by default.
    Back,
    /// F11 by default.
    ToggleFullscreen,
    /// F3 by default. Its binding is `figures`.
    ToggleMetrics,
}

/// [`Bindings::toggle_key`] drops an action's oldest key to stay within this number.
const MAX_KEYS_PER_ACTION: usize = 4;

/// Why [`Bindings::toggle_key`] changed nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum RebindError {
    /// [`Key`] has no name for the key, or the action has no keys, as a click does not.
    #[error("the key cannot be bound")]
    UnsupportedKey,
    /// The change would leave an action without a key.
    #[error("{key} is the only key for {action:?}")]
    LastKey {
        /// The action that has the key.
        action: InputAction,
        /// Its only key.
        key: Key,
    },
}

/// The keys bound to each action. The field names are the keys of the settings file.
///
/// A direction bound to an unshifted character of the US layout matches that physical key. Every
/// other binding matches the character that the key types.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Bindings {
    pub up: Vec<Key>,
    pub down: Vec<Key>,
    pub left: Vec<Key>,
    pub right: Vec<Key>,
    pub action: Vec<Key>,
    pub boost: Vec<Key>,
    pub more: Vec<Key>,
    pub fewer: Vec<Key>,
    pub pause: Vec<Key>,
    pub back: Vec<Key>,
    pub fullscreen: Vec<Key>,
    pub figures: Vec<Key>,
}

impl Default for Bindings {
    fn default() -> Self {
        use Key::{Character, Function, Named};
        Self {
            up: vec![Named(NamedKey::Up), Character('w')],
            down: vec![Named(NamedKey::Down), Character('s')],
            left: vec![Named(NamedKey::Left), Character('a')],
            right: vec![Named(NamedKey::Right), Character('d')],
            action: vec![Named(NamedKey::Space), Named(NamedKey::Enter)],
            boost: vec![Named(NamedKey::Shift)],
            more: vec![Character('+'), Character('=')],
            fewer: vec![Character('-')],
            pause: vec![Character('p')],
            back: vec![Named(NamedKey::Escape)],
            fullscreen: vec![Function(11)],
            figures: vec![Function(3)],
        }
    }
}

impl Bindings {
    /// Each action with its keys, the four directions first.
    pub fn list_actions(&self) -> [(InputAction, &[Key]); 12] {
        [
            (InputAction::Game(Button::Up), &self.up),
            (InputAction::Game(Button::Down), &self.down),
            (InputAction::Game(Button::Left), &self.left),
            (InputAction::Game(Button::Right), &self.right),
            (InputAction::Game(Button::Action), &self.action),
            (InputAction::Game(Button::Boost), &self.boost),
            (InputAction::Game(Button::More), &self.more),
            (InputAction::Game(Button::Fewer), &self.fewer),
            (InputAction::Pause, &self.pause),
            (InputAction::Back, &self.back),
            (InputAction::ToggleFullscreen, &self.fullscreen),
            (InputAction::ToggleMetrics, &self.figures),
        ]
    }

    /// Unbinds the pressed key if it is bound to `action`. Otherwise makes it that action's first
    /// key, and unbinds it from any other. `code` is the key's position, and `typed` its meaning.
    ///
    /// ```
    /// use quadcade::host::{Bindings, InputAction};
    /// use quadcade::{Key, KeyCode};
    ///
    /// let mut bindings = Bindings::default();
    /// bindings.toggle_key(InputAction::Pause, Some(KeyCode::KeyW), Some(Key::Character('w')))?;
    /// assert_eq!(bindings.pause, [Key::Character('w'), Key::Character('p')]);
    /// assert_eq!(bindings.up.len(), 1);
    /// # Ok::<(), quadcade::host::RebindError>(())
    /// ```
    pub fn toggle_key(
        &mut self,
        action: InputAction,
        code: Option<KeyCode>,
        typed: Option<Key>,
    ) -> Result<(), RebindError> {
        let position = code.and_then(KeyCode::to_us_character);
        let table = self.list_actions();
        let index =
            table.iter().position(|entry| entry.0 == action).ok_or(RebindError::UnsupportedKey)?;
        // The name that the key has in the list at an index of `table`.
        let get_name = |index: usize| {
            if index < DIRECTION_COUNT { position.or(typed) } else { typed.or(position) }
        };
        let new_key = get_name(index).ok_or(RebindError::UnsupportedKey)?;
        let is_removal = table[index].1.contains(&new_key);
        let mut changed = self.clone();
        for (list_index, keys) in changed.get_lists_mut().into_iter().enumerate() {
            let first_key = keys.first().copied();
            keys.retain(|&key| key != new_key && (is_removal || Some(key) != get_name(list_index)));
            if list_index == index && !is_removal {
                keys.insert(0, new_key);
                keys.truncate(MAX_KEYS_PER_ACTION);
            }
            if let Some(key) = first_key.filter(|_| keys.is_empty()) {
                return Err(RebindError::LastKey { action: table[list_index].0, key });
            }
        }
        *self = changed;
        Ok(())
    }

    /// In the order of `list_actions`.
    fn get_lists_mut(&mut self) -> [&mut Vec<Key>; 12] {
        let Self {
            up,
            down,
            left,
            right,
            action,
            boost,
            more,
            fewer,
            pause,
            back,
            fullscreen,
            figures,
        } = self;
        [up, down, left, right, action, boost, more, fewer, pause, back, fullscreen, figures]
    }

    pub(super) fn resolve_action(&self, stroke: KeyStroke) -> Option<InputAction> {
        let (entries, position) =
            (self.list_actions(), stroke.code.and_then(KeyCode::to_us_character));
        let (directions, others) = entries.split_at(DIRECTION_COUNT);
        let find_action = |entries: &[(InputAction, &[Key])], key: Option<Key>| {
            let key = key?;
            entries.iter().find(|(_, keys)| keys.contains(&key)).map(|&(action, _)| action)
        };
        // A non-Latin layout cannot type P, so fall back to the key's US-layout character.
        let is_ascii = |key: &Key| !matches!(key, Key::Character(typed) if !typed.is_ascii());
        let ascii = stroke.typed.filter(is_ascii);
        find_action(directions, stroke.typed.filter(|key| !key.has_us_position()))
            .or_else(|| find_action(directions, position.or(stroke.typed)))
            .or_else(|| find_action(others, stroke.typed))
            .or_else(|| find_action(others, ascii.or(position)))
    }
}
