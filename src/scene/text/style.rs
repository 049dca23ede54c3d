use crate::scene::Color;

/// Which part of a line of text sits at the given point.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Align {
    /// Its left end.
    Left,
    /// Its middle.
    Center,
    /// Its right end.
    Right,
}

impl Align {
    /// The fraction of a line that lies before its point.
    pub(super) fn to_fraction(self) -> f32 {
        match self {
            Self::Left => 0.0,
            Self::Center => 0.5,
            Self::Right => 1.0,
        }
    }
}

/// The appearance of text in any font. It starts white and 16 units high.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TextStyle {
    pub(super) size: f32,
    pub(super) color: Color,
    pub(super) align: Align,
    shadow: bool,
    pub(super) backdrop: Color,
    pub(super) wrap_width: Option<f32>,
    pub(super) line_spacing: f32,
    pub(super) rotation: f32,
}

impl TextStyle {
    /// Text with the given alignment.
    pub const fn aligned(align: Align) -> Self {
        Self {
            size: 16.0,
            color: Color::WHITE,
            align,
            shadow: false,
            backdrop: Color::TRANSPARENT,
            wrap_width: None,
            line_spacing: 1.0,
            rotation: 0.0,
        }
    }

    /// Text that starts at its point.
    pub const fn left() -> Self {
        Self::aligned(Align::Left)
    }

    /// Text whose middle is at its point.
    pub const fn centered() -> Self {
        Self::aligned(Align::Center)
    }

    /// Text that ends at its point.
    pub const fn right() -> Self {
        Self::aligned(Align::Right)
    }

    /// Sets the size, in units. The bitmap font stays crisp by using a whole multiple of 8 pixels:
    /// the one below, unless the one above is within a pixel.
    #[must_use]
    pub const fn size(self, size: f32) -> Self {
        Self { size, ..self }
    }

    /// Sets the colour.
    #[must_use]
    pub const fn color(self, color: Color) -> Self {
        Self { color, ..self }
    }

    /// Adds a black drop shadow, for text over a busy picture.
    #[must_use]
    pub const fn shadow(self) -> Self {
        Self { shadow: true, ..self }
    }

    /// Fills a box behind each line, for text over a very busy one.
    #[must_use]
    pub const fn backdrop(self, color: Color) -> Self {
        Self { backdrop: color, ..self }
    }

    /// Breaks lines that are wider than `width` units, between words where it can.
    #[must_use]
    pub const fn wrap(self, width: f32) -> Self {
        Self { wrap_width: Some(width), ..self }
    }

    /// Multiplies the font's own distance between lines.
    #[must_use]
    pub const fn line_spacing(self, factor: f32) -> Self {
        Self { line_spacing: factor, ..self }
    }

    /// Rotates the text clockwise about its position.
    #[must_use]
    pub const fn rotation(self, radians: f32) -> Self {
        Self { rotation: radians, ..self }
    }

    pub(super) fn shadow_color(&self) -> Option<Color> {
        self.shadow.then(|| Color::BLACK.alpha(self.color.opacity()))
    }
}
