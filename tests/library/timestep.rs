use std::cell::Cell;
use std::ops::ControlFlow;
use std::time::Duration;

use quadcade::sim::FixedTimestep;

/// Runs one frame on a simulated clock, which each tick advances by `tick_cost`.
fn count_ticks(timestep: &mut FixedTimestep, elapsed: Duration, tick_cost: Duration) -> u32 {
    let tick_count = Cell::new(0);
    let clock = || Duration::from_secs(7) + tick_cost * tick_count.get();
    timestep.run_due_ticks(elapsed, &clock, || {
        tick_count.update(|count| count + 1);
        ControlFlow::Continue(())
    });
    tick_count.get()
}

#[test]
fn timestep_runs_60_ticks_per_second_at_any_frame_rate() {
    for frame_rate in [10, 30, 60, 144, 1000] {
        for (speed, expected) in [(1.0, 60), (0.5, 30), (16.0, 960)] {
            let mut timestep = FixedTimestep::default();
            timestep.speed = speed;
            let elapsed = Duration::from_secs(1) / frame_rate + Duration::from_nanos(1);
            let counts =
                (0..frame_rate).map(|_| count_ticks(&mut timestep, elapsed, Duration::ZERO));
            assert_eq!(counts.sum::<u32>(), expected, "{frame_rate} frames a second");
        }
    }
}

#[test]
fn timestep_clamps_long_frames() {
    let mut timestep = FixedTimestep::default();
    assert_eq!(count_ticks(&mut timestep, Duration::from_secs(10), Duration::ZERO), 6);
}

#[test]
fn timestep_discards_ticks_over_time_budget() {
    for (tick_milliseconds, expected) in [(1, 6), (10, 3), (500, 1)] {
        let mut timestep = FixedTimestep::default();
        let tick_cost = Duration::from_millis(tick_milliseconds);
        assert_eq!(count_ticks(&mut timestep, Duration::from_millis(100), tick_cost), expected);
        assert_eq!(count_ticks(&mut timestep, Duration::ZERO, tick_cost), 0);
    }
}

#[test]
fn timestep_at_infinite_speed_fills_time_budget() {
    let mut timestep = FixedTimestep::default();
    timestep.speed = f64::INFINITY;
    let tick_cost = Duration::from_millis(10);
    let counts = [(); 2].map(|()| count_ticks(&mut timestep, Duration::from_millis(1), tick_cost));
    assert_eq!(counts, [3, 3]);
}

#[test]
fn timestep_stops_when_step_breaks() {
    let mut tick_count = 0;
    FixedTimestep::default().run_due_ticks(Duration::from_millis(100), &|| Duration::ZERO, || {
        tick_count += 1;
        ControlFlow::Break(())
    });
    assert_eq!(tick_count, 1);
}

#[test]
fn interpolation_factor_is_fraction_of_next_tick() {
    let mut timestep = FixedTimestep::default();
    assert_eq!(count_ticks(&mut timestep, Duration::from_millis(25), Duration::ZERO), 1);
    assert_eq!(timestep.interpolation_factor(), 0.5);
}
