use glam::{Vec2, vec2};

/// An upright rectangle. Its edges belong to it, so rectangles that touch overlap.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Rect {
    /// The top-left corner.
    pub min: Vec2,
    /// The bottom-right corner.
    pub max: Vec2,
}

impl Rect {
    /// Contains no point, and changes nothing in a union.
    pub(super) const EMPTY: Self = Self { min: Vec2::INFINITY, max: Vec2::NEG_INFINITY };

    /// From the top-left corner and the size.
    #[inline]
    pub const fn new(corner: Vec2, size: Vec2) -> Self {
        Self { min: corner, max: Vec2::new(corner.x + size.x, corner.y + size.y) }
    }

    /// From the origin to `size`.
    #[inline]
    pub const fn sized(size: Vec2) -> Self {
        Self::new(Vec2::ZERO, size)
    }

    /// From the centre and the size.
    #[inline]
    pub fn centered(center: Vec2, size: Vec2) -> Self {
        Self { min: center - size * 0.5, max: center + size * 0.5 }
    }

    /// The middle.
    #[inline]
    pub fn center(self) -> Vec2 {
        (self.min + self.max) * 0.5
    }

    /// Width and height.
    #[inline]
    pub fn size(self) -> Vec2 {
        self.max - self.min
    }

    /// Larger by `margin` on every side, or smaller if it is negative.
    #[inline]
    #[must_use]
    pub fn grown(self, margin: f32) -> Self {
        Self { min: self.min - margin, max: self.max + margin }
    }

    /// Whether the two share a point. False if either holds a NaN.
    #[inline]
    pub fn overlaps(self, other: Self) -> bool {
        // `&` rather than `&&`: no branches, so a loop over many boxes vectorises.
        (self.min.x <= other.max.x)
            & (other.min.x <= self.max.x)
            & (self.min.y <= other.max.y)
            & (other.min.y <= self.max.y)
    }

    /// Whether `point` is inside or on an edge.
    #[inline]
    pub fn contains(self, point: Vec2) -> bool {
        self.overlaps(Self { min: point, max: point })
    }

    /// The nearest point to `center` at which a box of `size` is wholly inside.
    #[inline]
    pub fn hold(self, center: Vec2, size: Vec2) -> Vec2 {
        center.min(self.max - size * 0.5).max(self.min + size * 0.5)
    }

    /// The area that both cover. If there is none, its size is negative.
    #[inline]
    #[must_use]
    pub fn intersection(self, other: Self) -> Self {
        Self { min: self.min.max(other.min), max: self.max.min(other.max) }
    }

    /// The smallest rectangle around both.
    #[inline]
    #[must_use]
    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    /// The four corners, clockwise from `min`.
    pub fn corners(self) -> [Vec2; 4] {
        [self.min, vec2(self.max.x, self.min.y), self.max, vec2(self.min.x, self.max.y)]
    }

    pub(super) fn enclosing(points: impl IntoIterator<Item = Vec2>) -> Self {
        points
            .into_iter()
            .fold(Self::EMPTY, |bounds, point| bounds.union(Self { min: point, max: point }))
    }

    /// The same area, with a width and height that are not negative.
    pub(super) fn to_positive(self) -> Self {
        Self::enclosing([self.min, self.max])
    }

    /// The widest space between the two along either axis; negative if they overlap.
    #[inline]
    pub fn gap(self, other: Self) -> f32 {
        (self.min - other.max).max(other.min - self.max).max_element()
    }
}
