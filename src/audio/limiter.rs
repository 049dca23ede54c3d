use super::Block;
use super::ramp::interpolate_in_block;

/// The time constant of the gain's recovery.
const RELEASE_SECONDS: f64 = 0.25;

/// A peak limiter with one block of lookahead. It does not alter a mix within full scale.
pub(super) struct Limiter {
    gain: f64,
}

impl Limiter {
    pub fn new() -> Self {
        Self { gain: 1.0 }
    }

    /// Scales `block` into the range -1 to 1, and reaches the gain that `next_block` requires.
    pub fn limit_block(&mut self, block: &mut Block, next_block: &Block, block_seconds: f64) {
        let max_gain = compute_max_gain(block);
        let start_gain = self.gain.min(max_gain);
        let released_gain = start_gain + (1.0 - start_gain) * block_seconds / RELEASE_SECONDS;
        self.gain = released_gain.min(max_gain).min(compute_max_gain(next_block));
        for (index, frame) in block.iter_mut().enumerate() {
            let gain = interpolate_in_block(start_gain as f32, self.gain as f32, index);
            // The clamp only removes rounding error.
            *frame = frame.map(|sample| (sample * gain).clamp(-1.0, 1.0));
        }
    }
}

fn compute_max_gain(block: &Block) -> f64 {
    let peak = block.as_flattened().iter().fold(1.0_f32, |peak, sample| peak.max(sample.abs()));
    1.0 / f64::from(peak)
}
