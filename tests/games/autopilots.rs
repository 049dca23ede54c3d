//! Difficulty, measured with the autopilots.

use quadcade::arcade::session::{InputSource, Session};
use quadcade::games::slugger::Slugger;
use quadcade::games::{ArcadeGame, GameId, Phase, Rules};
use quadcade::{Button, InputEvent};
use strum::VariantArray;

use crate::game_harness::{GameHarness, run_session};

const TICKS_PER_MINUTE: u32 = 3600;

fn autopilot_wins(rules: &Rules, seed: u64) -> bool {
    run_session(rules.clone(), seed, InputSource::Autopilot, 10 * TICKS_PER_MINUTE)
        .world()
        .status()
        .phase
        == Phase::Won
}

#[test]
fn autopilot_fills_classic_slugger_board() {
    for seed in 0..20 {
        let mut harness = GameHarness::new(Slugger::new(Default::default(), seed));
        while harness.phase() == Phase::Playing && harness.tick() < 200 * TICKS_PER_MINUTE {
            let buttons = harness.world.compute_autopilot_input().buttons;
            Button::VARIANTS
                .iter()
                .filter(|&&button| buttons.contains(button))
                .for_each(|&button| _ = harness.tap_button(button));
            harness.run_ticks(1);
        }
        assert_eq!((harness.phase(), harness.world.body().len()), (Phase::Won, 256), "seed {seed}");
    }
}

#[test]
fn autopilot_wins_classic_invaders() {
    assert!(autopilot_wins(&Rules::classic(GameId::Invaders), 1));
}

#[test]
fn autopilot_completes_survey_on_most_seeds() {
    let win_count =
        (0..20).filter(|&seed| autopilot_wins(&Rules::arcade(GameId::Space), seed)).count();
    assert!(win_count >= 15, "{win_count} of 20");
}

#[test]
fn autopilot_outlives_idle_player() {
    for game in [GameId::Avoider, GameId::Dodger] {
        let measure_median_survival = |input_source: InputSource| {
            let measure_survival = |seed| {
                run_session(Rules::arcade(game), seed, input_source.clone(), 2 * TICKS_PER_MINUTE)
                    .tick()
            };
            let mut survival_ticks: Vec<u32> = (0..21).map(measure_survival).collect();
            survival_ticks.sort();
            survival_ticks[10]
        };
        let (autopilot, idle) = (
            measure_median_survival(InputSource::Autopilot),
            measure_median_survival(InputSource::Player),
        );
        assert!(
            autopilot >= TICKS_PER_MINUTE / 2 && autopilot >= 5 * idle,
            "{game}: {autopilot} against {idle}"
        );
    }
}

#[test]
fn player_in_corner_loses_within_one_minute() {
    use Button::{Down, Left, Right, Up};
    for game in [GameId::Avoider, GameId::Dodger] {
        for corner in [[Up, Left], [Up, Right], [Down, Left], [Down, Right]] {
            for seed in 0..50 {
                let mut session = Session::new(Rules::arcade(game), seed, InputSource::Player);
                corner
                    .into_iter()
                    .for_each(|button| session.queue_input(InputEvent::Press(button)));
                (0..TICKS_PER_MINUTE).for_each(|_| session.step());
                assert!(session.is_finished(), "{game}, {corner:?}, seed {seed}");
            }
        }
    }
}

#[test]
fn idle_avoider_player_survives_five_seconds_on_every_seed() {
    for seed in 0..2000 {
        assert!(
            !run_session(Rules::arcade(GameId::Avoider), seed, InputSource::Player, 300)
                .is_finished(),
            "seed {seed}"
        );
    }
}

#[test]
fn slugger_autopilot_takes_direct_paths_on_open_board() {
    for seed in 0..20 {
        // Following the cycle takes 128 moves for each snack on average, and a direct path 11.
        let session = run_session(
            Rules::classic(GameId::Slugger),
            seed,
            InputSource::Autopilot,
            40 * 16 * 12,
        );
        assert!(session.world().status().score >= 40 && !session.is_finished(), "seed {seed}");
    }
}
