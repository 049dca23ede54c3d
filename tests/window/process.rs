//! Child processes, and waiting for their effects.

use std::process::{Child, Command, ExitStatus};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread::sleep;
use std::time::{Duration, Instant};

/// Long, because only a failing test reaches it.
const WAIT_TIMEOUT: Duration = Duration::from_secs(40);
/// The time that a dropped process has to exit before it is killed.
const TERMINATION_TIMEOUT: Duration = Duration::from_millis(100);

#[track_caller]
pub fn wait_until<T>(description: &str, mut poll: impl FnMut() -> Option<T>) -> T {
    let start_time = Instant::now();
    loop {
        match poll() {
            Some(value) => return value,
            None => {
                assert!(start_time.elapsed() < WAIT_TIMEOUT, "timed out waiting for {description}")
            }
        }
        sleep(Duration::from_millis(20));
    }
}

/// Games run in real time, so tests must not starve each other.
pub fn lock_test_mutex() -> MutexGuard<'static, ()> {
    static TEST_MUTEX: Mutex<()> = Mutex::new(());
    TEST_MUTEX.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A child process that is terminated on drop.
pub struct Process(pub Child);

impl Process {
    pub fn send_signal(&self, name: &str) {
        Command::new("kill").args([name, &self.0.id().to_string()]).status().unwrap();
    }

    #[track_caller]
    pub fn wait_for_exit(&mut self) -> ExitStatus {
        wait_until("the exit", || self.0.try_wait().unwrap())
    }

    fn is_running(&mut self) -> bool {
        matches!(self.0.try_wait(), Ok(None))
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        if self.is_running() {
            // SIGTERM first, so that a server can remove its socket.
            self.send_signal("-TERM");
            let deadline = Instant::now() + TERMINATION_TIMEOUT;
            while self.is_running() && Instant::now() < deadline {
                sleep(Duration::from_millis(2));
            }
            _ = self.0.kill();
        }
        _ = self.0.wait();
    }
}
