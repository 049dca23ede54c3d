//! Signals, fixtures and measurements for the audio tests.

use std::f64::consts::TAU;
use std::path::Path;

use quadcade::{Audio, AudioClip, Mixer};

pub const SAMPLE_RATE: u32 = 48_000;

pub fn read_fixture(name: &str) -> Vec<u8> {
    let directory = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/audio");
    std::fs::read(directory.join(name)).unwrap()
}

/// One second of a sine wave with an amplitude of 0.5.
pub fn create_tone(hertz: f64, sample_rate: u32) -> AudioClip {
    let get_sample = |index| (TAU * hertz * f64::from(index) / f64::from(sample_rate)).sin() / 2.0;
    let samples: Vec<f32> = (0..sample_rate).map(|index| get_sample(index) as f32).collect();
    AudioClip::from_samples(&samples, sample_rate).unwrap()
}

/// 0.1 seconds of the value 0.5, so that the output shows the gain.
pub fn create_constant() -> AudioClip {
    AudioClip::from_samples(&[0.5; 4800], SAMPLE_RATE).unwrap()
}

/// A handle that is connected to a mixer.
pub struct Player {
    pub audio: Audio,
    pub mixer: Mixer,
}

impl Player {
    pub fn new(sample_rate: u32) -> Self {
        Self { audio: Audio::default(), mixer: Mixer::new(sample_rate) }
    }

    /// Applies the queued commands, and returns the left and right channels.
    pub fn render_channels(&mut self, seconds: f32) -> [Vec<f32>; 2] {
        self.mixer.apply_commands(self.audio.drain_commands());
        let frames = self.mixer.render_seconds(seconds);
        [0, 1].map(|side| frames.iter().map(|frame| frame[side]).collect())
    }

    pub fn render_left(&mut self, seconds: f32) -> Vec<f32> {
        let [left, _] = self.render_channels(seconds);
        left
    }

    /// The last left sample of the next `seconds`.
    pub fn render_level(&mut self, seconds: f32) -> f32 {
        self.render_left(seconds).pop().unwrap()
    }
}

pub fn measure_peak(samples: &[f32]) -> f32 {
    assert!(samples.iter().all(|sample| sample.is_finite()), "a sample is not finite");
    samples.iter().fold(0.0, |peak, sample| peak.max(sample.abs()))
}

/// The amplitude of the component at `hertz`. `samples` must span a whole number of its periods.
pub fn measure_amplitude(samples: &[f32], hertz: f64, sample_rate: u32) -> f64 {
    let (mut real, mut imaginary) = (0.0, 0.0);
    for (index, &sample) in samples.iter().enumerate() {
        let (sine, cosine) = (TAU * hertz * index as f64 / f64::from(sample_rate)).sin_cos();
        real += f64::from(sample) * cosine;
        imaginary += f64::from(sample) * sine;
    }
    2.0 * real.hypot(imaginary) / samples.len() as f64
}

/// The amplitude of everything except the component at `hertz`.
pub fn measure_distortion(samples: &[f32], hertz: f64) -> f64 {
    let energy: f64 = samples.iter().map(|&sample| f64::from(sample).powi(2)).sum();
    let amplitude = measure_amplitude(samples, hertz, SAMPLE_RATE);
    (2.0 * energy / samples.len() as f64 - amplitude * amplitude).abs().sqrt()
}

#[track_caller]
pub fn assert_near(actual: impl Into<f64>, expected: f64, tolerance: f64) {
    let actual = actual.into();
    assert!((actual - expected).abs() <= tolerance, "{actual} is not {expected} ± {tolerance}");
}
