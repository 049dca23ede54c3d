//! Seams, jitter and lost texels, over seeded sweeps of cameras.

use std::collections::HashSet;
use std::f32::consts::FRAC_PI_2;

use quadcade::{
    Camera, Color, Image, Layer, Quad, Rect, Scene, SeededRng, Sprite, UVec2, Vec2, View, uvec2,
    vec2,
};

use crate::{
    BLUE, RED, count_pixels, create_filled_image, find_bounds, for_each_backend, get_coverage,
    iter_pixels, sum_coverage,
};

const HALF_WHITE: Color = Color::rgba(255, 255, 255, 128);
const GRAY: Color = Color::hex(0x808080);

/// Translucent tiles that fill the view, so that a gap is black and an overlap is lighter.
fn create_tiles(view: View, side: f32, sprite: Sprite) -> Vec<Quad> {
    let Rect { min, max } = view.visible().grown(side);
    let [min, max] = [min, max].map(|corner| (corner / side).floor().as_ivec2());
    let cells = (min.y..=max.y).flat_map(|row| (min.x..=max.x).map(move |column| (column, row)));
    let create_tile = |(column, row): (i32, i32)| {
        let tile = Quad::new((vec2(column as f32, row as f32) + 0.5) * side, Vec2::splat(side))
            .color(HALF_WHITE);
        let tile = tile.rotation((column + 2 * row).rem_euclid(4) as f32 * FRAC_PI_2);
        if (column ^ row) & 3 == 0 { tile } else { tile.sprite(sprite) }
    };
    cells.map(create_tile).collect()
}

fn draw_tiles(scene: &mut Scene, view: View, tiles: &[Quad], interface: usize) {
    scene.set_view(view);
    match interface % 3 {
        0 => tiles.iter().for_each(|&tile| scene.push(tile)),
        1 => scene.push_each(tiles, |&tile| tile),
        _ => scene.layer(&Layer::from_iter(tiles.iter().copied())),
    }
}

#[test]
#[ignore = "needs Vulkan and GL drivers: run scripts/test"]
fn adjacent_tiles_share_edges_under_any_camera() {
    const SIZE: UVec2 = UVec2::new(1366, 61);
    for_each_backend(SIZE, |fixture| {
        let sprite =
            fixture.atlas.add(&create_filled_image(UVec2::splat(16), Color::WHITE)).unwrap();
        let mut rng = SeededRng::new(27);
        let reported = [(2534.2441, 2.4262), (100.3, 1.0007), (0.0, 1.1), (10_000_000.0, 2.3)];
        let mut cameras: Vec<Camera> = reported
            .iter()
            .flat_map(|&(x, zoom)| [Camera { center: vec2(x, 0.0), zoom }; 3])
            .collect();
        cameras.extend((0..240).map(|index| {
            let center =
                rng.sample_direction() * [1e2, 1e4, 1e6, 8e6][index % 4] * rng.sample_unit_f32();
            // Every fifth camera is exactly on a tile's centre.
            let center = if index % 5 == 0 { (center / 16.0).floor() * 16.0 + 8.0 } else { center };
            Camera { center, zoom: rng.sample_range(0.3, 6.0) }
        }));
        for (index, camera) in cameras.into_iter().enumerate() {
            let view = View::pixels(SIZE.as_vec2()).through(camera);
            let tiles = create_tiles(view, 16.0, sprite);
            let image = fixture.render(|scene| draw_tiles(scene, view, &tiles, index));
            assert_eq!(count_pixels(&image, GRAY), image.pixels().len(), "{index}: {camera:?}");
        }
    });
}

#[test]
#[ignore = "needs Vulkan and GL drivers: run scripts/test"]
fn adjacent_tiles_share_edges_under_fitted_rotated_and_stretched_views() {
    const SIZE: UVec2 = UVec2::new(200, 150);
    for_each_backend(SIZE, |fixture| {
        let sprite =
            fixture.atlas.add(&create_filled_image(UVec2::splat(15), Color::WHITE)).unwrap();
        let (mut rng, pixels) = (SeededRng::new(28), Rect::sized(SIZE.as_vec2()));
        for index in 0..180 {
            let camera = Camera {
                center: rng.sample_direction() * 5000.0,
                zoom: rng.sample_range(0.5, 4.0),
            };
            let view = View::pixels(pixels.max).through(camera);
            let (view, interface) = match index % 5 {
                0 => (
                    View::fit(
                        Rect::new(camera.center / 99.0, pixels.max / camera.zoom),
                        pixels.grown(9.0),
                    ),
                    index,
                ),
                1 => (view.rotated(rng.sample_range(0.0, 7.0)), index),
                2 => (view.rotated(FRAC_PI_2), index),
                3 => (view.scaled(vec2(rng.sample_range(0.5, 2.0), -1.3)), index),
                _ => (view.snapping(false), 2),
            };
            let tiles = create_tiles(view, 15.0, sprite);
            let image = fixture.render(|scene| draw_tiles(scene, view, &tiles, interface));
            assert_eq!(count_pixels(&image, GRAY), image.pixels().len(), "{index}: {view:?}");
        }
    });
}

#[test]
#[ignore = "needs Vulkan and GL drivers: run scripts/test"]
fn quarter_turn_keeps_every_texel() {
    for_each_backend(UVec2::splat(48), |fixture| {
        let mut rng = SeededRng::new(30);
        for index in 0..120 {
            let size = if index < 4 {
                uvec2(3, 3)
            } else {
                uvec2(1 + rng.sample_index(9), 1 + rng.sample_index(9))
            };
            let center = Vec2::splat(16.0)
                + if index < 4 { Vec2::ZERO } else { rng.sample_direction() * 3.0 };
            let (quarter_turns, scale) = (index % 4, 1 + index / 4 % 3);
            let source = Image::from_fn(size, |texel| {
                Color::rgba(20 * texel.x as u8, 20 * texel.y as u8, 255, 255)
            });
            let quad = Quad::new(center, (size * scale).as_vec2())
                .sprite(fixture.atlas.add(&source).unwrap());
            let image =
                fixture.render(|scene| scene.push(quad.rotation(quarter_turns as f32 * FRAC_PI_2)));
            assert!(
                source
                    .pixels()
                    .iter()
                    .all(|&texel| count_pixels(&image, texel) == (scale * scale) as usize),
                "{quad:?}, {quarter_turns}"
            );
        }
    });
}

#[test]
#[ignore = "needs Vulkan and GL drivers: run scripts/test"]
fn static_world_moves_rigidly_under_panning_camera() {
    for_each_backend(uvec2(200, 120), |fixture| {
        let stripes =
            Image::from_fn(uvec2(15, 15), |texel| if texel.x % 2 == 0 { RED } else { BLUE });
        let sprite = fixture.atlas.add(&stripes).unwrap();
        let mut rng = SeededRng::new(31);
        for (zoom, origin) in [(1.0, 0.0), (1.37, 700.0), (2.0, -90_000.0), (0.8, 1024.0)] {
            let origin = Vec2::splat(origin);
            let crops: HashSet<Image> = (0..30)
                .map(|_| {
                    let camera = Camera {
                        center: origin + rng.sample_direction() * rng.sample_range(0.0, 9.0),
                        zoom,
                    };
                    let image = fixture.render(|scene| {
                        scene.with_camera(camera, |scene| {
                            scene.push(
                                Quad::new(origin - vec2(10.0, 0.0), Vec2::splat(16.0))
                                    .sprite(sprite),
                            );
                            scene.push(
                                Quad::new(origin + vec2(10.0, 0.3), Vec2::splat(15.0))
                                    .sprite(sprite),
                            );
                            scene.disc(origin + vec2(0.4, 14.2), 3.0, Color::WHITE);
                        })
                    });
                    let bounds = find_bounds(&image, |color| color != Color::BLACK).unwrap();
                    image.crop(bounds.min.as_uvec2(), bounds.size().as_uvec2()).unwrap()
                })
                .collect();
            assert_eq!(crops.len(), 1, "zoom {zoom}");
        }
    });
}

#[test]
#[ignore = "needs Vulkan and GL drivers: run scripts/test"]
fn followed_sprite_stays_still() {
    for_each_backend(uvec2(400, 225), |fixture| {
        let sprite = fixture.atlas.add(&create_filled_image(UVec2::splat(16), RED)).unwrap();
        let mut rng = SeededRng::new(32);
        for (side, zoom) in [(16.0, 1.0), (15.0, 1.0), (16.0, 1.37), (13.0, 2.61)] {
            let centers = [vec2(0.0, -16.1)]
                .into_iter()
                .chain((0..25).map(|_| rng.sample_direction() * 3000.0));
            let bounds: Vec<Rect> = centers
                .map(|center| {
                    let image = fixture.render(|scene| {
                        scene.with_camera(Camera { center, zoom }, |scene| {
                            scene.push(Quad::new(center, Vec2::splat(side)).sprite(sprite));
                        })
                    });
                    find_bounds(&image, |color| color == RED).unwrap()
                })
                .collect();
            assert!(
                bounds.iter().all(|other| *other == bounds[0]),
                "{side} at zoom {zoom}: {bounds:?}"
            );
            assert!((side, zoom) != (16.0, 1.0) || bounds[0].min.y == 104.0);
        }
    });
}

#[test]
#[ignore = "needs Vulkan and GL drivers: run scripts/test"]
fn unsnapped_quad_moves_by_fractions_of_pixel() {
    for_each_backend(UVec2::splat(32), |fixture| {
        let sprite =
            fixture.atlas.add(&create_filled_image(UVec2::splat(4), Color::WHITE)).unwrap();
        for step in 0..20 {
            let center = Vec2::splat(15.0) + vec2(0.07, 0.11) * step as f32;
            let quad = Quad::new(center, vec2(8.0, 5.0)).sprite([Sprite::SOLID, sprite][step % 2]);
            let image = fixture.render(|scene| {
                scene.with_view(scene.view().snapping(false), |scene| scene.push(quad))
            });
            let moment: Vec2 = iter_pixels(&image)
                .map(|(pixel, color)| (pixel.as_vec2() + 0.5) * get_coverage(color))
                .sum();
            assert!(
                (sum_coverage(&image) - 40.0).abs() < 0.3
                    && (moment / sum_coverage(&image)).distance(center) < 0.02,
                "{center}"
            );
        }
    });
}

#[test]
#[ignore = "needs Vulkan and GL drivers: run scripts/test"]
fn long_line_stays_within_one_pixel() {
    for_each_backend(uvec2(1000, 200), |fixture| {
        for length in [1e5, 1e6, 1e7] {
            let start = Vec2::splat(64.0);
            let image = fixture
                .render(|scene| scene.line(start, start + vec2(length, length / 10.0), 1.0, RED));
            let mut line = iter_pixels(&image)
                .filter(|&(_, color)| color == RED)
                .map(|(pixel, _)| pixel.as_vec2() + 0.5 - start);
            assert!(
                count_pixels(&image, RED) > 900
                    && line.all(|offset| (offset.y - offset.x / 10.0).abs() < 0.7),
                "{length}"
            );
        }
    });
}

#[test]
#[ignore = "needs Vulkan and GL drivers: run scripts/test"]
fn outline_accepts_negative_size() {
    for_each_backend(UVec2::splat(32), |fixture| {
        let image = fixture
            .render(|scene| scene.outline(Rect::new(vec2(20.0, 5.0), vec2(-10.0, 10.0)), 1.0, RED));
        assert_eq!(count_pixels(&image, RED), 36);
    });
}
