//! An invisible path that no block crosses at the player's height, so a gap is always reachable.

use std::f64::consts::TAU;

use serde::{Deserialize, Serialize};

use crate::games::BoundedF32;
use crate::games::common::impl_hash_state;
use crate::{SeededRng, TICK};

/// The path is the sum of two sine waves, with these relative amplitudes and frequencies.
const WAVES: [Wave; 2] =
    [Wave { amplitude: 0.6, frequency: 1.0 }, Wave { amplitude: 0.4, frequency: 2.3 }];

struct Wave {
    amplitude: f64,
    frequency: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct LaneRules {
    /// The clearance on each side of the player.
    pub margin: BoundedF32<0, 100>,
    /// Its maximum horizontal speed, in units per second.
    pub speed: BoundedF32<0, 1000>,
}

impl Default for LaneRules {
    fn default() -> Self {
        Self { margin: BoundedF32(4.0), speed: BoundedF32(110.0) }
    }
}

#[derive(Clone, Debug)]
pub(super) struct Lane {
    rules: LaneRules,
    center_x: f32,
    amplitude: f32,
    player_size: f32,
    phases: [f64; 2],
}

impl_hash_state!(Lane { phases } except { rules, center_x, amplitude, player_size });

impl Lane {
    pub(super) fn new(rules: LaneRules, width: f32, player_size: f32, rng: &mut SeededRng) -> Self {
        let phases = [(); 2].map(|()| f64::from(rng.sample_unit_f32()) * TAU);
        Self {
            rules,
            center_x: width / 2.0,
            amplitude: (width - player_size) / 2.0,
            player_size,
            phases,
        }
    }

    /// The path's x coordinate after `time` ticks of falling.
    pub(super) fn compute_center_x(&self, time: f64) -> f32 {
        let max_slope: f64 = WAVES.iter().map(|wave| wave.amplitude * wave.frequency).sum();
        let angle = time * f64::from(*self.rules.speed * TICK / self.amplitude) / max_slope;
        let wave = |(wave, phase): (&Wave, f64)| {
            wave.amplitude * libm::sin(angle * wave.frequency + phase)
        };
        self.center_x + self.amplitude * WAVES.iter().zip(self.phases).map(wave).sum::<f64>() as f32
    }

    /// Whether a block of `size` at `x` overlaps a player on the path from `start_time` to
    /// `end_time`.
    pub(super) fn is_crossed(&self, x: f32, size: f32, start_time: f64, end_time: f64) -> bool {
        let drift = *self.rules.speed * TICK * (end_time - start_time) as f32 / 2.0;
        let min_clearance = (size + self.player_size) / 2.0 + *self.rules.margin + drift;
        (x - self.compute_center_x(start_time.midpoint(end_time))).abs() <= min_clearance
    }
}
