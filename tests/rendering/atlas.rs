//! Pages, filters, updates, sheets and render targets.

use quadcade::{
    Color, Filter, Grid, Image, Insets, Layout, Quad, Rect, Scene, Sprite, UVec2, Vec2, uvec2, vec2,
};

use crate::{
    BLUE, GREEN, MAGENTA, RED, assert_images_match, count_pixels, create_filled_image, find_bounds,
    for_each_backend, get_coverage, get_pixel, iter_pixels,
};

fn draw_sprite(scene: &mut Scene, sprite: Sprite, corner: Vec2, size: UVec2) {
    scene.push(Quad::from(Rect::new(corner, size.as_vec2())).sprite(sprite));
}

fn create_noise_image(size: UVec2) -> Image {
    Image::from_fn(size, |texel| {
        Color::hex((texel.x * 4099 + texel.y).wrapping_mul(0x9E37_79B9) >> 8)
    })
}

#[test]
#[ignore = "needs Vulkan and GL drivers: run scripts/test"]
fn thirty_thousand_sprites_draw_in_one_call() {
    const SIZE: UVec2 = UVec2::new(200, 150);
    for_each_backend(SIZE, |fixture| {
        let expected = create_noise_image(SIZE);
        let add_sprite = |(pixel, color): (UVec2, Color)| {
            let sprite = fixture.atlas.add(&create_filled_image(UVec2::splat(16), color)).unwrap();
            Quad::new(pixel.as_vec2() + 0.5, Vec2::ONE).sprite(sprite)
        };
        let quads: Vec<Quad> = iter_pixels(&expected).map(add_sprite).collect();
        assert_images_match(
            &fixture.render(|scene| scene.push_each(&quads[..], |&quad| quad)),
            &expected,
            0,
            (),
        );
    });
}

#[test]
#[ignore = "needs Vulkan and GL drivers: run scripts/test"]
fn atlas_grows_past_256_mib_between_frames() {
    for_each_backend(UVec2::splat(64), |fixture| {
        let source = create_noise_image(UVec2::splat(4096));
        let mut sprites = Vec::new();
        for (index, side) in [1600, 31, 2048, 4096, 4096, 4096, 1024, 4096].into_iter().enumerate()
        {
            let mut image = source.crop(UVec2::ZERO, UVec2::splat(side)).unwrap();
            image.pixels_mut()[0] = Color::hex(index as u32);
            sprites.push((fixture.atlas.add(&image).unwrap(), image.size()));
            // The bottom-right corner of each sprite so far, texel for texel.
            for &(sprite, size) in &sprites {
                let actual =
                    fixture.render(|scene| draw_sprite(scene, sprite, 30.0 - size.as_vec2(), size));
                assert_images_match(
                    &actual.crop(UVec2::ZERO, UVec2::splat(30)).unwrap(),
                    &source.crop(size - 30, UVec2::splat(30)).unwrap(),
                    0,
                    size,
                );
            }
        }
    });
}

#[test]
#[ignore = "needs Vulkan and GL drivers: run scripts/test"]
fn sprite_update_uploads_only_changed_texels() {
    const SIZE: UVec2 = UVec2::splat(300);
    for_each_backend(SIZE, |fixture| {
        for filter in [Filter::Nearest, Filter::Linear] {
            let sprite = fixture.atlas.add_blank(SIZE, filter).unwrap();
            let draw = |scene: &mut Scene| draw_sprite(scene, sprite, Vec2::ZERO, SIZE);
            fixture
                .atlas
                .update(sprite, &create_filled_image(SIZE, BLUE).with_filter(filter))
                .unwrap();
            assert!(fixture.render_with_stats(draw).0.uploaded_bytes >= 4 * 300 * 300);
            assert_eq!(fixture.render_with_stats(draw).0.uploaded_bytes, 0);

            for corner in [uvec2(0, 0), uvec2(296, 296)] {
                fixture
                    .atlas
                    .update_region(sprite, corner, &create_filled_image(UVec2::splat(4), RED))
                    .unwrap();
            }
            let (stats, image) = fixture.render_with_stats(draw);
            assert!(stats.uploaded_bytes < 16 << 10, "{stats:?}");
            assert_eq!((count_pixels(&image, RED), get_pixel(&image, 299, 299)), (32, RED));

            fixture.atlas.update(sprite, &create_filled_image(uvec2(5, 7), GREEN)).unwrap();
            assert_eq!(count_pixels(&fixture.render(draw), GREEN), 300 * 300);
            fixture.atlas.remove(sprite).unwrap();
            assert_eq!(count_pixels(&fixture.render(draw), Color::BLACK), 300 * 300);
        }
    });
}

#[test]
#[ignore = "needs Vulkan and GL drivers: run scripts/test"]
fn each_sprite_has_its_own_filter() {
    for_each_backend(uvec2(65, 3), |fixture| {
        let source =
            Image::from_fn(
                uvec2(2, 1),
                |texel| if texel.x == 0 { Color::BLACK } else { Color::WHITE },
            );
        let sprites = [Filter::Nearest, Filter::Linear, Filter::Sharp]
            .map(|filter| fixture.atlas.add(&source.clone().with_filter(filter)).unwrap());
        let image = fixture.render(|scene| {
            (0_u8..).zip(sprites).for_each(|(y, sprite)| {
                draw_sprite(scene, sprite, Vec2::Y * f32::from(y), uvec2(65, 1))
            })
        });
        let count_blended = |y| {
            (0..65)
                .filter(|&x| ![Color::BLACK, Color::WHITE].contains(&get_pixel(&image, x, y)))
                .count()
        };
        assert_eq!([0, 1, 2].map(count_blended), [0, 33, 1]);
    });
}

#[test]
#[ignore = "needs Vulkan and GL drivers: run scripts/test"]
fn minified_sprite_does_not_shimmer_or_bleed() {
    for_each_backend(UVec2::splat(128), |fixture| {
        for filter in [Filter::Linear, Filter::Sharp] {
            // A checkerboard of red and black between frames of green, at an odd size.
            let sheet = Image::from_fn(uvec2(3 * 202, 202), |texel| match texel.x / 202 {
                1 => [RED, Color::BLACK][(texel.x + texel.y) as usize % 2],
                _ => GREEN,
            });
            let sprite = fixture
                .atlas
                .add_strip(&sheet.with_filter(filter), Layout::Horizontal(3))
                .unwrap()
                .frame(1);
            for step in 0..40 {
                let quad = Quad::new(
                    Vec2::splat(64.0 + step as f32 * 0.13),
                    Vec2::splat(2.0 + step as f32 * 2.1),
                );
                let image = fixture.render(|scene| {
                    scene.set_background(BLUE);
                    scene.push(quad.sprite(sprite).rotation((step % 3) as f32 * 0.4));
                });
                assert!(count_pixels(&image, BLUE) < 128 * 128);
                let is_expected = |&color: &Color| {
                    color == BLUE
                        || ((get_coverage(color) - 0.5).abs() < 0.02 && color.to_array()[1] == 0)
                };
                assert!(image.pixels().iter().all(is_expected), "{filter:?}, {quad:?}");
            }
        }
    });
}

#[test]
#[ignore = "needs Vulkan and GL drivers: run scripts/test"]
fn grid_and_rects_select_their_cells() {
    for_each_backend(UVec2::splat(4), |fixture| {
        let (sheet, size) = (create_noise_image(uvec2(21, 15)), UVec2::splat(4));
        let grid = fixture.atlas.add_grid(&sheet, Grid::new(size).margin(2).spacing(3)).unwrap();
        let rects =
            fixture.atlas.add_rects(&sheet, &[Rect::new(vec2(17.0, 1.0), size.as_vec2())]).unwrap();
        assert_eq!(grid.frames().len(), 6);
        for (sprite, corner) in [
            (grid.frame(0), uvec2(2, 2)),
            (grid.frame(5), uvec2(16, 9)),
            (rects.frame(0), uvec2(17, 1)),
        ] {
            assert_images_match(
                &fixture.render(|scene| draw_sprite(scene, sprite, Vec2::ZERO, size)),
                &sheet.crop(corner, size).unwrap(),
                0,
                corner,
            );
        }
    });
}

#[test]
#[ignore = "needs Vulkan and GL drivers: run scripts/test"]
fn sheet_frame_is_untrimmed_unrotated_and_pivoted() {
    let json = r#"{"frames": [{"filename": "hero", "frame": {"x": 1, "y": 0, "w": 3, "h": 2}, "rotated": true, "trimmed": true,
        "spriteSourceSize": {"x": 2, "y": 1, "w": 3, "h": 2}, "sourceSize": {"w": 8, "h": 4}, "pivot": {"x": 0.5, "y": 1}}]}"#;
    for_each_backend(UVec2::splat(16), |fixture| {
        // Turned clockwise, the frame's top-left texel is stored at the top right.
        let image = Image::from_fn(uvec2(4, 3), |texel| match (texel.x, texel.y) {
            (2, 0) => RED,
            (1 | 2, _) => BLUE,
            _ => MAGENTA,
        });
        let frame = fixture.atlas.add_sheet(&image, json).unwrap().get_frame("hero").unwrap();
        let image =
            fixture.render(|scene| scene.push(frame.to_quad(vec2(8.0, 10.0), Vec2::ONE, 0.0)));
        assert_eq!(
            find_bounds(&image, |color| color != Color::BLACK),
            Some(Rect::new(vec2(6.0, 7.0), vec2(3.0, 2.0)))
        );
        assert_eq!((get_pixel(&image, 6, 7), count_pixels(&image, BLUE)), (RED, 5));
    });
}

#[test]
#[ignore = "needs Vulkan and GL drivers: run scripts/test"]
fn nine_slice_keeps_its_corners() {
    for_each_backend(uvec2(120, 80), |fixture| {
        let source = Image::from_fn(UVec2::splat(7), |texel| {
            [RED, GREEN, BLUE][(texel.cmpge(UVec2::splat(2)) & texel.cmplt(UVec2::splat(5)))
                .bitmask()
                .count_ones() as usize]
        });
        let panel = fixture.atlas.add_nine_slice(&source, Insets::uniform(2)).unwrap();
        let image = fixture.render(|scene| {
            scene.nine_slice(
                &panel,
                Rect::new(vec2(5.3, 7.7), vec2(100.0, 60.0)),
                3.0,
                Color::WHITE,
            )
        });
        assert_eq!(
            [RED, GREEN, BLUE].map(|color| count_pixels(&image, color)),
            [4 * 36, 12 * (88 + 48), 88 * 48]
        );
    });
}

#[test]
#[ignore = "needs Vulkan and GL drivers: run scripts/test"]
fn render_target_keeps_its_content_as_atlas_grows() {
    const SIZE: UVec2 = UVec2::new(40, 30);
    let draw_content = |scene: &mut Scene| {
        scene.fill(Rect::sized(vec2(30.0, 9.0)), RED);
        scene.ring(vec2(20.0, 15.0), 12.0, 3.0, GREEN.alpha(0.5));
    };
    for_each_backend(SIZE, |fixture| {
        let expected = fixture.render(draw_content);
        let [inner, outer] = [SIZE, 2 * SIZE]
            .map(|size| fixture.atlas.add_render_target(size, Filter::Linear).unwrap());
        let draw = |scene: &mut Scene| {
            if !scene.has_content(outer) {
                scene.draw_to(outer, |scene| {
                    scene.draw_to(inner, draw_content);
                    draw_sprite(scene, inner.sprite(), Vec2::ZERO, SIZE);
                });
            }
            draw_sprite(scene, outer.sprite(), Vec2::ZERO, 2 * SIZE);
        };
        for (expected_draw_calls, added_side) in [(3, 2000), (1, 3000), (1, 1)] {
            let (stats, image) = fixture.render_with_stats(draw);
            assert_eq!(stats.draw_calls, expected_draw_calls);
            assert_images_match(&image, &expected, 1, added_side);
            fixture.atlas.add_blank(UVec2::splat(added_side), Filter::Nearest).unwrap();
        }
    });
}
