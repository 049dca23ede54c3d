//! Turns termination requests into a flag, so that a run stops between ticks and is saved.

use std::io;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Weak};
use std::time::{Duration, Instant};

use crate::platform::{Error, Interrupt};

/// Ctrl-C aborts the process if it is still running this long after the first request. An earlier
/// repeat is ignored: tools such as `timeout` send each signal twice.
const ABORT_DELAY: Duration = Duration::from_secs(1);

struct InterruptHandler {
    interrupt: Weak<AtomicBool>,
    first_request_time: Option<Instant>,
}

impl InterruptHandler {
    /// Returns whether the request is handled. If not, it must have its default effect.
    fn handle_request(&mut self, is_ctrl_c: bool) -> bool {
        let is_repeat = self.first_request_time.map(|time| time.elapsed() <= ABORT_DELAY);
        let Some(interrupt) = self.interrupt.upgrade() else { return is_repeat == Some(true) };
        interrupt.store(true, Ordering::Relaxed);
        self.first_request_time.get_or_insert_with(Instant::now);
        if is_ctrl_c && is_repeat == Some(false) {
            std::process::exit(1);
        }
        true
    }
}

/// Catches termination requests until every clone of the returned flag is dropped.
pub fn catch_interrupt() -> Result<Interrupt, Error> {
    let interrupt = Interrupt::default();
    let handler =
        InterruptHandler { interrupt: Arc::downgrade(&interrupt), first_request_time: None };
    install_handler(handler).map_err(Error::SignalHandler)?;
    Ok(interrupt)
}

#[cfg(unix)]
fn install_handler(mut handler: InterruptHandler) -> io::Result<()> {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};

    let handled = [SIGHUP, SIGINT, SIGTERM].into_iter().filter(|&signal| !is_ignored(signal));
    let mut signals = signal_hook::iterator::Signals::new(handled)?;
    let receive = move || {
        for signal in signals.forever().filter(|&signal| !handler.handle_request(signal == SIGINT))
        {
            _ = signal_hook::low_level::emulate_default_handler(signal);
        }
    };
    std::thread::Builder::new().name("signals".into()).spawn(receive).map(drop)
}

/// Whether the parent process, such as `nohup`, set `signal` to be ignored.
#[cfg(unix)]
#[allow(unsafe_code)]
fn is_ignored(signal: i32) -> bool {
    // SAFETY: all zeros is a valid `sigaction`, and a null action makes the call only a query.
    unsafe {
        let mut current: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut current) == 0
            && current.sa_sigaction == libc::SIG_IGN
    }
}

/// Windows terminates the process when the handler of a console close event returns. tokio's
/// handler blocks instead, which leaves five seconds to save. It needs no runtime.
#[cfg(windows)]
fn install_handler(mut handler: InterruptHandler) -> io::Result<()> {
    use std::task::{Context, Poll};

    use tokio::signal::windows::{ctrl_break, ctrl_c, ctrl_close};

    let (mut c_events, mut break_events, mut close_events) =
        (ctrl_c()?, ctrl_break()?, ctrl_close()?);
    let mut handle_request = move |is_ctrl_c| {
        if !handler.handle_request(is_ctrl_c) {
            std::process::exit(1);
        }
    };
    let poll_events = move |context: &mut Context| {
        while let Poll::Ready(Some(())) = c_events.poll_recv(context) {
            handle_request(true);
        }
        while break_events.poll_recv(context) == Poll::Ready(Some(()))
            || close_events.poll_recv(context) == Poll::Ready(Some(()))
        {
            handle_request(false);
        }
        Poll::<()>::Pending
    };
    let receive = move || pollster::block_on(std::future::poll_fn(poll_events));
    std::thread::Builder::new().name("signals".into()).spawn(receive).map(drop)
}
