//! Measures one case, frame by frame.

use serde::{Serialize, Serializer};
use web_time::{Duration, Instant};

use super::workload::Workload;
use crate::app::{AppCommand, FrameContext};
use crate::cli::bench_scene::BenchScene;

const WARM_UP_FRAMES: u32 = 10;

#[derive(Clone, Copy, Debug)]
pub(super) struct BenchCase {
    pub scene: BenchScene,
    pub count: u32,
    pub frames: u32,
    /// Ends the warm-up and the timed frames early.
    pub time_limit: Option<Duration>,
}

#[derive(Clone, Debug, Serialize)]
pub struct BenchResult {
    #[serde(serialize_with = "serialize_scene")]
    pub scene: BenchScene,
    pub count: u32,
    pub frames: u32,
    pub mean_ms: f64,
    pub p50_ms: f64,
    pub p99_ms: f64,
    pub cpu_ms: f64,
    pub gpu_ms: Option<f64>,
    pub submitted: usize,
    pub drawn: usize,
    pub draw_calls: u32,
    pub adapter: String,
    #[serde(flatten)]
    pub collision: Option<CollisionResult>,
}

/// The additional results of the `collide` scene.
#[derive(Clone, Debug, Serialize)]
pub struct CollisionResult {
    /// The mean time to move the boxes and find the pairs.
    pub step_ms: f64,
    /// The number of overlapping pairs in the last frame.
    pub pairs: usize,
}

fn serialize_scene<S: Serializer>(scene: &BenchScene, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(scene)
}

#[derive(Clone, Copy, PartialEq)]
enum Phase {
    WarmUp,
    Timed,
    /// The last timed frame has started.
    Finished,
}

pub(super) struct BenchRun {
    pub workload: Workload,
    case: BenchCase,
    phase: Phase,
    /// In this phase.
    started_frame_count: u32,
    phase_time: Duration,
    frame_times: Vec<Duration>,
    total_cpu_time: Duration,
    total_step_time: Duration,
    gpu_times: Vec<Duration>,
}

impl BenchRun {
    pub(super) fn new(case: BenchCase, workload: Workload) -> Self {
        let [frame_times, gpu_times] = [(); 2].map(|()| Vec::with_capacity(case.frames as usize));
        Self {
            workload,
            case,
            phase: Phase::WarmUp,
            started_frame_count: 0,
            phase_time: Duration::ZERO,
            frame_times,
            total_cpu_time: Duration::ZERO,
            total_step_time: Duration::ZERO,
            gpu_times,
        }
    }

    /// Steps the workload for the next frame, or returns the result after the last frame.
    pub(super) fn update(&mut self, frame: &mut FrameContext) -> Option<BenchResult> {
        // `frame` describes the previous frame, which belongs to this phase if one has started.
        if self.started_frame_count > 0 {
            self.phase_time += frame.elapsed;
            if self.phase != Phase::WarmUp {
                self.frame_times.push(frame.elapsed);
                self.total_cpu_time += frame.metrics.cpu;
                self.gpu_times.extend(frame.metrics.gpu);
            }
        }
        let frame_count = match self.phase {
            Phase::WarmUp => WARM_UP_FRAMES,
            Phase::Timed => self.case.frames,
            Phase::Finished => return Some(self.compute_result(frame)),
        };
        self.started_frame_count += 1;
        let step_start = Instant::now();
        self.workload.step();
        if self.phase == Phase::Timed {
            self.total_step_time += step_start.elapsed();
        }
        if self.started_frame_count == frame_count
            || self.case.time_limit.is_some_and(|limit| self.phase_time > limit)
        {
            // Synchronizing excludes the warm-up's GPU work from the timing, and includes the last frame's.
            frame.commands.push(AppCommand::WaitForGpu);
            if self.phase == Phase::WarmUp {
                (self.phase, self.started_frame_count, self.phase_time) =
                    (Phase::Timed, 0, Duration::ZERO);
            } else {
                self.phase = Phase::Finished;
            }
        }
        None
    }

    fn compute_result(&mut self, frame: &FrameContext) -> BenchResult {
        let (BenchCase { scene, count, .. }, frames) = (self.case, self.frame_times.len() as u32);
        self.frame_times.sort();
        let to_milliseconds = |time: Duration| time.as_micros() as f64 / 1000.0;
        let get_percentile = |percent: usize| {
            to_milliseconds(self.frame_times[(self.frame_times.len() * percent).div_ceil(100) - 1])
        };
        let get_mean = |times: &[Duration]| {
            times.iter().sum::<Duration>().checked_div(times.len() as u32).map(to_milliseconds)
        };
        BenchResult {
            scene,
            count,
            frames,
            mean_ms: get_mean(&self.frame_times).unwrap_or_default(),
            p50_ms: get_percentile(50),
            p99_ms: get_percentile(99),
            cpu_ms: to_milliseconds(self.total_cpu_time / frames),
            gpu_ms: get_mean(&self.gpu_times),
            submitted: frame.metrics.submitted,
            drawn: frame.metrics.drawn,
            draw_calls: frame.metrics.draw_calls,
            adapter: frame.adapter.into(),
            collision: match &self.workload {
                Workload::Collide(collide) => Some(CollisionResult {
                    step_ms: to_milliseconds(self.total_step_time / frames),
                    pairs: collide.pair_count,
                }),
                _ => None,
            },
        }
    }
}
