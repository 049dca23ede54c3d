//! Decoded audio in memory.

use std::fmt;
use std::sync::Arc;

use super::decoder::EncodedAudio;
use super::{AudioError, Planes, clamp_or};

pub(super) const MAX_CLIP_FRAMES: u64 = 1 << 24;
pub(super) const MAX_SAMPLE_RATE: u32 = 768_000;
pub(super) const SYNTH_SAMPLE_RATE: u32 = 44_100;
pub(super) const MAX_SYNTH_SECONDS: f32 = 60.0;
/// Float files may exceed full scale. This bound keeps every sum in the mixer finite.
const MAX_SAMPLE: f32 = 16.0;

/// A mono or stereo sound, decoded into memory. Clones share the samples.
///
/// For a long track use [`Music`](super::Music).
///
/// ```
/// # use quadcade::AudioClip;
/// let hum = AudioClip::from_fn(0.5, |time| 0.3 * (time * 110.0 * std::f32::consts::TAU).sin());
/// assert_eq!(hum.duration_seconds(), 0.5);
/// ```
#[derive(Clone)]
pub struct AudioClip {
    planes: Arc<Planes>,
    sample_rate: u32,
}

impl AudioClip {
    /// Decodes a WAV or Ogg Vorbis file. More than two channels are downmixed to stereo.
    pub fn decode(bytes: &[u8]) -> Result<Self, AudioError> {
        EncodedAudio::parse(bytes)?.decode_clip()
    }

    /// A mono clip. Full scale is -1 to 1, and NaN becomes 0.
    pub fn from_samples(samples: &[f32], sample_rate: u32) -> Result<Self, AudioError> {
        validate_clip_format(samples.len() as u64, sample_rate)?;
        Ok(Self::from_planes(vec![samples.to_vec()], sample_rate))
    }

    /// A stereo clip from `[left, right]` frames, such as the output of a [`Mixer`](super::Mixer).
    pub fn from_stereo_frames(frames: &[[f32; 2]], sample_rate: u32) -> Result<Self, AudioError> {
        validate_clip_format(frames.len() as u64, sample_rate)?;
        let planes = (0..2).map(|channel| frames.iter().map(|frame| frame[channel]).collect());
        Ok(Self::from_planes(planes.collect(), sample_rate))
    }

    /// A mono clip at 44,100 Hz. `get_sample` receives the time of each sample in seconds.
    ///
    /// `seconds` is clamped to the range 0 to 60.
    pub fn from_fn(seconds: f32, get_sample: impl FnMut(f32) -> f32) -> Self {
        let rate = SYNTH_SAMPLE_RATE as f32;
        let frame_count = (clamp_or(seconds, 0.0..=MAX_SYNTH_SECONDS, 0.0) * rate).round() as usize;
        let samples = (0..frame_count).map(|index| index as f32 / rate).map(get_sample);
        Self::from_planes(vec![samples.collect()], SYNTH_SAMPLE_RATE)
    }

    pub(super) fn from_planes(mut planes: Planes, sample_rate: u32) -> Self {
        sanitize_samples(&mut planes);
        Self { planes: Arc::new(planes), sample_rate }
    }

    /// Frames per second.
    pub fn sample_rate(&self) -> u32 {
        self.sample_rate
    }

    /// 1 for mono, 2 for stereo.
    pub fn channel_count(&self) -> usize {
        self.planes.len()
    }

    /// The number of samples in each channel.
    pub fn frame_count(&self) -> usize {
        self.planes[0].len()
    }

    /// The duration at a pitch of 1.
    pub fn duration_seconds(&self) -> f32 {
        self.frame_count() as f32 / self.sample_rate as f32
    }

    /// The samples of each channel, left first.
    pub fn channels(&self) -> &[Vec<f32>] {
        &self.planes
    }
}

/// Clips are equal if their samples and sample rates are equal.
impl PartialEq for AudioClip {
    fn eq(&self, other: &Self) -> bool {
        self.sample_rate == other.sample_rate
            && (Arc::ptr_eq(&self.planes, &other.planes) || self.planes == other.planes)
    }
}

impl fmt::Debug for AudioClip {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter
            .debug_struct("AudioClip")
            .field("channel_count", &self.channel_count())
            .field("frame_count", &self.frame_count())
            .field("sample_rate", &self.sample_rate)
            .finish()
    }
}

pub(super) fn validate_sample_rate(sample_rate: u32) -> Result<(), AudioError> {
    (1..=MAX_SAMPLE_RATE).contains(&sample_rate).ok_or(AudioError::InvalidSampleRate(sample_rate))
}

pub(super) fn validate_clip_format(frame_count: u64, sample_rate: u32) -> Result<(), AudioError> {
    validate_sample_rate(sample_rate)?;
    (frame_count <= MAX_CLIP_FRAMES).ok_or(AudioError::ClipTooLong { frame_count })
}

pub(super) fn sanitize_samples(planes: &mut Planes) {
    for sample in planes.iter_mut().flatten() {
        *sample = clamp_or(*sample, -MAX_SAMPLE..=MAX_SAMPLE, 0.0);
    }
}
