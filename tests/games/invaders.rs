//! Classic invaders: one test per rule of the original. The fleet's descent is in `original_games`.

use quadcade::games::invaders::{Invaders, Rules};
use quadcade::games::{BoundedU32, Phase};
use quadcade::{Button, Color, EventKind, Game, Rect, Vec2, vec2};

use crate::game_harness::GameHarness;

const HERO: Vec2 = Vec2::new(99.0, 75.0);

fn create_classic_harness() -> GameHarness<Invaders> {
    GameHarness::new(Invaders::new(Rules::default(), 1))
}

#[test]
fn initial_scene_has_hero_with_25_enemies() {
    let (harness, scene) = (create_classic_harness(), create_classic_harness().record_scene());
    assert_eq!(
        (harness.world.arena(), scene.background),
        (Rect::sized(vec2(1024.0, 768.0)), Color::BLACK)
    );
    assert_eq!(scene.filter_by_size(vec2(98.0, 50.0)).len(), 25);
    assert_eq!(scene.filter_by_size(HERO)[0].bounds().min, vec2(467.0, 576.0));
}

#[test]
fn fleet_first_descends_at_tick_18() {
    let mut harness = create_classic_harness();
    assert_eq!([17, 1].map(|ticks| harness.run_ticks(ticks).hazard_bounds()[0].min.y), [0.0, 5.0]);
}

#[test]
fn fleet_lands_at_tick_1872() {
    let mut harness = create_classic_harness();
    harness.press_button(Button::Left).run_ticks(9999);
    assert_eq!(
        (harness.phase(), harness.tick(), harness.world.life_count()),
        (Phase::Lost, 1872, 3)
    );
}

#[test]
fn hero_moves_5_units_per_tick() {
    let (mut harness, start) =
        (create_classic_harness(), create_classic_harness().player_position());
    assert_eq!(
        harness.press_button(Button::Right).hold_button(Button::Up, 10).player_position() - start,
        vec2(50.0, -50.0)
    );
}

#[test]
fn hero_stays_inside_arena() {
    let mut harness = create_classic_harness();
    harness.press_button(Button::Right);
    assert_eq!(
        harness.hold_button(Button::Down, 200).player_position(),
        vec2(1024.0, 768.0) - HERO / 2.0
    );
    assert_eq!(
        harness
            .release_button(Button::Right)
            .hold_button(Button::Left, 200)
            .hold_button(Button::Up, 200)
            .player_position(),
        HERO / 2.0
    );
}

#[test]
fn laser_moves_150_units_per_second_from_muzzle() {
    let mut harness = create_classic_harness();
    let get_laser = |harness: &GameHarness<Invaders>| harness.world.lasers().next().unwrap();
    assert_eq!(
        get_laser(harness.tap_button(Button::Action).run_ticks(1)),
        Rect::new(vec2(512.0, 543.0), vec2(9.0, 33.0))
    );
    assert_eq!(get_laser(harness.run_ticks(28)).min.y, 543.0 - 70.0);
}

#[test]
fn laser_reloads_in_30_ticks() {
    let mut harness = create_classic_harness();
    harness.tap_button(Button::Action).run_ticks(29);
    assert_eq!(
        [1, 1].map(|ticks| harness
            .tap_button(Button::Action)
            .run_ticks(ticks)
            .count_events(EventKind::Fired)),
        [1, 2]
    );
}

#[test]
fn held_action_fires_once() {
    let mut harness = create_classic_harness();
    assert_eq!(harness.hold_button(Button::Action, 100).count_events(EventKind::Fired), 1);
}

#[test]
fn laser_between_two_enemies_destroys_only_one() {
    let mut harness = create_classic_harness();
    harness.hold_button(Button::Right, 9).tap_button(Button::Action);
    while harness.run_ticks(1).score() == 0 {}
    assert_eq!(
        (harness.score(), harness.hazard_bounds().len(), harness.world.lasers().count()),
        (100, 24, 0)
    );
    assert_eq!(
        [1, 30].map(|ticks| harness
            .run_ticks(ticks)
            .record_scene()
            .filter_by_size(Vec2::splat(98.0))
            .len()),
        [1, 0]
    );
}

#[test]
fn enemy_collision_removes_enemy_without_score() {
    let mut harness = create_classic_harness();
    harness.press_button(Button::Up);
    while harness.run_ticks(1).world.life_count() == 3 {}
    assert_eq!((harness.score(), harness.hazard_bounds().len()), (0, 24));
}

#[test]
fn hero_is_invulnerable_for_two_seconds_after_hit() {
    let mut harness = create_classic_harness();
    while harness.press_button(Button::Up).run_ticks(1).world.life_count() == 3 {}
    harness.run_ticks(30).release_button(Button::Up);
    assert_eq!([89, 1, 120].map(|ticks| harness.run_ticks(ticks).world.life_count()), [2, 1, 0]);
    assert_eq!(harness.phase(), Phase::Lost);
}

#[test]
fn last_kill_wins_game() {
    let mut harness = GameHarness::new(Invaders::new(
        Rules { columns: BoundedU32(1), rows: BoundedU32(1), ..Rules::default() },
        1,
    ));
    assert_eq!(harness.tap_button(Button::Action).run_ticks(400).phase(), Phase::Won);
}

#[test]
fn hud_is_drawn_along_bottom_edge() {
    let scene = create_classic_harness().record_scene();
    let bottom: Vec<_> = scene
        .quads
        .iter()
        .filter(|quad| quad.center.y > 730.0 && quad.color == Color::WHITE)
        .collect();
    assert_eq!(bottom.len(), "SCORE0".len() + 3);
}

#[test]
fn landing_costs_one_life_only_with_breach_rule() {
    for (breach, expected) in [(false, (Phase::Lost, 3)), (true, (Phase::Playing, 2))] {
        // The hero starts beside the fleet's path.
        let hero_start = quadcade::games::BoundedVec2::new(0.0, 576.0);
        let mut harness =
            GameHarness::new(Invaders::new(Rules { breach, hero_start, ..Rules::default() }, 1));
        while harness.count_events(EventKind::Lost) + harness.count_events(EventKind::Hit) == 0 {
            harness.run_ticks(1);
        }
        assert_eq!((harness.phase(), harness.world.life_count()), expected);
    }
}
