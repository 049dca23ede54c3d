//! Generators of random runs, for the property tests.

use proptest::prelude::*;
use proptest::sample::select;
use quadcade::arcade::session::{InputSource, Replay, Session};
use quadcade::games::{GameId, Mode, Rules};
use quadcade::replay::TimedInput;
use quadcade::{Button, InputEvent, vec2};
use strum::VariantArray;

pub fn generate_input(tick_count: u32) -> impl Strategy<Value = TimedInput> {
    // Excludes `More`, which could double a crowd any number of times.
    let buttons: Vec<Button> =
        Button::VARIANTS.iter().copied().filter(|&button| button != Button::More).collect();
    let event = prop_oneof![
        select(buttons.clone()).prop_map(InputEvent::Press),
        select(buttons).prop_map(InputEvent::Release),
        (-2000.0_f32..2000.0, -2000.0_f32..2000.0).prop_map(|(x, y)| InputEvent::Point(vec2(x, y))),
    ];
    (0..tick_count, event).prop_map(|(tick, event)| TimedInput { tick, event })
}

/// A replay with no hashes, of one of `games` in any mode.
pub fn generate_replay(games: &[GameId], ticks: u32) -> impl Strategy<Value = Replay> + use<> {
    let inputs = prop::collection::vec(generate_input(ticks), 0..ticks as usize / 3);
    let rules = (select(games.to_vec()), select(Mode::VARIANTS))
        .prop_filter_map("no stress mode", |(game, mode)| Rules::standard(game, mode));
    (rules, any::<u64>(), inputs).prop_map(move |(rules, seed, mut inputs)| {
        inputs.sort_by_key(|input| input.tick);
        Replay { rules, seed, ticks, inputs, checkpoints: Vec::new(), hash: None }
    })
}

/// Enters the inputs of `script` as a player would, and returns the recording.
pub fn record_script(script: &Replay) -> Replay {
    let mut session = Session::new(script.rules.clone(), script.seed, InputSource::Player);
    session.start_recording();
    for tick in 0..script.ticks {
        for input in script.inputs.iter().filter(|input| input.tick == tick) {
            session.queue_input(input.event);
        }
        session.step();
    }
    session.take_recording().unwrap()
}
