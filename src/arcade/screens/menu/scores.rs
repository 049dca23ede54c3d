//! The page of leaderboards and saved replays.

use std::path::PathBuf;

use strum::VariantArray;

use super::page::{PageFrame, PageTransition, cycle_item};
use crate::arcade::Services;
use crate::arcade::screens::ScreenTransition;
use crate::arcade::storage::replay_file;
use crate::arcade::ui::{self, List, ListRow, MenuAction, NOTE_STYLE, PageLayout, SMALL_TEXT_SIZE};
use crate::games::{Backdrop, GameId, LeaderboardId, Mode, Rules, palette};
use crate::host::{AppEvent, FrameContext};
use crate::{Color, Rect, Scene, TextStyle, Vec2};

const RANKED_MODES: [Mode; 2] = [Mode::Arcade, Mode::Classic];

#[derive(Clone, Copy, PartialEq, VariantArray)]
enum Row {
    Game,
    Rules,
    WatchBest,
    WatchLast,
    Back,
}

pub(super) struct ScoresPage {
    list: List,
    leaderboard: LeaderboardId,
    has_last_replay: bool,
}

impl ScoresPage {
    pub(super) fn new(selected: LeaderboardId, services: &Services) -> Self {
        let leaderboard =
            LeaderboardId { mode: cycle_item(&RANKED_MODES, selected.mode, 0), ..selected };
        Self {
            list: List::new(0),
            leaderboard,
            has_last_replay: services.paths.find_last_replay().is_some(),
        }
    }

    pub(super) fn handle_event(
        &mut self,
        event: &AppEvent,
        services: &mut Services,
        frame: &mut FrameContext,
    ) -> Option<PageTransition> {
        let rows = self.create_rows(services);
        let layout = PageLayout::for_menu(frame.pixels, rows.len());
        let action = self.list.handle_event(event, frame, layout.rows, &rows)?;
        let offset = if let MenuAction::Adjust(offset) = action { offset } else { 1 };
        match (action, Row::VARIANTS[self.list.cursor?]) {
            (MenuAction::Back, _) | (MenuAction::Confirm, Row::Back) => {
                return Some(PageTransition::Home);
            }
            (MenuAction::Confirm, Row::WatchBest) => {
                let best = services.scores.scores().entries(self.leaderboard).next()?;
                return open_replay(services.paths.best_replay_path(best), services);
            }
            (MenuAction::Confirm, Row::WatchLast) => {
                let Some(path) = services.paths.find_last_replay() else {
                    services.toasts.push("There is no such run yet");
                    return None;
                };
                return open_replay(path, services);
            }
            (_, Row::Rules) => {
                self.leaderboard.mode = cycle_item(&RANKED_MODES, self.leaderboard.mode, offset)
            }
            _ => {
                self.leaderboard.game = cycle_item(GameId::VARIANTS, self.leaderboard.game, offset)
            }
        }
        None
    }

    pub(super) fn draw(&self, scene: &mut Scene, services: &Services) {
        let rows = self.create_rows(services);
        let area = PageLayout::for_menu(scene.pixels(), rows.len()).clear_stage(scene);
        self.draw_table(scene, area, services);
        let page_frame = PageFrame {
            heading: "SCORES",
            hint: "↑↓: choose   ←→: change   {action}: select   {back}: back",
            color: ui::get_game_color(self.leaderboard.game),
            list: &self.list,
            rows: &rows,
        };
        page_frame.draw(scene, &Backdrop::STILL, &services.settings.keys);
    }

    fn create_rows(&self, services: &Services) -> Vec<ListRow> {
        let has_scores = services.scores.scores().best_score(self.leaderboard).is_some();
        let create_row = |row: &Row| match row {
            Row::Game => ListRow::new("Game").with_value(self.leaderboard.game),
            Row::Rules => ListRow::new("Rules").with_value(self.leaderboard.mode),
            Row::WatchBest => ListRow::new("Watch best").with_enabled(has_scores),
            Row::WatchLast => ListRow::new("Watch last")
                .with_enabled(self.has_last_replay)
                .with_detail("of any game"),
            Row::Back => ListRow::new("Back"),
        };
        Row::VARIANTS.iter().map(create_row).collect()
    }

    /// The seed and then the date are omitted if `area` is too narrow for them.
    fn draw_table(&self, scene: &mut Scene, area: Rect, services: &Services) {
        let scores = services.scores.scores();
        if scores.best_score(self.leaderboard).is_none() {
            let message = match Rules::standard(self.leaderboard.game, self.leaderboard.mode) {
                None => "This game does not have these rules",
                Some(rules) if !rules.has_score() => "These rules award no points",
                Some(_) => "No score yet",
            };
            return ui::draw_centered_text(scene, area, message, NOTE_STYLE);
        }
        let column_count = match (area.size().x / SMALL_TEXT_SIZE) as usize {
            35.. => usize::MAX,
            24.. => 24,
            _ => 12,
        };
        let row_height = (area.size().y / 11.0).floor().min(26.0);
        let mut draw_row = |rank: usize, text: &str, color| {
            let (position, text) = (
                area.min + Vec2::Y * row_height * (rank as f32 + 0.5),
                &text[..text.len().min(column_count)],
            );
            scene.text(position, text, TextStyle::left().size(SMALL_TEXT_SIZE).color(color));
        };
        draw_row(0, " #     SCORE  DATE        SEED", palette::MIST);
        for (entry, rank) in scores.entries(self.leaderboard).zip(1..) {
            let text =
                format!("{rank:>2} {:>9}  {}  {}", entry.score, entry.local_date(), entry.seed);
            draw_row(rank, &text, if rank == 1 { palette::GOLD } else { Color::WHITE });
        }
    }
}

fn open_replay(path: PathBuf, services: &mut Services) -> Option<PageTransition> {
    match replay_file::read(&path) {
        Ok(replay) => {
            return Some(PageTransition::Screen(ScreenTransition::Replay(Box::new(replay))));
        }
        Err(error) => services.notify_user(&format!("Cannot open the replay: {error}")),
    }
    None
}
