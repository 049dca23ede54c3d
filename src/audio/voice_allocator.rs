//! Decides which sounds start and which voices they replace, so that the mixer's work is bounded.

use super::voice::Voice;
use super::{AudioClip, Priority};

const MAX_VOICE_COUNT: usize = 64;
/// Each stream has its own decoder.
const MAX_STREAM_COUNT: usize = 8;
pub(super) const MAX_BUILT_IN_COUNT: usize = 5;
const MIN_BUILT_IN_REPEAT_SECONDS: f64 = 0.07;

/// Adds `new_voice` to `voices`, which is ordered oldest first. At a limit it replaces the oldest
/// voice of the lowest rank, or is discarded if its own rank is lower still.
pub(super) fn allocate_voice(voices: &mut Vec<Voice>, new_voice: Voice) {
    let get_rank = |voice: &Voice| (!voice.is_stopping(), voice.priority, voice.is_sustained);
    let is_active = |voice: &&Voice| !voice.is_stolen;
    let is_stream = |voice: &Voice| voice.get_clip().is_none();
    let is_at_stream_limit = is_stream(&new_voice)
        && voices.iter().filter(is_active).filter(|voice| is_stream(voice)).count()
            >= MAX_STREAM_COUNT;
    if is_at_stream_limit || voices.iter().filter(is_active).count() >= MAX_VOICE_COUNT {
        let candidate = voices
            .iter_mut()
            .filter(|voice| !voice.is_stolen && (is_stream(voice) || !is_at_stream_limit))
            .min_by_key(|voice| get_rank(voice))
            .filter(|voice| get_rank(voice) <= get_rank(&new_voice));
        let Some(stolen_voice) = candidate else { return };
        stolen_voice.is_stolen = true;
        stolen_voice.stop(0.0);
        voices.retain(|voice| !voice.has_ended());
    }
    voices.push(new_voice);
}

/// Each priority leaves one built-in voice free for the priority above it.
pub(super) fn can_play_built_in(voices: &[Voice], clip: &AudioClip, priority: Priority) -> bool {
    let mut playing = voices.iter().filter(|voice| voice.id.is_none() && !voice.is_suspended());
    let reserved_count = Priority::Critical as usize - priority as usize;
    playing.clone().count() < MAX_BUILT_IN_COUNT - reserved_count
        && !playing.any(|voice| {
            voice.elapsed_seconds < MIN_BUILT_IN_REPEAT_SECONDS && voice.get_clip() == Some(clip)
        })
}
