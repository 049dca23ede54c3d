use glam::UVec2;

use super::Scaling;
use crate::input::RawEvent;
use crate::scene::{Rect, View};

/// The mouse cursor's visibility and range.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Cursor {
    /// Visible, and free to leave the window.
    #[default]
    Visible,
    /// Invisible over the window.
    Hidden,
    /// Visible, and kept inside the window. macOS does not support it.
    Confined,
    /// Invisible and captured. Read [`Input::mouse_motion`](crate::Input::mouse_motion).
    Locked,
}

/// The window, as a step sees it. Changes apply at the next frame.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Window {
    /// Whether the window is fullscreen. The user can also change it.
    pub is_fullscreen: bool,
    /// Whether frames wait for the monitor's refresh.
    pub has_vsync: bool,
    /// The cursor's mode. It is released during the built-in pause, and without focus.
    pub cursor: Cursor,
    /// How the arena is mapped to the window.
    pub scaling: Scaling,
    /// The text field that is being edited, in arena units. While it is `Some`, the input method is
    /// enabled and opens beside it, and keys that type text neither pause nor press a `Button`.
    pub text_field: Option<Rect>,
    pub(crate) size: UVec2,
    pub(crate) has_focus: bool,
}

impl Default for Window {
    fn default() -> Self {
        Self {
            is_fullscreen: false,
            has_vsync: true,
            cursor: Cursor::default(),
            scaling: Scaling::default(),
            text_field: None,
            size: Self::DEFAULT_SIZE,
            has_focus: true,
        }
    }
}

impl Window {
    pub(crate) const DEFAULT_SIZE: UVec2 = UVec2::new(1280, 720);
    /// X11 window sizes are 16-bit. The adapter's lower limit is checked after device creation.
    pub(crate) const MAX_SIDE: u32 = 0x7FFF;

    /// The nearest size that a window can have and a replay can hold.
    pub(crate) fn clamp_size(size: UVec2) -> UVec2 {
        size.clamp(UVec2::ONE, UVec2::splat(Self::MAX_SIDE))
    }

    /// The size in pixels.
    pub fn size(&self) -> UVec2 {
        self.size
    }

    /// Whether the window has the keyboard focus.
    pub fn has_focus(&self) -> bool {
        self.has_focus
    }

    /// The view in which a game with `arena` is drawn. Use it to convert the pointer to pixels, or
    /// to a camera's world.
    pub fn create_view(&self, arena: Rect) -> View {
        self.scaling.create_view(arena, Rect::sized(self.size.as_vec2()))
    }

    pub(crate) fn apply_event(&mut self, event: &RawEvent) {
        match *event {
            RawEvent::Resize(size) => self.size = size,
            RawEvent::Focus(has_focus) => self.has_focus = has_focus,
            RawEvent::Fullscreen(is_fullscreen) => self.is_fullscreen = is_fullscreen,
            _ => {}
        }
    }
}
