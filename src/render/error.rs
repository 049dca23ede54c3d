use std::fmt::Display;

use glam::UVec2;

/// An adapter or device error.
#[derive(Clone, Debug, thiserror::Error)]
#[non_exhaustive]
pub enum GpuError {
    /// No graphics driver is available.
    #[error(
        "no graphics adapter found. Install a Vulkan or OpenGL driver (on Debian: \
         mesa-vulkan-drivers, which needs no GPU), and unset WGPU_BACKEND if it is set"
    )]
    NoAdapter,
    /// [`GpuOptions::adapter`](super::GpuOptions::adapter) matches none.
    #[error("no graphics adapter matches '{requested}'. Available adapters: {}", .available.join("; "))]
    NoSuchAdapter {
        /// The requested name.
        requested: String,
        /// The names of the available adapters.
        available: Vec<String>,
    },
    /// No adapter is usable. The text has the cause for each one that was tried.
    #[error("cannot open the graphics device: {0}. Try another adapter, or update the driver")]
    NoDevice(String),
    /// A target is empty, or larger than the adapter's largest texture.
    #[error("cannot draw at {}x{}: width and height must be from 1 to {limit} on this adapter", .size.x, .size.y)]
    InvalidSize {
        /// The requested size.
        size: UVec2,
        /// The longest side allowed.
        limit: u32,
    },
    /// A sprite needs a larger texture than the device supports.
    #[error("cannot draw a {}x{} sprite: this device's textures have at most {limit} pixels a side", .size.x, .size.y)]
    SpriteTooLarge {
        /// The sprite's size.
        size: UVec2,
        /// The device's longest texture side.
        limit: u32,
    },
    /// The device was lost, ran out of memory or reported an error.
    #[error("the graphics device failed: {0}")]
    DeviceFailed(String),
}

impl GpuError {
    pub(crate) fn from_cause(cause: impl Display) -> Self {
        // wgpu formats an error as an indented tree.
        Self::DeviceFailed(cause.to_string().split_whitespace().collect::<Vec<_>>().join(" "))
    }

    /// The message without its prefix and advice, for a list of causes.
    pub(crate) fn describe_cause(&self) -> String {
        match self {
            Self::NoDevice(cause) | Self::DeviceFailed(cause) => cause.clone(),
            Self::NoAdapter => "no adapter is available".into(),
            other => other.to_string(),
        }
    }
}
