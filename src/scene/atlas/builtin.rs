//! The sprites that every atlas starts with, with fixed ids so that a scene needs no atlas to
//! draw text and discs.

use font8x8::legacy::{BASIC_LEGACY, LATIN_LEGACY};
use glam::{UVec2, Vec2};

use super::{Image, Sprite};
use crate::scene::Color;

/// The side of a glyph in texels.
pub(in crate::scene) const GLYPH_SIDE: u32 = 8;

/// Eight rows from the top, the lowest bit leftmost.
type Bitmap = [u8; 8];

const REPLACEMENT: Bitmap = [0x7F, 0x41, 0x55, 0x49, 0x55, 0x41, 0x7F, 0x00];
const SYMBOLS: [(char, Bitmap); 5] = [
    ('←', [0x08, 0x0C, 0x7E, 0x7F, 0x7E, 0x0C, 0x08, 0x00]),
    ('→', [0x08, 0x18, 0x3F, 0x7F, 0x3F, 0x18, 0x08, 0x00]),
    ('↑', [0x08, 0x1C, 0x3E, 0x7F, 0x1C, 0x1C, 0x1C, 0x00]),
    ('↓', [0x1C, 0x1C, 0x1C, 0x7F, 0x3E, 0x1C, 0x08, 0x00]),
    ('♥', [0x36, 0x7F, 0x7F, 0x7F, 0x3E, 0x1C, 0x08, 0x00]),
];

const FIRST_ASCII: u32 = 2;
const FIRST_LATIN: u32 = FIRST_ASCII + 95;
const FIRST_SYMBOL: u32 = FIRST_LATIN + 96;
const FIRST_DISC: u32 = FIRST_SYMBOL + SYMBOLS.len() as u32;

/// Up to this diameter there is an anti-aliased disc for each whole one, so that none is resampled.
const MAX_DISC_DIAMETER: u32 = 64;
pub(super) const SPRITE_COUNT: u32 = FIRST_DISC + MAX_DISC_DIAMETER;

/// The images in sprite order.
pub(in crate::scene) fn create_images() -> impl Iterator<Item = Image> {
    let glyphs = std::iter::once(REPLACEMENT)
        .chain(BASIC_LEGACY[0x20..0x7F].iter().copied())
        .chain(LATIN_LEGACY)
        .chain(SYMBOLS.map(|(_, bitmap)| bitmap));
    let discs = 1..=MAX_DISC_DIAMETER;
    std::iter::once(create_solid_image())
        .chain(glyphs.map(create_glyph_image))
        .chain(discs.map(create_disc_image))
}

#[inline]
pub(in crate::scene) fn get_glyph_sprite(character: char) -> Sprite {
    Sprite(match character {
        ' '..='~' => FIRST_ASCII + (character as u32 - 0x20),
        '\u{A0}'..='ÿ' => FIRST_LATIN + (character as u32 - 0xA0),
        _ => match SYMBOLS.iter().position(|&(symbol, _)| symbol == character) {
            Some(index) => FIRST_SYMBOL + index as u32,
            None => FIRST_ASCII - 1,
        },
    })
}

pub(in crate::scene) fn has_glyph(character: char) -> bool {
    get_glyph_sprite(character).0 >= FIRST_ASCII
}

/// The disc of a diameter in whole pixels, if there is one.
#[inline]
pub(in crate::scene) fn get_disc_sprite(diameter: u32) -> Option<Sprite> {
    (1..=MAX_DISC_DIAMETER).contains(&diameter).then(|| Sprite(FIRST_DISC + diameter - 1))
}

/// A white square in a transparent margin as wide as itself, which `compute_box_texel` in the shader relies on.
fn create_solid_image() -> Image {
    const SIDE: u32 = 8;
    Image::from_fn(UVec2::splat(3 * SIDE), |position| match position / SIDE {
        UVec2::ONE => Color::WHITE,
        _ => Color::TRANSPARENT,
    })
}

fn create_glyph_image(rows: Bitmap) -> Image {
    Image::from_fn(UVec2::splat(GLYPH_SIDE), |position| {
        match rows[position.y as usize] >> position.x & 1 {
            0 => Color::TRANSPARENT,
            _ => Color::WHITE,
        }
    })
}

fn create_disc_image(diameter: u32) -> Image {
    let radius = diameter as f32 * 0.5;
    Image::from_fn(UVec2::splat(diameter), |position| {
        let distance = (position.as_vec2() + 0.5).distance(Vec2::splat(radius));
        Color::WHITE.alpha(radius + 0.5 - distance)
    })
}
