use std::collections::HashMap;
use std::io;
use std::path::PathBuf;
use std::pin::Pin;
use std::task::{Context, Poll, Waker};

use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::JsFuture;
use web_sys::Response;
use web_sys::js_sys::{self, Uint8Array};

use crate::storage::AssetSource;

enum Request {
    Pending(Pin<Box<dyn Future<Output = Result<Vec<u8>, String>>>>),
    /// Retained, so that a game that polls on every tick sends one request.
    Failed(String),
}

/// An [`AssetSource`] that fetches URLs relative to the page.
#[derive(Default)]
pub struct AssetDirectory {
    root: PathBuf,
    requests: HashMap<String, Request>,
}

impl AssetDirectory {
    /// Resolves every path in the URL `root`.
    pub fn new(root: impl Into<PathBuf>) -> Self {
        Self { root: root.into(), requests: HashMap::new() }
    }
}

impl Clone for AssetDirectory {
    fn clone(&self) -> Self {
        Self::new(&self.root)
    }
}

impl std::fmt::Debug for AssetDirectory {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.debug_struct("AssetDirectory").field("root", &self.root).finish_non_exhaustive()
    }
}

impl AssetSource for AssetDirectory {
    fn poll_bytes(&mut self, path: &str) -> Poll<io::Result<Vec<u8>>> {
        let request = self.requests.entry(path.into()).or_insert_with(|| {
            let segments = path.split('/').map(js_sys::encode_uri_component).map(String::from);
            let url = self.root.join(segments.collect::<PathBuf>());
            Request::Pending(Box::pin(fetch_bytes(url.to_string_lossy().into())))
        });
        let result = match request {
            Request::Failed(cause) => Err(cause.clone()),
            Request::Pending(future) => {
                std::task::ready!(future.as_mut().poll(&mut Context::from_waker(Waker::noop())))
            }
        };
        match &result {
            Ok(_) => _ = self.requests.remove(path),
            Err(cause) => *request = Request::Failed(cause.clone()),
        }
        Poll::Ready(result.map_err(io::Error::other))
    }
}

async fn fetch_bytes(url: String) -> Result<Vec<u8>, String> {
    let describe = |exception: JsValue| {
        format!("fetching {url} failed: {}", exception.unchecked_ref::<js_sys::Error>().message())
    };
    let window = web_sys::window().ok_or("assets can be fetched only in a page")?;
    let response = JsFuture::from(window.fetch_with_str(&url)).await.map_err(describe)?;
    let response: Response = response.unchecked_into();
    if !response.ok() {
        return Err(format!("fetching {url} returned HTTP status {}", response.status()));
    }
    let buffer = JsFuture::from(response.array_buffer().map_err(describe)?).await;
    Ok(Uint8Array::new(&buffer.map_err(describe)?).to_vec())
}
