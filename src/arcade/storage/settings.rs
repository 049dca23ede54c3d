//! Reading `config.toml`.

use std::collections::BTreeMap;
use std::path::Path;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::overrides::{self, Table};
use crate::arcade::session::EffectSettings;
use crate::games::{BoundedU32, GameId, Mode, Rules};
use crate::host::file::{self, FileError};
use crate::host::{Bindings, Preferences};

pub const HAS_SOUND: bool = cfg!(any(feature = "sound", target_arch = "wasm32"));
pub(super) const LIMIT_MIB: u64 = 1;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, expecting = "a table")]
pub struct Settings {
    pub window: WindowSettings,
    pub sound: SoundSettings,
    pub keys: Bindings,
    /// The rule overrides, validated against both the classic and the arcade rules of each game.
    #[serde(skip_serializing)]
    pub(super) rules: BTreeMap<GameId, Table>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, expecting = "a table")]
pub struct WindowSettings {
    pub width: BoundedU32<1, 16_384>,
    pub height: BoundedU32<1, 16_384>,
    pub fullscreen: bool,
    pub vsync: bool,
    pub shake: bool,
    pub flashes: bool,
}

impl Default for WindowSettings {
    fn default() -> Self {
        let (width, height) = (BoundedU32(1280), BoundedU32(720));
        Self { width, height, fullscreen: false, vsync: true, shake: true, flashes: true }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, expecting = "a table")]
pub struct SoundSettings {
    /// In percent.
    pub volume: BoundedU32<0, 100>,
    /// In percent of `volume`.
    pub music: BoundedU32<0, 100>,
    /// Set by `--mute`, and never saved.
    #[serde(skip)]
    pub muted: bool,
}

impl Default for SoundSettings {
    fn default() -> Self {
        Self { volume: BoundedU32(80), music: BoundedU32(70), muted: false }
    }
}

/// A setting that the menu can change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display, strum::VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum Setting {
    Volume,
    Music,
    Fullscreen,
    Vsync,
    Shake,
    Flashes,
    Keys,
}

impl Settings {
    pub fn read(path: &Path) -> Result<Self, FileError> {
        Self::parse(&file::read_text(path, LIMIT_MIB)?)
            .map_err(|message| FileError::invalid(path, message))
    }

    pub fn parse(text: &str) -> Result<Self, String> {
        let source =
            toml_edit::de::from_str(text).map_err(|error| describe_syntax_error(text, &error))?;
        let mut tree = normalize_keys(source)?;
        for keys in tree
            .get_mut("keys")
            .and_then(Value::as_object_mut)
            .into_iter()
            .flat_map(Table::values_mut)
        {
            if keys.is_string() {
                *keys = Value::Array(vec![keys.take()]);
            }
        }
        let settings: Self =
            serde_path_to_error::deserialize(tree).map_err(|error| error.to_string())?;
        for (&game, table) in &settings.rules {
            overrides::apply_overrides(&Rules::classic(game), table)?;
            overrides::apply_overrides(&Rules::arcade(game), table)?;
        }
        settings.check_key_conflicts().map(|()| settings)
    }

    /// The base rules of `mode` with the overrides applied, or `None` if the game lacks that mode.
    pub fn resolve_rules(&self, game: GameId, mode: Mode) -> Option<Rules> {
        let base =
            if mode == Mode::Stress { Rules::classic(game) } else { Rules::standard(game, mode)? };
        let overridden =
            self.rules.get(&game).and_then(|table| overrides::apply_overrides(&base, table).ok());
        let rules = overridden.unwrap_or(base);
        if mode == Mode::Stress { rules.stressed() } else { Some(rules) }
    }

    pub fn preferences(&self) -> Preferences {
        let WindowSettings { fullscreen, vsync, .. } = self.window;
        let volume = if self.sound.muted { 0.0 } else { *self.sound.volume as f32 / 100.0 };
        Preferences { fullscreen, vsync, volume, ..Preferences::default() }
    }

    /// From 0 to 1. It is 0 if nothing would be heard, so that no music is synthesised.
    pub fn compute_music_level(&self) -> f32 {
        let is_audible = HAS_SOUND && self.preferences().volume > 0.0;
        if is_audible { *self.sound.music as f32 / 100.0 } else { 0.0 }
    }

    pub fn effect_settings(&self) -> EffectSettings {
        EffectSettings { shake: self.window.shake, flashes: self.window.flashes }
    }

    /// The value of a boolean setting, or `None` for any other.
    pub fn flag_mut(&mut self, setting: Setting) -> Option<&mut bool> {
        match setting {
            Setting::Volume | Setting::Music | Setting::Keys => None,
            Setting::Fullscreen => Some(&mut self.window.fullscreen),
            Setting::Vsync => Some(&mut self.window.vsync),
            Setting::Shake => Some(&mut self.window.shake),
            Setting::Flashes => Some(&mut self.window.flashes),
        }
    }

    fn check_key_conflicts(&self) -> Result<(), String> {
        let table = overrides::to_table(&self.keys);
        let mut action_by_key = BTreeMap::new();
        for (action, keys) in &table {
            for key in keys.as_array().into_iter().flatten().filter_map(Value::as_str) {
                if let Some(other) =
                    action_by_key.insert(key, action).filter(|&other| other != action)
                {
                    return Err(format!(
                        "keys.{other} and keys.{action} both have '{key}': change one"
                    ));
                }
            }
        }
        Ok(())
    }
}

/// Adds the cause of an error that is invisible in the quoted line, as in text pasted from the web.
fn describe_syntax_error(text: &str, error: &toml_edit::de::Error) -> String {
    let source = error.span().and_then(|span| text.get(span)).unwrap_or_default();
    let space = source.chars().find(|character| character.is_whitespace() && !character.is_ascii());
    let hint = space
        .map_or_default(|space| format!(": replace U+{:04X} with a plain space", u32::from(space)));
    format!("{}{hint}", error.to_string().trim())
}

/// Keys are case-insensitive, and `-` equals `_`.
pub(super) fn normalize_key(key: &str) -> String {
    key.to_lowercase().replace('-', "_")
}

fn normalize_keys(value: Value) -> Result<Value, String> {
    Ok(match value {
        Value::Object(source) => {
            let mut table = Table::new();
            for (key, value) in source {
                if table.insert(normalize_key(&key), normalize_keys(value)?).is_some() {
                    return Err(format!("'{key}' is given twice, in two spellings"));
                }
            }
            Value::Object(table)
        }
        Value::Array(items) => items.into_iter().map(normalize_keys).collect::<Result<_, _>>()?,
        // TOML has no null, so this was `nan` or `inf`. As null it would disable a mechanic.
        Value::Null => "not a number".into(),
        other => other,
    })
}
