//! Turns a scene into pixels with wgpu: one upload and one instanced draw a frame.

mod adapter;
mod binding_layout;
#[cfg(target_arch = "wasm32")]
mod browser;
mod context;
mod cull;
mod device_monitor;
mod error;
mod frame_data;
mod frame_renderer;
mod frame_stats;
mod gpu_atlas;
mod gpu_timer;
mod instance_buffer;
mod layer_cache;
mod offscreen;
mod page_texture;
mod pass_format;
mod pipeline;
mod pipeline_cache;
mod prepared_scene;
#[cfg(feature = "window")]
mod present;
mod readback;
mod renderer;
mod shrink_policy;
mod software;
mod sprite_table;
mod streaming;
mod target_renderer;
mod texture;
mod uploader;

#[cfg(feature = "window")]
pub(crate) use adapter::AdapterConstraints;
pub use context::GpuOptions;
pub use cull::Cull;
pub use error::GpuError;
pub use frame_stats::FrameStats;
pub use offscreen::Offscreen;
pub use pass_format::PassFormat;
pub use prepared_scene::PreparedScene;
#[cfg(feature = "window")]
pub(crate) use present::{PresentOptions, PresentOutcome, WindowRenderer};
#[cfg(all(feature = "window", target_os = "linux"))]
pub(crate) use readback::PixelBuffer;
pub use renderer::Renderer;
#[cfg(all(feature = "window", not(target_arch = "wasm32")))]
pub(crate) use software::present_thread::PixelSink;
