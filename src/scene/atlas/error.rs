use glam::UVec2;

use super::codec::MAX_IMAGE_SIDE;
use super::{Atlas, Layout, SheetError, Sprite};
use crate::scene::Insets;

/// Why an image could not be read or written.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ImageError {
    /// The bytes are not a complete image in a supported format.
    #[error("cannot decode the image: {0}")]
    Decode(String),
    /// The image is over 16,384 pixels on a side.
    #[error("the image is {}x{} pixels, and the maximum is {MAX_IMAGE_SIDE} a side", .0.x, .0.y)]
    TooLarge(UVec2),
    /// The writer failed, or the image is empty.
    #[error("cannot write the PNG: {0}")]
    Write(String),
}

/// Why an atlas could not be changed. It is left as it was.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum AtlasError {
    /// The image could not be read.
    #[error(transparent)]
    Image(#[from] ImageError),
    /// The sprite sheet's JSON could not be read.
    #[error(transparent)]
    Sheet(#[from] SheetError),
    /// A font could not be read. This lets `Game::load` use `?` on one.
    #[cfg(feature = "text")]
    #[error(transparent)]
    Font(#[from] crate::scene::FontError),
    /// The image is empty, or would not fit even in an empty atlas.
    #[error("a sprite must be 1 to {} pixels a side, and this one is {}x{}", Atlas::MAX_SPRITE_SIDE, .0.x, .0.y)]
    InvalidSize(UVec2),
    /// The image cannot be cut into that many equal frames.
    #[error("a {}x{} image does not divide evenly as {layout:?}", .size.x, .size.y)]
    UnevenStrip {
        /// The whole image's size.
        size: UVec2,
        /// The requested division.
        layout: Layout,
    },
    /// The list of frames is empty, or no cell of a grid fits in the image.
    #[error(
        "there are no frames to add: the list is empty, or the grid's first cell is outside the image"
    )]
    NoFrames,
    /// A rectangle extends past its image or sprite.
    #[error("the {}x{} rectangle at ({}, {}) extends past the {}x{} image", .size.x, .size.y, .corner.x, .corner.y, .bounds.x, .bounds.y)]
    OutOfBounds {
        /// The rectangle's top-left texel.
        corner: UVec2,
        /// The rectangle's size.
        size: UVec2,
        /// The size of the image or sprite.
        bounds: UVec2,
    },
    /// A panel's borders leave it no centre.
    #[error("{insets:?} leave no centre in a {}x{} image", .size.x, .size.y)]
    InvalidInsets {
        /// The image's size.
        size: UVec2,
        /// The requested borders.
        insets: Insets,
    },
    /// The sprite is built in, was removed, or belongs to another atlas.
    #[error("{0:?} is built in, was removed, or belongs to another atlas")]
    UnknownSprite(Sprite),
    /// An update would also change the sprite for the other code that added the same image.
    #[error(
        "{0:?} is shared, because its image was added more than once: use add_blank for a sprite to update"
    )]
    SharedSprite(Sprite),
    /// The sprite belongs to a render target, which cannot be updated from an image.
    #[error("{0:?} is a render target: change it with Scene::draw_to")]
    RenderTarget(Sprite),
    /// There is no space left, or no sprite id.
    #[error("the atlas is full: it holds 1 GiB of pages and {} sprites", Atlas::MAX_SPRITES)]
    Full,
}
