//! One run of any game, with or without a window.

mod clip;
mod effects;
mod game_session;
mod play_options;
mod replay;
mod report;
mod snapshots;
mod summary_hash;
mod view;

pub use clip::{CLIP_TICKS, Clip, ClipBuffer};
pub use game_session::{InputSource, Session};
pub use play_options::PlayOptions;
pub use replay::Replay;
pub use report::{Report, Reporter};
pub use snapshots::SnapshotStore;
pub use summary_hash::compute_summary_hash;
pub use view::{EffectSettings, SessionView};
