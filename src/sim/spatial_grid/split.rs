//! The heuristics that select a grid for a set of rectangles, or split it. They affect speed and the
//! order of results, but never the set of results. They use only correctly rounded operations.

use std::ops::Range;

use glam::{Vec4, Vec4Swizzles};

use super::build::IndexedRect;
use super::leaf::GridAxis;
use super::strips::{MAX_STRIP_COUNT, StripLayout};
use crate::scene::{QUADS_PER_JOB, Rect};

/// A larger leaf does not fit in the processor's cache while it is sorted.
pub(super) const MAX_LEAF_LEN: usize = 49_152;
/// The length of a strip if the set is uniform.
const TARGET_STRIP_LEN: usize = MAX_LEAF_LEN / 2;
/// Up to this many rectangles are scanned faster than a grid is searched.
const MAX_SINGLE_CELL_LEN: usize = 32;
/// Cells are tall and narrow, because each further row costs a query more than a longer row does.
const CELL_HEIGHT_TO_WIDTH: f64 = 9.0;
/// A set is split by size if its largest size multiplies a query's candidates by more than this.
const MAX_CANDIDATE_RATIO: f64 = 16.0;
/// A set is split by position if a point query would test more rectangles than this.
const MAX_CANDIDATE_COUNT: f64 = 512.0;
/// How strongly a split avoids the axis along which the rectangles are long.
const STRADDLE_PENALTY: f64 = 256.0;
/// The number of rectangles from which a pivot is selected.
const SAMPLE_COUNT: usize = 16;

/// The ranges of a set's coordinates, in the order of `IndexedRect::coordinates`, and of its sizes.
#[derive(Clone, Copy)]
pub(super) struct Statistics {
    min: Vec4,
    max: Vec4,
    /// The maxima of the width, the height and their negations.
    max_differences: Vec4,
    pub has_nan: bool,
}

impl Statistics {
    const EMPTY: Self = Self {
        min: Vec4::INFINITY,
        max: Vec4::NEG_INFINITY,
        max_differences: Vec4::NEG_INFINITY,
        has_nan: false,
    };

    pub(super) fn from_inputs(inputs: &[IndexedRect]) -> Self {
        if inputs.len() > 4 * QUADS_PER_JOB {
            let (front, back) = inputs.split_at(inputs.len() / 2);
            let (front, back) =
                rayon::join(|| Self::from_inputs(front), || Self::from_inputs(back));
            return front.merge(back);
        }
        inputs.iter().fold(Self::EMPTY, |statistics, input| {
            let coordinates = Vec4::from(input.coordinates);
            statistics.merge(Self {
                min: coordinates,
                max: coordinates,
                max_differences: coordinates.zwxy() - coordinates,
                has_nan: coordinates.is_nan(),
            })
        })
    }

    /// Ignores a NaN in `other` on every platform, which `Vec4::min` and `Vec4::max` do not.
    #[inline(always)]
    fn merge(self, other: Self) -> Self {
        let select_max = |limit, value: Vec4| Vec4::select(value.cmpgt(limit), value, limit);
        Self {
            min: Vec4::select(other.min.cmplt(self.min), other.min, self.min),
            max: select_max(self.max, other.max),
            max_differences: select_max(self.max_differences, other.max_differences),
            has_nan: self.has_nan | other.has_nan,
        }
    }

    fn get_size_range(&self, axis: usize) -> Range<f32> {
        -self.max_differences[axis + 2]..self.max_differences[axis]
    }

    pub(super) fn get_bounds(&self) -> Rect {
        Rect { min: self.min.xy(), max: self.max.zw() }
    }

    /// The width of a coordinate's range, which may be infinite but is never NaN.
    fn get_extent(&self, coordinate: usize) -> f64 {
        (f64::from(self.max[coordinate]) - f64::from(self.min[coordinate])).max(0.0)
    }

    pub(super) fn create_axes(&self, cell_counts: [u32; 2]) -> [GridAxis; 2] {
        [0, 1].map(|axis| {
            let (origin, max_size) = (self.min[axis], self.get_size_range(axis).end);
            GridAxis::new(origin, self.get_extent(axis), cell_counts[axis], max_size)
        })
    }

    /// The numbers of columns and rows. Their product is at most `len`.
    fn select_cell_counts(&self, len: usize) -> [u32; 2] {
        let [width, height] = [0, 1].map(|axis| self.get_extent(axis));
        let len = len as f64;
        let spacing = (width * height / len).sqrt();
        if spacing == 0.0 {
            return [width, height].map(|extent| if extent > 0.0 { len as u32 } else { 1 });
        }
        // Elongated rectangles get cells that are elongated in the same direction.
        let [query_width, query_height] = [(0, width), (1, height)].map(|(axis, extent)| {
            f64::from(self.get_size_range(axis).start).clamp(0.0, extent) + spacing
        });
        let cell_height = spacing * (CELL_HEIGHT_TO_WIDTH * query_height / query_width).sqrt();
        let row_count = (height / cell_height).clamp(1.0, len) as u32;
        [len as u32 / row_count, row_count]
    }

    /// Returns the numbers of columns and rows of a grid that suits the sizes, or else a split.
    pub(super) fn plan_node(&self, inputs: &[IndexedRect]) -> NodePlan {
        if inputs.len() <= MAX_SINGLE_CELL_LEN {
            return NodePlan::Grid([1, 1]);
        }
        // Cells cannot subdivide an infinite extent.
        if let Some(coordinate) = (0..2).find(|&axis| self.get_extent(axis).is_infinite()) {
            let pivot = if self.min[coordinate].is_finite() { f32::MAX } else { f32::NEG_INFINITY };
            return NodePlan::Split(Split::Position { coordinate, pivot });
        }
        let cell_counts = self.select_cell_counts(inputs.len());
        // The fractions of an axis that a point query scans, given the least and the greatest size.
        let fractions = [0, 1].map(|axis| {
            let sizes = self.get_size_range(axis);
            [sizes.start, sizes.end].map(|size| match cell_counts[axis] {
                1 => 1.0,
                cell_count => {
                    let size_fraction = f64::from(size).max(0.0) / self.get_extent(axis);
                    (size_fraction + f64::from(cell_count).recip()).min(1.0)
                }
            })
        });
        let ratios = fractions.map(|[least, greatest]| greatest / least);
        let candidate_count = inputs.len() as f64 * fractions[0][1] * fractions[1][1];
        if ratios[0] * ratios[1] > MAX_CANDIDATE_RATIO {
            let axis = usize::from(ratios[1] > ratios[0]);
            let [least, greatest] = fractions[axis];
            let size_fraction = (least * greatest).sqrt() - f64::from(cell_counts[axis]).recip();
            let pivot = (size_fraction * self.get_extent(axis)) as f32;
            if self.get_size_range(axis).contains(&pivot) {
                return NodePlan::Split(Split::Size { axis, pivot });
            }
        }
        if (inputs.len() > MAX_LEAF_LEN || candidate_count > MAX_CANDIDATE_COUNT)
            && let Some(split) = self.select_position_split(inputs)
        {
            return NodePlan::Split(split);
        }
        NodePlan::Grid(cell_counts)
    }

    /// Returns `None` if all rectangles are equal.
    pub(super) fn select_position_split(&self, inputs: &[IndexedRect]) -> Option<Split> {
        let coordinate = self.select_split_coordinate(inputs);
        let (min, max) = (self.min[coordinate], self.max[coordinate]);
        (min < max).then(|| {
            // The midpoint tends to separate clusters, and the samples keep the tree balanced.
            let [low, high] = estimate_central_range(inputs, coordinate);
            let pivot = (min * 0.5 + max * 0.5).max(low).min(high).min(max.next_down());
            Split::Position { coordinate, pivot }
        })
    }

    /// Divides one coordinate's range, apart from outliers, which join the outer strips.
    pub(super) fn select_strip_layout(&self, inputs: &[IndexedRect]) -> StripLayout {
        let coordinate = self.select_split_coordinate(inputs);
        let [low, high] = estimate_central_range(inputs, coordinate);
        let start = (low - (high - low)).max(self.min[coordinate]);
        let end = (high + (high - low)).min(self.max[coordinate]);
        let strip_count = (inputs.len() / TARGET_STRIP_LEN).clamp(2, MAX_STRIP_COUNT) as u32;
        let strip_width = (end - start) / strip_count as f32;
        let extent = f64::from(end - start - strip_width);
        let axis = GridAxis::new(start + strip_width * 0.5, extent, strip_count, 0.0);
        StripLayout { coordinate, axis }
    }

    /// The coordinate with the widest range, unless many rectangles would straddle its division.
    fn select_split_coordinate(&self, inputs: &[IndexedRect]) -> usize {
        let median_sizes = [0, 1].map(|axis| {
            // `max` also replaces NaN, whose sign and so whose rank depends on the platform.
            let sizes = sample_sorted(inputs, |rect| (rect[axis + 2] - rect[axis]).max(0.0));
            f64::from(sizes[SAMPLE_COUNT / 2].min(f32::MAX))
        });
        let scores = [0, 1, 2, 3].map(|coordinate| {
            let extent = self.get_extent(coordinate);
            (extent / (1.0 + STRADDLE_PENALTY * median_sizes[coordinate % 2] / extent)).max(0.0)
        });
        (1..4).fold(0, |best, other| if scores[other] > scores[best] { other } else { best })
    }
}

/// A range of values that contains about three quarters of `inputs`.
fn estimate_central_range(inputs: &[IndexedRect], coordinate: usize) -> [f32; 2] {
    let samples = sample_sorted(inputs, |rect| rect[coordinate]);
    [samples[1], samples[SAMPLE_COUNT - 2]]
}

fn sample_sorted(
    inputs: &[IndexedRect],
    get_value: impl Fn([f32; 4]) -> f32,
) -> [f32; SAMPLE_COUNT] {
    // Fibonacci hashing, so that the samples do not correlate with a periodic input.
    let mut samples = std::array::from_fn(|sample_index| {
        let fraction = u64::from((sample_index as u32 + 1).wrapping_mul(0x9E37_79B9));
        get_value(inputs[((fraction * inputs.len() as u64) >> u32::BITS) as usize].coordinates)
    });
    samples.sort_unstable_by(f32::total_cmp);
    samples
}

pub(super) enum NodePlan {
    /// The numbers of columns and rows.
    Grid([u32; 2]),
    Split(Split),
}

/// A division into two non-empty parts. The first has the values that are at most `pivot`.
#[derive(Clone, Copy)]
pub(super) enum Split {
    Position { coordinate: usize, pivot: f32 },
    Size { axis: usize, pivot: f32 },
}

impl Split {
    /// Moves the first part to the front, and returns its length.
    pub(super) fn partition_inputs(self, inputs: &mut [IndexedRect]) -> usize {
        match self {
            Self::Position { coordinate, pivot } => {
                partition_by(inputs, |coordinates| coordinates[coordinate] <= pivot)
            }
            Self::Size { axis, pivot } => partition_by(inputs, |coordinates| {
                coordinates[axis + 2] - coordinates[axis] <= pivot
            }),
        }
    }
}

/// Branchless Lomuto partitioning. The standard library's order may change between releases.
fn partition_by(inputs: &mut [IndexedRect], is_in_front: impl Fn(&[f32; 4]) -> bool) -> usize {
    let mut front_len = 0;
    for index in 0..inputs.len() {
        let increment = usize::from(is_in_front(&inputs[index].coordinates));
        inputs.swap(index, front_len);
        front_len += increment;
    }
    front_len
}
