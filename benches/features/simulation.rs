//! Crowds, particles and the spatial grid.

use quadcade::{
    Atlas, Burst, Color, Crowd, Neighbor, Particles, Quad, Rect, SpatialGrid, StepAction, Vec2,
};

use crate::runner::{Runner, TARGET_SIZE, generate_points};

const QUERY_COUNT: usize = 2000;

pub fn measure_crowds(runner: &Runner) {
    let atlas = Atlas::new();
    for count in [2300, 7_000_000] {
        let points = generate_points(count, TARGET_SIZE.as_vec2());
        let create_crowd = || points.iter().copied().collect::<Crowd<Vec2>>();
        runner.measure_call("crowd: collect", count, create_crowd);
        let mut crowd = create_crowd();
        runner.measure_call("crowd: step", count, || {
            crowd.step(|position| {
                position.x += 0.001;
                StepAction::Keep
            })
        });
        let mut events = Vec::new();
        runner.measure_call("crowd: step_with_events, 1% replaced", count, || {
            crowd.step_with_events(&mut events, |index, _| {
                if index % 100 == 0 { StepAction::Remove } else { StepAction::Keep }
            });
            crowd.extend(events.iter().map(|event| event.member));
        });
        runner.measure_call("crowd: iter", count, || crowd.iter().sum::<Vec2>());
        runner.measure_scene("crowd: draw", count, &atlas, |scene| {
            crowd.draw(scene, |position| Quad::new(position, Vec2::splat(3.0)));
        });
    }
    for count in [300, 4000] {
        let burst = Burst { count, color: Color::WHITE, speed: 0.1, size: 3.0, seconds: 1e6 };
        let mut particles = Particles::default();
        particles.emit(Vec2::splat(500.0), burst);
        runner.measure_scene("crowd: Particles, step and draw", count as usize, &atlas, |scene| {
            particles.step();
            particles.draw(scene, 0.5);
        });
    }
}

pub fn measure_grids(runner: &Runner) {
    for count in [2300, 2_300_000] {
        let area_size = Vec2::splat(20.0 * (count as f32).sqrt());
        let [points, targets] = [count, QUERY_COUNT].map(|count| generate_points(count, area_size));
        let mut grid = SpatialGrid::default();
        let rebuild_grid = |grid: &mut SpatialGrid| {
            grid.rebuild_from_slice(&points, |&point| Rect::centered(point, Vec2::splat(8.0)));
        };
        runner.measure_call("grid: rebuild", count, || rebuild_grid(&mut grid));
        rebuild_grid(&mut grid);
        runner.measure_call("grid: find_pairs", count, || grid.find_pairs().count());
        let measure_queries = |name, query: &dyn Fn(Vec2) -> usize| {
            runner.measure_call(&format!("grid: {name} in {count}"), QUERY_COUNT, || {
                targets.iter().map(|&target| query(target)).sum::<usize>()
            });
        };
        measure_queries("query_radius", &|target| grid.query_radius(target, 30.0).count());
        measure_queries("find_nearest", &|target| {
            grid.find_nearest(target, f32::INFINITY).map_or(0, |neighbor| neighbor.index)
        });
        measure_queries("find_k_nearest, 8,", &|target| {
            grid.find_k_nearest(target, f32::INFINITY, &mut [Neighbor::default(); 8]).len()
        });
    }
}
