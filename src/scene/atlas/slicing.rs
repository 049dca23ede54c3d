//! Cutting an image into frames that have consecutive sprite ids.

use glam::{UVec2, uvec2};

use super::{Atlas, AtlasError, Image, Strip, check_frame_sizes};
use crate::scene::Rect;

/// How the frames of an animation lie in one image.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Layout {
    /// This many frames, left to right.
    Horizontal(u16),
    /// This many frames, top to bottom.
    Vertical(u16),
}

/// Equal cells in rows and columns, as in a tile set.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Grid {
    cell_size: UVec2,
    margin: u32,
    spacing: u32,
}

impl Grid {
    /// Cells of `cell_size` texels, with nothing around or between them.
    pub const fn new(cell_size: UVec2) -> Self {
        Self { cell_size, margin: 0, spacing: 0 }
    }

    /// Sets the texels before the first row and column.
    #[must_use]
    pub const fn margin(self, margin: u32) -> Self {
        Self { margin, ..self }
    }

    /// Sets the texels between cells.
    #[must_use]
    pub const fn spacing(self, spacing: u32) -> Self {
        Self { spacing, ..self }
    }
}

impl Atlas {
    /// Cuts an image into equal frames and adds them as an animation.
    pub fn add_strip(&mut self, image: &Image, layout: Layout) -> Result<Strip, AtlasError> {
        let counts = match layout {
            Layout::Horizontal(frame_count) => uvec2(frame_count.into(), 1),
            Layout::Vertical(frame_count) => uvec2(1, frame_count.into()),
        };
        if counts.min_element() == 0 || image.size() % counts != UVec2::ZERO {
            return Err(AtlasError::UnevenStrip { size: image.size(), layout });
        }
        self.add_grid(image, Grid::new(image.size() / counts))
    }

    /// Adds every whole cell of a grid, row by row. [`Strip::frame`] selects one, and
    /// [`Strip::part`] an animation.
    pub fn add_grid(
        &mut self,
        image: &Image,
        Grid { cell_size, margin, spacing }: Grid,
    ) -> Result<Strip, AtlasError> {
        check_frame_sizes([cell_size])?;
        let pitch = cell_size.saturating_add(UVec2::splat(spacing));
        let last_corner = image.size().checked_sub(cell_size.saturating_add(UVec2::splat(margin)));
        let counts = last_corner.map_or(UVec2::ZERO, |corner| corner / pitch + 1);
        let cells =
            (0..counts.y).flat_map(|row| (0..counts.x).map(move |column| uvec2(column, row)));
        self.add_crops(image, cells.map(|cell| (margin + cell * pitch, cell_size)))
    }

    /// Adds rectangles of an image, which are in texels, as the frames of one strip.
    pub fn add_rects(&mut self, image: &Image, rects: &[Rect]) -> Result<Strip, AtlasError> {
        // A negative coordinate wraps to one that is out of bounds.
        let to_texels = |point: glam::Vec2| point.round().as_ivec2().as_uvec2();
        self.add_crops(
            image,
            rects.iter().map(|rect| (to_texels(rect.min), rect.size().round().as_uvec2())),
        )
    }

    /// Each crop is a corner and a size.
    fn add_crops(
        &mut self,
        image: &Image,
        crops: impl Iterator<Item = (UVec2, UVec2)> + Clone,
    ) -> Result<Strip, AtlasError> {
        check_frame_sizes(crops.clone().map(|(_, size)| size))?;
        let crop = |(corner, size)| {
            image.crop(corner, size).ok_or(AtlasError::OutOfBounds {
                corner,
                size,
                bounds: image.size(),
            })
        };
        self.add_frames(&crops.map(crop).collect::<Result<Vec<Image>, _>>()?)
    }
}
