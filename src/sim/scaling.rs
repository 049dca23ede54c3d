use serde::{Deserialize, Serialize};

use crate::scene::{Camera, Rect, View};

/// How the arena is mapped to the window.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Scaling {
    /// As large as fits, with bars on two sides.
    #[default]
    Letterbox,
    /// The largest whole multiple that fits, for pixel art. A window smaller than the arena is
    /// letterboxed.
    Integer,
    /// At the scale of `Letterbox`, without bars: the area beyond the arena is visible.
    /// [`View::visible`] has its bounds.
    Fill,
    /// Each axis is scaled to the window, which distorts the image.
    Stretch,
}

impl Scaling {
    /// The view that shows `arena` in a target of `pixels`.
    pub fn create_view(self, arena: Rect, pixels: Rect) -> View {
        let fitted = View::fit(arena, pixels);
        match self {
            Self::Integer if fitted.scale() >= 1.0 => {
                let size = (arena.size() * fitted.scale().floor()).ceil();
                let viewport = Rect::new((pixels.center() - size * 0.5).floor(), size);
                View::stretch(Rect::new(arena.min, size / fitted.scale().floor()), viewport)
            }
            Self::Letterbox | Self::Integer => fitted,
            Self::Fill => View::stretch(Rect::sized(pixels.size()), pixels)
                .through(Camera { center: arena.center(), zoom: fitted.scale() }),
            Self::Stretch => View::stretch(arena, pixels),
        }
    }
}
