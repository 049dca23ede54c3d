use std::ops::Range;

use super::FINE_CELL_SIZE;
use super::grid::FineGrid;
use crate::Vec2;

type ImpactGrid = FineGrid<Impact>;

/// A lattice with this spacing has a point in every cell, at any angle.
const LATTICE_SPACING: f32 = FINE_CELL_SIZE as f32 * 0.7;

/// What an enemy receives in one tick.
#[derive(Clone, Copy, Debug, Default)]
pub struct Impact {
    pub damage: f32,
    /// A change of velocity.
    pub impulse: Vec2,
}

#[derive(Clone, Debug)]
pub struct Impacts {
    grid: ImpactGrid,
    /// Most ticks touch a small part of the grid.
    written_spans: Vec<Range<usize>>,
}

impl Impacts {
    pub fn new() -> Self {
        Self { grid: ImpactGrid::default(), written_spans: Vec::with_capacity(8192) }
    }

    pub fn clear(&mut self) {
        for span in self.written_spans.drain(..) {
            self.grid.cells[span].fill(Impact::default());
        }
    }

    #[inline]
    pub fn get(&self, fine_index: u32) -> Impact {
        self.grid.get(fine_index)
    }

    pub fn find_max_damage(&self, center: Vec2, radius: f32) -> f32 {
        let cells =
            ImpactGrid::find_spans(center, 0.0..radius).flat_map(|span| &self.grid.cells[span]);
        cells.map(|impact| impact.damage).fold(0.0, f32::max)
    }

    /// `radial_impulse.x` points away from `center`, and its `y` clockwise.
    pub fn add_ring(&mut self, center: Vec2, radii: Range<f32>, damage: f32, radial_impulse: Vec2) {
        for span in ImpactGrid::find_spans(center, radii) {
            for (index, cell) in span.clone().zip(&mut self.grid.cells[span.clone()]) {
                let direction = (ImpactGrid::compute_center(index) - center).normalize_or_zero();
                cell.damage += damage;
                cell.impulse += direction.rotate(radial_impulse);
            }
            self.written_spans.push(span);
        }
    }

    /// Raises the damage within `half_width` of a segment to at least `damage`.
    pub fn add_beam(&mut self, from: Vec2, to: Vec2, half_width: f32, damage: f32) {
        let (direction, length) = (to - from).normalize_and_length();
        let side_count = (half_width / LATTICE_SPACING) as i32;
        for along in 0..=(length / LATTICE_SPACING) as i32 {
            for across in -side_count..=side_count {
                let offset =
                    direction.rotate(Vec2::new(along as f32, across as f32) * LATTICE_SPACING);
                let index = ImpactGrid::find_index(from + offset) as usize;
                self.grid.cells[index].damage = self.grid.cells[index].damage.max(damage);
                self.written_spans.push(index..index + 1);
            }
        }
    }
}
