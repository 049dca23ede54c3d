//! The content of `scores.json`.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};

use super::integer::deserialize_u64;
use crate::games::{GameId, LeaderboardId, Mode};

pub(super) const VERSION: u64 = 1;
const MAX_LEADERBOARD_ENTRIES: usize = 10;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ScoreEntry {
    pub game: GameId,
    #[serde(rename = "rules")]
    pub mode: Mode,
    #[serde(deserialize_with = "deserialize_u64")]
    pub score: u64,
    pub date: jiff::Timestamp,
    #[serde(deserialize_with = "deserialize_u64")]
    pub seed: u64,
}

impl ScoreEntry {
    pub fn leaderboard(&self) -> LeaderboardId {
        LeaderboardId { game: self.game, mode: self.mode }
    }

    pub fn local_date(&self) -> jiff::civil::Date {
        let time_zone = cfg_select! {
            // The browser has the time zone database, which would add 100 kB to the download.
            target_arch = "wasm32" => {{
                let date = web_sys::js_sys::Date::new(&(self.date.as_millisecond() as f64).into());
                let offset = jiff::tz::Offset::from_seconds(date.get_timezone_offset() as i32 * -60);
                offset.unwrap_or(jiff::tz::Offset::UTC).to_time_zone()
            }}
            _ => jiff::tz::TimeZone::system(),
        };
        time_zone.to_datetime(self.date).date()
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Scores {
    #[serde(deserialize_with = "deserialize_u64")]
    version: u64,
    /// Sorted by leaderboard, then by descending score.
    scores: Vec<ScoreEntry>,
}

impl Default for Scores {
    fn default() -> Self {
        Self { version: VERSION, scores: Vec::new() }
    }
}

impl Scores {
    /// Every entry in `text` that is valid on its own, however damaged the text around it is.
    pub(super) fn recover_entries(text: &str) -> Self {
        let entries = text.match_indices('{').filter_map(|(offset, _)| {
            ScoreEntry::deserialize(&mut serde_json::Deserializer::from_str(&text[offset..])).ok()
        });
        let mut scores = Self::default();
        scores.merge_entries(entries);
        scores
    }

    pub fn is_empty(&self) -> bool {
        self.scores.is_empty()
    }

    /// Adds the entries of `other` that are not listed already.
    pub(super) fn merge_missing(&mut self, other: &Self) {
        let missing = other.scores.iter().filter(|entry| !self.scores.contains(entry));
        self.merge_entries(missing.cloned().collect::<Vec<_>>());
    }

    pub fn entries(&self, leaderboard: LeaderboardId) -> impl Iterator<Item = &ScoreEntry> {
        self.scores.iter().filter(move |entry| entry.leaderboard() == leaderboard)
    }

    pub fn best_score(&self, leaderboard: LeaderboardId) -> Option<u64> {
        self.entries(leaderboard).next().map(|entry| entry.score)
    }

    pub fn leaderboards(&self) -> impl Iterator<Item = &[ScoreEntry]> {
        self.scores.chunk_by(|a, b| a.leaderboard() == b.leaderboard())
    }

    /// The sort is stable, so the older of two equal scores ranks higher.
    pub(super) fn merge_entries(&mut self, entries: impl IntoIterator<Item = ScoreEntry>) {
        self.scores.extend(entries);
        self.scores.sort_by_key(|entry| (entry.leaderboard(), Reverse(entry.score)));
        self.scores = self
            .leaderboards()
            .flat_map(|leaderboard| leaderboard.iter().take(MAX_LEADERBOARD_ENTRIES))
            .cloned()
            .collect();
    }
}
