//! Real pixels, on both Vulkan and OpenGL.

mod atlas;
mod binaries;
mod clipping;
mod culling;
mod drawing;
mod embedding;
mod exact_pixels;
mod host_device;
mod layers;
mod paint;
mod pixels;
mod shapes;
#[path = "../support/mod.rs"]
mod support;
#[path = "../support/temp_home.rs"]
mod temp_home;
#[cfg(feature = "text")]
mod text;

use std::sync::{Mutex, MutexGuard, PoisonError};

use quadcade::{Atlas, Color, Cull, FrameStats, GpuOptions, Image, Offscreen, Scene, UVec2};

use self::pixels::*;

const RED: Color = Color::hex(0xFF0000);
const GREEN: Color = Color::hex(0x00FF00);
const BLUE: Color = Color::hex(0x0000FF);
const MAGENTA: Color = Color::hex(0xFF00FF);
const BACKENDS: [&str; 2] = [", vulkan", ", gl"];

/// EGL displays are shared within a process, so one test could terminate another's.
fn lock_test_mutex() -> MutexGuard<'static, ()> {
    static GPU: Mutex<()> = Mutex::new(());
    GPU.lock().unwrap_or_else(PoisonError::into_inner)
}

struct RenderFixture {
    offscreen: Offscreen,
    atlas: Atlas,
}

impl RenderFixture {
    fn render_with_stats(&mut self, draw: impl FnOnce(&mut Scene)) -> (FrameStats, Image) {
        (self.offscreen.draw(&self.atlas, draw).unwrap(), self.offscreen.image().unwrap())
    }

    fn render(&mut self, draw: impl FnOnce(&mut Scene)) -> Image {
        let (stats, image) = self.render_with_stats(draw);
        assert!(stats.draw_calls <= 1);
        image
    }
}

fn for_each_backend(size: UVec2, mut test: impl FnMut(&mut RenderFixture)) {
    let _lock = lock_test_mutex();
    for backend in BACKENDS {
        let options = GpuOptions { adapter: Some(backend.into()), cull: Cull::Off };
        let offscreen = Offscreen::new(size, &options).unwrap();
        println!("on {}", offscreen.adapter());
        test(&mut RenderFixture { offscreen, atlas: Atlas::new() });
    }
}
