//! Any settings or replay file is either rejected with a message or simulated without a panic.

use std::path::Path;
use std::rc::Rc;

use proptest::prelude::*;
use proptest::sample::{Index, select};
use quadcade::arcade::session::{EffectSettings, InputSource, Session, SessionView};
use quadcade::arcade::storage::{Settings, replay_file};
use quadcade::games::{GameId, MAX_HAZARDS, Mode, Rules};
use quadcade::{QuadList, uvec2};
use serde_json::{Value, json};
use strum::VariantArray;

use crate::support::create_proptest_config;

/// Includes every bound of every rule.
const BOUNDARY_VALUES: [f64; 27] = [
    -5000.0,
    -1.0,
    0.0,
    1e-30,
    0.5,
    1.0,
    2.0,
    4.0,
    5.0,
    10.0,
    16.0,
    20.0,
    32.0,
    45.0,
    50.0,
    60.0,
    100.0,
    150.0,
    200.0,
    400.0,
    600.0,
    1000.0,
    3600.0,
    4096.0,
    5000.0,
    100_000.0,
    5_000_000.0,
];

fn simulate_session(session: Session) {
    let (mut session_view, mut list) = (SessionView::without_sprites(session), QuadList::default());
    for tick in 0..200 {
        session_view.step();
        let world = session_view.session.world();
        assert!(world.player_position().is_finite() && world.hazard_count() <= MAX_HAZARDS);
        if tick % 50 == 0 {
            let effect_settings = EffectSettings { shake: true, flashes: true };
            list.record(uvec2(640, 360), |scene| {
                session_view.draw(scene, scene.pixels(), 0.5, effect_settings)
            });
        }
        if world.hazard_count() > 50_000 {
            break;
        }
    }
}

fn collect_leaf_pointers(value: &Value, pointer: &str) -> Vec<String> {
    let visit_child =
        |key: String, child| collect_leaf_pointers(child, &format!("{pointer}/{key}"));
    match value {
        Value::Object(table) => {
            table.iter().flat_map(|(key, child)| visit_child(key.clone(), child)).collect()
        }
        Value::Array(items) => items
            .iter()
            .enumerate()
            .flat_map(|(index, child)| visit_child(index.to_string(), child))
            .collect(),
        _ => vec![pointer.into()],
    }
}

/// Replaces a few ranges of `text` with fragments that often break a parser.
fn mutate_document(text: String) -> impl Strategy<Value = String> {
    let fragments = select(
        &["", "-", "0", "9", "e99", "nan", "null", "false", "\"", "[", "{}", "\n", "é", "."][..],
    );
    prop::collection::vec((any::<Index>(), 0_usize..3, fragments), 1..4).prop_map(move |edits| {
        let mut characters: Vec<char> = text.chars().collect();
        for (index, removed, inserted) in edits {
            let index = index.index(characters.len() - removed);
            characters.splice(index..index + removed, inserted.chars());
        }
        characters.into_iter().collect()
    })
}

fn generate_mutated_replays() -> impl Strategy<Value = String> {
    select(GameId::VARIANTS).prop_flat_map(|game| {
        let inputs = json!([[0, "press", "up"], [1, "press", "action"], [2, "point", 9.5, 1], [3, "press", "click"]]);
        mutate_document(json!({"version": 1, "game": game, "seed": 1, "ticks": 200, "rules": Rules::arcade(game), "inputs": inputs}).to_string())
    })
}

fn generate_mutated_settings() -> impl Strategy<Value = String> {
    mutate_document(
        Settings::default().to_toml(Path::new("")).split_once("\n\n").unwrap().1.replace("# ", ""),
    )
}

proptest! {
    #![proptest_config(create_proptest_config(300))]

    #[test]
    fn rules_within_bounds_never_panic(
        game in select(GameId::VARIANTS),
        changes in prop::collection::vec((any::<Index>(), select(&BOUNDARY_VALUES[..])), 1..150),
        seed: u64,
    ) {
        let mut rules = serde_json::to_value(Rules::arcade(game)).unwrap();
        let pointers = collect_leaf_pointers(&rules, "");
        for (pointer_index, number) in changes {
            let mut changed = rules.clone();
            let leaf = changed.pointer_mut(pointer_index.get::<String>(&pointers)).unwrap();
            *leaf = leaf.as_bool().map_or(json!(number), |flag| json!(!flag));
            if Rules::read(game, &changed).is_ok() {
                rules = changed;
            }
        }
        simulate_session(Session::new(Rules::read(game, &rules).unwrap(), seed, InputSource::Autopilot));
    }

    #[test]
    fn mutated_replay_never_panics(text in generate_mutated_replays()) {
        match replay_file::parse(Path::new("run.json"), &text) {
            Ok(replay) => simulate_session(Session::from_replay(Rc::new(replay))),
            Err(error) => prop_assert!(error.to_string().starts_with("run.json")),
        }
    }

    #[test]
    fn mutated_settings_never_panic(text in generate_mutated_settings(), game in select(GameId::VARIANTS)) {
        match Settings::parse(&text) {
            Ok(settings) => {
                prop_assert!(Settings::parse(&settings.to_toml(Path::new(""))).is_ok());
                simulate_session(Session::new(settings.resolve_rules(game, Mode::Classic).or(settings.resolve_rules(game, Mode::Arcade)).unwrap(), 1, InputSource::Autopilot));
            }
            Err(message) => prop_assert!(!message.is_empty()),
        }
    }
}
