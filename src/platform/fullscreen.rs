//! Synchronizes the app's fullscreen preference with the window, in both directions.

use std::mem::replace;

use winit::window::{Fullscreen, Window};

#[cfg(target_os = "linux")]
use super::desktop::x11_fullscreen::X11Fullscreen;

pub(super) struct FullscreenState {
    /// The value that the app last requested or was last notified of.
    expected: bool,
    /// The value that the window system last reported. It lags behind a request.
    observed: bool,
    #[cfg(target_os = "linux")]
    x11: Option<X11Fullscreen>,
}

impl FullscreenState {
    pub(super) fn new(#[allow(unused_variables)] window: &Window) -> Self {
        Self {
            expected: false,
            observed: false,
            #[cfg(target_os = "linux")]
            x11: X11Fullscreen::new(window),
        }
    }

    pub(super) fn apply_preference(&mut self, window: &Window, fullscreen: bool) {
        if replace(&mut self.expected, fullscreen) == fullscreen {
            return;
        }
        #[cfg(target_arch = "wasm32")]
        if !super::web::page::get_document().fullscreen_enabled() {
            return;
        }
        // winit on X11 knows only its own requests, and ignores one that repeats the last.
        #[cfg(target_os = "linux")]
        if let Some(x11) = &self.x11
            && window.fullscreen().is_some() == fullscreen
        {
            return x11.request_state(fullscreen);
        }
        window.set_fullscreen(fullscreen.then_some(Fullscreen::Borderless(None)));
    }

    /// The new value, if the window system has changed it other than at the app's request.
    pub(super) fn poll_external_change(&mut self, window: &Window) -> Option<bool> {
        let current = self.query_state(window);
        let has_changed = replace(&mut self.observed, current) != current;
        (has_changed && replace(&mut self.expected, current) != current).then_some(current)
    }

    fn query_state(&mut self, window: &Window) -> bool {
        #[cfg(target_os = "linux")]
        if let Some(x11) = &self.x11 {
            return x11.poll_state().unwrap_or(self.observed);
        }
        window.fullscreen().is_some()
    }
}
