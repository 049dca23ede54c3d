//! Each drawing call.

use quadcade::{
    Atlas, Camera, Color, Font, Gradient, Image, Insets, Layer, Layout, Quad, Rect, Scene, Shape,
    TextStyle, Tile, TileMap, UVec2, Vec2, View, uvec2, vec2,
};

use crate::runner::{Runner, TARGET_SIZE, generate_points};

const COLOR: Color = Color::hex(0x4FD6FF);
const SIZE: Vec2 = Vec2::new(13.0, 9.0);

/// One drawing call at each of a set of points.
struct PointCases<'runner> {
    runner: &'runner Runner,
    atlas: &'runner Atlas,
    points: Vec<Vec2>,
}

impl<'runner> PointCases<'runner> {
    fn new(runner: &'runner Runner, atlas: &'runner Atlas, count: usize) -> Self {
        Self { runner, atlas, points: generate_points(count, TARGET_SIZE.as_vec2()) }
    }

    fn measure_all(&self, name: &str, mut draw: impl FnMut(&mut Scene, &[Vec2])) {
        let points = &self.points;
        self.runner.measure_scene(name, points.len(), self.atlas, |scene| draw(scene, points));
    }

    fn measure_each(&self, name: &str, mut draw: impl FnMut(&mut Scene, Vec2)) {
        self.measure_all(name, |scene, points| points.iter().for_each(|&point| draw(scene, point)));
    }
}

fn create_box(&center: &Vec2) -> Quad {
    Quad::new(center, SIZE).color(COLOR)
}

fn push_boxes(scene: &mut Scene, points: &[Vec2]) {
    points.iter().for_each(|point| scene.push(create_box(point)));
}

pub fn measure_quads(runner: &Runner) {
    let (mut atlas, image) = (Atlas::new(), Image::from_fn(uvec2(12, 12), |_| COLOR));
    let sprite = atlas.add(&image).expect("the atlas has space");
    let panel = atlas.add_nine_slice(&image, Insets::uniform(4)).expect("the atlas has space");
    let create_sprite = |point: &Vec2| create_box(point).sprite(sprite).rotation(point.x);
    let camera_view = View::pixels(TARGET_SIZE.as_vec2())
        .through(Camera { center: vec2(950.3, 530.7), zoom: 0.93 });
    for count in [2300, 700_000] {
        let cases = PointCases::new(runner, &atlas, count);
        cases.measure_all("quads: push", push_boxes);
        cases.measure_each("quads: push, rotated sprite", |scene, point| {
            scene.push(create_sprite(&point));
        });
        cases.measure_all("quads: push_each", |scene, points| scene.push_each(points, create_box));
        cases.measure_all("quads: push_each, rotated sprite", |scene, points| {
            scene.push_each(points, create_sprite);
        });
        for (name, view) in [("camera", camera_view), ("rotated view", camera_view.rotated(0.2))] {
            cases.measure_all(&format!("quads: push, {name}"), |scene, points| {
                scene.with_view(view, |scene| push_boxes(scene, points));
            });
            cases.measure_all(&format!("quads: push_each, {name}"), |scene, points| {
                scene.with_view(view, |scene| scene.push_each(points, create_box));
            });
        }
        cases.measure_all("quads: push, sorted", |scene, points| {
            scene.with_sorting(|scene| push_boxes(scene, points));
        });
        cases.measure_all("quads: push_each, sorted", |scene, points| {
            scene.with_sorting(|scene| scene.push_each(points, create_box));
        });
    }
    for count in [2300, 70_000] {
        let cases = PointCases::new(runner, &atlas, count);
        cases.measure_each("quads: fill", |scene, point| scene.fill(Rect::new(point, SIZE), COLOR));
        cases.measure_each("quads: outline", |scene, point| {
            scene.outline(Rect::new(point, SIZE), 2.0, COLOR);
        });
        cases.measure_each("quads: line", |scene, point| {
            scene.line(point, point * 0.99, 2.0, COLOR);
        });
        cases.measure_each("quads: nine_slice", |scene, point| {
            scene.nine_slice(&panel, Rect::new(point, SIZE * 3.0), 1.0, COLOR);
        });
        cases.measure_each("quads: with_clip", |scene, point| {
            scene.with_clip(Rect::new(point, SIZE), |scene| scene.push(create_sprite(&point)));
        });
    }
}

pub fn measure_shapes(runner: &Runner) {
    let atlas = Atlas::new();
    let create_hexagon = |center: Vec2| {
        [(8.0, 0.0), (4.0, 7.0), (-4.0, 7.0), (-8.0, 0.0), (-4.0, -7.0), (4.0, -7.0)]
            .map(|offset| center + Vec2::from(offset))
    };
    for count in [2300, 230_000] {
        let cases = PointCases::new(runner, &atlas, count);
        cases.measure_each("shapes: disc", |scene, point| scene.disc(point, 6.0, COLOR));
        cases.measure_each("shapes: ring", |scene, point| scene.ring(point, 6.0, 2.0, COLOR));
        cases.measure_each("shapes: rounded_rect", |scene, point| {
            scene.rounded_rect(Rect::new(point, SIZE), 3.0, COLOR);
        });
        cases.measure_each("shapes: smooth_line", |scene, point| {
            scene.smooth_line(point, point * 0.99, 2.0, COLOR);
        });
        cases.measure_each("shapes: ellipse", |scene, point| scene.ellipse(point, SIZE, COLOR));
        cases.measure_each("shapes: arc", |scene, point| {
            scene.arc(point, 6.0, 2.0, point.x..point.x + 2.0, COLOR);
        });
        cases.measure_each("shapes: triangle", |scene, point| {
            scene.triangle(point, point + SIZE, point + SIZE.perp(), COLOR);
        });
        cases.measure_each("shapes: convex_polygon, 6 sides", |scene, point| {
            scene.convex_polygon(&create_hexagon(point), COLOR);
        });
        cases.measure_each("shapes: polygon_outline, 6 sides", |scene, point| {
            scene.polygon_outline(&create_hexagon(point), 2.0, COLOR);
        });
        cases.measure_each("shapes: fill, gradient", |scene, point| {
            let gradient = Gradient::linear(point, COLOR, point + SIZE, Color::WHITE);
            scene.fill(Rect::new(point, SIZE), gradient);
        });
        cases.measure_all("shapes: polyline, per point", |scene, points| {
            scene.polyline(points, 2.0, COLOR);
        });
        cases.measure_all("shapes: push_shapes, rings", |scene, points| {
            scene.push_shapes(points, |&point| Shape::ring(point, 6.0, 2.0));
        });
        cases.measure_all("shapes: push_shapes, mixed lines", |scene, points| {
            scene.push_shapes(points, |&point| Shape::smooth_line(point, point * 0.95, 2.0));
        });
    }
}

pub fn measure_text(runner: &Runner) {
    const SENTENCE: &str = "Pack my box with five dozen liquor jugs. ";
    let (atlas, font, style) = (Atlas::new(), Font::dejavu_sans(), TextStyle::left().size(14.0));
    for count in [170, 17_000] {
        let (cases, mut number) = (PointCases::new(runner, &atlas, count), 0_u32);
        let mut get_next_number = || {
            number = number.wrapping_add(7919);
            number % 1_000_000
        };
        cases.measure_each("text: bitmap label", |scene, point| {
            scene.text(point, format_args!("HP{:06}", get_next_number()), style);
        });
        cases.measure_each("text: font label, constant", |scene, point| {
            scene.font_text(&font, point, "Skeleton", style);
        });
        cases.measure_each("text: font label, new digits", |scene, point| {
            scene.font_text(&font, point, format_args!("HP{:06}", get_next_number()), style);
        });
        cases.measure_each("text: font label, new letters", |scene, point| {
            scene.font_text(&font, point, format_args!("é{:07x}", get_next_number()), style);
        });
        cases.measure_each("text: font label, rotated", |scene, point| {
            scene.font_text(&font, point, "Skeleton", style.rotation(point.x));
        });
    }
    for sentence_count in [50, 50_000] {
        let (page, corner) = (SENTENCE.repeat(sentence_count), Vec2::splat(10.0));
        runner.measure_scene("text: bitmap page, per byte", page.len(), &atlas, |scene| {
            scene.text(corner, &page, style.wrap(1900.0));
        });
        runner.measure_scene("text: font page, per byte", page.len(), &atlas, |scene| {
            scene.font_text(&font, corner, &page, style.wrap(1900.0));
        });
    }
    let mut size = 10.0;
    runner.measure_scene("text: font zoom, per byte", SENTENCE.len(), &atlas, |scene| {
        size = if size < 90.0 { size * 1.01 } else { 10.0 };
        scene.font_text(&font, Vec2::splat(100.0), SENTENCE, style.size(size));
    });
}

pub fn measure_layers(runner: &Runner) {
    let mut atlas = Atlas::new();
    let image = Image::from_fn(uvec2(64, 16), |_| COLOR);
    let strip = atlas.add_strip(&image, Layout::Horizontal(4)).expect("the atlas has space");
    for count in [23_000, 7_000_000] {
        let points = generate_points(count, TARGET_SIZE.as_vec2() * 10.0);
        let create_layer = || points.iter().map(create_box).collect::<Layer>();
        runner.measure_call("layers: collect", count, create_layer);
        let mut layer = create_layer();
        runner.measure_scene("layers: draw", count, &atlas, |scene| scene.layer(&layer));
        let mut index = 0;
        runner.measure_frames("layers: set 100, and draw", 100, |prepare| {
            for _ in 0..100 {
                index = (index + 104_729) % count;
                layer.set(index, create_box(&(points[index] + 1.0)));
            }
            prepare(&atlas, &mut |scene| scene.layer(&layer));
        });
    }
    for side in [130, 3100] {
        let create_tile = |cell: UVec2| match (cell.x * 7 + cell.y * 13) % 5 {
            0 => Tile::from(strip),
            frame => Tile::from(strip.frame(frame)),
        };
        let create_map = || TileMap::from_fn(UVec2::splat(side), Vec2::splat(16.0), create_tile);
        let cell_count = side.pow(2) as usize;
        runner.measure_call("layers: TileMap::from_fn", cell_count, create_map);
        let (mut map, mut step) = (create_map(), 0);
        runner.measure_scene("layers: TileMap::draw", cell_count, &atlas, |scene| {
            map.draw(scene, 0.5);
        });
        runner.measure_frames("layers: TileMap::set 100, and draw", 100, |prepare| {
            for _ in 0..100 {
                step += 1;
                let cell = uvec2(step * 37 % side, step * 11 % 67);
                map.set(cell, create_tile(UVec2::X * (step % 97)));
            }
            prepare(&atlas, &mut |scene| map.draw(scene, 0.5));
        });
    }
}
