//! Replay verification, checked against an oracle that does not use the hasher: the `Debug` output
//! of the world, which lists every field and every crowd member.

use std::cell::Cell;
use std::rc::Rc;

use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::TestRunner;
use quadcade::arcade::session::{Replay, Session};
use quadcade::games::{BoundedF32, BoundedU32, GameId, Rules};
use quadcade::replay::{CHECKPOINT_INTERVAL, TimedInput};
use quadcade::{InputEvent, StateHasher};
use strum::VariantArray;

use crate::game_harness::run_replay;
use crate::strategies::{generate_input, generate_replay, record_script};
use crate::support::create_proptest_config;

const TICK_COUNT: u32 = 200;
const CASE_COUNT: u32 = 100;

#[derive(Clone, Debug)]
enum Edit {
    FlipSeedBit(u32),
    InsertInput(TimedInput),
    DeleteInput(Index),
    DelayInput(Index),
    ReplaceEvent(Index, InputEvent),
}

fn generate_edit() -> impl Strategy<Value = Edit> {
    prop_oneof![
        (0..u64::BITS).prop_map(Edit::FlipSeedBit),
        generate_input(TICK_COUNT).prop_map(Edit::InsertInput),
        any::<Index>().prop_map(Edit::DeleteInput),
        any::<Index>().prop_map(Edit::DelayInput),
        (any::<Index>(), generate_input(1))
            .prop_map(|(index, input)| Edit::ReplaceEvent(index, input.event)),
    ]
}

fn apply_edit(mut replay: Replay, edit: Edit) -> Replay {
    let inputs = &mut replay.inputs;
    match edit {
        Edit::FlipSeedBit(bit_index) => replay.seed ^= 1 << bit_index,
        Edit::InsertInput(input) => inputs.push(input),
        _ if inputs.is_empty() => {}
        Edit::DeleteInput(index) => _ = inputs.remove(index.index(inputs.len())),
        Edit::DelayInput(index) => index.get_mut(inputs).tick += 1,
        Edit::ReplaceEvent(index, event) => index.get_mut(inputs).event = event,
    }
    inputs.sort_by_key(|input| input.tick);
    replay
}

/// Reduces the largest collections, since the oracle formats them on every tick.
fn reduce_world_size(mut script: Replay) -> Replay {
    if let Rules::Space(rules) = &mut script.rules {
        rules.stars = BoundedU32(rules.stars.min(10));
    }
    if script.rules.create_world(0).spawner().is_some_and(|spawner| spawner.has_rate_keys()) {
        script.rules = script.rules.with_spawn_rate(BoundedF32(20.0)).unwrap();
    }
    script
}

/// Plays two replays until their worlds first differ, and returns both sessions at that tick.
fn find_first_difference(replays: [&Replay; 2]) -> Option<[Session; 2]> {
    let mut sessions = replays.map(|replay| Session::from_replay(Rc::new(replay.clone())));
    while format!("{:?}", sessions[0].world()) == format!("{:?}", sessions[1].world()) {
        if sessions[0].is_finished() {
            return None;
        }
        sessions.iter_mut().for_each(Session::step);
    }
    Some(sessions)
}

#[test]
fn edit_that_changes_state_fails_verification() {
    for &game in GameId::VARIANTS {
        let changed_count = Cell::new(0);
        let cases =
            (generate_replay(&[game], TICK_COUNT).prop_map(reduce_world_size), generate_edit());
        let result =
            TestRunner::new(create_proptest_config(CASE_COUNT)).run(&cases, |(script, edit)| {
                let recording = record_script(&script);
                let edited = apply_edit(recording.clone(), edit);
                let Some(sessions) = find_first_difference([&recording, &edited]) else {
                    return Ok(());
                };
                changed_count.update(|count| count + 1);

                // The running hash includes the inputs, so only this assertion detects an unhashed field.
                let [original_hash, edited_hash] = sessions
                    .each_ref()
                    .map(|session| StateHasher::new().write(session.world()).finish());
                prop_assert_ne!(original_hash, edited_hash);

                let [_, mut session] = sessions;
                let checkpoint_tick = session.tick().next_multiple_of(CHECKPOINT_INTERVAL);
                (session.tick()..checkpoint_tick).for_each(|_| session.step());
                prop_assert!(
                    session.get_divergence_error().is_some(),
                    "passed at the next checkpoint"
                );
                prop_assert!(
                    run_replay(edited).get_divergence_error().is_some(),
                    "passed at the end"
                );
                Ok(())
            });
        result.unwrap_or_else(|error| panic!("{game}: {error}"));
        assert!(
            changed_count.get() >= CASE_COUNT / 5,
            "{game}: {changed_count:?} edits had an effect"
        );
    }
}
