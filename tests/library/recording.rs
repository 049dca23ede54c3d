//! Recording and verification of a game that is not in the arcade.

use quadcade::replay::{
    Divergence, InputCursor, MAX_RECORDED_INPUTS, Recorder, Recording, StateHash, Verifier,
};
use quadcade::{Button, Crowd, InputEvent, StateHasher, StepAction, vec2};
use strum::VariantArray;

const TICK_COUNT: u32 = 200;

#[derive(Default)]
struct TestGame {
    press_count: usize,
    crowd: Crowd<u32>,
}

impl TestGame {
    fn step(&mut self, inputs: &[InputEvent]) {
        self.press_count += inputs.len();
        self.crowd.push(0);
    }

    fn write_state(&self, hasher: &mut StateHasher) {
        hasher.write(self.press_count).write(&self.crowd);
    }
}

fn record_test_game() -> Recording {
    let mut game = TestGame::default();
    let mut recorder = Recorder::new(|hasher| game.write_state(hasher));
    for tick in 0..TICK_COUNT {
        let inputs = vec![InputEvent::Press(Button::Up); tick as usize % 3];
        game.step(&inputs);
        recorder.record_step(&inputs, |hasher| game.write_state(hasher));
    }
    recorder.finish(|hasher| game.write_state(hasher))
}

/// Plays `step_count` steps, and calls `corrupt_state` with the tick after each.
fn verify_playback(step_count: u32, corrupt_state: impl Fn(&mut TestGame, u32)) -> Verifier {
    let Recording { tick_count, inputs, checkpoints } = record_test_game();
    let (mut game, mut cursor) = (TestGame::default(), InputCursor::default());
    let mut verifier = Verifier::new(checkpoints, tick_count, |hasher| game.write_state(hasher));
    for tick in 0..step_count {
        let events: Vec<InputEvent> = cursor.take_due_events(&inputs, tick).collect();
        game.step(&events);
        corrupt_state(&mut game, tick + 1);
        verifier.verify_step(&events, |hasher| game.write_state(hasher));
    }
    verifier
}

#[test]
fn recorder_adds_initial_periodic_and_final_checkpoints() {
    let ticks: Vec<u32> =
        record_test_game().checkpoints.iter().map(|checkpoint| checkpoint.tick).collect();
    assert_eq!(ticks, [0, 60, 120, 180, TICK_COUNT]);
}

#[test]
fn verifier_accepts_identical_playback() {
    assert_eq!(verify_playback(TICK_COUNT, |_, _| {}).find_divergence(true), None);
}

#[test]
fn verifier_detects_one_tick_difference_between_checkpoints() {
    let verifier = verify_playback(TICK_COUNT, |game, tick| match tick {
        70 => game.press_count += 1,
        71 => game.press_count -= 1,
        _ => {}
    });
    let expected = Divergence::Interval { start_tick: 60, end_tick: 120 };
    assert_eq!(verifier.find_divergence(true), Some(expected));
}

#[test]
fn verifier_detects_crowd_difference_at_final_checkpoint() {
    let verifier = verify_playback(TICK_COUNT, |game, tick| {
        game.crowd.step(|member| {
            *member += u32::from(tick == 190);
            StepAction::Keep
        });
    });
    let expected = Divergence::Interval { start_tick: 180, end_tick: TICK_COUNT };
    assert_eq!(verifier.find_divergence(true), Some(expected));
}

#[test]
fn verifier_rejects_short_playback_only_when_finished() {
    let verifier = verify_playback(120, |_, _| {});
    assert_eq!(verifier.find_divergence(false), None);
    let expected = Divergence::EarlyEnd { start_tick: 120, end_tick: 180, tick: 120 };
    assert_eq!(verifier.find_divergence(true), Some(expected));
}

#[test]
fn recorder_refuses_step_over_input_limit() {
    let input = InputEvent::Press(Button::Up);
    let mut recorder = Recorder::new(|_| {});
    recorder.record_step(&vec![input; MAX_RECORDED_INPUTS - 1], |_| {});
    assert!(recorder.can_record_step(&[input]) && !recorder.can_record_step(&[input; 2]));
}

/// The expected value was computed by an independent implementation of the algorithm.
#[test]
fn running_hash_of_inputs_matches_reference_value() {
    let mut inputs: Vec<InputEvent> =
        Button::VARIANTS.iter().copied().map(InputEvent::Press).collect();
    inputs.extend([InputEvent::Release(Button::Down), InputEvent::Point(vec2(1.0, 2.0))]);
    let mut recorder = Recorder::new(|_| {});
    recorder.record_step(&inputs, |_| {});
    assert_eq!(
        recorder.finish(|_| {}).checkpoints[1].running_hash,
        StateHash(0x9C83_7518_C489_985A)
    );
}
