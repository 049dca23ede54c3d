//! Runs the binary with a temporary home directory and no display.

use std::path::PathBuf;
use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;

pub struct TempHome(TempDir);

pub struct CommandOutput {
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl CommandOutput {
    /// Asserts exit status 0, and parses the last line of stdout.
    #[track_caller]
    pub fn report(&self) -> Value {
        assert_eq!(self.status, Some(0), "{}", self.stderr);
        serde_json::from_str(self.stdout.lines().last().unwrap()).unwrap()
    }
}

impl TempHome {
    pub fn new() -> Self {
        #[cfg(unix)]
        reset_child_signals();
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn command(&self, program: impl AsRef<std::ffi::OsStr>) -> Command {
        let mut command = Command::new(program);
        for name in ["HOME", "APPDATA", "XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_RUNTIME_DIR"] {
            command.env(name, self.0.path());
        }
        for name in ["DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET", "WGPU_BACKEND"] {
            command.env_remove(name);
        }
        command.current_dir(self.0.path());
        command
    }

    /// `arguments` are split at spaces.
    pub fn quadcade(&self, arguments: &str) -> Command {
        let mut command = self.command(env!("CARGO_BIN_EXE_quadcade"));
        command.args(arguments.split_whitespace());
        command
    }

    pub fn run(&self, arguments: &str) -> CommandOutput {
        run_command(&mut self.quadcade(arguments))
    }
}

/// A background job or `nohup` ignores these signals, which the binary would inherit. A caught
/// signal has its default action in a child.
#[cfg(unix)]
fn reset_child_signals() {
    static ONCE: std::sync::Once = std::sync::Once::new();
    static RUN_DEFAULT: std::sync::atomic::AtomicBool = std::sync::atomic::AtomicBool::new(true);
    ONCE.call_once(|| {
        for signal in [signal_hook::consts::SIGINT, signal_hook::consts::SIGHUP] {
            signal_hook::flag::register_conditional_default(signal, &RUN_DEFAULT).unwrap();
        }
    });
}

pub fn run_command(command: &mut Command) -> CommandOutput {
    let result = command.output().unwrap();
    let [stdout, stderr] =
        [result.stdout, result.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    CommandOutput { status: result.status.code(), stdout, stderr }
}
