use std::collections::VecDeque;
use std::time::Duration;

use super::layout::{MARGIN, NOTE_STYLE, get_canvas};
use super::panel::{draw_centered_text, draw_neon_panel};
use crate::arcade::message::escape_controls;
use crate::games::palette;
use crate::{Rect, Scene, Vec2, vec2};

const MAX_CHARACTER_COUNT: usize = 432;
const MAX_WIDTH: f32 = 600.0;
/// The fraction of the window's height that the tallest HUD takes.
const HUD_HEIGHT_FRACTION: f32 = 0.18;
const MIN_DISPLAY_TIME: Duration = Duration::from_secs(3);
const TIME_PER_CHARACTER: Duration = Duration::from_millis(40);

/// Messages along the top of the window, one at a time.
#[derive(Debug, Default)]
pub struct Toasts {
    queue: VecDeque<String>,
    display_time: Duration,
}

impl Toasts {
    pub fn push(&mut self, message: &str) {
        let message =
            escape_controls(message).to_string().split_whitespace().collect::<Vec<_>>().join(" ");
        let message = message.chars().take(MAX_CHARACTER_COUNT).collect();
        if !self.queue.contains(&message) {
            self.queue.push_back(message);
        }
    }

    pub fn update(&mut self, elapsed: Duration) {
        self.display_time += elapsed;
        let is_expired = |message: &mut String| {
            self.display_time > MIN_DISPLAY_TIME + TIME_PER_CHARACTER * message.len() as u32
        };
        if self.queue.pop_front_if(is_expired).is_some() || self.is_empty() {
            self.display_time = Duration::ZERO;
        }
    }

    pub fn is_empty(&self) -> bool {
        self.queue.is_empty()
    }

    /// With `has_hud`, the message is below the top of the window, which a HUD occupies.
    pub fn draw(&self, scene: &mut Scene, has_hud: bool) {
        let Some(message) = self.queue.front() else { return };
        let (canvas, style) = (get_canvas(scene.pixels()), NOTE_STYLE.color(palette::GOLD));
        let text_size = scene
            .measure_text(message, style.wrap((canvas.size().x - 3.0 * MARGIN).min(MAX_WIDTH)));
        let size = text_size + Vec2::splat(1.5 * MARGIN);
        let top = if has_hud { (HUD_HEIGHT_FRACTION * canvas.size().y).floor() } else { 4.0 };
        let area = Rect::new(vec2(canvas.center().x - size.x / 2.0, top), size);
        draw_neon_panel(scene, area, palette::GOLD, 0.94);
        draw_centered_text(scene, area, message, style);
    }
}
