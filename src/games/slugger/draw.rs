use std::f32::consts::TAU;

use glam::ivec2;

use super::{Rules, Slugger};
use crate::games::common::{drawing, palette};
use crate::{Color, Rect, Scene, TextStyle, Vec2, vec2};

struct Colors {
    background: Color,
    body: Color,
    detail: Color,
    snack: Color,
    label: Color,
}

const BOARD_COLOR: Color = Color::hex(0xC3FAA2);
const CHECKER_COLOR: Color = Color::hex(0xCFFBB5);
const CLASSIC_COLORS: Colors = Colors {
    background: Color::hex(0x2E6B3A),
    body: Color::hex(0xFA8072),
    detail: Color::hex(0xD9594F),
    snack: Color::hex(0x66B8FF),
    label: BOARD_COLOR,
};
const NEON_COLORS: Colors = Colors {
    background: palette::VOID,
    body: Color::hex(0x17A8C9),
    detail: Color::hex(0xC8FFFF),
    snack: palette::GREEN,
    label: palette::CYAN,
};

// As fractions of the cell size.
const BODY_RADIUS: f32 = 0.4;
const BULGE_RADIUS: f32 = 0.5;
const SNACK_RADIUS: f32 = 0.3;

const BORDER_WIDTH: f32 = 10.0;
const HEADER_HEIGHT: f32 = 48.0;

pub(super) fn compute_arena(rules: &Rules) -> Rect {
    Rect { min: vec2(-BORDER_WIDTH, -HEADER_HEIGHT), max: Vec2::splat(*rules.board + BORDER_WIDTH) }
}

pub(super) fn draw_world(world: &Slugger, scene: &mut Scene, interpolation_factor: f32) {
    let (rules, cell) = (&world.rules, world.rules.cell_size());
    let (colors, board) = (select_colors(rules), Rect::sized(Vec2::splat(*rules.board)));
    scene.set_background(colors.background);
    if rules.neon {
        draw_lights(world, scene, board, interpolation_factor);
    } else {
        draw_checkerboard(rules, scene, board);
    }
    if let Some(snack) = world.snack() {
        scene.disc(rules.cell_center(snack), cell * SNACK_RADIUS, colors.snack);
    }
    if let Some(bonus) = world.bonus {
        const TIMER_DOT_COUNT: f32 = 12.0;
        let center = rules.cell_center(bonus.cell);
        scene.disc(center, cell * 0.34, palette::ORANGE);
        scene.disc(center, cell * 0.27, palette::GOLD);
        for dot_index in 0..(bonus.remaining_fraction() * TIMER_DOT_COUNT).ceil() as u8 {
            let direction = Vec2::from_angle(TAU * (f32::from(dot_index) / TIMER_DOT_COUNT - 0.25));
            scene.disc(center + direction * cell * 0.5, cell * 0.06, palette::ORANGE);
        }
    }
    draw_slug(world, scene, interpolation_factor);
}

fn select_colors(rules: &Rules) -> Colors {
    if rules.neon { NEON_COLORS } else { CLASSIC_COLORS }
}

fn draw_checkerboard(rules: &Rules, scene: &mut Scene, board: Rect) {
    let cell = rules.cell_size();
    scene.fill(board, BOARD_COLOR);
    for row in 0..*rules.cells as i32 {
        for column in (row % 2..*rules.cells as i32).step_by(2) {
            scene.fill(
                Rect::new(ivec2(column, row).as_vec2() * cell, Vec2::splat(cell)),
                CHECKER_COLOR,
            );
        }
    }
}

/// Draws the walls, and the glow under the snacks and the slug, along which pulses travel.
fn draw_lights(world: &Slugger, scene: &mut Scene, board: Rect, interpolation_factor: f32) {
    let (rules, glow) = (&world.rules, world.glow);
    let seconds = world.status.interpolate_seconds(interpolation_factor);
    drawing::draw_neon_wall(scene, glow, board.grown(2.0), 3.0);
    let mut draw_light = |cell, phase: f32, color: Color| {
        let color = color.alpha(0.5 + 0.25 * libm::sinf(seconds * 6.0 - phase));
        scene.push(glow.create_halo(rules.cell_center(cell), rules.cell_size() * 1.5, color));
    };
    world.snack().into_iter().for_each(|snack| draw_light(snack, 0.0, palette::GREEN));
    world.bonus.into_iter().for_each(|bonus| draw_light(bonus.cell, 0.0, palette::GOLD));
    for (index, segment) in world.slug.body.iter().enumerate().skip(1) {
        let phase = index as f32 * 0.6;
        draw_light(
            segment.cell,
            phase,
            palette::BLUE.mix(palette::CYAN, 0.5 + 0.5 * libm::cosf(phase * 0.3)),
        );
    }
}

pub(super) fn draw_hud(world: &Slugger, scene: &mut Scene) {
    let baseline_y = -HEADER_HEIGHT / 2.0;
    scene.text(
        vec2(0.0, baseline_y),
        format_args!("SCORE {}", world.status.score),
        TextStyle::left().size(22.0),
    );
    let length = format_args!("LENGTH {}", world.slug.body.len());
    scene.text(
        vec2(*world.rules.board, baseline_y),
        length,
        TextStyle::right().size(22.0).color(select_colors(&world.rules).label),
    );
}

fn draw_slug(world: &Slugger, scene: &mut Scene, interpolation_factor: f32) {
    let (rules, slug, cell) = (&world.rules, &world.slug, world.rules.cell_size());
    let Colors { body: body_color, detail: detail_color, .. } = select_colors(rules);
    let has_moved = world.status.tick > world.ticks_since_move;
    let fraction = match rules.glide && has_moved && !world.status.is_over() {
        true => {
            (world.ticks_since_move as f32 + interpolation_factor) / world.ticks_per_move() as f32
        }
        false => 1.0,
    };
    let center = |cell| rules.cell_center(cell);
    let head = center(slug.body[1].cell).lerp(center(slug.head()), fraction);
    let tail = center(slug.previous_tail).lerp(center(slug.tail().cell), fraction);

    let radius = cell * BODY_RADIUS;
    let joints = || slug.body.iter().skip(1).map(|segment| center(segment.cell)).chain([tail]);
    let mut from = head;
    for to in joints() {
        let segment_size = (to - from).abs();
        let half_width = if segment_size.x < segment_size.y { Vec2::X } else { Vec2::Y } * radius;
        scene.fill(
            Rect { min: from.min(to) - half_width, max: from.max(to) + half_width },
            body_color,
        );
        scene.disc(to, radius, body_color);
        from = to;
    }
    for segment in slug.body.iter().filter(|segment| segment.has_bulge) {
        let position = if segment.cell == slug.head() { head } else { center(segment.cell) };
        scene.disc(position, cell * BULGE_RADIUS, body_color);
    }
    // The spine shows the direction of each bend where segments are adjacent.
    let mut from = head;
    for to in joints() {
        let spine = Rect { min: from.min(to), max: from.max(to) }.grown(cell * 0.06);
        scene.fill(spine, detail_color.mix(body_color, 0.5));
        from = to;
    }

    scene.disc(head, radius, body_color);
    let forward = slug.heading.as_vec2() * cell;
    for lateral in [forward.perp(), -forward.perp()] {
        let tip = head + forward * 0.55 + lateral * 0.32;
        scene.line(head + forward * 0.2 + lateral * 0.14, tip, cell * 0.1, detail_color);
        scene.disc(tip, cell * 0.15, detail_color);
        scene.disc(tip, cell * 0.11, Color::WHITE);
        scene.disc(tip + forward * 0.03, cell * 0.06, palette::NIGHT);
    }
}
