//! The canvas's size, and which keys it takes from the browser.

use glam::{UVec2, ivec2};
use wasm_bindgen::JsCast;
use web_sys::{Event, HtmlCanvasElement, KeyboardEvent};
use winit::platform::web::{WindowAttributesExtWebSys, WindowExtWebSys};
use winit::window::{Window, WindowAttributes};

use super::page::{add_listener, get_document};

/// Reload, the address bar, fullscreen and the developer tools. The app never receives these.
const BROWSER_KEYS: [&str; 4] = ["F5", "F6", "F11", "F12"];

/// Uses the page's `<canvas id="quadcade">`, or appends a canvas to its body.
pub(in crate::platform) fn extend_attributes(attributes: WindowAttributes) -> WindowAttributes {
    let document = get_document();
    if document.title().is_empty() {
        document.set_title(&attributes.title);
    }
    let canvas = document.get_element_by_id("quadcade").and_then(|element| element.dyn_into().ok());
    // winit would prevent every default action, including the browser's shortcuts.
    attributes.with_canvas(canvas).with_append(true).with_prevent_default(false).with_active(false)
}

pub(super) fn get_canvas(window: &Window) -> HtmlCanvasElement {
    window.canvas().expect("the window is used on the main thread")
}

/// Keeps input from scrolling or zooming the page, and focuses the canvas.
pub(super) fn capture_input(canvas: &HtmlCanvasElement) {
    let style = canvas.style();
    _ = style.set_property("touch-action", "none");
    add_listener(canvas, "keydown", |event: KeyboardEvent| {
        if BROWSER_KEYS.contains(&event.key().as_str()) {
            event.stop_immediate_propagation();
        } else if !(event.ctrl_key() || event.meta_key() || event.alt_key()) {
            event.prevent_default();
        }
    });
    add_listener(canvas, "contextmenu", |event: Event| event.prevent_default());
    // After winit has added its listeners, so that it sees the focus event.
    _ = canvas.focus();
}

/// The canvas's size in device pixels.
pub(in crate::platform) fn query_size(window: &Window) -> UVec2 {
    let observed: UVec2 = <[u32; 2]>::from(window.inner_size()).into();
    let canvas = get_canvas(window);
    let css_size = ivec2(canvas.client_width(), canvas.client_height()).as_vec2();
    let pixel_ratio = window.scale_factor() as f32;
    let estimated = css_size * pixel_ratio;
    // The observed size is exact, but is zero before the first layout, and ignores a pixel ratio
    // that the developer tools emulate.
    let is_plausible = observed.as_vec2().abs_diff_eq(estimated, pixel_ratio + 1.0);
    if is_plausible { observed } else { estimated.round().as_uvec2() }
}
