//! An open window, with its graphics device and its visibility and timing state.

use std::mem::replace;
use std::sync::Arc;
use std::task::Poll;

use glam::UVec2;
use web_time::Instant;
use winit::dpi::{LogicalSize, PhysicalPosition, PhysicalSize, Size};
use winit::event_loop::ActiveEventLoop;
use winit::window::{CursorGrabMode, Icon, Window, WindowAttributes};

use super::frame_limiter::FrameLimiter;
use super::fullscreen::FullscreenState;
use super::presenter::Presenter;
use super::{AppRunner, Error, WindowOptions, WindowSize, system};
use crate::render::PresentOptions;
use crate::scene::Rect;
use crate::sim::{self, Cursor};

pub(super) struct AppWindow {
    pub presenter: Presenter,
    pub fullscreen: FullscreenState,
    pub frame_limiter: FrameLimiter,
    pub handle: Arc<Window>,
    /// Cached between resizes, since the query is a round trip on X11.
    size: Option<UVec2>,
    /// Whether the first graphics device has been created.
    is_open: bool,
    pub is_occluded: bool,
    /// Whether the window contents are outdated, even if the app is idle.
    pub needs_redraw: bool,
    pub cursor: Cursor,
    /// The text field in pixels, while the input method is enabled.
    text_input: Option<Rect>,
}

impl AppWindow {
    /// The window is hidden until `poll_open` returns true.
    pub(super) fn new(
        event_loop: &ActiveEventLoop,
        options: &WindowOptions,
    ) -> Result<Self, Error> {
        let handle = event_loop.create_window(create_attributes(options));
        let handle = Arc::new(handle.map_err(system::convert_os_error)?);
        let graphics = system::Graphics::new(event_loop, handle.clone(), options.gpu.clone())?;
        Ok(Self {
            presenter: Presenter::new(handle.clone(), graphics),
            is_open: false,
            fullscreen: FullscreenState::new(&handle),
            frame_limiter: FrameLimiter::new(Instant::now(), system::has_frame_callbacks(&handle)),
            handle,
            size: None,
            is_occluded: false,
            needs_redraw: true,
            cursor: Cursor::Visible,
            text_input: None,
        })
    }

    /// Creates the first graphics device and shows the window. Returns whether that is done.
    pub(super) fn poll_open(
        &mut self,
        runner: &mut AppRunner,
        options: &WindowOptions,
        vsync: bool,
    ) -> Result<bool, Error> {
        if self.is_open {
            return Ok(true);
        }
        let size = self.get_size();
        let Poll::Ready(renderer) =
            self.presenter.poll_device(runner, PresentOptions { size, vsync })
        else {
            return Ok(false);
        };
        let renderer =
            renderer.map_err(|error| system::convert_adapter_error(&self.handle, error))?;
        if let WindowSize::Pixels(size) = options.size {
            renderer.check_size(size)?;
        }
        self.handle.set_visible(true);
        self.handle_geometry_change();
        self.is_open = true;
        Ok(true)
    }

    pub(super) fn get_size(&mut self) -> UVec2 {
        *self.size.get_or_insert_with(|| system::query_size(&self.handle))
    }

    pub(super) fn set_cursor(&mut self, cursor: Cursor) {
        use CursorGrabMode::{Confined, Locked};
        if self.cursor == cursor {
            return;
        }
        self.handle.set_cursor_visible(matches!(cursor, Cursor::Visible | Cursor::Confined));
        // X11 cannot lock the cursor, and macOS cannot confine it.
        let grab_modes: &[_] = match cursor {
            Cursor::Visible | Cursor::Hidden => &[CursorGrabMode::None],
            Cursor::Confined => &[Confined],
            Cursor::Locked => &[Locked, Confined],
        };
        let is_applied = grab_modes.iter().any(|&mode| self.handle.set_cursor_grab(mode).is_ok());
        // A grab fails until the window is mapped, so the next frame retries it.
        self.cursor = match cursor {
            Cursor::Confined if !is_applied => Cursor::Visible,
            Cursor::Locked if !is_applied => Cursor::Hidden,
            _ => cursor,
        };
    }

    pub(super) fn set_text_input(&mut self, text_input: Option<Rect>) {
        let previous = replace(&mut self.text_input, text_input);
        if previous.is_some() != text_input.is_some() {
            self.handle.set_ime_allowed(text_input.is_some());
        }
        if let Some(field) = text_input.filter(|_| previous != text_input) {
            let position = PhysicalPosition::new(field.min.x, field.min.y);
            self.handle
                .set_ime_cursor_area(position, PhysicalSize::new(field.size().x, field.size().y));
        }
    }

    /// Handles a change of size, position or scale factor.
    pub(super) fn handle_geometry_change(&mut self) {
        (self.size, self.needs_redraw) = (None, true);
        let monitor = self.handle.current_monitor();
        let refresh_rate = monitor.and_then(|monitor| monitor.refresh_rate_millihertz());
        self.frame_limiter.set_refresh_rate(refresh_rate);
    }
}

fn create_attributes(options: &WindowOptions) -> WindowAttributes {
    let icon = options.icon.as_ref().and_then(|image| {
        Icon::from_rgba(image.bytes().to_vec(), image.size().x, image.size().y).ok()
    });
    let size: Size = match options.size {
        WindowSize::Pixels(size) => {
            PhysicalSize::<u32>::from(sim::Window::clamp_size(size).to_array()).into()
        }
        WindowSize::Scaled(size) => LogicalSize::new(size.x, size.y).into(),
    };
    let attributes = Window::default_attributes()
        .with_title(&options.title)
        .with_window_icon(icon)
        .with_resizable(!options.is_size_fixed)
        .with_visible(false);
    // The page's style sizes a canvas.
    let is_canvas = cfg!(target_arch = "wasm32");
    system::extend_attributes(if is_canvas { attributes } else { attributes.with_inner_size(size) })
}
