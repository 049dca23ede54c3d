//! parry: a `Bvh` that is updated, refitted and traversed in parallel, as in Rapier's broad phase.

use parry2d::bounding_volume::Aabb;
use parry2d::math::Vector;
use parry2d::partitioning::{Bvh, BvhBuildStrategy, BvhWorkspace};
use rayon::prelude::*;
use workload::Body;

const BOXES_PER_JOB: usize = 16_384;
/// The boxes move too fast for Rapier's `optimize_incremental`, which was over 3 times slower. A
/// rebuild every frame or every 8 frames was also slower, and so was `BvhBuildStrategy::Ploc`.
const FRAMES_PER_REBUILD: u32 = 4;

fn compute_aabb(&Body { x, y, size, .. }: &Body) -> Aabb {
    Aabb::new(Vector::new(x, y), Vector::new(x + size, y + size))
}

fn main() {
    let (mut tree, mut workspace) = (Bvh::new(), BvhWorkspace::default());
    let (mut updates, mut statuses) = (Vec::new(), Vec::new());
    let mut frame_index = 0;
    let count_pairs = |bodies: &[Body]| {
        if tree.is_empty() {
            let leaves = bodies.iter().map(compute_aabb).enumerate();
            tree = Bvh::from_iter(BvhBuildStrategy::Binned, leaves);
        }
        // The margin is 0 because a box moves by about its own size each frame.
        (bodies.par_iter().with_min_len(BOXES_PER_JOB).enumerate())
            .map(|(index, body)| (compute_aabb(body), index as u32, 0.0))
            .collect_into_vec(&mut updates);
        tree.insert_or_update_batch_partially_parallel(&updates, &mut statuses);
        frame_index += 1;
        if frame_index % FRAMES_PER_REBUILD == 0 {
            tree.rebuild(&mut workspace, BvhBuildStrategy::Binned);
        }
        tree.refit_parallel(&mut workspace);
        std::hint::black_box(tree.traverse_bvtt_single_tree_parallel::<false>()).len()
    };
    // On a thread of the pool, so that no parallel call has to wait for a thread to wake.
    rayon::scope(|_| workload::collide::run_benchmark("parry", count_pairs));
}
