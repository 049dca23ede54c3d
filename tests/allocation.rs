//! A program of its own, with one test, because the allocator counts for every thread.

#[path = "support/arcade_harness.rs"]
mod arcade_harness;

use std::alloc::System;

use arcade_harness::ArcadeHarness;
use quadcade::arcade::{InitialScreen, PlayOptions};
use quadcade::games::{BoundedF32, GameId, Mode, Rules, swarm};
use stats_alloc::{INSTRUMENTED_SYSTEM, Region, StatsAlloc};
use strum::VariantArray;

#[global_allocator]
static ALLOCATOR: &StatsAlloc<System> = &INSTRUMENTED_SYSTEM;

#[test]
fn steady_arcade_frame_allocates_nothing() {
    let directory = tempfile::tempdir().unwrap();
    // On a pool's thread, as in the program. Handing work to a pool from outside allocates in rayon.
    rayon::scope(|_| {
        for &game in GameId::VARIANTS {
            let crowded = Rules::standard(game, Mode::Stress)
                .and_then(|rules| rules.with_spawn_rate(BoundedF32(25_000.0)));
            let arcade = match Rules::arcade(game) {
                // A swarm that grows has no steady frame.
                Rules::Swarm(rules) => Rules::Swarm(swarm::Rules {
                    growth: BoundedF32(1.0),
                    upgrade_seconds: BoundedF32(0.0),
                    ..rules
                }),
                rules => rules,
            };
            for (rules, mode) in [(Some(arcade), Mode::Arcade), (crowded, Mode::Stress)] {
                let Some(rules) = rules else { continue };
                let options =
                    PlayOptions { autopilot: true, seed: Some(1), ..PlayOptions::new(rules, mode) };
                let mut harness =
                    ArcadeHarness::new(InitialScreen::Play(options), directory.path());
                harness.run_frames(1800);
                let region = Region::new(ALLOCATOR);
                harness.run_frames(200);
                let change = region.change();
                assert_eq!((change.allocations, change.reallocations), (0, 0), "{game}, {mode}");
                assert!(!harness.list.quads().is_empty());
            }
        }
    });
}
