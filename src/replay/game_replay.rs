use glam::UVec2;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{Checkpoint, MAX_RECORDED_INPUTS, MAX_TICKS, TimedInput};
use crate::input::RawEvent;
use crate::sim::{Scaling, Window};
use crate::storage::{AssetOutcome, LoggedRead};

/// Everything that the steps of any `Game` read, and the checkpoints of its state.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct GameReplay {
    pub version: u64,
    pub seed: u64,
    pub ticks: u32,
    /// The window's state before `Game::start`.
    pub window_size: UVec2,
    pub scaling: Scaling,
    pub fullscreen: bool,
    pub vsync: bool,
    #[serde(default)]
    pub saved_values: Vec<LoggedRead<Option<String>>>,
    #[serde(default)]
    pub assets: Vec<LoggedRead<AssetOutcome>>,
    #[serde(default)]
    pub inputs: Vec<TimedInput<RawEvent>>,
    #[serde(default)]
    pub checkpoints: Vec<Checkpoint>,
}

impl GameReplay {
    /// The first version. It is 2 to match the arcade's format that has the same checkpoints.
    pub const VERSION: u64 = 2;

    /// Checks the limits and orders that playback depends on.
    pub fn validate(&self) -> Result<(), String> {
        if self.ticks > MAX_TICKS {
            return Err(format!("ticks: must be at most {MAX_TICKS}, not {}", self.ticks));
        }
        if self.inputs.len() > MAX_RECORDED_INPUTS {
            return Err(format!("inputs: count exceeds the maximum of {MAX_RECORDED_INPUTS}"));
        }
        for (index, [previous, current]) in (1..).zip(self.inputs.array_windows()) {
            if current.tick < previous.tick {
                return Err(format!(
                    "inputs[{index}]: ticks must not decrease, but {} follows {}",
                    current.tick, previous.tick
                ));
            }
        }
        if let Some(index) = self.inputs.iter().position(|input| !input.event.is_finite()) {
            return Err(format!("inputs[{index}]: numbers must be finite"));
        }
        let sizes = self.inputs.iter().filter_map(|input| match input.event {
            RawEvent::Resize(size) => Some(size),
            _ => None,
        });
        let is_invalid = |size: &UVec2| Window::clamp_size(*size) != *size;
        if let Some(size) = sizes.chain([self.window_size]).find(is_invalid) {
            return Err(format!(
                "window size: each side must be 1 to {}, not {size}",
                Window::MAX_SIDE
            ));
        }
        Checkpoint::validate_order(&self.checkpoints)
    }
}

impl Serialize for TimedInput<RawEvent> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        (self.tick, &self.event).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for TimedInput<RawEvent> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Deserialize::deserialize(deserializer).map(|(tick, event)| Self { tick, event })
    }
}
