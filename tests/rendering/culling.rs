//! Leaving out hidden quads must not change one pixel.

use proptest::prelude::*;
use proptest::test_runner::TestRunner;
use quadcade::{
    Camera, Color, Cull, Filter, Image, Quad, Rect, Scene, SeededRng, Sprite, TextStyle, UVec2,
    Vec2, uvec2, vec2,
};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use crate::support::create_proptest_config;
use crate::{assert_images_match, for_each_backend};

const SIZE: UVec2 = UVec2::new(203, 101);

fn generate_quads(seed: u64, count: usize, max_side: f32, sprite: Sprite) -> Vec<Quad> {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
    let quad = |_| {
        let mut sample_vec2 =
            |low: f32, high: f32| vec2(rng.random_range(low..high), rng.random_range(low..high));
        let (center, size) =
            (sample_vec2(-0.6, 0.6) * SIZE.as_vec2(), sample_vec2(-max_side, max_side));
        let color = Color::hex(rng.random());
        let quad = Quad::new(center, size).color(color);
        match rng.random_range(0..1000) {
            // Edges exactly on pixel centres, where a rounding rule decides.
            0..200 => Quad::new((center * 2.0).round() / 2.0, size.round()).color(color),
            200..300 => quad.color(color.alpha(rng.random())),
            300..400 => quad.rotation(rng.random_range(-7.0..7.0)),
            400..480 => quad.sprite(sprite),
            480..500 => quad.sprite(sprite).rotation(rng.random()),
            500 => Quad::new(center + Vec2::X * 9000.0, vec2(18_000.3, size.y)).color(color),
            501 => Quad::new(center, vec2(1e6, size.y)).color(color),
            503..530 => quad.additive(),
            530..560 => quad.rotation(std::f32::consts::FRAC_PI_2),
            502 => Quad::new(center, Vec2::NAN),
            _ => quad,
        }
    };
    (0..count).map(quad).collect()
}

#[test]
#[ignore = "needs Vulkan and GL drivers: run scripts/test"]
fn culling_changes_no_pixel() {
    for_each_backend(SIZE, |fixture| {
        let hollow_image = Image::from_fn(uvec2(3, 3), |position| {
            if position == UVec2::ONE { Color::TRANSPARENT } else { Color::WHITE }
        });
        let sprite = fixture.atlas.add(&hollow_image).unwrap();
        let fixture = std::cell::RefCell::new(fixture);
        let culled_count = std::cell::Cell::new(0);
        let zoom = prop_oneof![Just(1.0), 0.4_f32..3.0];
        let cases =
            (any::<u64>(), prop_oneof![1_usize..3000, 20_000_usize..50_000], 1.0_f32..30.0, zoom);
        let result = TestRunner::new(create_proptest_config(60)).run(
            &cases,
            |(seed, count, max_side, zoom)| {
                let quads = generate_quads(seed, count, max_side, sprite);
                let draw = |scene: &mut Scene| {
                    scene.text(vec2(9.0, 30.0), "under", TextStyle::left());
                    scene.with_camera(Camera { center: Vec2::ZERO, zoom }, |scene| {
                        let (under, over) = quads.split_at(count / 2);
                        scene.push_each(under, |&quad| quad);
                        scene.layer(&over.iter().take(40).copied().collect());
                        scene.ring(Vec2::ZERO, 30.0, 9.0, Color::WHITE);
                        scene.with_clip(
                            Rect::centered(vec2(9.3, 0.0), Vec2::splat(60.0)),
                            |scene| {
                                scene.push_each(over, |&quad| quad);
                                scene.with_view(scene.view().rotated(0.4), |scene| {
                                    over.iter().take(9).for_each(|&quad| scene.push(quad))
                                });
                            },
                        );
                        over.iter().take(30).for_each(|&quad| scene.push(quad));
                    });
                };
                let [unculled, culled] = [Cull::Off, Cull::On].map(|cull| {
                    let fixture = &mut **fixture.borrow_mut();
                    fixture.offscreen.set_cull(cull);
                    let stats = fixture.offscreen.draw(&fixture.atlas, draw).unwrap();
                    culled_count.set(culled_count.get() + stats.submitted - stats.drawn);
                    fixture.offscreen.image().unwrap()
                });
                let mismatch_count =
                    unculled.pixels().iter().zip(culled.pixels()).filter(|(a, b)| a != b).count();
                prop_assert_eq!(mismatch_count, 0);
                Ok(())
            },
        );
        result.unwrap();
        assert!(culled_count.get() > 100_000);
    });
}

#[test]
#[ignore = "needs Vulkan and GL drivers: run scripts/test"]
fn sprite_culling_changes_no_pixel() {
    for_each_backend(SIZE, |fixture| {
        let mut rng = SeededRng::new(15);
        let mut add_sprite = |index: u32| {
            let size = uvec2(1 + rng.sample_index(24), 1 + rng.sample_index(24));
            let (hole_probability, hole) = [
                (0.0, Color::BLACK),
                (0.1, Color::TRANSPARENT),
                (0.5, Color::TRANSPARENT),
                (0.3, Color::WHITE.alpha(0.99)),
            ][index as usize % 4];
            let image = Image::from_fn(size, |_| {
                if rng.sample_bool(hole_probability) {
                    hole
                } else {
                    Color::hex(rng.sample_index(1 << 24))
                }
            });
            fixture
                .atlas
                .add(&image.with_filter(if index < 20 { Filter::Nearest } else { Filter::Linear }))
                .unwrap()
        };
        let mut sprites: Vec<Sprite> =
            (0..22).map(&mut add_sprite).chain([Sprite::SOLID]).collect();
        let target = fixture.atlas.add_render_target(UVec2::splat(4), Filter::Nearest).unwrap();
        fixture
            .offscreen
            .draw(&fixture.atlas, |scene| {
                scene.draw_to(target, |scene| scene.set_background(Color::WHITE))
            })
            .unwrap();
        sprites.push(target.sprite());
        let (mut submitted_count, mut drawn_count) = (0, 0);
        for case in 0..60 {
            // Without the last four, the frame uses the basic shader.
            let sprite_count = if case % 2 == 0 { 20 } else { sprites.len() as u32 };
            let create_quad = |_| {
                let (center, size) = (
                    rng.sample_point(Rect::sized(SIZE.as_vec2())),
                    rng.sample_point(Rect::centered(Vec2::ZERO, Vec2::splat(10.0 + case as f32))),
                );
                let (center, size) = if rng.sample_bool(0.3) {
                    ((center * 2.0).round() / 2.0, size.round())
                } else {
                    (center, size)
                };
                let quad = Quad::new(center, size)
                    .sprite(sprites[rng.sample_index(sprite_count) as usize]);
                match rng.sample_index(20) {
                    0..6 => quad.rotation(rng.sample_range(0.0, 7.0)),
                    6..10 => {
                        quad.rotation(rng.sample_index(4) as f32 * std::f32::consts::FRAC_PI_2)
                    }
                    10 => quad.additive().color(Color::hex(0x102030)),
                    11 => quad.color(Color::WHITE.alpha(0.9)),
                    _ => quad,
                }
            };
            let quads: Vec<Quad> = (0..12_000).map(create_quad).collect();
            let [unculled, culled] = [Cull::Off, Cull::On].map(|cull| {
                fixture.offscreen.set_cull(cull);
                fixture.render_with_stats(|scene| {
                    scene.with_clip(scene.pixels().grown(-(case % 3) as f32), |scene| {
                        scene.push_each(&quads, |&quad| quad)
                    })
                })
            });
            assert_images_match(&culled.1, &unculled.1, 0, case);
            (submitted_count, drawn_count) =
                (submitted_count + culled.0.submitted, drawn_count + culled.0.drawn);
        }
        assert!(drawn_count < submitted_count / 3, "{drawn_count} of {submitted_count}");
    });
}

#[test]
#[ignore = "needs Vulkan and GL drivers: run scripts/test"]
fn auto_culls_heavy_overdraw_on_any_adapter() {
    for_each_backend(UVec2::splat(1024), |fixture| {
        fixture.offscreen.set_cull(Cull::Auto);
        let quads = vec![Quad::new(Vec2::splat(512.0), Vec2::splat(1024.0)); 5000];
        let mut count_drawn = |count: usize| {
            fixture
                .render_with_stats(|scene| scene.push_each(&quads[..count], |&quad| quad))
                .0
                .drawn
        };
        assert_eq!(count_drawn(3), 3);
        // A hardware GPU must be timed first.
        assert!((0..40).any(|_| count_drawn(5000) == 1));
    });
}
