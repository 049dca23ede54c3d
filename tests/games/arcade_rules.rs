//! The mechanics of the arcade and stress presets.

use quadcade::arcade::session::{InputSource, Session};
use quadcade::games::avoider::{self, Avoider};
use quadcade::games::dodger::{self, Dodger};
use quadcade::games::invaders::{self, Invaders};

use quadcade::games::space::{self, Space};
use quadcade::games::{ArcadeGame, BoundedF32, GameId, MAX_HAZARDS, Mode, Phase, Rules, Spawner};
use quadcade::{Button, EventKind, InputEvent, Rect, Vec2, vec2};
use strum::VariantArray;

use crate::game_harness::{GameHarness, assert_near, collect_hazard_bounds, run_session};

fn collect_event_kinds(game: GameId, ticks: u32) -> Vec<EventKind> {
    let mut session = Session::new(Rules::arcade(game), 1, InputSource::Autopilot);
    let step = |_| {
        session.step();
        session.events().iter().map(|event| event.kind).collect::<Vec<_>>()
    };
    (0..ticks).flat_map(step).collect()
}

#[test]
fn games_emit_expected_event_kinds() {
    use EventKind::*;
    for (game, kinds) in [
        (GameId::Avoider, &[Scored, Warned][..]),
        (GameId::Dodger, &[Scored, NearMiss, PickedUp]),
        (GameId::Invaders, &[Fired, EnemyFired, Destroyed, Advanced, Warned]),
        (GameId::Slugger, &[Ate, PickedUp]),
        (GameId::Space, &[Advanced, Won]),
    ] {
        let seen = collect_event_kinds(game, 12_000);
        kinds.iter().for_each(|kind| assert!(seen.contains(kind), "{game} never emitted {kind:?}"));
    }
}

#[test]
fn avoider_boost_gauge_locks_for_15_seconds_after_6_of_use() {
    let rules =
        avoider::Rules { boxes: vec![], spawn_rate: BoundedF32(0.0), ..avoider::Rules::arcade() };
    let mut harness = GameHarness::new(Avoider::new(rules, 1));
    assert_eq!(harness.player_position(), vec2(320.0, 340.0));
    let mut measure_step_after = |ticks| {
        let previous = harness.press_button(Button::Boost).run_ticks(ticks).player_position().x;
        ((harness.hold_button(Button::Right, 1).player_position().x - previous) * 100.0).round()
            / 100.0
    };
    assert_eq!([357, 4, 893, 6].map(&mut measure_step_after), [4.75, 2.5, 2.5, 4.75]);
}

#[test]
fn avoider_box_activates_away_from_player_after_warning() {
    for seed in 0..20 {
        let rules = avoider::Rules { boxes: vec![], ..avoider::Rules::arcade() };
        let mut harness = GameHarness::new(Avoider::new(rules, seed));
        while harness.run_ticks(1).count_events(EventKind::Warned) == 0 {}
        assert_eq!([41, 1].map(|ticks| harness.run_ticks(ticks).hazard_bounds().len()), [0, 1]);
        assert!(harness.hazard_bounds()[0].center().distance(harness.player_position()) >= 140.0);
    }
}

#[test]
fn dodger_lane_is_collision_free_at_key_speed() {
    for seed in 0..5 {
        let rules = dodger::Rules {
            spawn_rate: BoundedF32(40.0),
            follow: BoundedF32(1.0),
            top_speed: None,
            ..dodger::Rules::arcade()
        };
        let mut harness = GameHarness::new(Dodger::new(rules, seed));
        for tick in 0..18_000 {
            let (previous, x) =
                (harness.player_position().x, harness.world.predict_lane_x(1.0).unwrap());
            harness.move_pointer(vec2(x, 0.0)).run_ticks(1);
            assert!(tick == 0 || (x - previous).abs() < 3.0);
        }
        assert_eq!((harness.phase(), harness.count_events(EventKind::Hit)), (Phase::Playing, 0));
    }
}

#[test]
fn dodger_spawn_rate_increases_over_time() {
    let mut harness = GameHarness::new(Dodger::new(
        dodger::Rules { deadly: false, ..dodger::Rules::arcade() },
        1,
    ));
    let first_minute = harness.run_ticks(3600).count_events(EventKind::Scored);
    let three_minutes = harness.run_ticks(7200).count_events(EventKind::Scored);
    harness.run_ticks(3600);
    assert!(harness.count_events(EventKind::Scored) - three_minutes > 2 * first_minute);
}

#[test]
fn dodger_blocks_overhang_both_edges() {
    let rules = dodger::Rules { deadly: false, ..dodger::Rules::arcade() };
    let mut harness = GameHarness::new(Dodger::new(rules, 1));
    let blocks: Vec<Rect> = (0..240).flat_map(|_| harness.run_ticks(60).hazard_bounds()).collect();
    assert!(
        blocks.iter().any(|block| block.min.x < 0.0)
            && blocks.iter().any(|block| block.max.x > 300.0)
    );
}

#[test]
fn dodger_top_speed_limits_pointer_movement() {
    let mut harness = GameHarness::new(Dodger::new(dodger::Rules::arcade(), 1));
    assert_near(
        harness.move_pointer(vec2(5000.0, 0.0)).run_ticks(1).player_position(),
        vec2(165.0, 490.0),
        0.01,
    );
}

#[test]
fn dodger_shield_absorbs_one_hit() {
    let mut harness = GameHarness::new(Dodger::new(dodger::Rules::arcade(), 3));
    while harness.record_scene().filter_by_color(quadcade::games::palette::GREEN).is_empty() {
        let pointer = harness.world.compute_autopilot_input().pointer.unwrap();
        assert!(harness.move_pointer(pointer).run_ticks(1).tick() < 5000);
    }
    let position = harness.player_position();
    assert_eq!(
        (
            harness.move_pointer(position).run_ticks(5000).phase(),
            harness.count_events(EventKind::Hit)
        ),
        (Phase::Lost, 2)
    );
}

#[test]
fn invaders_march_accelerates_as_held_fire_removes_enemies() {
    let rules = invaders::Rules { spawn_rate: BoundedF32(0.0), ..invaders::Rules::arcade() };
    let mut harness = GameHarness::new(Invaders::new(rules, 1));
    let measure_speed = |harness: &mut GameHarness<Invaders>| {
        let previous = harness.hazard_bounds()[0].min.x;
        (harness.run_ticks(1).hazard_bounds()[0].min.x - previous).abs()
    };
    let initial_speed = measure_speed(&mut harness);
    harness.press_button(Button::Action);
    while harness.run_ticks(1).hazard_bounds().len() > 10 {
        assert_eq!(harness.phase(), Phase::Playing);
    }
    assert!(measure_speed(&mut harness) > 2.0 * initial_speed);
}

#[test]
fn slugger_move_interval_decreases_with_length() {
    let measure_move_interval = |session: &mut Session| {
        (0..12).map(|_| (session.step(), session.world().ticks_to_next_move()).1).max()
    };
    let mut session = run_session(Rules::arcade(GameId::Slugger), 1, InputSource::Autopilot, 0);
    assert_eq!(measure_move_interval(&mut session), Some(11));
    (0..40_000).for_each(|_| session.step());
    assert_eq!(measure_move_interval(&mut session), Some(5));
}

#[test]
fn space_camera_leads_ship_at_speed() {
    let mut harness = GameHarness::new(Space::new(
        space::Rules { spawn_rate: BoundedF32(0.0), ..space::Rules::arcade() },
        1,
    ));
    let camera = harness.press_button(Button::Up).run_ticks(400).world.camera(1.0).unwrap();
    assert!(camera.zoom < 0.5 && camera.center.y < harness.player_position().y - 100.0);
}

#[test]
fn space_survey_is_lost_at_timeout() {
    let rules = space::Rules { spawn_rate: BoundedF32(0.0), ..space::Rules::arcade() };
    let mut harness = GameHarness::new(Space::new(rules, 1));
    assert_eq!((harness.run_ticks(9999).phase(), harness.tick()), (Phase::Lost, 3000));
}

#[test]
fn space_asteroids_spawn_outside_view() {
    let mut session = Session::new(Rules::arcade(GameId::Space), 2, InputSource::Autopilot);
    let mut checked_count = 0;
    for _ in 0..3000 {
        let previous = session.world().hazard_count();
        session.step();
        let (world, camera) = (session.world(), session.world().camera(1.0).unwrap());
        for asteroid in collect_hazard_bounds(world).iter().skip(previous) {
            assert!(
                !asteroid
                    .overlaps(Rect::centered(camera.center, world.arena().size() / camera.zoom))
            );
            checked_count += 1;
        }
    }
    assert!(checked_count > 50);
}

#[test]
fn stress_mode_reaches_steady_hazard_count_despite_hits() {
    for &game in GameId::VARIANTS {
        let Some(rules) = Rules::standard(game, Mode::Stress) else {
            assert!(!game.has_hazards());
            continue;
        };
        let [early, late] =
            [600, 1800].map(|ticks| run_session(rules.clone(), 1, InputSource::Player, ticks));
        let (world, count) = (late.world(), late.world().hazard_count());
        assert!(
            count > 3000 && count.abs_diff(early.world().hazard_count()) < count / 20,
            "{game}: {count}"
        );
        assert!(world.status().hits > 0 && world.status().phase == Phase::Playing, "{game}");
        assert_near(world.arena().size(), Vec2::new(1280.0, 720.0), 0.0);
    }
}

#[test]
fn rate_keys_scale_spawn_rate_only_in_stress_mode() {
    for (mode, expected) in [(Mode::Stress, [2000.0, 1000.0, 500.0]), (Mode::Classic, [3.0; 3])] {
        let mut session =
            Session::new(Rules::standard(GameId::Dodger, mode).unwrap(), 1, InputSource::Player);
        let rates = [Button::More, Button::Fewer, Button::Fewer].map(|button| {
            session.queue_input(InputEvent::Press(button));
            session.step();
            session.world().spawner().unwrap().rate()
        });
        assert_eq!(rates, expected);
    }
}

#[test]
fn spawner_clamps_count_at_max_hazards() {
    let mut spawner = Spawner::new(BoundedF32(6000.0), false);
    assert_eq!(
        (spawner.accumulate_spawn_count(1.0, MAX_HAZARDS - 7), spawner.is_at_capacity()),
        (7, true)
    );
    assert_eq!((spawner.accumulate_spawn_count(1.0, 0), spawner.is_at_capacity()), (100, false));
}

#[test]
fn fewer_key_relieves_stress_at_once() {
    for game in [GameId::Avoider, GameId::Dodger, GameId::Invaders, GameId::Space] {
        let mut session =
            Session::new(Rules::standard(game, Mode::Stress).unwrap(), 1, InputSource::Player);
        let counts = [(Button::More, 8), (Button::Fewer, 10)].map(|(button, press_count)| {
            for _ in 0..press_count {
                session.queue_input(InputEvent::Press(button));
                session.step();
            }
            (0..30).for_each(|_| session.step());
            session.world().hazard_count()
        });
        assert!(counts[0] > 100_000 && counts[1] < 1000, "{game}: {counts:?}");
    }
}
