//! The operations under `file`, on a browser's `localStorage`. A path is a key.

use std::io::{self, Cursor, ErrorKind, Write};
use std::path::{Path, PathBuf};

use wasm_bindgen::{JsCast, JsValue};
use web_sys::{DomException, Storage};

/// Keys start with the application's id.
pub(super) fn find_base_directories() -> Option<(PathBuf, PathBuf)> {
    Some(Default::default())
}

pub(super) fn exists(path: &Path) -> bool {
    open_file(path).is_ok()
}

pub(super) fn open_file(path: &Path) -> io::Result<Cursor<String>> {
    let text = get_storage()?.get_item(&path.to_string_lossy()).map_err(convert_exception)?;
    text.map(Cursor::new).ok_or(ErrorKind::NotFound.into())
}

pub(super) fn replace_file(
    path: &Path,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    let mut bytes = Vec::new();
    write(&mut bytes)?;
    let text = String::from_utf8(bytes).map_err(io::Error::other)?;
    get_storage()?.set_item(&path.to_string_lossy(), &text).map_err(convert_exception)
}

pub(super) fn remove_file(path: &Path) -> io::Result<()> {
    get_storage()?.remove_item(&path.to_string_lossy()).map_err(convert_exception)
}

pub(super) fn check_writable(_: &Path) -> io::Result<()> {
    get_storage().map(drop)
}

pub(super) use {check_writable as create_directory, check_writable as lock_shared};
// A browser has no synchronous lock. A tab's read and write run in one task, without interruption.
pub(super) use check_writable as lock_exclusive;

fn get_storage() -> io::Result<Storage> {
    let storage = web_sys::window().map_or(Ok(None), |window| window.local_storage());
    storage.map_err(convert_exception)?.ok_or_else(|| convert_exception(JsValue::NULL))
}

fn convert_exception(exception: JsValue) -> io::Error {
    match exception.dyn_ref().map(DomException::name).as_deref() {
        Some("QuotaExceededError") => {
            io::Error::new(ErrorKind::StorageFull, "the browser's storage for this site is full")
        }
        _ => io::Error::new(ErrorKind::PermissionDenied, "the browser denies this site storage"),
    }
}
