//! The sound of one note.

use std::f32::consts::TAU;

use crate::SeededRng;

/// The filters leave little above 10 kHz, so a higher rate would only cost memory.
pub(super) const SAMPLE_RATE: u32 = 24_000;
const SAMPLE_SECONDS: f32 = 1.0 / SAMPLE_RATE as f32;

/// Two detuned sawtooth waves through a low-pass filter that closes as the note decays.
#[derive(Clone, Copy)]
pub(super) struct Synth {
    gain: f32,
    detune_ratio: f32,
    attack_seconds: f32,
    release_seconds: f32,
    /// The cutoff starts at their sum, and falls to the first.
    cutoff_hertz: f32,
    sweep_hertz: f32,
    sweep_seconds: f32,
}

pub(super) const BASS: Synth = Synth {
    gain: 0.3,
    detune_ratio: 0.5,
    attack_seconds: 0.004,
    release_seconds: 0.03,
    cutoff_hertz: 260.0,
    sweep_hertz: 1700.0,
    sweep_seconds: 0.05,
};
pub(super) const PLUCK: Synth = Synth {
    gain: 0.1,
    detune_ratio: 1.005,
    release_seconds: 0.09,
    cutoff_hertz: 500.0,
    sweep_hertz: 4500.0,
    ..BASS
};
pub(super) const PAD: Synth = Synth {
    gain: 0.075,
    detune_ratio: 1.007,
    attack_seconds: 0.35,
    release_seconds: 0.45,
    cutoff_hertz: 1000.0,
    sweep_hertz: 500.0,
    sweep_seconds: 1.0,
};
pub(super) const LEAD: Synth = Synth {
    gain: 0.17,
    detune_ratio: 1.004,
    attack_seconds: 0.012,
    release_seconds: 0.12,
    cutoff_hertz: 2000.0,
    sweep_hertz: 2200.0,
    sweep_seconds: 0.2,
};

#[derive(Clone, Copy)]
pub(super) enum Drum {
    Kick,
    Snare,
    Hat,
}

/// The factor for each sample of an exponential decay with this time constant.
fn compute_decay_factor(seconds: f32) -> f32 {
    libm::expf(-SAMPLE_SECONDS / seconds)
}

/// Advances `phase`, and returns a sawtooth whose step is rounded over two samples against
/// aliasing.
fn advance_sawtooth(phase: &mut f32, increment: f32) -> f32 {
    *phase += increment;
    *phase -= f32::from(*phase >= 1.0);
    let [after_step, before_step] =
        [*phase, 1.0 - *phase].map(|distance| (1.0 - distance / increment).max(0.0));
    2.0 * *phase - 1.0 + after_step * after_step - before_step * before_step
}

impl Synth {
    pub(super) fn render_note(self, hertz: f32, held_seconds: f32) -> impl Iterator<Item = f32> {
        let total_seconds = held_seconds + self.release_seconds;
        let (mut phases, mut stages, mut sweep_hertz) = ([0.0, 0.3], [0.0; 2], self.sweep_hertz);
        let (increment, sweep_factor) =
            (hertz * SAMPLE_SECONDS, compute_decay_factor(self.sweep_seconds));
        (0..(total_seconds / SAMPLE_SECONDS) as u32).map(move |index| {
            let input = advance_sawtooth(&mut phases[0], increment)
                + advance_sawtooth(&mut phases[1], increment * self.detune_ratio);
            sweep_hertz *= sweep_factor;
            let radians = TAU * SAMPLE_SECONDS * (self.cutoff_hertz + sweep_hertz);
            let coefficient = radians / (1.0 + radians);
            stages[0] += coefficient * (input - stages[0]);
            stages[1] += coefficient * (stages[0] - stages[1]);
            let seconds = index as f32 * SAMPLE_SECONDS;
            let envelope = (seconds / self.attack_seconds)
                .min((total_seconds - seconds) / self.release_seconds)
                .min(1.0);
            stages[1] * envelope * self.gain
        })
    }
}

impl Drum {
    pub(super) fn render_hit(self) -> impl Iterator<Item = f32> {
        struct Parameters {
            seconds: f32,
            tone_gain: f32,
            final_hertz: f32,
            noise_gain: f32,
        }
        let Parameters { seconds, tone_gain, final_hertz, noise_gain } = match self {
            Self::Kick => {
                Parameters { seconds: 0.24, tone_gain: 0.62, final_hertz: 48.0, noise_gain: 0.0 }
            }
            Self::Snare => {
                Parameters { seconds: 0.19, tone_gain: 0.16, final_hertz: 175.0, noise_gain: 0.15 }
            }
            Self::Hat => {
                Parameters { seconds: 0.06, tone_gain: 0.0, final_hertz: 0.0, noise_gain: 0.05 }
            }
        };
        let (mut rng, mut previous_noise) = (SeededRng::new(self as u64), 0.0);
        let (mut phase, mut sweep_hertz, sweep_factor) = (0.0, 130.0, compute_decay_factor(0.025));
        (0..(seconds / SAMPLE_SECONDS) as u32).map(move |index| {
            sweep_hertz *= sweep_factor;
            phase += TAU * SAMPLE_SECONDS * (final_hertz + sweep_hertz);
            let noise = rng.sample_range(-1.0, 1.0);
            let high_passed_noise = noise - std::mem::replace(&mut previous_noise, noise);
            let remaining = 1.0 - index as f32 * SAMPLE_SECONDS / seconds;
            (tone_gain * libm::sinf(phase) + noise_gain * high_passed_noise * remaining)
                * remaining
                * remaining
        })
    }
}
