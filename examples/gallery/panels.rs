//! One function for each group of features. Each draws in `AREA`.

use std::f32::consts::TAU;

use quadcade::{
    Camera, Color, Gradient, LayerStyle, Paint, Quad, Rect, Scene, TextStyle, Vec2, View, vec2,
};

use crate::assets::Assets;

type DrawPanel = fn(&mut Scene, &Assets, f32);

pub const AREA: Rect = Rect::sized(Vec2::new(300.0, 198.0));
pub const PANELS: [(&str, DrawPanel); 12] = [
    ("Shapes", draw_shapes),
    ("Lines: hard, smooth and translucent", draw_lines),
    ("Gradients and additive light", draw_light),
    ("Filters: nearest, sharp and linear", draw_filters),
    ("Scripts and fallback fonts", draw_scripts),
    ("Wrapping, alignment and rotation", draw_text_layout),
    ("Nine-slice panels and a sheet", draw_sheets),
    ("Nested clips", draw_clips),
    ("Y-sorting", draw_sorted_figures),
    ("A tile map in split screen", draw_split_screen),
    ("A layer under a stretched view", draw_layer),
    ("A render target; snapping on and off", draw_render_target),
];

const CYAN: Color = Color::hex(0x4FD6FF);
const GOLD: Color = Color::hex(0xFFD24A);
const PINK: Color = Color::hex(0xFF5B8E);
const GREEN: Color = Color::hex(0x6BEB7A);
const HERO_SIZE: Vec2 = Vec2::new(63.0, 48.0);

fn create_regular_polygon<const COUNT: usize>(
    center: Vec2,
    radius: f32,
    radians: f32,
) -> [Vec2; COUNT] {
    std::array::from_fn(|index| {
        center + Vec2::from_angle(radians + TAU * index as f32 / COUNT as f32) * radius
    })
}

fn draw_shapes(scene: &mut Scene, _: &Assets, seconds: f32) {
    scene.disc(vec2(38.0, 48.0), 34.0, CYAN);
    scene.ring(vec2(112.0, 48.0), 34.0, 6.0, GOLD);
    scene.arc(vec2(186.0, 48.0), 34.0, 12.0, seconds..seconds + 4.5, PINK);
    scene.arc(vec2(260.0, 48.0), 34.0, 34.0, 0.6..TAU - 0.6, GREEN);
    scene.ellipse(vec2(38.0, 118.0), vec2(34.0, 18.0), PINK);
    scene.ellipse_outline(vec2(38.0, 166.0), vec2(34.0, 18.0), 2.0, GREEN);
    scene.rounded_rect(Rect::new(vec2(80.0, 100.0), vec2(64.0, 36.0)), 12.0, GREEN);
    scene.rounded_outline(Rect::new(vec2(80.0, 148.0), vec2(64.0, 36.0)), 12.0, 3.0, CYAN);
    let [a, b, c] = create_regular_polygon(vec2(186.0, 142.0), 36.0, seconds);
    scene.triangle(a, b, c, GOLD);
    scene.convex_polygon(&create_regular_polygon::<7>(vec2(260.0, 142.0), 34.0, -seconds), CYAN);
}

fn draw_lines(scene: &mut Scene, _: &Assets, seconds: f32) {
    scene.outline(Rect::new(vec2(8.0, 8.0), vec2(40.0, 56.0)), 2.0, GOLD);
    for index in 0..5_u8 {
        let (start, thickness) =
            (vec2(62.0 + 18.0 * f32::from(index), 62.0), 1.0 + f32::from(index));
        scene.line(start, start + vec2(22.0, -52.0), thickness, Color::WHITE);
        scene.smooth_line(
            start + vec2(116.0, 0.0),
            start + vec2(138.0, -52.0),
            thickness,
            Color::WHITE,
        );
    }
    let wave: [Vec2; 140] = std::array::from_fn(|index| {
        vec2(10.0 + 2.0 * index as f32, 92.0 + 14.0 * libm::sinf(index as f32 * 0.15 + seconds))
    });
    scene.polyline(&wave, 2.0, CYAN);
    let zigzag: [Vec2; 6] =
        std::array::from_fn(|index| vec2(18.0 + 34.0 * index as f32, [180.0, 130.0][index % 2]));
    scene.polyline(&zigzag, 14.0, PINK.alpha(0.6));
    scene.polygon_outline(
        &create_regular_polygon::<5>(vec2(250.0, 156.0), 32.0, seconds * 0.5),
        8.0,
        GREEN.alpha(0.6),
    );
}

fn draw_light(scene: &mut Scene, assets: &Assets, seconds: f32) {
    scene.fill(
        Rect::new(vec2(6.0, 8.0), vec2(120.0, 40.0)),
        Gradient::linear(vec2(6.0, 0.0), PINK, vec2(126.0, 0.0), CYAN),
    );
    scene.rounded_rect(
        Rect::new(vec2(6.0, 60.0), vec2(120.0, 40.0)),
        20.0,
        Gradient::linear(vec2(0.0, 60.0), GOLD, vec2(0.0, 100.0), PINK),
    );
    let fade =
        Gradient::linear(vec2(0.0, 125.0), Color::WHITE, vec2(0.0, 190.0), Color::TRANSPARENT);
    scene.push_gradient(
        Quad::new(vec2(66.0, 150.0), HERO_SIZE * 1.6).sprite(assets.heroes[1]),
        fade,
    );
    let centers = create_regular_polygon::<3>(vec2(214.0, 100.0), 24.0, seconds);
    for (center, color) in centers.into_iter().zip([0xFF2000, 0x00FF20, 0x2040FF]) {
        scene.disc(
            center,
            60.0,
            Paint::additive(Gradient::radial(center, Color::hex(color), 60.0, Color::TRANSPARENT)),
        );
    }
}

fn draw_filters(scene: &mut Scene, assets: &Assets, seconds: f32) {
    for index in 0..3 {
        let x = 50.0 + 100.0 * index as f32;
        scene.push(
            Quad::new(vec2(x, 50.0), HERO_SIZE * 1.3)
                .sprite(assets.heroes[index])
                .rotation(0.3 * libm::sinf(seconds)),
        );
        scene.push(
            Quad::new(vec2(x, 148.0), Vec2::splat(84.0 + 8.0 * libm::sinf(seconds)))
                .sprite(assets.zone_plates[index]),
        );
    }
}

fn draw_scripts(scene: &mut Scene, assets: &Assets, _: f32) {
    let lines = [
        "AVATAR, To, office, naïve",
        "Καλημέρα κόσμε",
        "Съешь ещё булочек",
        "مرحبا بالعالم 123 שלום",
        "你好，世界 こんにちは 🦀",
    ];
    for (index, (line, color)) in
        (0_u8..).zip(lines.into_iter().zip([Color::WHITE, CYAN, GOLD, GREEN, PINK]))
    {
        scene.font_text(
            &assets.font,
            vec2(6.0, 18.0 + 32.0 * f32::from(index)),
            line,
            TextStyle::left().size(21.0).color(color),
        );
    }
    scene.text(vec2(6.0, 182.0), "Bitmap font ♥ ←→", TextStyle::left().shadow());
}

fn draw_text_layout(scene: &mut Scene, assets: &Assets, seconds: f32) {
    let text = "Text wraps between words, and can be measured.";
    for (x, fraction, style) in [
        (4.0, 0.0, TextStyle::left()),
        (150.0, 0.5, TextStyle::centered()),
        (296.0, 1.0, TextStyle::right()),
    ] {
        let style = style.size(11.0).wrap(90.0);
        let size = assets.font.measure(text, style);
        scene.outline(
            Rect::new(vec2(x - fraction * size.x, 5.5), size).grown(3.0),
            1.0,
            CYAN.alpha(0.5),
        );
        scene.font_text(&assets.font, vec2(x, 12.0), text, style);
    }
    let style = TextStyle::centered().rotation(0.5 * libm::sinf(seconds + 1.0));
    scene.font_text(&assets.font, vec2(72.0, 134.0), "Ag", style.size(90.0).color(GOLD).shadow());
    scene.text(vec2(220.0, 134.0), "Bitmap\ntoo", style.backdrop(PINK.alpha(0.5)));
}

fn draw_sheets(scene: &mut Scene, assets: &Assets, seconds: f32) {
    let width = 120.0 + 40.0 * libm::sinf(seconds);
    scene.nine_slice(
        &assets.panel,
        Rect::new(vec2(6.0, 8.0), vec2(width, 110.0)),
        4.0,
        Color::WHITE,
    );
    scene.nine_slice(
        &assets.panel,
        Rect::new(vec2(6.0, 132.0), vec2(160.0, 50.0)),
        2.0,
        Color::WHITE,
    );
    let sprite = assets.plant.get_animation("grow").map(|animation| animation.at(seconds));
    if let Some(frame) = sprite.and_then(|sprite| assets.plant.find_frame(sprite)) {
        scene.push(frame.to_quad(
            vec2(236.0, 180.0),
            Vec2::splat(9.0),
            0.2 * libm::sinf(2.0 * seconds),
        ));
    }
    scene.disc(vec2(236.0, 180.0), 4.0, Color::WHITE);
}

fn draw_clips(scene: &mut Scene, assets: &Assets, seconds: f32) {
    let (outer, inner) = (
        Rect::new(vec2(10.0, 14.0), vec2(280.0, 170.0)),
        Rect::centered(AREA.center(), vec2(190.0, 150.0)),
    );
    scene.outline(outer.grown(1.0), 1.0, GOLD);
    scene.with_clip(outer, |scene| {
        let centers = create_regular_polygon::<14>(AREA.center(), 125.0, 0.2 * seconds);
        scene.push_each(&centers[..], |&center| {
            Quad::new(center, HERO_SIZE).sprite(assets.heroes[1]).rotation(seconds)
        });
        scene.with_view(scene.view().rotated(0.5), |scene| {
            scene.with_clip(inner, |scene| {
                scene.fill(inner, Color::hex(0x39415F));
                for index in 0..9_u8 {
                    let y = 10.0 + (22.0 * f32::from(index) + 20.0 * seconds) % 198.0;
                    scene.font_text(
                        &assets.font,
                        vec2(62.0, y),
                        format_args!("Row {index} is longer than its clip"),
                        TextStyle::left(),
                    );
                }
            })
        });
    });
}

fn draw_sorted_figures(scene: &mut Scene, assets: &Assets, seconds: f32) {
    scene.with_sorting(|scene| {
        scene.rounded_rect(Rect::new(vec2(128.0, 14.0), vec2(44.0, 116.0)), 10.0, GREEN);
        for (index, offset) in
            create_regular_polygon::<9>(Vec2::ZERO, 1.0, 0.5 * seconds).into_iter().enumerate()
        {
            let feet = vec2(150.0, 130.0) + offset * vec2(105.0, 45.0);
            scene.with_sort_key(feet.y, |scene| {
                scene.ellipse(feet, vec2(28.0, 8.0), Color::BLACK.alpha(0.5));
                scene.push(
                    Quad::pivoted(feet, HERO_SIZE * 1.2, vec2(0.5, 1.0), 0.0)
                        .sprite(assets.heroes[1]),
                );
                scene.text(feet - Vec2::Y * 66.0, index, TextStyle::centered().size(8.0).shadow());
            });
        }
    });
}

fn draw_split_screen(scene: &mut Scene, assets: &Assets, seconds: f32) {
    let (size, center) = (
        vec2(148.0, 198.0),
        assets.map.bounds().center() + Vec2::from_angle(0.05 * seconds) * 600.0,
    );
    for (x, zoom, radians) in [(0.0, 1.7, 0.0), (152.0, 0.6, 0.2 * seconds + 0.4)] {
        let view =
            View::fit(Rect::sized(size), scene.view().rect_to_pixels(Rect::new(Vec2::X * x, size)));
        scene.with_view(view.through(Camera { center, zoom }).rotated(radians), |scene| {
            assets.map.draw(scene, seconds);
            scene.push(Quad::new(center, HERO_SIZE / 2.0).sprite(assets.heroes[1]));
        });
    }
}

fn draw_layer(scene: &mut Scene, assets: &Assets, seconds: f32) {
    let view = scene
        .view()
        .through(Camera { center: Vec2::ZERO, zoom: 1.0 })
        .scaled(vec2(1.4, 0.75))
        .rotated(0.4 * libm::sinf(0.5 * seconds));
    scene.with_view(view, |scene| {
        scene.styled_layer(&assets.galaxy, LayerStyle::default().sized_in_pixels())
    });
}

fn draw_render_target(scene: &mut Scene, assets: &Assets, seconds: f32) {
    if !scene.has_content(assets.badge) {
        scene.draw_to(assets.badge, |scene| {
            let center = scene.pixels().center();
            scene.disc(center, 62.0, Gradient::radial(center, PINK, 62.0, Color::hex(0x5A1E6E)));
            scene.ring(center, 62.0, 5.0, GOLD);
            scene.font_text(&assets.font, center, "1×", TextStyle::centered().size(56.0).shadow());
        });
    }
    for (x, side) in [(66.0, 120.0), (178.0, 88.0), (260.0, 64.0)] {
        scene.push(
            Quad::new(vec2(x, 68.0), Vec2::splat(side))
                .sprite(assets.badge.sprite())
                .rotation(0.3 * libm::sinf(seconds + x)),
        );
    }
    for (x, is_snapping) in [(90.0, true), (210.0, false)] {
        let center = vec2(x + 3.0 * libm::sinf(seconds), 164.0);
        scene.with_view(scene.view().snapping(is_snapping), |scene| {
            scene.push(Quad::new(center, HERO_SIZE).sprite(assets.heroes[0]))
        });
    }
}
