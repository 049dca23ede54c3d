//! Band-limited resampling at a variable ratio, with polyphase windowed-sinc kernels.

use std::f64::consts::PI;
use std::sync::OnceLock;

use super::ramp::MIN_RAMP_SECONDS;
use super::source_reader::SourceReader;
use super::{BLOCK_FRAMES, Block, Planes};

/// The kernel's length when the source is not read faster than the output.
const BASE_TAP_COUNT: usize = 16;
const PHASE_COUNT: usize = 64;
/// Tap counts are a multiple of this, so that the convolution vectorises.
const LANE_COUNT: usize = 8;
/// A faster source needs a lower cutoff. There is one kernel for each quarter of an octave.
const KERNELS_PER_OCTAVE: usize = 4;
/// Above a ratio of 8 the cutoff stays constant, which bounds the cost of a voice.
const OCTAVE_COUNT: usize = 3;
const KERNEL_COUNT: usize = OCTAVE_COUNT * KERNELS_PER_OCTAVE + 1;
/// The longest kernel reads this many frames on each side of the position.
const MARGIN_FRAMES: usize = (BASE_TAP_COUNT << OCTAVE_COUNT) / 2;

struct Kernel {
    tap_count: usize,
    /// `PHASE_COUNT + 1` rows of `tap_count` coefficients.
    coefficients: Vec<f32>,
}

impl Kernel {
    fn for_ratio(ratio: f64) -> &'static Self {
        static KERNELS: [OnceLock<Kernel>; KERNEL_COUNT] = [const { OnceLock::new() }; _];
        let index = (libm::log2(ratio) * KERNELS_PER_OCTAVE as f64).ceil() as usize;
        let index = index.min(KERNEL_COUNT - 1);
        KERNELS[index]
            .get_or_init(|| Self::new(libm::exp2(index as f64 / KERNELS_PER_OCTAVE as f64)))
    }

    /// A Blackman-windowed sinc whose cutoff is the source's Nyquist frequency over `ratio`.
    fn new(ratio: f64) -> Self {
        let tap_count = ((BASE_TAP_COUNT as f64 * ratio) as usize).next_multiple_of(LANE_COUNT);
        let radius = (tap_count / 2) as f64;
        let mut coefficients = Vec::new();
        for phase in 0..=PHASE_COUNT {
            let row = (0..tap_count).map(|tap| {
                let angle = PI * (tap as f64 + 1.0 - radius - phase as f64 / PHASE_COUNT as f64);
                let sinc =
                    if angle == 0.0 { 1.0 } else { libm::sin(angle / ratio) * ratio / angle };
                let window_angle = angle / radius;
                sinc * (0.42 + 0.5 * libm::cos(window_angle) + 0.08 * libm::cos(2.0 * window_angle))
            });
            let sum: f64 = row.clone().sum();
            coefficients.extend(row.map(|coefficient| (coefficient / sum) as f32));
        }
        Self { tap_count, coefficients }
    }

    /// The signal's value at `samples[index + fraction]`.
    #[inline]
    fn interpolate_sample(&self, samples: &[f32], index: usize, fraction: f32) -> f32 {
        let phase = fraction * PHASE_COUNT as f32;
        let row_index = (phase as u32).min(PHASE_COUNT as u32 - 1);
        let weight = phase - row_index as f32;
        let rows = &self.coefficients[row_index as usize * self.tap_count..][..2 * self.tap_count];
        let (row, next_row) = rows.split_at(self.tap_count);
        let samples = &samples[index + 1 - self.tap_count / 2..][..self.tap_count];
        let rows = row.as_chunks::<LANE_COUNT>().0.iter().zip(next_row.as_chunks::<LANE_COUNT>().0);
        let mut sums = [0.0; LANE_COUNT];
        for (samples, (row, next_row)) in samples.as_chunks::<LANE_COUNT>().0.iter().zip(rows) {
            for lane in 0..LANE_COUNT {
                sums[lane] += samples[lane] * (row[lane] + (next_row[lane] - row[lane]) * weight);
            }
        }
        // A pairwise sum has a shorter dependency chain than a sequential one.
        ((sums[0] + sums[4]) + (sums[2] + sums[6])) + ((sums[1] + sums[5]) + (sums[3] + sums[7]))
    }
}

pub(super) struct Resampler {
    reader: SourceReader,
    /// Source frames, starting `MARGIN_FRAMES` before the position. Empty until the first block.
    window: Planes,
    /// The fractional part of the position.
    fraction: f64,
    /// Once the source has ended, the index in `window` after its last frame.
    end_index: Option<usize>,
}

impl Resampler {
    pub fn new(reader: SourceReader) -> Self {
        Self { reader, window: Planes::new(), fraction: 0.0, end_index: None }
    }

    pub fn reader(&self) -> &SourceReader {
        &self.reader
    }

    pub fn has_ended(&self) -> bool {
        self.end_index.is_some_and(|end_index| end_index <= MARGIN_FRAMES)
    }

    /// Advances by `ratio` source frames for each output frame. Mono is copied to both channels.
    pub fn render_block(&mut self, ratio: f64) -> Block {
        let end_position = self.fraction + ratio * BLOCK_FRAMES as f64;
        let consumed_count = end_position as usize;
        self.fill_window(consumed_count + 2 * MARGIN_FRAMES + 1);
        let kernel = (ratio != 1.0 || self.fraction != 0.0).then(|| Kernel::for_ratio(ratio));
        let mut block: Block = [[0.0; 2]; _];
        for (channel, samples) in self.window.iter_mut().enumerate() {
            for (frame_index, frame) in block.iter_mut().enumerate() {
                let position = self.fraction + ratio * frame_index as f64;
                let offset = position as u32;
                let (index, fraction) = (MARGIN_FRAMES + offset as usize, position - offset as f64);
                frame[channel] = match kernel {
                    Some(kernel) => kernel.interpolate_sample(samples, index, fraction as f32),
                    None => samples[index],
                };
            }
            samples.drain(..consumed_count);
        }
        if self.window.len() == 1 {
            block.iter_mut().for_each(|frame| frame[1] = frame[0]);
        }
        self.fraction = end_position - consumed_count as f64;
        self.end_index = self.end_index.map(|index| index.saturating_sub(consumed_count));
        block
    }

    fn fill_window(&mut self, frame_count: usize) {
        if self.window.is_empty() {
            self.window = vec![vec![0.0; MARGIN_FRAMES]; self.reader.channel_count()];
        }
        if self.end_index.is_none() && !self.reader.fill_planes(&mut self.window, frame_count) {
            // A source that ends on a non-zero sample would click, so ramp that sample to zero.
            let tail_count = (self.reader.sample_rate() as f32 * MIN_RAMP_SECONDS).ceil() as usize;
            for samples in &mut self.window {
                let slope = samples[samples.len() - 1] / tail_count as f32;
                samples.extend((0..tail_count).rev().map(|index| slope * index as f32));
            }
            self.end_index = Some(self.window[0].len());
        }
        for samples in &mut self.window {
            samples.resize(frame_count.max(samples.len()), 0.0);
        }
    }
}
