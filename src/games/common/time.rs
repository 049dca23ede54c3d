use std::fmt::{self, Display};

use crate::TICKS_PER_SECOND;

/// Converts `seconds` to the nearest number of ticks.
pub fn seconds_to_ticks(seconds: f32) -> u32 {
    (seconds * TICKS_PER_SECOND as f32).round() as u32
}

/// Displays `seconds` as minutes and seconds, such as `2:05`.
pub fn format_time(seconds: u32) -> impl Display {
    fmt::from_fn(move |output| write!(output, "{}:{:02}", seconds / 60, seconds % 60))
}
