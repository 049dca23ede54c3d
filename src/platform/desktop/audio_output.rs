//! Plays a `Mixer` on the default device. A dedicated thread owns the device, so that a stalled
//! device cannot block a frame or the exit.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, Weak};
use std::time::{Duration, Instant};

use rodio::cpal::{self, ErrorKind};
use rodio::{DeviceSinkBuilder, MixerDeviceSink};

use super::mixer_source::{MixerSource, lock_mixer};
use crate::audio::{AudioCommand, Mixer};

const ERROR_POLL_INTERVAL: Duration = Duration::from_millis(250);
/// The delay doubles after each failure.
const MIN_REOPEN_DELAY: Duration = Duration::from_millis(250);
const MAX_REOPEN_DELAY: Duration = Duration::from_secs(16);

type NoticeCallback = Box<dyn Fn(&str) + Send>;

/// Commands are applied directly to a mixer that outlives each device. No queue exists that could
/// overflow or drop a command, and loops and music survive a lost device.
pub(super) struct AudioOutput {
    mixer: Arc<Mutex<Mixer>>,
    /// Moved to the audio thread when that starts.
    notify: Option<NoticeCallback>,
}

impl AudioOutput {
    /// Opens no device until a sound is audible. Calls `notify` once for each outage.
    pub(super) fn new(notify: impl Fn(&str) + Send + 'static) -> Self {
        Self { mixer: Arc::new(Mutex::new(Mixer::new(48_000))), notify: Some(Box::new(notify)) }
    }

    /// Call it on every frame. `gain` is from 0 to 1.
    pub(super) fn submit_commands(
        &mut self,
        commands: impl IntoIterator<Item = AudioCommand>,
        gain: f32,
    ) {
        let mut mixer = lock_mixer(&self.mixer);
        mixer.set_output_volume(gain);
        mixer.apply_commands(commands);
        if let Some(notify) = self.notify.take_if(|_| gain > 0.0 && mixer.voice_count() > 0) {
            let mixer = Arc::downgrade(&self.mixer);
            std::thread::spawn(move || run_audio_thread(&mixer, notify));
        } else if self.notify.is_some() {
            mixer.discard_transient_voices();
        }
    }
}

/// Returns after the `AudioOutput` is dropped.
fn run_audio_thread(mixer: &Weak<Mutex<Mixer>>, notify: NoticeCallback) {
    let mut notice = Some("No sound device was found: playing without sound");
    let mut delay = MIN_REOPEN_DELAY;
    let mut is_retry = false;
    while mixer.strong_count() > 0 {
        if let Some(stream) = Stream::open_default_device() {
            let start_time = Instant::now();
            stream.play_until_failure(mixer, is_retry);
            if start_time.elapsed() > MAX_REOPEN_DELAY {
                delay = MIN_REOPEN_DELAY;
            }
            notice =
                Some("The sound device stopped working: playing without sound until one is found");
        } else if let Some(notice) = notice.take() {
            notify(notice);
        }
        std::thread::sleep(delay);
        (delay, is_retry) = (MAX_REOPEN_DELAY.min(delay * 2), true);
    }
}

struct Stream {
    sink: MixerDeviceSink,
    has_failed: Arc<AtomicBool>,
}

impl Stream {
    fn open_default_device() -> Option<Self> {
        // Redirects this thread's ALSA diagnostics from standard error to a buffer.
        #[cfg(target_os = "linux")]
        let alsa_diagnostics = alsa::Output::local_error_handler();
        let has_failed = Arc::new(AtomicBool::new(false));
        let flag = has_failed.clone();
        let on_error = move |error: cpal::Error| {
            if is_fatal(error.kind()) && !flag.swap(true, Ordering::Relaxed) {
                log::warn!("the audio stream failed: {error}");
            }
        };
        let result = DeviceSinkBuilder::from_default_device()
            .and_then(|builder| builder.with_error_callback(on_error).open_sink_or_fallback());
        #[cfg(target_os = "linux")]
        if let Ok(diagnostics) = alsa_diagnostics {
            diagnostics.borrow().to_string().lines().for_each(|line| log::debug!("ALSA: {line}"));
        }
        let mut sink = result
            .inspect_err(|error| log::warn!("cannot open the default audio device: {error:?}"))
            .ok()?;
        sink.log_on_drop(false);
        log::info!("opened the default audio device");
        Some(Self { sink, has_failed })
    }

    /// Also returns after the `AudioOutput` is dropped.
    fn play_until_failure(self, mixer: &Weak<Mutex<Mixer>>, is_after_outage: bool) {
        let Some(shared_mixer) = mixer.upgrade() else { return };
        if is_after_outage {
            lock_mixer(&shared_mixer).discard_transient_voices();
        }
        let config = self.sink.config();
        let source = MixerSource::new(&shared_mixer, config.channel_count(), config.sample_rate());
        drop(shared_mixer);
        self.sink.mixer().add(source);
        while mixer.strong_count() > 0 && !self.has_failed.load(Ordering::Relaxed) {
            std::thread::sleep(ERROR_POLL_INTERVAL);
        }
    }
}

/// cpal reports a stopped stream only once, so any error that it does not recover from is fatal.
fn is_fatal(kind: ErrorKind) -> bool {
    !matches!(kind, ErrorKind::Xrun | ErrorKind::DeviceChanged | ErrorKind::RealtimeDenied)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::audio::{Audio, AudioClip};

    #[test]
    fn underrun_does_not_close_stream() {
        assert!(!is_fatal(ErrorKind::Xrun) && is_fatal(ErrorKind::DeviceNotAvailable));
    }

    #[test]
    fn output_opens_no_device_while_silent_or_muted() {
        let (mut output, mut audio) = (AudioOutput::new(|_| {}), Audio::default());
        audio.set_master_volume(0.5);
        output.submit_commands(audio.drain_commands(), 1.0);
        let clip = AudioClip::from_fn(0.1, |_| 0.5);
        audio.play(&clip);
        audio.play_looping(&clip);
        output.submit_commands(audio.drain_commands(), 0.0);
        assert!(output.notify.is_some());
        assert_eq!(lock_mixer(&output.mixer).voice_count(), 1, "only the loop remains");
    }
}
