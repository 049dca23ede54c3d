//! Frames that have consecutive sprite ids.

use super::Sprite;

/// An animation in an [`Atlas`](super::Atlas). It loops at 10 frames a second until told otherwise.
///
/// ```
/// use quadcade::{Atlas, Color, Image, Layout, uvec2};
///
/// let sheet = Image::from_fn(uvec2(32, 8), |texel| Color::hsl(texel.x as f32 * 10.0, 1.0, 0.5));
/// let blast = Atlas::new().add_strip(&sheet, Layout::Horizontal(4))?.rate(20.0).once();
/// assert_eq!(blast.at(0.06), blast.frame(1));
/// assert_eq!(blast.at(9.0), blast.frame(3));
/// # Ok::<(), quadcade::AtlasError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Strip {
    first: Sprite,
    frame_count: u32,
    frames_per_second: f32,
    is_looping: bool,
}

impl Strip {
    pub(super) const fn new(first: Sprite, frame_count: u32) -> Self {
        Self { first, frame_count, frames_per_second: 10.0, is_looping: true }
    }

    /// Sets the speed.
    #[must_use]
    pub const fn rate(self, frames_per_second: f32) -> Self {
        Self { frames_per_second, ..self }
    }

    /// Stays on the last frame instead of looping.
    #[must_use]
    pub const fn once(self) -> Self {
        Self { is_looping: false, ..self }
    }

    /// Only `frame_count` frames, from `start`: one of several animations in a sheet.
    #[must_use]
    pub fn part(self, start: u16, frame_count: u16) -> Self {
        let start = u32::from(start).min(self.frame_count - 1);
        let frame_count = u32::from(frame_count).clamp(1, self.frame_count - start);
        Self { first: Sprite(self.first.0 + start), frame_count, ..self }
    }

    /// A frame by its index. Past the end, it wraps or stays as the strip plays.
    #[inline]
    pub fn frame(self, index: u32) -> Sprite {
        let frame_count = self.frame_count;
        let index = if self.is_looping { index % frame_count } else { index.min(frame_count - 1) };
        Sprite(self.first.0 + index)
    }

    /// Every frame, in order.
    pub fn frames(self) -> impl ExactSizeIterator<Item = Sprite> {
        self.ids().map(|id| Sprite(id as u32))
    }

    /// The frame that shows `seconds` after the start.
    pub fn at(self, seconds: f32) -> Sprite {
        self.frame((seconds * self.frames_per_second) as u32)
    }

    /// Seconds to play every frame once.
    pub fn duration(self) -> f32 {
        self.frame_count as f32 / self.frames_per_second
    }

    pub(super) fn is_looping(self) -> bool {
        self.is_looping
    }

    pub(super) fn ids(self) -> std::ops::Range<usize> {
        self.first.0 as usize..(self.first.0 + self.frame_count) as usize
    }
}

/// One solid frame: a placeholder until the images are loaded.
impl Default for Strip {
    fn default() -> Self {
        Self::new(Sprite::SOLID, 1)
    }
}
