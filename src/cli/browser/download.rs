use web_sys::js_sys::Uint8Array;

use crate::platform::web::page;

/// Has the page offer `bytes` as a file.
pub(super) fn download_file(file_name: &str, bytes: &[u8]) {
    page::dispatch_event(
        "download",
        &[("name", file_name.into()), ("bytes", Uint8Array::from(bytes).into())],
    );
}
