//! The arcade's entry points: the `quadcade` command, and a page's URL.

#![cfg_attr(
    target_arch = "wasm32",
    allow(dead_code, reason = "a URL has only some of the options")
)]

mod args;
mod bench;
mod bench_scene;
mod exit_status;
mod initial_screen;
mod screenshot;
mod usage_error;
mod video;
mod video_palette;

#[cfg(target_arch = "wasm32")]
mod browser;
#[cfg(not(target_arch = "wasm32"))]
mod clip_writer;
#[cfg(not(target_arch = "wasm32"))]
mod desktop;
#[cfg(not(target_arch = "wasm32"))]
mod headless;
#[cfg(not(target_arch = "wasm32"))]
mod listing;
#[cfg(not(target_arch = "wasm32"))]
mod progress;
#[cfg(not(target_arch = "wasm32"))]
mod windowed;

pub use bench::BenchResult;
#[cfg(target_arch = "wasm32")]
pub use browser::main;
#[cfg(not(target_arch = "wasm32"))]
pub use desktop::main;
