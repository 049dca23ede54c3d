use anyhow::Result;

use super::args::{PlayArgs, RunArgs};
use super::usage_error::{create_no_classic_mode_error, create_no_hazards_error};
use crate::arcade::storage::Settings;
use crate::arcade::{InitialScreen, PlayOptions};
use crate::games::{GameId, Mode};

pub(super) fn resolve_initial_screen(
    play: &PlayArgs,
    run: &RunArgs,
    settings: &Settings,
) -> Result<InitialScreen> {
    let mode = match (play.stress, play.classic) {
        (true, _) => Mode::Stress,
        (false, true) => Mode::Classic,
        (false, false) => Mode::Arcade,
    };
    let has_no_game_options = *play == PlayArgs { classic: play.classic, ..PlayArgs::default() };
    if has_no_game_options && !run.is_headless() && run.ticks.is_none() {
        return Ok(InitialScreen::Menu(mode));
    }
    let game = play.game.unwrap_or(GameId::Dodger);
    if mode == Mode::Classic && !game.has_classic_mode() {
        return Err(create_no_classic_mode_error(game).into());
    }
    let rules = settings.resolve_rules(game, mode).and_then(|rules| match play.spawn_rate {
        Some(rate) => rules.with_spawn_rate(rate),
        None => Some(rules),
    });
    let rules = rules.ok_or_else(|| create_no_hazards_error(game))?;
    let PlayArgs { seed, autopilot, .. } = *play;
    Ok(InitialScreen::Play(PlayOptions { rules, mode, seed, autopilot, ticks: run.ticks }))
}
