//! Text, in the built-in bitmap font or in a scalable one.

mod bitmap;
#[cfg(feature = "text")]
mod digits;
#[cfg(feature = "text")]
mod font;
#[cfg_attr(not(feature = "text"), allow(dead_code, reason = "only scalable fonts add glyphs"))]
mod glyph_cache;
mod placement;
#[cfg(feature = "text")]
mod rasterizer;
#[cfg(feature = "text")]
mod scalable;
#[cfg(feature = "text")]
mod shaper;
mod style;

#[cfg(feature = "text")]
pub use font::{Font, FontError};
pub(crate) use glyph_cache::{GlyphCache, GlyphLease};
pub use style::{Align, TextStyle};
