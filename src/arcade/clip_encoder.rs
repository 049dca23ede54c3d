use super::session::Clip;
use super::storage::Settings;

#[derive(Clone, Debug, PartialEq)]
pub enum ClipStatus {
    /// `fraction` is from 0 to 1.
    Encoding {
        fraction: f32,
    },
    /// `location` tells the player where the clip is.
    Saved {
        location: String,
    },
    Failed {
        reason: String,
    },
}

/// Renders and stores clips. The host supplies it, since that needs a GPU and files.
pub trait ClipEncoder {
    /// Must return without waiting for the result. A clip is queued behind earlier ones.
    fn start_clip(&mut self, clip: Clip, settings: &Settings);

    /// The status of the oldest clip, or `None` if there is none. A clip is removed once its
    /// result has been returned.
    fn poll_status(&mut self) -> Option<ClipStatus>;

    /// Waits for every clip, so that `poll_status` has only results. Called before the program
    /// exits.
    fn finish_clips(&mut self);
}
