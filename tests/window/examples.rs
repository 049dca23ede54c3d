use std::path::Path;
use std::process::Command;

use quadcade::{Color, Image, UVec2, uvec2};

use crate::desktop::{Desktop, Window};
use crate::process::wait_until;

const CYAN: Color = Color::hex(0x4FD6FF);

pub fn create_example_command(desktop: &Desktop, name: &str) -> Command {
    let path = Path::new(env!("CARGO_BIN_EXE_quadcade")).with_file_name("examples").join(name);
    let mut command = desktop.create_command(path);
    command
        .env("ALSA_CONFIG_PATH", "/dev/null")
        .env("CARGO_MANIFEST_DIR", env!("CARGO_MANIFEST_DIR"));
    command
}

fn open_example<'desktop>(desktop: &'desktop Desktop, name: &str, title: &str) -> Window<'desktop> {
    desktop.open_window(&mut create_example_command(desktop, name), title)
}

/// Waits until two consecutive captures of the 1280x720 window are equal and satisfy `predicate`.
#[track_caller]
pub fn wait_for_stable_image(desktop: &Desktop, predicate: impl Fn(&Image) -> bool) -> Image {
    let mut previous = None;
    wait_until("a stable image", || {
        let image = desktop.capture_screen().crop(UVec2::ZERO, uvec2(1280, 720))?;
        previous.replace(image.clone()).filter(|previous| *previous == image && predicate(previous))
    })
}

#[test]
#[ignore = "needs Xvfb and xdotool: run scripts/test"]
fn scatter_example_pans_and_zooms() {
    let desktop = Desktop::without_window_manager();
    let window =
        desktop.open_window(create_example_command(&desktop, "scatter").arg("100000"), "Scatter");
    // The rightmost column of the orange series, in the plot area.
    let find_series_end = |image: &Image| {
        let is_orange = |color: Color| color.to_array()[0] > color.to_array()[2].saturating_add(60);
        (100..1250).rfind(|&x| (70..645).any(|y| is_orange(image.pixel(uvec2(x, y)).unwrap())))
    };
    let wait_for_series_end = |expected: u32| {
        wait_for_stable_image(&desktop, |image| {
            find_series_end(image).is_some_and(|x| x.abs_diff(expected) <= 3)
        })
    };
    let initial_image = wait_for_series_end(1249);
    desktop.run_xdotool("mousemove 700 300 mousedown 1 mousemove 300 300 mouseup 1");
    wait_for_series_end(850);
    // Four notches halve the scale about the pointer.
    desktop.run_xdotool("mousemove 450 300 click --repeat 4 5");
    wait_for_series_end(650);
    desktop.run_xdotool("key space");
    wait_for_stable_image(&desktop, |image| *image == initial_image);
    desktop.run_xdotool("key Escape");
    window.wait_for_exit();
}

#[test]
#[ignore = "needs Xvfb and xdotool: run scripts/test"]
fn moving_box_example_follows_arrow_keys() {
    let desktop = Desktop::without_window_manager();
    let window = open_example(&desktop, "moving_box", "Moving");
    desktop.run_xdotool("keydown Left keydown Up");
    wait_until("the box in the corner", || {
        (desktop.capture_screen().pixels()[0] == CYAN).then_some(())
    });
    desktop.run_xdotool("keyup Left keyup Up key Escape");
    window.wait_for_exit();
}

#[test]
#[ignore = "needs Xvfb and xdotool: run scripts/test"]
fn pong_example_scores_when_player_misses() {
    let desktop = Desktop::without_window_manager();
    let window = open_example(&desktop, "pong", "Pong");
    let capture_score = || {
        let screen = desktop.capture_screen();
        Image::from_fn(UVec2::splat(80), |position| {
            screen.pixel(position + uvec2(896, 40)).unwrap()
        })
    };
    desktop.wait_for_color(CYAN);
    let initial_score = capture_score();
    desktop.run_xdotool("mousemove 100 5 key space");
    wait_until("a score change", || (capture_score() != initial_score).then_some(()));
    desktop.run_xdotool("key Escape");
    window.wait_for_exit();
}
