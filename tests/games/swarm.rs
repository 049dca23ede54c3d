use quadcade::arcade::session::{InputSource, Session, compute_summary_hash};
use quadcade::games::swarm::{Rules, Swarm, Upgrade};
use quadcade::games::{self, ArcadeGame, BoundedF32, BoundedU32, GameId, Phase};
use quadcade::{Button, EventKind, TICKS_PER_SECOND, Vec2, vec2};
use strum::VariantArray;

use crate::game_harness::{GameHarness, assert_near, run_session};

const FIRST_CHOICE_TICK: u32 = 15 * TICKS_PER_SECOND;

fn start_game(rules: Rules) -> GameHarness<Swarm> {
    GameHarness::new(Swarm::new(rules, 1))
}

/// The swarm of a late run, after a few seconds.
fn create_late_rules() -> Rules {
    Rules {
        growth_seconds: BoundedF32(1.0),
        upgrade_seconds: BoundedF32(0.0),
        deadly: false,
        ..Rules::default()
    }
}

/// Returns the game, 40 ticks into its first choice, and the offers.
fn open_first_choice() -> (GameHarness<Swarm>, [Upgrade; 3]) {
    let mut game = start_game(Rules::default());
    assert_eq!(game.run_ticks(FIRST_CHOICE_TICK - 1).world.offers(), None);
    let offers = game.run_ticks(41).world.offers().unwrap();
    (game, offers)
}

fn list_owned_upgrades(game: &GameHarness<Swarm>) -> Vec<Upgrade> {
    Upgrade::VARIANTS.iter().copied().filter(|&upgrade| game.world.get_level(upgrade) > 0).collect()
}

#[test]
fn choice_takes_first_offer_after_five_seconds() {
    let (mut game, offers) = open_first_choice();
    assert!(offers[0] != offers[1] && offers[1] != offers[2] && offers[0] != offers[2]);
    assert_eq!(list_owned_upgrades(game.run_ticks(259)), []);
    assert_eq!(list_owned_upgrades(game.run_ticks(1)), [offers[0]]);
    assert_eq!(game.tick(), FIRST_CHOICE_TICK + 5 * TICKS_PER_SECOND);
}

#[test]
fn choice_follows_keys_without_detonating_bomb() {
    let (mut game, offers) = open_first_choice();
    game.tap_button(Button::Right)
        .tap_button(Button::Right)
        .run_ticks(1)
        .tap_button(Button::Action)
        .run_ticks(5);
    assert_eq!(
        (list_owned_upgrades(&game), game.count_events(EventKind::Exploded)),
        (vec![offers[2]], 0)
    );
}

#[test]
fn choice_follows_click_only_on_card() {
    let (mut game, offers) = open_first_choice();
    game.move_pointer(vec2(360.0, 100.0)).tap_button(Button::Click).run_ticks(1);
    assert_eq!(list_owned_upgrades(&game), []);
    game.move_pointer(vec2(360.0, 600.0)).tap_button(Button::Click).run_ticks(1);
    assert_eq!(list_owned_upgrades(&game), [offers[1]]);
}

#[test]
fn choice_ignores_press_that_was_meant_for_ship() {
    let mut game = start_game(Rules::default());
    game.run_ticks(FIRST_CHOICE_TICK + 5).tap_button(Button::Action).run_ticks(5);
    assert!(game.world.offers().is_some());
}

/// How far the ship moves in the second after `apply_input`.
fn measure_displacement(
    apply_input: fn(&mut GameHarness<Swarm>) -> &mut GameHarness<Swarm>,
) -> Vec2 {
    let mut game = start_game(Rules::default());
    let start = game.player_position();
    apply_input(&mut game).run_ticks(60).player_position() - start
}

#[test]
fn ship_follows_keys() {
    assert_near(
        measure_displacement(|game| game.press_button(Button::Right)),
        vec2(240.0, 0.0),
        10.0,
    );
}

#[test]
fn ship_follows_pointer_only_while_click_is_held() {
    const POINTER: Vec2 = vec2(700.0, 360.0);
    let by_key = measure_displacement(|game| game.press_button(Button::Right));
    let by_pointer =
        measure_displacement(|game| game.move_pointer(POINTER).press_button(Button::Click));
    assert_near(by_pointer, by_key, 0.1);
    assert_eq!(measure_displacement(|game| game.move_pointer(POINTER)), Vec2::ZERO);
}

#[test]
fn dash_adds_over_100_units() {
    let by_key = measure_displacement(|game| game.press_button(Button::Right));
    let with_dash =
        measure_displacement(|game| game.press_button(Button::Right).tap_button(Button::Boost));
    assert!(with_dash.x > by_key.x + 100.0, "{with_dash} against {by_key}");
}

#[test]
fn late_bomb_destroys_50_000_enemies_and_swarm_recovers() {
    let mut game = start_game(create_late_rules());
    let count_before = game.run_ticks(900).world.hazard_count();
    game.tap_button(Button::Action).run_ticks(90);
    assert!(
        count_before > 100_000 && game.world.bomb_kill_count() > 50_000,
        "{} of {count_before}",
        game.world.bomb_kill_count()
    );
    assert!(game.run_ticks(700).world.hazard_count() > 100_000);
}

#[test]
fn upgrades_multiply_kills() {
    let [basic, upgraded] = [0, 5].map(|level| {
        let rules = Rules {
            growth: BoundedF32(40.0),
            starting_level: BoundedU32(level),
            ..create_late_rules()
        };
        start_game(rules).run_ticks(900).count_events(EventKind::Destroyed)
    });
    assert!(basic > 0 && upgraded > 4 * basic, "{upgraded} against {basic}");
}

#[test]
fn run_is_won_at_time_limit_after_final_bomb() {
    let mut game = start_game(Rules { seconds: BoundedF32(10.0), ..Rules::default() });
    assert_eq!(game.run_ticks(599).phase(), Phase::Playing);
    assert_eq!(
        (game.run_ticks(9).tick(), game.phase(), game.count_events(EventKind::Exploded)),
        (600, Phase::Won, 1)
    );
}

#[test]
fn state_is_independent_of_thread_count() {
    let [serial, parallel] = [1, 4].map(|thread_count| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(thread_count).build().unwrap();
        pool.install(|| {
            let rules =
                games::Rules::Swarm(Rules { starting_level: BoundedU32(2), ..create_late_rules() });
            compute_summary_hash(run_session(rules, 1, InputSource::Autopilot, 600).world())
        })
    });
    assert_eq!(serial, parallel);
}

#[test]
fn idle_player_lasts_between_10_seconds_and_2_minutes() {
    for seed in 0..12 {
        let session =
            run_session(games::Rules::arcade(GameId::Swarm), seed, InputSource::Player, 7200);
        assert!(session.is_finished() && session.tick() > 600, "seed {seed}: {}", session.tick());
    }
}

#[test]
#[ignore = "plays ten minutes: run scripts/test"]
fn autopilot_wins_against_100_000_enemies() {
    let mut session = Session::new(games::Rules::arcade(GameId::Swarm), 1, InputSource::Autopilot);
    let mut max_hazard_count = 0;
    while !session.is_finished() {
        session.step();
        max_hazard_count = session.world().hazard_count().max(max_hazard_count);
    }
    assert_eq!((session.world().status().phase, session.tick()), (Phase::Won, 36_000));
    assert!(max_hazard_count > 100_000);
}
