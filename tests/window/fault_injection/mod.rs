//! Builds and controls the shims that make a Vulkan driver or ALSA fail in the real binary.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::json;
use tempfile::TempDir;

use crate::process::wait_until;
use crate::temp_home::run_command;

pub struct FaultInjector {
    directory: TempDir,
    environment: Vec<(&'static str, PathBuf)>,
}

impl FaultInjector {
    /// Makes a wrapper around lavapipe the only Vulkan driver. OpenGL stays available.
    pub fn for_vulkan() -> Self {
        let mut injector = Self::compile_shim("vulkan_driver.c");
        let driver =
            json!({ "library_path": injector.get_path("shim.so"), "api_version": "1.3.0" });
        let manifest = json!({ "file_format_version": "1.0.0", "ICD": driver });
        let path = injector.write_file("driver.json", &manifest.to_string());
        injector.environment.push(("VK_DRIVER_FILES", path));
        injector
    }

    /// Makes ALSA's null device the default device.
    #[cfg(feature = "sound")]
    pub fn for_alsa() -> Self {
        let mut injector = Self::compile_shim("alsa_preload.c");
        let config = injector.write_file("asound.conf", "pcm.default { type null }");
        let library = injector.get_path("shim.so");
        injector.environment.extend([("ALSA_CONFIG_PATH", config), ("LD_PRELOAD", library)]);
        injector
    }

    fn compile_shim(source_name: &str) -> Self {
        let directory = tempfile::tempdir().unwrap();
        let sources = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/window/fault_injection");
        let mut compiler = Command::new("cc");
        compiler.args(["-shared", "-fPIC", "-o"]).arg(directory.path().join("shim.so"));
        let result = run_command(compiler.arg(sources.join(source_name)).arg("-ldl"));
        assert_eq!(result.status, Some(0), "{}", result.stderr);
        Self { environment: vec![("FAULT_DIRECTORY", directory.path().into())], directory }
    }

    pub fn attach_shim(&self, mut command: Command) -> Command {
        command.envs(self.environment.clone());
        command
    }

    /// Makes every call of `function` return `error_code`, or with 0 succeed again.
    pub fn set_error(&self, function: &str, error_code: i32) {
        self.write_file(&format!("fail-{function}"), &error_code.to_string());
    }

    /// Makes the next call of `function` lose the Vulkan device.
    pub fn lose_device_in(&self, function: &str) {
        self.write_file(&format!("lose-{function}"), "");
    }

    pub fn report_discrete_gpu(&self) {
        self.write_file("discrete-gpu", "");
    }

    /// The value that the shim logged for each call of `function`.
    pub fn read_calls(&self, function: &str) -> Vec<i64> {
        let log = fs::read_to_string(self.get_path(&format!("calls-{function}")));
        log.unwrap_or_default().lines().map(|line| line.parse().unwrap()).collect()
    }

    /// Waits until `function` has been called `count` times in all, and returns every logged value.
    #[track_caller]
    pub fn wait_for_calls(&self, function: &str, count: usize) -> Vec<i64> {
        wait_until(&format!("{count} calls of {function}"), || {
            Some(self.read_calls(function)).filter(|calls| calls.len() >= count)
        })
    }

    /// Waits for `count` further calls of `function`, and returns their logged values.
    #[track_caller]
    pub fn wait_for_new_calls(&self, function: &str, count: usize) -> Vec<i64> {
        let previous_count = self.read_calls(function).len();
        self.wait_for_calls(function, previous_count + count).split_off(previous_count)
    }

    fn get_path(&self, name: &str) -> PathBuf {
        self.directory.path().join(name)
    }

    fn write_file(&self, name: &str, contents: &str) -> PathBuf {
        fs::write(self.get_path(name), contents).unwrap();
        self.get_path(name)
    }
}
