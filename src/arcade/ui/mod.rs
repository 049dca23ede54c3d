//! The widgets and overlays that the screens draw.

mod key_hint;
mod layout;
mod list;
mod metrics_overlay;
pub mod overlays;
mod panel;
mod toasts;

pub(super) use key_hint::{format_key, format_key_hint};
pub(super) use layout::{
    MARGIN, NOTE_STYLE, SMALL_TEXT_SIZE, fit_row_height, get_canvas, is_portrait,
};
pub use layout::{PageLayout, fit_canvas};
pub use list::get_row_area;
pub(super) use list::{List, ListRow, MenuAction};
pub use metrics_overlay::MetricsOverlay;
pub(super) use panel::{
    PanelStyle, draw_centered_text, draw_glowing_text, draw_neon_panel, draw_paragraph,
    get_game_color,
};
pub(super) use toasts::Toasts;
