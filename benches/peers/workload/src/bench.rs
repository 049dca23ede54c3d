//! The state, clock and report of one run.

use std::time::Instant;

use crate::options::Options;
use crate::random::SplitMix64;
use crate::{Body, HEIGHT, Peer, Scene, Technique, WIDTH, collide, layer, text};

const WARM_UP_FRAMES: usize = 10;

/// One run: the boxes, and the clock that times the frames.
pub struct Bench {
    peer: &'static str,
    options: Options,
    arena_size: [f32; 2],
    /// The number of overlapping pairs in the latest frame, in the `collide` scene.
    pub(crate) pair_count: Option<usize>,
    bodies: Vec<Body>,
    tick: u32,
    started_frame_count: usize,
    is_step_due: bool,
    /// The start time of each timed frame, then the end time of the last.
    frame_timestamps: Vec<Instant>,
}

impl Bench {
    /// Reads the command line, exiting with status 2 if it is invalid.
    pub fn from_args(peer: Peer) -> Self {
        let options = Options::from_args(&peer);
        let Options { scene, count, .. } = options;
        let arena_scale =
            if scene == Scene::Collide { collide::compute_arena_scale(count) } else { 1.0 };
        let arena_size = [WIDTH, HEIGHT].map(|side_length| side_length as f32 * arena_scale);
        let body_count = match scene {
            Scene::Text => count.div_ceil(text::GLYPHS_PER_LABEL),
            Scene::Layer => 0,
            _ => count,
        };
        let mut rng = SplitMix64(options.seed);
        Self {
            peer: peer.name,
            arena_size,
            pair_count: None,
            bodies: (0..body_count).map(|_| Body::random(scene, arena_size, &mut rng)).collect(),
            tick: 0,
            started_frame_count: 0,
            is_step_due: false,
            frame_timestamps: Vec::with_capacity(options.frame_count + 1),
            options,
        }
    }

    pub fn scene(&self) -> Scene {
        self.options.scene
    }

    pub fn technique(&self) -> Technique {
        self.options.technique
    }

    /// Whether to submit each frame without presenting it.
    pub fn is_headless(&self) -> bool {
        self.options.is_headless
    }

    /// Empty in the `layer` scene.
    pub fn bodies(&self) -> &[Body] {
        &self.bodies
    }

    /// The number of steps so far.
    pub fn tick(&self) -> u32 {
        self.tick
    }

    /// Generates the points of the `layer` scene, and returns the tiles that are not empty.
    pub fn generate_tiles(&self) -> Vec<layer::Tile> {
        layer::generate_tiles(self.options.count, self.options.seed)
    }

    /// Call between frames; returns whether to draw another.
    ///
    /// `wait_for_gpu` must block until all submitted work is done. It is called
    /// twice: after the warm-up, to exclude its GPU work, and after the last timed
    /// frame, to include that frame's. The report is printed then, before `--hold` applies.
    pub fn begin_frame(&mut self, wait_for_gpu: impl FnOnce()) -> bool {
        let (frame_index, total_frame_count) =
            (self.started_frame_count, WARM_UP_FRAMES + self.options.frame_count);
        self.started_frame_count += 1;
        self.is_step_due = frame_index < total_frame_count;
        if frame_index == WARM_UP_FRAMES || frame_index == total_frame_count {
            wait_for_gpu();
        }
        if (WARM_UP_FRAMES..=total_frame_count).contains(&frame_index) {
            self.frame_timestamps.push(Instant::now());
        }
        if frame_index == total_frame_count {
            println!("{}", self.format_report());
        }
        frame_index < total_frame_count
            || self.frame_timestamps[self.options.frame_count].elapsed()
                < self.options.hold_duration
    }

    /// Advances the boxes by 1/60 s, once per warm-up or timed frame.
    pub fn step(&mut self) {
        if std::mem::take(&mut self.is_step_due) {
            self.tick += 1;
            self.bodies.iter_mut().for_each(|body| body.step(self.arena_size));
        }
    }

    fn format_report(&self) -> String {
        let to_milliseconds = |pair: &[Instant]| (pair[1] - pair[0]).as_secs_f64() * 1e3;
        let mut times: Vec<f64> = self.frame_timestamps.windows(2).map(to_milliseconds).collect();
        times.sort_by(f64::total_cmp);
        let get_percentile = |percent: usize| times[(times.len() * percent).div_ceil(100) - 1];
        format!(
            r#"{{"peer":"{}","scene":"{}","count":{},"frames":{},"mean_ms":{:.3},"p50_ms":{:.3},"p99_ms":{:.3}{}}}"#,
            self.peer,
            self.options.scene.name(),
            self.options.count,
            times.len(),
            times.iter().sum::<f64>() / times.len() as f64,
            get_percentile(50),
            get_percentile(99),
            self.pair_count.map_or_default(|count| format!(r#","pairs":{count}"#)),
        )
    }
}
