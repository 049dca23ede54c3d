use std::collections::{BTreeMap, VecDeque};

use serde::{Deserialize, Serialize};

/// A read whose result differs from that of the previous read of the same `name`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LoggedRead<Value> {
    /// The number of earlier reads, of any name.
    pub index: u64,
    pub name: String,
    pub value: Value,
}

/// Records the results of reads from outside the game, or supplies them during playback.
#[derive(Debug)]
pub struct ReadLog<Value> {
    is_recording: bool,
    is_playback: bool,
    /// The reads that were recorded, or that remain to be played.
    entries: VecDeque<LoggedRead<Value>>,
    latest_values: BTreeMap<String, Value>,
    read_count: u64,
    encoded_size: usize,
}

impl<Value: Clone + PartialEq + Serialize> ReadLog<Value> {
    pub fn new(is_recording: bool) -> Self {
        Self {
            is_recording,
            is_playback: false,
            entries: VecDeque::new(),
            latest_values: BTreeMap::new(),
            read_count: 0,
            encoded_size: 0,
        }
    }

    pub fn from_entries(entries: Vec<LoggedRead<Value>>) -> Self {
        Self { is_playback: true, entries: entries.into(), ..Self::new(false) }
    }

    /// The size of the recorded entries as JSON, in bytes.
    pub fn encoded_size(&self) -> usize {
        self.encoded_size
    }

    /// Stops recording, and returns the entries.
    pub fn finish_recording(&mut self) -> Vec<LoggedRead<Value>> {
        std::mem::replace(self, Self::new(false)).entries.into()
    }

    pub(super) fn is_playback(&self) -> bool {
        self.is_playback
    }

    pub(super) fn remaining_entries(&self) -> impl Iterator<Item = &LoggedRead<Value>> {
        self.entries.iter()
    }

    pub(super) fn record_read(&mut self, name: &str, value: &Value) {
        if self.is_recording && self.latest_values.get(name) != Some(value) {
            let entry =
                LoggedRead { index: self.read_count, name: name.into(), value: value.clone() };
            self.encoded_size += serde_json::to_vec(&entry).map_or(0, |json| json.len() + 1);
            self.entries.push_back(entry);
            self.latest_values.insert(name.into(), value.clone());
        }
        self.read_count += 1;
    }

    /// Counts a read whose result needs no entry.
    pub(super) fn skip_read(&mut self) {
        self.read_count += 1;
    }

    /// The recorded result of the next read. `None` if the recording has not read `name` so far.
    pub(super) fn replay_read(&mut self, name: &str) -> Option<&Value> {
        while let Some(entry) = self.entries.pop_front_if(|entry| entry.index <= self.read_count) {
            self.latest_values.insert(entry.name, entry.value);
        }
        self.read_count += 1;
        self.latest_values.get(name)
    }
}
