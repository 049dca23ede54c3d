//! The arcade's frame loop, at any sequence of frame times.

use std::time::Duration;

use proptest::prelude::*;
use proptest::sample::select;
use quadcade::arcade::session::{InputSource, Session};
use quadcade::arcade::{InitialScreen, PlayOptions};
use quadcade::games::{GameId, Mode};
use quadcade::{StateHasher, TICKS_PER_SECOND};
use strum::VariantArray;

use crate::arcade_harness::ArcadeHarness;
use crate::game_harness::{run_replay, run_session};
use crate::strategies::generate_replay;
use crate::support::create_proptest_config;

const TICK_COUNT: u32 = 240;

/// One cycle of frame times: a constant rate, or irregular times of up to 100 ms.
fn generate_frame_times() -> impl Strategy<Value = Vec<Duration>> {
    prop_oneof![
        select(&[24, 30, 60, 75, 144, 1000][..])
            .prop_map(|rate| vec![Duration::from_secs(1) / rate]),
        prop::collection::vec((500_u64..16_000).prop_map(Duration::from_micros), 2..40),
        prop::collection::vec((500_u64..100_000).prop_map(Duration::from_micros), 2..40),
    ]
}

fn count_due_ticks(elapsed: Duration) -> u32 {
    (elapsed * TICKS_PER_SECOND).as_secs() as u32
}

/// Runs the arcade until it reaches the tick of `expected`, and compares their worlds.
fn assert_frame_loop_matches(
    initial_screen: InitialScreen,
    frame_times: &[Duration],
    expected: &Session,
) {
    let directory = tempfile::tempdir().unwrap();
    let mut harness = ArcadeHarness::new(initial_screen, directory.path());
    let mut elapsed = Duration::ZERO;
    for &frame_time in frame_times.iter().cycle() {
        harness.run_frame(frame_time, &[]);
        elapsed += frame_time;
        let session = &harness.arcade.session_view().unwrap().session;
        assert_eq!(session.tick(), count_due_ticks(elapsed).min(expected.tick()), "at {elapsed:?}");
        if session.tick() >= expected.tick() {
            let compute_hash =
                |session: &Session| StateHasher::new().write(session.world()).finish();
            return assert_eq!(compute_hash(session), compute_hash(expected));
        }
    }
}

proptest! {
    #![proptest_config(create_proptest_config(40))]

    #[test]
    fn play_screen_state_is_independent_of_frame_times(
        replay in generate_replay(GameId::VARIANTS, TICK_COUNT),
        frame_times in generate_frame_times(),
    ) {
        let expected = run_session(replay.rules.clone(), replay.seed, InputSource::Autopilot, TICK_COUNT);
        let mut options = PlayOptions::new(replay.rules, Mode::Arcade);
        (options.seed, options.autopilot, options.ticks) = (Some(replay.seed), true, Some(TICK_COUNT));
        assert_frame_loop_matches(InitialScreen::Play(options), &frame_times, &expected);
    }

    #[test]
    fn replay_screen_state_is_independent_of_frame_times(
        replay in generate_replay(GameId::VARIANTS, TICK_COUNT),
        frame_times in generate_frame_times(),
    ) {
        let expected = run_replay(replay.clone());
        assert_frame_loop_matches(InitialScreen::Replay { replay, ticks: None }, &frame_times, &expected);
    }
}
