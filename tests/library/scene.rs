use std::f32::consts::{FRAC_PI_2, FRAC_PI_4, TAU};

use proptest::prelude::*;
use quadcade::{
    Camera, Color, Gradient, Quad, QuadList, Rect, Scene, TextStyle, Vec2, View, uvec2, vec2,
};

use crate::support::create_proptest_config;

fn record_quads(draw: impl FnOnce(&mut Scene)) -> Vec<Quad> {
    let mut list = QuadList::default();
    list.record(uvec2(100, 100), draw);
    list.quads().to_vec()
}

#[test]
fn quad_is_24_bytes() {
    assert_eq!(size_of::<Quad>(), 24);
}

#[test]
fn rotation_wraps_without_losing_precision() {
    for (input, expected) in [(-FRAC_PI_2, 3.0 * FRAC_PI_2), (100.0 * TAU + 1.0, 1.0), (TAU, 0.0)] {
        assert!((Quad::new(Vec2::ZERO, Vec2::ONE).rotation(input).angle() - expected).abs() < 2e-4);
    }
}

#[test]
fn camera_culls_by_rotated_bounds() {
    let bar = Quad::new(vec2(1000.0, 1035.0), vec2(40.0, 2.0));
    let quads = record_quads(|scene| {
        scene.with_camera(Camera { center: Vec2::splat(1000.0), zoom: 2.0 }, |scene| {
            [0.0, 0.3, FRAC_PI_4, FRAC_PI_2]
                .into_iter()
                .for_each(|angle| scene.push(bar.rotation(angle)));
        });
    });
    let expected = Quad::new(vec2(50.0, 120.0), vec2(80.0, 4.0));
    assert_eq!(quads, [expected.rotation(FRAC_PI_4), expected.rotation(FRAC_PI_2)]);
}

#[test]
fn bitmap_text_uses_integer_positions_and_scales() {
    for width in 200..900 {
        let mut list = QuadList::default();
        list.record(uvec2(width, 601), |scene| {
            scene.set_view(View::fit(Rect::sized(vec2(320.0, 200.0)), scene.pixels()));
            scene.text(vec2(160.3, 99.9), "Score\n7", TextStyle::centered());
        });
        assert_eq!(list.quads().len(), 6);
        assert!(
            list.quads()
                .iter()
                .all(|glyph| glyph.size.x % 8.0 == 0.0 && glyph.bounds().min.fract() == Vec2::ZERO)
        );
    }
}

#[test]
fn bitmap_font_covers_latin_1() {
    let record_glyph = |character: char| {
        record_quads(|scene| scene.text(Vec2::splat(50.0), character, TextStyle::left()))[0]
    };
    assert_eq!(record_glyph('漢'), record_glyph('🦀'));
    assert!(
        ('!'..='~').chain('¡'..='ÿ').all(|character| record_glyph(character) != record_glyph('漢'))
    );
}

#[test]
fn bulk_and_single_pushes_keep_order() {
    let create_quad = |index: u32| Quad::new(Vec2::splat(50.0), Vec2::ONE).color(Color::hex(index));
    let mut indices: Vec<u32> = (1..300_001).collect();
    let quads = record_quads(|scene| {
        scene.push(create_quad(0));
        scene.push_each(&indices[..], |&index| create_quad(index));
        scene.push_each(&mut indices[..], |index| {
            *index += 300_000;
            create_quad(*index)
        });
        (600_001..650_000).for_each(|index| scene.push(create_quad(index)));
    });
    assert!(quads == (0..650_000).map(create_quad).collect::<Vec<_>>());
}

#[test]
fn push_bulk_with_wrong_count_leaves_no_stale_quads() {
    let (quad, mut list) = (Quad::new(Vec2::ONE, Vec2::ONE), QuadList::default());
    for (written, visible) in [(9000, 5000), (3, 3)] {
        list.record(uvec2(9, 9), |scene| {
            scene.push_bulk(
                &[()][..],
                |_| 5000,
                |_, batch| batch.extend(std::iter::repeat_n(quad, written)),
            );
        });
        assert_eq!(list.quads().iter().filter(|quad| quad.size != Vec2::ZERO).count(), visible);
    }
}

#[test]
fn bitmap_font_draws_one_glyph_per_grapheme() {
    let record_text = |text: &str| {
        record_quads(|scene| scene.text(Vec2::splat(50.0), text, TextStyle::centered()))
    };
    for (text, expected) in
        [("e\u{301}", "é"), ("♥\u{FE0F}", "♥"), ("\u{FEFF}a", "a"), ("👨\u{200D}👩\r\nx", "漢\nx")]
    {
        assert_eq!(record_text(text), record_text(expected), "{text:?}");
    }
}

#[test]
fn bitmap_text_wraps_to_measured_size() {
    let (text, style) = ("one two  three abcdefghijkl", TextStyle::left().size(8.0));
    let record_text = |text, style| record_quads(|scene| scene.text(vec2(0.0, 4.0), text, style));
    assert_eq!(
        record_text(text, style.wrap(60.0)),
        record_text("one two\nthree\nabcdefg\nhijkl", style)
    );
    let bounds = record_text(text, style.wrap(60.0))
        .into_iter()
        .map(Quad::bounds)
        .reduce(Rect::union)
        .unwrap();
    assert_eq!(View::pixels(Vec2::ONE).measure_text(text, style.wrap(60.0)), bounds.size());
}

#[test]
fn pivoted_quad_rotates_about_pivot() {
    let (position, bottom_center) = (vec2(50.0, 50.0), vec2(0.5, 1.0));
    let get_bounds =
        |radians| Quad::pivoted(position, vec2(10.0, 30.0), bottom_center, radians).bounds();
    assert_eq!(get_bounds(0.0), Rect::new(vec2(45.0, 20.0), vec2(10.0, 30.0)));
    assert_eq!(get_bounds(FRAC_PI_2), Rect::new(vec2(50.0, 45.0), vec2(30.0, 10.0)));
}

#[test]
fn push_each_takes_vectors_and_skips_items() {
    let mut sides = vec![1.0, 0.0, 3.0];
    let quads = record_quads(|scene| {
        scene.push_each(&sides, |&side| {
            (side > 0.0).then(|| Quad::new(Vec2::ONE, Vec2::splat(side)))
        });
        scene.push_each(&mut sides, |side| Quad::new(Vec2::ONE, Vec2::splat(std::mem::take(side))));
        scene.push_each(&[4.0], |&side| Quad::new(Vec2::ONE, Vec2::splat(side)));
    });
    assert!(quads.iter().map(|quad| quad.size.x).eq([1.0, 0.0, 3.0, 1.0, 0.0, 3.0, 4.0]));
    assert_eq!((sides, quads[0].get_sprite()), (vec![0.0; 3], Some(quadcade::Sprite::SOLID)));
}

proptest! {
    #![proptest_config(create_proptest_config(500))]

    #[test]
    fn drawing_accepts_any_number_or_text(
        numbers in prop::array::uniform6(prop_oneof![prop::num::f32::ANY, -200.0_f32..200.0]),
        text: String,
    ) {
        let [x, y, width, height, size, angle] = numbers;
        let (position, extent) = (vec2(x, y), vec2(width, height));
        let quads = record_quads(|scene| {
            for view in [scene.view(), View::fit(Rect::new(position, extent), scene.pixels())] {
                scene.set_view(view);
                scene.push(Quad::new(position, extent).rotation(angle).color(Color::hsl(x, y, size).alpha(angle)));
                scene.disc(position, size, Color::WHITE.mix(Color::BLACK, angle));
                scene.outline(Rect::new(position, extent), size, Color::WHITE);
                scene.line(position, extent, size, Color::WHITE);
                scene.arc(position, size, width, x..angle, Gradient::linear(position, Color::WHITE, extent, Color::BLACK));
                scene.rounded_outline(Rect::new(position, extent), size, angle, Color::WHITE);
                scene.triangle(position, extent, vec2(size, angle), Color::WHITE);
                scene.polygon_outline(&[position, extent, vec2(size, angle)], size, Color::WHITE);
                scene.with_view(view.rotated(angle).scaled(extent).snapping(x > y), |scene| {
                    scene.with_clip(Rect::new(position, extent), |scene| {
                        scene.with_sorting(|scene| scene.ellipse(position, extent, Color::WHITE));
                    });
                });
                scene.measure_text(&text, TextStyle::left().wrap(width).size(size));
                #[cfg(feature = "text")]
                scene.font_text(&quadcade::Font::dejavu_sans(), position, &text, TextStyle::left().size(size).wrap(width).rotation(angle));
                scene.with_camera(Camera { center: position, zoom: size }, |scene| scene.letterbox(Color::BLACK));
                scene.text(position, &text, TextStyle::right().size(size).shadow());
            }
        });
        prop_assert!(quads.iter().all(|quad| !quad.center.is_nan() && !quad.size.is_nan()));
    }
}
