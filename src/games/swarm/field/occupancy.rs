use super::grid::{CoarseGrid, FineGrid};
use super::{FINE_CELL_SIZE, FLOW_CELL_SIZE};
use crate::Vec2;

type FineCounts = FineGrid<u16>;
type CoarseCounts = CoarseGrid<u32>;

const FINE_CELLS_PER_SIDE: usize = FLOW_CELL_SIZE / FINE_CELL_SIZE;
/// The nearest enemy is searched for in rings of this width.
const SEARCH_RING_WIDTH: f32 = 40.0;

/// The number of enemies in each cell, at two resolutions.
#[derive(Clone, Debug, Default)]
pub struct Occupancy {
    fine: FineCounts,
    pub(super) coarse: CoarseCounts,
}

impl Occupancy {
    pub fn rebuild_counts(&mut self, fine_indices: impl Iterator<Item = u32>) {
        self.fine.cells.fill(0);
        fine_indices.for_each(|index| {
            let count = &mut self.fine.cells[index as usize];
            *count = count.saturating_add(1);
        });
        self.coarse.cells.fill(0);
        for (row, fine_row) in self.fine.cells.chunks(FineCounts::COLUMN_COUNT).enumerate() {
            let coarse_row =
                &mut self.coarse.cells[row / FINE_CELLS_PER_SIDE * CoarseCounts::COLUMN_COUNT..];
            for (sum, counts) in
                coarse_row.iter_mut().zip(fine_row.as_chunks::<FINE_CELLS_PER_SIDE>().0)
            {
                *sum = counts.iter().fold(*sum, |sum, &count| sum.wrapping_add(count.into()));
            }
        }
    }

    /// The centre of the nearest occupied cell within `range` of `center`.
    pub fn find_nearest(&self, center: Vec2, range: f32) -> Option<Vec2> {
        (0..(range / SEARCH_RING_WIDTH) as u32).find_map(|ring_index| {
            let radius = ring_index as f32 * SEARCH_RING_WIDTH;
            let indices =
                FineCounts::find_spans(center, radius..radius + SEARCH_RING_WIDTH).flatten();
            let positions =
                indices.filter(|&index| self.fine.cells[index] > 0).map(FineCounts::compute_center);
            positions
                .min_by(|a, b| a.distance_squared(center).total_cmp(&b.distance_squared(center)))
        })
    }

    /// Makes a disc stop bullets.
    pub fn add_obstacle(&mut self, center: Vec2, radius: f32) {
        FineCounts::find_spans(center, 0.0..radius)
            .for_each(|span| self.fine.cells[span].fill(100));
    }

    pub fn count_in_disc(&self, center: Vec2, radius: f32) -> u32 {
        let counts =
            FineCounts::find_spans(center, 0.0..radius).flat_map(|span| &self.fine.cells[span]);
        counts.map(|&count| u32::from(count)).sum()
    }

    /// The count in the coarse cell at `position`.
    pub fn get_density(&self, position: Vec2) -> u32 {
        self.coarse.sample(position)
    }
}
