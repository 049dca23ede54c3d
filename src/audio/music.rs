//! Audio that stays encoded in memory and is decoded while it plays.

use std::fmt;

use super::decoder::EncodedAudio;
use super::{AudioClip, AudioError};

/// Each repeat of a stream reopens its decoder, which costs too much for a shorter track.
const MIN_STREAM_FRAMES: u64 = 1 << 15;

/// A WAV or Ogg Vorbis track that is decoded one packet at a time while it plays. Clones share the
/// encoded bytes.
///
/// ```
/// # use quadcade::{Audio, Music, VoiceOptions};
/// # fn start_theme(audio: &mut Audio, ogg_bytes: &[u8]) -> Result<(), quadcade::AudioError> {
/// let theme = Music::from_bytes(ogg_bytes)?;
/// audio.play_with(&theme, VoiceOptions::default().looping().fade_in(2.0));
/// # Ok(()) }
/// ```
#[derive(Clone, PartialEq)]
pub struct Music {
    pub(super) encoded: EncodedAudio,
    /// The decoded form of a track of fewer than `MIN_STREAM_FRAMES` frames.
    pub(super) short_clip: Option<AudioClip>,
}

impl Music {
    /// Copies `bytes` and validates the file's headers, checksums and length.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, AudioError> {
        let encoded = EncodedAudio::parse(bytes)?;
        let short_clip = (encoded.frame_count < MIN_STREAM_FRAMES).then(|| encoded.decode_clip());
        Ok(Self { short_clip: short_clip.transpose()?, encoded })
    }

    /// The duration at a pitch of 1.
    pub fn duration_seconds(&self) -> f32 {
        self.encoded.frame_count as f32 / self.encoded.sample_rate as f32
    }
}

impl fmt::Debug for Music {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter
            .debug_struct("Music")
            .field("frame_count", &self.encoded.frame_count)
            .field("sample_rate", &self.encoded.sample_rate)
            .finish_non_exhaustive()
    }
}
