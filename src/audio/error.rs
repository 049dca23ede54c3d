use super::clip::{MAX_CLIP_FRAMES, MAX_SAMPLE_RATE};
use super::decoder::MAX_FILE_BYTES;

/// The reason that audio data was rejected.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum AudioError {
    /// The data starts with neither a WAV nor an Ogg signature.
    #[error("the audio data is neither WAV nor Ogg Vorbis")]
    UnknownFormat,
    /// The file uses a codec or a feature that cannot be decoded, such as Opus.
    #[error("unsupported audio file ({0}); use PCM WAV, float WAV or Ogg Vorbis")]
    Unsupported(String),
    /// The file violates its format.
    #[error("corrupt audio file: {0}")]
    Corrupt(String),
    /// The file ends before its last frame.
    #[error("the audio file is truncated")]
    Truncated,
    /// The encoded data exceeds 256 MiB.
    #[error("the audio file has {byte_count} bytes, and the limit is {MAX_FILE_BYTES}")]
    FileTooLarge {
        /// The size of the encoded data.
        byte_count: usize,
    },
    /// The clip exceeds 2²⁴ frames. [`Music`](super::Music) has no such limit.
    #[error(
        "the clip has {frame_count} frames, and the limit is {MAX_CLIP_FRAMES}; stream it as Music"
    )]
    ClipTooLong {
        /// The length of the clip.
        frame_count: u64,
    },
    /// The sample rate is 0 or exceeds 768,000 Hz.
    #[error("the sample rate must be from 1 to {MAX_SAMPLE_RATE} Hz, not {0}")]
    InvalidSampleRate(u32),
}
