//! What a run in a window writes when it ends, and its exit status.

use std::fs;

use quadcade::Image;

use crate::desktop::Desktop;
use crate::temp_home::run_command;

#[test]
#[ignore = "needs Xvfb, and Vulkan and GL drivers: run scripts/test"]
fn tick_limit_screenshot_equals_headless_screenshot() {
    let desktop = Desktop::without_window_manager();
    let read_image = |name| Image::from_png(&fs::read(desktop.home.path(name)).unwrap()).unwrap();
    for (run, backend) in [
        ("space --autopilot --seed 2 --ticks 45 --record run.json", "vulkan"),
        ("replay run.json --ticks 30", "gl"),
        // Ends with a game over, before the tick limit.
        ("dodger --seed 4 --spawn-rate 400 --ticks 600", "vulkan"),
    ] {
        for output in ["--headless --screenshot headless.png", "--screenshot window.png"] {
            let mut command =
                desktop.create_quadcade_command(&format!("{run} --mute --size 480x270 {output}"));
            run_command(command.env("WGPU_BACKEND", backend)).report();
        }
        assert!(read_image("window.png") == read_image("headless.png"), "{run}");
    }
}

#[test]
#[ignore = "needs Xvfb and xdotool: run scripts/test"]
fn screenshot_without_tick_limit_equals_window() {
    let desktop = Desktop::without_window_manager();
    let window = desktop.launch_quadcade("invaders --size 480x270 --screenshot shot.png");
    desktop.wait_for_color(quadcade::games::palette::GOLD);
    let screen = desktop.capture_screen();
    window.interrupt_and_wait();
    let screenshot = Image::from_png(&fs::read(desktop.home.path("shot.png")).unwrap()).unwrap();
    let expected =
        Image::from_fn(quadcade::uvec2(480, 270), |position| screen.pixel(position).unwrap());
    assert!(screenshot == expected);
}

#[test]
#[ignore = "needs Xvfb and xdotool: run scripts/test"]
fn repeated_sighup_saves_run() {
    let desktop = Desktop::without_window_manager();
    let window = desktop.launch_quadcade(
        "avoider --classic --seed 1 --size 480x270 --ticks 100000 --record run.json",
    );
    window.wait_for_report("a score", |report| report["score"].as_u64() > Some(0));
    // As when a terminal closes: the shell and the kernel each send one.
    let script =
        format!("for _ in 1 2 3; do kill -s HUP {}; sleep 0.002; done", window.process.0.id());
    run_command(desktop.create_command("sh").args(["-c", &script]));
    let expected = window.wait_for_exit().report();
    for path in ["run.json", "quadcade/replays/last.json"] {
        assert_eq!(desktop.home.run(&format!("replay {path} --headless")).report(), expected);
    }
    assert_eq!(desktop.home.run("scores --json").report()["scores"][0]["score"], expected["score"]);
}

#[test]
#[ignore = "needs Xvfb and xdotool: run scripts/test"]
fn lost_display_saves_screenshot() {
    let desktop = Desktop::without_window_manager();
    let window = desktop.launch_quadcade("space --autopilot --size 480x270 --screenshot shot.png");
    window.wait_for_ticks(2);
    window.run_window_command("windowkill");
    window.wait_for_status(1);
    let screenshot = Image::from_png(&fs::read(desktop.home.path("shot.png")).unwrap()).unwrap();
    assert_eq!(screenshot.size(), quadcade::uvec2(480, 270));
}

#[test]
#[ignore = "needs Xvfb and xdotool: run scripts/test"]
fn interrupted_replay_exits_1() {
    let desktop = Desktop::without_window_manager();
    desktop.home.run("space --classic --headless --ticks 36000 --record run.json").report();
    let window = desktop.launch_quadcade("replay run.json --size 480x270");
    window.wait_for_ticks(2);
    window.process.send_signal("-TERM");
    window.wait_for_status(1);
}

#[test]
#[ignore = "needs Xvfb: run scripts/test"]
fn unsaved_score_exits_1() {
    let desktop = Desktop::without_window_manager();
    fs::create_dir_all(desktop.home.path("quadcade/scores.json")).unwrap();
    let result = run_command(
        &mut desktop.create_quadcade_command("avoider --classic --mute --size 480x270 --ticks 61"),
    );
    assert_eq!(result.status, Some(1), "{}", result.stderr);
    assert_eq!(result.stderr.matches("The score is not saved").count(), 1, "{}", result.stderr);
}
