//! A program of its own, with one test, because the allocator counts for every thread.

use std::alloc::System;

use quadcade::{Crowd, Neighbor, Rect, SpatialGrid, StepAction, Vec2, vec2};
use stats_alloc::{INSTRUMENTED_SYSTEM, Region, StatsAlloc};

#[global_allocator]
static ALLOCATOR: &StatsAlloc<System> = &INSTRUMENTED_SYSTEM;

#[test]
fn steady_crowd_and_grid_tick_allocates_nothing() {
    const MEMBER_COUNT: usize = 100_000;
    let (mut crowd, mut events) = (Crowd::default(), Vec::new());
    let (mut grid, mut bullet_grid) = (SpatialGrid::default(), SpatialGrid::default());
    let bullets: Vec<_> = (0..500).map(|index| Vec2::splat(index as f32 * 6.0)).collect();
    let get_rect = |position| Rect::centered(position, Vec2::splat(4.0));
    let mut spawn_positions = (0_u32..).map(|index| {
        let [x, y] = [0xC13F_A9A9_u32, 0x91E1_0DA5].map(|factor| index.wrapping_mul(factor) >> 20);
        vec2(x as f32, y as f32)
    });
    let mut run_tick = || {
        crowd.extend(spawn_positions.by_ref().take(MEMBER_COUNT - crowd.len()));
        grid.rebuild_from_crowd(&crowd, get_rect);
        bullet_grid.rebuild_from_slice(&bullets, |&position| get_rect(position));
        std::hint::black_box(grid.find_pairs().count());
        assert!(grid.find_pairs_with(&bullet_grid).count() > 0);
        assert_eq!(grid.find_k_nearest(bullets[9], 500.0, &mut [Neighbor::default(); 8]).len(), 8);
        crowd.step_with_events(&mut events, |index, position| {
            position.x += bullet_grid.query_radius(*position, 9.0).count() as f32;
            if index % 50 == 0 { StepAction::Remove } else { StepAction::Keep }
        });
        crowd.retain(|position| position.y > 10.0);
    };
    // Every thread of the pool has finished its start-up allocations after this.
    rayon::broadcast(|_| ());
    // On a pool's thread, as in the program. Handing work to a pool from outside allocates in rayon.
    rayon::scope(|_| {
        (0..150).for_each(|_| run_tick());
        let region = Region::new(ALLOCATOR);
        (0..50).for_each(|_| run_tick());
        let change = region.change();
        assert_eq!((change.allocations, change.reallocations), (0, 0));
    });
}
