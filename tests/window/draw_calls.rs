//! Counts draw calls from outside the process, with Mesa's Vulkan overlay layer.

use std::fs;
use std::process::Command;

use crate::desktop::Desktop;
use crate::examples::create_example_command;
use crate::process::wait_until;

/// The layer's counter for each Vulkan draw command.
const DRAW_COUNTERS: &str = "draw,draw_indexed,draw_indirect,draw_indexed_indirect,draw_indirect_count,draw_indexed_indirect_count";

/// Runs `command` until it has presented at least `frame_count` frames, and asserts that each had
/// exactly one draw call. The first also has one for each of `render_target_count`.
///
/// `command` must come from a `Desktop::with_swapchain`, and open a window whose title matches
/// `title`.
#[track_caller]
pub fn assert_one_draw_call_per_frame(
    desktop: &Desktop,
    command: &mut Command,
    title: &str,
    frame_count: usize,
    render_target_count: u64,
) {
    let path = desktop.home.path("overlay.csv");
    let config = format!(
        "output_file={},no_display,fps_sampling_period=0,frame,{DRAW_COUNTERS}",
        path.display()
    );
    command
        .env("WGPU_BACKEND", "vulkan")
        .env("VK_INSTANCE_LAYERS", "VK_LAYER_MESA_overlay")
        .env("VK_LAYER_MESA_OVERLAY_CONFIG", config);
    let _window = desktop.open_window(command, title);
    let samples = wait_until("the overlay layer's statistics", || {
        Some(parse_samples(&fs::read_to_string(&path).ok()?))
            .filter(|samples| samples.len() >= frame_count)
    });
    for (index, sample) in samples.iter().enumerate() {
        let target_draw_count = if index == 0 { render_target_count } else { 0 };
        assert_eq!(
            sample.draw_call_count,
            sample.frame_count + target_draw_count,
            "sample {index}"
        );
    }
}

/// One row of the layer's output. The first covers two frames, and every other covers one.
struct Sample {
    frame_count: u64,
    draw_call_count: u64,
}

fn parse_samples(csv: &str) -> Vec<Sample> {
    let mut rows = csv.split_inclusive('\n').filter_map(|line| line.strip_suffix('\n'));
    let header = rows.next().unwrap_or_default();
    let sum_columns = |row: &str, names: &str| {
        let get_value = |name| {
            let index = header.split(", ").position(|column| column == name).unwrap();
            row.split(", ").nth(index).unwrap().parse::<u64>().unwrap()
        };
        names.split(',').map(get_value).sum()
    };
    rows.map(|row| Sample {
        frame_count: sum_columns(row, "frame"),
        draw_call_count: sum_columns(row, DRAW_COUNTERS),
    })
    .collect()
}

#[test]
#[ignore = "needs Xvfb and Mesa's overlay layer: run scripts/test"]
fn stress_frame_has_one_draw_call() {
    let desktop = Desktop::with_swapchain();
    assert_one_draw_call_per_frame(
        &desktop,
        &mut desktop.create_quadcade_command("--stress --mute"),
        "quadcade",
        60,
        0,
    );
}

#[test]
#[ignore = "needs Xvfb and Mesa's overlay layer: run scripts/test"]
fn gallery_frame_has_one_draw_call() {
    let desktop = Desktop::with_swapchain();
    let mut command = create_example_command(&desktop, "gallery");
    assert_one_draw_call_per_frame(&desktop, &mut command, "Gallery", 30, 1);
}
