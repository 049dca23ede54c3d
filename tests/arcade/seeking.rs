//! Seeking in the replay viewer.

use std::rc::Rc;

use quadcade::arcade::InitialScreen;
use quadcade::arcade::session::{
    InputSource, Replay, Session, SnapshotStore, compute_summary_hash,
};
use quadcade::games::{GameId, Mode, Rules};
use quadcade::input::{AppEvent, InputAction};
use quadcade::{Button, vec2};

use crate::arcade_harness::FRAME_TIME;
use crate::screen_helpers::open_arcade;

const CLICK: InputAction = InputAction::Game(Button::Click);
const TICK_COUNT: u32 = 6000;

fn record_stress_replay() -> Replay {
    let mut session = Session::new(
        Rules::standard(GameId::Dodger, Mode::Stress).unwrap(),
        1,
        InputSource::Player,
    );
    session.start_recording();
    (0..TICK_COUNT).for_each(|_| session.step());
    session.take_recording().unwrap()
}

#[test]
fn timeline_follows_drag_until_release() {
    let (mut harness, _directory) =
        open_arcade(InitialScreen::Replay { replay: record_stress_replay(), ticks: None });
    let (start, end) = (harness.find_text("0:00").unwrap(), harness.find_text("1:40").unwrap());
    let get_pointer = |fraction: f32| {
        let (left, right) = (start.max.x + 16.0, end.min.x - 16.0);
        AppEvent::Pointer(vec2(left + (right - left) * fraction, start.center().y))
    };
    harness.run_frame(FRAME_TIME, &[get_pointer(0.1), AppEvent::Press(CLICK)]);
    for (fraction, expected) in [(0.75, 4500), (0.25, 1500), (1.0, TICK_COUNT), (0.5, 3000)] {
        harness.run_frame(FRAME_TIME, &[get_pointer(fraction)]);
        assert_eq!(harness.run_and_get_tick(5), expected);
    }
    harness.run_frame(FRAME_TIME, &[AppEvent::Release(CLICK), get_pointer(0.9)]);
    assert_eq!(harness.run_and_get_tick(4), 3005);
    assert!(harness.arcade.services.results.take_errors().is_empty());
}

#[test]
fn held_right_repeats_seek_until_release() {
    let (mut harness, _directory) =
        open_arcade(InitialScreen::Replay { replay: record_stress_replay(), ticks: None });
    let right = InputAction::Game(Button::Right);
    harness.tap_action(InputAction::Pause).run_frame(FRAME_TIME, &[AppEvent::Press(right)]);
    assert_eq!([15, 45].map(|frame_count| harness.run_and_get_tick(frame_count)), [300, 2100]);
    harness.run_frame(FRAME_TIME, &[AppEvent::Release(right)]);
    assert_eq!(harness.run_and_get_tick(60), 2100);
}

#[test]
fn snapshots_stay_within_budget_and_verify() {
    let mut session = Session::from_replay(Rc::new(record_stress_replay()));
    let max_size = 20 * session.estimate_clone_size();
    let mut store = SnapshotStore::new(max_size);
    while !session.is_finished() {
        session.step();
        store.record_tick(&session);
        assert!(store.estimate_size() <= max_size);
    }
    for target in [1000, 3333, 5999] {
        let mut restored = store.find_snapshot(target).unwrap().clone();
        assert!(target - restored.tick() < TICK_COUNT / 10, "{}", restored.tick());
        while !restored.is_finished() {
            restored.step();
        }
        assert_eq!(restored.get_divergence_error(), None);
        assert_eq!(compute_summary_hash(restored.world()), compute_summary_hash(session.world()));
    }
}
