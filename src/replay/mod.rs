//! Recording, playback and verification, for any [`Game`](crate::Game).
//!
//! A game's state is passed as a function that writes it to a [`StateHasher`](crate::StateHasher).

mod checkpoint;
mod game_replay;
mod input_cursor;
mod limits;
mod recorded_input;
mod recorder;
mod state_hash;
mod timed_input;
mod verifier;

pub use checkpoint::Checkpoint;
pub use game_replay::GameReplay;
pub use input_cursor::InputCursor;
pub use limits::{MAX_FILE_SIZE_MIB, MAX_POINTER, MAX_RECORDED_INPUTS, MAX_TICKS};
pub use recorded_input::RecordedInput;
pub use recorder::{CHECKPOINT_INTERVAL, Recorder, Recording};
pub use state_hash::StateHash;
pub use timed_input::TimedInput;
pub use verifier::{Divergence, Verifier};
