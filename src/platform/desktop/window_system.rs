//! Connects to the window system, and converts its errors to ones that name the cause.

use std::fmt::Display;

use glam::UVec2;
use winit::event_loop::EventLoop;
use winit::raw_window_handle::{HasWindowHandle, RawWindowHandle};
use winit::window::{Window, WindowAttributes};

use crate::platform::Error;
use crate::render::GpuError;

pub(in crate::platform) fn create_event_loop<T>() -> Result<EventLoop<T>, Error> {
    let mut builder = EventLoop::with_user_event();
    // The default menu's Quit item terminates the process. See `macos_shortcuts`.
    #[cfg(target_os = "macos")]
    winit::platform::macos::EventLoopBuilderExtMacOS::with_default_menu(&mut builder, false);
    #[cfg(target_os = "linux")]
    let display = find_display()?;
    builder.build().map_err(|error| match error {
        #[cfg(target_os = "linux")]
        winit::error::EventLoopError::Os(_) => {
            Error::ConnectionFailed { display, cause: describe_os_error(error) }
        }
        _ => convert_os_error(error),
    })
}

/// Describes the display server that winit will use, and checks the libraries that it will load.
/// winit panics, or reports no name, if one is missing.
#[cfg(target_os = "linux")]
fn find_display() -> Result<String, Error> {
    const KEYBOARD_LIBRARY: (&str, &str) = ("libxkbcommon.so.0", "libxkbcommon0");
    const WAYLAND_LIBRARIES: &[(&str, &str)] =
        &[KEYBOARD_LIBRARY, ("libwayland-client.so.0", "libwayland-client0")];
    const X11_LIBRARIES: &[(&str, &str)] = &[
        KEYBOARD_LIBRARY,
        ("libX11.so.6", "libx11-6"),
        ("libX11-xcb.so.1", "libx11-xcb1"),
        ("libXcursor.so.1", "libxcursor1"),
        ("libXi.so.6", "libxi6"),
        ("libxkbcommon-x11.so.0", "libxkbcommon-x11-0"),
    ];
    for (variable, server, libraries) in [
        ("WAYLAND_DISPLAY", "Wayland compositor", WAYLAND_LIBRARIES),
        ("WAYLAND_SOCKET", "Wayland compositor", WAYLAND_LIBRARIES),
        ("DISPLAY", "X server", X11_LIBRARIES),
    ] {
        let Some(value) = std::env::var(variable).ok().filter(|value| !value.is_empty()) else {
            continue;
        };
        return match libraries.iter().find(|(library, _)| !super::xlib::can_load_library(library)) {
            Some(&(library, package)) => Err(Error::MissingLibrary { library, package }),
            None => Ok(format!("the {server} at {variable}={value:?}")),
        };
    }
    Err(Error::NoDisplay)
}

pub(in crate::platform) fn convert_os_error(error: impl Display) -> Error {
    Error::Window(describe_os_error(error))
}

/// Removes the source location that winit puts before the message of an `OsError`.
fn describe_os_error(error: impl Display) -> String {
    let message = error.to_string();
    let cause = message.strip_prefix("os error at ").and_then(|rest| rest.split_once(": "));
    cause.map_or(&*message, |(_, cause)| cause).into()
}

/// Replaces a failure of every adapter with its cause, if the window system is the cause.
pub(in crate::platform) fn convert_adapter_error(
    #[allow(unused_variables)] window: &Window,
    error: GpuError,
) -> Error {
    #[cfg(target_os = "linux")]
    if let GpuError::NoDevice(_) = error
        && let Some(depth @ ..24) = super::x11_connection::get_window_depth(window)
    {
        return Error::Window(format!(
            "the X screen has a color depth of {depth} bits, and the graphics drivers require 24"
        ));
    }
    error.into()
}

/// Sets the Wayland app id to the executable's name, as winit does for the X11 window class.
pub(in crate::platform) fn extend_attributes(attributes: WindowAttributes) -> WindowAttributes {
    #[cfg(target_os = "linux")]
    if let Some(name) = std::env::current_exe().ok().as_deref().and_then(|path| path.file_name()) {
        use winit::platform::wayland::WindowAttributesExtWayland;
        return attributes.with_name(name.to_string_lossy(), name.to_string_lossy());
    }
    attributes
}

/// Whether `pre_present_notify` makes the window system pace the redraws of `window`.
pub(in crate::platform) fn has_frame_callbacks(window: &Window) -> bool {
    window
        .window_handle()
        .is_ok_and(|handle| matches!(handle.as_raw(), RawWindowHandle::Wayland(_)))
}

pub(in crate::platform) fn query_size(window: &Window) -> UVec2 {
    <[u32; 2]>::from(window.inner_size()).into()
}
