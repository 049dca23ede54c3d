//! The sprite sheet of the `sprites` scene: one row of square sprites.

use crate::Body;

pub const SPRITE_COUNT: u32 = 64;
pub const SPRITE_SIDE: u32 = 16;
pub const SHEET_WIDTH: u32 = SPRITE_COUNT * SPRITE_SIDE;

/// `SHEET_WIDTH` by `SPRITE_SIDE` texels, as sRGB with straight alpha.
pub fn generate_sheet_rgba() -> Vec<u8> {
    let compute_texel = |texel_index: u32| {
        let (sheet_x, y) = (texel_index % SHEET_WIDTH, texel_index / SHEET_WIDTH);
        let (index, x) = (sheet_x / SPRITE_SIDE, sheet_x % SPRITE_SIDE);
        let corner_distance = x.min(SPRITE_SIDE - 1 - x) + y.min(SPRITE_SIDE - 1 - y);
        let gray = 128 + ((x * (index % 8 + 1) + y * (index / 8 + 1)) % 16 * 8) as u8;
        if corner_distance < 6 { [0; 4] } else { [gray, gray, gray, 255] }
    };
    (0..SHEET_WIDTH * SPRITE_SIDE).flat_map(compute_texel).collect()
}

/// The left and right texture coordinates of a body's sprite.
#[inline]
pub fn compute_u_range(body_index: usize) -> [f32; 2] {
    let sprite_index = body_index as u32 % SPRITE_COUNT;
    [sprite_index, sprite_index + 1].map(|edge| edge as f32 / SPRITE_COUNT as f32)
}

#[inline]
pub fn compute_top_left(body: &Body) -> [f32; 2] {
    body.center().map(|coordinate| coordinate - SPRITE_SIDE as f32 / 2.0)
}
