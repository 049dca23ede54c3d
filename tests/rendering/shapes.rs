//! Each shape against a supersampled reference.

use std::f32::consts::{PI, TAU};

use quadcade::{
    Camera, Color, Gradient, Image, Paint, Rect, Scene, SeededRng, UVec2, Vec2, View, uvec2, vec2,
};

use crate::{
    RenderFixture, assert_images_match, for_each_backend, get_coverage, iter_pixels, sum_coverage,
};

const SIZE: UVec2 = UVec2::splat(96);
const CENTER: Vec2 = Vec2::new(48.3, 47.6);

#[track_caller]
fn assert_coverage(image: &Image, tolerance: f32, is_inside: impl Fn(Vec2) -> bool) {
    let mut expected_area = 0.0;
    for (pixel, color) in iter_pixels(image) {
        let samples = (0..64)
            .map(|index| pixel.as_vec2() + (uvec2(index % 8, index / 8).as_vec2() + 0.5) / 8.0);
        let expected = samples.filter(|&sample| is_inside(sample)).count() as f32 / 64.0;
        assert!(
            (get_coverage(color) - expected).abs() <= tolerance,
            "{color:?} at {pixel}, expected {expected}"
        );
        expected_area += expected;
    }
    let area = sum_coverage(image);
    assert!(
        expected_area > 10.0 && (area - expected_area).abs() < 1.5 + 0.02 * expected_area,
        "area {area}, expected {expected_area}"
    );
}

/// Under a plain view, a rotated and zoomed one, and a stretched and mirrored one.
#[track_caller]
fn check_shape(
    fixture: &mut RenderFixture,
    tolerance: f32,
    draw: impl Fn(&mut Scene),
    is_inside: impl Fn(Vec2) -> bool,
) {
    let view = View::pixels(SIZE.as_vec2());
    for view in [
        view,
        view.through(Camera { center: Vec2::splat(45.0), zoom: 1.3 }).rotated(0.6),
        view.scaled(vec2(1.4, -0.7)),
    ] {
        let image = fixture.render(|scene| scene.with_view(view, |scene| draw(scene)));
        assert_coverage(&image, tolerance, |pixel| is_inside(view.to_units(pixel) - CENTER));
    }
}

fn compute_polyline_distance(points: &[Vec2], point: Vec2) -> f32 {
    let distances = points.array_windows().map(|&[start, end]| {
        let fraction = (point - start).dot(end - start) / start.distance_squared(end);
        point.distance(start.lerp(end, fraction.clamp(0.0, 1.0)))
    });
    distances.fold(f32::MAX, f32::min)
}

#[test]
#[ignore = "needs Vulkan and GL drivers: run scripts/test"]
fn round_shapes_match_reference_coverage() {
    for_each_backend(SIZE, |fixture| {
        let radii = vec2(30.0, 11.0);
        check_shape(
            fixture,
            0.15,
            |scene| scene.disc(CENTER, 33.3, Color::WHITE),
            |point| point.length() < 33.3,
        );
        check_shape(
            fixture,
            0.15,
            |scene| scene.ellipse(CENTER, radii, Color::WHITE),
            |point| (point / radii).length() < 1.0,
        );
        for thickness in [0.6, 7.0] {
            check_shape(
                fixture,
                0.2,
                |scene| scene.ring(CENTER, 30.0, thickness, Color::WHITE),
                |point| (30.0 - thickness..30.0).contains(&point.length()),
            );
        }
        for (start, sweep, thickness) in
            [(0.3, 0.5, 30.0), (-1.0, PI, 9.0), (2.0, 2.5, 30.0), (5.0, 5.9, 9.0)]
        {
            let is_inside = |point: Vec2| {
                (30.0 - thickness..30.0).contains(&point.length())
                    && (point.to_angle() - start).rem_euclid(TAU) < sweep
            };
            check_shape(
                fixture,
                0.35,
                |scene| scene.arc(CENTER, 30.0, thickness, start..start + sweep, Color::WHITE),
                is_inside,
            );
        }
        let (rect, get_distance) = (Rect::centered(CENTER, 2.0 * radii), |point: Vec2| {
            (point.abs() - radii + 8.0).max(Vec2::ZERO).length()
        });
        check_shape(
            fixture,
            0.15,
            |scene| scene.rounded_rect(rect, 8.0, Color::WHITE),
            |point| get_distance(point) < 8.0,
        );
        check_shape(
            fixture,
            0.15,
            |scene| scene.rounded_outline(rect, 8.0, 3.0, Color::WHITE),
            |point| (5.0..8.0).contains(&get_distance(point)),
        );
    });
}

#[test]
#[ignore = "needs Vulkan and GL drivers: run scripts/test"]
fn disc_edge_is_one_pixel_wide_at_any_radius() {
    for_each_backend(SIZE, |fixture| {
        for radius in [100.0, 1000.0, 50_000.0] {
            let center = CENTER + vec2(0.8, 0.6) * radius;
            let image = fixture.render(|scene| scene.disc(center, radius, Color::WHITE));
            assert_coverage(&image, 0.12, |pixel| pixel.distance(center) < radius);
        }
        let dot = fixture.render(|scene| scene.ellipse(CENTER, Vec2::splat(0.2), Color::WHITE));
        assert!((sum_coverage(&dot) - PI * 0.04).abs() < 0.06);
    });
}

#[test]
#[ignore = "needs Vulkan and GL drivers: run scripts/test"]
fn convex_polygons_match_reference_coverage() {
    for_each_backend(SIZE, |fixture| {
        for (vertex_count, direction) in [(3, 1.0), (4, -1.0), (7, 1.0), (40, -1.0), (300, 1.0)] {
            let offsets: Vec<Vec2> = (0..vertex_count)
                .map(|index| {
                    Vec2::from_angle(0.2 + direction * TAU * index as f32 / vertex_count as f32)
                        * vec2(33.0, 25.0)
                })
                .collect();
            let vertices: Vec<Vec2> = offsets.iter().map(|&offset| CENTER + offset).collect();
            let is_inside = |point: Vec2| {
                point.length() < 34.0
                    && offsets.iter().zip(offsets.iter().cycle().skip(1)).all(|(&start, &end)| {
                        direction * (end - start).perp_dot(point - start) > 0.0
                    })
            };
            check_shape(
                fixture,
                0.35,
                |scene| scene.convex_polygon(&vertices, Color::WHITE),
                is_inside,
            );
        }
    });
}

#[test]
#[ignore = "needs Vulkan and GL drivers: run scripts/test"]
fn translucent_polyline_blends_each_pixel_once() {
    for_each_backend(SIZE, |fixture| {
        let mut rng = SeededRng::new(4);
        let zigzag: Vec<Vec2> = (0..5)
            .map(|index| {
                vec2(
                    10.0 + 19.0 * index as f32,
                    [15.0, 70.0][index % 2] + rng.sample_range(0.0, 9.0),
                )
            })
            .collect();
        let curve: Vec<Vec2> =
            (0..120).map(|index| CENTER + Vec2::from_angle(index as f32 * 0.04) * 30.0).collect();
        let square = Rect::centered(Vec2::splat(48.5), Vec2::splat(50.0)).corners();
        let closed_square = [&square[..], &square[..1]].concat();
        let far = [vec2(-90_000.0, -30_000.0), vec2(90_000.0, 30_060.0)];
        for (points, thickness) in
            [(&zigzag[..], 7.0), (&zigzag, 0.7), (&curve, 12.0), (&closed_square, 8.0), (&far, 3.0)]
        {
            let mut render = |color: Color| {
                fixture.render(|scene| match points == closed_square {
                    true => scene.polygon_outline(&square, thickness, color),
                    false => scene.polyline(points, thickness, color),
                })
            };
            let (opaque, translucent) = (render(Color::WHITE), render(Color::WHITE.alpha(0.5)));
            assert_coverage(&opaque, 0.45, |pixel| {
                compute_polyline_distance(points, pixel) < thickness / 2.0
            });
            for ((pixel, opaque), &translucent) in iter_pixels(&opaque).zip(translucent.pixels()) {
                assert!(
                    (get_coverage(opaque) / 2.0 - get_coverage(translucent)).abs() < 0.01,
                    "{translucent:?} at {pixel}, thickness {thickness}"
                );
            }
        }
    });
}

/// A gradient forces the general record, and one of a single colour changes nothing else.
#[test]
#[ignore = "needs Vulkan and GL drivers: run scripts/test"]
fn compact_shapes_equal_general_shapes() {
    for_each_backend(SIZE, |fixture| {
        let gradient = Gradient::radial(CENTER, Color::WHITE, 9.0, Color::WHITE);
        for seed in 0..60 {
            let [compact, general] = [Paint::from(Color::WHITE), gradient.into()].map(|paint| {
                let (mut rng, area) = (SeededRng::new(seed), Rect::sized(SIZE.as_vec2()));
                let camera = Camera { center: CENTER, zoom: rng.sample_range(0.4, 2.0) };
                let (center, clip) =
                    (rng.sample_point(area), area.grown(rng.sample_range(-20.0, 20.0)));
                let offset = rng.sample_direction() * rng.sample_range(1.0, 12.0);
                let thickness = rng.sample_range(0.3, 9.0);
                let draw_shape = |scene: &mut Scene| match seed % 3 {
                    0 => scene.ring(center, offset.length(), thickness, paint),
                    1 => scene.rounded_rect(
                        Rect::centered(center, offset.abs() * 4.0),
                        thickness,
                        paint,
                    ),
                    _ => scene.smooth_line(center - offset, center + offset, thickness, paint),
                };
                fixture.render(|scene| {
                    scene.with_camera(camera, |scene| scene.with_clip(clip, draw_shape))
                })
            });
            assert_images_match(&compact, &general, 1, seed);
        }
    });
}

#[test]
#[ignore = "needs Vulkan and GL drivers: run scripts/test"]
fn bulk_shapes_equal_single_calls() {
    use quadcade::{Camera, Crowd, Scene, SeededRng, Shape, View};
    let (area, mut rng) = (Rect::sized(vec2(90.0, 60.0)), SeededRng::new(1));
    // The smallest and the largest need general records.
    let sizes = [0.1, 2.0, 5.5, 9.0, 40.0, f32::NAN, 3.0];
    let items: Vec<[f32; 4]> = (0..300)
        .map(|index| {
            rng.sample_point(area.grown(10.0))
                .extend(sizes[index % 7])
                .extend(index as f32)
                .to_array()
        })
        .collect();
    let crowd: Crowd<[f32; 4]> = items.iter().copied().collect();
    let get_color = |index: f32| Color::hsl(index * 37.0, 1.0, 0.5).alpha(0.3);
    let create_shape = |[x, y, size, index]: [f32; 4]| {
        let shape = match index as u32 % 4 {
            0 => Shape::disc(vec2(x, y), size),
            1 => Shape::ring(vec2(x, y), size, 1.5).additive(),
            2 => Shape::rounded_rect(Rect::new(vec2(x, y), vec2(size, 7.0)), 2.0),
            _ => Shape::smooth_line(vec2(x, y), vec2(x + size, y - size), 2.0),
        };
        shape.color(get_color(index))
    };
    let draw_singly = |scene: &mut Scene| {
        for &[x, y, size, index] in &items {
            match (index as u32 % 4, get_color(index)) {
                (0, color) => scene.disc(vec2(x, y), size, color),
                (1, color) => scene.ring(vec2(x, y), size, 1.5, Paint::additive(color)),
                (2, color) => {
                    scene.rounded_rect(Rect::new(vec2(x, y), vec2(size, 7.0)), 2.0, color)
                }
                (_, color) => scene.smooth_line(vec2(x, y), vec2(x + size, y - size), 2.0, color),
            }
        }
    };
    for_each_backend(uvec2(160, 90), |fixture| {
        let stripes =
            quadcade::Image::from_fn(uvec2(2, 1), |texel| Color::WHITE.alpha(texel.x as f32));
        let stripes = fixture.atlas.add(&stripes.with_filter(quadcade::Filter::Linear)).unwrap();
        // A filtered sprite before the shapes must still select the filtering shader.
        let draw_after_sprite = |scene: &mut Scene, draw: &dyn Fn(&mut Scene)| {
            scene.push(quadcade::Quad::from(area).sprite(stripes));
            draw(scene);
        };
        let fitted = View::fit(area, Rect::sized(vec2(160.0, 90.0)));
        let zoomed = fitted.through(Camera { center: vec2(31.3, 20.7), zoom: 1.3 });
        for view in [View::pixels(vec2(160.0, 90.0)), fitted, zoomed, fitted.rotated(0.4)] {
            let mut render = |draw: &dyn Fn(&mut Scene)| {
                fixture.render(|scene| {
                    scene.with_view(view, |scene| {
                        scene.with_clip(area.grown(-3.0), |scene| draw_after_sprite(scene, draw))
                    })
                })
            };
            let expected = render(&draw_singly);
            assert_images_match(
                &render(&|scene| scene.push_shapes(&items, |&item| create_shape(item))),
                &expected,
                0,
                view,
            );
            assert_images_match(
                &render(&|scene| crowd.draw_shapes(scene, create_shape)),
                &expected,
                0,
                view,
            );
        }
    });
}
