//! Arranges a song, and mixes its notes into a seamless loop.

use super::instruments::{BASS, Drum, LEAD, PAD, PLUCK, SAMPLE_RATE, Synth};
use super::songs::{HOLD, REST, Song};
use crate::AudioClip;

const STEPS_PER_BAR: usize = 16;
const BARS_PER_PHRASE: usize = 4;
const MINOR_SCALE: [i8; 7] = [0, 2, 3, 5, 7, 8, 10];
/// Degrees above the chord's root.
const ARPEGGIO: [i8; 8] = [0, 4, 7, 2, 9, 4, 7, 11];
const SNARE_PATTERN: u16 = 0b0000_1000_0000_1000;
const FILL_PATTERN: u16 = 0b0000_1000_0010_1111;
const HAT_PATTERN: u16 = 0b0010_0010_0010_0011;
/// The echo repeats after a dotted eighth, on alternate sides.
const ECHO_STEPS: usize = 3;
const ECHO_GAINS: [[f32; 2]; 3] = [[0.4, 0.1], [0.06, 0.24], [0.12, 0.03]];
const MASTER_GAIN: f32 = 0.7;

#[derive(Clone, Copy)]
struct Phrase {
    is_chorus: bool,
    has_drums: bool,
    has_bass: bool,
    has_melody: bool,
}

const FULL_VERSE: Phrase =
    Phrase { is_chorus: false, has_drums: true, has_bass: true, has_melody: true };
const CHORUS: Phrase = Phrase { is_chorus: true, ..FULL_VERSE };
const ARRANGEMENT: [Phrase; 8] = [
    Phrase { has_drums: false, has_melody: false, ..FULL_VERSE },
    Phrase { has_melody: false, ..FULL_VERSE },
    FULL_VERSE,
    FULL_VERSE,
    Phrase { has_drums: false, has_bass: false, ..CHORUS },
    CHORUS,
    CHORUS,
    Phrase { has_melody: false, ..CHORUS },
];
const BAR_COUNT: usize = ARRANGEMENT.len() * BARS_PER_PHRASE;

pub(super) struct Sequencer {
    song: Song,
    frames_per_step: usize,
    bar_index: usize,
    frames: Vec<[f32; 2]>,
    note_samples: Vec<f32>,
}

fn list_steps(pattern: u16) -> impl Iterator<Item = usize> {
    (0..STEPS_PER_BAR).filter(move |step| pattern << step & 0x8000 != 0)
}

impl Sequencer {
    pub(super) fn new(song: Song) -> Self {
        let frames_per_step = (SAMPLE_RATE as f32 * 15.0 / song.beats_per_minute) as usize;
        let frames = vec![[0.0; 2]; frames_per_step * STEPS_PER_BAR * BAR_COUNT];
        Self { song, frames_per_step, bar_index: 0, frames, note_samples: Vec::new() }
    }

    /// Returns the loop after its last bar.
    pub(super) fn render_next_bar(&mut self) -> Option<AudioClip> {
        let (song, phrase) = (self.song, ARRANGEMENT[self.bar_index / BARS_PER_PHRASE]);
        let (section, bar_in_phrase) = (
            if phrase.is_chorus { song.chorus } else { song.verse },
            self.bar_index % BARS_PER_PHRASE,
        );
        let root = section.chords[bar_in_phrase];
        for (interval, gains) in [(0, [1.0, 1.0]), (2, [1.3, 0.5]), (4, [0.5, 1.3])] {
            self.render_note(PAD, root + interval - 7, STEPS_PER_BAR as f32);
            self.mix_note(0, gains);
        }
        for (step, interval) in list_steps(song.arpeggio_pattern).zip(ARPEGGIO.iter().cycle()) {
            self.render_note(PLUCK, root + interval, 0.6);
            self.mix_note_with_echo(step);
        }
        for step in list_steps(song.bass_pattern).filter(|_| phrase.has_bass) {
            self.render_note(BASS, root - if step % 8 == 6 { 0 } else { 7 }, 0.75);
            self.mix_note(step, [1.0; 2]);
        }
        if phrase.has_melody {
            self.mix_melody(section.melody[bar_in_phrase]);
        }
        if phrase.has_drums {
            let snare_pattern =
                if bar_in_phrase == BARS_PER_PHRASE - 1 { FILL_PATTERN } else { SNARE_PATTERN };
            self.mix_drum(Drum::Kick, song.kick_pattern);
            self.mix_drum(Drum::Snare, snare_pattern);
            self.mix_drum(Drum::Hat, HAT_PATTERN);
        }
        self.bar_index += 1;
        let create_clip = || {
            AudioClip::from_stereo_frames(&self.frames, SAMPLE_RATE)
                .expect("a song is within a clip's limits")
        };
        (self.bar_index == BAR_COUNT).then(create_clip)
    }

    fn mix_melody(&mut self, eighths: [i8; 8]) {
        for (index, &degree) in
            eighths.iter().enumerate().filter(|&(_, &degree)| degree != HOLD && degree != REST)
        {
            let hold_count = eighths[index + 1..].iter().take_while(|&&next| next == HOLD).count();
            self.render_note(LEAD, degree, 2.0 * hold_count as f32 + 1.5);
            self.mix_note_with_echo(2 * index);
        }
    }

    fn mix_drum(&mut self, drum: Drum, pattern: u16) {
        self.note_samples.clear();
        self.note_samples.extend(drum.render_hit());
        list_steps(pattern).for_each(|step| self.mix_note(step, [1.0; 2]));
    }

    fn render_note(&mut self, synth: Synth, degree: i8, held_steps: f32) {
        let note = self.song.tonic
            + 12 * degree.div_euclid(7)
            + MINOR_SCALE[degree.rem_euclid(7) as usize];
        let hertz = 440.0 * libm::exp2f(f32::from(note - 69) / 12.0);
        self.note_samples.clear();
        self.note_samples.extend(
            synth.render_note(hertz, held_steps * self.frames_per_step as f32 / SAMPLE_RATE as f32),
        );
    }

    fn mix_note_with_echo(&mut self, step: usize) {
        self.mix_note(step, [1.0; 2]);
        for (index, gains) in (1..).zip(ECHO_GAINS) {
            self.mix_note(step + index * ECHO_STEPS, gains);
        }
    }

    /// Adds the last rendered note at `step` of the current bar. A tail wraps to the loop's start.
    fn mix_note(&mut self, step: usize, gains: [f32; 2]) {
        let start =
            (self.bar_index * STEPS_PER_BAR + step) * self.frames_per_step % self.frames.len();
        let (before, after) = self.frames.split_at_mut(start);
        for ([left, right], sample) in after.iter_mut().chain(before).zip(&self.note_samples) {
            *left += sample * gains[0] * MASTER_GAIN;
            *right += sample * gains[1] * MASTER_GAIN;
        }
    }
}
