use std::f32::consts::{FRAC_PI_2, FRAC_PI_4};

use quadcade::{Color, Image, Layout, Quad, Rect, TextStyle, UVec2, Vec2, View, uvec2, vec2};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use crate::{
    BLUE, MAGENTA, RED, count_pixels, for_each_backend, get_pixel, max_channel_difference,
};

const SIZE: UVec2 = UVec2::splat(64);

#[test]
#[ignore = "needs Vulkan and GL drivers: run scripts/test"]
fn fill_preserves_every_channel_value() {
    for_each_backend(uvec2(256, 2), |fixture| {
        let shade = |x: u8| Color::rgba(x, 255 - x, x / 3, 255);
        let image = fixture.render(|scene| {
            scene.set_background(Color::hex(0x808080));
            (0..=255).for_each(|x| scene.fill(Rect::new(vec2(x.into(), 0.0), Vec2::ONE), shade(x)));
        });
        assert!((0..=255).all(|x| get_pixel(&image, x.into(), 0) == shade(x)));
        assert_eq!(get_pixel(&image, 7, 1), Color::hex(0x808080));
    });
}

#[test]
#[ignore = "needs Vulkan and GL drivers: run scripts/test"]
fn quads_blend_in_submission_order_in_srgb() {
    for_each_backend(SIZE, |fixture| {
        let image = fixture.render(|scene| {
            scene.fill(Rect::sized(Vec2::splat(40.0)), RED);
            scene.push_each(&[Rect::new(Vec2::splat(20.0), Vec2::splat(40.0))][..], |&rect| {
                Quad::from(rect).color(BLUE)
            });
            scene.fill(Rect::new(vec2(0.0, 30.0), vec2(64.0, 2.0)), Color::WHITE.alpha(0.5));
        });
        assert_eq!(
            [19, 20, 59, 60].map(|xy| get_pixel(&image, xy, xy)),
            [RED, BLUE, BLUE, Color::BLACK]
        );
        for (x, expected) in [(5, 0xFF8080), (30, 0x8080FF), (62, 0x808080)] {
            assert!(max_channel_difference(get_pixel(&image, x, 30), Color::hex(expected)) <= 1);
        }
    });
}

#[test]
#[ignore = "needs Vulkan and GL drivers: run scripts/test"]
fn sprite_orientation_follows_angle_and_size_sign() {
    for_each_backend(SIZE, |fixture| {
        let halves =
            Image::from_fn(uvec2(2, 1), |position| if position.x == 0 { RED } else { BLUE });
        let bar = Quad::new(Vec2::splat(32.0), vec2(60.0, 6.0))
            .sprite(fixture.atlas.add(&halves).unwrap());
        let mirrored = {
            let mut quad = bar;
            quad.size.x = -60.0;
            quad
        };
        for (quad, blue_end, red_end) in [
            (bar, [55, 32], [8, 32]),
            (mirrored, [8, 32], [55, 32]),
            (bar.rotation(FRAC_PI_4), [50, 50], [13, 13]),
            (bar.rotation(FRAC_PI_2), [32, 55], [32, 8]),
            (bar.rotation(-FRAC_PI_4), [50, 13], [13, 50]),
        ] {
            let image = fixture.render(|scene| scene.push(quad));
            assert_eq!([blue_end, red_end].map(|[x, y]| get_pixel(&image, x, y)), [BLUE, RED]);
            assert!((count_pixels(&image, RED) + count_pixels(&image, BLUE)).abs_diff(360) < 30);
        }
    });
}

#[test]
#[ignore = "needs Vulkan and GL drivers: run scripts/test"]
fn rotated_box_covers_pixels_by_center() {
    const CELL: u32 = 80;
    /// Vulkan promises no finer a grid for corners than this.
    const EDGE_EPSILON: f32 = 1.0 / 16.0;
    let size = uvec2(50, 10) * CELL;
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    let boxes: Vec<Quad> = (0..500)
        .map(|index| {
            let mut sample_vec2 = |maximum: f32| vec2(rng.random(), rng.random()) * maximum;
            let center =
                (uvec2(index % 50, index / 50) * CELL + CELL / 2).as_vec2() + sample_vec2(1.0);
            let sides = sample_vec2([3.0, 30.0, 100.0][index as usize % 3])
                - [1.0, 5.0, 50.0][index as usize % 3];
            Quad::new(center, sides).color(RED).rotation(rng.random_range(0.1..6.2))
        })
        .collect();
    for_each_backend(size, |fixture| {
        // Neighbours in the atlas, which would show if a box reached them.
        let neighbours = Image::from_fn(uvec2(24 * 200, 24), |_| MAGENTA);
        fixture.atlas.add_strip(&neighbours, Layout::Horizontal(200)).unwrap();
        let image = fixture.render(|scene| scene.push_each(&boxes[..], |&quad| quad));
        for pixel in (0..size.y).flat_map(|y| (0..size.x).map(move |x| uvec2(x, y))) {
            let quad = boxes[(pixel.y / CELL * 50 + pixel.x / CELL) as usize];
            let offset =
                Vec2::from_angle(-quad.angle()).rotate(pixel.as_vec2() + 0.5 - quad.center);
            let outside = (offset.abs() - quad.size.abs() * 0.5).max_element();
            let actual = get_pixel(&image, pixel.x, pixel.y);
            let is_correct = (actual == RED && outside < EDGE_EPSILON)
                || (actual == Color::BLACK && outside > -EDGE_EPSILON);
            assert!(is_correct, "{actual:?} at {pixel}, {outside} outside {quad:?}");
        }
    });
}

#[test]
#[ignore = "needs Vulkan and GL drivers: run scripts/test"]
fn quarter_turn_preserves_box_area() {
    for_each_backend(SIZE, |fixture| {
        for (quarter_turns, side, center) in [1, 2, 3].into_iter().flat_map(|quarter_turns| {
            (2..40).map(move |side| (quarter_turns, side, 32.5 - 0.5 * (side % 2) as f32))
        }) {
            let quad = Quad::new(Vec2::splat(center), Vec2::splat(side as f32));
            let image =
                fixture.render(|scene| scene.push(quad.rotation(quarter_turns as f32 * FRAC_PI_2)));
            assert_eq!(
                count_pixels(&image, Color::WHITE),
                side * side,
                "{quarter_turns} quarters of {side}"
            );
        }
    });
}

#[test]
#[ignore = "needs Vulkan and GL drivers: run scripts/test"]
fn bitmap_text_matches_font_bits_at_any_scale() {
    let rows = font8x8::legacy::BASIC_LEGACY[usize::from(b'R')];
    for_each_backend(SIZE, |fixture| {
        for (size, scale) in [(8.0, 1), (21.3, 2), (40.0, 5)] {
            let image = fixture.render(|scene| {
                scene.text(vec2(3.3, 4.0 * scale as f32 + 0.2), 'R', TextStyle::left().size(size))
            });
            let expected = Image::from_fn(SIZE, |pixel| {
                let texel = uvec2(pixel.x.wrapping_sub(3), pixel.y) / scale;
                let lit = texel.max_element() < 8 && rows[texel.y as usize] >> texel.x & 1 == 1;
                if lit { Color::WHITE } else { Color::BLACK }
            });
            assert!(image == expected, "size {size}");
        }
    });
}

#[test]
#[ignore = "needs Vulkan and GL drivers: run scripts/test"]
fn disc_and_outline_have_expected_area() {
    for_each_backend(uvec2(300, 300), |fixture| {
        for radius in [4.0, 20.0, 45.0, 140.0] {
            let image =
                fixture.render(|scene| scene.disc(Vec2::splat(150.0), radius, Color::WHITE));
            let area: f32 =
                image.pixels().iter().map(|pixel| f32::from(pixel.to_array()[0]) / 255.0).sum();
            assert!(
                (area / (std::f32::consts::PI * radius * radius) - 1.0).abs() < 0.02,
                "{radius}"
            );
        }
        let image = fixture.render(|scene| {
            scene.outline(Rect::new(vec2(10.4, 20.6), Vec2::splat(50.0)), 2.3, RED)
        });
        assert_eq!(count_pixels(&image, RED), 50 * 50 - 46 * 46);
    });
}

#[test]
#[ignore = "needs Vulkan and GL drivers: run scripts/test"]
fn sprite_does_not_sample_neighbors() {
    for_each_backend(SIZE, |fixture| {
        let sheet = Image::from_fn(
            uvec2(15, 5),
            |position| if position.x / 5 == 1 { BLUE } else { MAGENTA },
        );
        let sprite = fixture.atlas.add_strip(&sheet, Layout::Horizontal(3)).unwrap().frame(1);
        for step in 0..150 {
            let step = step as f32;
            let quad = Quad::new(Vec2::splat(32.0 + step * 0.013), Vec2::splat(1.0 + step * 0.29));
            let image =
                fixture.render(|scene| scene.push(quad.sprite(sprite).rotation(step % 3.0 * 0.4)));
            assert_eq!(count_pixels(&image, BLUE) + count_pixels(&image, Color::BLACK), 64 * 64);
            assert!(count_pixels(&image, BLUE) > 0, "step {step}");
        }
    });
}

#[test]
#[ignore = "needs Vulkan and GL drivers: run scripts/test"]
fn moving_sprite_keeps_texel_widths_at_fractional_scale() {
    for_each_backend(SIZE, |fixture| {
        let stripes =
            Image::from_fn(uvec2(9, 1), |position| if position.x % 2 == 0 { RED } else { BLUE });
        let sprite = fixture.atlas.add(&stripes).unwrap();
        let mut widths = (0..60).map(|step| {
            let quad =
                Quad::new(vec2(20.0 + step as f32 * 0.37, 5.0), vec2(22.5, 4.0)).sprite(sprite);
            let image = fixture.render(|scene| scene.push(quad));
            (0..64)
                .map(|x| get_pixel(&image, x, 5))
                .filter(|&pixel| pixel != Color::BLACK)
                .collect::<Vec<_>>()
        });
        let first = widths.next().unwrap();
        // Only the last column comes and goes, as it must for adjacent sprites to meet.
        assert!(widths.all(|row| matches!(row.len(), 22 | 23) && row[..22] == first[..22]));
    });
}

#[test]
#[ignore = "needs Vulkan and GL drivers: run scripts/test"]
fn image_is_identical_across_backends_and_odd_sizes() {
    let mut images = Vec::new();
    for size in [uvec2(800, 600), uvec2(801, 601)] {
        for_each_backend(size, |fixture| {
            let image = fixture.render(|scene| {
                scene.set_view(View::fit(Rect::sized(vec2(640.0, 480.0)), scene.pixels()));
                scene.fill(Rect::new(vec2(10.0, 10.0), vec2(33.2, 50.0)), RED);
                scene.disc(vec2(100.0, 100.0), 17.0, BLUE);
                scene.text(vec2(320.0, 16.0), "SCORE 1234", TextStyle::centered());
            });
            images
                .push(Image::from_fn(uvec2(800, 600), |pixel| get_pixel(&image, pixel.x, pixel.y)));
        });
    }
    assert!(
        count_pixels(&images[0], Color::WHITE) > 0
            && images.iter().all(|image| *image == images[0])
    );
}

#[test]
#[ignore = "needs Vulkan and GL drivers: run scripts/test"]
fn non_finite_quads_draw_nothing() {
    for_each_backend(SIZE, |fixture| {
        assert_eq!(count_pixels(&fixture.render(|_| {}), Color::BLACK), 64 * 64);
        let (middle, non_finite) =
            (Vec2::splat(32.0), [f32::NAN, f32::INFINITY, f32::NEG_INFINITY].map(Vec2::splat));
        let quads: Vec<Quad> = non_finite
            .iter()
            .flat_map(|&non_finite| {
                [
                    Quad::new(non_finite, middle),
                    Quad::new(middle, non_finite),
                    Quad::new(middle, middle.with_x(non_finite.x)),
                    Quad::new(middle, middle).rotation(non_finite.x),
                ]
            })
            .collect();
        let image = fixture.render(|scene| {
            quads.iter().for_each(|&quad| scene.push(quad));
            scene.push_each(&quads[..], |&quad| quad);
        });
        assert_eq!(count_pixels(&image, Color::BLACK), 64 * 64);
    });
}

#[test]
#[ignore = "needs Vulkan and GL drivers: run scripts/test"]
fn instance_buffer_draws_exact_count_after_resizing() {
    for_each_backend(uvec2(512, 512), |fixture| {
        for quads in [10, 200_000, 70_000, 262_144, 3] {
            let indices: Vec<u32> = (0..quads).collect();
            let dot = |&index: &u32| {
                Quad::new(uvec2(index % 512, index / 512).as_vec2() + 0.5, Vec2::ONE)
            };
            let image = fixture.render(|scene| scene.push_each(&indices[..], dot));
            assert_eq!(count_pixels(&image, Color::WHITE), quads as usize);
        }
    });
}
