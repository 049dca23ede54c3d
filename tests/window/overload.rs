//! Loads that exceed the frame time or approach a memory limit.

use std::fs::File;
use std::io::BufReader;
use std::process::Command;

use quadcade::{Atlas, Color, GpuOptions, Offscreen, Rect, uvec2, vec2};

use crate::desktop::{Desktop, Window};
use crate::fault_injection::FaultInjector;
use crate::process::lock_test_mutex;
use crate::temp_home::{TempHome, run_command};

/// Its shots are all inside the arena, so each is drawn.
const OVERLOAD: &str =
    "invaders --stress --spawn-rate 60000 --seed 1 --cull off --mute --trace 1 --record run.json";
const MIN_HAZARD_COUNT: i64 = 80_000;

fn open_overloaded_window(desktop: &Desktop, mut command: Command) -> Window<'_> {
    let window = desktop.open_window(&mut command, "quadcade");
    window.wait_for_report("an overload", |report| {
        report["hazards"].as_i64() > Some(MIN_HAZARD_COUNT)
    });
    window
}

#[test]
#[ignore = "needs Xvfb and a C compiler: run scripts/test"]
fn overloaded_window_draws_every_quad() {
    let (desktop, injector) = (Desktop::without_window_manager(), FaultInjector::for_vulkan());
    let _window = open_overloaded_window(
        &desktop,
        injector.attach_shim(desktop.create_quadcade_command(OVERLOAD)),
    );
    // The first of these may have been recorded before the report.
    let instance_counts = injector.wait_for_new_calls("vkCmdDraw", 4);
    assert!(
        instance_counts[1..4].iter().all(|&count| count > MIN_HAZARD_COUNT),
        "{instance_counts:?}"
    );
}

#[test]
#[ignore = "needs Xvfb, xdotool and openbox: run scripts/test"]
fn overloaded_window_closes_on_request() {
    let desktop = Desktop::with_window_manager();
    let window = open_overloaded_window(&desktop, desktop.create_quadcade_command(OVERLOAD));
    desktop.run_xdotool("key alt+F4");
    window.wait_for_exit();
    assert!(desktop.home.path("run.json").exists());
}

#[test]
#[ignore = "needs Xvfb and xdotool: run scripts/test"]
fn overloaded_window_exits_on_sigint() {
    let desktop = Desktop::without_window_manager();
    open_overloaded_window(&desktop, desktop.create_quadcade_command(OVERLOAD))
        .interrupt_and_wait();
    assert!(desktop.home.path("run.json").exists());
}

#[test]
#[ignore = "needs a graphics driver and 3 GB of memory: run scripts/test"]
fn largest_screenshot_fits_in_4_gb_of_address_space() {
    let (_lock, home) = (lock_test_mutex(), TempHome::new());
    let mut command = home.command("prlimit");
    command.args(["--as=4000000000", env!("CARGO_BIN_EXE_quadcade")]);
    command.args("avoider --headless --ticks 1 --size 16384x16384 --screenshot a.png".split(' '));
    // Each thread reserves address space, so the limit would otherwise depend on the core count.
    command.env("LP_NUM_THREADS", "2").env("RAYON_NUM_THREADS", "2");
    run_command(&mut command).report();
    let mut decoder = png::Decoder::new(BufReader::new(File::open(home.path("a.png")).unwrap()));
    assert_eq!(decoder.read_header_info().unwrap().size(), (16_384, 16_384));
}

#[test]
#[ignore = "needs a graphics driver: run scripts/test"]
fn readback_joins_strips_of_large_image() {
    // Over 32 MiB, with row padding, and a last strip that is shorter than the others.
    let (_lock, size) = (lock_test_mutex(), uvec2(4001, 2500));
    let get_color = |y: u32| Color::hex(0x80_0000 + y);
    let mut offscreen = Offscreen::new(size, &GpuOptions::default()).unwrap();
    offscreen
        .draw(&Atlas::new(), |scene| {
            for y in 0..size.y {
                let row = vec2(size.x as f32, 1.0);
                scene.fill(Rect::centered(row / 2.0 + vec2(0.0, y as f32), row), get_color(y));
            }
        })
        .unwrap();
    let image = offscreen.image().unwrap();
    for (y, row) in (0..).zip(image.pixels().chunks(size.x as usize)) {
        assert!(row.iter().all(|&pixel| pixel == get_color(y)), "row {y}");
    }
}
