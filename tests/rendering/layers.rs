//! Retained layers and tile maps.

use quadcade::{
    Animation, Camera, Color, Layer, LayerStyle, Quad, Rect, Scene, Tile, TileMap, UVec2, Vec2,
    View, uvec2, vec2,
};

use crate::{
    BLUE, GREEN, RED, assert_images_match, count_pixels, create_filled_image, for_each_backend,
    get_pixel,
};

const SIZE: UVec2 = UVec2::new(160, 120);

/// None overlaps another, so their order does not matter.
fn create_dots() -> Vec<Quad> {
    let create_dot = |index: u32| {
        Quad::new(uvec2(index % 500, index / 500).as_vec2() * 4.0, Vec2::splat(3.0))
            .color(Color::hex(index.wrapping_mul(0x9E37_79B9)))
    };
    (0..250_000).map(create_dot).collect()
}

#[test]
#[ignore = "needs Vulkan and GL drivers: run scripts/test"]
fn layer_equals_pushing_its_quads_in_frame_order() {
    let dots = create_dots();
    let layer = Layer::from_iter(dots.iter().copied());
    for_each_backend(SIZE, |fixture| {
        for (center, zoom, radians) in [
            (0.0, 1.0, 0.0),
            (777.7, 2.3, 0.0),
            (1990.0, 0.6, 0.0),
            (1000.0, 1.5, 0.8),
            (1000.0, 0.05, 0.0),
        ] {
            let view = View::pixels(SIZE.as_vec2())
                .through(Camera { center: Vec2::splat(center), zoom })
                .rotated(radians);
            let mut render = |draw_dots: &dyn Fn(&mut Scene)| {
                fixture.render_with_stats(|scene| {
                    scene.fill(scene.pixels(), BLUE);
                    scene.with_view(view, |scene| draw_dots(scene));
                    scene.fill(Rect::sized(Vec2::splat(40.0)), RED.alpha(0.5));
                    scene.with_view(view.shifted(Vec2::splat(2.0)), |scene| draw_dots(scene));
                })
            };
            let (stats, actual) = render(&|scene| scene.layer(&layer));
            assert_images_match(
                &actual,
                &render(&|scene| scene.push_each(&dots[..], |&dot| dot)).1,
                0,
                view,
            );
            assert!(
                stats.draw_calls == 1
                    && stats.drawn == stats.submitted
                    && (zoom < 0.5 || stats.drawn < 12_000),
                "{stats:?}"
            );
        }
    });
}

#[test]
#[ignore = "needs Vulkan and GL drivers: run scripts/test"]
fn layer_uploads_only_edited_chunks() {
    for_each_backend(SIZE, |fixture| {
        let mut layer = Layer::from_iter(create_dots());
        let mut render = |layer: &Layer| fixture.render_with_stats(|scene| scene.layer(layer));
        render(&layer);
        assert_eq!(render(&layer).0.uploaded_bytes, 0);
        let unedited = layer.clone();
        layer.edit(505..508, |_, dot| dot.color = RED);
        layer.set(249_999, Quad::new(vec2(50.0, 50.0), Vec2::ONE).color(GREEN));
        let (stats, image) = render(&layer);
        assert!((1..=3 * 512 * 24).contains(&stats.uploaded_bytes), "{stats:?}");
        assert_eq!((count_pixels(&image, RED), get_pixel(&image, 49, 49)), (27, GREEN));
        assert_eq!(count_pixels(&render(&unedited).1, RED), 0);
    });
}

#[test]
#[ignore = "needs Vulkan and GL drivers: run scripts/test"]
fn markers_keep_their_pixel_size_under_stretched_view() {
    let layer = Layer::from_iter(
        (1..10).map(|index| Quad::new(vec2(0.001, 5e4) * index as f32, Vec2::splat(3.0))),
    );
    for_each_backend(SIZE, |fixture| {
        let image = fixture.render(|scene| {
            scene.set_view(View::stretch(
                Rect { min: vec2(0.0, 5e5), max: vec2(0.01, 0.0) },
                scene.pixels(),
            ));
            scene.styled_layer(&layer, LayerStyle::default().sized_in_pixels().tint(RED));
        });
        assert_eq!((count_pixels(&image, RED), get_pixel(&image, 16, 108)), (81, RED));
    });
}

#[test]
#[ignore = "needs Vulkan and GL drivers: run scripts/test"]
fn tile_map_animates_without_uploads() {
    for_each_backend(SIZE, |fixture| {
        let [red, green, blue] = [RED, GREEN, BLUE]
            .map(|color| fixture.atlas.add(&create_filled_image(UVec2::splat(8), color)).unwrap());
        let water = Animation::new([(blue, 0.5), (green, 0.25)]);
        let mut map = TileMap::from_fn(uvec2(300, 300), Vec2::splat(8.0), |cell| {
            if cell.x == 2 { Tile::from(water.clone()) } else { red.into() }
        });
        map.set(uvec2(2, 0), Tile::Empty);
        map.set(uvec2(5, 5), water.clone());
        map.set(uvec2(2, 1), red);
        assert_eq!(
            [uvec2(5, 5), uvec2(2, 1), uvec2(300, 0)].map(|cell| map.get(cell)),
            [water.into(), red.into(), Tile::Empty]
        );
        for (seconds, color) in [(0.0, BLUE), (0.6, GREEN), (0.8, BLUE)] {
            let (stats, image) = fixture.render_with_stats(|scene| map.draw(scene, seconds));
            assert_eq!(
                [color, Color::BLACK, RED].map(|color| count_pixels(&image, color) / 64),
                [14, 1, 285]
            );
            assert!(seconds == 0.0 || stats.uploaded_bytes == 0);
        }
    });
}
