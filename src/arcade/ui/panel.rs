//! The neon panels, headings and text blocks of the screens.

use std::fmt::Display;

use super::layout::{HEADING_TEXT_SIZE, MARGIN, NOTE_STYLE, PageLayout, SMALL_TEXT_SIZE};
use crate::games::{Backdrop, GameId, Theme, palette};
use crate::{Color, Gradient, Paint, Rect, Scene, TextStyle, Vec2, vec2};

const GAME_COLORS: [Color; 6] = [
    palette::MAGENTA,
    palette::ORANGE,
    palette::GOLD,
    palette::GREEN,
    palette::CYAN,
    palette::VIOLET,
];

pub fn get_game_color(game: GameId) -> Color {
    GAME_COLORS[game as usize]
}

pub fn draw_panel(scene: &mut Scene, area: Rect, opacity: f32) {
    scene.fill(area, palette::VOID.alpha(opacity));
    scene.outline(area, 1.0, palette::SLATE);
}

/// A panel with a glowing border of `color`.
pub fn draw_neon_panel(scene: &mut Scene, area: Rect, color: Color, opacity: f32) {
    scene.rounded_rect(area, 4.0, palette::VOID.alpha(opacity));
    for (thickness, opacity) in [(7.0, 0.08), (3.5, 0.18), (1.0, 0.9)] {
        scene.rounded_outline(area, 4.0, thickness, Paint::additive(color.alpha(opacity)));
    }
}

/// Draws `text` nearly white, over a blurred copy in `color`. `style` gives the size and alignment.
pub fn draw_glowing_text(
    scene: &mut Scene,
    position: Vec2,
    text: impl Display,
    style: TextStyle,
    color: Color,
) {
    for (radius, opacity) in [(3.0, 0.07), (1.5, 0.2)] {
        for index in 0..8_u8 {
            let offset = Vec2::from_angle(f32::from(index) * std::f32::consts::FRAC_PI_4) * radius;
            scene.text(position + offset, &text, style.color(color.alpha(opacity)));
        }
    }
    scene.text(position, text, style.color(color.mix(Color::WHITE, 0.8)));
}

/// Draws `text` wrapped to the width of `area`, and moves the top of `area` below it. Lines that
/// do not fit are omitted.
pub fn draw_paragraph(scene: &mut Scene, area: &mut Rect, text: impl Display, color: Color) {
    let is_compact = area.size().x < 200.0;
    let style = TextStyle::left().size(SMALL_TEXT_SIZE).color(color).wrap(area.size().x);
    let style = style.line_spacing(if is_compact { 0.85 } else { 1.0 });
    let height = scene.measure_text(&text, style).y;
    if height <= area.size().y {
        scene.text(area.min + Vec2::Y * SMALL_TEXT_SIZE / 2.0, text, style);
        area.min.y += height + if is_compact { 6.0 } else { 12.0 };
    }
}

/// The background of a page's panel. `focus` is the point around which its grid is lit.
pub struct PanelStyle<'page> {
    pub color: Color,
    pub focus: Vec2,
    pub backdrop: &'page Backdrop,
}

impl PageLayout {
    /// Covers the stage, and returns the area inside its margins.
    pub fn clear_stage(&self, scene: &mut Scene) -> Rect {
        let Rect { min, max } = self.stage;
        scene.fill(self.stage, palette::VOID);
        scene.fill(self.stage, Gradient::linear(min, palette::PANEL, max, palette::VOID));
        self.stage.grown(-(0.04 * self.stage.size().x).max(MARGIN).floor())
    }

    /// Draws the panel with its `heading`, over whatever lies outside the stage.
    pub fn draw_panel(&self, scene: &mut Scene, heading: &str, style: PanelStyle) {
        let (panel, PanelStyle { color, focus, backdrop }) = (self.panel, style);
        scene.fill(panel, palette::VOID);
        scene.with_clip(panel, |scene| {
            for (center, color) in [
                (panel.min, palette::VIOLET.mix(color, 0.25).alpha(0.17)),
                (panel.max, palette::BLUE.alpha(0.2)),
            ] {
                let light = Gradient::radial(
                    center,
                    color,
                    0.8 * panel.size().max_element(),
                    Color::TRANSPARENT,
                );
                scene.fill(panel, Paint::additive(light));
            }
            let colors = [palette::BLUE.mix(palette::VOID, 0.35), color];
            let theme =
                Theme { colors, grid_spacing: 22.0, grid_bounds: Some(panel), trail_width: 0.0 };
            backdrop.draw_grid(scene, theme, focus, 1.0);
        });
        let (from, to) = match self.stage.min.x > 0.0 {
            true => (panel.min.with_x(panel.max.x), panel.max),
            false => (panel.min, panel.min.with_x(panel.max.x)),
        };
        for (thickness, opacity) in [(7.0, 0.1), (3.0, 0.25), (1.0, 1.0)] {
            scene.smooth_line(from, to, thickness, Paint::additive(color.alpha(opacity)));
        }
        let max_size = (self.header.size() / vec2(heading.len() as f32 + 0.5, 1.5)).min_element();
        let style = TextStyle::left().size(max_size.min(HEADING_TEXT_SIZE));
        draw_glowing_text(
            scene,
            vec2(self.header.min.x + 6.0, self.header.center().y + 1.0),
            heading,
            style,
            color,
        );
    }

    pub fn draw_footer(&self, scene: &mut Scene, hint: impl Display) {
        scene.fill(self.footer, palette::VOID);
        scene.fill(Rect::new(self.footer.min, vec2(self.footer.size().x, 1.0)), palette::PANEL);
        draw_centered_text(scene, self.footer, hint, NOTE_STYLE);
    }
}

/// Draws small `text`, wrapped and centred in `area`.
pub fn draw_centered_text(scene: &mut Scene, area: Rect, text: impl Display, style: TextStyle) {
    let style = style.wrap(area.size().x - MARGIN);
    let extra_height = scene.measure_text(&text, style).y - SMALL_TEXT_SIZE;
    scene.text(area.center() - Vec2::Y * extra_height / 2.0, text, style);
}
