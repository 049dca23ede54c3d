//! The list of games, with an autopilot preview of the selected one.

use std::ops::ControlFlow;

use strum::VariantArray;

use super::page::{PageFrame, PageTransition, cycle_item};
use crate::arcade::screens::ScreenTransition;
use crate::arcade::session::{EffectSettings, SessionView};
use crate::arcade::ui::{self, List, ListRow, MARGIN, MenuAction, NOTE_STYLE, PageLayout};
use crate::arcade::{PlayOptions, Services};
use crate::games::{Backdrop, GameId, LeaderboardId, Mode, Rules};
use crate::host::{AppEvent, FixedTimestep, FrameContext, InputAction};
use crate::{Button, Color, Rect, Scene};

#[derive(Clone, Copy, PartialEq)]
enum Row {
    Game(GameId),
    Rules,
    Scores,
    Settings,
    Quit,
}

fn list_rows() -> impl Iterator<Item = Row> {
    let games = GameId::VARIANTS.iter().map(|&game| Row::Game(game));
    // A page cannot close itself.
    let quit = (!cfg!(target_arch = "wasm32")).then_some(Row::Quit);
    games.chain([Row::Rules, Row::Scores, Row::Settings]).chain(quit)
}

pub(super) struct HomePage {
    list: List,
    selected: LeaderboardId,
    previewed: Option<LeaderboardId>,
    pub preview: Option<SessionView>,
    timestep: FixedTimestep,
    /// The preview stops while the window is unfocused, to save CPU time.
    is_unfocused: bool,
    is_preview_hovered: bool,
    backdrop: Backdrop,
}

impl HomePage {
    pub(super) fn new(selected: LeaderboardId) -> Self {
        let list =
            List::new(list_rows().position(|row| row == Row::Game(selected.game)).unwrap_or(0));
        Self {
            list,
            selected,
            previewed: None,
            preview: None,
            timestep: FixedTimestep::default(),
            is_unfocused: false,
            is_preview_hovered: false,
            backdrop: Backdrop::default(),
        }
    }

    pub(super) fn handle_event(
        &mut self,
        event: &AppEvent,
        services: &mut Services,
        frame: &mut FrameContext,
    ) -> Option<PageTransition> {
        self.is_unfocused = *event == AppEvent::FocusLost
            || (self.is_unfocused && matches!(event, AppEvent::Release(_)));
        let (rows, previous_cursor) = (self.create_rows(services), self.list.cursor);
        let layout = PageLayout::for_menu(frame.pixels, rows.len());
        let mut action = self.list.handle_event(event, frame, layout.rows, &rows);
        if self.list.cursor != previous_cursor {
            self.backdrop.add_ripple(self.list.get_cursor_center(layout.rows, rows.len()), 130.0);
        }
        match *event {
            AppEvent::Pointer(pixel) => {
                self.is_preview_hovered =
                    layout.stage.contains(ui::fit_canvas(frame.pixels).to_units(pixel))
            }
            AppEvent::Press(InputAction::Game(Button::Click)) if self.is_preview_hovered => {
                self.list.cursor = list_rows().position(|row| row == Row::Game(self.selected.game));
                action = Some(MenuAction::Confirm);
            }
            _ => {}
        }
        let row = list_rows().nth(self.list.cursor?)?;
        if let Row::Game(game) = row {
            self.selected.game = game;
        }
        let LeaderboardId { game, mode } = self.selected;
        match (action?, row) {
            (MenuAction::Adjust(offset), _) => {
                self.selected.mode = cycle_item(Mode::VARIANTS, mode, offset)
            }
            (MenuAction::Confirm, Row::Rules) => {
                self.selected.mode = cycle_item(Mode::VARIANTS, mode, 1)
            }
            (MenuAction::Confirm, Row::Game(_)) => {
                let options = PlayOptions::new(services.settings.resolve_rules(game, mode)?, mode);
                return Some(PageTransition::Screen(ScreenTransition::Play(Box::new(options))));
            }
            (MenuAction::Confirm, Row::Scores) => {
                return Some(PageTransition::Scores(self.selected));
            }
            (MenuAction::Confirm, Row::Settings) => return Some(PageTransition::Settings),
            (MenuAction::Confirm, Row::Quit) => {
                return Some(PageTransition::Screen(ScreenTransition::Quit));
            }
            // Only selects Quit, so that a repeated Back after leaving a game does not exit.
            (MenuAction::Back, _) => self.list.cursor = Some(rows.len() - 1),
        }
        None
    }

    pub(super) fn update(&mut self, frame: &mut FrameContext) {
        let LeaderboardId { game, mode } = self.selected;
        if self.previewed != Some(self.selected)
            || self.preview.as_ref().is_some_and(SessionView::is_idle)
        {
            self.previewed = Some(self.selected);
            // The user's overrides could be too expensive for a menu.
            self.preview = Rules::create_preview(game, mode).map(|rules| {
                let options = PlayOptions { autopilot: true, ..PlayOptions::new(rules, mode) };
                SessionView::new(options.create_session(), frame.atlas)
            });
        }
        if let Some(preview) = &mut self.preview {
            self.timestep.run_due_ticks(frame.elapsed, frame.clock, || {
                preview.step();
                self.backdrop.step();
                ControlFlow::Continue(())
            });
        }
    }

    pub(super) fn is_idle(&self) -> bool {
        self.is_unfocused || self.preview.is_none()
    }

    pub(super) fn draw(&self, scene: &mut Scene, services: &Services) {
        let rows = self.create_rows(services);
        let layout = PageLayout::for_menu(scene.pixels(), rows.len());
        match &self.preview {
            Some(preview) => self.draw_preview(scene, preview, layout.stage),
            None => {
                let message = match self.selected.mode {
                    Mode::Stress => "This game has no hazards, so it has no stress mode.",
                    _ => "This game follows no original, so it has no classic rules.",
                };
                let area = layout.clear_stage(scene);
                ui::draw_centered_text(scene, area, message, NOTE_STYLE);
            }
        }
        let page_frame = PageFrame {
            heading: "QUADCADE",
            hint: "↑↓: choose   ←→: rules   {action}: select",
            color: ui::get_game_color(self.selected.game),
            list: &self.list,
            rows: &rows,
        };
        page_frame.draw(scene, &self.backdrop, &services.settings.keys);
    }

    fn draw_preview(&self, scene: &mut Scene, preview: &SessionView, stage: Rect) {
        let goal = match preview.is_stress() {
            true => "Thousands of hazards. Hits are only\ncounted, and nothing is ranked.",
            false => preview.session.rules().description().goal,
        };
        let goal = if stage.size().x < 330.0 { goal.replace('\n', " ") } else { goal.into() };
        let style = NOTE_STYLE.color(Color::WHITE);
        let caption_height =
            scene.measure_text(&goal, style.wrap(stage.size().x - MARGIN)).y + 1.5 * MARGIN;
        let caption = Rect { min: stage.min.with_y(stage.max.y - caption_height), max: stage.max };
        let pixels = scene
            .view()
            .rect_to_pixels(Rect { min: stage.min, max: stage.max.with_y(caption.min.y) });
        scene.set_background(Color::BLACK);
        let effect_settings = EffectSettings { shake: false, flashes: false };
        preview.draw(scene, pixels, self.timestep.interpolation_factor(), effect_settings);
        ui::draw_centered_text(scene, caption, goal, style);
    }

    fn create_rows(&self, services: &Services) -> Vec<ListRow> {
        let mode = self.selected.mode;
        let create_row = |row| match row {
            Row::Game(game) => {
                let best = services.scores.scores().best_score(LeaderboardId { game, mode });
                ListRow::new(game.title())
                    .with_color(ui::get_game_color(game))
                    .with_enabled(Rules::standard(game, mode).is_some())
                    .with_detail(best.map_or_default(|best| format!("BEST {best}")))
            }
            Row::Rules => ListRow::new("Rules").with_value(mode),
            Row::Scores => ListRow::new("Scores").with_detail("and replays"),
            Row::Settings => ListRow::new("Settings"),
            Row::Quit => ListRow::new("Quit"),
        };
        list_rows().map(create_row).collect()
    }
}
