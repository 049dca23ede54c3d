//! Tessellates the `shapes` scene from a table of directions, with no allocation and with
//! trigonometry only for lines. No outline is more than 0.35 pixels from the exact one.

use std::array;

use crate::Body;
use crate::geometry::generate_fan_indices;

const THICKNESS: f32 = 2.0;
const CORNER_RADIUS: f32 = 4.0;
const COS_30: f32 = 0.866_025_4;
const COS_45: f32 = std::f32::consts::FRAC_1_SQRT_2;
const SEGMENT_COUNT: usize = 12;
const CIRCLE: [[f32; 2]; SEGMENT_COUNT] =
    repeat_quadrant([[1.0, 0.0], [COS_30, 0.5], [0.5, COS_30]]);
/// Three directions for each corner of a rounded square.
const CORNERS: [[f32; 2]; SEGMENT_COUNT] = repeat_quadrant([[1.0, 0.0], [COS_45; 2], [0.0, 1.0]]);
const CORNER_SIGNS: [[f32; 2]; SEGMENT_COUNT] = repeat_quadrant([[1.0; 2]; 3]);

/// `quadrant`, followed by its rotations by one, two and three right angles.
const fn repeat_quadrant(quadrant: [[f32; 2]; 3]) -> [[f32; 2]; SEGMENT_COUNT] {
    let mut points = [[0.0; 2]; SEGMENT_COUNT];
    let mut index = 0;
    while index < SEGMENT_COUNT {
        points[index] =
            if index < 3 { quadrant[index] } else { [-points[index - 3][1], points[index - 3][0]] };
        index += 1;
    }
    points
}

#[derive(Clone, Copy)]
pub(crate) enum Shape {
    Disc,
    Ring,
    RoundedSquare,
    Line,
}

impl Shape {
    #[inline]
    pub fn from_body_index(body_index: usize) -> Self {
        [Self::Disc, Self::Ring, Self::RoundedSquare, Self::Line][body_index % 4]
    }

    pub fn vertex_count(self) -> usize {
        match self {
            Self::Disc | Self::RoundedSquare => SEGMENT_COUNT,
            Self::Ring => 2 * SEGMENT_COUNT,
            Self::Line => 6,
        }
    }

    /// Triangles over the shape's own vertices.
    pub fn generate_indices(self) -> Vec<u32> {
        let vertex_count = self.vertex_count() as u32;
        match self {
            Self::Ring => (0..vertex_count)
                .flat_map(|first| [0, 1, 2].map(|offset| (first + offset) % vertex_count))
                .collect(),
            _ => generate_fan_indices(vertex_count).collect(),
        }
    }
}

#[inline]
fn add_scaled([x, y]: [f32; 2], [offset_x, offset_y]: [f32; 2], scale: f32) -> [f32; 2] {
    [x + offset_x * scale, y + offset_y * scale]
}

#[inline]
pub(crate) fn tessellate_disc(body: &Body) -> [[f32; 2]; SEGMENT_COUNT] {
    CIRCLE.map(|direction| add_scaled(body.center(), direction, body.size / 2.0))
}

/// Outer and inner vertices alternate.
#[inline]
pub(crate) fn tessellate_ring(body: &Body) -> [[f32; 2]; 2 * SEGMENT_COUNT] {
    let radii = [body.size / 2.0, body.size / 2.0 - THICKNESS];
    array::from_fn(|index| add_scaled(body.center(), CIRCLE[index / 2], radii[index % 2]))
}

#[inline]
pub(crate) fn tessellate_rounded_square(body: &Body) -> [[f32; 2]; SEGMENT_COUNT] {
    array::from_fn(|index| {
        let arc_center =
            add_scaled(body.center(), CORNER_SIGNS[index], body.size / 2.0 - CORNER_RADIUS);
        add_scaled(arc_center, CORNERS[index], CORNER_RADIUS)
    })
}

/// Each round cap is one triangle.
#[inline]
pub(crate) fn tessellate_line(body: &Body) -> [[f32; 2]; 6] {
    let (sin, cos) = body.angle.sin_cos();
    let (radius, cap_radius) = (body.size / 2.0, THICKNESS / 2.0);
    let cap = [[radius, -cap_radius], [radius + cap_radius, 0.0], [radius, cap_radius]];
    array::from_fn(|index| {
        let [x, y] = cap[index % 3];
        let sign = if index < 3 { 1.0 } else { -1.0 };
        add_scaled(body.center(), [x * cos - y * sin, x * sin + y * cos], sign)
    })
}
