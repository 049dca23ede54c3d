//! Drives the `input_events` example, which prints each event that its steps read.

use quadcade::{Color, Rect, uvec2, vec2};

use crate::desktop::{Desktop, Window};
use crate::examples::create_example_command;
use crate::process::wait_until;
use crate::temp_home::run_command;

const FILL_COLOR: Color = Color::hex(0x203060);

fn open_viewer<'desktop>(desktop: &'desktop Desktop, scaling: &str) -> Window<'desktop> {
    desktop.open_window(create_example_command(desktop, "input_events").arg(scaling), "Input")
}

/// Runs the xdotool `command`, waits for each of the `expected` lines, and returns the new output.
#[track_caller]
fn assert_events(desktop: &Desktop, command: &str, expected: &[&str]) -> String {
    let offset = desktop.read_stdout().len();
    desktop.run_xdotool(command);
    wait_until(&format!("{expected:?} after {command}"), || {
        Some(desktop.read_stdout().split_off(offset))
            .filter(|output| expected.iter().all(|line| output.contains(line)))
    })
}

#[test]
#[ignore = "needs Xvfb and xdotool: run scripts/test"]
fn window_delivers_keys_text_mouse_and_wheel() {
    let desktop = Desktop::without_window_manager();
    let window = open_viewer(&desktop, "letterbox");
    assert_events(&desktop, "key Escape p", &["Press(Key(Named(Escape)))", "Release(Code(KeyP))"]);
    assert_events(&desktop, "keydown x", &["Repeat(Key(Character('x')))"]);
    let output =
        assert_events(&desktop, "keyup x key ctrl+c A", &["Press(Code(KeyC))", "Text(\"A\")"]);
    assert!(!output.contains("Text(\"c\")"), "{output}");
    let expected = ["Point(Vec2(100.0, 50.0))", "Release(Mouse(Right))", "Press(Mouse(Back))"];
    assert_events(&desktop, "mousemove 250 225 click 3 click 8", &expected);
    assert_events(&desktop, "click 4", &["Wheel(Vec2(0.0, 1.0))"]);
    assert_events(&desktop, "key F2 sleep 0.3 key F2 sleep 0.3 key F2", &["Release(Code(F2))"]);
    wait_until("relative motion", || {
        desktop.run_xdotool("mousemove_relative 900 0");
        desktop.read_stdout().contains("Motion(Vec2(900.0, 0.0))").then_some(())
    });
    desktop.run_xdotool("key q");
    assert_eq!(window.wait_for_exit().stdout.matches("Exit").count(), 1);
}

#[test]
#[ignore = "needs Xvfb, xdotool and setxkbmap: run scripts/test"]
fn french_layout_separates_position_character_and_text() {
    let desktop = Desktop::without_window_manager();
    // The XTEST keyboard takes the layout only after its first event.
    desktop.run_xdotool("key shift");
    assert_eq!(run_command(desktop.create_command("setxkbmap").arg("fr")).status, Some(0));
    let _window = open_viewer(&desktop, "letterbox");
    // X key codes: 25 is KeyW, 34 is the dead circumflex, and 26 is KeyE.
    assert_events(
        &desktop,
        "key 25",
        &["Press(Code(KeyW))", "Press(Key(Character('z')))", "Press(Button(Up))"],
    );
    assert_events(&desktop, "key F1", &["Release(Code(F1))"]);
    assert_events(&desktop, "sleep 0.3 key 34 26", &["Text(\"ê\")"]);
}

#[test]
#[ignore = "needs Xvfb, xdotool and openbox: run scripts/test"]
fn click_resumes_after_focus_loss() {
    let desktop = Desktop::with_window_manager();
    let window = open_viewer(&desktop, "fill");
    assert_events(&desktop, "keydown a", &["Press(Button(Left))"]);
    // The root window takes the focus when the only window is minimized.
    window.run_window_command("windowminimize --sync");
    desktop.run_xdotool("keyup a");
    window.run_window_command("windowactivate --sync");
    desktop.wait_for_color(Color::hex(0x101830));
    let output =
        assert_events(&desktop, "mousemove 700 450 click 1", &["Release(Button(Left))", "Resume"]);
    assert!(!output.contains("Press(Button(Click))"), "{output}");
}

#[test]
#[ignore = "needs Xvfb and xdotool: run scripts/test"]
fn scaling_modes_follow_resize() {
    for (scaling, corner, size, pointer) in [
        ("letterbox", vec2(0.0, 75.0), vec2(900.0, 450.0), "Point(Vec2(40.0, 20.0))"),
        ("integer", vec2(50.0, 100.0), vec2(800.0, 400.0), "Point(Vec2(20.0, 10.0))"),
        ("fill", vec2(0.0, 0.0), vec2(900.0, 600.0), "Point(Vec2(40.0, 20.0))"),
        ("stretch", vec2(0.0, 0.0), vec2(900.0, 600.0), "Point(Vec2(40.0, 40.0))"),
    ] {
        let desktop = Desktop::without_window_manager();
        let window = open_viewer(&desktop, scaling);
        assert_events(
            &desktop,
            &format!("windowsize {} 900 600", window.id),
            &["Resize(UVec2(900, 600))"],
        );
        wait_until(scaling, || {
            let screen = desktop.capture_screen();
            let positions = (0..900).flat_map(|y| (0..1400).map(move |x| uvec2(x, y)));
            let drawn = positions.filter(|&position| {
                [FILL_COLOR, Color::hex(0x4FD6FF)].contains(&screen.pixel(position).unwrap())
            });
            let bounds = drawn
                .map(|position| Rect::new(position.as_vec2(), vec2(1.0, 1.0)))
                .reduce(Rect::union);
            bounds.filter(|&bounds| bounds == Rect::new(corner, size))
        });
        assert_events(&desktop, "mousemove 90 120", &[pointer]);
    }
}

#[test]
#[ignore = "needs Xvfb and xdotool: run scripts/test"]
fn exit_runs_once_on_signals_close_and_lost_display() {
    for cause in ["-INT", "-TERM", "-HUP", "windowclose", "server"] {
        let desktop = Desktop::without_window_manager();
        let window = open_viewer(&desktop, "letterbox");
        match cause {
            "windowclose" => window.run_window_command(cause),
            "server" => desktop.server.send_signal("-TERM"),
            signal => window.process.send_signal(signal),
        }
        let mut process = window.process;
        let status = process.wait_for_exit();
        assert!(
            cause == "windowclose" || status.code() == Some((cause == "server").into()),
            "{cause}: {status}"
        );
        assert_eq!(desktop.read_stdout().matches("Exit").count(), 1, "{cause}");
    }
}
