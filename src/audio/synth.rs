//! Synthesis of a sound effect from a short sequence of notes.

use std::f32::consts::TAU;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::clip::{MAX_SYNTH_SECONDS, SYNTH_SAMPLE_RATE};
use super::{AudioClip, clamp_or};

const SAMPLE_RATE: f32 = SYNTH_SAMPLE_RATE as f32;
/// Each note fades in over this duration, which prevents a click.
const ATTACK_SECONDS: f32 = 0.003;

/// The oscillator of a [`SynthPatch`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Waveform {
    /// A pure tone.
    Sine,
    /// A tone with weak odd harmonics.
    Triangle,
    /// A tone with strong odd harmonics.
    Square,
    /// A new random level in each period, so the frequency sets the bandwidth.
    Noise,
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Note {
    start_hertz: f32,
    end_hertz: f32,
    seconds: f32,
}

/// A sound effect made of notes, each with a 3 ms attack and a linear decay.
///
/// `amplitude` is the peak level from 0 to 1, and a frequency of 0 is a rest.
///
/// ```
/// use quadcade::{SynthPatch, Waveform};
///
/// let laser = SynthPatch::glide(Waveform::Square, 0.4, 1400.0, 350.0, 0.1).to_clip();
/// let coin = SynthPatch::melody(Waveform::Triangle, 0.5, &[988.0, 1319.0], 0.08).to_clip();
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct SynthPatch {
    waveform: Waveform,
    amplitude: f32,
    notes: Vec<Note>,
}

impl SynthPatch {
    /// One note whose frequency changes linearly.
    pub fn glide(
        waveform: Waveform,
        amplitude: f32,
        start_hertz: f32,
        end_hertz: f32,
        seconds: f32,
    ) -> Self {
        Self { waveform, amplitude, notes: vec![Note { start_hertz, end_hertz, seconds }] }
    }

    /// One note of `seconds` for each frequency.
    pub fn melody(waveform: Waveform, amplitude: f32, frequencies: &[f32], seconds: f32) -> Self {
        let notes =
            frequencies.iter().map(|&hertz| Note { start_hertz: hertz, end_hertz: hertz, seconds });
        Self { waveform, amplitude, notes: notes.collect() }
    }

    /// Synthesises a mono clip at 44,100 Hz, of at most 60 seconds. Keep the clip for reuse.
    pub fn to_clip(&self) -> AudioClip {
        let amplitude = clamp_or(self.amplitude, 0.0..=1.0, 0.0);
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(0);
        let (mut phase, mut noise) = (0.0_f32, 0.0);
        let mut samples = Vec::new();
        for note in &self.notes {
            let remaining_count = (MAX_SYNTH_SECONDS * SAMPLE_RATE) as usize - samples.len();
            let seconds = clamp_or(note.seconds, 0.0..=MAX_SYNTH_SECONDS, 0.0);
            let sample_count = remaining_count.min((seconds * SAMPLE_RATE) as usize);
            let [start_hertz, end_hertz] = [note.start_hertz, note.end_hertz]
                .map(|hertz| clamp_or(hertz, 0.0..=SAMPLE_RATE / 2.0, 0.0));
            let amplitude = if start_hertz + end_hertz == 0.0 { 0.0 } else { amplitude };
            samples.extend((0..sample_count).map(|index| {
                let fraction = index as f32 / sample_count as f32;
                let hertz = start_hertz + (end_hertz - start_hertz) * fraction;
                phase += hertz / SAMPLE_RATE;
                if phase >= 1.0 {
                    (phase, noise) = (phase - 1.0, rng.random_range(-1.0..1.0));
                }
                let level = match self.waveform {
                    Waveform::Sine => libm::sinf(phase * TAU),
                    Waveform::Triangle => 4.0 * (phase - 0.5).abs() - 1.0,
                    // A clipped sine aliases less than an ideal square wave.
                    Waveform::Square => (4.0 * libm::sinf(phase * TAU)).clamp(-1.0, 1.0),
                    Waveform::Noise => noise,
                };
                let envelope = (fraction * seconds / ATTACK_SECONDS).min(1.0 - fraction);
                level * amplitude * envelope
            }));
        }
        AudioClip::from_planes(vec![samples], SYNTH_SAMPLE_RATE)
    }
}
