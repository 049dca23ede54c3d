//! The title card, the pause menu and the game-over menu.

use crate::arcade::session::PlayOptions;
use crate::arcade::ui::overlays::{self, ENDING_AREA, Ranking};
use crate::arcade::ui::{
    self, ListRow, MARGIN, NOTE_STYLE, PageLayout, PanelStyle, SMALL_TEXT_SIZE, format_key_hint,
};
use crate::games::{ArcadeGame, Backdrop, palette};
use crate::host::Bindings;
use crate::{Color, Rect, Scene, TextStyle, Vec2, vec2};

const PAUSE_HEADER_HEIGHT: f32 = 34.0;
const RANKING_HEIGHT: f32 = 18.0;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Command {
    Start,
    Resume,
    Restart,
    Settings,
    Step,
    PlayAgain,
    SaveClip,
    Leave,
}

pub(super) const TITLE_COMMANDS: &[Command] = &[Command::Start, Command::Leave];
pub(super) const PAUSE_COMMANDS: &[Command] =
    &[Command::Resume, Command::Restart, Command::Settings, Command::Step, Command::Leave];

pub(super) fn list_game_over_commands(has_clip: bool) -> &'static [Command] {
    match has_clip {
        true => &[Command::PlayAgain, Command::SaveClip, Command::Leave],
        false => &[Command::PlayAgain, Command::Leave],
    }
}

pub(super) fn create_rows(commands: &[Command], ranking: Ranking, keys: &Bindings) -> Vec<ListRow> {
    let create_row = |command: &Command| {
        let (label, hint) = match command {
            Command::Start => ("Start", "{action}"),
            Command::Resume => ("Resume", "{pause}"),
            Command::Restart => ("Restart", ""),
            Command::Settings => ("Settings", ""),
            Command::Step if matches!(ranking, Ranking::Ranked { .. }) => ("Step", "can unrank"),
            Command::Step => ("Step", "one tick"),
            Command::PlayAgain => ("Play again", ""),
            Command::SaveClip => ("Save the last ten seconds", ""),
            Command::Leave => ("Menu", "{back}"),
        };
        ListRow::new(label).with_detail(format_key_hint(hint, keys))
    };
    commands.iter().map(create_row).collect()
}

pub(super) fn get_title_layout(pixels: Rect) -> PageLayout {
    PageLayout::for_title_card(pixels, TITLE_COMMANDS.len())
}

/// Draws the panel beside the game, which the caller has drawn on the stage.
pub(super) fn draw_title_card(
    scene: &mut Scene,
    options: &PlayOptions,
    ranking: Ranking,
    keys: &Bindings,
) {
    let (layout, game, description) =
        (get_title_layout(scene.pixels()), options.rules.game(), options.rules.description());
    let style = PanelStyle {
        color: ui::get_game_color(game),
        focus: layout.rows.center(),
        backdrop: &Backdrop::STILL,
    };
    layout.draw_panel(scene, game.title(), style);
    let mut area = Rect { min: layout.card.min + vec2(6.0, 2.0), max: layout.card.max };
    ui::draw_paragraph(scene, &mut area, description.goal.replace('\n', " "), Color::WHITE);
    let controls = format!("{}\n{{pause}}: pause", description.controls.replace("   ", "\n"));
    ui::draw_paragraph(scene, &mut area, format_key_hint(&controls, keys), palette::CYAN);
    ui::draw_paragraph(scene, &mut area, ranking, ranking.get_color());
    ui::draw_paragraph(scene, &mut area, format_args!("{} rules", options.mode), palette::MIST);
}

pub(super) fn get_pause_rows_area(pixels: Rect) -> Rect {
    let (canvas, row_count) = (ui::get_canvas(pixels), PAUSE_COMMANDS.len());
    let row_height =
        ui::fit_row_height(canvas, canvas.size().y - PAUSE_HEADER_HEIGHT - 6.0 * MARGIN, row_count);
    Rect::centered(
        canvas.center() + Vec2::Y * (PAUSE_HEADER_HEIGHT - MARGIN) / 2.0,
        vec2(232.0, row_height * row_count as f32),
    )
}

pub(super) fn draw_pause_panel(
    scene: &mut Scene,
    has_selection: bool,
    is_stalled: bool,
    keys: &Bindings,
) {
    let rows = get_pause_rows_area(scene.pixels());
    scene.fill(ui::get_canvas(scene.pixels()), palette::VOID.alpha(0.35));
    let panel = Rect { min: rows.min - vec2(MARGIN, PAUSE_HEADER_HEIGHT), max: rows.max + MARGIN };
    ui::draw_neon_panel(scene, panel, palette::CYAN, 0.88);
    let hint = if is_stalled {
        "The machine stalled.   {action}: resume"
    } else if has_selection {
        "↑↓: choose   {action}: select"
    } else {
        "↑↓: choose   {action}: step"
    };
    let hint_style = NOTE_STYLE.backdrop(palette::VOID.alpha(0.8));
    scene.text(vec2(panel.center().x, panel.max.y + 10.0), format_key_hint(hint, keys), hint_style);
    let position = vec2(panel.center().x, panel.min.y + PAUSE_HEADER_HEIGHT / 2.0 + 1.0);
    ui::draw_glowing_text(
        scene,
        position,
        "PAUSED",
        TextStyle::centered().size(2.0 * SMALL_TEXT_SIZE),
        palette::CYAN,
    );
}

/// Small and at the top, so that single steps stay visible.
pub(super) fn draw_step_hint(scene: &mut Scene, keys: &Bindings) {
    let area = Rect::sized(vec2(ui::get_canvas(scene.pixels()).size().x, 36.0));
    let hint = format_key_hint("PAUSED\n{action}: step  {pause}: resume  {back}: menu", keys);
    ui::draw_centered_text(
        scene,
        area,
        hint,
        NOTE_STYLE.color(palette::GOLD).backdrop(palette::VOID.alpha(0.8)),
    );
}

/// The button that pauses a game for a player who uses only the pointer.
pub(super) fn get_pause_button_area(pixels: Rect) -> Rect {
    Rect::new(vec2(ui::get_canvas(pixels).max.x - 26.0, 4.0), Vec2::splat(22.0))
}

pub(super) fn draw_pause_button(scene: &mut Scene) {
    let area = get_pause_button_area(scene.pixels());
    ui::draw_neon_panel(scene, area, palette::SLATE, 0.6);
    for offset_x in [-3.0, 3.0] {
        scene.fill(
            Rect::centered(area.center() + Vec2::X * offset_x, vec2(3.0, 10.0)),
            palette::MIST,
        );
    }
}

pub(super) struct GameOverLayout {
    panel: Rect,
    pub rows: Rect,
}

impl GameOverLayout {
    /// `collision` is in pixels.
    pub(super) fn new(pixels: Rect, row_count: usize, collision: Option<Vec2>) -> Self {
        let canvas = ui::get_canvas(pixels);
        let rows_height = row_count as f32 * if ui::is_portrait(canvas) { 38.0 } else { 18.0 };
        let size = ENDING_AREA.size() + Vec2::Y * (RANKING_HEIGHT + rows_height + 6.0);
        let panel = overlays::place_ending_panel(pixels, size, collision);
        Self {
            panel,
            rows: Rect { min: vec2(panel.min.x, panel.max.y - rows_height - 12.0), max: panel.max }
                .grown(-6.0),
        }
    }

    pub(super) fn draw_panel(&self, scene: &mut Scene, world: &dyn ArcadeGame, ranking: Ranking) {
        overlays::draw_ending_panel(scene, world, self.panel);
        if !matches!(ranking, Ranking::Ranked { best: None, .. }) {
            let position =
                vec2(self.panel.center().x, self.panel.min.y + ENDING_AREA.size().y + 4.0);
            scene.text(position, ranking, NOTE_STYLE.color(ranking.get_color()).shadow());
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn game_over_panel_is_clear_of_any_collision() {
        for size in [vec2(1280.0, 720.0), vec2(800.0, 600.0), vec2(390.0, 844.0)] {
            let (pixels, canvas) = (Rect::sized(size), ui::get_canvas(Rect::sized(size)));
            for index in 0..21 * 21_u16 {
                let point = canvas.size() * vec2((index % 21).into(), (index / 21).into()) / 20.0;
                let panel =
                    GameOverLayout::new(pixels, 3, Some(ui::fit_canvas(pixels).to_pixels(point)))
                        .panel;
                assert!(!panel.contains(point), "{point} at {size}");
                assert_eq!(panel.intersection(canvas), panel, "{point} at {size}");
            }
        }
    }
}
