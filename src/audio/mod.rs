//! Clips, streamed music, commands and the mixer. Independent of any device, clock or file.
//!
//! ```text
//! Audio -> AudioCommand -> Mixer: [SourceReader -> Resampler -> gain and pan] per voice -> Limiter
//! ```

mod clip;
mod command;
mod decoder;
mod error;
mod handle;
mod limiter;
mod mixer;
mod music;
mod ramp;
mod resampler;
mod source_reader;
mod synth;
mod voice;
mod voice_allocator;
mod wav_header;

pub use clip::AudioClip;
pub use command::{AudioCommand, AudioSource, Priority, VoiceId, VoiceOptions};
pub use error::AudioError;
pub use handle::Audio;
pub use mixer::Mixer;
pub use music::Music;
pub use synth::{SynthPatch, Waveform};

/// The mixer renders this many frames at a time, and commands take effect between blocks.
const BLOCK_FRAMES: usize = 64;

/// Stereo frames, left first.
type Block = [[f32; 2]; BLOCK_FRAMES];

/// The samples of each channel: one plane for mono, two of equal length for stereo.
type Planes = Vec<Vec<f32>>;

fn compute_block_seconds(sample_rate: u32) -> f64 {
    BLOCK_FRAMES as f64 / f64::from(sample_rate)
}

/// Clamps `value` to `range`, or returns `fallback` if it is NaN.
fn clamp_or(value: f32, range: std::ops::RangeInclusive<f32>, fallback: f32) -> f32 {
    if value.is_nan() { fallback } else { value.clamp(*range.start(), *range.end()) }
}
