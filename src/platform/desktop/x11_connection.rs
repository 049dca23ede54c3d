//! Additional X connections, for requests that winit has no API for.

use winit::raw_window_handle::{HasWindowHandle, RawWindowHandle};
use winit::window::Window;
use x11rb::protocol::xproto::{self, ConnectionExt};
use x11rb::rust_connection::RustConnection;

/// A new connection to the server of `window`, and its id. `None` if it is not an X11 window.
///
/// Waiting for replies on winit's own connection could delay its events.
pub(super) fn open_connection(window: &Window) -> Option<(RustConnection, xproto::Window)> {
    let RawWindowHandle::Xlib(handle) = window.window_handle().ok()?.as_raw() else { return None };
    let (connection, _) = RustConnection::connect(None).ok()?;
    Some((connection, handle.window as xproto::Window))
}

pub(super) fn get_window_depth(window: &Window) -> Option<u8> {
    let (connection, window) = open_connection(window)?;
    Some(connection.get_geometry(window).ok()?.reply().ok()?.depth)
}
