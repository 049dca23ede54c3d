use std::time::Duration;

/// The counts and times of one frame.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct FrameStats {
    /// Quads that were pushed and in view.
    pub submitted: usize,
    /// Quads sent to the GPU, after culling.
    pub drawn: usize,
    /// Whether hidden quads were looked for.
    pub is_culled: bool,
    /// Quads left out because a buffer reached the device's limit.
    pub dropped: usize,
    /// Draw calls made: 1, or 0 for an empty scene, plus one for each render target that was drawn to.
    pub draw_calls: u32,
    /// Bytes uploaded for changes to the atlas, glyphs, layers and render targets. 0 in a steady frame.
    pub uploaded_bytes: u64,
    /// Time spent filling the scene, culling and recording the upload.
    pub cpu_time: Duration,
    /// The GPU's time for a recent frame, where this crate owns a device that can time.
    pub gpu_time: Option<Duration>,
}
