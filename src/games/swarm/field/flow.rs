//! The currents that gather the swarm into rivers, and the pressure that keeps it from collapsing.

use std::f32::consts::TAU;

use super::grid::CoarseGrid;
use super::{FLOW_CELL_SIZE, Occupancy, WORLD};
use crate::games::common::impl_hash_state;
use crate::{SeededRng, Vec2, vec2};

type FlowGrid = CoarseGrid<Flow>;
const COLUMN_COUNT: usize = FlowGrid::COLUMN_COUNT;
const ROW_COUNT: usize = FlowGrid::ROW_COUNT;

const WAVELENGTHS: [f32; 4] = [1700.0, 1300.0, 950.0, 620.0];
const WAVE_AMPLITUDES: [f32; 4] = [1.0, 0.9, 0.6, 0.25];
/// How strongly enemies are drawn to the zero contour of the waves, along which the current runs.
const RIVER_ATTRACTION: f32 = 0.9;
const WALL_MARGIN: f32 = 130.0;
/// Units per second for each unit of difference in the squared relative density.
const STIFFNESS: f32 = 34.0;
const MAX_PRESSURE_SPEED: f32 = 240.0;

#[derive(Clone, Copy, Debug, Default)]
pub struct Flow {
    /// At most about 1 long.
    pub current: Vec2,
    /// A velocity away from denser cells.
    pub pressure: Vec2,
    /// From 1 in an empty cell down to 0 in a packed one.
    pub mobility: f32,
}

#[derive(Clone, Copy, Debug)]
struct Wave {
    direction: Vec2,
    phase: f32,
    /// Radians per second.
    frequency: f32,
}

impl_hash_state!(Wave { direction, phase, frequency });

#[derive(Clone, Debug)]
pub struct FlowField {
    waves: [Wave; WAVELENGTHS.len()],
    grid: FlowGrid,
    pressures: CoarseGrid<f32>,
}

impl_hash_state!(FlowField { waves } except { grid, pressures });

impl FlowField {
    pub fn new(rng: &mut SeededRng) -> Self {
        let first_angle = rng.sample_range(0.0, TAU);
        let create_wave = |index| Wave {
            direction: Vec2::from_angle(
                first_angle + index as f32 * 1.1 + rng.sample_range(0.0, 0.4),
            ),
            phase: rng.sample_range(0.0, TAU),
            frequency: rng.sample_range(0.05, 0.12) * if index % 2 == 0 { 1.0 } else { -1.0 },
        };
        Self {
            waves: std::array::from_fn(create_wave),
            grid: CoarseGrid::default(),
            pressures: CoarseGrid::default(),
        }
    }

    #[inline]
    pub fn get(&self, position: Vec2) -> Flow {
        self.grid.sample(position)
    }

    pub fn update_pressure(&mut self, occupancy: &Occupancy, enemy_count: usize) {
        // A larger swarm packs more tightly, so that it always leaves gaps between its rivers.
        let rest_count = 2.0 + enemy_count as f32 / 7000.0;
        let counts = &occupancy.coarse.cells;
        visit_stencils(|index, neighbors| {
            let sum = 2 * counts[index] + neighbors.iter().map(|&index| counts[index]).sum::<u32>();
            let density = sum as f32 / (6.0 * rest_count);
            self.pressures.cells[index] = density * density;
        });
        let pressures = &self.pressures.cells;
        visit_stencils(|index, [left, right, above, below]| {
            let difference =
                vec2(pressures[left] - pressures[right], pressures[above] - pressures[below]);
            let flow = &mut self.grid.cells[index];
            flow.pressure = (difference * STIFFNESS).clamp_length_max(MAX_PRESSURE_SPEED);
            flow.mobility = (1.0 + 0.5 * pressures[index]).recip();
        });
    }

    /// The current is the curl of a sum of plane waves. Each wave is separable, so it needs one
    /// sine for each row and column rather than for each cell.
    pub fn update_currents(&mut self, seconds: f32) {
        let to_angle = |wave_index: usize, offset: Vec2| {
            self.waves[wave_index].direction.dot(offset)
                * (FLOW_CELL_SIZE as f32 * TAU / WAVELENGTHS[wave_index])
        };
        let column_phasors: [[Vec2; 4]; COLUMN_COUNT] = std::array::from_fn(|column| {
            std::array::from_fn(|wave_index| {
                Vec2::from_angle(to_angle(wave_index, Vec2::X * column as f32))
            })
        });
        for (row, cells) in self.grid.cells.chunks_mut(COLUMN_COUNT).enumerate() {
            let row_phasors: [Vec2; 4] = std::array::from_fn(|wave_index| {
                let Wave { phase, frequency, .. } = self.waves[wave_index];
                let angle =
                    to_angle(wave_index, Vec2::Y * row as f32) + phase + frequency * seconds;
                Vec2::from_angle(angle) * WAVE_AMPLITUDES[wave_index]
            });
            for (column, (cell, phasors)) in cells.iter_mut().zip(&column_phasors).enumerate() {
                let (mut height, mut gradient) = (0.0, Vec2::ZERO);
                for ((wave, row_phasor), &phasor) in self.waves.iter().zip(row_phasors).zip(phasors)
                {
                    let phasor = row_phasor.rotate(phasor);
                    (height, gradient) = (height + phasor.y, gradient + wave.direction * phasor.x);
                }
                let current = gradient.perp() - gradient * (height * RIVER_ATTRACTION);
                let center = FlowGrid::compute_center(row * COLUMN_COUNT + column);
                let wall_push =
                    (WORLD.hold(center, Vec2::splat(2.0 * WALL_MARGIN)) - center) / WALL_MARGIN;
                cell.current = current / (current.length() + 0.15) + wall_push * 1.6;
            }
        }
    }
}

/// Calls `visit` with each cell's index, and those to its left, right, top and bottom.
#[inline]
fn visit_stencils(mut visit: impl FnMut(usize, [usize; 4])) {
    for row in 0..ROW_COUNT {
        let [start, above, below] = [row, row.saturating_sub(1), (row + 1).min(ROW_COUNT - 1)]
            .map(|row| row * COLUMN_COUNT);
        for column in 0..COLUMN_COUNT {
            let (left, right) = (column.saturating_sub(1), (column + 1).min(COLUMN_COUNT - 1));
            visit(start + column, [start + left, start + right, above + column, below + column]);
        }
    }
}
