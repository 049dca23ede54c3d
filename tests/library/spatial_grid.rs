use std::time::{Duration, Instant};

use proptest::prelude::*;
use quadcade::{Crowd, Neighbor, Rect, SpatialGrid, StateHasher, StepAction, Vec2, vec2};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use strum::VariantArray;

use crate::support::create_proptest_config;
use crate::thread_pool::run_with_threads;

const SPECIAL_VALUES: [f32; 10] = [
    f32::NAN,
    f32::INFINITY,
    f32::NEG_INFINITY,
    f32::MAX,
    f32::MIN,
    f32::MIN_POSITIVE,
    1e-45,
    0.0,
    -0.0,
    1e9,
];

/// In all but the last three, the number of pairs is linear in the number of rectangles.
#[derive(Clone, Copy, Debug, VariantArray)]
enum Distribution {
    Uniform,
    TouchingTiles,
    DistantClusters,
    Outlier,
    HorizontalPoints,
    DiagonalPoints,
    ExponentialPoints,
    FewHuge,
    FewInfinite,
    PowerLawSizes,
    HorizontalSegments,
    SeparatePerpendicularSegments,
    Bars,
    InvertedPile,
    MostlyNan,
    DensePile,
    Identical,
    SpecialValues,
}

fn generate_rects(distribution: Distribution, count: usize, seed: u64) -> Vec<Rect> {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
    let extent = (count as f32).sqrt() * 8.0;
    let generate_rect = |index: usize| {
        let unit: [f32; 4] = rng.random();
        let corner = vec2(unit[0], unit[1]) * extent;
        let size = vec2(unit[2], unit[3]) * 4.0;
        let is_rare = index.is_multiple_of(count / 4 + 1);
        match distribution {
            Distribution::TouchingTiles => {
                Rect::new(vec2((index % 61) as f32, (index / 61) as f32) * 0.1, Vec2::splat(0.1))
            }
            Distribution::DistantClusters => {
                let offset = vec2((index % 3) as f32, (index % 7) as f32) * 1e6;
                Rect::new(corner * 0.2 + offset, size)
            }
            Distribution::Outlier if is_rare => Rect::new(corner * -1e30, size),
            Distribution::HorizontalPoints => Rect::new(vec2(corner.x, 3.0), Vec2::ZERO),
            Distribution::DiagonalPoints => Rect::new(Vec2::splat(corner.x), Vec2::ZERO),
            Distribution::ExponentialPoints => {
                let point = [(); 2].map(|()| f32::from_bits(rng.random_range(0..0x7F80_0000)));
                Rect::new(Vec2::from(point) * (size - 2.0).signum(), Vec2::ZERO)
            }
            Distribution::FewHuge if is_rare => Rect::centered(corner, size * extent * 0.2),
            Distribution::FewInfinite if is_rare => {
                Rect { min: vec2(f32::NEG_INFINITY, corner.y), max: Vec2::INFINITY }
            }
            Distribution::PowerLawSizes => {
                Rect::new(corner, Vec2::splat(0.5 / (unit[2] + 1e-6).sqrt()))
            }
            Distribution::HorizontalSegments => Rect::new(corner, vec2(unit[2] * extent, 0.0)),
            Distribution::SeparatePerpendicularSegments if index.is_multiple_of(2) => {
                Rect::new(corner - Vec2::X * extent * 2.0, Vec2::X * extent)
            }
            Distribution::SeparatePerpendicularSegments => Rect::new(corner, Vec2::Y * extent),
            Distribution::Bars => Rect::new(vec2(index as f32, 0.0), vec2(0.5, corner.y)),
            Distribution::InvertedPile if is_rare => Rect::centered(Vec2::ZERO, size * 4.0),
            Distribution::InvertedPile => Rect::new(corner * 1e-6, size * vec2(-1.0, 1.0) - 0.01),
            Distribution::MostlyNan if !index.is_multiple_of(3) => {
                Rect::new(corner, vec2(f32::NAN, 1e6))
            }
            Distribution::DensePile => Rect::new(corner * 0.01, size - 0.5),
            Distribution::Identical => Rect::sized(Vec2::ONE),
            Distribution::SpecialValues => {
                let [min_x, min_y, max_x, max_y] = unit.map(|value| {
                    let special_value = SPECIAL_VALUES.get(rng.random_range(0..40));
                    special_value.copied().unwrap_or(value * extent)
                });
                Rect { min: vec2(min_x, min_y), max: vec2(max_x, max_y) }
            }
            _ => Rect::new(corner, size),
        }
    };
    (0..count).map(generate_rect).collect()
}

fn generate_any_rects(max_count: usize) -> impl Strategy<Value = Vec<Rect>> {
    let count = prop_oneof![1 => 0..40_usize, 3 => 0..max_count];
    (prop::sample::select(Distribution::VARIANTS), count, any::<u64>())
        .prop_map(|(distribution, count, seed)| generate_rects(distribution, count, seed))
}

fn create_grid(rects: &[Rect]) -> SpatialGrid {
    let mut grid = SpatialGrid::default();
    grid.rebuild(rects.iter().copied());
    grid
}

fn collect_sorted<T: Ord>(items: impl Iterator<Item = T>) -> Vec<T> {
    let mut items: Vec<T> = items.collect();
    items.sort_unstable();
    items
}

fn find_expected_pairs(first: &[Rect], second: &[Rect]) -> Vec<(usize, usize)> {
    let find_row = |row: usize| {
        let columns = (0..second.len()).filter(move |&column| first[row].overlaps(second[column]));
        columns.map(move |column| (row, column))
    };
    (0..first.len()).flat_map(find_row).collect()
}

/// Sorted by distance and then by index.
fn find_expected_neighbors(rects: &[Rect], point: Vec2, max_distance: f32) -> Vec<(f64, usize)> {
    if !point.is_finite() || max_distance < 0.0 {
        return Vec::new();
    }
    let compute_distance_squared = |rect: &Rect| {
        let gaps = (rect.min - point).max(point - rect.max).max(Vec2::ZERO).to_array();
        gaps.map(|gap| f64::from(gap) * f64::from(gap)).iter().sum::<f64>()
    };
    let mut neighbors: Vec<_> = (rects.iter().zip(0..))
        .filter(|(rect, _)| !rect.min.is_nan() && !rect.max.is_nan())
        .map(|(rect, index)| (compute_distance_squared(rect), index))
        .filter(|&(squared, _)| squared <= f64::from(max_distance) * f64::from(max_distance))
        .collect();
    neighbors.sort_by(|first, second| first.partial_cmp(second).unwrap());
    neighbors
}

proptest! {
    #![proptest_config(create_proptest_config(256))]

    #[test]
    fn grid_pairs_match_brute_force(
        first in generate_any_rects(1200),
        second in generate_any_rects(1200),
    ) {
        let mut grid = create_grid(&first);
        let mut expected = find_expected_pairs(&first, &first);
        expected.retain(|(lower, higher)| lower < higher);
        prop_assert!(collect_sorted(grid.find_pairs()) == expected);

        let other = grid.clone();
        grid.rebuild_from_slice(&second, |rect| *rect);
        prop_assert_eq!(grid.len(), second.len());
        let expected = find_expected_pairs(&second, &first);
        prop_assert!(collect_sorted(grid.find_pairs_with(&other)) == expected);
    }

    #[test]
    fn grid_queries_match_brute_force(
        rects in generate_any_rects(3000),
        queries in generate_any_rects(40),
        radius in prop_oneof![3 => -1.0..40.0_f32, 1 => prop::sample::select(&SPECIAL_VALUES[..])],
        neighbor_count in 0..20_usize,
    ) {
        let grid = create_grid(&rects);
        let mut buffer = vec![Neighbor::default(); neighbor_count];
        for &query in queries.iter().chain(rects.iter().take(10)) {
            let expected = (0..rects.len()).filter(|&index| rects[index].overlaps(query));
            let actual = collect_sorted(grid.query_rect(query).map(|entry| entry.index));
            prop_assert_eq!(actual, expected.collect::<Vec<_>>());
            prop_assert!(grid.query_rect(query).all(|entry| entry.rect == rects[entry.index]));

            for (point, radius) in [(query.min, radius), (query.max * 3.0, f32::INFINITY)] {
                let neighbors = find_expected_neighbors(&rects, point, radius);
                let expected = neighbors.iter().map(|&(_, index)| index);
                let actual = grid.query_radius(point, radius).map(|entry| entry.index);
                prop_assert!(collect_sorted(actual) == collect_sorted(expected.clone()));

                let nearest = grid.find_nearest(point, radius);
                prop_assert_eq!(
                    nearest.map(|neighbor| (neighbor.distance(), neighbor.index)),
                    neighbors.first().map(|&(squared, index)| (squared.sqrt() as f32, index))
                );
                let nearest = grid.find_nearest_where(point, radius, |entry| entry.index % 9 == 8);
                prop_assert_eq!(
                    nearest.map(|neighbor| neighbor.index),
                    expected.clone().find(|index| index % 9 == 8)
                );
                let actual = grid.find_k_nearest(point, radius, &mut buffer).iter();
                prop_assert!(actual.map(|neighbor| neighbor.index).eq(expected.take(neighbor_count)));
            }
        }
    }
}

fn get_sparse_distributions() -> &'static [Distribution] {
    &Distribution::VARIANTS[..Distribution::VARIANTS.len() - 3]
}

/// Brute force is too slow for every rectangle of a set that needs several leaves and jobs.
#[test]
fn grid_pairs_match_sampled_brute_force_in_large_sets() {
    for &distribution in get_sparse_distributions() {
        let rects = generate_rects(distribution, 110_000, 5);
        let is_sampled = |index: usize| index.is_multiple_of(1009);
        let mut grid = create_grid(&rects);
        let actual =
            (grid.find_pairs().flat_map(|(lower, higher)| [(lower, higher), (higher, lower)]))
                .filter(|&(index, _)| is_sampled(index));
        let samples: Vec<_> = rects.iter().copied().step_by(1009).collect();
        let expected = (find_expected_pairs(&samples, &rects).into_iter())
            .map(|(sample_index, other)| (sample_index * 1009, other))
            .filter(|(index, other)| index != other);
        assert!(collect_sorted(actual).into_iter().eq(expected), "{distribution:?}");
    }
}

/// A quadratic search of this many rectangles is thousands of times slower than the baseline.
#[test]
fn grid_time_is_near_linear_for_every_sparse_distribution() {
    const MAX_SLOWDOWN: u32 = 60;
    let measure_time = |distribution| -> Duration {
        let rects = generate_rects(distribution, 200_000, 9);
        let start = Instant::now();
        let mut grid = create_grid(&rects);
        std::hint::black_box(grid.find_pairs().count());
        for rect in rects.iter().step_by(20) {
            std::hint::black_box(grid.find_nearest(rect.min, f32::INFINITY));
        }
        start.elapsed()
    };
    for &distribution in get_sparse_distributions() {
        // Repeated, because other processes can delay any one measurement.
        let is_fast = (0..5).any(|_| {
            measure_time(distribution) < measure_time(Distribution::Uniform) * MAX_SLOWDOWN
        });
        assert!(is_fast, "{distribution:?}");
    }
}

/// The hash is pinned because the order must also be the same on every platform: games that
/// resolve collisions in this order record replays that depend on it.
#[test]
fn grid_result_order_is_fixed_for_any_thread_count() {
    let distributions =
        [Distribution::Uniform, Distribution::DistantClusters, Distribution::PowerLawSizes];
    let rects = distributions.map(|distribution| generate_rects(distribution, 50_000, 3)).concat();
    let other = create_grid(&generate_rects(Distribution::Uniform, 30_000, 4));
    for thread_count in [1, 2, 5] {
        let hash = run_with_threads(thread_count, || {
            let (mut grid, mut hasher) = (SpatialGrid::default(), StateHasher::new());
            grid.rebuild_from_slice(&rects, |rect| *rect);
            let mut pairs: Vec<_> = grid.find_pairs().collect();
            pairs.extend(grid.find_pairs_with(&other));
            pairs
                .extend(grid.query_radius(Vec2::splat(900.0), 500.0).map(|entry| (entry.index, 0)));
            for (first, second) in pairs {
                hasher.write(first).write(second);
            }
            hasher.finish()
        });
        assert_eq!(hash, 8_856_638_304_524_034_463, "{thread_count} threads");
    }
}

#[test]
fn grid_from_crowd_uses_member_indices() {
    let rects = generate_rects(Distribution::Uniform, 100_000, 2);
    let mut crowd: Crowd<Vec2> = rects.iter().map(|rect| rect.min).collect();
    // Leaves every block partly filled.
    crowd.retain(|position| position.x.fract() < 0.8);
    let get_rect = |position| Rect::centered(position, Vec2::splat(3.0));
    let (mut grid, mut expected) = (SpatialGrid::default(), SpatialGrid::default());
    grid.rebuild_from_crowd(&crowd, get_rect);
    expected.rebuild(crowd.iter().map(get_rect));
    assert!(grid.find_pairs().eq(expected.find_pairs()));

    let summary = crowd.step_indexed(|index, position| {
        let is_found = grid.query_radius(*position, 0.0).any(|entry| entry.index == index);
        if is_found { StepAction::Mark } else { StepAction::Keep }
    });
    assert_eq!(summary.marked_count as usize, crowd.len());
}

#[test]
fn grid_finds_nothing_before_first_rebuild() {
    let mut grid = SpatialGrid::default();
    assert!(grid.is_empty());
    assert_eq!(grid.query_radius(Vec2::ZERO, f32::INFINITY).count(), 0);
    assert_eq!(grid.find_nearest(Vec2::ZERO, f32::INFINITY), None);
    assert_eq!(grid.find_pairs().count(), 0);
    assert_eq!(grid.find_pairs_with(&create_grid(&[Rect::default()])).count(), 0);
}
