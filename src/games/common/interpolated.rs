use glam::FloatExt;

use crate::{HashState, StateHasher, Vec2};

/// A value at the current and previous ticks, for interpolated drawing.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Interpolated<T> {
    pub current: T,
    pub previous: T,
}

impl<T: HashState> HashState for Interpolated<T> {
    fn write_state(&self, hasher: &mut StateHasher) {
        let Self { current, previous } = self;
        hasher.write(current).write(previous);
    }
}

impl<T: Copy> Interpolated<T> {
    pub const fn new(value: T) -> Self {
        Self { current: value, previous: value }
    }

    /// Call once per tick, even if the value is unchanged.
    pub fn set(&mut self, value: T) {
        self.previous = std::mem::replace(&mut self.current, value);
    }
}

impl Interpolated<Vec2> {
    pub fn interpolate(self, interpolation_factor: f32) -> Vec2 {
        self.previous.lerp(self.current, interpolation_factor)
    }
}

impl Interpolated<f32> {
    pub fn interpolate(self, interpolation_factor: f32) -> f32 {
        FloatExt::lerp(self.previous, self.current, interpolation_factor)
    }
}
