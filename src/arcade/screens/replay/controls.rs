//! The timeline and the buttons under a replay.

use crate::arcade::ui::{self, NOTE_STYLE, SMALL_TEXT_SIZE, format_key_hint};
use crate::games::{format_time, palette};
use crate::host::{Bindings, InputAction};
use crate::{Button, Color, Paint, Rect, Scene, TICKS_PER_SECOND, TextStyle, Vec2, vec2};

/// Each button's action, and its key in a hint.
const BUTTONS: [(InputAction, &str); 6] = [
    (InputAction::Back, "{back}"),
    (InputAction::Game(Button::Left), "←"),
    (InputAction::Pause, "{pause}"),
    (InputAction::Game(Button::Right), "→"),
    (InputAction::Game(Button::Down), "↓"),
    (InputAction::Game(Button::Up), "↑"),
];

/// What the controls show.
pub(super) struct PlaybackStatus {
    pub tick: u32,
    /// Differs from `tick` while a seek is in progress.
    pub target_tick: u32,
    pub last_tick: u32,
    pub speed: f64,
    pub is_paused: bool,
    pub is_at_end: bool,
}

/// In canvas units.
pub(super) struct ControlsLayout {
    pub area: Rect,
    timeline: Rect,
    row_height: f32,
}

impl ControlsLayout {
    pub(super) fn new(pixels: Rect) -> Self {
        let canvas = ui::get_canvas(pixels);
        let row_height = if ui::is_portrait(canvas) { 42.0 } else { 19.0 };
        let area =
            Rect { min: vec2(0.0, (canvas.max.y - 2.0 * row_height).floor()), max: canvas.max };
        let timeline = Rect::new(
            area.min + vec2(54.0, (row_height / 2.0).floor() - 2.0),
            vec2(area.size().x - 152.0, 4.0),
        );
        Self { area, timeline, row_height }
    }

    pub(super) fn is_on_timeline(&self, point: Vec2) -> bool {
        Rect::centered(self.timeline.center(), vec2(self.timeline.size().x + 16.0, self.row_height))
            .contains(point)
    }

    /// From 0 to 1, for any `point`.
    pub(super) fn get_timeline_fraction(&self, point: Vec2) -> f32 {
        ((point.x - self.timeline.min.x) / self.timeline.size().x).clamp(0.0, 1.0)
    }

    pub(super) fn find_button(&self, point: Vec2) -> Option<InputAction> {
        (0..BUTTONS.len())
            .find(|&index| self.get_button_area(index).contains(point))
            .map(|index| BUTTONS[index].0)
    }

    fn get_button_area(&self, index: usize) -> Rect {
        let size = vec2(self.area.size().x / BUTTONS.len() as f32, self.row_height);
        Rect::new(self.area.min + size * vec2(index as f32, 1.0), size)
    }

    pub(super) fn draw(
        &self,
        scene: &mut Scene,
        status: &PlaybackStatus,
        pointer: Vec2,
        keys: &Bindings,
    ) {
        let (timeline, y) = (self.timeline, self.timeline.center().y);
        let get_x = |tick: u32| {
            timeline.min.x + timeline.size().x * tick as f32 / status.last_tick.max(1) as f32
        };
        scene.fill(self.area, palette::VOID);
        scene.fill(timeline, palette::SLATE);
        let played = Rect { min: timeline.min, max: timeline.max.with_x(get_x(status.tick)) };
        scene.rounded_rect(played.grown(2.0), 4.0, Paint::additive(palette::CYAN.alpha(0.25)));
        scene.fill(played, palette::CYAN);
        scene.disc(vec2(get_x(status.target_tick), y), 4.5, Color::WHITE);
        let (left, right) =
            (TextStyle::left().size(SMALL_TEXT_SIZE), TextStyle::right().size(SMALL_TEXT_SIZE));
        let [time, duration] =
            [status.tick, status.last_tick].map(|tick| format_time(tick / TICKS_PER_SECOND));
        scene.text(vec2(timeline.min.x - 8.0, y), time, right);
        scene.text(vec2(timeline.max.x + 8.0, y), duration, left);
        scene.text(
            vec2(self.area.max.x - 4.0, y),
            format_args!("x{}", status.speed),
            right.color(palette::GOLD),
        );

        let (play_label, play_key) = match status {
            PlaybackStatus { is_at_end: true, .. } => ("Again", "{action}"),
            PlaybackStatus { is_paused: true, .. } => ("Play", "{pause}"),
            _ => ("Pause", "{pause}"),
        };
        let labels = ["Menu", "-5 s", play_label, "+5 s", "Slow", "Fast"];
        for (index, (label, (action, key))) in labels.into_iter().zip(BUTTONS).enumerate() {
            let area = self.get_button_area(index);
            let color = if area.contains(pointer) { palette::CYAN } else { palette::SLATE };
            scene.rounded_outline(area.grown(-2.0), 3.0, 1.0, color);
            let key =
                format_key_hint(if action == InputAction::Pause { play_key } else { key }, keys);
            let hint = format!("{key}: {label}");
            let fits = (hint.chars().count() + 1) as f32 * SMALL_TEXT_SIZE <= area.size().x;
            scene.text(area.center(), if fits { &hint } else { label }, NOTE_STYLE);
        }
    }
}
