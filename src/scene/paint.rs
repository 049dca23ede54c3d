use glam::Vec2;

use super::record::ShapeKind;
use super::{Color, Quad, Scene};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum GradientKind {
    Linear,
    Radial,
}

/// A blend between two colours, positioned in the view's units. Past its ends the colours continue.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Gradient {
    pub(super) kind: GradientKind,
    pub(super) origin: Vec2,
    pub(super) axis: Vec2,
    pub(super) colors: [Color; 2],
}

impl Gradient {
    /// From `start_color` at `start` to `end_color` at `end`.
    pub fn linear(start: Vec2, start_color: Color, end: Vec2, end_color: Color) -> Self {
        Self {
            kind: GradientKind::Linear,
            origin: start,
            axis: end - start,
            colors: [start_color, end_color],
        }
    }

    /// From `center_color` at `center` to `edge_color` at `radius`.
    pub fn radial(center: Vec2, center_color: Color, radius: f32, edge_color: Color) -> Self {
        Self {
            kind: GradientKind::Radial,
            origin: center,
            axis: Vec2::X * radius,
            colors: [center_color, edge_color],
        }
    }
}

/// What a shape is filled with. Every shape also takes a plain [`Color`] or [`Gradient`].
///
/// ```
/// use quadcade::{Color, Gradient, Paint, Scene, Vec2};
///
/// fn draw_glow(scene: &mut Scene, center: Vec2) {
///     let light = Gradient::radial(center, Color::hex(0xFF8800), 60.0, Color::TRANSPARENT);
///     scene.disc(center, 60.0, Paint::additive(light));
/// }
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Paint {
    color: Color,
    pub(super) gradient: Option<Gradient>,
    is_additive: bool,
}

impl Paint {
    /// A colour or gradient that adds to what is behind it, as light does.
    pub fn additive(paint: impl Into<Self>) -> Self {
        Self { is_additive: true, ..paint.into() }
    }

    #[inline]
    pub(super) fn apply_to(self, quad: Quad) -> Quad {
        if self.is_additive { quad.additive() } else { quad }.color(self.color)
    }
}

impl From<Color> for Paint {
    #[inline]
    fn from(color: Color) -> Self {
        Self { color, gradient: None, is_additive: false }
    }
}

impl From<Gradient> for Paint {
    fn from(gradient: Gradient) -> Self {
        Self { gradient: Some(gradient), ..Color::WHITE.into() }
    }
}

impl Scene<'_> {
    /// Draws a quad, with its colour and sprite multiplied by `gradient`.
    pub fn push_gradient(&mut self, quad: Quad, gradient: Gradient) {
        self.with_default_sort_key(
            || quad.bounds().max.y,
            |scene| {
                if let Some(quad) = scene.apply_view(quad) {
                    scene.append_with_record(quad, Some(gradient), ShapeKind::WholeQuad, &[]);
                }
            },
        );
    }
}
