//! Adapts a shared `Mixer` to rodio's `Source`.

use std::num::NonZero;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};
use std::time::Duration;

use rodio::{ChannelCount, SampleRate, Source};

use crate::audio::Mixer;

/// The frames rendered under one lock, which bounds the time that `submit_commands` waits.
const CHUNK_FRAMES: usize = 256;

/// A panic on the device's thread must not propagate to the game.
pub(super) fn lock_mixer(mixer: &Mutex<Mixer>) -> MutexGuard<'_, Mixer> {
    mixer.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The mixer's output as interleaved samples at the device's rate.
pub(super) struct MixerSource {
    mixer: Weak<Mutex<Mixer>>,
    channel_count: ChannelCount,
    sample_rate: SampleRate,
    frames: [[f32; 2]; CHUNK_FRAMES],
    sample_index: usize,
}

impl MixerSource {
    pub(super) fn new(
        mixer: &Arc<Mutex<Mixer>>,
        channel_count: ChannelCount,
        rate: SampleRate,
    ) -> Self {
        let mut locked_mixer = lock_mixer(mixer);
        locked_mixer.set_sample_rate(rate.get());
        Self {
            mixer: Arc::downgrade(mixer),
            channel_count: channel_count.min(const { NonZero::new(2).unwrap() }),
            sample_rate: NonZero::new(locked_mixer.sample_rate()).unwrap_or(rate),
            frames: [[0.0; 2]; _],
            sample_index: 0,
        }
    }
}

impl Iterator for MixerSource {
    type Item = f32;

    fn next(&mut self) -> Option<f32> {
        let (index, channel_count) = (self.sample_index, usize::from(self.channel_count.get()));
        if index == 0 {
            lock_mixer(&*self.mixer.upgrade()?).render_frames(&mut self.frames);
        }
        self.sample_index = (index + 1) % (CHUNK_FRAMES * channel_count);
        // For a mono device rodio would drop the right channel.
        Some(match channel_count {
            1 => self.frames[index][0].midpoint(self.frames[index][1]),
            _ => self.frames.as_flattened()[index],
        })
    }
}

impl Source for MixerSource {
    fn current_span_len(&self) -> Option<usize> {
        None
    }

    fn channels(&self) -> ChannelCount {
        self.channel_count
    }

    fn sample_rate(&self) -> SampleRate {
        self.sample_rate
    }

    fn total_duration(&self) -> Option<Duration> {
        None
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::audio::{Audio, AudioClip, VoiceOptions};

    #[test]
    fn device_receives_mixer_output_for_any_channel_count() {
        let mut audio = Audio::default();
        let clip = AudioClip::from_fn(0.1, |time| libm::sinf(time * 2000.0) / 2.0);
        audio.play_with(&clip, VoiceOptions::default().pan(1.0).looping());
        let mut reference = Mixer::new(32_000);
        reference.apply_commands(audio.commands().to_vec());
        let frames = reference.render_seconds(1.0);
        for channel_count in [1, 2, 6] {
            let mixer = Arc::new(Mutex::new(Mixer::new(48_000)));
            lock_mixer(&mixer).apply_commands(audio.commands().to_vec());
            let (channels, rate) = (channel_count.try_into().unwrap(), 32_000.try_into().unwrap());
            let (device_input, mut device_output) = rodio::mixer::mixer(channels, rate);
            device_input.add(MixerSource::new(&mixer, channels, rate));
            for &[left, right] in &frames {
                let actual: Vec<f32> = device_output.by_ref().take(channel_count.into()).collect();
                match channel_count {
                    1 => assert_eq!(actual, [right / 2.0]),
                    _ => assert_eq!(actual[..2], [left, right]),
                }
            }
        }
    }
}
