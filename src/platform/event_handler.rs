//! The event loop's handler: forwards input, runs a frame when one is due, and closes the app.

use std::sync::atomic::Ordering;

use glam::vec2;
use web_time::{Duration, Instant};
use winit::application::ApplicationHandler;
use winit::event::{DeviceEvent, DeviceId, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow};
use winit::window::WindowId;

use super::device_message::DeviceMessage;
use super::frame_limiter::FrameStatus;
use super::input_events::InputForwarder;
use super::system::System;
use super::window::AppWindow;
use super::{AppRunner, Error, WindowOptions};
use crate::app::{App, AppCommand};
use crate::input::{AppEvent, PadEvent, RawEvent};
use crate::render::PresentOptions;
use crate::sim::Cursor;

/// The longest sleep between two checks of `WindowOptions::interrupt`.
const INTERRUPT_POLL_INTERVAL: Duration = Duration::from_millis(100);
/// A browser throttles the timers of a hidden tab, so the app cannot run there in real time.
const PAUSES_WHILE_HIDDEN: bool = cfg!(target_arch = "wasm32");

pub(super) struct WindowEventHandler<'run> {
    /// `None` once it has been closed.
    app: Option<&'run mut dyn App>,
    runner: &'run mut AppRunner,
    options: WindowOptions,
    window: Option<AppWindow>,
    input: InputForwarder,
    pub system: System,
    pub result: Result<(), Error>,
}

impl<'run> WindowEventHandler<'run> {
    pub(super) fn new(
        system: System,
        app: &'run mut dyn App,
        runner: &'run mut AppRunner,
        options: WindowOptions,
    ) -> Self {
        Self {
            app: Some(app),
            runner,
            window: None,
            input: InputForwarder::new(options.bindings.clone()),
            system,
            result: Ok(()),
            options,
        }
    }

    /// Calls `App::close`, unless it has been called.
    pub(super) fn close_app(&mut self) {
        if let Some(app) = self.app.take() {
            app.close(&mut self.runner.atlas, &mut self.runner.audio);
        }
    }

    #[cfg(not(target_arch = "wasm32"))]
    pub(super) fn clone_window_handle(&self) -> Option<std::sync::Arc<winit::window::Window>> {
        self.window.as_ref().map(|window| window.handle.clone())
    }

    /// Advances the opening of the window, and returns whether it is open.
    fn poll_window(&mut self, event_loop: &ActiveEventLoop) -> bool {
        let (Some(app), Some(window)) = (&self.app, &mut self.window) else { return false };
        match window.poll_open(self.runner, &self.options, app.preferences().vsync) {
            Ok(true) => return true,
            Ok(false) => window.frame_limiter.schedule_next_frame(Instant::now(), true, false),
            Err(error) => self.exit_with_error(event_loop, error),
        }
        false
    }

    /// Updates the app, and draws it if the window is visible and `can_draw` is true.
    fn run_frame(&mut self, event_loop: &ActiveEventLoop, can_draw: bool) {
        if !self.poll_window(event_loop) {
            return;
        }
        let (Some(app), Some(window)) = (&mut self.app, &mut self.window) else { return };
        let (start_time, size) = (Instant::now(), window.get_size());
        let has_lost_focus = self.input.has_lost_focus();
        let (runner, events) = (&mut *self.runner, self.input.mapper.pending_events());
        runner.size = window.presenter.get_drawable_size(size).unwrap_or(runner.size);
        runner.update(*app, events);
        events.clear();
        if runner.commands().contains(&AppCommand::Quit) {
            return event_loop.exit();
        }

        let preferences = app.preferences();
        window.fullscreen.apply_preference(&window.handle, preferences.fullscreen);
        // A grab would keep the pointer from the window that has the focus.
        window.set_cursor(if has_lost_focus { Cursor::Visible } else { preferences.cursor });
        window.set_text_input(preferences.text_input);
        // Squared, so that equal volume steps are perceived as equal.
        self.system.play_sounds(&mut runner.audio, preferences.volume * preferences.volume);
        let options = PresentOptions { size, vsync: preferences.vsync };
        let result = match can_draw && !window.is_occluded {
            true => window.presenter.draw_frame(&self.system, *app, runner, options, events),
            false => Ok(false),
        };
        let result =
            result.or_else(|error| window.presenter.start_recovery(error, events).map(|()| false));
        self.input.mapper.is_text_input_active = preferences.text_input.is_some();
        if let Some(bindings) = app.bindings() {
            self.input.mapper.set_bindings(bindings);
        }
        match result {
            Ok(is_presented) => {
                window.needs_redraw = !is_presented && size.min_element() > 0;
                window.frame_limiter.schedule_next_frame(start_time, options.vsync, is_presented);
            }
            Err(error) => self.exit_with_error(event_loop, error.into()),
        }
    }

    /// Requests a frame if one is needed and due. Returns when to call this again, if it matters.
    fn schedule_frame(&mut self, event_loop: &ActiveEventLoop) -> Option<Instant> {
        let (app, window) = (self.app.as_ref()?, self.window.as_mut()?);
        if PAUSES_WHILE_HIDDEN && window.is_occluded {
            return None;
        }
        window.needs_redraw |= window.presenter.check_device().is_err();
        let events = self.input.mapper.pending_events();
        let fullscreen = window.fullscreen.poll_external_change(&window.handle);
        events.extend(fullscreen.map(AppEvent::FullscreenChanged));
        let needs_update = !app.is_idle() || !events.is_empty();
        if !needs_update && (!window.needs_redraw || window.is_occluded) {
            return None;
        }
        let now = Instant::now();
        match window.frame_limiter.poll_status(now) {
            FrameStatus::NotDue { due_time } => Some(due_time),
            FrameStatus::Due { deadline } => {
                window.handle.request_redraw();
                Some(deadline)
            }
            FrameStatus::RedrawTimedOut => {
                // Presenting to a hidden window can block, except on a new swapchain. That one
                // must present: the frame callback of a failed device may never arrive.
                let can_draw = !window.presenter.has_presented();
                (needs_update || can_draw).then(|| {
                    self.run_frame(event_loop, can_draw);
                    now
                })
            }
        }
    }

    fn exit_with_error(&mut self, event_loop: &ActiveEventLoop, error: Error) {
        self.result = Err(error);
        event_loop.exit();
    }
}

impl ApplicationHandler<DeviceMessage> for WindowEventHandler<'_> {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        if self.app.is_some() && self.window.is_none() {
            match AppWindow::new(event_loop, &self.options) {
                Ok(window) => self.window = Some(window),
                Err(error) => self.exit_with_error(event_loop, error),
            }
            self.poll_window(event_loop);
        }
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let Some(window) = self.window.as_mut().filter(|_| !event_loop.exiting()) else { return };
        #[cfg(target_os = "macos")]
        if self.system.shortcuts.handle_event(event_loop, &event) {
            return;
        }
        match event {
            WindowEvent::CloseRequested | WindowEvent::Destroyed => event_loop.exit(),
            WindowEvent::RedrawRequested if !self.system.is_connection_lost() => {
                window.frame_limiter.handle_redraw();
                self.run_frame(event_loop, true);
            }
            WindowEvent::Occluded(is_occluded) => {
                (window.is_occluded, window.needs_redraw) = (is_occluded, true);
                if PAUSES_WHILE_HIDDEN && is_occluded {
                    self.input.mapper.handle_focus_loss();
                    self.runner.reset_frame_timer();
                }
            }
            WindowEvent::Resized(_)
            | WindowEvent::Moved(_)
            | WindowEvent::ScaleFactorChanged { .. } => window.handle_geometry_change(),
            event => {
                // A browser grants pointer lock only after a gesture, and ends it on Esc.
                #[cfg(target_arch = "wasm32")]
                if matches!(event, WindowEvent::MouseInput { .. })
                    && window.cursor == Cursor::Locked
                {
                    _ = window.handle.set_cursor_grab(winit::window::CursorGrabMode::Locked);
                }
                self.input.forward_event(event, window.handle.scale_factor());
            }
        }
    }

    fn device_event(&mut self, _: &ActiveEventLoop, _: DeviceId, event: DeviceEvent) {
        if let DeviceEvent::MouseMotion { delta: (x, y) } = event
            && self.window.as_ref().is_some_and(|window| window.cursor == Cursor::Locked)
        {
            self.input.mapper.push_raw_event(RawEvent::Motion(vec2(x as f32, y as f32)));
        }
    }

    fn user_event(&mut self, _: &ActiveEventLoop, message: DeviceMessage) {
        match message {
            DeviceMessage::Notice(notice) => {
                self.input.mapper.pending_events().push(AppEvent::Notice(notice))
            }
            // Gamepad events are sent to every process, regardless of focus.
            DeviceMessage::Pad { event, .. }
                if self.input.has_lost_focus()
                    && !matches!(event, PadEvent::Connected | PadEvent::Disconnected) => {}
            DeviceMessage::Pad { pad_index, event } => {
                self.input.mapper.handle_pad_event(pad_index, event)
            }
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        if self.system.is_connection_lost() {
            self.exit_with_error(event_loop, Error::ConnectionLost);
        } else if self.options.interrupt.load(Ordering::Relaxed) {
            event_loop.exit();
        } else if !event_loop.exiting() {
            let poll_interval = self.system.poll_devices().unwrap_or(INTERRUPT_POLL_INTERVAL);
            let wake_time = self.schedule_frame(event_loop);
            let wake_time = wake_time.unwrap_or_else(|| Instant::now() + poll_interval);
            // A browser delivers every redraw, so a timer would only be cancelled on each frame.
            let is_redraw_certain = cfg!(target_arch = "wasm32")
                && self
                    .window
                    .as_ref()
                    .is_some_and(|window| window.frame_limiter.is_redraw_requested());
            event_loop.set_control_flow(match is_redraw_certain {
                true => ControlFlow::Wait,
                false => ControlFlow::WaitUntil(wake_time),
            });
        }
    }

    /// On macOS, quitting from the Dock or logging out ends the process when this returns.
    fn exiting(&mut self, _: &ActiveEventLoop) {
        // The app first: a failed driver can crash or hang while the window is destroyed.
        self.close_app();
        self.window = None;
        #[cfg(target_arch = "wasm32")]
        super::web::page::report_exit(&self.result);
    }
}

#[cfg(all(test, target_os = "linux"))]
mod tests;
