use glam::IVec2;
use serde::{Deserialize, Serialize};

use super::bonus::BonusRules;
use crate::Vec2;
use crate::games::{BoundedF32, BoundedU32, GameDescription};

pub(super) const MAX_SIDE_CELL_COUNT: i32 = 100;

/// The default is the classic preset. It must not change: replays that omit a rule depend on it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Rules {
    /// Whether it has the neon look, rather than the original's.
    pub neon: bool,
    /// The board's side length.
    pub board: BoundedF32<200, 4096>,
    /// Cells along each side.
    pub cells: BoundedU32<5, MAX_SIDE_CELL_COUNT>,
    /// Ticks between moves at the start.
    pub move_ticks: BoundedU32<1, 600>,
    /// Whether the slug is drawn sliding between cells.
    pub glide: bool,
    /// Seconds counted down at the start and after a pause.
    pub countdown: BoundedF32<0, 10>,
    /// A speed that increases with length.
    pub quicken: Option<SpeedupRules>,
    /// A golden snack that expires.
    pub bonus: Option<BonusRules>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct SpeedupRules {
    /// Cells of growth that shorten the move interval by one tick.
    pub every: BoundedU32<1, 1000>,
    /// The minimum ticks between moves.
    pub fastest: BoundedU32<1, 600>,
}

impl Default for SpeedupRules {
    fn default() -> Self {
        Self { every: BoundedU32(7), fastest: BoundedU32(5) }
    }
}

impl Default for Rules {
    fn default() -> Self {
        Self {
            board: BoundedF32(600.0),
            cells: BoundedU32(16),
            move_ticks: BoundedU32(12),
            glide: false,
            neon: false,
            countdown: BoundedF32(0.0),
            quicken: None,
            bonus: None,
        }
    }
}

impl Rules {
    pub fn arcade() -> Self {
        Self {
            move_ticks: BoundedU32(11),
            glide: true,
            neon: true,
            countdown: BoundedF32(1.5),
            quicken: Some(SpeedupRules::default()),
            bonus: Some(BonusRules::default()),
            ..Self::default()
        }
    }

    pub fn description(&self) -> GameDescription {
        GameDescription {
            goal: match self.bonus {
                Some(_) => "Eat, and mind the walls and your tail.\nGolden snacks do not wait.",
                None => "Eat until you fill the board.\nMind the walls and your tail.",
            },
            controls: "←↑↓→: turn",
        }
    }

    pub fn cell_size(&self) -> f32 {
        *self.board / *self.cells as f32
    }

    /// Rounded down, as in the original.
    pub fn cell_center(&self, cell: IVec2) -> Vec2 {
        ((cell.as_vec2() + 0.5) * self.cell_size()).floor()
    }

    pub(super) fn ticks_per_move(&self, growth: u32) -> u32 {
        self.quicken.map_or(*self.move_ticks, |SpeedupRules { every, fastest }| {
            self.move_ticks.saturating_sub(growth / *every).max(*fastest).min(*self.move_ticks)
        })
    }
}
