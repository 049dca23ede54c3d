//! The frame metrics that stress mode and F3 show.

use std::collections::VecDeque;
use std::fmt::Arguments;
use std::time::Duration;

use super::key_hint::format_key_hint;
use super::layout::{SMALL_TEXT_SIZE, fit_canvas};
use super::panel::draw_panel;
use crate::games::{ArcadeGame, MAX_HAZARDS, palette};
use crate::host::Bindings;
use crate::{Color, FrameMetrics, Rect, Scene, TextStyle, Vec2, vec2};

const MAX_SAMPLE_COUNT: usize = 160;
/// Times are averaged over this duration, so that they are readable.
const AVERAGING_WINDOW: Duration = Duration::from_millis(500);
const ROW_HEIGHT: f32 = 11.0;
const WIDTH: f32 = MAX_SAMPLE_COUNT as f32;
const GRAPH_HEIGHT: f32 = 30.0;
/// The frame time at the top of the graph.
const GRAPH_MAX_MS: f32 = 50.0;
const TARGET_FRAME_MS: f32 = 1000.0 / 60.0;

#[derive(Clone, Copy)]
struct Sample {
    frame_time: Duration,
    cpu_time: Duration,
}

pub struct MetricsOverlay {
    /// Newest first.
    samples: VecDeque<Sample>,
    latest: FrameMetrics,
}

impl Default for MetricsOverlay {
    fn default() -> Self {
        Self { samples: VecDeque::with_capacity(MAX_SAMPLE_COUNT), latest: FrameMetrics::default() }
    }
}

impl MetricsOverlay {
    /// If `elapsed` is zero, as it is off screen, only the counts are updated.
    pub fn update(&mut self, elapsed: Duration, metrics: FrameMetrics) {
        self.latest = metrics;
        if !elapsed.is_zero() {
            self.samples.truncate(MAX_SAMPLE_COUNT - 1);
            self.samples.push_front(Sample { frame_time: elapsed, cpu_time: metrics.cpu });
        }
    }

    /// Whether a limit has been reached, in which case the overlay is always shown.
    pub fn has_warning(&self, world: &dyn ArcadeGame) -> bool {
        self.latest.dropped > 0 || world.spawner().is_some_and(|spawner| spawner.is_at_capacity())
    }

    pub fn draw(&self, scene: &mut Scene, world: Option<&dyn ArcadeGame>, keys: &Bindings) {
        scene.with_view(fit_canvas(scene.pixels()), |scene| {
            let mut row_count = 0.0;
            self.visit_rows(world, keys, &mut |_, _, _| row_count += 1.0);
            let graph_height = if self.samples.is_empty() { 0.0 } else { GRAPH_HEIGHT + 3.0 };
            let area =
                Rect::new(Vec2::splat(10.0), vec2(WIDTH, row_count * ROW_HEIGHT + graph_height));
            draw_panel(scene, area.grown(5.0), 0.9);

            let mut y = area.min.y + ROW_HEIGHT / 2.0;
            self.visit_rows(world, keys, &mut |label, value, color| {
                scene.text(
                    vec2(area.min.x, y),
                    label,
                    TextStyle::left().size(SMALL_TEXT_SIZE).color(palette::MIST),
                );
                scene.text(
                    vec2(area.max.x, y),
                    value,
                    TextStyle::right().size(SMALL_TEXT_SIZE).color(color),
                );
                y += ROW_HEIGHT;
            });
            self.draw_graph(scene, area.max);
        });
    }

    fn visit_rows(
        &self,
        world: Option<&dyn ArcadeGame>,
        keys: &Bindings,
        visit_row: &mut dyn FnMut(Arguments, Arguments, Color),
    ) {
        let mut visit_plain_row =
            |label: &str, value: Arguments| visit_row(format_args!("{label}"), value, Color::WHITE);
        if let Some(world) = world {
            visit_plain_row("OBSTACLES", format_args!("{}", world.hazard_count()));
            visit_plain_row("HITS", format_args!("{}", world.status().hits));
        }
        if let Some(Sample { frame_time, cpu_time }) = self.compute_average() {
            visit_plain_row("FPS", format_args!("{:.1}", frame_time.as_secs_f32().recip()));
            visit_plain_row("CPU", format_args!("{:.2} ms", to_milliseconds(cpu_time)));
            match self.latest.gpu {
                Some(gpu) => visit_plain_row("GPU", format_args!("{:.2} ms", to_milliseconds(gpu))),
                None => visit_plain_row("GPU", format_args!("no timer")),
            }
        }
        visit_plain_row("SUBMITTED", format_args!("{}", self.latest.submitted));
        visit_plain_row("DRAWN", format_args!("{}", self.latest.drawn));
        visit_plain_row("DRAW CALLS", format_args!("{}", self.latest.draw_calls));
        if self.latest.dropped > 0 {
            visit_row(
                format_args!("NOT DRAWN"),
                format_args!("{}", self.latest.dropped),
                palette::RED,
            );
        }
        let Some(spawner) = world.and_then(ArcadeGame::spawner) else { return };
        if spawner.has_rate_keys() {
            let label = format_args!("{}", format_key_hint("RATE {more}/{fewer}", keys));
            visit_row(
                label,
                format_args!("{}/s", (spawner.rate() * 10.0).round() / 10.0),
                palette::GOLD,
            );
        }
        if spawner.is_at_capacity() {
            visit_row(format_args!("FULL AT"), format_args!("{MAX_HAZARDS}"), palette::RED);
        }
    }

    fn compute_average(&self) -> Option<Sample> {
        let (mut frame_time, mut cpu_time, mut count) = (Duration::ZERO, Duration::ZERO, 0);
        for sample in &self.samples {
            (frame_time, cpu_time, count) =
                (frame_time + sample.frame_time, cpu_time + sample.cpu_time, count + 1);
            if frame_time >= AVERAGING_WINDOW {
                break;
            }
        }
        Some(Sample {
            frame_time: frame_time.checked_div(count)?,
            cpu_time: cpu_time.checked_div(count)?,
        })
    }

    fn draw_graph(&self, scene: &mut Scene, corner: Vec2) {
        let get_bar_height =
            |milliseconds: f32| (milliseconds / GRAPH_MAX_MS).min(1.0) * GRAPH_HEIGHT;
        for (age, sample) in self.samples.iter().enumerate() {
            let time = to_milliseconds(sample.frame_time);
            let color = match time / TARGET_FRAME_MS {
                ..1.2 => palette::GREEN,
                ..2.2 => palette::GOLD,
                _ => palette::RED,
            };
            let bar_base = corner - Vec2::X * age as f32;
            scene.fill(
                Rect { min: bar_base - vec2(1.0, get_bar_height(time)), max: bar_base },
                color,
            );
        }
        if !self.samples.is_empty() {
            let left = corner - vec2(WIDTH, get_bar_height(TARGET_FRAME_MS) + 1.0);
            scene.fill(Rect::new(left, vec2(WIDTH, 1.0)), Color::WHITE.alpha(0.4));
        }
    }
}

fn to_milliseconds(time: Duration) -> f32 {
    time.as_secs_f32() * 1000.0
}
