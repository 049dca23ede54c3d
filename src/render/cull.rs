//! When to cull, decided from the measured costs of culling and of drawing.

use std::time::Duration;

/// A smaller scene is never culled automatically: its times are too short to measure.
const MIN_AUTO_QUADS: usize = 1024;
/// Culling cannot cost less than this for each quad, so a faster GPU is not worth a trial.
const MIN_CULL_SECONDS_PER_QUAD: f64 = 1.5e-9;
/// Clearing the target costs about as much as drawing this many quads.
const FIXED_COST_QUADS: f64 = 1000.0;
/// The other mode must be this much cheaper before the policy switches.
const HYSTERESIS: f64 = 1.03;
/// Trials of the mode that seems slower may take this fraction of all time.
const TRIAL_BUDGET: f64 = 0.01;
/// An unculled trial is skipped if it would be this many times slower, since that shows as a stall.
const MAX_TRIAL_SLOWDOWN: f64 = 3.0;
/// A software driver leaves some cores idle, so only this share of the shorter of its time and the
/// caller's adds to the longer. Measured on lavapipe.
const SOFTWARE_CONTENTION: f64 = 0.2;
/// The weight of a new measurement in its average.
const SMOOTHING: f64 = 0.5;

/// Whether to leave out quads that later opaque ones hide. The image is the same either way.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Cull {
    /// When that is faster, by the measured costs of culling and of drawing.
    #[default]
    Auto,
    /// Always.
    On,
    /// Never.
    Off,
}

/// What a driver's drawing costs before it has been measured, and where it runs.
#[derive(Clone, Copy, Debug)]
pub(super) struct DriverProfile {
    pub seconds_per_quad: f64,
    /// Then it competes with culling for cores.
    pub runs_on_cpu: bool,
}

#[derive(Clone, Copy, Debug)]
struct CullMeasurement {
    quad_count: usize,
    seconds_per_quad: f64,
    kept_fraction: f64,
}

#[derive(Debug)]
pub(super) struct CullPolicy {
    driver: DriverProfile,
    /// The GPU's time for each drawn quad, by whether the frame was culled.
    draw_seconds_per_quad: [Option<f64>; 2],
    culling: Option<CullMeasurement>,
    /// Of the last scene, without culling.
    quad_count: usize,
    record_seconds: f64,
    prefers_culling: bool,
    trial_credit_seconds: f64,
}

impl CullPolicy {
    pub(super) fn new(driver: DriverProfile) -> Self {
        Self {
            driver,
            draw_seconds_per_quad: [None; 2],
            culling: None,
            quad_count: 0,
            record_seconds: 0.0,
            prefers_culling: false,
            trial_credit_seconds: 0.0,
        }
    }

    /// Whether the next scene, whose size is not known yet, must be recorded where it can be culled.
    pub(super) fn may_cull(&self) -> bool {
        self.quad_count < MIN_AUTO_QUADS || self.should_cull()
    }

    pub(super) fn report_scene(&mut self, quad_count: usize, record_time: Duration) {
        (self.quad_count, self.record_seconds) = (quad_count, record_time.as_secs_f64());
    }

    pub(super) fn should_cull(&self) -> bool {
        let best_case = CullMeasurement {
            quad_count: 0,
            seconds_per_quad: MIN_CULL_SECONDS_PER_QUAD,
            kept_fraction: 0.0,
        };
        let unculled_cost = self.estimate_cost(None);
        if self.quad_count < MIN_AUTO_QUADS || self.estimate_cost(Some(best_case)) > unculled_cost {
            return false;
        }
        let is_similar = |culling: &CullMeasurement| self.quad_count < 2 * culling.quad_count;
        let Some(culling) = self.culling.filter(is_similar) else { return true };
        let culled_cost = self.estimate_cost(Some(culling));
        let is_affordable = self.trial_credit_seconds
            > (culled_cost - unculled_cost).abs().max(unculled_cost * 0.1);
        let is_trial = is_affordable && unculled_cost < MAX_TRIAL_SLOWDOWN * culled_cost;
        self.prefers_culling != is_trial
    }

    /// Ends a scene. `culled` is the number of quads that culling kept, and its time.
    pub(super) fn finish_scene(&mut self, culled: Option<(usize, Duration)>) {
        if let Some((kept_count, time)) = culled.filter(|_| self.quad_count > 0) {
            let (quad_count, seconds_per_quad) =
                (self.quad_count, time.as_secs_f64() / self.quad_count as f64);
            let previous = self
                .culling
                .filter(|_| self.prefers_culling)
                .map(|culling| culling.seconds_per_quad);
            let kept_fraction = kept_count as f64 / quad_count as f64;
            self.culling = Some(CullMeasurement {
                quad_count,
                seconds_per_quad: update_average(previous, seconds_per_quad),
                kept_fraction,
            });
        }
        let (culled_cost, unculled_cost) =
            (self.estimate_cost(self.culling), self.estimate_cost(None));
        if culled.is_some() == self.prefers_culling {
            self.trial_credit_seconds += TRIAL_BUDGET * culled_cost.min(unculled_cost);
        } else {
            self.trial_credit_seconds = 0.0;
        }
        if culled_cost.max(unculled_cost) > HYSTERESIS * culled_cost.min(unculled_cost) {
            self.prefers_culling = culled_cost < unculled_cost;
        }
    }

    pub(super) fn report_gpu_time(&mut self, drawn_count: usize, is_culled: bool, time: Duration) {
        if drawn_count < MIN_AUTO_QUADS {
            return;
        }
        let seconds_per_quad = time.as_secs_f64() / (drawn_count as f64 + FIXED_COST_QUADS);
        let [unculled, culled] = &mut self.draw_seconds_per_quad;
        let (own, other) = if is_culled { (culled, unculled) } else { (unculled, culled) };
        let (old, new) = (*own, update_average(*own, seconds_per_quad));
        // What made the current mode's quads faster or slower is likely to have changed the other's
        // too. A trial instead corrects the ratio between the two.
        if is_culled == self.prefers_culling {
            *other = other.map(|other| old.map_or(other, |old| other * new / old));
        }
        *own = Some(new);
    }

    /// The seconds that the current scene would take.
    fn estimate_cost(&self, culling: Option<CullMeasurement>) -> f64 {
        let (quad_count, [unculled, culled]) = (self.quad_count as f64, self.draw_seconds_per_quad);
        let (cpu_seconds, drawn_count, measured) = match culling {
            Some(culling) => (
                culling.seconds_per_quad * quad_count,
                culling.kept_fraction * quad_count,
                culled.or(unculled),
            ),
            None => (0.0, quad_count, unculled.or(culled)),
        };
        let gpu_seconds =
            measured.unwrap_or(self.driver.seconds_per_quad) * (drawn_count + FIXED_COST_QUADS);
        let cpu_seconds = self.record_seconds + cpu_seconds;
        let contention = if self.driver.runs_on_cpu { SOFTWARE_CONTENTION } else { 0.0 };
        cpu_seconds.max(gpu_seconds) + contention * cpu_seconds.min(gpu_seconds)
    }
}

fn update_average(average: Option<f64>, sample: f64) -> f64 {
    average.map_or(sample, |average| average + SMOOTHING * (sample - average))
}

#[cfg(test)]
mod tests {
    use super::*;

    const HARDWARE: DriverProfile = DriverProfile { seconds_per_quad: 1e-9, runs_on_cpu: false };
    const SOFTWARE: DriverProfile = DriverProfile { seconds_per_quad: 5e-7, runs_on_cpu: true };

    /// True costs, in nanoseconds for each quad.
    #[derive(Clone, Copy, Debug)]
    struct Workload {
        quad_count: usize,
        draw: f64,
        cull: f64,
        kept_fraction: f64,
        /// The fraction of its time that a kept quad takes after trimming.
        trimmed_cost: f64,
    }

    const BOXES: Workload = Workload {
        quad_count: 1_000_000,
        draw: 30.0,
        cull: 8.0,
        kept_fraction: 0.02,
        trimmed_cost: 1.0,
    };
    const BLEND: Workload = Workload { kept_fraction: 1.0, ..BOXES };

    /// Returns the mean frame time over that of the better fixed mode, and the worst frame's.
    /// GPU times arrive for one frame in eight of each mode, and every measurement has 10% of noise.
    fn simulate(policy: &mut CullPolicy, workload: Workload, frame_count: u32) -> (f64, f64) {
        let Workload { quad_count, draw, cull, kept_fraction, trimmed_cost } = workload;
        let get_seconds = |nanoseconds: f64| nanoseconds * quad_count as f64 * 1e-9;
        let runs_on_cpu = policy.driver.runs_on_cpu;
        let get_cost = |is_culled: bool| {
            let (cpu, gpu) = if is_culled {
                (1.0 + cull, draw * kept_fraction * trimmed_cost)
            } else {
                (1.0, draw)
            };
            get_seconds(cpu.max(gpu) + if runs_on_cpu { 0.2 * cpu.min(gpu) } else { 0.0 })
        };
        let (mut total, mut worst) = (0.0, 0.0_f64);
        let mut next_timed_frames = [1; 2];
        for frame in 0..frame_count {
            let measure = |nanoseconds: f64| {
                Duration::from_secs_f64(
                    get_seconds(nanoseconds) * (0.9 + 0.02 * f64::from(frame * 7 % 11)),
                )
            };
            let may_cull = policy.may_cull();
            policy.report_scene(quad_count, measure(1.0));
            let is_culled = may_cull && policy.should_cull();
            let fraction = if is_culled { kept_fraction } else { 1.0 };
            let drawn_count = (quad_count as f64 * fraction) as usize;
            policy.finish_scene(is_culled.then(|| (drawn_count, measure(cull))));
            if frame >= next_timed_frames[usize::from(is_culled)] {
                next_timed_frames[usize::from(is_culled)] = frame + 8;
                let cost = if is_culled { trimmed_cost } else { 1.0 };
                policy.report_gpu_time(drawn_count, is_culled, measure(draw * fraction * cost));
            }
            (total, worst) = (total + get_cost(is_culled), worst.max(get_cost(is_culled)));
        }
        let best = get_cost(true).min(get_cost(false));
        (total / f64::from(frame_count) / best, worst / best)
    }

    #[test]
    fn auto_is_within_five_percent_of_better_mode() {
        for driver in [HARDWARE, SOFTWARE] {
            for draw in [0.2, 2.0, 8.0, 12.0, 40.0, 1000.0] {
                for (cull, kept_fraction) in
                    [(3.0, 0.01), (10.0, 0.2), (40.0, 0.05), (130.0, 0.9), (20.0, 1.0)]
                {
                    let (mut policy, workload) =
                        (CullPolicy::new(driver), Workload { draw, cull, kept_fraction, ..BOXES });
                    simulate(&mut policy, workload, 60);
                    let (mean, _) = simulate(&mut policy, workload, 3000);
                    assert!(mean < 1.05, "{mean} for {driver:?}, {workload:?}");
                }
            }
        }
    }

    #[test]
    fn auto_follows_change_of_scene() {
        let mut policy = CullPolicy::new(HARDWARE);
        for workload in [BLEND, BOXES, BLEND, Workload { draw: 0.5, ..BOXES }, BOXES] {
            simulate(&mut policy, workload, 60);
            assert!(simulate(&mut policy, workload, 500).0 < 1.05, "{workload:?}");
        }
    }

    #[test]
    fn auto_learns_that_trimmed_quads_draw_faster() {
        let mut policy = CullPolicy::new(SOFTWARE);
        let untrimmed = Workload { draw: 1000.0, cull: 300.0, ..BLEND };
        for workload in [untrimmed, Workload { trimmed_cost: 0.7, ..untrimmed }] {
            simulate(&mut policy, workload, 100);
            assert!(simulate(&mut policy, workload, 500).0 < 1.05, "{workload:?}");
        }
    }

    #[test]
    fn auto_never_tries_frame_that_would_stall() {
        let (_, worst) =
            simulate(&mut CullPolicy::new(SOFTWARE), Workload { draw: 1000.0, ..BOXES }, 20_000);
        assert_eq!(worst, 1.0);
    }
}
