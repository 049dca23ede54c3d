//! The plain data that describes what to play.

use super::{AudioClip, Music};

/// Identifies one playback of a sound. A command for a voice that has ended has no effect.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct VoiceId(pub(super) u64);

/// What a voice plays. `&AudioClip` and `&Music` convert to it.
#[derive(Clone, Debug, PartialEq)]
pub enum AudioSource {
    /// Samples in memory.
    Clip(AudioClip),
    /// A streamed track.
    Music(Music),
}

impl From<&AudioClip> for AudioSource {
    fn from(clip: &AudioClip) -> Self {
        Self::Clip(clip.clone())
    }
}

impl From<&Music> for AudioSource {
    fn from(music: &Music) -> Self {
        Self::Music(music.clone())
    }
}

/// Decides which voice is stolen at the voice limit. A voice never replaces one of higher priority.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Priority {
    /// The default.
    #[default]
    Normal,
    /// Above `Normal`.
    High,
    /// Above `High`.
    Critical,
}

/// The initial parameters of a voice. The mixer clamps each to its range, and ignores NaN.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct VoiceOptions {
    /// Linear gain from 0 to 16. The default is 1.
    pub volume: f32,
    /// Playback speed from 1/16 to 16, where 2 is an octave up. The default is 1.
    pub pitch: f32,
    /// From -1 (left) to 1 (right), at constant power. The default is 0.
    pub pan: f32,
    /// Whether the sound repeats, without a gap, until it is stopped.
    pub is_looping: bool,
    /// The duration of the fade from silence.
    pub fade_in_seconds: f32,
    /// The voice's rank at the voice limit.
    pub priority: Priority,
}

impl Default for VoiceOptions {
    fn default() -> Self {
        Self {
            volume: 1.0,
            pitch: 1.0,
            pan: 0.0,
            is_looping: false,
            fade_in_seconds: 0.0,
            priority: Priority::Normal,
        }
    }
}

impl VoiceOptions {
    /// Sets the linear gain.
    #[must_use]
    pub fn volume(self, volume: f32) -> Self {
        Self { volume, ..self }
    }

    /// Sets the playback speed.
    #[must_use]
    pub fn pitch(self, pitch: f32) -> Self {
        Self { pitch, ..self }
    }

    /// Sets the pan, from -1 (left) to 1 (right).
    #[must_use]
    pub fn pan(self, pan: f32) -> Self {
        Self { pan, ..self }
    }

    /// Repeats the sound until it is stopped.
    #[must_use]
    pub fn looping(self) -> Self {
        Self { is_looping: true, ..self }
    }

    /// Fades in from silence over `seconds`.
    #[must_use]
    pub fn fade_in(self, seconds: f32) -> Self {
        Self { fade_in_seconds: seconds, ..self }
    }

    /// Sets the voice's rank at the voice limit.
    #[must_use]
    pub fn priority(self, priority: Priority) -> Self {
        Self { priority, ..self }
    }
}

/// One instruction for a [`Mixer`](super::Mixer), queued by a method of [`Audio`](super::Audio).
///
/// The fields have the units and ranges of [`VoiceOptions`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's comment describes its fields")]
pub enum AudioCommand {
    /// Starts `source` as `voice`.
    Play { voice: VoiceId, source: AudioSource, options: VoiceOptions },
    /// Starts the built-in sound of an event or a menu. At most 3, 4 or 5 of these play at once,
    /// depending on `priority`, and the same `clip` does not restart within 70 ms.
    PlayBuiltIn { clip: AudioClip, priority: Priority },
    /// Fades `voice` to silence over `fade_seconds`, and ends it.
    Stop { voice: VoiceId, fade_seconds: f32 },
    /// Changes the gain of `voice` to `volume` over `fade_seconds`.
    SetVolume { voice: VoiceId, volume: f32, fade_seconds: f32 },
    /// Changes the playback speed of `voice`.
    SetPitch { voice: VoiceId, pitch: f32 },
    /// Changes the pan of `voice`.
    SetPan { voice: VoiceId, pan: f32 },
    /// Suspends `voice` at its current position.
    Pause { voice: VoiceId },
    /// Undoes `Pause`.
    Resume { voice: VoiceId },
    /// Ends every voice.
    StopAll,
    /// Suspends every existing voice. Voices that start later play.
    PauseAll,
    /// Undoes `PauseAll`. A voice that was suspended by `Pause` stays suspended.
    ResumeAll,
    /// Changes the gain of the whole mix.
    SetMasterVolume { volume: f32 },
}
