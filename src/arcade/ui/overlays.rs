//! What is drawn over a session: the countdown, the ending and its ranking.

use std::fmt::{self, Display};

use super::layout::{
    HEADING_TEXT_SIZE, MEDIUM_TEXT_SIZE, NOTE_STYLE, SMALL_TEXT_SIZE, fit_canvas, get_canvas,
};
use super::panel::draw_neon_panel;
use crate::games::{ArcadeGame, Phase, palette};
use crate::{Color, Rect, Scene, TextStyle, Vec2, vec2};

const TEXT_STYLE: TextStyle = TextStyle::centered().size(SMALL_TEXT_SIZE).shadow();
/// The panel of the heading and the score, relative to the heading's centre.
pub const ENDING_AREA: Rect = Rect::new(Vec2::new(-122.0, -22.0), Vec2::new(244.0, 62.0));
/// The panel's distance from the collision, with room for the summary outside the panel.
const COLLISION_CLEARANCE: f32 = 48.0;

/// A run's position on its leaderboard.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ranking {
    /// The rules award no points.
    Unscored,
    Unranked,
    Ranked {
        best: Option<u64>,
        rank: Option<usize>,
    },
}

impl Ranking {
    pub fn get_color(self) -> Color {
        if matches!(self, Self::Ranked { best: Some(_), .. }) {
            palette::GREEN
        } else {
            palette::MIST
        }
    }
}

impl Display for Ranking {
    fn fmt(&self, output: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Self::Unscored => write!(output, "Free play: no points"),
            Self::Unranked => write!(output, "UNRANKED"),
            Self::Ranked { rank: Some(1), .. } => write!(output, "NEW BEST!"),
            Self::Ranked { best: Some(best), rank: Some(rank) } => {
                write!(output, "#{rank}   BEST {best}")
            }
            Self::Ranked { best: Some(best), .. } => write!(output, "BEST {best}"),
            Self::Ranked { best: None, .. } => write!(output, "No score yet"),
        }
    }
}

/// Draws 3, 2, 1 as `remaining_fraction` falls from 1 to 0.
pub fn draw_countdown(scene: &mut Scene, remaining_fraction: f32) {
    let position = get_canvas(scene.pixels()).size() * vec2(0.5, 0.17);
    scene.text(
        position,
        (remaining_fraction * 3.0).ceil(),
        TEXT_STYLE.size(2.0 * HEADING_TEXT_SIZE),
    );
}

/// Draws the heading and the score of a finished game. `collision` is in pixels.
pub fn draw_ending(scene: &mut Scene, world: &dyn ArcadeGame, collision: Option<Vec2>) {
    let panel = place_ending_panel(scene.pixels(), ENDING_AREA.size(), collision);
    draw_ending_panel(scene, world, panel);
}

/// Centres the heading, unless the panel would then leave the canvas or cover the pixel `collision`.
pub fn place_ending_panel(pixels: Rect, size: Vec2, collision: Option<Vec2>) -> Rect {
    let canvas = get_canvas(pixels);
    let create_panel = |center| Rect::centered(canvas.grown(-4.0).hold(center, size), size);
    let default_center = canvas.center() + ENDING_AREA.min + size / 2.0;
    let mut panel = create_panel(default_center);
    let Some(point) = collision.map(|pixel| fit_canvas(pixels).to_units(pixel)) else {
        return panel;
    };
    let measure_clearance =
        |panel: Rect| panel.gap(Rect::new(point, Vec2::ZERO)).min(COLLISION_CLEARANCE);
    let offset = size / 2.0 + COLLISION_CLEARANCE + 1.0;
    // Above, below, left and right. A small canvas may have room for none of them.
    for center in [
        default_center.with_y(point.y - offset.y),
        default_center.with_y(point.y + offset.y),
        default_center.with_x(point.x - offset.x),
        default_center.with_x(point.x + offset.x),
    ] {
        if measure_clearance(create_panel(center)) > measure_clearance(panel) {
            panel = create_panel(center);
        }
    }
    panel
}

/// Draws the heading and the score at the top of `area`.
pub fn draw_ending_panel(scene: &mut Scene, world: &dyn ArcadeGame, area: Rect) {
    let status = world.status();
    let (heading, color) = match status.phase {
        Phase::Playing => return,
        Phase::Lost => ("GAME OVER", Color::hex(0xFF0000)),
        Phase::Won => ("YOU WIN", palette::GREEN),
    };
    // Translucent, so that the fatal collision stays visible behind the text.
    draw_neon_panel(scene, area, color.mix(palette::MAGENTA, 0.25), 0.7);
    if let Some(summary) = world.describe_ending() {
        let style = NOTE_STYLE.color(palette::GOLD).backdrop(palette::VOID.alpha(0.8));
        let height = scene.measure_text(&summary, style).y;
        let y =
            if area.min.y > height + 10.0 { area.min.y - height - 2.0 } else { area.max.y + 10.0 };
        scene.text(vec2(area.center().x, y), summary, style);
    }
    let position = area.min - ENDING_AREA.min;
    scene.text(position, heading, TEXT_STYLE.size(HEADING_TEXT_SIZE).color(color));
    scene.text(
        position + Vec2::Y * 26.0,
        format_args!("SCORE {}", status.score),
        TEXT_STYLE.size(MEDIUM_TEXT_SIZE),
    );
}

/// Draws a progress bar in the bottom-left corner.
pub fn draw_progress(scene: &mut Scene, label: &str, fraction: f32) {
    let area = Rect::new(vec2(6.0, get_canvas(scene.pixels()).max.y - 30.0), vec2(104.0, 24.0));
    draw_neon_panel(scene, area, palette::CYAN, 0.94);
    let label = format_args!("{label} {:.0}%", 100.0 * fraction);
    scene.text(area.center() - Vec2::Y * 3.0, label, NOTE_STYLE.color(Color::WHITE));
    scene.fill(Rect::new(area.min + vec2(6.0, 17.0), vec2(92.0 * fraction, 3.0)), palette::CYAN);
}
