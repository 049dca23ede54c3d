//! Keeps Xlib from terminating the process when the X connection is lost.
//!
//! Xlib calls `exit` on an I/O error unless both of its handlers are replaced, and winit exposes
//! neither.
#![allow(unsafe_code)]

use std::ffi::{c_int, c_void};
use std::ptr::{self, NonNull};
use std::sync::atomic::{AtomicBool, Ordering};

use libloading::Library;
use winit::event_loop::EventLoop;
use winit::raw_window_handle::{HasDisplayHandle, RawDisplayHandle};

type Display = NonNull<c_void>;
type IoErrorHandler = extern "C" fn(Display) -> c_int;
type ExitHandler = extern "C" fn(Display, *mut c_void);
// The prototypes in Xlib.h.
type XSetIOErrorHandler = unsafe extern "C" fn(IoErrorHandler) -> Option<IoErrorHandler>;
type XSetIOErrorExitHandler = unsafe extern "C" fn(Display, ExitHandler, *mut c_void);
type XPending = unsafe extern "C" fn(Display) -> c_int;
type XSync = unsafe extern "C" fn(Display, c_int) -> c_int;

/// winit opens one display for the lifetime of the process.
static IS_CONNECTION_LOST: AtomicBool = AtomicBool::new(false);

pub(super) struct ConnectionMonitor {
    display: Display,
    pending: XPending,
    sync: XSync,
    _library: Library,
}

impl ConnectionMonitor {
    /// `None` on Wayland, and before libX11 1.7, which added `XSetIOErrorExitHandler`.
    pub(super) fn install<T>(event_loop: &EventLoop<T>) -> Option<Self> {
        let RawDisplayHandle::Xlib(handle) = event_loop.display_handle().ok()?.as_raw() else {
            return None;
        };
        let display = handle.display?;
        // SAFETY: winit has loaded this library already, so no initializer runs. The types match
        // Xlib.h, `display` is open, and the handlers ignore their arguments and cannot unwind.
        unsafe {
            let library = Library::new("libX11.so.6").ok()?;
            let pending = *library.get::<XPending>(b"XPending").ok()?;
            let sync = *library.get::<XSync>(b"XSync").ok()?;
            let set_handler = *library.get::<XSetIOErrorHandler>(b"XSetIOErrorHandler").ok()?;
            let set_exit_handler = *library
                .get::<XSetIOErrorExitHandler>(b"XSetIOErrorExitHandler")
                .inspect_err(|error| log::warn!("a lost X connection will be fatal: {error}"))
                .ok()?;
            set_exit_handler(display, record_connection_loss, ptr::null_mut());
            set_handler(ignore_io_error);
            Some(Self { display, pending, sync, _library: library })
        }
    }

    /// Reads from the connection without blocking. Any events stay queued for winit.
    pub(super) fn is_lost(&self) -> bool {
        // SAFETY: as in `synchronize`.
        unsafe { (self.pending)(self.display) };
        IS_CONNECTION_LOST.load(Ordering::Relaxed)
    }

    /// Makes a round trip, which detects a loss even while events are queued.
    pub(super) fn synchronize(&self) {
        // SAFETY: `_library` keeps `sync` loaded. winit stores the display in a static and never
        // closes it, and `Self` is not `Send`, so this is the event loop's thread.
        unsafe { (self.sync)(self.display, 0) };
    }
}

/// The process-wide handler. Xlib then calls the display's exit handler, so any other display
/// still exits.
extern "C" fn ignore_io_error(_: Display) -> c_int {
    0
}

extern "C" fn record_connection_loss(_: Display, _: *mut c_void) {
    IS_CONNECTION_LOST.store(true, Ordering::Relaxed);
}

/// `name` must be a window system library that winit is about to load.
pub(super) fn can_load_library(name: &'static str) -> bool {
    // SAFETY: winit runs the same initializers. The library is never unloaded, so no finalizer runs.
    unsafe { Library::new(name) }.map(std::mem::forget).is_ok()
}
