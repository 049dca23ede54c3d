use quadcade::{
    Color, Crowd, Image, Layer, Quad, Rect, Scene, SeededRng, TextStyle, UVec2, Vec2, View, uvec2,
    vec2,
};

use crate::{BLUE, RED, assert_images_match, count_pixels, for_each_backend};

const SIZE: UVec2 = UVec2::new(120, 90);

/// `content` where `mask` is white.
fn apply_mask(content: &Image, masks: &[Image]) -> Image {
    Image::from_fn(SIZE, |pixel| {
        let is_inside = masks.iter().all(|mask| mask.pixel(pixel) == Some(Color::WHITE));
        content.pixel(pixel).filter(|_| is_inside).unwrap_or(Color::BLACK)
    })
}

#[test]
#[ignore = "needs Vulkan and GL drivers: run scripts/test"]
fn nested_clips_equal_masked_image_for_every_interface() {
    for_each_backend(SIZE, |fixture| {
        let sprite = fixture
            .atlas
            .add(&Image::from_fn(uvec2(5, 3), |texel| if texel.x % 2 == 0 { RED } else { BLUE }))
            .unwrap();
        let (mut rng, pixels) = (SeededRng::new(38), Rect::sized(SIZE.as_vec2()));
        for index in 0..100 {
            let create_quad = |index: u32| {
                let quad = Quad::new(rng.sample_point(pixels), rng.sample_direction() * 50.0)
                    .color(Color::hsl(index as f32 * 37.0, 1.0, 0.7));
                [
                    quad,
                    quad.sprite(sprite),
                    quad.rotation(index as f32),
                    quad.sprite(sprite).rotation(1.0),
                ][index as usize % 4]
            };
            let quads: Vec<Quad> = (0..24).map(create_quad).collect();
            let draw_content = |scene: &mut Scene| match index % 5 {
                0 => quads.iter().for_each(|&quad| scene.push(quad)),
                1 => scene.push_each(&quads[..], |&quad| quad),
                2 => scene.layer(&Layer::from_iter(quads.iter().copied())),
                3 => quads.iter().for_each(|quad| scene.ring(quad.center, 20.0, 5.0, quad.color)),
                _ => quads.iter().for_each(|quad| {
                    scene.text(quad.center, "Clip", TextStyle::centered().rotation(quad.angle()))
                }),
            };
            let clips = [(); 2].map(|()| {
                Rect::centered(
                    rng.sample_point(pixels.grown(-30.0)),
                    rng.sample_direction() * 20.0 + 60.0,
                )
            });
            let actual = fixture.render(|scene| {
                scene.with_clip(clips[0], |scene| scene.with_clip(clips[1], draw_content))
            });
            let masks = clips.map(|clip| fixture.render(|scene| scene.fill(clip, Color::WHITE)));
            assert_images_match(
                &actual,
                &apply_mask(&fixture.render(draw_content), &masks),
                0,
                (index, clips),
            );
        }
    });
}

#[test]
#[ignore = "needs Vulkan and GL drivers: run scripts/test"]
fn clip_rotates_with_its_view() {
    for_each_backend(SIZE, |fixture| {
        let view = View::pixels(SIZE.as_vec2());
        let (rect, views) = (
            Rect::centered(SIZE.as_vec2() / 2.0, vec2(80.3, 40.1)),
            [view.rotated(0.5), view.rotated(-0.2)],
        );
        let actual = fixture.render(|scene| {
            scene.set_view(views[0]);
            scene.with_clip(rect, |scene| {
                scene.set_view(views[1]);
                scene.with_clip(rect, |scene| {
                    scene.with_view(view, |scene| scene.fill(scene.pixels(), RED))
                });
            });
        });
        let is_inside = |pixel: UVec2| {
            views.iter().all(|view| rect.contains(view.to_units(pixel.as_vec2() + 0.5)))
        };
        assert_images_match(
            &actual,
            &Image::from_fn(SIZE, |pixel| if is_inside(pixel) { RED } else { Color::BLACK }),
            0,
            (),
        );
    });
}

#[test]
#[ignore = "needs Vulkan and GL drivers: run scripts/test"]
fn viewports_clip_for_split_screen() {
    for_each_backend(SIZE, |fixture| {
        for member_count in [1000, 1100] {
            let mut crowd = Crowd::default();
            crowd.extend(std::iter::repeat_n(Vec2::splat(5.0), member_count));
            let image = fixture.render(|scene| {
                for (x, color) in [(60.0, RED), (0.0, BLUE)] {
                    scene.set_view(View::fit(
                        Rect::sized(Vec2::splat(10.0)),
                        Rect::new(vec2(x, 0.0), vec2(60.0, 90.0)),
                    ));
                    crowd.draw(scene, |center| {
                        Quad::new(center, Vec2::splat(99.0)).color(color).rotation(0.3)
                    });
                }
            });
            assert_eq!([RED, BLUE].map(|color| count_pixels(&image, color)), [3600; 2]);
        }
    });
}
