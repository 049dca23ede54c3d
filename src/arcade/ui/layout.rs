//! The canvas that every screen draws on, and its division into a panel and a stage.

use crate::games::palette;
use crate::{Rect, TextStyle, Vec2, View, vec2};

/// The side of a glyph, and so the least size of text.
pub const SMALL_TEXT_SIZE: f32 = 8.0;
pub const MEDIUM_TEXT_SIZE: f32 = 12.0;
pub const HEADING_TEXT_SIZE: f32 = 3.0 * SMALL_TEXT_SIZE;
pub const MARGIN: f32 = 8.0;

pub const NOTE_STYLE: TextStyle = TextStyle::centered().size(SMALL_TEXT_SIZE).color(palette::MIST);

/// The canvas is magnified only while its long and short sides stay at least this large.
const MIN_SCALED_SIDES: Vec2 = Vec2::new(400.0, 270.0);
const PORTRAIT_CARD_HEIGHT: f32 = 132.0;

/// A view of all of `pixels` at an integer scale, so that text has the size that the layout gives
/// it. Its size in units follows the window's shape.
pub fn fit_canvas(pixels: Rect) -> View {
    View::fit(get_canvas(pixels), pixels)
}

/// The area of `fit_canvas`, in its units.
pub fn get_canvas(pixels: Rect) -> Rect {
    let size = pixels.size().max(Vec2::ONE);
    let scale = (vec2(size.max_element(), size.min_element()) / MIN_SCALED_SIDES).min_element();
    Rect::sized(size / scale.floor().max(1.0))
}

pub fn is_portrait(canvas: Rect) -> bool {
    canvas.size().y > 1.1 * canvas.size().x
}

/// The height of each of `row_count` rows in `available_height`. Portrait rows are for fingers.
pub fn fit_row_height(canvas: Rect, available_height: f32, row_count: usize) -> f32 {
    let max_height = if is_portrait(canvas) { 42.0 } else { 28.0 };
    (available_height / row_count as f32).floor().clamp(1.0, max_height)
}

/// A panel of rows, and a stage for a game or for details: side by side, or in portrait one above
/// the other.
#[derive(Clone, Copy, Debug)]
pub struct PageLayout {
    pub panel: Rect,
    pub stage: Rect,
    pub header: Rect,
    /// Text between the header and the rows. It is empty on a menu page.
    pub card: Rect,
    pub rows: Rect,
    /// The key hints. It is empty on a title card.
    pub footer: Rect,
}

impl PageLayout {
    pub fn for_menu(pixels: Rect, row_count: usize) -> Self {
        Self::new(get_canvas(pixels), row_count, false)
    }

    pub fn for_title_card(pixels: Rect, row_count: usize) -> Self {
        Self::new(get_canvas(pixels), row_count, true)
    }

    fn new(canvas: Rect, row_count: usize, has_card: bool) -> Self {
        let Vec2 { x: width, y: height } = canvas.size();
        let create_band = |right: f32, top: f32, bottom: f32| Rect {
            min: vec2(MARGIN, top),
            max: vec2(right - MARGIN, bottom),
        };
        let footer_height = if has_card {
            0.0
        } else if width < 470.0 {
            26.0
        } else {
            18.0
        };
        let header_height = (0.14 * height).clamp(26.0, 52.0).floor();
        let bottom = (height - footer_height).floor();
        let footer = Rect { min: vec2(0.0, bottom), max: canvas.max };
        let rows_bottom = bottom - if height < 260.0 { 2.0 } else { MARGIN };
        let fit_rows = |available_height| {
            fit_row_height(canvas, available_height, row_count) * row_count as f32
        };
        if is_portrait(canvas) {
            let rows_top = rows_bottom - fit_rows(0.52 * height);
            let card_top = rows_top - if has_card { PORTRAIT_CARD_HEIGHT } else { 0.0 };
            let panel_top = card_top - header_height;
            return Self {
                panel: Rect { min: vec2(0.0, panel_top), max: vec2(width, bottom) },
                stage: Rect::sized(vec2(width, panel_top)),
                header: create_band(width, panel_top, card_top),
                card: create_band(width, card_top, rows_top),
                rows: create_band(width, rows_top, rows_bottom),
                footer,
            };
        }
        let right = (0.41 * width).clamp(if has_card { 192.0 } else { 172.0 }, 290.0).floor();
        let rows_height =
            fit_rows(if has_card { 0.17 * height } else { rows_bottom - header_height });
        let rows_top = if has_card { rows_bottom - rows_height } else { header_height };
        Self {
            panel: Rect::sized(vec2(right, bottom)),
            stage: Rect { min: vec2(right, 0.0), max: vec2(width.max(right + 1.0), bottom) },
            header: create_band(right, 0.0, header_height),
            card: create_band(right, header_height, rows_top),
            rows: create_band(right, rows_top, rows_top + rows_height),
            footer,
        }
    }
}
