use crate::sim::TICKS_PER_SECOND;

/// The maximum size of a replay file.
pub const MAX_FILE_SIZE_MIB: u64 = 64;
/// The maximum length of a replay: 24 hours.
pub const MAX_TICKS: u32 = 24 * 60 * 60 * TICKS_PER_SECOND;
/// As JSON, this many inputs take at most 55 MiB, and the checkpoints of `MAX_TICKS` take 4 MiB.
/// With 1 MiB of rules, a file stays under `MAX_FILE_SIZE_MIB`.
pub const MAX_RECORDED_INPUTS: usize = 1_600_000;
/// The maximum absolute value of a pointer coordinate.
pub const MAX_POINTER: i32 = 99_999;
