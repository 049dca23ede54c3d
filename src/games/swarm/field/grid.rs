use std::fmt;
use std::ops::Range;

use super::{FINE_CELL_SIZE, FLOW_CELL_SIZE, WORLD};
use crate::games::common::math::ROUNDING_BIAS;
use crate::{Vec2, vec2};

/// A value for each square of `CELL_SIZE` units in the world, in rows. `LEN` is their number, as a
/// constant so that lookups need no bounds check and a loop over enemies vectorises.
#[derive(Clone)]
pub(super) struct Grid<T, const CELL_SIZE: usize, const LEN: usize> {
    pub cells: Box<[T; LEN]>,
}

pub(super) type FineGrid<T> = Grid<T, FINE_CELL_SIZE, { count_cells(FINE_CELL_SIZE) }>;
pub(super) type CoarseGrid<T> = Grid<T, FLOW_CELL_SIZE, { count_cells(FLOW_CELL_SIZE) }>;

const fn count_cells(cell_size: usize) -> usize {
    (WORLD.max.x as usize / cell_size) * (WORLD.max.y as usize / cell_size)
}

impl<T: Clone + Default + fmt::Debug, const CELL_SIZE: usize, const LEN: usize> Default
    for Grid<T, CELL_SIZE, LEN>
{
    fn default() -> Self {
        Self { cells: vec![T::default(); LEN].try_into().expect("the vector has LEN elements") }
    }
}

impl<T, const CELL_SIZE: usize, const LEN: usize> fmt::Debug for Grid<T, CELL_SIZE, LEN> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.debug_struct("Grid").finish_non_exhaustive()
    }
}

impl<T: Copy, const CELL_SIZE: usize, const LEN: usize> Grid<T, CELL_SIZE, LEN> {
    pub(super) const COLUMN_COUNT: usize = WORLD.max.x as usize / CELL_SIZE;
    pub(super) const ROW_COUNT: usize = WORLD.max.y as usize / CELL_SIZE;
    const SCALE: f32 = 1.0 / CELL_SIZE as f32;

    #[inline(always)]
    pub(super) fn get(&self, index: u32) -> T {
        self.cells[index.min(LEN as u32 - 1) as usize]
    }

    #[inline(always)]
    pub(super) fn sample(&self, position: Vec2) -> T {
        self.get(Self::find_index(position))
    }

    /// The index of the cell that is nearest to `position`.
    #[inline]
    pub(super) fn find_index(position: Vec2) -> u32 {
        let max_cell = vec2(Self::COLUMN_COUNT as f32, Self::ROW_COUNT as f32) - 1.0;
        let cell = (position * Self::SCALE - 0.5).max(Vec2::ZERO).min(max_cell);
        // Unlike a cast, this rounding vectorises.
        let [column, row] =
            (cell + ROUNDING_BIAS).to_array().map(|biased| biased.to_bits() & 0xFFFF);
        row.wrapping_mul(Self::COLUMN_COUNT as u32).wrapping_add(column)
    }

    #[inline]
    pub(super) fn compute_center(index: usize) -> Vec2 {
        let (column, row) = (index % Self::COLUMN_COUNT, index / Self::COLUMN_COUNT);
        (vec2(column as f32, row as f32) + 0.5) * CELL_SIZE as f32
    }

    /// The runs of cells whose centres are at one of `radii` from `center`.
    pub(super) fn find_spans(
        center: Vec2,
        radii: Range<f32>,
    ) -> impl Iterator<Item = Range<usize>> {
        let to_boundary =
            |coordinate: f32, count| ((coordinate * Self::SCALE + 0.5) as usize).min(count);
        let [top, bottom] =
            [-radii.end, radii.end].map(|offset| to_boundary(center.y + offset, Self::ROW_COUNT));
        (top..bottom).flat_map(move |row| {
            let height = (row as f32 + 0.5) * CELL_SIZE as f32 - center.y;
            let [inner, outer] = [radii.start.max(0.0), radii.end]
                .map(|radius| (radius * radius - height * height).max(0.0).sqrt());
            let [start, hole_start, hole_end, end] = [-outer, -inner, inner, outer].map(|offset| {
                row * Self::COLUMN_COUNT + to_boundary(center.x + offset, Self::COLUMN_COUNT)
            });
            [start..hole_start, hole_end..end]
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    type TestGrid = CoarseGrid<u8>;

    #[test]
    fn find_spans_covers_exactly_the_ring() {
        for (center, radii) in
            [(vec2(701.0, 333.0), 90.0..260.0), (vec2(-5.0, 2040.0), -20.0..131.0)]
        {
            let actual: Vec<usize> =
                TestGrid::find_spans(center, radii.clone()).flatten().collect();
            let is_inside =
                |&index: &usize| radii.contains(&TestGrid::compute_center(index).distance(center));
            let expected: Vec<usize> =
                (0..TestGrid::default().cells.len()).filter(is_inside).collect();
            assert_eq!(actual, expected);
        }
    }
}
