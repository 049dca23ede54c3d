//! Rule values with bounds in their types, so that no file can supply a value that makes a world
//! panic, hang or exhaust memory.

use std::ops::Deref;

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::{SeededRng, Vec2, vec2};

/// A number from `MIN` to `MAX`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BoundedF32<const MIN: i32, const MAX: i32>(pub f32);

/// An integer from `MIN` to `MAX`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct BoundedU32<const MIN: i32, const MAX: i32>(pub u32);

/// `[x, y]`, each from `MIN` to `MAX`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BoundedVec2<const MIN: i32, const MAX: i32>(pub Vec2);

/// `[low, high]`, each from `MIN` to `MAX`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BoundedRange<const MIN: i32, const MAX: i32> {
    pub low: f32,
    pub high: f32,
}

impl<const MIN: i32, const MAX: i32> BoundedVec2<MIN, MAX> {
    pub const fn new(x: f32, y: f32) -> Self {
        Self(vec2(x, y))
    }
}

impl<const MIN: i32, const MAX: i32> BoundedRange<MIN, MAX> {
    /// A uniformly distributed value in the range.
    #[inline]
    pub fn sample(self, rng: &mut SeededRng) -> f32 {
        rng.sample_range(self.low, self.high)
    }

    /// The position of `value` in the range, from 0 to 1, or 1 if the range is one value.
    #[inline]
    pub fn compute_fraction(self, value: f32) -> f32 {
        let fraction = 1.0 - (self.high - value) * (self.high - self.low).max(1e-3).recip();
        fraction.clamp(0.0, 1.0)
    }

    pub const fn new(low: f32, high: f32) -> Self {
        Self { low, high }
    }
}

impl<const MIN: i32, const MAX: i32> Deref for BoundedF32<MIN, MAX> {
    type Target = f32;

    fn deref(&self) -> &f32 {
        &self.0
    }
}

impl<const MIN: i32, const MAX: i32> Deref for BoundedU32<MIN, MAX> {
    type Target = u32;

    fn deref(&self) -> &u32 {
        &self.0
    }
}

impl<const MIN: i32, const MAX: i32> Deref for BoundedVec2<MIN, MAX> {
    type Target = Vec2;

    fn deref(&self) -> &Vec2 {
        &self.0
    }
}

/// Returns the `parsed` value if `is_valid` accepts it, or else an error that states `expected`.
fn validate_value<T: std::fmt::Debug, E: Error>(
    parsed: Result<T, E>,
    is_valid: impl Fn(&T) -> bool,
    expected: std::fmt::Arguments,
) -> Result<T, E> {
    match parsed {
        Ok(value) if is_valid(&value) => Ok(value),
        Ok(value) => {
            let value = format!("{value:?},").replace(".0,", ",").replace(".0]", "]");
            Err(E::custom(format_args!("must be {expected}, not {}", value.trim_end_matches(','))))
        }
        Err(_) => Err(E::custom(format_args!("must be {expected}"))),
    }
}

fn is_in_bounds<const MIN: i32, const MAX: i32>(value: &f64) -> bool {
    (f64::from(MIN)..=f64::from(MAX)).contains(value)
}

impl<'de, const MIN: i32, const MAX: i32> Deserialize<'de> for BoundedF32<MIN, MAX> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let expected = format_args!("a number from {MIN} to {MAX}");
        validate_value(f64::deserialize(deserializer), is_in_bounds::<MIN, MAX>, expected)
            .map(|value| Self(value as f32))
    }
}

impl<'de, const MIN: i32, const MAX: i32> Deserialize<'de> for BoundedU32<MIN, MAX> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let is_valid = |value: &f64| is_in_bounds::<MIN, MAX>(value) && value.fract() == 0.0;
        let expected = format_args!("a whole number from {MIN} to {MAX}");
        validate_value(f64::deserialize(deserializer), is_valid, expected)
            .map(|value| Self(value as u32))
    }
}

impl<'de, const MIN: i32, const MAX: i32> Deserialize<'de> for BoundedVec2<MIN, MAX> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let is_valid = |pair: &[f64; 2]| pair.iter().all(is_in_bounds::<MIN, MAX>);
        let expected = format_args!("[x, y], each from {MIN} to {MAX}");
        let [x, y] = validate_value(Deserialize::deserialize(deserializer), is_valid, expected)?;
        Ok(Self::new(x as f32, y as f32))
    }
}

impl<'de, const MIN: i32, const MAX: i32> Deserialize<'de> for BoundedRange<MIN, MAX> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let is_valid =
            |limits: &[f64; 2]| limits.iter().all(is_in_bounds::<MIN, MAX>) && limits.is_sorted();
        let expected = format_args!("[low, high], in that order and each from {MIN} to {MAX}");
        let [low, high] =
            validate_value(Deserialize::deserialize(deserializer), is_valid, expected)?;
        Ok(Self::new(low as f32, high as f32))
    }
}

impl<const MIN: i32, const MAX: i32> Serialize for BoundedF32<MIN, MAX> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        // Converted through a string, so that 0.05 is not written as 0.05000000074505806.
        serializer.serialize_f64(self.0.to_string().parse().unwrap_or(self.0.into()))
    }
}

impl<const MIN: i32, const MAX: i32> Serialize for BoundedVec2<MIN, MAX> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.0.to_array().map(BoundedF32::<MIN, MAX>).serialize(serializer)
    }
}

impl<const MIN: i32, const MAX: i32> Serialize for BoundedRange<MIN, MAX> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        [self.low, self.high].map(BoundedF32::<MIN, MAX>).serialize(serializer)
    }
}
