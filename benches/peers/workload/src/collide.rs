//! The `collide` scene, in which a peer finds all overlapping pairs and draws nothing.

use crate::{Bench, Body, Peer, Scene};

/// The box count at which the arena is `WIDTH` by `HEIGHT`.
const REFERENCE_COUNT: f32 = 10_000.0;

/// The factor for both sides of the arena that keeps the density constant.
pub(crate) fn compute_arena_scale(count: usize) -> f32 {
    (count as f32 / REFERENCE_COUNT).max(0.01).sqrt()
}

/// Runs the benchmark. `count_pairs` must list the overlapping pairs, and return their number.
pub fn run_benchmark(name: &'static str, mut count_pairs: impl FnMut(&[Body]) -> usize) {
    let mut bench = Bench::from_args(Peer {
        name,
        scenes: &[Scene::Collide],
        has_instancing: false,
        has_headless_mode: false,
    });
    while bench.begin_frame(|| ()) {
        bench.step();
        bench.pair_count = Some(count_pairs(bench.bodies()));
    }
}
