//! The renderer on the host program's device, with only WebGL2's limits.

use quadcade::{
    Atlas, Color, Filter, GpuError, GpuOptions, Image, Layout, Offscreen, PassFormat,
    PreparedScene, Quad, Rect, Renderer, UVec2, Vec2, uvec2, vec2, wgpu,
};

use crate::host_device::{TARGET_SIZE, for_each_host};
use crate::{
    BLUE, GREEN, MAGENTA, RED, count_pixels, create_filled_image, get_pixel, lock_test_mutex,
    max_channel_difference,
};

#[test]
#[ignore = "needs Vulkan and GL drivers: run scripts/test"]
fn opaque_colors_match_on_unorm_and_srgb_targets() {
    for_each_host(256 << 20, |host| {
        for format in [wgpu::TextureFormat::Rgba8Unorm, wgpu::TextureFormat::Rgba8UnormSrgb] {
            let shade = |x: u8| Color::rgba(x, 128, 255 - 4 * x, 255);
            let (_, image) = host.render(format, 1, &Atlas::new(), |scene| {
                scene.set_background(Color::hex(0x808080));
                (0..63)
                    .for_each(|x| scene.fill(Rect::new(vec2(x.into(), 0.0), Vec2::ONE), shade(x)));
            });
            assert!(
                (0..63)
                    .all(|x| max_channel_difference(image.pixels()[usize::from(x)], shade(x)) <= 1),
                "{format:?}"
            );
            assert_eq!(
                (image.pixels()[0].to_array()[1], image.pixels()[63]),
                (128, Color::hex(0x808080)),
                "{format:?}"
            );
        }
    });
}

#[test]
#[ignore = "needs Vulkan and GL drivers: run scripts/test"]
fn quads_past_buffer_limit_are_counted_as_dropped() {
    const CAPACITY: usize = 1000;
    for_each_host(24 * CAPACITY as u64, |host| {
        let (format, dot) =
            (wgpu::TextureFormat::Rgba8Unorm, Quad::new(Vec2::splat(0.5), Vec2::ONE));
        for (pushed, drawn, draw_calls) in
            [(0, 0, 0), (CAPACITY, CAPACITY, 1), (CAPACITY + 1, CAPACITY, 1)]
        {
            let (stats, _) = host.render(format, 1, &Atlas::new(), |scene| {
                (0..pushed).for_each(|_| scene.push(dot))
            });
            assert_eq!(
                (stats.drawn, stats.dropped, stats.draw_calls),
                (drawn, pushed - drawn, draw_calls)
            );
        }
        let (stats, image) = host.render(format, 1, &Atlas::new(), |scene| {
            scene.push_each(&[dot; 5000][..], |&quad| quad);
            scene.push(dot.color(Color::hex(0x00FF00)));
        });
        assert_eq!((stats.drawn + stats.dropped, image.pixels()[0]), (5001, Color::hex(0x00FF00)));

        let mut atlas = Atlas::new();
        let target = atlas.add_render_target(UVec2::ONE, Filter::Nearest).unwrap();
        let (stats, _) = host.render(format, 1, &atlas, |scene| {
            scene.draw_to(target, |scene| (0..CAPACITY + 7).for_each(|_| scene.push(dot)));
        });
        assert_eq!(stats.dropped, 7);
    });
}

#[test]
#[ignore = "needs Vulkan and GL drivers: run scripts/test"]
fn offscreen_rejects_invalid_size_or_adapter() {
    let _lock = lock_test_mutex();
    for size in [uvec2(0, 9), uvec2(9, 100_000)] {
        assert!(matches!(
            Offscreen::new(size, &GpuOptions::default()),
            Err(GpuError::InvalidSize { .. })
        ));
    }
    let options = GpuOptions { adapter: Some("abacus".into()), ..Default::default() };
    let message = Offscreen::new(uvec2(9, 9), &options).err().unwrap().to_string();
    assert!(
        message.contains("'abacus'") && message.contains("Vulkan") && message.contains("Gl"),
        "{message}"
    );
}

#[test]
#[ignore = "needs Vulkan and GL drivers: run scripts/test"]
fn srgb_target_blends_in_linear_light() {
    for_each_host(256 << 20, |host| {
        // Half of white in linear light is 188 in sRGB. A quarter is 137.
        for (format, over_black, over_gray) in [
            (wgpu::TextureFormat::Rgba8Unorm, 0x808080, 0xC4C4C4),
            (wgpu::TextureFormat::Rgba8UnormSrgb, 0xBCBCBC, 0xCFCFCF),
        ] {
            let (_, image) = host.render(format, 1, &Atlas::new(), |scene| {
                scene.fill(Rect::sized(Vec2::splat(8.0)), Color::hex(0x898989));
                scene.fill(scene.pixels(), Color::WHITE.alpha(0.5));
            });
            for (x, expected) in [(20, over_black), (4, over_gray)] {
                let actual = get_pixel(&image, x, 4);
                assert!(
                    max_channel_difference(actual, Color::hex(expected)) <= 1,
                    "{format:?}: {actual:?}"
                );
            }
        }
    });
}

#[test]
#[ignore = "needs Vulkan and GL drivers: run scripts/test"]
fn msaa_smooths_only_rotated_edges() {
    for_each_host(256 << 20, |host| {
        let count_partial_pixels = |sample_count, radians| {
            let quad = Quad::new(Vec2::splat(32.3), Vec2::splat(30.4)).rotation(radians);
            let format = wgpu::TextureFormat::Rgba8Unorm;
            let (_, image) =
                host.render(format, sample_count, &Atlas::new(), |scene| scene.push(quad));
            assert!(count_pixels(&image, Color::WHITE) > 800);
            64 * 64 - count_pixels(&image, Color::WHITE) - count_pixels(&image, Color::BLACK)
        };
        assert_eq!((count_partial_pixels(1, 0.3), count_partial_pixels(4, 0.0)), (0, 0));
        assert!(count_partial_pixels(4, 0.3) > 60);
    });
}

#[test]
#[ignore = "needs Vulkan and GL drivers: run scripts/test"]
fn msaa_does_not_sample_neighboring_frames() {
    let mut atlas = Atlas::new();
    let sheet =
        Image::from_fn(uvec2(64 * 9, 64), |texel| if texel.x / 64 == 4 { BLUE } else { MAGENTA });
    let sprite = atlas.add_strip(&sheet, Layout::Horizontal(9)).unwrap().frame(4);
    for_each_host(256 << 20, |host| {
        let (_, image) = host.render(wgpu::TextureFormat::Rgba8Unorm, 4, &atlas, |scene| {
            for index in 0..9 {
                let center = uvec2(index % 3, index / 3).as_vec2() * 21.3 + 11.0;
                scene.push(
                    Quad::new(center, Vec2::splat(16.0))
                        .sprite(sprite)
                        .rotation(0.3 + index as f32),
                );
            }
        });
        assert!(count_pixels(&image, BLUE) > 1800);
        assert!(image.pixels().iter().all(|pixel| pixel.to_array()[0] == 0));
    });
}

#[test]
#[ignore = "needs Vulkan and GL drivers: run scripts/test"]
fn additive_quad_adds_linear_light_on_srgb_target() {
    for_each_host(256 << 20, |host| {
        let (_, image) =
            host.render(wgpu::TextureFormat::Rgba8UnormSrgb, 1, &Atlas::new(), |scene| {
                scene.set_background(Color::hex(0x890089));
                scene.push(
                    Quad::from(scene.pixels()).color(Color::hex(0x00BCBC).alpha(0.5)).additive(),
                );
            });
        assert!(max_channel_difference(get_pixel(&image, 9, 9), Color::hex(0x8989BC)) <= 1);
    });
}

#[test]
#[ignore = "needs Vulkan and GL drivers: run scripts/test"]
fn several_scenes_share_one_pass_with_depth_attachment() {
    use wgpu::TextureFormat::{Depth24PlusStencil8, Rgba8Unorm};
    for_each_host(256 << 20, |host| {
        let format = PassFormat { depth_stencil: Some(Depth24PlusStencil8), ..Rgba8Unorm.into() };
        let mut renderer = Renderer::for_pass(&host.device, &host.queue, format);
        let mut encoder = host.device.create_command_encoder(&Default::default());
        // Each has its own size and its own atlas, with the same sprite id.
        let scenes =
            [(RED, 64, 64.0), (GREEN, 32, 16.0), (BLUE, 128, 16.0)].map(|(color, side, width)| {
                let (mut atlas, mut prepared) = (Atlas::new(), PreparedScene::default());
                let sprite = atlas.add(&create_filled_image(UVec2::ONE, color)).unwrap();
                renderer.prepare_scene(
                    &mut prepared,
                    &mut encoder,
                    &atlas,
                    UVec2::splat(side),
                    |scene| {
                        scene.push(Quad::from(Rect::sized(vec2(width, 128.0))).sprite(sprite));
                    },
                );
                prepared
            });
        let [target, depth] =
            [Rgba8Unorm, Depth24PlusStencil8].map(|format| host.create_target(format, 1));
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: &target,
                depth_slice: None,
                resolve_target: None,
                ops: Default::default(),
            })],
            // Cleared to 0, which would fail any ordinary depth test.
            depth_stencil_attachment: Some(wgpu::RenderPassDepthStencilAttachment {
                view: &depth,
                depth_ops: Some(Default::default()),
                stencil_ops: None,
            }),
            ..Default::default()
        });
        scenes.iter().for_each(|prepared| {
            assert_eq!(renderer.draw_scene(prepared, &mut pass).draw_calls, 1)
        });
        drop(pass);
        let image = host.submit_and_read(encoder, &target);
        assert_eq!([7, 8, 31, 32].map(|x| get_pixel(&image, x, 9)), [BLUE, GREEN, GREEN, RED]);
    });
}

#[test]
#[ignore = "needs Vulkan and GL drivers: run scripts/test"]
fn sprite_past_device_texture_limit_is_typed_error() {
    for_each_host(256 << 20, |host| {
        let (mut atlas, format) = (Atlas::new(), wgpu::TextureFormat::Rgba8Unorm);
        let renderer = Renderer::new(&host.device, &host.queue, format);
        let wide = atlas
            .add(&create_filled_image(uvec2(2048, 2), GREEN).with_filter(Filter::Linear))
            .unwrap();
        let too_wide = atlas.add(&create_filled_image(uvec2(2049, 2), RED)).unwrap();
        assert!(matches!(
            renderer.check_atlas(&atlas),
            Err(GpuError::SpriteTooLarge { limit: 2048, .. })
        ));
        let (_, image) = host.render(format, 1, &atlas, |scene| {
            [wide, too_wide]
                .into_iter()
                .for_each(|sprite| scene.push(Quad::from(scene.pixels()).sprite(sprite)));
        });
        assert_eq!(count_pixels(&image, GREEN), 64 * 64);
        atlas.remove(too_wide).unwrap();
        renderer.check_atlas(&atlas).unwrap();
    });
}

#[test]
#[ignore = "needs Vulkan and GL drivers: run scripts/test"]
fn push_each_visits_every_item_on_lost_device() {
    for_each_host(256 << 20, |host| {
        let mut renderer =
            Renderer::new(&host.device, &host.queue, wgpu::TextureFormat::Rgba8Unorm);
        renderer.set_cull(quadcade::Cull::Off);
        let mut encoder = host.device.create_command_encoder(&Default::default());
        host.device.on_uncaptured_error(std::sync::Arc::new(drop));
        host.device.destroy();
        let mut visit_counts = vec![0_u8; 100_000];
        renderer.prepare(&mut encoder, &Atlas::new(), TARGET_SIZE, |scene| {
            scene.push_each(&mut visit_counts[..], |count| {
                *count += 1;
                Quad::new(Vec2::ONE, Vec2::ONE)
            });
        });
        assert!(visit_counts.iter().all(|&count| count == 1));
    });
}
