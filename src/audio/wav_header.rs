//! Checks and corrections that a WAV header needs before Symphonia reads it.

use super::AudioError;

/// Symphonia multiplies the channel count in 16 bits, which a larger count can overflow.
const MAX_CHANNEL_COUNT: u16 = 32;
/// An encoder that writes to a pipe cannot know the length, and declares at least this many bytes.
const MIN_PLACEHOLDER_LENGTH: u32 = 0x7FFF_0000;
const FIRST_CHUNK_OFFSET: usize = 12;

pub(super) fn is_wav(bytes: &[u8]) -> bool {
    bytes.starts_with(b"RIFF") && bytes.get(8..FIRST_CHUNK_OFFSET) == Some(b"WAVE")
}

/// Validates the channel count, and replaces placeholder lengths. `bytes` must satisfy `is_wav`.
pub(super) fn normalize_wav_header(bytes: &mut [u8]) -> Result<(), AudioError> {
    // The RIFF length is redundant and often wrong. This value means "unknown".
    bytes[4..8].fill(0xFF);
    let mut remaining = &mut bytes[FIRST_CHUNK_OFFSET..];
    loop {
        let (header, body) = remaining.split_first_chunk_mut::<8>().ok_or(AudioError::Truncated)?;
        let length = u32::from_le_bytes([header[4], header[5], header[6], header[7]]);
        if header.starts_with(b"data") {
            if length >= MIN_PLACEHOLDER_LENGTH {
                header[4..].copy_from_slice(&(body.len() as u32).to_le_bytes());
            } else if length as usize > body.len() {
                return Err(AudioError::Truncated);
            }
            return Ok(());
        }
        if header.starts_with(b"fmt ")
            && let [_, _, low, high, ..] = *body
            && let channel_count = u16::from_le_bytes([low, high])
            && channel_count > MAX_CHANNEL_COUNT
        {
            return Err(AudioError::Unsupported(format!("{channel_count} channels")));
        }
        // Chunks are padded to an even length.
        let padded_length = length.saturating_add(length % 2) as usize;
        remaining = body.get_mut(padded_length..).ok_or(AudioError::Truncated)?;
    }
}
