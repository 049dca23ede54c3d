//! Serializes settings: all of them for `quadcade config`, or one into the user's file.

use std::path::Path;

use serde::Serialize;
use serde_json::Value;
use strum::VariantArray;
use toml_edit::{DocumentMut, Item, TableLike};

use super::overrides::{Table, to_table};
use super::settings::{LIMIT_MIB, normalize_key};
use super::{Setting, Settings};
use crate::games::{GameId, Rules};
use crate::host::file::{self, FileError};

const PREAMBLE: &str = "\
# Lines that start with # show defaults. To change one, remove its # and edit it.
# The rules shown are the arcade ones, and what you set applies to classic too.
# `ramp = false` switches a whole mechanic off. Changed rules make a run unranked.
";

impl Settings {
    /// A settings file with these values. Defaults are commented out, so that they are not pinned.
    pub fn to_toml(&self, path: &Path) -> String {
        let path = path.display().to_string().replace(char::is_control, "?");
        let mut text = format!("# {path}\n{PREAMBLE}");
        let (current, defaults) = (to_table(self), to_table(&Self::default()));
        for (section, defaults) in &defaults {
            let mut overrides = current[section].as_object().cloned().unwrap_or_default();
            overrides.retain(|key, value| *value != defaults[key]);
            text += &format!("\n[{section}]\n");
            append_entries(
                &mut text,
                "",
                defaults.as_object().unwrap_or(&overrides),
                Some(&overrides),
            );
        }
        for game in GameId::VARIANTS {
            text += &format!("\n[rules.{game}]\n");
            append_entries(&mut text, "", &to_table(&Rules::arcade(*game)), self.rules.get(game));
        }
        text
    }

    /// Writes one setting into the file at `path`, preserving its comments and formatting.
    pub fn save_setting(&self, setting: Setting, path: &Path) -> Result<(), FileError> {
        let text = match file::read_text(path, LIMIT_MIB) {
            Err(error) if error.is_missing() => String::new(),
            read => read?,
        };
        let mut document: DocumentMut =
            text.parse().map_err(|error| FileError::invalid(path, error))?;
        let (values, defaults) = (to_table(self), to_table(&Self::default()));
        let (section, keys) = match setting {
            Setting::Volume | Setting::Music => ("sound", vec![setting.to_string()]),
            // A key can move between two controls, so all are written together.
            Setting::Keys => {
                let needs_line = |key: &String| {
                    values["keys"][key] != defaults["keys"][key]
                        || contains_setting(&document, "keys", key)
                };
                (
                    "keys",
                    to_table(&self.keys)
                        .into_iter()
                        .map(|(key, _)| key)
                        .filter(needs_line)
                        .collect(),
                )
            }
            _ => ("window", vec![setting.to_string()]),
        };
        for key in keys {
            if !contains_setting(&document, section, &key) {
                document =
                    uncomment_default(&document.to_string(), section, &key).unwrap_or(document);
            }
            let table = get_or_insert_item(document.as_table_mut(), section, toml_edit::table())
                .as_table_like_mut();
            let table = table.ok_or_else(|| {
                FileError::invalid(path, format_args!("{section}: must be a table"))
            })?;
            let mut value = to_toml_value(&values[section][&key]);
            let item = get_or_insert_item(table, &key, Item::Value(value.clone()));
            if let Some(old) = item.as_value() {
                *value.decor_mut() = old.decor().clone();
            }
            *item = Item::Value(value);
        }

        let line_ending = if text.contains("\r\n") { "\r\n" } else { "\n" };
        file::create_parent(path)?;
        file::write_atomically(path, |output| {
            document.to_string().lines().try_for_each(|line| write!(output, "{line}{line_ending}"))
        })
    }
}

fn contains_setting(document: &DocumentMut, section: &str, key: &str) -> bool {
    let sections = document.iter().filter(|(name, _)| normalize_key(name) == section);
    let mut entries =
        sections.filter_map(|(_, item)| item.as_table_like()).flat_map(TableLike::iter);
    entries.any(|(name, _)| normalize_key(name) == key)
}

/// Uncomments the line that `to_toml` printed for `key`, so that it is edited in place. With a
/// second line for `key`, uncommenting the first later would make the file invalid.
fn uncomment_default(text: &str, section: &str, key: &str) -> Option<DocumentMut> {
    let default = to_toml_value(&to_table(&Settings::default())[section][key]);
    let line = format!("{key} = {default}");
    let (before, after) = text.split_once(&format!("\n# {line}"))?;
    let is_whole_value = after.chars().next().is_none_or(char::is_whitespace);
    let document = format!("{before}\n{line}{after}").parse().ok()?;
    (is_whole_value && contains_setting(&document, section, key)).then_some(document)
}

fn append_entries(text: &mut String, prefix: &str, defaults: &Table, overrides: Option<&Table>) {
    for (key, default) in defaults {
        match (default, overrides.and_then(|overrides| overrides.get(key))) {
            (Value::Object(inner), inner_overrides @ (None | Some(Value::Object(_)))) => {
                append_entries(
                    text,
                    &format!("{key}."),
                    inner,
                    inner_overrides.and_then(Value::as_object),
                );
            }
            (_, Some(value)) => *text += &format!("{prefix}{key} = {}\n", to_toml_value(value)),
            (_, None) => *text += &format!("# {prefix}{key} = {}\n", to_toml_value(default)),
        }
    }
}

/// TOML has no null, so a disabled mechanic is written as `false`.
fn to_toml_value(value: &Value) -> toml_edit::Value {
    value.serialize(toml_edit::ser::ValueSerializer::new()).unwrap_or(false.into())
}

/// The item whose normalized key is `name`. Inserts `new` if there is none.
fn get_or_insert_item<'table>(
    table: &'table mut dyn TableLike,
    name: &str,
    new: Item,
) -> &'table mut Item {
    let spelling = table.iter().map(|(key, _)| key).find(|key| normalize_key(key) == name);
    let spelling = spelling.unwrap_or(name).to_owned();
    table.entry(&spelling).or_insert(new)
}
