//! The events on `window` through which the program and its page communicate.
//!
//! `docs/browser.md` lists them, and `web/site/page.js` handles them.

use std::fmt::Display;
use std::sync::Once;
use std::sync::atomic::{AtomicBool, Ordering};

use wasm_bindgen::prelude::*;
use web_sys::js_sys::{Object, Reflect};
use web_sys::{CustomEvent, CustomEventInit, Document, EventTarget, Window, console};

use super::console::install_logger;

static HAS_STOPPED: AtomicBool = AtomicBool::new(false);

pub(crate) fn get_window() -> Window {
    web_sys::window().expect("quadcade runs in a page, not in a worker")
}

pub(crate) fn get_document() -> Document {
    get_window().document().expect("a window has a document")
}

/// Calls `listener` for each event of `event_type`, in the capture phase, for the life of the page.
pub(crate) fn add_listener<E: JsCast>(
    target: &EventTarget,
    event_type: &str,
    mut listener: impl FnMut(E) + 'static,
) {
    let listener = move |event: JsValue| listener(event.unchecked_into());
    let listener = Closure::<dyn FnMut(JsValue)>::new(listener).into_js_value();
    _ = target.add_event_listener_with_callback_and_bool(
        event_type,
        listener.unchecked_ref(),
        true,
    );
}

/// Dispatches `quadcade:NAME`, with an object of `fields` as its `detail`.
pub(crate) fn dispatch_event(name: &str, fields: &[(&str, JsValue)]) {
    let (detail, options) = (Object::new(), CustomEventInit::new());
    for (key, value) in fields {
        _ = Reflect::set(&detail, &JsValue::from_str(key), value);
    }
    options.set_detail(&detail);
    let event = CustomEvent::new_with_event_init_dict(&format!("quadcade:{name}"), &options);
    _ = event.and_then(|event| get_window().dispatch_event(&event));
}

/// Sends log records and panics to the page.
pub(super) fn install_hooks() {
    static INSTALL: Once = Once::new();
    INSTALL.call_once(|| {
        install_logger();
        let previous_hook = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |info| {
            report_error(format_args!("the program {info}"));
            previous_hook(info);
        }));
    });
}

/// Runs `start`, and shows its error or its panic in the page.
pub(crate) fn run_reporting_errors<E: Display>(
    start: impl FnOnce() -> Result<(), E>,
) -> Result<(), E> {
    install_hooks();
    start().inspect_err(|error| report_error(error))
}

pub(crate) fn report_first_frame() {
    dispatch_event("ready", &[]);
}

/// Shows a problem that does not stop the program.
pub(crate) fn report_notice(message: impl Display) {
    let message = JsValue::from(message.to_string());
    console::warn_1(&message);
    dispatch_event("notice", &[("message", message)]);
}

/// Shows the reason that the program has stopped.
pub(crate) fn report_error(message: impl Display) {
    HAS_STOPPED.store(true, Ordering::Relaxed);
    let message = JsValue::from(message.to_string());
    console::error_1(&message);
    dispatch_event("error", &[("message", message)]);
}

pub(crate) fn report_exit(result: &Result<(), crate::Error>) {
    match result {
        Err(crate::Error::Gpu(crate::GpuError::DeviceFailed(_)))
            if super::graphics::reload_with_webgl() => {}
        Err(error) => report_error(error),
        Ok(()) if HAS_STOPPED.swap(true, Ordering::Relaxed) => {}
        Ok(()) => dispatch_event("exit", &[]),
    }
}

/// Whether the program has exited, failed or panicked. Timers outlive it.
pub(super) fn has_stopped() -> bool {
    HAS_STOPPED.load(Ordering::Relaxed)
}
