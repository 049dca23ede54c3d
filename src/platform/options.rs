use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use glam::UVec2;

use crate::input::Bindings;
use crate::render::GpuOptions;
use crate::scene::Image;
use crate::sim::Window;

/// A flag that a termination request sets.
pub type Interrupt = Arc<AtomicBool>;

/// The window's initial inner size.
#[derive(Clone, Copy, Debug)]
pub enum WindowSize {
    /// Multiplied by the desktop's scale factor.
    Scaled(UVec2),
    /// In physical pixels.
    Pixels(UVec2),
}

impl WindowSize {
    /// 1280x720.
    pub const DEFAULT_PIXELS: UVec2 = Window::DEFAULT_SIZE;
}

impl Default for WindowSize {
    fn default() -> Self {
        Self::Scaled(Self::DEFAULT_PIXELS)
    }
}

/// The window that `run_app` opens.
#[derive(Default)]
pub struct WindowOptions {
    /// The text of the title bar.
    pub title: String,
    /// Where the window system shows one.
    pub icon: Option<Image>,
    /// The initial size.
    pub size: WindowSize,
    /// Whether the user is kept from resizing it.
    pub is_size_fixed: bool,
    /// The adapter and the culling mode.
    pub gpu: GpuOptions,
    /// The keys that produce each `InputAction`.
    pub bindings: Bindings,
    /// Setting this flag closes the window.
    pub interrupt: Interrupt,
}
