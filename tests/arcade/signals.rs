//! Runs that a signal or a closed pipe interrupts.

use std::fs;
use std::io::{BufRead, BufReader, Lines, Read};
use std::process::{Child, ChildStdout, Command, Stdio};
use std::thread::sleep;
use std::time::Duration;

use crate::temp_home::TempHome;

const LONG_RUN: &str = "--stress --spawn-rate 10 --headless --ticks 4000000 --trace 1";

/// A process that reports every tick. It blocks when stdout is not read, so it cannot finish early.
struct TracedProcess {
    child: Child,
    reports: Option<Lines<BufReader<ChildStdout>>>,
}

impl TracedProcess {
    /// Returns after tick 20, when the signal handler is installed.
    fn spawn(command: &mut Command) -> Self {
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        let mut reports = BufReader::new(child.stdout.take().unwrap()).lines();
        reports.nth(20).unwrap().unwrap();
        Self { child, reports: Some(reports) }
    }

    /// `None` closes stdout instead.
    fn interrupt(&mut self, signal: Option<&str>) {
        match signal {
            Some(signal) => {
                let script = format!("kill -s {signal} {}", self.child.id());
                assert!(Command::new("sh").args(["-c", &script]).status().unwrap().success());
            }
            None => self.reports = None,
        }
    }

    /// Discards the remaining reports, and returns the exit status and stderr.
    fn wait_for_exit(mut self) -> (Option<i32>, String) {
        self.reports.take().into_iter().flatten().for_each(drop);
        let mut errors = String::new();
        self.child.stderr.take().unwrap().read_to_string(&mut errors).unwrap();
        (self.child.wait().unwrap().code(), errors)
    }
}

impl Drop for TracedProcess {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// Starts a run whose save blocks until the FIFO `run.fifo` is read.
fn spawn_with_blocked_save(home: &TempHome) -> TracedProcess {
    assert!(home.command("mkfifo").arg("run.fifo").status().unwrap().success());
    let mut process =
        TracedProcess::spawn(&mut home.quadcade(&format!("{LONG_RUN} --record run.fifo")));
    let reports = process.reports.take().unwrap();
    std::thread::spawn(|| reports.for_each(drop));
    process
}

#[test]
fn interrupted_run_saves_recording() {
    for signal in [None, Some("INT"), Some("TERM"), Some("HUP")] {
        let home = TempHome::new();
        let mut process =
            TracedProcess::spawn(&mut home.quadcade(&format!("{LONG_RUN} --record run.json")));
        process.interrupt(signal);
        assert_eq!(process.wait_for_exit().0, Some(0), "{signal:?}");
        let tick = home.run("replay run.json --headless").report()["tick"].as_u64().unwrap();
        assert!((20..4_000_000).contains(&tick));
    }
}

#[test]
fn interrupted_verification_exits_1() {
    let home = TempHome::new();
    home.run("--stress --spawn-rate 10 --headless --ticks 200000 --record run.json").report();
    for signal in [Some("TERM"), Some("INT"), None] {
        let mut process =
            TracedProcess::spawn(&mut home.quadcade("replay run.json --headless --trace 1"));
        process.interrupt(signal);
        let (status, errors) = process.wait_for_exit();
        assert!(status == Some(1) && errors.contains("not verified"), "{signal:?}: {status:?}");
    }
}

#[test]
fn repeated_signals_do_not_abort_save() {
    let home = TempHome::new();
    let mut process = spawn_with_blocked_save(&home);
    // Continues past the delay after which SIGINT would abort.
    for signal in ["HUP", "HUP", "TERM", "TERM", "HUP", "TERM"] {
        process.interrupt(Some(signal));
        sleep(Duration::from_millis(300));
        assert_eq!(process.child.try_wait().unwrap(), None);
    }
    fs::write(home.path("run.json"), fs::read(home.path("run.fifo")).unwrap()).unwrap();
    assert_eq!(process.wait_for_exit().0, Some(0));
    assert!(home.run("replay run.json --headless").report()["tick"].as_u64() >= Some(20));
}

#[test]
fn later_ctrl_c_aborts_blocked_save() {
    let home = TempHome::new();
    let mut process = spawn_with_blocked_save(&home);
    let status = (0..400).find_map(|_| {
        process.interrupt(Some("INT"));
        sleep(Duration::from_millis(100));
        process.child.try_wait().unwrap()
    });
    assert_eq!(status.unwrap().code(), Some(1));
}

#[test]
fn ignored_signal_stays_ignored() {
    let home = TempHome::new();
    for signal in ["HUP", "INT"] {
        let script = format!("trap '' {signal}; exec \"$0\" {LONG_RUN}");
        let mut process = TracedProcess::spawn(home.command("sh").args([
            "-c",
            &script,
            env!("CARGO_BIN_EXE_quadcade"),
        ]));
        process.interrupt(Some(signal));
        // Far more reports than the pipe buffered before the signal.
        assert!(process.reports.as_mut().unwrap().nth(20_000).is_some(), "{signal}");
        process.interrupt(Some("TERM"));
        assert_eq!(process.wait_for_exit().0, Some(0));
    }
}
