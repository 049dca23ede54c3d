//! Additive blending, gradients, sorting, and the agreement of the shader variants.

use quadcade::{
    Color, Gradient, Image, Layer, Paint, Quad, Rect, Scene, SeededRng, TextStyle, UVec2, Vec2,
    uvec2, vec2,
};

use crate::{
    BLUE, GREEN, RED, assert_images_match, create_filled_image, for_each_backend, get_pixel,
    max_channel_difference,
};

const SIZE: UVec2 = UVec2::splat(64);

#[test]
#[ignore = "needs Vulkan and GL drivers: run scripts/test"]
fn additive_paint_adds_to_background() {
    for_each_backend(SIZE, |fixture| {
        let sprite = fixture.atlas.add(&create_filled_image(UVec2::ONE, GREEN.alpha(0.5))).unwrap();
        let image = fixture.render(|scene| {
            scene.set_background(Color::hex(0x402010));
            scene.push(Quad::from(scene.pixels()).sprite(sprite).additive());
            scene.ellipse(
                Vec2::splat(32.0),
                vec2(20.0, 9.0),
                Paint::additive(Color::hex(0x80FF20).alpha(0.5)),
            );
        });
        for (x, expected) in [(1, 0x40A010), (32, 0x80FF20)] {
            assert!(max_channel_difference(get_pixel(&image, x, 32), Color::hex(expected)) <= 1);
        }
    });
}

#[test]
#[ignore = "needs Vulkan and GL drivers: run scripts/test"]
fn gradients_blend_two_colors_in_view_units() {
    for_each_backend(SIZE, |fixture| {
        let view = quadcade::View::pixels(SIZE.as_vec2()).rotated(0.7).scaled(vec2(2.0, 0.8));
        let (start, end, everything) =
            (vec2(25.0, 20.0), vec2(40.0, 45.0), view.visible().grown(9.0));
        let create_expected = |get_fraction: &dyn Fn(Vec2) -> f32| {
            Image::from_fn(SIZE, |pixel| {
                RED.mix(
                    BLUE,
                    get_fraction(view.to_units(pixel.as_vec2() + 0.5) - start).clamp(0.0, 1.0),
                )
            })
        };
        let linear = fixture.render(|scene| {
            scene.with_view(view, |scene| {
                scene.fill(everything, Gradient::linear(start, RED, end, BLUE))
            })
        });
        assert_images_match(
            &linear,
            &create_expected(&|offset| offset.dot(end - start) / start.distance_squared(end)),
            1,
            "linear",
        );
        let radial = fixture.render(|scene| {
            scene.with_view(view, |scene| {
                scene.disc(start, 999.0, Gradient::radial(start, RED, 30.0, BLUE))
            })
        });
        assert_images_match(
            &radial,
            &create_expected(&|offset| offset.length() / 30.0),
            1,
            "radial",
        );
    });
}

#[test]
#[ignore = "needs Vulkan and GL drivers: run scripts/test"]
fn sorted_group_equals_drawing_in_key_order() {
    for_each_backend(SIZE, |fixture| {
        let mut rng = SeededRng::new(3);
        let mut items: Vec<(u32, Vec2)> =
            (0..60).map(|index| (index, rng.sample_point(Rect::sized(SIZE.as_vec2())))).collect();
        let draw_item = |scene: &mut Scene, (index, center): (u32, Vec2)| {
            let quad = Quad::new(center, Vec2::splat(20.0)).color(Color::hsl(
                index as f32 * 47.0,
                1.0,
                0.6,
            ));
            match index % 5 {
                0 => scene.push(quad),
                1 => scene.with_clip(Rect::new(center, Vec2::splat(9.0)), |scene| {
                    scene.push_each(&[quad.rotation(1.0)][..], |&quad| quad)
                }),
                2 => scene.ring(center, 12.0, 4.0, quad.color),
                3 => scene.text(center, index, TextStyle::centered().shadow().rotation(0.3)),
                _ => scene.layer(&Layer::from_iter([quad])),
            }
        };
        let actual = fixture.render(|scene| {
            scene.fill(scene.pixels(), BLUE);
            scene.with_sorting(|scene| {
                items.iter().for_each(|&item| {
                    scene.with_sort_key(-item.1.x, |scene| draw_item(scene, item))
                })
            });
            scene.disc(Vec2::splat(32.0), 5.0, RED);
        });
        items.sort_by(|a, b| b.1.x.total_cmp(&a.1.x));
        let expected = fixture.render(|scene| {
            scene.fill(scene.pixels(), BLUE);
            items.iter().for_each(|&item| draw_item(scene, item));
            scene.disc(Vec2::splat(32.0), 5.0, RED);
        });
        assert_images_match(&actual, &expected, 0, ());
    });
}

#[test]
#[ignore = "needs Vulkan and GL drivers: run scripts/test"]
fn shader_variants_draw_same_pixels() {
    for_each_backend(uvec2(200, 200), |fixture| {
        let stripes = Image::from_fn(uvec2(7, 5), |texel| {
            [RED, GREEN.alpha(0.5), BLUE][(texel.x + texel.y) as usize % 3]
        });
        let sprite = fixture.atlas.add(&stripes).unwrap();
        let filtered = fixture.atlas.add(&stripes.with_filter(quadcade::Filter::Linear)).unwrap();
        let mut rng = SeededRng::new(5);
        let create_quad = |index: usize| {
            let quad = Quad::new(
                rng.sample_point(Rect::sized(Vec2::splat(200.0))),
                rng.sample_direction() * 30.0,
            );
            [
                quad.color(RED.alpha(0.3)),
                quad.sprite(sprite),
                quad.rotation(1.0),
                quad.sprite(sprite).additive(),
            ][index % 4]
        };
        let quads: Vec<Quad> = (0..200).map(create_quad).collect();
        // Each invisible extra selects the next variant.
        let invisible = Quad::new(Vec2::splat(9.0), Vec2::ONE).color(Color::TRANSPARENT);
        let images = [0, 1, 2, 3].map(|variant| {
            fixture.render(|scene| {
                scene.push_each(&quads[..], |&quad| quad);
                match variant {
                    0 => {}
                    1 => scene.layer(&Layer::from_iter([invisible])),
                    2 => scene.push(invisible.sprite(filtered)),
                    _ => scene.ring(invisible.center, 3.0, 1.0, invisible.color),
                }
            })
        });
        for (variant, image) in images.iter().enumerate() {
            // A pixel centre exactly on a rotated edge may round either way.
            let pairs = image.pixels().iter().zip(images[0].pixels());
            assert!(
                pairs.filter(|&(&a, &b)| max_channel_difference(a, b) > 1).count() <= 4,
                "{variant}"
            );
        }
    });
}
