//! Draws the game, and lays out the menu of the current state over it.

use super::menus::{self, Command, GameOverLayout};
use super::{PlayScreen, PlayState, RESTART_INPUT_DELAY, ZOOM_DURATION};
use crate::arcade::Services;
use crate::arcade::ui;
use crate::arcade::ui::overlays::{self, Ranking};
use crate::{Rect, Scene, Vec2};

impl PlayScreen {
    pub fn draw(&self, scene: &mut Scene, services: &Services) {
        let (pixels, keys) = (scene.pixels(), &services.settings.keys);
        scene.set_view(ui::fit_canvas(pixels));
        if let Some(page) = &self.settings_page {
            return page.draw(scene, services);
        }
        let is_advancing = matches!(self.state, PlayState::Running | PlayState::GameOver { .. });
        let interpolation_factor =
            if is_advancing { self.timestep.interpolation_factor() } else { 1.0 };
        let stage = scene.view().rect_to_pixels(menus::get_title_layout(pixels).stage);
        let zoom_fraction = self.remaining_zoom_time.div_duration_f32(ZOOM_DURATION);
        let interpolate =
            |from: Vec2, to: Vec2| from.lerp(to, zoom_fraction * zoom_fraction).round();
        let game_pixels = Rect {
            min: interpolate(pixels.min, stage.min),
            max: interpolate(pixels.max, stage.max),
        };
        self.session_view.draw(
            scene,
            game_pixels,
            interpolation_factor,
            services.settings.effect_settings(),
        );

        let (world, ranking) = (self.session_view.session.world(), self.get_ranking(services));
        match self.state {
            PlayState::Running if self.remaining_pause_button_time.is_zero() => {}
            PlayState::Running => menus::draw_pause_button(scene),
            PlayState::Title => menus::draw_title_card(scene, &self.options, ranking, keys),
            PlayState::Paused => {
                menus::draw_pause_panel(scene, self.list.cursor.is_some(), self.is_stalled, keys)
            }
            PlayState::Stepping => menus::draw_step_hint(scene, keys),
            PlayState::Countdown { seconds_left } => {
                overlays::draw_countdown(scene, seconds_left / world.countdown_seconds())
            }
            PlayState::GameOver { .. } => {
                self.get_game_over_layout(pixels).draw_panel(scene, world, ranking)
            }
        }
        if let Some((commands, area)) = self.get_menu(pixels) {
            self.list.draw(scene, area, &menus::create_rows(commands, ranking, keys));
        }
    }

    /// The commands of the current state's menu and the area of their rows, if it accepts input.
    pub(super) fn get_menu(&self, pixels: Rect) -> Option<(&'static [Command], Rect)> {
        match self.state {
            PlayState::Title => Some((menus::TITLE_COMMANDS, menus::get_title_layout(pixels).rows)),
            PlayState::Paused => Some((menus::PAUSE_COMMANDS, menus::get_pause_rows_area(pixels))),
            PlayState::GameOver { elapsed, .. } if elapsed >= RESTART_INPUT_DELAY => Some((
                menus::list_game_over_commands(self.clip_buffer.is_some()),
                self.get_game_over_layout(pixels).rows,
            )),
            _ => None,
        }
    }

    fn get_game_over_layout(&self, pixels: Rect) -> GameOverLayout {
        GameOverLayout::new(
            pixels,
            menus::list_game_over_commands(self.clip_buffer.is_some()).len(),
            self.session_view.locate_collision(pixels),
        )
    }

    pub(super) fn get_ranking(&self, services: &Services) -> Ranking {
        let rank = if let PlayState::GameOver { rank, .. } = self.state { rank } else { None };
        match self.leaderboard {
            _ if !self.options.rules.has_score() => Ranking::Unscored,
            Some(leaderboard) => {
                Ranking::Ranked { best: services.scores.scores().best_score(leaderboard), rank }
            }
            None => Ranking::Unranked,
        }
    }
}
