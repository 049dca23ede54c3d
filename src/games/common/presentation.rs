//! What a game tells the arcade about how to show it. None of it affects a world's state.

use super::palette;
use crate::{Color, Image, Quad, Rect, Vec2};

/// The parameters of a game's neon look.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Theme {
    /// The colours of the nebula. The grid has the first.
    pub colors: [Color; 2],
    pub grid_spacing: f32,
    /// The grid starts at its top-left corner. With `None`, it is unbounded.
    pub grid_bounds: Option<Rect>,
    /// The width of the player's trail, which may be 0.
    pub trail_width: f32,
}

impl Default for Theme {
    fn default() -> Self {
        Self {
            colors: [palette::BLUE, palette::MAGENTA],
            grid_spacing: 40.0,
            grid_bounds: None,
            trail_width: 0.0,
        }
    }
}

/// How an arena fills a window of another shape.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Framing {
    /// With bars.
    Letterbox,
    /// By showing more of the world.
    Expand,
    /// By cropping the arena around the player.
    Cover,
}

/// A destroyed object, which the effects shatter into its own pixels.
#[derive(Clone, Copy, Debug)]
pub struct Debris {
    /// Its position, size, angle and tint.
    pub quad: Quad,
    /// `None` for a solid box.
    pub image: Option<&'static Image>,
    /// Added to each fragment's own, in units per second.
    pub velocity: Vec2,
}

impl Debris {
    pub fn new(quad: Quad, image: Option<&'static Image>) -> Self {
        Self { quad, image, velocity: Vec2::ZERO }
    }
}
