//! A uniform grid. Each rectangle is in the one cell that contains its `min` corner, and cells are
//! stored in row-major order, so the candidates in one row are one range of slots.

use std::ops::Range;

use glam::Vec2;

use crate::scene::Rect;

/// Adding 2^23 to a smaller non-negative `f32` leaves its rounded value in the mantissa bits.
const UNSIGNED_ROUNDING_BIAS: f32 = (1 << 23) as f32;

/// The cells along one axis.
#[derive(Clone, Copy, Default)]
pub(super) struct GridAxis {
    origin: f32,
    cells_per_unit: f32,
    last_cell: f32,
    /// An upper bound of the exact size of every rectangle.
    max_size: f32,
}

impl GridAxis {
    /// `extent` is the distance between the centres of the first and the last cell.
    pub(super) fn new(origin: f32, extent: f64, cell_count: u32, max_size: f32) -> Self {
        let last_cell = (cell_count - 1) as f32;
        let cells_per_unit = if cell_count > 1 { f64::from(last_cell) / extent } else { 0.0 };
        let cells_per_unit = (cells_per_unit as f32).min(f32::MAX);
        Self { origin, cells_per_unit, last_cell, max_size: max_size.next_up() }
    }

    #[inline(always)]
    pub(super) fn cell_count(self) -> usize {
        self.last_cell as usize + 1
    }

    /// Infinite if there is only one cell.
    pub(super) fn cell_size(self) -> f64 {
        f64::from(self.cells_per_unit).recip()
    }

    /// This is monotonic, so rounding errors never exclude a candidate. NaN maps to cell 0.
    #[inline(always)]
    pub(super) fn find_cell(self, coordinate: f32) -> u32 {
        // Unlike `clamp` and `as`, each of these lines is one SIMD instruction.
        let cell = (coordinate - self.origin) * self.cells_per_unit;
        let cell = if cell > 0.0 { cell } else { 0.0 };
        let cell = if cell < self.last_cell { cell } else { self.last_cell };
        (cell + UNSIGNED_ROUNDING_BIAS).to_bits() - UNSIGNED_ROUNDING_BIAS.to_bits()
    }

    /// The cells that can hold a rectangle that overlaps `min..=max`.
    #[inline(always)]
    pub(super) fn find_candidate_cells(self, min: f32, max: f32) -> Range<usize> {
        self.find_cell(min - self.max_size) as usize..self.find_cell(max) as usize + 1
    }
}

#[derive(Clone, Copy, Default)]
pub(super) struct Leaf {
    pub x: GridAxis,
    pub y: GridAxis,
    pub column_count: u32,
    /// The index of the first cell in `Tree::cell_starts`.
    pub first_cell: usize,
}

impl Leaf {
    pub(super) fn new([x, y]: [GridAxis; 2], first_cell: usize) -> Self {
        Self { x, y, column_count: x.cell_count() as u32, first_cell }
    }

    pub(super) fn cell_count(&self) -> usize {
        self.x.cell_count() * self.y.cell_count()
    }

    /// The cell that contains `point`, relative to `first_cell`.
    #[inline(always)]
    pub(super) fn find_cell(&self, point: Vec2) -> u32 {
        self.y.find_cell(point.y) * self.column_count + self.x.find_cell(point.x)
    }

    /// The cells that can hold a rectangle that overlaps `rect`.
    #[inline(always)]
    pub(super) fn find_candidate_cells(&self, rect: Rect) -> CellWindow {
        CellWindow {
            rows: self.y.find_candidate_cells(rect.min.y, rect.max.y),
            columns: self.x.find_candidate_cells(rect.min.x, rect.max.x),
            row_stride: self.column_count as usize,
            first_cell: self.first_cell,
        }
    }
}

/// A rectangular block of a leaf's cells.
#[derive(Default)]
pub(super) struct CellWindow {
    pub rows: Range<usize>,
    columns: Range<usize>,
    row_stride: usize,
    first_cell: usize,
}

impl CellWindow {
    /// Removes the first row, and returns its slots.
    #[inline(always)]
    pub(super) fn pop_row(&mut self, cell_starts: &[u32]) -> Option<Range<usize>> {
        let row_start = self.first_cell + self.rows.next()? * self.row_stride;
        let get_slot = |column: usize| cell_starts[row_start + column] as usize;
        Some(get_slot(self.columns.start)..get_slot(self.columns.end))
    }
}
