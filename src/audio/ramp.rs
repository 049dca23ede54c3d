use super::clamp_or;

/// The shortest duration of a change in gain. An instant change would click.
pub(super) const MIN_RAMP_SECONDS: f32 = 0.005;
const MAX_RAMP_SECONDS: f32 = 3600.0;

/// A value that moves linearly to a target.
pub(super) struct Ramp {
    // `f32` cannot accumulate the increments of a slow fade.
    value: f64,
    target: f64,
    remaining_seconds: f64,
}

impl Ramp {
    pub fn new(value: f32) -> Self {
        Self { value: value.into(), target: value.into(), remaining_seconds: 0.0 }
    }

    pub fn value(&self) -> f32 {
        self.value as f32
    }

    pub fn target(&self) -> f32 {
        self.target as f32
    }

    pub fn remaining_seconds(&self) -> f32 {
        self.remaining_seconds as f32
    }

    pub fn set_target(&mut self, target: f32, seconds: f32) {
        self.target = target.into();
        self.remaining_seconds =
            clamp_or(seconds, MIN_RAMP_SECONDS..=MAX_RAMP_SECONDS, MIN_RAMP_SECONDS).into();
    }

    /// Completes a ramp of the minimum duration, which is unnecessary before any output exists.
    pub fn skip_smoothing(&mut self) {
        if self.remaining_seconds() <= MIN_RAMP_SECONDS {
            *self = Self::new(self.target());
        }
    }

    /// Returns the value after `seconds`.
    pub fn advance(&mut self, seconds: f64) -> f32 {
        if seconds >= self.remaining_seconds {
            *self = Self::new(self.target());
        } else {
            self.value += (self.target - self.value) * seconds / self.remaining_seconds;
            self.remaining_seconds -= seconds;
        }
        self.value()
    }
}

/// The value at `frame_index` of a linear transition that reaches `end` at the block's last frame.
pub(super) fn interpolate_in_block(start: f32, end: f32, frame_index: usize) -> f32 {
    start + (end - start) * ((frame_index + 1) as f32 / super::BLOCK_FRAMES as f32)
}
