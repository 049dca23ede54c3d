//! The retry policy after a device failure: when to retry, on which adapters, and when to stop.

use web_time::{Duration, Instant};

use crate::render::{AdapterConstraints, GpuError};

const RETRY_INTERVAL: Duration = Duration::from_millis(500);
/// A GPU can be unavailable for seconds after a reset or a system resume. A software adapter would
/// succeed at once and then stay in use, so it is excluded from this many attempts.
const HARDWARE_ONLY_ATTEMPTS: u32 = 20;
const MAX_ATTEMPTS: u32 = 24;
/// A device that fails sooner than this after its first frame has not recovered.
const STABLE_DURATION: Duration = Duration::from_secs(5);

#[derive(Default)]
pub(super) struct DeviceRecovery {
    /// Consecutive failures, including the one that started the recovery.
    failure_count: u32,
    next_attempt_time: Option<Instant>,
    /// When the current device presented its first frame.
    first_frame_time: Option<Instant>,
    /// Whether the last device that presented a frame was a hardware GPU.
    was_hardware: bool,
    failed_adapters: Vec<String>,
    causes: Vec<String>,
}

impl DeviceRecovery {
    pub(super) fn is_attempt_due(&self, now: Instant) -> bool {
        self.next_attempt_time.is_none_or(|time| now >= time)
    }

    pub(super) fn get_constraints(&self) -> AdapterConstraints {
        AdapterConstraints {
            exclude_software: self.was_hardware && self.failure_count <= HARDWARE_ONLY_ATTEMPTS,
            failed_adapters: self.failed_adapters.clone(),
        }
    }

    /// Whether the current device has presented a frame.
    pub(super) fn has_presented(&self) -> bool {
        self.first_frame_time.is_some()
    }

    pub(super) fn record_first_frame(&mut self, now: Instant, is_software: bool) {
        (self.first_frame_time, self.was_hardware) = (Some(now), !is_software);
    }

    /// Records the failure of a device on `adapter`, or with `None` of adapter selection.
    /// Returns an error with every distinct cause once `MAX_ATTEMPTS` attempts have failed.
    pub(super) fn record_failure(
        &mut self,
        now: Instant,
        adapter: Option<String>,
        error: &GpuError,
    ) -> Result<(), GpuError> {
        if self.first_frame_time.take().is_some_and(|time| now - time >= STABLE_DURATION) {
            *self = Self { was_hardware: self.was_hardware, ..Self::default() };
        }
        let cause = match &adapter {
            Some(adapter) => format!("{adapter}: {}", error.describe_cause()),
            None => error.describe_cause(),
        };
        log::warn!("graphics failure {} of {}: {cause}", self.failure_count + 1, MAX_ATTEMPTS + 1);
        if !self.causes.contains(&cause) {
            self.causes.push(cause);
        }
        // One failure is no reason to prefer another adapter, or to delay the retry.
        if self.failure_count > 0 {
            self.failed_adapters.extend(adapter);
            self.next_attempt_time = Some(now + RETRY_INTERVAL);
        }
        self.failure_count += 1;
        if self.failure_count > MAX_ATTEMPTS {
            return Err(GpuError::from_cause(self.causes.join("; ")));
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A recovery that has just started, after a long period on one adapter.
    fn start_recovery(is_software: bool) -> (DeviceRecovery, Instant) {
        let (mut recovery, start_time) = (DeviceRecovery::default(), Instant::now());
        recovery.record_first_frame(start_time, is_software);
        let now = start_time + STABLE_DURATION;
        recovery.record_failure(now, Some("gpu".into()), &GpuError::from_cause("lost")).unwrap();
        (recovery, now)
    }

    #[test]
    fn first_attempt_is_immediate_on_same_adapter() {
        let (recovery, now) = start_recovery(true);
        assert!(recovery.is_attempt_due(now));
        assert_eq!(recovery.get_constraints(), AdapterConstraints::default());
    }

    #[test]
    fn software_is_excluded_for_ten_seconds_after_gpu_loss() {
        let (mut recovery, loss_time) = start_recovery(false);
        let mut now = loss_time;
        while recovery.get_constraints().exclude_software {
            recovery.record_failure(now, None, &GpuError::NoAdapter).unwrap();
            assert!(!recovery.is_attempt_due(now));
            now += RETRY_INTERVAL;
            assert!(recovery.is_attempt_due(now));
        }
        assert_eq!(now - loss_time, Duration::from_secs(10));
    }

    #[test]
    fn device_that_fails_after_each_first_frame_exhausts_attempts() {
        let (mut recovery, now) = start_recovery(false);
        let error = (0..MAX_ATTEMPTS).find_map(|_| {
            recovery.record_first_frame(now, false);
            recovery.record_failure(now, Some("gpu".into()), &GpuError::from_cause("hung")).err()
        });
        assert_eq!(error.unwrap().describe_cause(), "gpu: lost; gpu: hung");
    }

    #[test]
    fn occasional_losses_never_exhaust_attempts() {
        let (mut recovery, mut now) = start_recovery(false);
        for _ in 0..2 * MAX_ATTEMPTS {
            recovery.record_first_frame(now, false);
            now += STABLE_DURATION;
            recovery
                .record_failure(now, Some("gpu".into()), &GpuError::from_cause("lost"))
                .unwrap();
        }
        assert!(recovery.get_constraints().failed_adapters.is_empty());
    }
}
