//! Small numeric functions. Stored replays depend on their exact results.

use std::f32::consts::{FRAC_PI_2, FRAC_PI_4, TAU};

use glam::{IVec2, ivec2};

use crate::Vec2;

/// Adding this to a small `f32` leaves the nearest integer in the low bits.
pub const ROUNDING_BIAS: f32 = 12_582_912.0;

/// A triangle wave from 0 to 1, with a period of 1.
#[inline(always)]
pub fn sample_wave(phase: f32) -> f32 {
    2.0 * (phase - ((phase + ROUNDING_BIAS) - ROUNDING_BIAS)).abs()
}

/// `count` unit vectors, evenly spaced from `first_angle`.
pub fn list_directions(first_angle: f32, count: u8) -> impl Iterator<Item = Vec2> {
    (0..count)
        .map(move |index| Vec2::from_angle(first_angle + TAU * f32::from(index) / f32::from(count)))
}

/// `count` unit vectors, `angle_step` radians apart and centred on the unit vector `heading`.
pub fn list_fan_directions(
    heading: Vec2,
    count: u32,
    angle_step: f32,
) -> impl Iterator<Item = Vec2> {
    (0..count).map(move |index| {
        let angle = (index as f32 - (count - 1) as f32 / 2.0) * angle_step;
        Vec2::from_angle(angle).rotate(heading)
    })
}

/// The eight directions of the keys, and none.
pub fn list_key_directions() -> impl Iterator<Item = IVec2> + Clone {
    (0..9).map(|index| ivec2(index % 3 - 1, index / 3 - 1))
}

/// The angle of `direction` within 0.005 radians, without the calls that would stop vectorisation.
#[inline(always)]
pub fn approximate_angle(direction: Vec2) -> f32 {
    let (x, y) = (direction.x.abs(), direction.y.abs());
    let ratio = (y - x) / (y + x + f32::MIN_POSITIVE);
    let first_quadrant = FRAC_PI_4 + ratio * (0.9724 - 0.1919 * ratio * ratio);
    (FRAC_PI_2 - (FRAC_PI_2 - first_quadrant) * 1.0_f32.copysign(direction.x)).copysign(direction.y)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn approximate_angle_matches_exact_angle() {
        for step in -314..=314 {
            let angle = step as f32 / 100.0;
            assert!((approximate_angle(Vec2::from_angle(angle) * 7.0) - angle).abs() < 0.0051);
        }
    }
}
