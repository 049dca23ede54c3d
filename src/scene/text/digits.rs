//! Lays out a label whose digits change, without shaping it again.
//!
//! The label is shaped once with zeros for its digits. Each real digit then replaces its zero, and
//! moves what follows by the difference in advance and kerning, which are shaped once for each pair.

use super::shaper::{ShapedGlyph, ShapedText};

/// Stands for the end of the text as the second character of a pair.
const END: u8 = 0;
const TOLERANCE_EMS: f32 = 1e-5;

#[derive(Clone, Copy, Default)]
enum PairEntry {
    #[default]
    Unknown,
    /// The pair is more than two kerned glyphs of one font.
    Complex,
    Simple(Substitution),
}

/// How a pair of characters differs from the same pair in the template.
#[derive(Clone, Copy)]
struct Substitution {
    template_ids: [u16; 2],
    first_id: u16,
    /// Of everything after the first glyph.
    shift: f32,
    file_id: u64,
}

#[derive(Clone, Copy)]
struct ShapedPair {
    glyph_ids: [u16; 2],
    /// From the first glyph's origin to the second's.
    advance: f32,
    file_id: u64,
}

#[derive(Default)]
pub(super) struct DigitPairs {
    /// By whether the text has letters, which selects the font's rules for Latin, then by both characters.
    entries: Vec<PairEntry>,
}

/// Whether `text` is one line of ASCII with a digit in it.
pub(super) fn is_numeric_label(text: &str) -> bool {
    text.bytes().all(|byte| matches!(byte, b' '..=b'~'))
        && text.bytes().any(|byte| byte.is_ascii_digit())
}

pub(super) fn to_template_byte(byte: u8) -> u8 {
    if byte.is_ascii_digit() { b'0' } else { byte }
}

impl DigitPairs {
    /// Writes the glyphs of `text` and returns its width, given the layout of its template.
    /// `None` if the font treats these digits specially, so that `text` must be shaped itself.
    pub(super) fn substitute_digits(
        &mut self,
        text: &str,
        template: &ShapedText,
        glyphs: &mut Vec<ShapedGlyph>,
        mut shape: impl FnMut(&str) -> ShapedText,
    ) -> Option<f32> {
        let ([face], [line], text) = (&template.faces[..], &template.lines[..], text.as_bytes())
        else {
            return None;
        };
        (template.glyphs.len() == text.len()).then_some(())?;
        let has_letters = text.iter().any(u8::is_ascii_alphabetic);
        glyphs.clone_from(&template.glyphs);
        let (file_id, mut shift) = (face.font.data.id(), 0.0);
        for (index, (glyph, &first)) in glyphs.iter_mut().zip(text).enumerate() {
            glyph.position.x += shift;
            let second = text.get(index + 1).copied().unwrap_or(END);
            if first.is_ascii_digit() | second.is_ascii_digit() {
                let substitution =
                    self.get_substitution([first, second], has_letters, &mut shape)?;
                // The template must have shaped as the pair alone does.
                let template_ids =
                    [glyph.id, template.glyphs.get(index + 1).map_or(0, |next| next.id)];
                (substitution.template_ids == template_ids && substitution.file_id == file_id)
                    .then_some(())?;
                glyph.id = substitution.first_id;
                shift += substitution.shift;
            }
        }
        Some(line.width + shift)
    }

    #[inline(always)]
    fn get_substitution(
        &mut self,
        pair: [u8; 2],
        has_letters: bool,
        shape: &mut impl FnMut(&str) -> ShapedText,
    ) -> Option<&Substitution> {
        let index =
            usize::from(has_letters) << 14 | usize::from(pair[0]) << 7 | usize::from(pair[1]);
        if let Some(PairEntry::Unknown) | None = self.entries.get(index) {
            self.entries.resize(1 << 15, PairEntry::Unknown);
            self.entries[index] = compute_substitution(pair, has_letters, shape)
                .map_or(PairEntry::Complex, PairEntry::Simple);
        }
        match &self.entries[index] {
            PairEntry::Simple(substitution) => Some(substitution),
            _ => None,
        }
    }
}

#[cold]
#[inline(never)]
fn compute_substitution(
    pair: [u8; 2],
    has_letters: bool,
    shape: &mut impl FnMut(&str) -> ShapedText,
) -> Option<Substitution> {
    let actual = shape_pair(pair, has_letters, shape)?;
    let template = shape_pair(pair.map(to_template_byte), has_letters, shape)?;
    (actual.file_id == template.file_id).then_some(Substitution {
        template_ids: template.glyph_ids,
        first_id: actual.glyph_ids[0],
        shift: actual.advance - template.advance,
        file_id: actual.file_id,
    })
}

fn shape_pair(
    pair: [u8; 2],
    has_letters: bool,
    shape: &mut impl FnMut(&str) -> ShapedText,
) -> Option<ShapedPair> {
    // Returns the text's own glyphs, its width and its font.
    let mut shape_characters = |characters: &[u8]| {
        let prefix = if has_letters { "a " } else { "" };
        let mut shaped = shape(&format!("{prefix}{}", str::from_utf8(characters).ok()?));
        let ([face], [line]) = (&shaped.faces[..], &shaped.lines[..]) else { return None };
        let is_simple = shaped.glyphs.len() == prefix.len() + characters.len()
            && shaped.glyphs.iter().all(|glyph| glyph.position.y == 0.0);
        is_simple.then(|| (shaped.glyphs.split_off(prefix.len()), line.width, face.font.data.id()))
    };
    let (first, first_width, file_id) = shape_characters(&pair[..1])?;
    if pair[1] == END {
        return Some(ShapedPair {
            glyph_ids: [first[0].id, 0],
            advance: first_width - first[0].position.x,
            file_id,
        });
    }
    let (second, second_width, _) = shape_characters(&pair[1..])?;
    let (both, width, _) = shape_characters(&pair)?;
    let glyph_ids = [first[0].id, second[0].id];
    // Kerning must move the second glyph and everything after it together, and nothing else.
    let tail_difference = (width - both[1].position.x) - (second_width - second[0].position.x);
    let is_simple = glyph_ids == [both[0].id, both[1].id]
        && both[0].position == first[0].position
        && tail_difference.abs() < TOLERANCE_EMS;
    is_simple.then_some(ShapedPair {
        glyph_ids,
        advance: both[1].position.x - both[0].position.x,
        file_id,
    })
}
