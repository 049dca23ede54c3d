//! Merges user-supplied values into a rule preset.

use serde::Serialize;
use serde_json::{Map, Value};

use crate::games::{GameId, Rules};

pub(super) type Table = Map<String, Value>;

pub(super) fn to_table(value: &impl Serialize) -> Table {
    match serde_json::to_value(value) {
        Ok(Value::Object(table)) => table,
        _ => unreachable!("rules and settings are structs of plain values"),
    }
}

/// Deserializes `table`. An error message starts with `prefix` and the key's path.
pub(super) fn read_rules(game: GameId, table: &Table, prefix: &str) -> Result<Rules, String> {
    let mut track = serde_path_to_error::Track::new();
    let rules = Rules::read(game, serde_path_to_error::Deserializer::new(table, &mut track));
    rules.map_err(|error| format!("{prefix}.{}: {error}", track.path()))
}

/// Merges the `overrides` of a settings file into `base`.
pub(super) fn apply_overrides(base: &Rules, overrides: &Table) -> Result<Rules, String> {
    let arcade = to_table(&Rules::arcade(base.game()));
    let mut overrides = overrides.clone();
    // A mechanic's TOML header with no values under it is not a request to enable the mechanic.
    overrides.retain(|key, value| {
        !(arcade.get(key).is_some_and(Value::is_object)
            && value.as_object().is_some_and(Table::is_empty))
    });
    merge_rules(base, &overrides, &format!("rules.{}", base.game()))
}

/// Merges `overrides` into `base`. `false` disables an optional rule. `true`, or a value for any
/// part, enables a mechanic with the arcade values of its other parts.
pub(super) fn merge_rules(base: &Rules, overrides: &Table, prefix: &str) -> Result<Rules, String> {
    let game = base.game();
    let (mut table, arcade) = (to_table(base), to_table(&Rules::arcade(game)));
    // Every optional rule is null in the classic preset.
    let classic = to_table(&Rules::classic(game));
    for (key, value) in nest_dotted_keys(overrides, &arcade, prefix)? {
        let merged = match (arcade.get(&key), value) {
            (Some(_), Value::Bool(false) | Value::Null)
                if classic.get(&key) == Some(&Value::Null) =>
            {
                Value::Null
            }
            (Some(mechanic @ Value::Object(_)), Value::Bool(true)) => mechanic.clone(),
            (Some(Value::Object(mechanic)), Value::Object(parts)) => {
                mechanic.clone().into_iter().chain(parts).collect()
            }
            (Some(Value::Object(_)), _) => {
                return Err(format!(
                    "{prefix}.{key}: must be true, false or a table of its values"
                ));
            }
            (_, value) => value,
        };
        table.insert(key, merged);
    }
    read_rules(game, &table, prefix)
}

/// Converts `{"ramp.rate": 2}` to `{"ramp": {"rate": 2}}`, for each mechanic in `arcade`.
fn nest_dotted_keys(overrides: &Table, arcade: &Table, prefix: &str) -> Result<Table, String> {
    let mut nested = overrides.clone();
    for (key, value) in overrides {
        let is_mechanic = |name: &str| arcade.get(name).is_some_and(Value::is_object);
        let Some((mechanic, part)) = key.split_once('.').filter(|(name, _)| is_mechanic(name))
        else {
            continue;
        };
        nested.remove(key);
        let parts = nested.entry(mechanic).or_insert(Value::Bool(true));
        if *parts == Value::Bool(true) {
            *parts = Table::new().into();
        }
        match parts {
            Value::Object(parts) if !parts.contains_key(part) => {
                parts.insert(part.into(), value.clone())
            }
            _ => return Err(format!("{prefix}.{key}: conflicts with {prefix}.{mechanic}")),
        };
    }
    Ok(nested)
}
