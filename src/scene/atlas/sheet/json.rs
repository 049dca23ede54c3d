//! The JSON that Aseprite and TexturePacker export. Both have the same hash and array forms.

use std::collections::BTreeMap;

use glam::{UVec2, uvec2};
use serde::{Deserialize, Deserializer};
use serde_json::{Map, Value};

use super::SheetError;

const MAX_JSON_BYTES: usize = 32 << 20;

/// A whole number, which some exporters write as `16.0`.
#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "f64")]
pub(super) struct WholeNumber(pub u32);

impl TryFrom<f64> for WholeNumber {
    type Error = String;

    fn try_from(number: f64) -> Result<Self, String> {
        let is_whole = f64::from(number as u32) == number;
        is_whole
            .then_some(Self(number as u32))
            .ok_or_else(|| format!("{number} is not a whole number from 0"))
    }
}

#[derive(Clone, Copy, Deserialize)]
pub(super) struct JsonSize {
    w: WholeNumber,
    h: WholeNumber,
}

#[derive(Clone, Copy, Deserialize)]
pub(super) struct JsonRect {
    x: WholeNumber,
    y: WholeNumber,
    w: WholeNumber,
    h: WholeNumber,
}

impl JsonSize {
    pub(super) fn size(self) -> UVec2 {
        uvec2(self.w.0, self.h.0)
    }
}

impl JsonRect {
    pub(super) fn corner(self) -> UVec2 {
        uvec2(self.x.0, self.y.0)
    }

    pub(super) fn size(self) -> UVec2 {
        uvec2(self.w.0, self.h.0)
    }
}

#[derive(Clone, Copy, Deserialize)]
pub(super) struct JsonPoint {
    pub x: f32,
    pub y: f32,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct JsonFrame {
    #[serde(default)]
    pub filename: String,
    /// Its size is that before any rotation.
    pub frame: JsonRect,
    /// Stored a quarter turn clockwise.
    #[serde(default)]
    pub rotated: bool,
    pub sprite_source_size: Option<JsonRect>,
    pub source_size: Option<JsonSize>,
    /// In milliseconds.
    pub duration: Option<f32>,
    pub pivot: Option<JsonPoint>,
    /// The pivot, in TexturePacker's PixiJS format.
    pub anchor: Option<JsonPoint>,
}

#[derive(Clone, Copy, Default, Deserialize, PartialEq)]
#[serde(rename_all = "snake_case")]
pub(super) enum TagDirection {
    #[default]
    Forward,
    Reverse,
    Pingpong,
    PingpongReverse,
}

#[derive(Deserialize)]
pub(super) struct JsonTag {
    pub name: String,
    pub from: WholeNumber,
    pub to: WholeNumber,
    #[serde(default)]
    pub direction: TagDirection,
    /// 0 loops for ever.
    #[serde(default, deserialize_with = "deserialize_repeat")]
    pub repeat: u32,
}

/// Aseprite writes the count as a string.
fn deserialize_repeat<'de, D: Deserializer<'de>>(source: D) -> Result<u32, D::Error> {
    let value = Value::deserialize(source)?;
    let count = value.as_str().map_or_else(
        || WholeNumber::deserialize(&value).ok().map(|count| count.0),
        |text| text.parse().ok(),
    );
    count.ok_or_else(|| {
        serde::de::Error::custom(format_args!("repeat is {value}, not a whole number"))
    })
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct JsonMeta {
    pub size: Option<JsonSize>,
    #[serde(default)]
    pub frame_tags: Vec<JsonTag>,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "frames must be an object or an array")]
enum JsonFrames {
    Hash(Map<String, Value>),
    Array(Vec<Value>),
}

#[derive(Deserialize)]
pub(super) struct JsonSheet<Frames = Vec<JsonFrame>> {
    pub frames: Frames,
    #[serde(default)]
    pub meta: JsonMeta,
    /// Frame names by animation name, in TexturePacker's PixiJS format.
    #[serde(default)]
    pub animations: BTreeMap<String, Vec<String>>,
}

pub(super) fn parse_sheet(json: &[u8]) -> Result<JsonSheet, SheetError> {
    if json.len() > MAX_JSON_BYTES {
        return Err(SheetError::Json(format!(
            "its size exceeds the maximum of {} MiB",
            MAX_JSON_BYTES >> 20
        )));
    }
    let text = str::from_utf8(json).map_err(|_| SheetError::Json("it is not UTF-8 text".into()))?;
    let JsonSheet { frames, meta, animations } =
        serde_json::from_str(text.trim_start_matches('\u{FEFF}'))
            .map_err(|error| SheetError::Json(error.to_string()))?;
    let parse_frame = |key: String, value: Value| match JsonFrame::deserialize(value) {
        Ok(frame) if frame.filename.is_empty() => Ok(JsonFrame { filename: key, ..frame }),
        result => result.map_err(|error| SheetError::Frame { name: key, cause: error.to_string() }),
    };
    let frames: Result<_, _> = match frames {
        JsonFrames::Hash(frames) => {
            frames.into_iter().map(|(name, value)| parse_frame(name, value)).collect()
        }
        JsonFrames::Array(frames) => frames
            .into_iter()
            .zip(0_u32..)
            .map(|(value, index)| parse_frame(index.to_string(), value))
            .collect(),
    };
    Ok(JsonSheet { frames: frames?, meta, animations })
}
