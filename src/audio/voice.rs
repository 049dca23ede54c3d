//! One playback of a source: its parameters, fades and pause state.

use std::f32::consts::FRAC_PI_4;
use std::ops::RangeInclusive;

use super::ramp::{MIN_RAMP_SECONDS, Ramp, interpolate_in_block};
use super::resampler::Resampler;
use super::source_reader::SourceReader;
use super::{
    AudioClip, AudioSource, Block, Priority, VoiceId, VoiceOptions, clamp_or, compute_block_seconds,
};

pub(super) const VOLUME_RANGE: RangeInclusive<f32> = 0.0..=16.0;
const PITCH_RANGE: RangeInclusive<f32> = 1.0 / 16.0..=16.0;
const PAN_RANGE: RangeInclusive<f32> = -1.0..=1.0;

pub(super) struct Voice {
    /// `None` for a built-in sound.
    pub id: Option<VoiceId>,
    pub priority: Priority,
    /// A loop or music, whose absence is more noticeable than that of a one-shot clip.
    pub is_sustained: bool,
    pub is_paused: bool,
    pub is_paused_globally: bool,
    pub is_stolen: bool,
    pub elapsed_seconds: f64,
    resampler: Resampler,
    pitch: f32,
    volume: Ramp,
    pan: Ramp,
    /// The gain of the fade-in and of the stop.
    envelope: Ramp,
    /// 0 while paused, otherwise 1.
    pause_gain: Ramp,
    /// The left and right gain at the end of the previous block. The first block ramps from zero.
    gains: [f32; 2],
}

impl Voice {
    pub fn new(id: Option<VoiceId>, source: AudioSource, options: VoiceOptions) -> Self {
        let mut envelope = Ramp::new(0.0);
        envelope.set_target(1.0, options.fade_in_seconds);
        envelope.skip_smoothing();
        Self {
            id,
            priority: options.priority,
            is_sustained: options.is_looping || matches!(source, AudioSource::Music(_)),
            is_paused: false,
            is_paused_globally: false,
            is_stolen: false,
            elapsed_seconds: 0.0,
            resampler: Resampler::new(SourceReader::new(source, options.is_looping)),
            pitch: clamp_or(options.pitch, PITCH_RANGE, 1.0),
            volume: Ramp::new(clamp_or(options.volume, VOLUME_RANGE, 1.0)),
            pan: Ramp::new(clamp_or(options.pan, PAN_RANGE, 0.0)),
            envelope,
            pause_gain: Ramp::new(1.0),
            gains: [0.0; 2],
        }
    }

    /// `None` for a stream.
    pub fn get_clip(&self) -> Option<&AudioClip> {
        self.resampler.reader().get_clip()
    }

    pub fn is_suspended(&self) -> bool {
        self.is_paused || self.is_paused_globally
    }

    pub fn is_stopping(&self) -> bool {
        self.envelope.target() == 0.0
    }

    pub fn has_ended(&self) -> bool {
        self.resampler.has_ended() || self.is_stopping() && self.envelope.value() == 0.0
    }

    pub fn set_volume(&mut self, volume: f32, fade_seconds: f32) {
        if self.elapsed_seconds == 0.0 {
            self.volume.skip_smoothing();
        }
        self.volume.set_target(clamp_or(volume, VOLUME_RANGE, self.volume.target()), fade_seconds);
    }

    pub fn set_pitch(&mut self, pitch: f32) {
        self.pitch = clamp_or(pitch, PITCH_RANGE, self.pitch);
    }

    pub fn set_pan(&mut self, pan: f32) {
        self.pan.set_target(clamp_or(pan, PAN_RANGE, self.pan.target()), 0.0);
    }

    /// A second stop can shorten the fade, but not extend it.
    pub fn stop(&mut self, fade_seconds: f32) {
        let fade_seconds = match self.is_stopping() {
            true => fade_seconds.max(0.0).min(self.envelope.remaining_seconds()),
            false => fade_seconds.max(0.0),
        };
        if self.gains == [0.0; 2] && (self.is_suspended() || fade_seconds <= MIN_RAMP_SECONDS) {
            self.envelope = Ramp::new(0.0);
        } else if !self.is_stopping() || fade_seconds < self.envelope.remaining_seconds() {
            self.envelope.set_target(0.0, fade_seconds);
        }
    }

    /// Adds this voice's next block to `mix`.
    pub fn mix_block(&mut self, mix: &mut Block, sample_rate: u32) {
        let pause_gain = if self.is_suspended() { 0.0 } else { 1.0 };
        if pause_gain != self.pause_gain.target() {
            self.pause_gain.set_target(pause_gain, 0.0);
        }
        if self.elapsed_seconds == 0.0 {
            for ramp in [&mut self.volume, &mut self.pan, &mut self.pause_gain] {
                ramp.skip_smoothing();
            }
        }
        if self.is_suspended() && self.pause_gain.value() == 0.0 {
            if self.is_stopping() && (self.is_paused || self.is_stolen) {
                self.stop(0.0);
            }
            return;
        }
        let seconds = compute_block_seconds(sample_rate);
        self.elapsed_seconds += seconds;
        let gain = self.volume.advance(seconds)
            * self.envelope.advance(seconds)
            * self.pause_gain.advance(seconds);
        let end_gains = compute_pan_gains(self.pan.advance(seconds)).map(|side| side * gain);
        let start_gains = std::mem::replace(&mut self.gains, end_gains);
        let source_rate = f64::from(self.resampler.reader().sample_rate()) * f64::from(self.pitch);
        let block = self.resampler.render_block(source_rate / f64::from(sample_rate));
        for (index, (sum, frame)) in mix.iter_mut().zip(block).enumerate() {
            for side in 0..2 {
                let gain = interpolate_in_block(start_gains[side], end_gains[side], index);
                sum[side] += frame[side] * gain;
            }
        }
    }
}

/// Constant-power left and right gains, normalised so that both are 1 at the centre.
fn compute_pan_gains(pan: f32) -> [f32; 2] {
    [1.0 - pan, 1.0 + pan].map(|side| libm::sinf(side * FRAC_PI_4) / libm::sinf(FRAC_PI_4))
}
