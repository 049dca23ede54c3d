use std::assert_matches;

use quadcade::{Font, FontError, QuadList, SeededRng, TextStyle, Vec2, uvec2};

fn count_glyphs(font: &Font, text: &str) -> usize {
    let draw = |scene: &mut quadcade::Scene| {
        scene.font_text(font, Vec2::splat(50.0), text, TextStyle::left())
    };
    QuadList::default().record(uvec2(400, 100), draw).submitted
}

#[test]
fn combining_and_invisible_characters_add_no_glyph() {
    for text in ["e\u{301}", "♥\u{FE0F}", "\u{FEFF}a", "fi", "\ta\r\n"] {
        assert_eq!(count_glyphs(&Font::dejavu_sans(), text), 1, "{text:?}");
    }
}

#[test]
fn measured_height_counts_empty_lines() {
    let measure = |text| Font::dejavu_sans().measure(text, TextStyle::left());
    assert_eq!(measure(""), Vec2::ZERO);
    assert!((measure("a\n\na").y / measure("a").y - 3.0).abs() < 1e-3);
}

#[test]
fn invalid_font_error_names_cause() {
    let bytes = dejavu::sans::regular();
    assert_matches!(Font::from_bytes(b""), Err(FontError::UnknownFormat));
    assert_matches!(Font::from_bytes(b"<!DOCTYPE html>"), Err(FontError::UnknownFormat));
    assert_matches!(Font::from_bytes(b"wOF2\0\x01\0\0"), Err(FontError::Woff));
    assert_matches!(Font::from_bytes(&bytes[..bytes.len() / 2]), Err(FontError::Truncated(_)));
    assert!((0..400).all(|length| Font::from_bytes(&bytes[..length]).is_err()));
}

#[test]
fn damaged_font_never_panics() {
    let (mut rng, mut glyph_count) = (SeededRng::new(1), 0);
    for index in 0..300 {
        let mut bytes = dejavu::sans::extra_light().to_vec();
        let damaged_length = [400, 30_000, bytes.len() as u32][index % 3];
        for _ in 0..1 + damaged_length / 200 {
            bytes[rng.sample_index(damaged_length) as usize] = rng.sample_index(256) as u8;
        }
        glyph_count +=
            Font::from_bytes(bytes).map_or(0, |font| count_glyphs(&font, "AVfi é Ωж 0123"));
    }
    assert!(glyph_count > 0, "no damaged font reached the rasterizer");
}
