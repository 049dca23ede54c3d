use std::cell::Cell;
use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};
use std::sync::MutexGuard;
use std::thread::sleep;
use std::time::Duration;

use quadcade::{Color, Image, UVec2};
use serde_json::Value;

use crate::process::{Process, lock_test_mutex, wait_until};
use crate::temp_home::{CommandOutput, TempHome, run_command};

/// A `WGPU_BACKEND`, Xvfb options, and whether that combination selects the present thread.
pub const PRESENT_BACKENDS: [(&str, &str, bool); 3] =
    [("vulkan", "", true), ("vulkan", "-extension MIT-SHM", false), ("gl", "", false)];

/// An Xvfb server and a temporary home directory.
pub struct Desktop {
    window_manager: Option<Process>,
    pub server: Process,
    pub display: String,
    pub home: TempHome,
    lock: Cell<Option<MutexGuard<'static, ()>>>,
}

impl Desktop {
    /// Windows open at the origin with their requested size.
    pub fn without_window_manager() -> Self {
        Self::with_server_options("")
    }

    /// Without MIT-SHM, so that lavapipe presents through a Vulkan swapchain.
    pub fn with_swapchain() -> Self {
        Self::with_server_options("-extension MIT-SHM")
    }

    pub fn with_server_options(options: &str) -> Self {
        let (lock, home) = (lock_test_mutex(), TempHome::new());
        let mut command = home.command("Xvfb");
        command
            .args("-displayfd 1 -nolisten tcp -noreset -screen 0 1400x900x24 -fbdir .".split(' '));
        command.args(options.split_whitespace());
        let mut server =
            Process(command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap());
        let number =
            BufReader::new(server.0.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let desktop = Self {
            window_manager: None,
            server,
            display: format!(":{number}"),
            home,
            lock: Cell::new(Some(lock)),
        };
        desktop.run_xdotool("mousemove 1399 899");
        desktop
    }

    pub fn with_window_manager() -> Self {
        let mut desktop = Self::without_window_manager();
        let mut openbox = desktop.create_command("openbox");
        desktop.window_manager = Some(Process(
            openbox
                .args(["--startup", "touch ready"])
                .stdout(Stdio::null())
                .stderr(Stdio::null())
                .spawn()
                .unwrap(),
        ));
        wait_until("openbox", || desktop.home.path("ready").exists().then_some(()));
        desktop
    }

    /// Lets other tests run, once this one only waits for a process that is mostly asleep.
    pub fn release_test_mutex(&self) {
        drop(self.lock.take());
    }

    pub fn create_command(&self, program: impl AsRef<std::ffi::OsStr>) -> Command {
        let mut command = self.home.command(program);
        command.env("DISPLAY", &self.display).env("WINIT_X11_SCALE_FACTOR", "1");
        command
    }

    pub fn create_quadcade_command(&self, arguments: &str) -> Command {
        let mut command = self.create_command(env!("CARGO_BIN_EXE_quadcade"));
        command.args(arguments.split_whitespace());
        command
    }

    pub fn run_xdotool(&self, arguments: &str) -> String {
        run_command(self.create_command("xdotool").args(arguments.split_whitespace())).stdout
    }

    /// Starts quadcade muted, and reporting every tick.
    pub fn launch_quadcade(&self, arguments: &str) -> Window<'_> {
        self.open_window(
            &mut self.create_quadcade_command(&format!("{arguments} --mute --trace 1")),
            "quadcade",
        )
    }

    pub fn open_window(&self, command: &mut Command, title: &str) -> Window<'_> {
        let [stdout, stderr] =
            ["output", "errors"].map(|name| File::create(self.home.path(name)).unwrap());
        let process = Process(command.stdout(stdout).stderr(stderr).spawn().unwrap());
        let search = format!("search --onlyvisible --name {title}");
        let id = wait_until("the window", || self.run_xdotool(&search).trim().parse().ok());
        let window = Window { desktop: self, process, id };
        window.run_window_command("windowfocus --sync");
        wait_until("a first frame", || {
            self.capture_screen().pixels().iter().any(|&pixel| pixel != Color::BLACK).then_some(())
        });
        window
    }

    /// The standard output of the latest window's process, so far.
    pub fn read_stdout(&self) -> String {
        fs::read_to_string(self.home.path("output")).unwrap()
    }

    pub fn read_stderr(&self) -> String {
        fs::read_to_string(self.home.path("errors")).unwrap()
    }

    /// Reads Xvfb's own frame buffer, which is in the XWD format.
    pub fn capture_screen(&self) -> Image {
        let bytes = fs::read(self.home.path("Xvfb_screen0")).unwrap();
        let read_field = |index: usize| u32::from_be_bytes(bytes.as_chunks().0[index]);
        let (header, size, row, colors) = (
            read_field(0),
            UVec2::new(read_field(4), read_field(5)),
            read_field(12),
            read_field(19),
        );
        Image::from_fn(size, |position| {
            let pixel =
                &bytes[(header + colors * 12 + position.y * row + position.x * 4) as usize..];
            Color::rgba(pixel[2], pixel[1], pixel[0], 255)
        })
    }

    #[track_caller]
    pub fn wait_for_color(&self, color: Color) {
        wait_until(&format!("{color:?}"), || {
            self.capture_screen().pixels().contains(&color).then_some(())
        });
    }
}

pub struct Window<'desktop> {
    desktop: &'desktop Desktop,
    pub process: Process,
    pub id: u32,
}

impl Window<'_> {
    /// Runs an xdotool command on this window. `command` is `NAME` or `NAME:ARGUMENTS`.
    pub fn run_window_command(&self, command: &str) {
        let (command, arguments) = command.split_once(':').unwrap_or((command, ""));
        self.desktop.run_xdotool(&format!("{command} {} {arguments}", self.id));
    }

    pub fn read_reports(&self) -> Vec<Value> {
        let stdout = self.desktop.read_stdout();
        stdout.lines().filter_map(|line| serde_json::from_str(line).ok()).collect()
    }

    /// Waits until the latest report satisfies `predicate`, and returns it.
    #[track_caller]
    pub fn wait_for_report(&self, description: &str, predicate: impl Fn(&Value) -> bool) -> Value {
        wait_until(description, || self.read_reports().pop().filter(&predicate))
    }

    /// Waits until the reports stop, and returns the last one.
    #[track_caller]
    pub fn wait_until_paused(&self) -> Value {
        wait_until("a pause", || {
            let before = self.read_reports().len();
            sleep(Duration::from_millis(400));
            Some(self.read_reports()).filter(|after| after.len() == before)?.pop()
        })
    }

    #[track_caller]
    pub fn wait_for_ticks(&self, tick_count: usize) -> Value {
        let expected_count = self.read_reports().len() + tick_count;
        wait_until("more ticks", || {
            Some(self.read_reports()).filter(|reports| reports.len() >= expected_count)?.pop()
        })
    }

    #[track_caller]
    pub fn wait_for_exit(self) -> CommandOutput {
        self.wait_for_status(0)
    }

    #[track_caller]
    pub fn wait_for_status(mut self, expected_status: i32) -> CommandOutput {
        let status = self.process.wait_for_exit().code();
        let (stdout, stderr) = (self.desktop.read_stdout(), self.desktop.read_stderr());
        assert_eq!(status, Some(expected_status), "{stderr}");
        CommandOutput { status, stdout, stderr }
    }

    #[track_caller]
    pub fn interrupt_and_wait(self) -> CommandOutput {
        self.process.send_signal("-INT");
        self.wait_for_exit()
    }
}
