use glam::{UVec2, uvec2};

use crate::scene::Color;

/// How a sprite is sampled when it is drawn at another size or angle.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Filter {
    /// The nearest texel, never blended. For pixel art at its own size or larger, and the fastest.
    #[default]
    Nearest,
    /// Blended between texels and between mip levels. For photographs and painted art.
    Linear,
    /// Square texels with anti-aliased edges, and mip levels when reduced. For pixel art that is
    /// rotated or zoomed out.
    Sharp,
}

/// An image in memory: sRGB with straight alpha, row by row from the top.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Image {
    size: UVec2,
    pixels: Vec<Color>,
    filter: Filter,
}

impl Image {
    /// Sets each pixel to what `paint` returns for its column and row.
    pub fn from_fn(size: UVec2, mut paint: impl FnMut(UVec2) -> Color) -> Self {
        let mut pixels = Vec::with_capacity(size.x as usize * size.y as usize);
        for y in 0..size.y {
            pixels.extend((0..size.x).map(|x| paint(uvec2(x, y))));
        }
        Self::from_pixels(size, pixels)
    }

    /// `pixels` must have one element for each pixel of `size`.
    pub(super) fn from_pixels(size: UVec2, pixels: Vec<Color>) -> Self {
        Self { size, pixels, filter: Filter::default() }
    }

    /// Sets the filter of the sprites that are made from this image.
    #[must_use]
    pub fn with_filter(self, filter: Filter) -> Self {
        Self { filter, ..self }
    }

    /// The filter of the sprites that are made from this image.
    pub fn filter(&self) -> Filter {
        self.filter
    }

    /// A copy of a rectangle, with the same filter. `None` if it extends past the image.
    pub fn crop(&self, corner: UVec2, size: UVec2) -> Option<Self> {
        let is_inside = corner.checked_add(size)?.cmple(self.size).all();
        is_inside.then(|| {
            Self::from_fn(size, |offset| self.pixels[self.to_index(corner + offset)])
                .with_filter(self.filter)
        })
    }

    /// Width and height in pixels.
    pub fn size(&self) -> UVec2 {
        self.size
    }

    /// The pixel at a column and row, if the image has one there.
    #[inline]
    pub fn pixel(&self, position: UVec2) -> Option<Color> {
        position.cmplt(self.size).all().then(|| self.pixels[self.to_index(position)])
    }

    /// Every pixel, row by row.
    pub fn pixels(&self) -> &[Color] {
        &self.pixels
    }

    /// Every pixel, row by row, to change.
    pub fn pixels_mut(&mut self) -> &mut [Color] {
        &mut self.pixels
    }

    /// The pixels as red, green, blue and alpha bytes.
    pub fn bytes(&self) -> &[u8] {
        bytemuck::cast_slice(&self.pixels)
    }

    #[inline]
    fn to_index(&self, position: UVec2) -> usize {
        position.y as usize * self.size.x as usize + position.x as usize
    }
}

// As one slice, which is several times as fast as a word at a time.
impl std::hash::Hash for Image {
    fn hash<H: std::hash::Hasher>(&self, hasher: &mut H) {
        (self.size, self.filter, self.bytes()).hash(hasher);
    }
}
