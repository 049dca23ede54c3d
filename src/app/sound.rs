//! The built-in sound effects.

use std::sync::LazyLock;

use strum::VariantArray;

use crate::audio::{AudioClip, AudioCommand, Priority, SynthPatch, Waveform};
use crate::sim::EventKind;

/// A built-in sound effect.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sound {
    /// The sound of a game's event.
    Event(EventKind),
    /// A menu's cursor moved.
    Cursor,
    /// A menu item was chosen.
    Confirm,
}

impl Sound {
    /// Every built-in sound.
    pub fn list_all() -> impl Iterator<Item = Self> {
        let events = EventKind::VARIANTS.iter().copied().map(Self::Event);
        events.chain([Self::Cursor, Self::Confirm])
    }

    /// The command that plays this sound. All clips are synthesised by the first call.
    pub fn to_command(self) -> AudioCommand {
        static CLIPS: LazyLock<Vec<(Sound, AudioClip)>> = LazyLock::new(|| {
            Sound::list_all().map(|sound| (sound, sound.create_patch().to_clip())).collect()
        });
        let (_, clip) =
            CLIPS.iter().find(|(sound, _)| *sound == self).expect("list_all returns every sound");
        AudioCommand::PlayBuiltIn { clip: clip.clone(), priority: self.get_priority() }
    }

    fn create_patch(self) -> SynthPatch {
        use Waveform::*;
        let (glide, melody) = (SynthPatch::glide, SynthPatch::melody);
        match self {
            Sound::Cursor => melody(Triangle, 0.6, &[587.0], 0.04),
            Sound::Confirm => melody(Triangle, 0.9, &[587.0, 880.0], 0.06),
            Sound::Event(kind) => match kind {
                EventKind::Scored => melody(Sine, 0.35, &[988.0], 0.035),
                EventKind::NearMiss => glide(Triangle, 0.8, 700.0, 1500.0, 0.1),
                EventKind::Hit => glide(Noise, 1.0, 1800.0, 150.0, 0.28),
                EventKind::Fired => glide(Square, 0.4, 1400.0, 350.0, 0.11),
                EventKind::EnemyFired => glide(Triangle, 0.5, 380.0, 170.0, 0.12),
                EventKind::Destroyed => glide(Noise, 0.8, 5000.0, 500.0, 0.2),
                EventKind::Exploded => glide(Noise, 1.0, 1100.0, 30.0, 0.85),
                EventKind::Ate => melody(Square, 0.5, &[392.0, 587.0], 0.05),
                EventKind::PickedUp => melody(Square, 0.55, &[659.0, 880.0, 1319.0], 0.06),
                EventKind::Warned => melody(Triangle, 0.7, &[330.0, 330.0], 0.08),
                EventKind::Advanced => melody(Square, 0.55, &[523.0, 659.0, 784.0, 1047.0], 0.08),
                EventKind::Won => {
                    melody(Square, 0.65, &[523.0, 659.0, 784.0, 659.0, 784.0, 1047.0], 0.13)
                }
                EventKind::Lost => melody(Triangle, 1.0, &[392.0, 330.0, 262.0, 196.0], 0.17),
            },
        }
    }

    fn get_priority(self) -> Priority {
        match self {
            Self::Event(EventKind::Won | EventKind::Lost) => Priority::Critical,
            Self::Event(EventKind::Hit | EventKind::Advanced | EventKind::Exploded) => {
                Priority::High
            }
            _ => Priority::Normal,
        }
    }
}
