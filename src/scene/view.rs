use glam::{Mat2, Vec2, Vec2Swizzles, vec2};

use super::pixel_grid::{snap_coordinate, snap_point};
use super::{EdgeMode, Quad, RangeTransform, Rect};

/// `fit` uses multiples of 1/64, whose products with ordinary coordinates are exact.
const SCALE_STEPS: f32 = 64.0;
/// The anchor moves in steps of about this many pixels.
const ANCHOR_STEP_PIXELS: f32 = 2048.0;

/// The mapping from a game's units to pixels, and the part of the target that it is clipped to.
///
/// ```
/// use quadcade::{Camera, Rect, View, vec2};
///
/// let view = View::fit(Rect::sized(vec2(100.0, 100.0)), Rect::sized(vec2(400.0, 200.0)));
/// assert_eq!(view.to_pixels(vec2(0.0, 50.0)), vec2(100.0, 100.0));
/// assert_eq!(view.to_units(vec2(100.0, 100.0)), vec2(0.0, 50.0));
///
/// let rotated = view.through(Camera { center: vec2(7.0, 7.0), zoom: 5.0 }).rotated(90f32.to_radians());
/// assert_eq!(rotated.to_pixels(vec2(8.0, 7.0)), vec2(200.0, 110.0));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct View {
    parameters: ViewParameters,
    /// Equal on both axes. A vector load of one `f32` would take in `path`, as a slow subnormal number.
    scale: Vec2,
    /// A point near the focus, subtracted first so that distant worlds keep their precision.
    anchor: Vec2,
    /// Added before snapping. It does not change as the camera pans.
    subpixel: Vec2,
    /// Added after snapping. It is a whole number of pixels unless snapping is off.
    origin: Vec2,
    path: TransformPath,
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct ViewParameters {
    basis: Mat2,
    /// The point in units that appears at `focus_pixel`.
    focus: Vec2,
    focus_pixel: Vec2,
    viewport: Rect,
    is_camera: bool,
    is_snapping: bool,
}

/// Where a view's quads are transformed and snapped.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum TransformPath {
    /// One exact multiply and add on the CPU. The GPU snaps.
    Exact,
    /// The CPU transforms and snaps each edge, since a centre and a size would round separately.
    Snapped,
    /// The GPU transforms each corner: the view rotates, stretches or does not snap.
    Gpu,
}

/// The position and zoom of a scrolling view.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    /// The point of the world that appears in the centre.
    pub center: Vec2,
    /// Above 1 magnifies, below 1 shows more.
    pub zoom: f32,
}

impl View {
    /// One unit to a pixel, over a whole target of `size`.
    pub fn pixels(size: Vec2) -> Self {
        Self::from_corner(Vec2::ONE, Vec2::ZERO, Rect::sized(size))
    }

    /// Shows all of `area` as large as fits, centred in `pixels` and starting on a whole pixel.
    pub fn fit(area: Rect, pixels: Rect) -> Self {
        let exact = (pixels.size() / area.size()).min_element().max(f32::EPSILON);
        let scale = if exact < 0.25 { exact } else { (exact * SCALE_STEPS).floor() / SCALE_STEPS };
        Self::from_scale(scale, area, pixels)
    }

    /// Fills all of `pixels` with as much of `area` as fits, and crops the rest evenly.
    pub fn cover(area: Rect, pixels: Rect) -> Self {
        let exact = (pixels.size() / area.size()).max_element().max(f32::EPSILON);
        let scale = (exact * SCALE_STEPS).ceil() / SCALE_STEPS;
        Self::from_scale(scale, area, pixels).with_viewport(pixels)
    }

    /// Like [`fit`](Self::fit), but shows what lies beyond `area` where that would leave bars.
    pub fn expand(area: Rect, pixels: Rect) -> Self {
        Self::fit(area, pixels).with_viewport(pixels)
    }

    /// Maps `area` onto `pixels`, each axis with its own scale. If `area.min.y` is greater than
    /// `area.max.y`, y points up, as in a chart.
    pub fn stretch(area: Rect, pixels: Rect) -> Self {
        Self::from_corner(pixels.size() / area.size(), area.min, pixels)
    }

    /// The same viewport, seen through `camera`.
    ///
    /// The view moves in whole pixels, so a static world does not jitter. A quad, disc or text that
    /// is pushed singly at exactly `camera.center` stays still on screen, unless it is a tile: one
    /// whose centre or corner is a multiple of its size.
    #[must_use]
    pub fn through(self, camera: Camera) -> Self {
        Self::new(ViewParameters {
            basis: self.parameters.basis * camera.zoom,
            focus: camera.center,
            focus_pixel: self.viewport().center(),
            is_camera: true,
            ..self.parameters
        })
    }

    /// The same viewport, with its content moved by `offset` units.
    #[must_use]
    pub fn shifted(self, offset: Vec2) -> Self {
        let shift = self.parameters.basis * offset;
        let shift = if self.parameters.is_snapping { shift.round() } else { shift };
        Self::new(ViewParameters {
            focus_pixel: self.parameters.focus_pixel + shift,
            ..self.parameters
        })
    }

    /// The same viewport, with its content rotated clockwise about the centre.
    #[must_use]
    pub fn rotated(self, radians: f32) -> Self {
        self.with_basis(compute_rotation(radians) * self.parameters.basis)
    }

    /// The same viewport, with each axis of its content scaled about the centre. Negative mirrors.
    #[must_use]
    pub fn scaled(self, factors: Vec2) -> Self {
        self.with_basis(self.parameters.basis * Mat2::from_diagonal(factors))
    }

    /// Turns pixel snapping on or off. It starts on.
    ///
    /// With it off, the view and its quads move by fractions of a pixel, and edges and texels are
    /// anti-aliased. Layers and tile maps keep hard edges, so they still have no seams.
    #[must_use]
    pub fn snapping(self, is_snapping: bool) -> Self {
        Self::new(ViewParameters { is_snapping, ..self.parameters })
    }

    /// Pixels to a unit. If the axes differ, this is the geometric mean of their scales.
    pub fn scale(self) -> f32 {
        self.scale.x
    }

    /// The pixels that this view is clipped to.
    pub fn viewport(self) -> Rect {
        self.parameters.viewport
    }

    /// The bounds, in units, of what is in view.
    pub fn visible(self) -> Rect {
        self.rect_to_units(self.viewport())
    }

    /// The pixel at which a point in units is drawn.
    #[inline]
    pub fn to_pixels(self, point: Vec2) -> Vec2 {
        self.parameters.basis * (point - self.anchor) + self.subpixel + self.origin
    }

    /// The point in units under a pixel, such as the pointer's.
    pub fn to_units(self, pixel: Vec2) -> Vec2 {
        let (offset, basis) = (pixel - self.origin - self.subpixel, self.parameters.basis);
        let numerator = vec2(offset.perp_dot(basis.y_axis), basis.x_axis.perp_dot(offset));
        let is_uniform = self.path != TransformPath::Gpu;
        self.anchor + if is_uniform { offset / self.scale } else { numerator / basis.determinant() }
    }

    /// The bounds in pixels of a rectangle in units.
    pub fn rect_to_pixels(self, rect: Rect) -> Rect {
        Rect::enclosing(rect.corners().map(|corner| self.to_pixels(corner)))
    }

    /// The nearest point to `point` that lies on a pixel corner. Parts that are drawn at offsets
    /// from it, such as a followed player's health bar, keep constant distances on screen.
    pub fn snap_to_pixel(self, point: Vec2) -> Vec2 {
        if !self.parameters.is_snapping {
            return point;
        }
        self.to_units(snap_point(self.locate_center(point)))
    }

    fn from_scale(scale: f32, area: Rect, pixels: Rect) -> Self {
        let size = (area.size() * scale).round();
        let corner = (pixels.center() - size * 0.5).floor();
        Self::from_corner(Vec2::splat(scale), area.min, Rect::new(corner, size))
    }

    pub(super) fn with_viewport(self, viewport: Rect) -> Self {
        Self::new(ViewParameters { viewport, ..self.parameters })
    }

    fn from_corner(scales: Vec2, corner: Vec2, viewport: Rect) -> Self {
        Self::new(ViewParameters {
            basis: Mat2::from_diagonal(scales),
            focus: corner,
            focus_pixel: viewport.min,
            viewport,
            is_camera: false,
            is_snapping: true,
        })
    }

    fn with_basis(self, basis: Mat2) -> Self {
        let mut parameters = ViewParameters { basis, ..self.parameters };
        if !parameters.is_camera {
            parameters.focus_pixel = self.viewport().center();
            parameters.focus = self.to_units(parameters.focus_pixel);
        }
        Self::new(parameters)
    }

    fn new(parameters: ViewParameters) -> Self {
        let ViewParameters { basis, focus, focus_pixel, is_camera, is_snapping, .. } = parameters;
        let is_uniform = basis == Mat2::from_diagonal(Vec2::splat(basis.x_axis.x.abs()));
        let scale = if is_uniform { basis.x_axis.x } else { basis.determinant().abs().sqrt() };
        // A power of two, so that subtracting the anchor from a nearby point is exact.
        let step = vec2(basis.x_axis.length(), basis.y_axis.length()).map(|axis_scale| {
            f32::from_bits((ANCHOR_STEP_PIXELS / axis_scale).to_bits() & f32::INFINITY.to_bits())
        });
        let anchor = (focus / step).round() * step;
        let (mut subpixel, mut origin) = (Vec2::ZERO, Vec2::ZERO);
        for axis in 0..2 {
            let project = |point: Vec2| {
                f64::from(basis.x_axis[axis]) * f64::from(point.x)
                    + f64::from(basis.y_axis[axis]) * f64::from(point.y)
            };
            let (anchor_pixel, focus_pixel) = (project(anchor), f64::from(focus_pixel[axis]));
            if is_snapping {
                let translation = snap_coordinate(focus_pixel) - snap_coordinate(project(focus));
                subpixel[axis] = (anchor_pixel - anchor_pixel.floor()) as f32;
                origin[axis] = (anchor_pixel.floor() + translation) as f32;
            } else {
                origin[axis] = (anchor_pixel + focus_pixel - project(focus)) as f32;
            }
        }
        let is_exact = !is_camera && anchor == Vec2::ZERO && (scale * SCALE_STEPS).fract() == 0.0;
        let path = match (is_uniform && is_snapping, is_exact) {
            (true, true) => TransformPath::Exact,
            (true, false) => TransformPath::Snapped,
            (false, _) => TransformPath::Gpu,
        };
        Self { parameters, scale: Vec2::splat(scale), anchor, subpixel, origin, path }
    }

    #[inline]
    pub(super) fn path(&self) -> TransformPath {
        self.path
    }

    pub(super) fn basis(&self) -> Mat2 {
        self.parameters.basis
    }

    pub(super) fn is_snapping(&self) -> bool {
        self.parameters.is_snapping
    }

    pub(super) fn is_axis_aligned(&self) -> bool {
        is_axis_aligned(self.basis())
    }

    pub(super) fn rect_to_units(&self, pixels: Rect) -> Rect {
        Rect::enclosing(pixels.corners().map(|corner| self.to_units(corner)))
    }

    /// As `to_pixels`, but constant for the point that the camera follows.
    #[inline]
    pub(super) fn locate_center(&self, center: Vec2) -> Vec2 {
        if self.is_following(center) {
            snap_point(self.parameters.focus_pixel)
        } else {
            self.to_pixels(center)
        }
    }

    #[inline]
    fn is_following(&self, center: Vec2) -> bool {
        center == self.parameters.focus && self.parameters.is_camera && self.parameters.is_snapping
    }

    /// Whether to hold `quad` still on screen. A tile must round as its neighbours do instead.
    #[inline]
    pub(super) fn is_followed_quad(&self, quad: Quad) -> bool {
        self.is_following(quad.center) && {
            let half_sizes = 2.0 * quad.center / quad.size;
            !half_sizes.abs_diff_eq(half_sizes.round(), 1e-3)
        }
    }

    /// The transform of `TransformPath::Exact`.
    #[inline(always)]
    pub(super) fn transform_exact(&self, mut quad: Quad) -> Quad {
        quad.center = quad.center * self.scale + self.origin;
        quad.size *= self.scale;
        quad
    }

    /// The transform of `TransformPath::Snapped`. It has no branch, so that it vectorises.
    #[inline(always)]
    pub(super) fn transform_snapped(&self, mut quad: Quad) -> Quad {
        let orient = |size: Vec2| if quad.is_transposed() { size.yx() } else { size };
        let (local, half_size) = (quad.center - self.anchor, orient(quad.size.abs()) * 0.5);
        let min = snap_point((local - half_size) * self.scale + self.subpixel);
        let max = snap_point((local + half_size) * self.scale + self.subpixel);
        // Any size within a pixel of this rounds to the same edges, and the shader needs the true one.
        let (covered, size) = (orient(max - min), quad.size * self.scale);
        let snapped_size = size.abs().max(covered - 0.9).min(covered + 0.9).copysign(size);
        let is_snapped = quad.is_quarter_turn();
        let center =
            if is_snapped { (min + max) * 0.5 } else { local * self.scale + self.subpixel };
        quad.size = if is_snapped { snapped_size } else { size };
        quad.center = center + self.origin;
        quad
    }

    /// The transform of `TransformPath::Gpu`, and of a layer under any view.
    pub(super) fn to_range_transform(self) -> RangeTransform {
        let edge_mode = match (self.is_snapping(), self.is_axis_aligned()) {
            (true, true) => EdgeMode::Snapped,
            (true, false) => EdgeMode::Hard,
            (false, _) => EdgeMode::Smooth,
        };
        RangeTransform {
            basis: self.basis(),
            anchor: self.anchor,
            subpixel: self.subpixel,
            origin: self.origin,
            edge_mode,
            has_smooth_texels: !self.is_snapping(),
            ..RangeTransform::IDENTITY
        }
    }
}

/// A clockwise rotation that is exact for quarter turns.
pub(super) fn compute_rotation(radians: f32) -> Mat2 {
    let axis = Vec2::from_angle(radians);
    let axis = if axis.abs().min_element() < 1e-6 { axis.round() } else { axis };
    Mat2::from_cols(axis, axis.perp())
}

pub(super) fn is_axis_aligned(basis: Mat2) -> bool {
    (basis.x_axis.y == 0.0 && basis.y_axis.x == 0.0)
        || (basis.x_axis.x == 0.0 && basis.y_axis.y == 0.0)
}
