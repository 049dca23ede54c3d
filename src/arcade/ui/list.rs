use super::layout::{MEDIUM_TEXT_SIZE, SMALL_TEXT_SIZE, fit_canvas};
use crate::games::palette;
use crate::host::{AppEvent, FrameContext, InputAction, Sound};
use crate::{Button, Color, Gradient, Paint, Rect, Scene, TextStyle, Vec2, vec2};

const PADDING: f32 = 7.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MenuAction {
    Confirm,
    /// Left is -1 and right is 1.
    Adjust(i32),
    Back,
}

/// The content of a row of a `List`.
pub struct ListRow {
    label: String,
    /// Drawn between two arrows.
    value: Option<String>,
    /// Right-aligned, and omitted if it does not fit.
    detail: String,
    color: Color,
    is_enabled: bool,
}

impl ListRow {
    pub fn new(label: impl ToString) -> Self {
        Self {
            label: label.to_string(),
            value: None,
            detail: String::new(),
            color: palette::CYAN,
            is_enabled: true,
        }
    }

    pub fn with_value(self, value: impl ToString) -> Self {
        Self { value: Some(value.to_string()), ..self }
    }

    pub fn with_detail(self, detail: impl ToString) -> Self {
        Self { detail: detail.to_string(), ..self }
    }

    pub fn with_color(self, color: Color) -> Self {
        Self { color, ..self }
    }

    pub fn with_enabled(self, is_enabled: bool) -> Self {
        Self { is_enabled, ..self }
    }

    /// The area of the value and its arrows. Its width is constant where there is room, so that
    /// the arrows stay under the pointer.
    fn get_value_area(&self, area: Rect) -> Option<Rect> {
        let column_count =
            self.value.as_ref()?.len().max(if area.size().x < 200.0 { 3 } else { 7 });
        let width = (column_count + 3) as f32 * SMALL_TEXT_SIZE;
        Some(Rect { min: area.min.with_x(area.max.x - width - 4.0), max: area.max - Vec2::X * 4.0 })
    }

    fn fits_glyph_size(&self, area: Rect, glyph_size: f32) -> bool {
        let right = self.get_value_area(area).map_or(area.max.x, |value| value.min.x);
        area.min.x + 2.0 * PADDING + self.label.len() as f32 * glyph_size <= right
    }

    fn draw(&self, scene: &mut Scene, area: Rect, text_size: f32, is_selected: bool) {
        let (y, color) = (area.center().y, self.color);
        if is_selected {
            let bar = Rect::centered(
                area.center(),
                area.size() - Vec2::Y * (area.size().y / 8.0).floor(),
            );
            let light = Gradient::linear(
                bar.min,
                color.alpha(0.42),
                bar.min.with_x(bar.max.x),
                color.alpha(0.05),
            );
            scene.rounded_rect(bar, 3.0, palette::VOID.alpha(0.7));
            scene.rounded_rect(bar, 3.0, Paint::additive(light));
            scene.rounded_outline(bar, 3.0, 4.0, Paint::additive(color.alpha(0.16)));
            scene.rounded_outline(bar, 3.0, 1.0, color);
        }
        let label_color = if is_selected { Color::WHITE } else { color.mix(palette::MIST, 0.45) };
        let style = TextStyle::left().size(text_size).shadow();
        scene.text(
            vec2(area.min.x + PADDING, y),
            &self.label,
            style.color(label_color.alpha(if self.is_enabled { 1.0 } else { 0.4 })),
        );
        if let Some((value, area)) = self.value.as_ref().zip(self.get_value_area(area)) {
            let style = TextStyle::centered().size(SMALL_TEXT_SIZE).color(palette::CYAN);
            scene.text(vec2(area.min.x + 5.0, y), '←', style);
            scene.text(area.center(), value, style.color(Color::WHITE));
            scene.text(vec2(area.max.x - 5.0, y), '→', style);
        }
        let label_width = self.label.len() as f32 * scene.glyph_size(text_size);
        let detail_width = self.detail.chars().count() as f32 * SMALL_TEXT_SIZE;
        if label_width + detail_width + 2.5 * PADDING <= area.size().x {
            let style = TextStyle::right().size(SMALL_TEXT_SIZE).color(palette::GOLD);
            scene.text(vec2(area.max.x - PADDING, y), &self.detail, style);
        }
    }
}

/// A vertical menu, controlled by keyboard, gamepad, mouse or touch. Its rows share an area
/// equally.
#[derive(Debug, Default)]
pub struct List {
    /// `None` if no row is selected.
    pub cursor: Option<usize>,
    pointer: Option<Vec2>,
}

impl List {
    pub fn new(cursor: usize) -> Self {
        Self { cursor: Some(cursor), pointer: None }
    }

    /// The action that `event` requests on the selected row.
    pub fn handle_event(
        &mut self,
        event: &AppEvent,
        frame: &mut FrameContext,
        area: Rect,
        rows: &[ListRow],
    ) -> Option<MenuAction> {
        use InputAction::{Back, Game, Pause};
        let (previous_cursor, row_count) = (self.cursor, rows.len());
        let mut action = None;
        match *event {
            AppEvent::Press(Game(Button::Up)) => {
                self.cursor = Some((self.cursor.unwrap_or(0) + row_count - 1) % row_count)
            }
            AppEvent::Press(Game(Button::Down)) => {
                self.cursor = Some(self.cursor.map_or(0, |cursor| (cursor + 1) % row_count))
            }
            AppEvent::Press(Game(Button::Left)) => action = Some(MenuAction::Adjust(-1)),
            AppEvent::Press(Game(Button::Right)) => action = Some(MenuAction::Adjust(1)),
            AppEvent::Press(Game(Button::Action) | Pause) => action = Some(MenuAction::Confirm),
            AppEvent::Press(Back) => action = Some(MenuAction::Back),
            AppEvent::Pointer(pixel) => {
                self.pointer = Some(fit_canvas(frame.pixels).to_units(pixel));
                self.cursor = self.find_hovered_row(area, row_count).or(previous_cursor);
            }
            AppEvent::Press(Game(Button::Click)) => {
                let (index, pointer) = (self.find_hovered_row(area, row_count)?, self.pointer?);
                let value_area = rows[index].get_value_area(get_row_area(area, row_count, index));
                let is_decrement = value_area.is_some_and(|value| {
                    (value.min.x - 10.0..value.center().x - 8.0).contains(&pointer.x)
                });
                self.cursor = Some(index);
                action =
                    Some(if is_decrement { MenuAction::Adjust(-1) } else { MenuAction::Confirm });
            }
            _ => {}
        }
        match action {
            Some(MenuAction::Confirm) => frame.audio.push_command(Sound::Confirm.to_command()),
            None if self.cursor == previous_cursor => {}
            _ => frame.audio.push_command(Sound::Cursor.to_command()),
        }
        action
    }

    /// Draws every label at the largest size at which all fit.
    pub fn draw(&self, scene: &mut Scene, area: Rect, rows: &[ListRow]) {
        let row_height = area.size().y / rows.len() as f32;
        let fits = |size: &f32| {
            let glyph_size = scene.glyph_size(*size);
            1.55 * glyph_size <= row_height
                && rows.iter().all(|row| row.fits_glyph_size(area, glyph_size))
        };
        let max_size = if row_height > 30.0 { 2.0 * SMALL_TEXT_SIZE } else { MEDIUM_TEXT_SIZE };
        let text_size =
            [max_size, MEDIUM_TEXT_SIZE].into_iter().find(fits).unwrap_or(SMALL_TEXT_SIZE);
        for (index, row) in rows.iter().enumerate() {
            row.draw(
                scene,
                get_row_area(area, rows.len(), index),
                text_size,
                self.cursor == Some(index),
            );
        }
    }

    pub fn get_cursor_center(&self, area: Rect, row_count: usize) -> Vec2 {
        get_row_area(area, row_count, self.cursor.unwrap_or(0)).center()
    }

    pub fn find_hovered_row(&self, area: Rect, row_count: usize) -> Option<usize> {
        let pointer = self.pointer?;
        (0..row_count).find(|&index| get_row_area(area, row_count, index).contains(pointer))
    }
}

pub fn get_row_area(area: Rect, row_count: usize, index: usize) -> Rect {
    let size = area.size() / vec2(1.0, row_count as f32);
    Rect::new(area.min + Vec2::Y * size.y * index as f32, size)
}
