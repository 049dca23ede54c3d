//! Converts wgpu's device errors, including those that it raises as panics, to `GpuError`.

use std::cell::RefCell;
use std::fmt::Display;
use std::panic::{self, AssertUnwindSafe};
use std::sync::{Arc, Once, OnceLock};

use super::GpuError;

thread_local! {
    /// The monitor of the innermost `DeviceMonitor::guard` call on this thread.
    static ACTIVE_MONITOR: RefCell<Option<DeviceMonitor>> = const { RefCell::new(None) };
}

/// Holds the first error of a device. Later errors are consequences of the first.
#[derive(Clone, Default)]
pub(super) struct DeviceMonitor(Arc<OnceLock<GpuError>>);

impl DeviceMonitor {
    /// Replaces the default error handler of `device`, which panics.
    pub(super) fn for_device(device: &wgpu::Device) -> Self {
        let monitor = Self::default();
        let (on_error, on_loss) = (monitor.clone(), monitor.clone());
        device.on_uncaptured_error(Arc::new(move |error: wgpu::Error| {
            on_error.record_failure(error)
        }));
        device.set_device_lost_callback(move |reason, message| {
            on_loss.record_failure(format_args!("device lost ({reason:?}): {message}"));
        });
        monitor
    }

    /// Runs `operation` unless the device has failed, and reports any failure during it.
    ///
    /// wgpu panics if the driver reports a loss inside `Device::poll`, and so do some of its
    /// helpers on a lost device. The loss callback runs first, which identifies such a panic. Any
    /// panic with a healthy device propagates.
    pub(super) fn run_checked<T>(
        &self,
        operation: impl FnOnce() -> Result<T, GpuError>,
    ) -> Result<T, GpuError> {
        self.check_device()?;
        let outer_monitor = ACTIVE_MONITOR.replace(Some(self.clone()));
        let result = panic::catch_unwind(AssertUnwindSafe(operation));
        ACTIVE_MONITOR.set(outer_monitor);
        self.check_device()?;
        result.unwrap_or_else(|payload| panic::resume_unwind(payload))
    }

    pub(super) fn check_device(&self) -> Result<(), GpuError> {
        self.0.get().cloned().map_or(Ok(()), Err)
    }

    fn record_failure(&self, cause: impl Display) {
        install_panic_filter();
        self.0.get_or_init(|| GpuError::from_cause(cause));
    }
}

/// Wraps the panic hook so that it skips the panics that `run_checked` converts. This is deferred until
/// a device fails, because the hook belongs to the host program.
fn install_panic_filter() {
    static INSTALL: Once = Once::new();
    // `set_hook` panics on a thread that is unwinding.
    if std::thread::panicking() {
        return;
    }
    INSTALL.call_once(|| {
        let previous_hook = panic::take_hook();
        panic::set_hook(Box::new(move |info| {
            let is_converted = ACTIVE_MONITOR.try_with(|monitor| {
                monitor.borrow().as_ref().is_some_and(|monitor| monitor.check_device().is_err())
            });
            match is_converted {
                Ok(true) => log::debug!("caught after a device failure: {info}"),
                _ => previous_hook(info),
            }
        }));
    });
}

#[cfg(test)]
mod tests {
    use std::assert_matches;

    use super::*;

    #[test]
    fn run_checked_converts_panic_after_device_failure() {
        let monitor = DeviceMonitor::default();
        let result = monitor.run_checked::<()>(|| {
            monitor.record_failure("first");
            monitor.record_failure("second");
            panic!("fatal wgpu error");
        });
        assert_matches!(result, Err(GpuError::DeviceFailed(cause)) if cause == "first");
    }

    #[test]
    #[should_panic = "bug in draw"]
    fn run_checked_propagates_panic_with_healthy_device() {
        let _ = DeviceMonitor::default().run_checked::<()>(|| panic!("bug in draw"));
    }
}
