//! Failures of the X server, and changes that the window manager makes.

use std::fs;

use x11rb::connection::Connection;
use x11rb::protocol::xproto::{ClientMessageEvent, ConnectionExt, EventMask};

use crate::desktop::{Desktop, PRESENT_BACKENDS, Window};
use crate::process::wait_until;
use crate::temp_home::run_command;

/// `disconnect` closes the connection. `redraws` is whether it also makes a paused game draw.
fn assert_connection_loss_saves_run(redraws: bool, disconnect: fn(&Desktop, &Window)) {
    for (backend, server_options, _) in PRESENT_BACKENDS {
        for is_paused in [false, true] {
            // Mesa 22.3's software OpenGL loops forever if the loss occurs inside `eglSwapBuffers`.
            if backend == "gl" && (!is_paused || redraws) {
                continue;
            }
            let desktop = Desktop::with_server_options(server_options);
            let mut command = desktop.create_quadcade_command(
                "space --classic --mute --trace 1 --size 320x200 --record run.json",
            );
            let window = desktop.open_window(command.env("WGPU_BACKEND", backend), "quadcade");
            desktop.run_xdotool("key space");
            window.wait_for_ticks(5);
            if is_paused {
                desktop.run_xdotool("key p");
                window.wait_until_paused();
            }
            disconnect(&desktop, &window);
            let result = window.wait_for_status(1);
            let context = format!("{backend} {server_options}: {}", result.stderr);
            assert!(
                result.stderr.contains("connection to the display server was lost"),
                "{context}"
            );
            let replayed = desktop.home.run("replay run.json --headless");
            assert_eq!(replayed.stdout.lines().last(), result.stdout.lines().last(), "{context}");
        }
    }
}

#[test]
#[ignore = "needs Xvfb and xdotool: run scripts/test"]
fn killed_connection_saves_run() {
    assert_connection_loss_saves_run(false, |_, window| window.run_window_command("windowkill"));
}

/// winit panics when it handles a queued resize event on a closed connection.
#[test]
#[ignore = "needs Xvfb and xdotool: run scripts/test"]
fn connection_killed_during_resize_saves_run() {
    assert_connection_loss_saves_run(true, |desktop, window| {
        let id = window.id;
        desktop.run_xdotool(&format!(
            "windowsize {id} 400 300 windowsize {id} 500 300 windowkill {id}"
        ));
    });
}

#[test]
#[ignore = "needs Xvfb and xdotool: run scripts/test"]
fn server_exit_saves_run() {
    assert_connection_loss_saves_run(false, |desktop, _| desktop.server.send_signal("-TERM"));
}

#[test]
#[ignore = "needs Xvfb and xdotool: run scripts/test"]
fn destroyed_window_saves_run() {
    for (backend, server_options, _) in PRESENT_BACKENDS {
        let desktop = Desktop::with_server_options(server_options);
        let mut command = desktop.create_quadcade_command(
            "space --autopilot --mute --trace 1 --size 320x200 --record run.json",
        );
        let window = desktop.open_window(command.env("WGPU_BACKEND", backend), "quadcade");
        window.wait_for_ticks(5);
        window.run_window_command("windowclose");
        let report = window.wait_for_exit().report();
        assert_eq!(desktop.home.run("replay run.json --headless").report(), report);
    }
}

#[test]
#[ignore = "needs Xvfb: run scripts/test"]
fn unsupported_color_depth_is_named() {
    let desktop = Desktop::with_server_options("-screen 0 640x480x16");
    let result = run_command(&mut desktop.create_quadcade_command("--stress --mute --ticks 1"));
    assert_eq!(result.status, Some(1));
    assert!(result.stderr.contains("color depth of 16 bits"), "{}", result.stderr);
}

#[test]
#[ignore = "needs Xvfb: run scripts/test"]
fn missing_x11_library_is_named() {
    let desktop = Desktop::without_window_manager();
    for name in ["libXcursor.so.1", "libXcursor.so"] {
        fs::write(desktop.home.path(name), "").unwrap();
    }
    let mut command = desktop.create_quadcade_command("--stress --mute --ticks 1");
    let result = run_command(command.env("LD_LIBRARY_PATH", desktop.home.path("")));
    assert_eq!(result.status, Some(1));
    assert!(result.stderr.contains("install libxcursor1"), "{}", result.stderr);
}

/// Asks the window manager directly, as its own fullscreen shortcut would.
fn request_fullscreen(desktop: &Desktop, window: &Window, fullscreen: bool) {
    let (connection, screen_index) = x11rb::connect(Some(&desktop.display)).unwrap();
    let [state, fullscreen_state] = ["_NET_WM_STATE", "_NET_WM_STATE_FULLSCREEN"]
        .map(|name| connection.intern_atom(false, name.as_bytes()).unwrap().reply().unwrap().atom);
    let event = ClientMessageEvent::new(
        32,
        window.id,
        state,
        [fullscreen.into(), fullscreen_state, 0, 2, 0],
    );
    let root = connection.setup().roots[screen_index].root;
    connection
        .send_event(false, root, EventMask::SUBSTRUCTURE_REDIRECT, event)
        .unwrap()
        .check()
        .unwrap();
}

#[test]
#[ignore = "needs Xvfb, xdotool and openbox: run scripts/test"]
fn fullscreen_key_follows_window_manager_changes() {
    let desktop = Desktop::with_window_manager();
    let window = desktop.launch_quadcade("space --classic --autopilot --size 320x200");
    let wait_for_state = |fullscreen: bool| {
        let expected = if fullscreen { "1400x900" } else { "320x200" };
        wait_until(expected, || {
            desktop
                .run_xdotool(&format!("getwindowgeometry {}", window.id))
                .contains(expected)
                .then_some(())
        });
        // More than one frame's ticks, so that the app has received the change.
        window.wait_for_ticks(15);
    };
    for (is_external, fullscreen) in
        [(true, true), (false, false), (false, true), (true, false), (false, true), (false, false)]
    {
        match is_external {
            true => request_fullscreen(&desktop, &window, fullscreen),
            false => _ = desktop.run_xdotool("key F11"),
        }
        wait_for_state(fullscreen);
    }
    window.interrupt_and_wait();
}
