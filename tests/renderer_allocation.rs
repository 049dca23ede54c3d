//! A separate test program with one test, because the allocator counts every thread.

use std::alloc::System;

use quadcade::{Atlas, Color, Cull, GpuOptions, Offscreen, Quad, TextStyle, Vec2, uvec2, vec2};
use stats_alloc::{INSTRUMENTED_SYSTEM, Region, StatsAlloc};

#[global_allocator]
static ALLOCATOR: &StatsAlloc<System> = &INSTRUMENTED_SYSTEM;

/// wgpu allocates for every command buffer, so the limit is a constant rather than zero.
const MAX_BYTES_PER_FRAME: usize = 64 << 10;

#[test]
#[ignore = "needs a graphics driver: run scripts/test"]
fn steady_renderer_frame_allocates_no_memory_per_quad() {
    const FRAME_COUNT: usize = 10;
    let quad = Quad::new(vec2(8.0, 8.0), Vec2::ONE).color(Color::WHITE.alpha(0.5));
    let (quads, atlas) = (vec![quad; 70_000], Atlas::new());
    for cull in [Cull::Off, Cull::On] {
        let options = GpuOptions { cull, ..GpuOptions::default() };
        let mut offscreen = Offscreen::new(uvec2(64, 64), &options).unwrap();
        let mut draw_frames = || {
            for _ in 0..FRAME_COUNT {
                let stats = offscreen.draw(&atlas, |scene| {
                    scene.push_each(&quads[..], |&quad| quad);
                    quads[..20_000].iter().for_each(|&quad| scene.push(quad));
                    scene.text(vec2(0.0, 32.0), 1234, TextStyle::left());
                });
                assert_eq!(stats.unwrap().drawn, 90_004);
                offscreen.wait().unwrap();
            }
        };
        draw_frames();
        // The minimum ignores one-time work on other threads, such as shader compilation.
        let allocated_bytes = [(); 3].map(|()| {
            let region = Region::new(ALLOCATOR);
            draw_frames();
            region.change().bytes_allocated / FRAME_COUNT
        });
        let minimum = allocated_bytes.into_iter().min().unwrap();
        assert!(minimum < MAX_BYTES_PER_FRAME, "{cull:?}: {minimum} bytes a frame");
    }
}
