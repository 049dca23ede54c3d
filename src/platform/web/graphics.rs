//! Selects WebGPU or WebGL2, and detects a lost WebGL context, which wgpu does not.

use std::cell::Cell;
use std::pin::Pin;
use std::rc::Rc;
use std::sync::Arc;
use std::task::{Context, Poll, Waker, ready};

use wasm_bindgen::JsCast;
use web_sys::{Event, WebGl2RenderingContext};
use wgpu::Backend;
use winit::event_loop::ActiveEventLoop;
use winit::window::Window;

use super::canvas::{capture_input, get_canvas};
use super::page::{add_listener, get_window};
use super::url_parameters::{read_parameter, read_query};
use crate::platform::Error;
use crate::render::{AdapterConstraints, GpuError, GpuOptions, PresentOptions, WindowRenderer};

type RendererResult = Result<(WindowRenderer, Backend), GpuError>;

thread_local! {
    /// The backend of the first device. A canvas can have only one kind of context.
    static CANVAS_BACKEND: Cell<Option<Backend>> = const { Cell::new(None) };
}

/// Opens graphics devices for the canvas.
pub(in crate::platform) struct Graphics {
    window: Arc<Window>,
    options: GpuOptions,
    forced_backend: Option<Backend>,
    request: Option<Pin<Box<dyn Future<Output = RendererResult>>>>,
    gl_context: Option<WebGl2RenderingContext>,
    /// Whether the context has been lost since the device was created, even if it is restored.
    was_context_lost: Rc<Cell<bool>>,
}

impl Graphics {
    pub(in crate::platform) fn new(
        _: &ActiveEventLoop,
        window: Arc<Window>,
        options: GpuOptions,
    ) -> Result<Self, Error> {
        let forced_backend = read_parameter("backend", parse_backend)?;
        let (canvas, was_context_lost) = (get_canvas(&window), Rc::new(Cell::new(false)));
        capture_input(&canvas);
        let flag = was_context_lost.clone();
        add_listener(&canvas, "webglcontextlost", move |event: Event| {
            // Without this, the browser does not restore the context.
            event.prevent_default();
            flag.set(true);
        });
        Ok(Self {
            window,
            options,
            forced_backend,
            request: None,
            gl_context: None,
            was_context_lost,
        })
    }

    /// Call it on each frame until it is ready.
    pub(in crate::platform) fn poll_renderer(
        &mut self,
        _: &AdapterConstraints,
        options: PresentOptions,
    ) -> Poll<Result<WindowRenderer, GpuError>> {
        if self.is_context_lost() {
            // Pending, not a failure: browsers can delay the restoration indefinitely.
            return Poll::Pending;
        }
        let request = self.request.get_or_insert_with(|| {
            let backend = CANVAS_BACKEND.get().or(self.forced_backend);
            Box::pin(request_renderer(backend, self.window.clone(), self.options.clone(), options))
        });
        let result = ready!(request.as_mut().poll(&mut Context::from_waker(Waker::noop())));
        self.request = None;
        let (renderer, backend) = result?;
        CANVAS_BACKEND.set(Some(backend));
        if backend == Backend::Gl {
            let context = get_canvas(&self.window).get_context("webgl2").ok().flatten();
            self.gl_context = context.map(JsCast::unchecked_into);
            self.was_context_lost.set(false);
        }
        Poll::Ready(Ok(renderer))
    }

    /// The error of a lost device or context.
    pub(in crate::platform) fn check_renderer(
        &self,
        renderer: &WindowRenderer,
    ) -> Result<(), GpuError> {
        if self.was_context_lost.get() || self.is_context_lost() {
            return Err(GpuError::from_cause("the WebGL context was lost"));
        }
        renderer.check_device()
    }

    fn is_context_lost(&self) -> bool {
        self.gl_context.as_ref().is_some_and(WebGl2RenderingContext::is_context_lost)
    }
}

fn parse_backend(name: &str) -> Result<Backend, &'static str> {
    match name.to_lowercase().as_str() {
        "webgpu" => Ok(Backend::BrowserWebGpu),
        "webgl" | "webgl2" => Ok(Backend::Gl),
        _ => Err("must be webgl or webgpu"),
    }
}

/// Tries `required_backend`, or without one WebGPU and then WebGL2.
async fn request_renderer(
    required_backend: Option<Backend>,
    window: Arc<Window>,
    options: GpuOptions,
    present_options: PresentOptions,
) -> RendererResult {
    let mut causes = Vec::new();
    for (backend, name) in [(Backend::BrowserWebGpu, "WebGPU"), (Backend::Gl, "WebGL2")] {
        if required_backend.is_none_or(|required| required == backend) {
            match WindowRenderer::request(backend, window.clone(), &options, present_options).await
            {
                Ok(renderer) => return Ok((renderer, backend)),
                Err(error) => causes.push(format!("{name}: {}", error.describe_cause())),
            }
        }
    }
    Err(GpuError::NoDevice(causes.join("; ")))
}

/// Reloads the page with `backend=webgl`, if it uses WebGPU by default. Returns whether it does.
pub(super) fn reload_with_webgl() -> bool {
    let query = read_query();
    if CANVAS_BACKEND.get() != Some(Backend::BrowserWebGpu) || query.has("backend") {
        return false;
    }
    query.set("backend", "webgl");
    get_window().location().replace(&format!("?{}", query.to_string())).is_ok()
}
