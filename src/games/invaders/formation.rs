//! The shapes that a fleet flies in.

use std::f32::consts::{PI, TAU};

use libm::sinf;
use serde::{Deserialize, Serialize};
use strum::VariantArray;

use crate::games::{BoundedF32, BoundedU32};
use crate::{Vec2, vec2};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct FormationRules {
    /// Seconds between dives in the second wave. Later waves dive more often.
    pub dive_every: BoundedF32<1, 3600>,
    /// A diving enemy's speed, in units per second.
    pub dive_speed: BoundedF32<50, 2000>,
    /// Waves that add one hit to each enemy's health.
    pub armor_every: BoundedU32<1, 1000>,
}

impl Default for FormationRules {
    fn default() -> Self {
        Self {
            dive_every: BoundedF32(2.4),
            dive_speed: BoundedF32(300.0),
            armor_every: BoundedU32(2),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, VariantArray)]
pub(super) enum Formation {
    Grid,
    Chevron,
    Rings,
    Helix,
    Ripple,
    FigureEight,
    Pinwheel,
}

/// An enemy's position in a formation.
#[derive(Clone, Copy, Debug)]
pub(super) struct Slot {
    /// The centre, with x from -1 to 1 and y from 0 to 1.
    pub position: Vec2,
    /// The index of the row, ring or arm, which selects the sprite.
    pub group_index: u32,
}

impl Formation {
    pub(super) fn from_wave_index(wave_index: u32) -> Self {
        Self::VARIANTS[wave_index as usize % Self::VARIANTS.len()]
    }

    /// The slot of enemy `index` out of `count` at time `seconds`, or `None` in the grid.
    pub(super) fn compute_slot(self, index: u32, count: u32, seconds: f32) -> Option<Slot> {
        // Splits the enemies into `group_count` groups, and gives a fraction along the group.
        let split_into_groups = |group_count: u32| {
            let group_size = count.div_ceil(group_count);
            (index / group_size, ((index % group_size) as f32 + 0.5) / group_size as f32)
        };
        let from_polar = |radius: f32, angle: f32| {
            Vec2::from_angle(angle) * radius * vec2(1.0, 0.5) + vec2(0.0, 0.5)
        };
        let (row_index, row_fraction) = split_into_groups(4);
        let (row, x) = (row_index as f32, 2.15 * row_fraction - 1.075);
        let (group_index, position) = match self {
            Self::Grid => return None,
            Self::Chevron => {
                let wing_height = 0.42 + 0.14 * sinf(2.0 * seconds);
                (row_index, vec2(x, 0.56 - wing_height * x.abs() + 0.14 * row))
            }
            Self::Helix => {
                let phase = 3.4 * x + 1.7 * seconds + PI * (row_index / 2) as f32;
                (row_index / 2, vec2(x, 0.43 + 0.42 * sinf(phase) + 0.13 * (row_index % 2) as f32))
            }
            Self::Ripple => (
                row_index,
                vec2(x, 0.16 + 0.22 * row + 0.15 * sinf(4.0 * x - 3.0 * seconds + 0.6 * row)),
            ),
            Self::Rings => {
                let ring_ends = [0, count * 13 / 28, count * 45 / 56, count];
                let ring = ring_ends[1..].partition_point(|&end| end <= index);
                let fraction = (index - ring_ends[ring]) as f32
                    / (ring_ends[ring + 1] - ring_ends[ring]) as f32;
                let angle = TAU * fraction + seconds * [0.35, -0.55, 0.8][ring];
                (ring as u32, from_polar(1.0 - 0.31 * ring as f32, angle))
            }
            Self::FigureEight => {
                let (track, fraction) = split_into_groups(2);
                let (scale, speed) = [(1.0, 0.45), (0.62, -0.6)][track as usize];
                let angle = TAU * fraction + speed * seconds;
                (track, vec2(scale * sinf(angle), 0.5 + 0.5 * scale * sinf(2.0 * angle)))
            }
            Self::Pinwheel => {
                let (arm, fraction) = split_into_groups(7);
                let angle = TAU * arm as f32 / 7.0 + 0.7 * seconds - 1.5 * fraction;
                (arm, from_polar(0.2 + 0.85 * fraction, angle))
            }
        };
        Some(Slot { position, group_index })
    }
}
