//! Classic dodger: one test per rule of the original.

use std::collections::BTreeSet;

use quadcade::games::dodger::{Dodger, Rules};
use quadcade::games::{BoundedF32, BoundedRange, Phase};
use quadcade::{Button, Color, Quad, Rect, Vec2, vec2};

use crate::game_harness::{GameHarness, assert_near, compute_union_bounds};

fn create_classic_harness() -> GameHarness<Dodger> {
    GameHarness::new(Dodger::new(Rules::default(), 1))
}

fn create_empty_harness() -> GameHarness<Dodger> {
    GameHarness::new(Dodger::new(Rules { spawn_rate: BoundedF32(0.0), ..Rules::default() }, 1))
}

/// 20,000 blocks, all just spawned.
fn create_high_spawn_harness() -> GameHarness<Dodger> {
    let mut harness = GameHarness::new(Dodger::new(
        Rules { spawn_rate: BoundedF32(1_200_000.0), ..Rules::default() },
        1,
    ));
    harness.run_ticks(1);
    harness
}

#[test]
fn arena_has_white_border_with_score_below() {
    let scene = create_classic_harness().record_scene();
    let white = scene.filter_by_color(Color::WHITE);
    assert_eq!(scene.background, Color::BLACK);
    assert_eq!(compute_union_bounds(&white[1..5]), Rect::sized(vec2(300.0, 500.0)).grown(1.0));
    assert!(white[1..5].iter().all(|edge| edge.size.min_element() == 1.0));
    assert_eq!(white[5].center, vec2(150.0, 520.0));
}

#[test]
fn player_starts_as_white_square_at_bottom() {
    assert_eq!(
        create_classic_harness().record_scene().quads[0],
        Quad::new(vec2(150.0, 490.0), Vec2::splat(20.0))
    );
}

#[test]
fn player_closes_5_percent_of_pointer_gap_per_tick() {
    let mut harness = create_empty_harness();
    assert_eq!(
        harness.move_pointer(vec2(250.0, 7.0)).run_ticks(1).player_position(),
        vec2(155.0, 490.0)
    );
    assert_near(harness.run_ticks(1).player_position(), vec2(159.75, 490.0), 0.001);
}

#[test]
fn player_stays_inside_arena() {
    let mut harness = create_empty_harness();
    assert_eq!(harness.move_pointer(vec2(900.0, 0.0)).run_ticks(99).player_position().x, 290.0);
    assert_eq!(harness.move_pointer(vec2(-900.0, 0.0)).run_ticks(99).player_position().x, 10.0);
}

#[test]
fn direction_keys_move_target() {
    let mut harness = create_empty_harness();
    assert_near(
        harness.hold_button(Button::Right, 10).run_ticks(300).player_position(),
        vec2(190.0, 490.0),
        0.01,
    );
    assert_near(
        harness.hold_button(Button::Left, 20).run_ticks(300).player_position(),
        vec2(110.0, 490.0),
        0.01,
    );
}

#[test]
fn block_spawns_on_one_tick_in_twenty() {
    let mut harness = GameHarness::new(Dodger::new(Rules { deadly: false, ..Rules::default() }, 5));
    let count_new_blocks = |harness: &GameHarness<Dodger>| {
        harness.hazard_bounds().iter().filter(|block| block.max.y == 0.0).count()
    };
    let counts: Vec<usize> = (0..200_000).map(|_| count_new_blocks(harness.run_ticks(1))).collect();
    assert_eq!(counts.iter().max(), Some(&1));
    let total: usize = counts.iter().sum();
    assert!((9700..10_300).contains(&total), "{total}");
}

#[test]
fn blocks_spawn_above_arena_with_integer_bounds() {
    let blocks = create_high_spawn_harness().hazard_bounds();
    let sides: BTreeSet<u32> = blocks.iter().map(|block| block.size().x as u32).collect();
    assert_eq!(sides, (10..=19).collect());
    assert!(blocks.iter().all(|block| block.size().x == block.size().y && block.max.y == 0.0));
    assert!(blocks.iter().all(|block| block.min.fract() == Vec2::ZERO));
    assert_eq!(blocks.iter().map(|block| block.min.x).reduce(f32::min), Some(0.0));
    assert_eq!(blocks.iter().map(|block| block.max.x).reduce(f32::max), Some(299.0));
}

#[test]
fn block_speed_is_inversely_proportional_to_size() {
    let mut harness = create_high_spawn_harness();
    let [first, second] = [(); 2].map(|()| harness.run_ticks(1).hazard_bounds()[..20_000].to_vec());
    assert!(first.iter().zip(&second).all(|(a, b)| (b.max.y - 2.0 * a.max.y).abs() < 0.001));
    let mut factors: Vec<f32> =
        first.iter().map(|block| block.max.y * block.size().x / 30.0).collect();
    factors.sort_by(f32::total_cmp);
    for (index, expected) in [(0, 1.0), (5000, 1.25), (10_000, 1.5), (19_999, 2.0)] {
        assert!((factors[index] - expected).abs() < 0.015, "{} for {expected}", factors[index]);
    }
}

#[test]
fn blocks_use_100_shades_of_one_hue() {
    let shades: BTreeSet<[u8; 4]> = create_high_spawn_harness().record_scene().quads[..20_000]
        .iter()
        .map(|quad| quad.color.to_array())
        .collect();
    assert_eq!(shades.len(), 100);
    // hsl(200, 99%, 60%) and hsl(200, 0%, 60%).
    assert_eq!(
        (shades.first(), shades.last()),
        (Some(&[52, 187, 254, 255]), Some(&[153, 153, 153, 255]))
    );
}

#[test]
fn block_scores_when_removed_below_arena() {
    let mut harness = GameHarness::new(Dodger::new(Rules { deadly: false, ..Rules::default() }, 2));
    let mut lowest_top = 0.0_f32;
    let mut spawned = 0;
    for _ in 0..20_000 {
        let blocks = harness.run_ticks(1).hazard_bounds();
        spawned += blocks.iter().filter(|block| block.max.y == 0.0).count() as u64;
        lowest_top = blocks.iter().map(|block| block.min.y).fold(lowest_top, f32::max);
    }
    assert!((499.9..=500.0).contains(&lowest_top), "{lowest_top}");
    let hits = u64::from(harness.count_events(quadcade::EventKind::Hit));
    assert_eq!(harness.score(), spawned - hits - harness.hazard_bounds().len() as u64);
}

#[test]
fn small_block_collides_with_bottom_of_player() {
    let rules = Rules {
        block_size: BoundedRange::new(10.0, 10.0),
        fall: BoundedRange::new(30.0, 30.0),
        follow: BoundedF32(1.0),
        ..Rules::default()
    };
    let mut harness = GameHarness::new(Dodger::new(rules, 1));
    while harness.hazard_bounds().first().is_none_or(|block| block.min.y < 494.0) {
        let far_side =
            harness.hazard_bounds().first().map_or(0.0, |block| (block.min.x + 150.0) % 300.0);
        assert_eq!(harness.move_pointer(vec2(far_side, 0.0)).run_ticks(1).phase(), Phase::Playing);
    }
    let block = harness.hazard_bounds()[0];
    assert_eq!(harness.move_pointer(block.center()).run_ticks(1).phase(), Phase::Lost);
}
