//! Cmd-Q and Cmd-H, in place of winit's default menu.
//!
//! That menu's Quit item ends the process without returning from `run_app`, so the caller could
//! neither report an error nor write a screenshot.

use winit::event::WindowEvent;
use winit::event_loop::ActiveEventLoop;
use winit::keyboard::ModifiersState;
use winit::platform::macos::ActiveEventLoopExtMacOS;

#[derive(Default)]
pub(in crate::platform) struct Shortcuts {
    modifiers: ModifiersState,
}

impl Shortcuts {
    /// Returns whether `event` was a shortcut.
    pub(in crate::platform) fn handle_event(
        &mut self,
        event_loop: &ActiveEventLoop,
        event: &WindowEvent,
    ) -> bool {
        if let WindowEvent::ModifiersChanged(modifiers) = event {
            self.modifiers = modifiers.state();
        }
        let WindowEvent::KeyboardInput { event, .. } = event else { return false };
        if !event.state.is_pressed() || self.modifiers != ModifiersState::SUPER {
            return false;
        }
        match event.logical_key.to_text() {
            Some("q" | "Q") => event_loop.exit(),
            Some("h" | "H") => event_loop.hide_application(),
            _ => return false,
        }
        true
    }
}
