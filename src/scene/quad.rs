use std::f32::consts::TAU;
use std::sync::LazyLock;

use bytemuck::{Pod, Zeroable};
use glam::{Vec2, vec2};

use super::pixel_grid::ROUNDING_BIAS;
use super::{Color, Rect, Sprite};

const STEPS_PER_TURN: f32 = 65536.0;
const ANGLE_MASK: u32 = 0xFFFF;
const QUARTER_TURN: u32 = 0x4000;
const ADDITIVE_BIT: u32 = 1 << 16;
const SPRITE_SHIFT: u32 = 17;

/// A quad with this sprite id is a glyph, and its angle bits are an index in the glyph cache.
pub(super) const GLYPH_SPRITE: u32 = 32_000;
/// From this sprite id on, the id and the angle bits together are the index of a record.
const FIRST_RECORD_SPRITE: u32 = 32_512;
pub(super) const MAX_RECORD_TEXELS: usize = (32_768 - FIRST_RECORD_SPRITE as usize) << 16;

/// One rectangle to draw: the 24 bytes that the GPU reads for each instance.
///
/// The edges of an upright quad land on whole pixels. A negative width or height mirrors its
/// sprite, and a quad with a NaN or infinite number in it draws nothing.
///
/// ```
/// use quadcade::{Color, Quad, vec2};
///
/// let diamond = Quad::new(vec2(50.0, 50.0), vec2(20.0, 20.0))
///     .color(Color::hex(0xFFD166))
///     .rotation(45f32.to_radians());
/// assert!(diamond.bounds().contains(vec2(50.0, 37.0)));
/// assert_eq!(diamond.flip_x(true).flip_y(false).size, vec2(-20.0, 20.0));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Quad {
    /// The centre, about which the quad rotates.
    pub center: Vec2,
    /// Width and height before rotation.
    pub size: Vec2,
    /// Multiplies the sprite's colours.
    pub color: Color,
    /// The sprite id is in the highest bits, so the maximum of these words has the highest id.
    pub(super) attributes: u32,
}

impl Quad {
    /// A solid white box.
    #[inline]
    pub const fn new(center: Vec2, size: Vec2) -> Self {
        Self { center, size, color: Color::WHITE, attributes: 0 }
    }

    /// A quad whose `pivot` is at `position`, rotated clockwise about that point.
    ///
    /// `pivot` runs from (0, 0) at the top left to (1, 1) at the bottom right. A negative size
    /// mirrors the quad about the pivot.
    #[inline]
    pub fn pivoted(position: Vec2, size: Vec2, pivot: Vec2, radians: f32) -> Self {
        let quad = Self::new(position, size).rotation(radians);
        Self { center: position + quad.compute_axis().rotate((0.5 - pivot) * size), ..quad }
    }

    /// Sets the fill, or the tint of the sprite.
    #[inline]
    #[must_use]
    pub const fn color(mut self, color: Color) -> Self {
        self.color = color;
        self
    }

    /// Stretches `sprite` over the quad.
    #[inline]
    #[must_use]
    pub const fn sprite(mut self, sprite: Sprite) -> Self {
        self.attributes &= ADDITIVE_BIT | ANGLE_MASK;
        self.attributes |= sprite.0 << SPRITE_SHIFT;
        self
    }

    /// Mirrors the sprite left to right if `is_flipped`, by negating the width.
    #[inline]
    #[must_use]
    pub const fn flip_x(mut self, is_flipped: bool) -> Self {
        self.size.x *= if is_flipped { -1.0 } else { 1.0 };
        self
    }

    /// Mirrors the sprite top to bottom if `is_flipped`, by negating the height.
    #[inline]
    #[must_use]
    pub const fn flip_y(mut self, is_flipped: bool) -> Self {
        self.size.y *= if is_flipped { -1.0 } else { 1.0 };
        self
    }

    /// Adds the quad's colour to what is behind it, as light does, instead of covering it.
    #[inline]
    #[must_use]
    pub const fn additive(mut self) -> Self {
        self.attributes |= ADDITIVE_BIT;
        self
    }

    /// Rotates the quad clockwise about its centre, to the nearest 1/65,536 of a turn.
    #[inline]
    #[must_use]
    pub const fn rotation(mut self, radians: f32) -> Self {
        let turns = radians * (1.0 / TAU);
        let fraction = turns - ((turns + ROUNDING_BIAS) - ROUNDING_BIAS);
        let steps = (fraction * STEPS_PER_TURN + ROUNDING_BIAS).to_bits();
        self.attributes = self.attributes & !ANGLE_MASK | steps & ANGLE_MASK;
        // The angle's bits cannot hold NaN, so a non-finite angle makes the width NaN.
        self.size.x += 0.0 * radians;
        self
    }

    /// The rotation in radians, from 0 up to a full turn.
    pub fn angle(self) -> f32 {
        let steps = if self.is_indirect() { 0 } else { self.attributes & ANGLE_MASK };
        steps as f32 * (TAU / STEPS_PER_TURN)
    }

    /// The quad's sprite. `None` for a recorded shape, gradient or glyph of a scalable font.
    pub fn get_sprite(self) -> Option<Sprite> {
        (!self.is_indirect()).then_some(Sprite(get_sprite_id(self.attributes)))
    }

    /// Whether [`additive`](Self::additive) was applied.
    pub fn is_additive(self) -> bool {
        self.attributes & ADDITIVE_BIT != 0
    }

    /// The smallest upright rectangle around the rotated quad.
    #[inline(always)]
    pub fn bounds(self) -> Rect {
        let size = self.size.abs();
        if !self.may_be_rotated() {
            return Rect::centered(self.center, size);
        }
        let axis = self.compute_axis().abs();
        Rect::centered(self.center, vec2(axis.dot(size), axis.dot(vec2(size.y, size.x))))
    }

    /// The direction of the quad's x axis, which is exact for quarter turns.
    #[inline]
    pub(super) fn compute_axis(self) -> Vec2 {
        if self.is_quarter_turn() && !self.is_indirect() {
            let quarter_turns = (self.attributes & ANGLE_MASK) / QUARTER_TURN;
            return [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y][quarter_turns as usize];
        }
        // Two lookups and a rotation cost a fraction of a sine and a cosine.
        static TABLES: LazyLock<[[Vec2; 256]; 2]> = LazyLock::new(|| {
            [256.0, 1.0].map(|steps| {
                std::array::from_fn(|index| {
                    Vec2::from_angle(index as f32 * steps * (TAU / STEPS_PER_TURN))
                })
            })
        });
        let [fine, coarse, ..] =
            if self.is_indirect() { [0; 4] } else { self.attributes.to_le_bytes() };
        TABLES[0][usize::from(coarse)].rotate(TABLES[1][usize::from(fine)])
    }

    #[cfg(feature = "text")]
    #[inline]
    pub(super) fn with_glyph(self, glyph_index: u16) -> Self {
        Self { attributes: GLYPH_SPRITE << SPRITE_SHIFT | u32::from(glyph_index), ..self }
    }

    /// The record must hold this quad's present `attributes`, which the shader restores from it.
    #[inline]
    pub(super) fn with_record(self, index: u32) -> Self {
        let sprite = FIRST_RECORD_SPRITE + (index >> 16);
        let attributes =
            sprite << SPRITE_SHIFT | self.attributes & ADDITIVE_BIT | index & ANGLE_MASK;
        Self { attributes, ..self }
    }

    #[inline]
    fn is_indirect(self) -> bool {
        get_sprite_id(self.attributes) >= GLYPH_SPRITE
    }

    #[inline]
    pub(super) fn may_be_rotated(self) -> bool {
        (self.attributes & ANGLE_MASK != 0) | self.is_indirect()
    }

    #[inline]
    pub(super) fn is_quarter_turn(self) -> bool {
        self.attributes & (QUARTER_TURN - 1) == 0
    }

    /// For a quarter turn, whether the width is vertical.
    #[inline]
    pub(super) fn is_transposed(self) -> bool {
        self.attributes & QUARTER_TURN != 0
    }

    /// Whether the quad fills exactly its bounds, with ordinary blending.
    #[inline]
    pub(super) fn is_upright_solid(self) -> bool {
        self.attributes == 0
    }
}

#[inline]
pub(super) fn get_sprite_id(attributes: u32) -> u32 {
    attributes >> SPRITE_SHIFT
}

/// With this offset, the `attributes` of glyphs and records wrap around to the lowest values.
const DIRECT_RANK_OFFSET: u32 = (GLYPH_SPRITE << SPRITE_SHIFT).wrapping_neg();

/// Orders `attributes` by sprite id, with glyphs and records first, so that a maximum ignores them.
#[inline(always)]
pub(super) fn to_direct_rank(attributes: u32) -> u32 {
    attributes.wrapping_add(DIRECT_RANK_OFFSET)
}

/// The `attributes` of `rank`, or 0 for those of a glyph or a record.
#[inline]
pub(super) fn from_direct_rank(rank: u32) -> u32 {
    rank.saturating_sub(DIRECT_RANK_OFFSET)
}

/// The highest `attributes` of the quads that are neither glyphs nor records, or 0.
pub(super) fn find_max_direct_attributes(quads: &[Quad]) -> u32 {
    from_direct_rank(quads.iter().map(|quad| to_direct_rank(quad.attributes)).fold(0, u32::max))
}

impl From<Rect> for Quad {
    #[inline]
    fn from(rect: Rect) -> Self {
        Self::new(rect.center(), rect.size())
    }
}
