//! Background music, synthesised while the arcade runs.

mod instruments;
mod sequencer;
mod songs;

use sequencer::Sequencer;
pub use songs::Track;

use crate::{Audio, Priority, VoiceId, VoiceOptions};

/// The gain at a setting of 100%, which leaves the sound effects in front.
const FULL_GAIN: f32 = 0.55;
const FADE_SECONDS: f32 = 0.6;

enum Playback {
    Rendering(Box<Sequencer>),
    Playing { voice: VoiceId, level: f32 },
}

#[derive(Default)]
pub struct MusicPlayer {
    current: Option<(Track, Playback)>,
}

impl MusicPlayer {
    /// Call once a frame with the track that should play, and its `level` from 0 to 1. A new track
    /// is rendered one bar a frame, so that no frame stalls.
    pub fn update(&mut self, track: Option<Track>, level: f32, audio: &mut Audio) {
        let track = track.filter(|_| level > 0.0);
        let outdated = self.current.take_if(|(current_track, _)| Some(*current_track) != track);
        if let Some((_, Playback::Playing { voice, .. })) = outdated {
            audio.fade_out(voice, FADE_SECONDS);
        }
        let Some(track) = track else { return };
        let start_rendering =
            || (track, Playback::Rendering(Box::new(Sequencer::new(track.get_song()))));
        let (_, playback) = self.current.get_or_insert_with(start_rendering);
        match playback {
            Playback::Rendering(sequencer) => {
                if let Some(clip) = sequencer.render_next_bar() {
                    let options = VoiceOptions::default()
                        .looping()
                        .priority(Priority::High)
                        .volume(level * FULL_GAIN);
                    *playback = Playback::Playing { voice: audio.play_with(&clip, options), level };
                }
            }
            Playback::Playing { voice, level: current_level } if *current_level != level => {
                audio.fade_volume(*voice, level * FULL_GAIN, FADE_SECONDS / 2.0);
                *current_level = level;
            }
            Playback::Playing { .. } => {}
        }
    }
}
