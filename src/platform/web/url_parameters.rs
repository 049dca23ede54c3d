//! The query string of the page's URL.

use std::fmt::Display;

use web_sys::UrlSearchParams;

use super::page::get_window;
use crate::Error;

pub(super) fn read_query() -> UrlSearchParams {
    let query = get_window().location().search().unwrap_or_default();
    UrlSearchParams::new_with_str(&query).expect("any string is a valid query")
}

/// The value of the parameter `name`, if the URL has it.
pub(crate) fn read_parameter<T, E: Display>(
    name: &str,
    parse: impl FnOnce(&str) -> Result<T, E>,
) -> Result<Option<T>, Error> {
    let Some(value) = read_query().get(name) else { return Ok(None) };
    parse(value.trim()).map(Some).map_err(|cause| Error::UrlParameter {
        name: name.into(),
        cause: format!("{cause:.300}", cause = cause.to_string()),
        value: format!("{value:.100}"),
    })
}

#[cfg(feature = "arcade")]
pub(crate) fn list_parameter_names() -> impl Iterator<Item = String> {
    read_query().keys().into_iter().filter_map(|name| name.ok()?.as_string())
}
