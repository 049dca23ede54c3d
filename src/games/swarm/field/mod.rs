//! The grids through which enemies, weapons and currents interact. An enemy reads one cell of each,
//! so its cost does not depend on the number of its neighbours or of the ship's weapons.
//! The grids follow from the hashed state of the last few ticks, so they are not hashed.

mod flow;
mod grid;
mod impacts;
mod occupancy;

pub(super) use flow::FlowField;
pub(super) use impacts::Impacts;
pub(super) use occupancy::Occupancy;

use crate::{Rect, Vec2};

pub(super) const WORLD: Rect = Rect::sized(Vec2::new(3200.0, 2048.0));
const FINE_CELL_SIZE: usize = 8;
pub(super) const FLOW_CELL_SIZE: usize = 32;

/// The index of `position` in the grids of `Impacts` and `Occupancy`.
#[inline]
pub(super) fn find_fine_index(position: Vec2) -> u32 {
    grid::FineGrid::<()>::find_index(position)
}
