//! The colours of stress mode. Where hazards fill every pixel their own motion is noise, so they
//! are lit by waves that spread from the player. Every colour is opaque, which culling needs.

use super::math::{ROUNDING_BIAS, sample_wave};
use crate::{Color, Vec2};

/// The hazard count at which the troughs of the waves are darkest. Few hazards must all show.
const FULL_CONTRAST_COUNT: f32 = 20_000.0;

/// Capture it by value: behind a reference, the loop over hazards is not vectorised.
#[derive(Clone, Copy)]
pub struct Spectrum {
    focus: Vec2,
    seconds: f32,
    min_light: f32,
}

impl Spectrum {
    pub fn new(focus: Vec2, seconds: f32, hazard_count: usize) -> Self {
        let contrast = (hazard_count as f32 / FULL_CONTRAST_COUNT).min(1.0);
        Self { focus, seconds, min_light: 0.8 - 0.65 * contrast }
    }

    /// The colour of a hazard at `position`. `identity` is any value that is constant for it and
    /// differs between hazards. It sets a depth, so that single hazards show in a solid crowd.
    #[inline(always)]
    pub fn compute_color(self, position: Vec2, identity: f32) -> Color {
        let Vec2 { x, y } = (position - self.focus) * (1.0 / 720.0);
        let warp =
            sample_wave(y * 1.1 + self.seconds * 0.13) + sample_wave(x * 0.8 - self.seconds * 0.09);
        let distance = (x * x + y * y).sqrt() + 0.12 * warp;
        let crest = sample_wave(distance * 3.4 - self.seconds * 0.5);
        // The low bits of `identity`, as the mantissa of a number from 128 to 256.
        let nearness = f32::from_bits(identity.to_bits() << 14 >> 9 | 128.0_f32.to_bits());
        let brightness = (self.min_light + (0.995 - self.min_light) * crest) * nearness;
        // From cyan through blue and magenta to orange.
        let warmth = sample_wave(distance * 0.55 - self.seconds * 0.05);
        let to_byte = |channel: f32| (channel * brightness + ROUNDING_BIAS).to_bits() & 0xFF;
        let red = to_byte(limit_to_one(1.6 * warmth));
        let green = to_byte(0.18 + 1.1 * (warmth - 0.68).abs());
        let blue = to_byte(limit_to_one(2.3 - 2.0 * warmth));
        bytemuck::must_cast((red | green << 8 | blue << 16 | 0xFF << 24).to_le())
    }
}

/// Unlike `f32::min`, this is one instruction.
#[inline(always)]
fn limit_to_one(value: f32) -> f32 {
    if value < 1.0 { value } else { 1.0 }
}
