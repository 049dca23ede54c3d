//! Classic slugger: one test per rule of the original.

use std::collections::HashMap;

use quadcade::arcade::session::InputSource;
use quadcade::games::slugger::{Rules, Slugger};
use quadcade::games::{self, BoundedU32, Phase};
use quadcade::glam::{IVec2, ivec2};
use quadcade::{Button, Color, Quad, Rect, Vec2, vec2};

use crate::game_harness::{GameHarness, run_session};

fn create_harness(seed: u64) -> GameHarness<Slugger> {
    GameHarness::new(Slugger::new(Rules::default(), seed))
}

fn collect_body_cells(harness: &GameHarness<Slugger>) -> Vec<IVec2> {
    harness.world.body().collect()
}

/// A world in which the slug has moved once and eaten the snack at (8, 7).
fn create_harness_after_first_snack() -> GameHarness<Slugger> {
    let seed =
        (0..).find(|&seed| Slugger::new(Rules::default(), seed).snack() == Some(ivec2(8, 7)));
    let mut harness = create_harness(seed.unwrap());
    harness.run_ticks(12);
    harness
}

#[test]
fn board_has_green_checker_pattern() {
    let scene = create_harness(1).record_scene();
    assert_eq!(
        scene.filter_by_color(Color::hex(0xC3FAA2))[0].bounds(),
        Rect::sized(Vec2::splat(600.0))
    );
    let pale = scene.filter_by_color(Color::hex(0xCFFBB5));
    assert_eq!(pale.len(), 128);
    assert!(pale.iter().all(|cell| cell.size == Vec2::splat(37.5)
        && (cell.bounds().min / 37.5).element_sum() % 2.0 == 0.0));
    assert_eq!(Rules::default().cell_center(ivec2(3, 6)), vec2(131.0, 243.0));
}

#[test]
fn slug_is_drawn_30_units_wide() {
    let harness = create_harness(1);
    assert_eq!(collect_body_cells(&harness), [ivec2(8, 8), ivec2(8, 9), ivec2(8, 10)]);
    let salmon = harness.record_scene().filter_by_color(Color::hex(0xFA8072));
    assert!(
        salmon.len() > 3 && salmon.iter().all(|quad| quad.size.x == 30.0 || quad.size.y == 30.0)
    );
}

#[test]
fn slug_moves_up_every_12_ticks() {
    let mut harness = create_harness(1);
    assert_eq!(
        [11, 1, 11, 1].map(|ticks| collect_body_cells(harness.run_ticks(ticks))[0].y),
        [8, 7, 7, 6]
    );
}

#[test]
fn turn_queue_holds_three_non_reversing_turns() {
    use Button::{Down, Left, Right, Up};
    let mut harness = create_harness(1);
    for button in [Down, Left, Right, Down, Up, Left, Up] {
        harness.tap_button(button);
    }
    let heads = [(); 4].map(|()| collect_body_cells(harness.run_ticks(12))[0]);
    assert_eq!(heads, [ivec2(7, 8), ivec2(7, 9), ivec2(6, 9), ivec2(5, 9)]);
}

#[test]
fn snack_is_drawn_as_blue_disc() {
    let harness = create_harness(1);
    let disc: Quad = harness.record_scene_at_scale(2.0).filter_by_color(Color::hex(0x66B8FF))[0];
    assert_eq!(
        (disc.center, disc.size),
        (Rules::default().cell_center(harness.world.snack().unwrap()), Vec2::splat(22.5))
    );
}

#[test]
fn snack_is_uniform_over_free_cells() {
    let harness = create_harness(1);
    let mut counts: HashMap<IVec2, u32> = HashMap::new();
    for seed in 0..25_300 {
        *counts.entry(Slugger::new(Rules::default(), seed).snack().unwrap()).or_default() += 1;
    }
    assert_eq!(counts.len(), 253);
    assert!(collect_body_cells(&harness).iter().all(|cell| !counts.contains_key(cell)));
    assert!(counts.values().all(|count| (60..145).contains(count)));
}

#[test]
fn slug_grows_when_tail_reaches_eaten_snack() {
    let mut harness = create_harness_after_first_snack();
    assert_eq!(harness.score(), 1);
    let tails = [(); 4].map(|()| *collect_body_cells(harness.run_ticks(12)).last().unwrap());
    assert_eq!(tails.map(|tail| tail.y), [8, 7, 7, 6]);
    assert_eq!(collect_body_cells(&harness).len(), 4);
}

#[test]
fn wall_collision_ends_game() {
    let mut harness = create_harness(1);
    assert_eq!(
        (harness.run_ticks(999).phase(), harness.tick(), collect_body_cells(&harness)[0]),
        (Phase::Lost, 9 * 12, ivec2(8, 0))
    );
}

#[test]
fn head_can_enter_cell_that_tail_is_leaving() {
    use Button::{Down, Left, Right, Up};
    let mut harness = create_harness_after_first_snack();
    harness.run_ticks(3 * 12);
    for button in [Left, Down, Right, Up].repeat(3) {
        assert_eq!(harness.tap_button(button).run_ticks(12).phase(), Phase::Playing);
    }
}

#[test]
fn head_collides_with_tail_during_growth() {
    use Button::{Down, Left, Right, Up};
    // Length 4, with a second snack in the 2x2 square that the slug circles.
    let candidate_worlds = (0..)
        .map(|seed| Slugger::new(Rules::default(), seed))
        .filter(|world| world.snack() == Some(ivec2(8, 7)));
    let mut harness = candidate_worlds
        .map(GameHarness::new)
        .find_map(|mut harness| {
            (harness.run_ticks(12).world.snack() == Some(ivec2(7, 4))).then_some(harness)
        })
        .unwrap();
    harness.run_ticks(3 * 12);
    let phases = [Left, Down, Right, Up, Left]
        .map(|button| harness.tap_button(button).run_ticks(12).phase());
    assert_eq!(
        phases,
        [Phase::Playing, Phase::Playing, Phase::Playing, Phase::Playing, Phase::Lost]
    );
}

#[test]
fn full_board_wins_game() {
    for cells in [6, 8, 10] {
        let rules = games::Rules::Slugger(Rules { cells: BoundedU32(cells), ..Rules::default() });
        assert_eq!(
            run_session(rules, 1, InputSource::Autopilot, 200_000).world().status().phase,
            Phase::Won,
            "{cells}"
        );
    }
}
