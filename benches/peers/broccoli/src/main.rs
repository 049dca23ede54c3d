//! broccoli: a tree built from scratch each frame, as it is designed to be, and queried in parallel.

use broccoli::axgeom::Rect;
use broccoli::{Tree, rect};
use broccoli_rayon::prelude::*;
use rayon::prelude::*;
use workload::Body;

const BOXES_PER_JOB: usize = 16_384;

fn main() {
    // The rectangles stay in the previous frame's tree order, which makes the next build faster.
    let mut entries: Vec<(Rect<f32>, u32)> = Vec::new();
    let count_pairs = |bodies: &[Body]| {
        entries.extend(
            (entries.len()..bodies.len()).map(|index| (rect(0.0, 0.0, 0.0, 0.0), index as u32)),
        );
        entries.par_iter_mut().with_min_len(BOXES_PER_JOB).for_each(|(bounds, index)| {
            let Body { x, y, size, .. } = bodies[*index as usize];
            *bounds = rect(x, x + size, y, y + size);
        });
        let pairs = Tree::par_new(&mut entries).par_find_colliding_pairs_acc_closure(
            Vec::new(),
            |_| Vec::new(),
            |pairs, mut later_pairs| pairs.append(&mut later_pairs),
            |pairs, first, second| pairs.push((first.1, second.1)),
        );
        std::hint::black_box(pairs).len()
    };
    // On a thread of the pool, so that no parallel call has to wait for a thread to wake.
    rayon::scope(|_| workload::collide::run_benchmark("broccoli", count_pairs));
}
