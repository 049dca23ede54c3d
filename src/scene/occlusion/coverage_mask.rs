//! One bit for each pixel that an opaque quad covers, and a tile summary that answers most queries.

use std::ops::Range;

use glam::{IVec2, UVec2, ivec2};

use super::pixel_rect::PixelRect;

const PIXELS_PER_WORD: usize = 64;
const TILE_SIDE: usize = 8;

/// Whether a square of `side` tiles, with its top-left corner at `tile`, is covered.
#[derive(Clone, Copy)]
pub(super) struct TileQuery {
    pub tile: i32,
    pub side: i32,
}

#[derive(Debug, Default)]
pub(super) struct CoverageMask {
    /// Columns 64 pixels wide, one word a row, so that the rows of a box are contiguous.
    covered: Vec<u64>,
    row_count: usize,
    /// For each tile, the side in tiles of the largest covered square that starts there.
    square_sides: Vec<u16>,
    tile_columns: usize,
}

impl CoverageMask {
    pub(super) fn reset(&mut self, size: UVec2) {
        let column_count = (size.x as usize).div_ceil(PIXELS_PER_WORD);
        self.row_count = (size.y as usize).next_multiple_of(TILE_SIDE);
        self.covered.clear();
        self.covered.resize(column_count * self.row_count, 0);
        // Padding outside the target is never visible, so it counts as covered.
        let padded = ivec2((column_count * PIXELS_PER_WORD) as i32, self.row_count as i32);
        self.mark_covered(PixelRect { min: ivec2(size.x as i32, 0), max: padded });
        self.mark_covered(PixelRect { min: ivec2(0, size.y as i32), max: padded });

        self.tile_columns = column_count * PIXELS_PER_WORD / TILE_SIDE + 1;
        self.square_sides.clear();
        self.square_sides.resize(self.tile_columns * (self.row_count / TILE_SIDE + 1), u16::MAX);
    }

    #[inline(always)]
    pub(super) fn mark_covered(&mut self, rect: PixelRect) {
        for column in iter_columns(rect, self.row_count) {
            self.covered[column.words].iter_mut().for_each(|word| *word |= column.bits);
        }
    }

    #[inline(always)]
    pub(super) fn is_covered(&self, rect: PixelRect) -> bool {
        iter_columns(rect, self.row_count).all(|MaskColumn { words, bits, .. }| {
            self.covered[words].iter().fold(bits, |common, word| common & word) == bits
        })
    }

    /// The bounds of the pixels in `rect` that are not covered.
    #[inline(always)]
    pub(super) fn find_uncovered_bounds(&self, rect: PixelRect) -> Option<PixelRect> {
        let mut uncovered = PixelRect { min: IVec2::MAX, max: IVec2::MIN };
        for MaskColumn { left, words, bits } in iter_columns(rect, self.row_count) {
            let words = &self.covered[words];
            let columns = bits & !words.iter().fold(bits, |common, word| common & word);
            if columns != 0 {
                let is_full = |word: &&u64| **word & bits == bits;
                let above = words.iter().take_while(is_full).count() as i32;
                let below = words.iter().rev().take_while(is_full).count() as i32;
                let right = left + (u64::BITS - columns.leading_zeros()) as i32;
                uncovered.min = uncovered
                    .min
                    .min(ivec2(left + columns.trailing_zeros() as i32, rect.min.y + above));
                uncovered.max = uncovered.max.max(ivec2(right, rect.max.y - below));
            }
        }
        (!uncovered.is_empty()).then_some(uncovered)
    }

    /// Whether `is_visible` is true for any uncovered pixel of `rect`.
    #[inline(always)]
    pub(super) fn has_visible_pixel(
        &self,
        rect: PixelRect,
        is_visible: impl Fn(IVec2) -> bool,
    ) -> bool {
        iter_columns(rect, self.row_count).any(|MaskColumn { left, words, bits }| {
            let mut rows = self.covered[words].iter().zip(rect.min.y..);
            rows.any(|(word, y)| {
                iter_set_bits(bits & !word).any(|bit| is_visible(ivec2(left + bit as i32, y)))
            })
        })
    }

    /// Marks each uncovered pixel of `rect` for which `is_opaque` is true.
    #[inline(always)]
    pub(super) fn mark_opaque_pixels(
        &mut self,
        rect: PixelRect,
        mut is_opaque: impl FnMut(IVec2) -> bool,
    ) {
        for MaskColumn { left, words, bits } in iter_columns(rect, self.row_count) {
            for (word, y) in self.covered[words].iter_mut().zip(rect.min.y..) {
                for bit in iter_set_bits(bits & !*word) {
                    *word |= u64::from(is_opaque(ivec2(left + bit as i32, y))) << bit;
                }
            }
        }
    }

    /// Recomputes `square_sides` from `covered`.
    pub(super) fn update_summary(&mut self) {
        let columns = self.tile_columns;
        for row in (0..self.row_count / TILE_SIDE).rev() {
            for (column, words) in self.covered.chunks_exact(self.row_count).enumerate().rev() {
                let common =
                    words[row * TILE_SIDE..][..TILE_SIDE].iter().fold(!0, |all, word| all & word);
                for (offset, byte) in common.to_le_bytes().into_iter().enumerate().rev() {
                    let tile = row * columns + column * (PIXELS_PER_WORD / TILE_SIDE) + offset;
                    let [right, below, across] =
                        [1, columns, columns + 1].map(|step| self.square_sides[tile + step]);
                    let side = right.min(below).min(across).saturating_add(1);
                    self.square_sides[tile] = if byte == u8::MAX { side } else { 0 };
                }
            }
        }
    }

    #[inline(always)]
    pub(super) fn build_tile_query(&self, rect: PixelRect) -> TileQuery {
        let tile = rect.min >> TILE_SIDE.ilog2();
        let tiles = ((rect.max + (TILE_SIDE as i32 - 1)) >> TILE_SIDE.ilog2()) - tile;
        TileQuery { tile: tile.y * self.tile_columns as i32 + tile.x, side: tiles.x.max(tiles.y) }
    }

    /// As of the last `update_summary`.
    #[inline(always)]
    pub(super) fn is_query_covered(&self, query: TileQuery) -> bool {
        i32::from(self.square_sides[query.tile as usize]) >= query.side
    }
}

/// The indices of the set bits, lowest first.
#[inline(always)]
pub(super) fn iter_set_bits(mut bits: u64) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        let index = bits.lowest_one()?;
        bits &= bits - 1;
        Some(index)
    })
}

/// The part of a rectangle inside one 64-pixel column.
struct MaskColumn {
    left: i32,
    words: Range<usize>,
    bits: u64,
}

#[inline(always)]
fn iter_columns(rect: PixelRect, row_count: usize) -> impl Iterator<Item = MaskColumn> {
    let (left, right) = (rect.min.x as usize, rect.max.x as usize);
    let end = if rect.is_empty() { 0 } else { right.div_ceil(PIXELS_PER_WORD) };
    (left / PIXELS_PER_WORD..end).map(move |column| {
        let from_left = u64::MAX << left.saturating_sub(column * PIXELS_PER_WORD);
        let to_right = u64::MAX >> ((column + 1) * PIXELS_PER_WORD).saturating_sub(right);
        let words =
            column * row_count + rect.min.y as usize..column * row_count + rect.max.y as usize;
        MaskColumn { left: (column * PIXELS_PER_WORD) as i32, words, bits: from_left & to_right }
    })
}
