//! Properties that hold for any input.

use std::collections::HashSet;
use std::rc::Rc;

use proptest::prelude::*;
use proptest::sample::select;
use quadcade::Button;
use quadcade::arcade::session::Session;
use quadcade::arcade::storage::replay_file;
use quadcade::games::slugger::{self, Slugger};
use quadcade::games::{ArcadeGame, BoundedU32, GameId};
use strum::VariantArray;

use crate::game_harness::{GameHarness, collect_hazard_bounds, run_replay};
use crate::strategies::{generate_replay, record_script};
use crate::support::create_proptest_config;

const TICK_COUNT: u32 = 900;

proptest! {
    #![proptest_config(create_proptest_config(120))]

    #[test]
    fn world_invariants_hold_for_any_input(replay in generate_replay(GameId::VARIANTS, TICK_COUNT)) {
        let mut session = Session::from_replay(Rc::new(replay));
        let mut score = 0;
        while !session.is_finished() {
            session.step();
            let (world, all_bounds) = (session.world(), collect_hazard_bounds(session.world()));
            prop_assert!(world.player_position().is_finite());
            prop_assert!(world.camera(1.0).is_some() || world.arena().contains(world.player_position()));
            prop_assert!(all_bounds.len() == world.hazard_count() && all_bounds.len() < 6000);
            prop_assert!(all_bounds.iter().all(|hazard| hazard.min.is_finite() && hazard.max.is_finite()));
            prop_assert!(session.events().len() < 16 && world.status().score >= score);
            score = world.status().score;
        }
    }

    #[test]
    fn recording_verifies_after_file_round_trip(script in generate_replay(GameId::VARIANTS, TICK_COUNT)) {
        let (recording, directory) = (record_script(&script), tempfile::tempdir().unwrap());
        let path = directory.path().join("run.json");
        replay_file::write(&path, &recording).unwrap();
        let replay = replay_file::read(&path).unwrap();
        prop_assert_eq!(&replay, &recording);
        let session = run_replay(replay);
        prop_assert_eq!((session.tick(), session.get_divergence_error()), (recording.ticks, None));
    }

    #[test]
    fn slug_never_overlaps_itself_or_snack(
        seed: u64,
        cells in 5_u32..9,
        random_turns in prop::collection::vec(prop::option::weighted(0.01, select(&Button::VARIANTS[..4])), 600),
    ) {
        let rules = slugger::Rules { cells: BoundedU32(cells), move_ticks: BoundedU32(1), ..slugger::Rules::arcade() };
        let mut harness = GameHarness::new(Slugger::new(rules, seed));
        for random_turn in random_turns {
            let buttons = harness.world.compute_autopilot_input().buttons;
            let autopilot = Button::VARIANTS.iter().copied().find(|&button| buttons.contains(button));
            random_turn.or(autopilot).into_iter().for_each(|button| _ = harness.tap_button(button));
            let body: Vec<_> = harness.run_ticks(1).world.body().collect();
            let mut occupied_cells = HashSet::new();
            prop_assert!(body.iter().copied().chain(harness.world.snack()).all(|cell| occupied_cells.insert(cell)));
            prop_assert!(body.windows(2).all(|pair| pair[0].manhattan_distance(pair[1]) == 1));
        }
    }
}
