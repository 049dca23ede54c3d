//! The font and labels of the `text` scene.

pub use dejavu::sans::regular as get_font_bytes;

/// The em, in pixels.
pub const FONT_SIZE: f32 = 14.0;
/// The font's ascent and descent, in pixels. A label is centred between the two.
pub const ASCENT: f32 = FONT_SIZE * 1901.0 / 2048.0;
pub const DESCENT: f32 = FONT_SIZE * 483.0 / 2048.0;
pub(crate) const GLYPHS_PER_LABEL: usize = 8;

/// Replaces the contents of `label`.
pub fn format_label(label: &mut String, body_index: usize, tick: u32) {
    use std::fmt::Write;

    let number = (body_index as u32).wrapping_mul(7919).wrapping_add(tick) % 1_000_000;
    label.clear();
    write!(label, "HP{number:06}").expect("writing to a String cannot fail");
}
