//! The JSON replay format. Version 2 adds `checkpoints` to version 1.

use std::fmt;
use std::io::{self, Write};
use std::path::Path;

use serde::de::{self, IgnoredAny, IntoDeserializer, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};
use serde_json::value::RawValue;

use super::integer::deserialize_u64;
use super::overrides::{self, Table};
use crate::arcade::session::Replay;
use crate::games::{BoundedF32, BoundedU32, GameId, Rules};
use crate::host::file::{self, FileError};
use crate::host::{Checkpoint, MAX_FILE_SIZE_MIB, MAX_POINTER, MAX_TICKS, StateHash, TimedInput};
use crate::{Button, InputEvent, vec2};

const VERSION: u64 = 2;
/// The size limit of a settings file. It bounds the cost of parsing and simulating the rules.
const MAX_RULES_BYTES: usize = 1 << 20;

type Tick = BoundedU32<0, { MAX_TICKS as i32 }>;
type Coordinate = BoundedF32<{ -MAX_POINTER }, MAX_POINTER>;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct StoredReplay<'text> {
    #[serde(rename = "version")]
    _version: IgnoredAny,
    game: GameId,
    #[serde(deserialize_with = "deserialize_u64")]
    seed: u64,
    ticks: Tick,
    #[serde(borrow)]
    rules: Option<&'text RawValue>,
    #[serde(default)]
    inputs: Vec<TimedInput>,
    /// Each is a tick, its state hash and its running hash.
    checkpoints: Option<Vec<(Tick, StateHash, StateHash)>>,
    hash: Option<StateHash>,
}

pub fn read(path: &Path) -> Result<Replay, FileError> {
    parse(path, &file::read_text(path, MAX_FILE_SIZE_MIB)?)
}

/// Parses the contents of a file. `path` is used only in error messages.
pub fn decode(path: &Path, bytes: Vec<u8>) -> Result<Replay, FileError> {
    file::check_size(path, &bytes, MAX_FILE_SIZE_MIB)?;
    parse(path, &file::decode_text(path, bytes)?)
}

/// `path` is used only in error messages.
pub fn parse(path: &Path, text: &str) -> Result<Replay, FileError> {
    let version = if is_version_1(text) { 1 } else { VERSION };
    let StoredReplay { game, seed, ticks, rules, mut inputs, checkpoints, hash, .. } =
        file::parse_json(path, text, version).map_err(|error| {
            let message =
                "this is a library game's replay: play it with that game's `RunOptions::play`";
            if is_library_replay(text) { FileError::invalid(path, message) } else { error }
        })?;
    let is_frozen = version == 1 || checkpoints.is_some();
    let rules = parse_rules(game, rules.map_or("{}", RawValue::get), is_frozen)
        .map_err(|message| FileError::invalid(path, message))?;
    inputs.sort_by_key(|input| input.tick);
    if version == 1 && checkpoints.is_some() {
        return Err(FileError::invalid(path, "checkpoints: requires version 2, not 1"));
    }
    let checkpoints: Vec<Checkpoint> = checkpoints
        .into_iter()
        .flatten()
        .map(|(tick, state_hash, running_hash)| (*tick, state_hash, running_hash).into())
        .collect();
    Checkpoint::validate_order(&checkpoints)
        .map_err(|message| FileError::invalid(path, message))?;
    Ok(Replay { rules, seed, ticks: *ticks, inputs, checkpoints, hash })
}

/// Accepts every form that a settings file does. With `is_frozen`, rules that deserialize as
/// written are not merged with the arcade preset, so retuning that preset cannot change a stored
/// run.
fn parse_rules(game: GameId, text: &str, is_frozen: bool) -> Result<Rules, String> {
    if text.len() > MAX_RULES_BYTES {
        return Err(format!("rules: size of {} bytes exceeds the maximum of 1 MiB", text.len()));
    }
    if !text.starts_with('{') {
        return Err(format!("rules: must be an object, not {text:.40}"));
    }
    let table: Table = serde_json::from_str(text).map_err(|error| format!("rules: {error}"))?;
    match overrides::read_rules(game, &table, "rules") {
        Ok(rules) if is_frozen => Ok(rules),
        _ => overrides::merge_rules(&Rules::classic(game), &table, "rules"),
    }
}

/// `parse_json` reports any error in the header.
fn is_version_1(text: &str) -> bool {
    #[derive(Deserialize)]
    struct Header {
        version: f64,
    }
    serde_json::from_str(text).is_ok_and(|Header { version }| version == 1.0)
}

fn is_library_replay(text: &str) -> bool {
    #[derive(Deserialize)]
    struct Header {
        window_size: Option<IgnoredAny>,
        game: Option<IgnoredAny>,
    }
    serde_json::from_str(text)
        .is_ok_and(|Header { window_size, game }| window_size.is_some() && game.is_none())
}

pub fn write(path: &Path, replay: &Replay) -> Result<(), FileError> {
    file::write_atomically(path, |output| write_json(output, replay))
}

/// Like `write`, but first creates the parent directory of `path`.
pub fn write_creating_parent(path: &Path, replay: &Replay) -> Result<(), FileError> {
    file::create_parent(path).and_then(|()| write(path, replay))
}

pub fn write_json(output: &mut dyn Write, replay: &Replay) -> io::Result<()> {
    let Replay { rules, seed, ticks, inputs, checkpoints, hash } = replay;
    write!(
        output,
        r#"{{"version":{VERSION},"game":"{}","seed":{seed},"ticks":{ticks}"#,
        rules.game()
    )?;
    if let Some(hash) = hash {
        write!(output, r#","hash":"{hash}""#)?;
    }
    write!(output, ",\n\"rules\":{},\n\"inputs\":[", serde_json::to_string(rules)?)?;
    for (index, &TimedInput { tick, event }) in inputs.iter().enumerate() {
        output.write_all(if index == 0 { b"" } else { b"," })?;
        match event {
            InputEvent::Press(button) => {
                serde_json::to_writer(&mut *output, &(tick, "press", button))
            }
            InputEvent::Release(button) => {
                serde_json::to_writer(&mut *output, &(tick, "release", button))
            }
            InputEvent::Point(position) => {
                serde_json::to_writer(&mut *output, &(tick, "point", position.x, position.y))
            }
        }?;
    }
    write!(output, "],\n\"checkpoints\":[")?;
    for (index, Checkpoint { tick, state_hash, running_hash }) in checkpoints.iter().enumerate() {
        let separator = if index == 0 { "" } else { "," };
        write!(output, r#"{separator}[{tick},"{state_hash}","{running_hash}"]"#)?;
    }
    writeln!(output, "]}}")
}

impl<'de> Deserialize<'de> for TimedInput {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_seq(InputVisitor)
    }
}

struct InputVisitor;

impl<'de> Visitor<'de> for InputVisitor {
    type Value = TimedInput;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(r#"[TICK, "press" or "release", BUTTON] or [TICK, "point", X, Y]"#)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut elements: A) -> Result<TimedInput, A::Error> {
        fn read_element<'de, T: Deserialize<'de>, A: SeqAccess<'de>>(
            elements: &mut A,
        ) -> Result<T, A::Error> {
            elements.next_element()?.ok_or_else(create_shape_error)
        }
        fn create_shape_error<E: de::Error>() -> E {
            E::custom(format_args!("must be {}", &InputVisitor as &dyn de::Expected))
        }
        let read_keyword = |elements: &mut A| {
            read_element::<String, A>(elements).map(|keyword| keyword.trim().to_lowercase())
        };
        let read_button =
            |elements: &mut A| Button::deserialize(read_keyword(elements)?.into_deserializer());

        let tick: Tick = read_element(&mut elements)?;
        let event = match read_keyword(&mut elements)?.as_str() {
            "press" => InputEvent::Press(read_button(&mut elements)?),
            "release" => InputEvent::Release(read_button(&mut elements)?),
            "point" => {
                let (x, y): (Coordinate, Coordinate) =
                    (read_element(&mut elements)?, read_element(&mut elements)?);
                InputEvent::Point(vec2(*x, *y))
            }
            keyword => {
                return Err(de::Error::unknown_variant(keyword, &["press", "release", "point"]));
            }
        };
        match elements.next_element::<IgnoredAny>()? {
            None => Ok(TimedInput { tick: *tick, event }),
            Some(_) => Err(create_shape_error()),
        }
    }
}
