//! The static points and the camera of the `layer` scene.

use crate::geometry::compute_square_corners;
use crate::random::SplitMix64;
use crate::{HEIGHT, TICK_SECONDS, WIDTH};

const VIEW_SIZE: [f32; 2] = [WIDTH as f32, HEIGHT as f32];
/// The side of the layer's area, in screens.
const LAYER_SCREENS: f32 = 16.0;
/// A tile is a quarter of a screen on each side, so about 25 are in view.
const TILES_PER_SIDE: usize = 64;
const POINT_SIDE: f32 = 2.0;

pub struct Point {
    center: [f32; 2],
    /// sRGB, opaque.
    pub rgba: [u8; 4],
}

impl Point {
    pub fn compute_corners(&self) -> [[f32; 2]; 4] {
        compute_square_corners(self.center.map(|center| center - POINT_SIDE / 2.0), POINT_SIDE)
    }
}

#[derive(Clone, Copy)]
pub struct Bounds {
    pub min: [f32; 2],
    pub max: [f32; 2],
}

impl Bounds {
    #[inline]
    pub fn overlaps(self, other: Self) -> bool {
        (0..2).all(|axis| self.min[axis] < other.max[axis] && other.min[axis] < self.max[axis])
    }
}

/// The points whose centres are in one grid cell, in index order.
pub struct Tile {
    /// Contains every corner of `points`.
    pub bounds: Bounds,
    pub points: Vec<Point>,
}

pub(crate) fn generate_tiles(point_count: usize, seed: u64) -> Vec<Tile> {
    let tile_size = VIEW_SIZE.map(|side| side * LAYER_SCREENS / TILES_PER_SIDE as f32);
    let create_tile = |index: usize| {
        let cell = [index % TILES_PER_SIDE, index / TILES_PER_SIDE];
        let bounds = Bounds {
            min: [0, 1].map(|axis| cell[axis] as f32 * tile_size[axis] - POINT_SIDE / 2.0),
            max: [0, 1].map(|axis| (cell[axis] + 1) as f32 * tile_size[axis] + POINT_SIDE / 2.0),
        };
        Tile { bounds, points: Vec::new() }
    };
    let mut tiles: Vec<Tile> = (0..TILES_PER_SIDE.pow(2)).map(create_tile).collect();
    let mut rng = SplitMix64(seed);
    for _ in 0..point_count {
        let units = [rng.sample_unit(), rng.sample_unit()];
        let center = [0, 1].map(|axis| units[axis] * VIEW_SIZE[axis] * LAYER_SCREENS);
        let [column, row] = units.map(|unit| (unit * TILES_PER_SIDE as f32) as usize);
        let point = Point { center, rgba: rng.sample_rgba(255) };
        tiles[row * TILES_PER_SIDE + column].points.push(point);
    }
    tiles.retain(|tile| !tile.points.is_empty());
    tiles
}

/// The part of the layer that the window shows after `tick` steps.
pub fn compute_view(tick: u32) -> Bounds {
    let (sin, cos) = (tick as f32 * TICK_SECONDS * 0.1).sin_cos();
    let center =
        [0, 1].map(|axis| ([cos, sin][axis] * 0.4 + 0.5) * VIEW_SIZE[axis] * LAYER_SCREENS);
    Bounds {
        min: [0, 1].map(|axis| center[axis] - VIEW_SIZE[axis] / 2.0),
        max: [0, 1].map(|axis| center[axis] + VIEW_SIZE[axis] / 2.0),
    }
}
