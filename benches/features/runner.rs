//! Times one case, and prints its row.

use std::alloc::System;
use std::hint::black_box;
use std::time::{Duration, Instant};

use quadcade::{Atlas, Rect, Renderer, Scene, SeededRng, UVec2, Vec2, wgpu};
use stats_alloc::{INSTRUMENTED_SYSTEM, Region, StatsAlloc};

#[global_allocator]
static ALLOCATOR: &StatsAlloc<System> = &INSTRUMENTED_SYSTEM;

pub const TARGET_SIZE: UVec2 = UVec2::new(1920, 1080);
const TIME_PER_CASE: Duration = Duration::from_millis(200);
const MIN_RUN_COUNT: usize = 5;

pub struct Runner {
    device: wgpu::Device,
    queue: wgpu::Queue,
}

impl Runner {
    pub fn new() -> Result<Self, Box<dyn std::error::Error>> {
        let descriptor = wgpu::InstanceDescriptor::new_without_display_handle_from_env();
        let instance = wgpu::Instance::new(descriptor);
        let adapter = pollster::block_on(instance.request_adapter(&Default::default()))?;
        let (device, queue) = pollster::block_on(adapter.request_device(&Default::default()))?;
        println!("{}", adapter.get_info().name);
        println!(
            "{:<40}{:>10}{:>11}{:>11}{:>11}{:>10}",
            "case", "items", "first ms", "median ms", "ns/item", "heap MB"
        );
        Ok(Self { device, queue })
    }

    /// Times `run`, which processes `item_count` items.
    pub fn measure_call<T>(&self, name: &str, item_count: usize, mut run: impl FnMut() -> T) {
        self.measure_runs(name, item_count, &mut || time_call(&mut run));
    }

    /// Times a frame's recording and upload. Nothing is rasterised, and the wait is not timed.
    pub fn measure_scene(
        &self,
        name: &str,
        item_count: usize,
        atlas: &Atlas,
        mut draw: impl FnMut(&mut Scene),
    ) {
        self.measure_frames(name, item_count, |prepare| prepare(atlas, &mut draw));
    }

    /// As `measure_scene`, for a `run_frame` that also changes the atlas or a layer.
    pub fn measure_frames(
        &self,
        name: &str,
        item_count: usize,
        mut run_frame: impl FnMut(&mut dyn FnMut(&Atlas, &mut dyn FnMut(&mut Scene))),
    ) {
        let (device, queue) = (&self.device, &self.queue);
        let mut renderer = Renderer::new(device, queue, wgpu::TextureFormat::Bgra8Unorm);
        renderer.set_cull(quadcade::Cull::Off);
        self.measure_runs(name, item_count, &mut || {
            let mut encoder = device.create_command_encoder(&Default::default());
            let time = time_call(|| {
                run_frame(&mut |atlas, draw| {
                    renderer.prepare(&mut encoder, atlas, TARGET_SIZE, draw);
                });
            });
            queue.submit([encoder.finish()]);
            device.poll(wgpu::PollType::wait_indefinitely()).expect("the device is not lost");
            time
        });
    }

    /// The heap column is the growth over all runs, so it has the buffers that the case retains.
    fn measure_runs(&self, name: &str, item_count: usize, run: &mut dyn FnMut() -> Duration) {
        let region = Region::new(ALLOCATOR);
        let (first_time, mut times, start_time) = (run(), Vec::new(), Instant::now());
        while times.len() < MIN_RUN_COUNT || start_time.elapsed() < TIME_PER_CASE {
            times.push(run());
        }
        times.sort();
        let median_seconds = times[times.len() / 2].as_secs_f64();
        drop(times);
        let heap = region.change();
        println!(
            "{name:<40}{item_count:>10}{:>11.3}{:>11.3}{:>11.1}{:>10.1}",
            first_time.as_secs_f64() * 1e3,
            median_seconds * 1e3,
            median_seconds * 1e9 / item_count as f64,
            heap.bytes_allocated.saturating_sub(heap.bytes_deallocated) as f64 / 1e6,
        );
    }
}

fn time_call<T>(run: impl FnOnce() -> T) -> Duration {
    let start_time = Instant::now();
    black_box(run());
    start_time.elapsed()
}

/// Uniformly distributed from the origin to `area_size`.
pub fn generate_points(count: usize, area_size: Vec2) -> Vec<Vec2> {
    let mut rng = SeededRng::new(count as u64);
    (0..count).map(|_| rng.sample_point(Rect::sized(area_size))).collect()
}
