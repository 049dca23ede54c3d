//! Presents frames to a window.

mod swapchain;
mod window_renderer;

pub(crate) use window_renderer::{PresentOptions, PresentOutcome, WindowRenderer};
