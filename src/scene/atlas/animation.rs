use std::sync::Arc;

use super::{Sprite, Strip};

#[derive(Clone, Copy, Debug, PartialEq)]
struct TimedFrame {
    sprite: Sprite,
    end_seconds: f32,
}

/// A sequence of sprites, each with its own duration. It loops until told otherwise, and is cheap
/// to clone.
///
/// ```
/// use quadcade::{Animation, Atlas, Filter, uvec2};
///
/// let mut atlas = Atlas::new();
/// let open = atlas.add_blank(uvec2(8, 8), Filter::Nearest)?;
/// let closed = atlas.add_blank(uvec2(8, 8), Filter::Nearest)?;
/// let blink = Animation::new([(open, 2.0), (closed, 0.25)]);
/// assert_eq!([1.9, 2.1, 2.3].map(|seconds| blink.at(seconds)), [open, closed, open]);
/// # Ok::<(), quadcade::AtlasError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Animation {
    frames: Arc<[TimedFrame]>,
    /// `None` loops for ever.
    play_count: Option<u32>,
}

impl Animation {
    /// From each frame's sprite and its duration in seconds. With no frames it shows a solid fill.
    pub fn new(frames: impl IntoIterator<Item = (Sprite, f32)>) -> Self {
        let mut end_seconds = 0.0;
        let frames = frames.into_iter().map(|(sprite, seconds)| {
            end_seconds += f64::from(seconds.max(0.0));
            TimedFrame { sprite, end_seconds: end_seconds as f32 }
        });
        Self { frames: frames.collect(), play_count: None }
    }

    /// Stays on the last frame instead of looping.
    #[must_use]
    pub fn once(self) -> Self {
        self.repeat(1)
    }

    /// Plays `play_count` times, and then stays on the last frame.
    #[must_use]
    pub fn repeat(self, play_count: u32) -> Self {
        Self { play_count: Some(play_count), ..self }
    }

    /// The frame that shows `seconds` after the start.
    pub fn at(&self, seconds: f32) -> Sprite {
        let (seconds, duration) = (seconds.max(0.0), self.duration());
        let is_finished = self.play_count.is_some_and(|count| seconds >= duration * count as f32);
        let offset = if is_finished { duration } else { seconds % duration };
        let index = self.frames.partition_point(|frame| frame.end_seconds <= offset);
        self.frames.get(index).or(self.frames.last()).map_or(Sprite::SOLID, |frame| frame.sprite)
    }

    /// Seconds to play every frame once.
    pub fn duration(&self) -> f32 {
        self.frames.last().map_or(0.0, |frame| frame.end_seconds)
    }
}

impl From<Strip> for Animation {
    fn from(strip: Strip) -> Self {
        let frame_seconds = strip.duration() / strip.frames().len() as f32;
        let animation = Self::new(strip.frames().map(|sprite| (sprite, frame_seconds)));
        if strip.is_looping() { animation } else { animation.once() }
    }
}
