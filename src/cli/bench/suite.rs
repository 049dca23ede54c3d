//! Selects the cases and prints their results.

use std::io::{self, Write};

use serde::Serialize;
use strum::VariantArray;
use web_time::{Duration, Instant};

use super::run::{BenchCase, BenchResult};
use crate::cli::args::BenchArgs;
use crate::cli::bench_scene::{BenchScene, Synthetic};
use crate::games::{GameId, MAX_HAZARDS};

const SMALL_COUNT: u32 = 10_000;
const SEARCH_SCENE: BenchScene = BenchScene::Synthetic(Synthetic::Tiny);
const TARGET_FRAME_MS: f64 = 1000.0 / 60.0;
/// Of each case's timed frames, unless `--frames` is given.
const CASE_TIME_LIMIT: Duration = Duration::from_millis(500);
/// After this, the remaining large cases are skipped, so that the suite ends within a minute.
const TABLE_TIME_LIMIT: Duration = Duration::from_secs(40);
/// A large case runs only if the small one predicts frames shorter than this.
const MAX_LARGE_FRAME_MS: f64 = 300.0;

/// The output of `--json`.
#[derive(Default, Serialize)]
struct SuiteReport {
    adapter: String,
    results: Vec<BenchResult>,
    /// The case with the largest count that holds 60 frames a second.
    largest_at_60_fps: Option<BenchResult>,
}

enum Phase {
    Single,
    /// `is_large` is the second case of a scene.
    Table {
        scene_index: usize,
        is_large: bool,
    },
    Search {
        min_failing_count: Option<u32>,
    },
}

pub(super) struct Suite {
    phase: Phase,
    case: BenchCase,
    has_fixed_count: bool,
    is_json: bool,
    start_time: Instant,
    report: SuiteReport,
}

fn list_scenes() -> impl Iterator<Item = BenchScene> {
    let games = GameId::VARIANTS.iter().copied().filter(|game| game.has_hazards());
    Synthetic::VARIANTS
        .iter()
        .copied()
        .map(BenchScene::Synthetic)
        .chain(games.map(BenchScene::Game))
}

impl Suite {
    pub(super) fn new(args: &BenchArgs) -> Self {
        Self {
            phase: if args.scene.is_some() {
                Phase::Single
            } else {
                Phase::Table { scene_index: 0, is_large: false }
            },
            case: BenchCase {
                scene: args.scene.or(list_scenes().next()).unwrap_or(SEARCH_SCENE),
                count: args.count.unwrap_or(SMALL_COUNT),
                frames: args.frames.unwrap_or(100),
                time_limit: (args.scene.is_none() && args.frames.is_none())
                    .then_some(CASE_TIME_LIMIT),
            },
            has_fixed_count: args.count.is_some(),
            is_json: args.json,
            start_time: Instant::now(),
            report: SuiteReport::default(),
        }
    }

    pub(super) fn current_case(&self) -> BenchCase {
        self.case
    }

    /// Records the result of `current_case`, and returns whether another case follows.
    pub(super) fn record_result(&mut self, result: BenchResult) -> io::Result<bool> {
        let mut output = crate::platform::open_stdout();
        match self.phase {
            Phase::Single => {
                writeln!(output, "{}", serde_json::to_string(&result)?).map(|()| false)
            }
            Phase::Table { scene_index, is_large } => {
                if !self.is_json {
                    write_row(&mut output, &result, self.report.results.is_empty())?;
                }
                self.select_table_case(&result, scene_index, is_large);
                self.report.adapter.clone_from(&result.adapter);
                self.report.results.push(result);
                Ok(true)
            }
            Phase::Search { min_failing_count } => {
                let has_next = self.select_search_case(result, min_failing_count);
                if !has_next {
                    self.write_conclusion(&mut output)?;
                }
                Ok(has_next)
            }
        }
    }

    fn select_table_case(&mut self, result: &BenchResult, scene_index: usize, is_large: bool) {
        let is_affordable =
            |count: &u32| result.mean_ms * f64::from(count / SMALL_COUNT) < MAX_LARGE_FRAME_MS;
        let may_grow =
            !is_large && !self.has_fixed_count && self.start_time.elapsed() < TABLE_TIME_LIMIT;
        if let Some(count) =
            [1_000_000, 100_000].into_iter().find(is_affordable).filter(|_| may_grow)
        {
            (self.phase, self.case.count) = (Phase::Table { scene_index, is_large: true }, count);
        } else if let Some(scene) = list_scenes().nth(scene_index + 1) {
            self.phase = Phase::Table { scene_index: scene_index + 1, is_large: false };
            self.case.scene = scene;
            self.case.count = if is_large { SMALL_COUNT } else { self.case.count };
        } else {
            self.phase = Phase::Search { min_failing_count: None };
            self.case =
                BenchCase { scene: SEARCH_SCENE, count: SMALL_COUNT, frames: 30, ..self.case };
        }
    }

    /// Grows the count until it fails, then bisects. Returns whether to go on.
    fn select_search_case(
        &mut self,
        result: BenchResult,
        mut min_failing_count: Option<u32>,
    ) -> bool {
        let growth = (TARGET_FRAME_MS / result.mean_ms).clamp(1.25, 8.0);
        if result.mean_ms <= TARGET_FRAME_MS {
            self.report.largest_at_60_fps = Some(result);
        } else {
            min_failing_count = Some(result.count);
        }
        self.phase = Phase::Search { min_failing_count };
        let passing_count = self.report.largest_at_60_fps.as_ref().map_or(0, |result| result.count);
        let grown_count = ((f64::from(passing_count) * growth) as u32).min(MAX_HAZARDS as u32);
        self.case.count =
            min_failing_count.map_or(grown_count, |limit| passing_count.midpoint(limit));
        min_failing_count.map_or(passing_count < MAX_HAZARDS as u32, |limit| {
            limit - passing_count > passing_count / 16 + 100
        })
    }

    fn write_conclusion(&self, output: &mut impl Write) -> io::Result<()> {
        if self.is_json {
            return writeln!(output, "{}", serde_json::to_string(&self.report)?);
        }
        let largest = self.report.largest_at_60_fps.as_ref();
        let count = largest.map_or(0, |result| result.count);
        let culled = if largest.is_some_and(|result| result.drawn < result.submitted) {
            "culled"
        } else {
            "unculled"
        };
        let limit = if count == MAX_HAZARDS as u32 { ", the most that bench tries" } else { "" };
        writeln!(
            output,
            "\nLargest count at 60 frames a second ({SEARCH_SCENE}, {culled}): {count}{limit}"
        )
    }
}

fn write_row(output: &mut impl Write, result: &BenchResult, is_first: bool) -> io::Result<()> {
    if is_first {
        writeln!(output, "{}\n", result.adapter)?;
        writeln!(output, "scene        count     drawn  frame ms    CPU ms    GPU ms  frames/s")?;
    }
    let BenchResult { scene, count, drawn, mean_ms, cpu_ms, .. } = *result;
    let gpu = result.gpu_ms.map_or("-".into(), |gpu| format!("{gpu:.2}"));
    let (scene, frames_per_second) = (scene.to_string(), 1000.0 / mean_ms);
    writeln!(
        output,
        "{scene:<8}{count:>10}{drawn:>10}{mean_ms:>10.2}{cpu_ms:>10.2}{gpu:>10}{frames_per_second:>10.0}"
    )
}
