//! The binary under a headless weston.

use std::fs::{self, File};
use std::process::{Command, Stdio};
use std::sync::MutexGuard;

use crate::process::{Process, lock_test_mutex, wait_until};
use crate::temp_home::{TempHome, run_command};

const SOCKET_NAME: &str = "wayland-test";
const AUTOPILOT: &str = "space --classic --autopilot --mute --size 320x200";

struct Compositor {
    process: Process,
    home: TempHome,
    _lock: MutexGuard<'static, ()>,
}

impl Compositor {
    /// After `idle_seconds` it stops sending frame callbacks, as for a hidden window. 0 is never.
    fn start(idle_seconds: u32) -> Self {
        let (lock, home) = (lock_test_mutex(), TempHome::new());
        let mut command = home.command("weston");
        command.args(["--backend=headless-backend.so", "--use-pixman"]);
        command.args([format!("--socket={SOCKET_NAME}"), format!("--idle-time={idle_seconds}")]);
        let process = Process(command.stderr(Stdio::null()).spawn().unwrap());
        wait_until("weston", || home.path(SOCKET_NAME).exists().then_some(()));
        Self { process, home, _lock: lock }
    }

    fn create_quadcade_command(&self, arguments: &str) -> Command {
        let mut command = self.home.quadcade(arguments);
        command.env("WAYLAND_DISPLAY", SOCKET_NAME);
        command
    }

    /// libwayland's log of every message of a short run.
    fn trace_protocol(&self, options: &str) -> String {
        let mut command =
            self.create_quadcade_command(&format!("{AUTOPILOT} --ticks 30 {options}"));
        let result = run_command(command.env("WAYLAND_DEBUG", "client"));
        result.report();
        result.stderr
    }
}

#[test]
#[ignore = "needs weston: run scripts/test"]
fn wayland_run_completes() {
    let compositor = Compositor::start(0);
    let get_report =
        |arguments| run_command(&mut compositor.create_quadcade_command(arguments)).report();
    assert_eq!(get_report("--stress --ticks 30 --mute")["tick"], 30);
    assert_eq!(get_report("bench --scene boxes --count 100 --frames 3")["draw_calls"], 1);
}

#[test]
#[ignore = "needs weston: run scripts/test"]
fn window_has_app_id() {
    assert!(Compositor::start(0).trace_protocol("").contains(r#".set_app_id("quadcade")"#));
}

#[test]
#[ignore = "needs weston: run scripts/test"]
fn frame_callbacks_are_requested_only_with_vsync() {
    let compositor = Compositor::start(0);
    let requests_callbacks = |options| compositor.trace_protocol(options).contains(".frame(new id");
    assert!(requests_callbacks(""));
    assert!(!requests_callbacks("--no-vsync"));
}

#[test]
#[ignore = "needs weston: run scripts/test"]
fn hidden_window_reaches_tick_limit() {
    let compositor = Compositor::start(1);
    let mut command = compositor.create_quadcade_command(&format!("{AUTOPILOT} --ticks 300"));
    let mut process = Process(command.stdout(Stdio::null()).spawn().unwrap());
    assert!(process.wait_for_exit().success());
}

#[test]
#[ignore = "needs weston: run scripts/test"]
fn compositor_exit_saves_run() {
    let compositor = Compositor::start(0);
    let [output, errors] = ["output", "errors"].map(|name| compositor.home.path(name));
    let mut command =
        compositor.create_quadcade_command(&format!("{AUTOPILOT} --trace 1 --record run.json"));
    command.stdout(File::create(&output).unwrap()).stderr(File::create(&errors).unwrap());
    let mut process = Process(command.spawn().unwrap());
    wait_until("ten ticks", || fs::read_to_string(&output).unwrap().lines().nth(10).map(drop));
    compositor.process.send_signal("-TERM");
    let status = process.wait_for_exit();
    let errors = fs::read_to_string(errors).unwrap();
    assert_eq!(status.code(), Some(1), "{errors}");
    assert!(errors.contains("connection to the display server was lost"), "{errors}");
    assert!(compositor.home.path("run.json").exists());
}

#[test]
#[ignore = "needs libwayland: run scripts/test"]
fn connection_failure_names_display_and_cause() {
    let home = TempHome::new();
    let result = run_command(home.quadcade("--stress").env("WAYLAND_DISPLAY", SOCKET_NAME));
    assert_eq!(result.status, Some(1));
    let expected = r#"WAYLAND_DISPLAY="wayland-test" failed: Could not find wayland compositor"#;
    assert!(result.stderr.contains(expected), "{}", result.stderr);
}
