//! Classic avoider: one test per rule of the original.

use quadcade::games::avoider::{Avoider, BoxRule, Rules};
use quadcade::games::{BoundedVec2, Phase};
use quadcade::{Button, Color, Game, Quad, Rect, Vec2, vec2};

use crate::game_harness::{GameHarness, assert_near, compute_union_bounds};

const LIME: Color = Color::hex(0x00FF00);

fn create_classic_harness() -> GameHarness<Avoider> {
    GameHarness::new(Avoider::new(Rules::default(), 1))
}

fn create_harness_with_boxes(boxes: Vec<BoxRule>) -> GameHarness<Avoider> {
    GameHarness::new(Avoider::new(Rules { boxes, ..Rules::default() }, 1))
}

fn create_box_rule(center: Vec2, velocity: Vec2) -> BoxRule {
    BoxRule { center: BoundedVec2(center), velocity: BoundedVec2(velocity), ..BoxRule::default() }
}

#[test]
fn arena_is_grey_with_score_at_top() {
    let (harness, scene) = (create_classic_harness(), create_classic_harness().record_scene());
    assert_eq!(harness.world.arena(), Rect::sized(vec2(640.0, 400.0)));
    assert_eq!(scene.background, Color::hex(0x303030));
    assert_eq!(compute_union_bounds(&scene.filter_by_color(LIME)[1..]).center(), vec2(320.0, 16.0));
}

#[test]
fn player_starts_as_lime_square_in_corner() {
    assert_eq!(
        create_classic_harness().record_scene().filter_by_color(LIME)[0],
        Quad::new(Vec2::splat(16.0), Vec2::splat(32.0)).color(LIME)
    );
}

#[test]
fn player_moves_150_units_per_second_without_inertia() {
    let mut harness = create_harness_with_boxes(vec![]);
    assert_near(
        harness.hold_button(Button::Right, 60).run_ticks(9).player_position(),
        vec2(166.0, 16.0),
        0.01,
    );
    let travelled =
        harness.press_button(Button::Right).hold_button(Button::Down, 60).player_position()
            - vec2(166.0, 16.0);
    assert_near(travelled, Vec2::splat(150.0 / 2_f32.sqrt()), 0.01);
}

#[test]
fn player_stops_at_top_left_when_all_directions_are_held() {
    let mut harness = create_harness_with_boxes(vec![]);
    assert_eq!(
        harness
            .press_button(Button::Right)
            .press_button(Button::Down)
            .run_ticks(600)
            .player_position(),
        vec2(624.0, 384.0)
    );
    assert_eq!(
        harness
            .press_button(Button::Left)
            .press_button(Button::Up)
            .run_ticks(600)
            .player_position(),
        vec2(16.0, 16.0)
    );
}

#[test]
fn initial_box_moves_60_units_per_second_on_each_axis() {
    let mut harness = create_classic_harness();
    let crimson = Color::hex(0xDC143C);
    assert_eq!(
        harness.record_scene().filter_by_color(crimson),
        [Quad::new(vec2(160.0, 100.0), Vec2::splat(48.0)).color(crimson)]
    );
    assert_near(harness.run_ticks(60).hazard_bounds()[0].center(), vec2(220.0, 160.0), 0.01);
}

#[test]
fn box_bounces_inward_even_from_outside_arena() {
    let starts = [BoxRule::default(), create_box_rule(vec2(900.0, 700.0), vec2(60.0, 60.0))];
    let mut harness = GameHarness::new(Avoider::new(
        Rules {
            boxes: starts.into(),
            player_size: quadcade::games::BoundedF32(1.0),
            player_start: BoundedVec2::new(0.0, 200.0),
            ..Rules::default()
        },
        1,
    ));
    let mut lowest = 0.0_f32;
    for _ in 0..500 {
        for hazard in harness.run_ticks(1).hazard_bounds() {
            assert_eq!(
                harness.world.arena().hold(hazard.center(), hazard.size()).round(),
                hazard.center().round()
            );
            lowest = lowest.max(hazard.max.y);
        }
    }
    assert_eq!(lowest, 400.0);
    assert!(
        harness.hazard_bounds().iter().all(|hazard| hazard.max.y < 390.0),
        "a box is stuck to the wall"
    );
}

#[test]
fn collision_ends_game_before_movement_or_scoring() {
    // Its left edge reaches the player's right edge on tick 60 exactly.
    let mut harness =
        create_harness_with_boxes(vec![create_box_rule(vec2(116.0, 24.0), vec2(-60.0, 0.0))]);
    assert_eq!(harness.run_ticks(59).phase(), Phase::Playing);
    harness.press_button(Button::Down).run_ticks(1);
    assert_eq!(
        (harness.phase(), harness.player_position(), harness.score()),
        (Phase::Lost, vec2(16.0, 16.0), 0)
    );
}

#[test]
fn score_increments_every_60_ticks() {
    let mut harness = create_harness_with_boxes(vec![]);
    assert_eq!([59, 1, 59, 1].map(|ticks| harness.run_ticks(ticks).score()), [0, 1, 1, 2]);
}

#[test]
fn player_moves_to_pointer_while_click_is_held() {
    let mut harness = create_harness_with_boxes(vec![]);
    assert_eq!(
        harness.move_pointer(vec2(100.0, 16.0)).run_ticks(5).player_position(),
        vec2(16.0, 16.0)
    );
    assert_near(harness.hold_button(Button::Click, 10).player_position(), vec2(41.0, 16.0), 0.01);
    assert_eq!(harness.hold_button(Button::Click, 100).player_position(), vec2(100.0, 16.0));
}
