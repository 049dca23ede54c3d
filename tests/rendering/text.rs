//! Scalable fonts. The files are from the Debian packages that `scripts/test` installs.

use std::f32::consts::FRAC_PI_2;

use quadcade::{Color, Font, Image, Rect, Scene, TextStyle, UVec2, Vec2, uvec2, vec2};

use crate::{
    RenderFixture, assert_images_match, find_bounds, for_each_backend, iter_pixels, sum_coverage,
};

const SIZE: UVec2 = UVec2::splat(256);
const CENTER: Vec2 = Vec2::splat(128.0);
const STYLE: TextStyle = TextStyle::centered().size(32.0);

fn load_font(path: &str) -> Font {
    Font::from_bytes(std::fs::read(format!("/usr/share/fonts/{path}")).unwrap()).unwrap()
}

fn render_text(fixture: &mut RenderFixture, font: &Font, text: &str, style: TextStyle) -> Image {
    fixture.render(|scene| scene.font_text(font, CENTER, text, style))
}

fn find_ink(image: &Image) -> Rect {
    find_bounds(image, |color| color != Color::BLACK).unwrap()
}

#[test]
#[ignore = "needs Vulkan and GL drivers: run scripts/test"]
fn text_scales_to_any_size() {
    for_each_backend(uvec2(1600, 1600), |fixture| {
        for font in [Font::dejavu_sans(), load_font("opentype/cantarell/Cantarell-Regular.otf")] {
            let mut measure_ink = |size: f32| {
                let image = fixture.render(|scene| {
                    scene.font_text(&font, Vec2::splat(800.0), 'H', STYLE.size(size))
                });
                sum_coverage(&image) / (size * size)
            };
            let reference = measure_ink(100.0);
            for size in [7.0, 13.3, 64.0, 150.0, 777.0, 1500.0] {
                assert!((measure_ink(size) / reference - 1.0).abs() < 0.05, "size {size}");
            }
        }
    });
}

#[test]
#[ignore = "needs Vulkan and GL drivers: run scripts/test"]
fn fallback_fonts_draw_every_script() {
    let latin = load_font("opentype/cantarell/Cantarell-Regular.otf");
    let font = latin
        .with_fallback(&Font::dejavu_sans())
        .with_fallback(&load_font("truetype/wqy/wqy-microhei.ttc"));
    let font = font.with_fallback(&load_font("truetype/noto/NotoColorEmoji.ttf"));
    for_each_backend(SIZE, |fixture| {
        let mut images = vec![render_text(fixture, &font, "\u{10FFFD}", STYLE)];
        for text in ["Ω", "Ж", "ش", "ש", "漢", "あ", "한", "🦀"] {
            let image = render_text(fixture, &font, text, STYLE);
            assert!(sum_coverage(&image) > 50.0 && !images.contains(&image), "{text}");
            images.push(image);
        }
        assert!(
            images[8]
                .pixels()
                .iter()
                .any(|color| color.to_array()[0] > color.to_array()[2].saturating_add(100)),
            "the crab is not red"
        );
    });
}

#[test]
#[ignore = "needs Vulkan and GL drivers: run scripts/test"]
fn arabic_is_joined_and_runs_right_to_left() {
    let font = Font::dejavu_sans();
    for_each_backend(SIZE, |fixture| {
        // The initial, medial and final forms of the same letters.
        let joined = render_text(fixture, &font, "\u{FE91}\u{FEF4}\u{FE96}", STYLE);
        assert_images_match(&render_text(fixture, &font, "بيت", STYLE), &joined, 0, ());
        // The tall alef comes first, so it is at the right.
        let image = render_text(fixture, &font, "اسس", STYLE);
        let (top_pixel, _) = iter_pixels(&image).find(|&(_, color)| color != Color::BLACK).unwrap();
        assert!(top_pixel.x as f32 > find_ink(&image).max.x - 8.0);
        let wrapped = render_text(fixture, &font, "اسس اسس", STYLE.wrap(99.0));
        assert_images_match(
            &wrapped,
            &render_text(fixture, &font, "اسس\nاسس", STYLE),
            0,
            "wrapped",
        );
        assert!((find_ink(&image).center().x - CENTER.x).abs() < 2.5, "{:?}", find_ink(&image));
    });
}

#[test]
#[ignore = "needs Vulkan and GL drivers: run scripts/test"]
fn wrapped_text_fits_its_measured_box_in_each_alignment() {
    let (font, text) = (Font::dejavu_sans(), "The quick brown fox jumps\n\nover the dog");
    for_each_backend(SIZE, |fixture| {
        for (style, fraction) in
            [(TextStyle::left(), 0.0), (TextStyle::centered(), 0.5), (TextStyle::right(), 1.0)]
        {
            let style = style.size(14.0).wrap(100.0).line_spacing(1.2);
            let (size, line_height) = (font.measure(text, style), font.measure("x", style).y);
            assert!(
                size.x <= 100.0 && (size.y / line_height - (1.0 + 1.2 * 4.0)).abs() < 1.21,
                "{size}"
            );
            let expected = Rect::new(CENTER - vec2(size.x * fraction, line_height / 2.0), size);
            let ink = find_ink(&render_text(fixture, &font, text, style));
            assert!(
                ink.min.abs_diff_eq(expected.min, 3.0) && ink.max.abs_diff_eq(expected.max, 3.0),
                "{ink:?}, {expected:?}"
            );
        }
    });
}

#[test]
#[ignore = "needs Vulkan and GL drivers: run scripts/test"]
fn rotated_text_keeps_its_glyphs_in_both_fonts() {
    let font = Font::dejavu_sans();
    for_each_backend(SIZE, |fixture| {
        for is_bitmap in [true, false] {
            let mut render = |radians: f32, view_radians: f32| {
                fixture.render(|scene| {
                    scene.set_view(scene.view().rotated(view_radians));
                    match is_bitmap {
                        true => scene.text(CENTER, "Axis", STYLE.rotation(radians)),
                        false => scene.font_text(&font, CENTER, "Axis", STYLE.rotation(radians)),
                    }
                })
            };
            let upright = render(0.0, 0.0);
            let expected =
                Image::from_fn(SIZE, |pixel| upright.pixel(uvec2(pixel.y, 255 - pixel.x)).unwrap());
            assert_images_match(&render(FRAC_PI_2, 0.0), &expected, 1, is_bitmap);
            assert_images_match(&render(0.0, FRAC_PI_2), &expected, 1, is_bitmap);
            assert!((sum_coverage(&render(0.6, 0.0)) / sum_coverage(&upright) - 1.0).abs() < 0.03);
        }
    });
}

#[test]
#[ignore = "needs Vulkan and GL drivers: run scripts/test"]
fn glyph_cache_evicts_without_corrupting_text() {
    let font = Font::dejavu_sans();
    let draw_label = |scene: &mut Scene| scene.font_text(&font, CENTER, "Stable", STYLE);
    for_each_backend(SIZE, |fixture| {
        let expected = fixture.render(draw_label);
        let mut uploaded_bytes = 0;
        for (index, character) in ('A'..='z').chain('À'..='ž').enumerate() {
            let (stats, image) = fixture.render_with_stats(|scene| {
                for size in [600.0, 800.0, 1000.0] {
                    scene.font_text(
                        &font,
                        CENTER,
                        character,
                        STYLE.size(size).color(Color::TRANSPARENT),
                    );
                }
                if index % 9 == 0 {
                    draw_label(scene);
                }
            });
            assert!(stats.dropped == 0 && (index % 9 != 0 || image == expected), "{character}");
            uploaded_bytes += stats.uploaded_bytes;
        }
        // More than the 16 pages that the cache may have.
        assert!(uploaded_bytes > 256 << 20, "{uploaded_bytes}");
    });
}

#[test]
#[ignore = "needs font packages: run scripts/test"]
fn numeric_label_equals_fully_shaped_text() {
    let paths = [
        "opentype/cantarell/Cantarell-Regular.otf",
        "truetype/wqy/wqy-microhei.ttc",
        "truetype/noto/NotoColorEmoji.ttf",
    ];
    let (mut rng, mut list) = (quadcade::SeededRng::new(1), quadcade::QuadList::default());
    for font in paths
        .map(|path| load_font(path).with_fallback(&Font::dejavu_sans()))
        .into_iter()
        .chain([Font::dejavu_sans()])
    {
        for _ in 0..500 {
            let characters = b"01234567890123456789117744 .,:-/+%xfiTAVy";
            let text: String = (0..=rng.sample_index(9))
                .map(|_| char::from(characters[rng.sample_index(41) as usize]))
                .collect();
            // Wrapped text is always shaped in full.
            let styles = [TextStyle::left(), TextStyle::left().wrap(1e6)];
            let [fast, full] = styles.map(|style| {
                list.record(SIZE, |scene| {
                    scene.font_text(&font, Vec2::splat(20.0), &text, style.size(16.01))
                });
                list.quads().to_vec()
            });
            let [fast_size, full_size] = styles.map(|style| font.measure(&text, style));
            assert!(
                fast == full && fast_size.abs_diff_eq(full_size, 1e-3),
                "{text:?}: {fast_size}, {full_size}"
            );
        }
    }
}

#[test]
#[ignore = "needs Vulkan and GL drivers: run scripts/test"]
fn text_is_same_in_basic_and_filtered_shaders() {
    let font = Font::dejavu_sans();
    for_each_backend(uvec2(200, 120), |fixture| {
        let [basic, filtered] = [false, true].map(|has_shape| {
            fixture.render(|scene| {
                for (row, size) in [9.0, 14.3, 31.0, 60.0].into_iter().enumerate() {
                    let position = vec2(-3.4, 8.0 + 25.3 * row as f32);
                    scene.font_text(&font, position, "Wavy 47 jigs", TextStyle::left().size(size));
                }
                if has_shape {
                    scene.ring(Vec2::splat(9.0), 3.0, 1.0, Color::TRANSPARENT);
                }
            })
        });
        assert!(sum_coverage(&basic) > 500.0);
        assert_images_match(&basic, &filtered, 1, "basic against filtered");
    });
}
