use bytemuck::{Pod, Zeroable};

use super::pixel_grid::floor_to_i32;

/// An sRGB colour with straight alpha, 8 bits a channel.
///
/// ```
/// use quadcade::Color;
///
/// assert_eq!(Color::hex(0xDC143C).alpha(0.5).to_array(), [0xDC, 0x14, 0x3C, 128]);
/// ```
// One word rather than four bytes, so that loops over colours vectorise.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash, Pod, Zeroable)]
#[repr(transparent)]
pub struct Color(u32);

impl Color {
    /// Opaque white, which leaves a sprite's own colours as they are.
    pub const WHITE: Self = Self::hex(0xFFFFFF);
    /// Opaque black.
    pub const BLACK: Self = Self::hex(0x000000);
    /// Draws nothing.
    pub const TRANSPARENT: Self = Self(0);

    /// A colour from its four channels.
    #[inline]
    pub const fn rgba(red: u8, green: u8, blue: u8, alpha: u8) -> Self {
        Self(u32::from_ne_bytes([red, green, blue, alpha]))
    }

    /// An opaque colour written as in CSS: `0xRRGGBB`.
    pub const fn hex(rgb: u32) -> Self {
        let [_, red, green, blue] = rgb.to_be_bytes();
        Self::rgba(red, green, blue, 255)
    }

    /// An opaque colour from a hue in degrees, and saturation and lightness from 0 to 1.
    pub fn hsl(hue: f32, saturation: f32, lightness: f32) -> Self {
        let half_chroma = saturation * lightness.min(1.0 - lightness);
        let channel = |offset: f32| {
            let sector = (offset + hue / 30.0).rem_euclid(12.0);
            unit_to_byte(
                lightness - half_chroma * (sector - 3.0).min(9.0 - sector).clamp(-1.0, 1.0),
            )
        };
        Self::rgba(channel(0.0), channel(8.0), channel(4.0), 255)
    }

    /// The same colour with an opacity from 0 to 1.
    #[inline]
    #[must_use]
    pub const fn alpha(self, opacity: f32) -> Self {
        let [red, green, blue, _] = self.to_array();
        Self::rgba(red, green, blue, unit_to_byte(opacity))
    }

    /// The colour `fraction` of the way from this one to `other`.
    #[inline]
    #[must_use]
    pub fn mix(self, other: Self, fraction: f32) -> Self {
        let (from, to) = (self.to_array(), other.to_array());
        Self(u32::from_ne_bytes(std::array::from_fn(|channel| {
            let (from, to) = (f32::from(from[channel]), f32::from(to[channel]));
            unit_to_byte((from + (to - from) * fraction) / 255.0)
        })))
    }

    /// Red, green, blue and alpha.
    #[inline]
    pub const fn to_array(self) -> [u8; 4] {
        self.0.to_ne_bytes()
    }

    /// From 0 for invisible to 1 for opaque.
    pub fn opacity(self) -> f32 {
        f32::from(self.to_array()[3]) / 255.0
    }

    #[inline]
    pub(crate) const fn is_opaque(self) -> bool {
        self.to_array()[3] == 255
    }

    /// Red in the low byte, whatever the processor's byte order.
    pub(crate) fn to_shader_word(self) -> u32 {
        u32::from_le_bytes(self.to_array())
    }

    /// The product of each channel, as when a quad's colour tints its sprite.
    #[must_use]
    pub fn multiply(self, other: Self) -> Self {
        let (own, other) = (self.to_array(), other.to_array());
        Self(u32::from_ne_bytes(std::array::from_fn(|channel| {
            multiply_bytes(own[channel], other[channel])
        })))
    }

    #[inline]
    pub(crate) fn to_premultiplied(self) -> Self {
        let [red, green, blue, alpha] = self.to_array();
        let scale = |channel| multiply_bytes(channel, alpha);
        Self::rgba(scale(red), scale(green), scale(blue), alpha)
    }
}

#[inline]
fn multiply_bytes(first: u8, second: u8) -> u8 {
    ((u16::from(first) * u16::from(second) + 127) / 255) as u8
}

/// Equals `(unit * 255.0 + 0.5) as u8`, whose saturating cast does not vectorise.
#[inline]
const fn unit_to_byte(unit: f32) -> u8 {
    let scaled = unit * 255.0 + 0.5;
    // Unlike `clamp`, this maps NaN to 0.
    let scaled = if scaled > 0.0 { scaled } else { 0.0 };
    floor_to_i32(if scaled < 255.0 { scaled } else { 255.0 }) as u8
}

impl std::fmt::Debug for Color {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(formatter, "#{:08X}", u32::from_be_bytes(self.to_array()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn unit_to_byte_equals_saturating_cast() {
        let ties = (0..=255).map(|byte| (byte as f32 + 0.5) / 255.0);
        let near_ties = ties.flat_map(|tie| [tie.next_down(), tie, tie.next_up()]);
        let any_floats = (0..=u32::MAX).step_by(4099).map(f32::from_bits);
        for unit in near_ties.chain(any_floats).chain([f32::INFINITY, f32::NEG_INFINITY]) {
            assert_eq!(unit_to_byte(unit), (unit * 255.0 + 0.5) as u8, "{unit}");
        }
    }
}
