//! The HUD, along the top of the view, and the upgrade cards.

use std::fmt::{self, Display};

use strum::VariantArray;

use crate::games::common::{drawing, format_time, palette, seconds_to_ticks};
use crate::games::swarm::choice::{Choice, INPUT_DELAY_TICKS, compute_card_bounds};
use crate::games::swarm::ship::{DamageSource, MAX_BOMBS};
use crate::games::swarm::upgrades::MAX_LEVEL;
use crate::games::swarm::{Swarm, Upgrade};
use crate::games::{ArcadeGame, Phase};
use crate::{Color, Game, Gradient, Quad, Rect, Scene, TICKS_PER_SECOND, TextStyle, Vec2, vec2};

const NOTICE_TICKS: u32 = 150;
/// The largest that is 16 pixels at both 540 and 720 rows.
const SMALL_TEXT_SIZE: f32 = 21.5;
const MARGIN: f32 = 16.0;
const CORNER_CLEARANCE: f32 = 110.0;

pub(super) fn select_hull_color(hull_fraction: f32) -> Color {
    if hull_fraction < 0.3 { palette::RED } else { palette::CYAN }
}

/// Writes `value` with a comma between thousands.
fn format_thousands(value: u64) -> impl Display {
    fn write_groups(formatter: &mut fmt::Formatter, value: u64) -> fmt::Result {
        if value < 1000 {
            return write!(formatter, "{value}");
        }
        write_groups(formatter, value / 1000)?;
        write!(formatter, ",{:03}", value % 1000)
    }
    fmt::from_fn(move |formatter| write_groups(formatter, value))
}

pub fn draw_hud(world: &Swarm, scene: &mut Scene) {
    let (window, arena) = (scene.view().visible(), world.arena());
    // A wide window's corners are left to the pause button.
    let inset = Vec2::X * CORNER_CLEARANCE;
    let view =
        window.intersection(Rect { min: window.min + inset, max: window.max - inset }.union(arena));
    let top_center = vec2(view.center().x, view.min.y);
    if world.is_stress() && !world.rules.deadly {
        let style =
            TextStyle::centered().size(24.0).backdrop(drawing::select_backdrop_color(false));
        scene.text(top_center + Vec2::Y * 24.0, format_thousands(world.status.score), style);
    } else {
        let shade = Gradient::linear(
            top_center + Vec2::Y * 40.0,
            palette::VOID.alpha(0.85),
            top_center + Vec2::Y * 125.0,
            Color::TRANSPARENT,
        );
        scene.fill(Rect { min: window.min, max: vec2(window.max.x, view.min.y + 125.0) }, shade);
        draw_counters(world, scene, view);
        draw_ship_status(world, scene, top_center);
        draw_loadout(world, scene, view);
    }
    let tally = world.bomb_tally;
    if tally.remaining_seconds > 0.0
        && tally.kill_count > 0
        && world.choice.is_none()
        && !world.status.is_over()
    {
        let style = TextStyle::centered()
            .size(24.0)
            .color(palette::GOLD)
            .backdrop(palette::VOID.alpha(0.8));
        let text = format_args!("{} DESTROYED", format_thousands(tally.kill_count.into()));
        scene.text(top_center + Vec2::Y * 135.0, text, style);
    }
    if let Some(notice) =
        world.upgrade_notice.filter(|notice| world.status.tick < notice.tick + NOTICE_TICKS)
    {
        let style =
            TextStyle::centered().size(SMALL_TEXT_SIZE).color(select_upgrade_color(notice.upgrade));
        let text = format_args!("{} LEVEL {}", notice.upgrade, world.get_level(notice.upgrade));
        scene.text(
            arena.center() + Vec2::Y * 230.0,
            text,
            style.backdrop(palette::VOID.alpha(0.8)),
        );
    }
    if let Some(choice) = world.choice {
        draw_choice(world, scene, choice);
    }
}

pub fn describe_ending(world: &Swarm) -> String {
    let cause = match world.last_damage_source.filter(|_| world.status.phase == Phase::Lost) {
        None => "Survived",
        Some(DamageSource::Swarm) => "Overrun at",
        Some(DamageSource::Strike) => "Hit by a strike at",
        Some(DamageSource::Elite) => "Rammed at",
        Some(DamageSource::Shot) => "Shot down at",
    };
    let time = format_time(world.status.tick / TICKS_PER_SECOND);
    format!("{cause} {time}\n{} destroyed", format_thousands(world.kill_count))
}

fn draw_counters(world: &Swarm, scene: &mut Scene, view: Rect) {
    let (left, right) =
        (view.min + vec2(MARGIN, 24.0), vec2(view.max.x - MARGIN, view.min.y + 24.0));
    let (left_style, right_style) = (TextStyle::left().shadow(), TextStyle::right().shadow());
    scene.text(left, format_thousands(world.status.score), left_style.size(24.0));
    let multiplier = format_args!("x{}", world.compute_multiplier());
    scene.text(
        left + Vec2::Y * 28.0,
        multiplier,
        left_style.size(SMALL_TEXT_SIZE).color(palette::GREEN),
    );
    scene.text(
        right,
        format_thousands(world.hazard_count() as u64),
        right_style.size(24.0).color(palette::MAGENTA),
    );
    scene.text(
        right + Vec2::Y * 28.0,
        "ENEMIES",
        right_style.size(SMALL_TEXT_SIZE).color(palette::MIST),
    );

    let seconds =
        world.count_remaining_ticks().unwrap_or(world.status.tick).div_ceil(TICKS_PER_SECOND);
    let time = format_time(seconds);
    scene.text(
        left.with_x(view.center().x),
        time,
        TextStyle::centered().size(24.0).shadow().color(palette::GOLD),
    );
}

fn draw_ship_status(world: &Swarm, scene: &mut Scene, top_center: Vec2) {
    let hull_fraction = world.ship.hull / world.compute_max_hull();
    let frame = Rect::centered(top_center + vec2(-46.0, 54.0), vec2(190.0, 14.0));
    drawing::draw_gauge(scene, frame, hull_fraction, select_hull_color(hull_fraction));
    for index in 0..MAX_BOMBS as u8 {
        let center = vec2(frame.max.x + 22.0 + 28.0 * f32::from(index), frame.center().y);
        let charge = (world.ship.bomb_charge - f32::from(index)).clamp(0.0, 1.0);
        let icon =
            Quad::new(center, Vec2::splat(28.0)).sprite(world.sprites.get_icon(Upgrade::Payload));
        scene.push(icon.color(if charge == 1.0 { Color::WHITE } else { palette::SLATE }));
        if charge < 1.0 {
            scene.arc(center, 13.0, 2.0, 0.0..std::f32::consts::TAU * charge, palette::CYAN);
        }
    }
}

fn draw_loadout(world: &Swarm, scene: &mut Scene, view: Rect) {
    let owned = Upgrade::VARIANTS.iter().filter(|&&upgrade| world.get_level(upgrade) > 0);
    for (index, &upgrade) in owned.enumerate() {
        let center = view.min + vec2(MARGIN + 13.0 + 32.0 * index as f32, 84.0);
        let icon = Quad::new(center, Vec2::splat(26.0)).sprite(world.sprites.get_icon(upgrade));
        scene.push(icon.color(select_upgrade_color(upgrade)));
        draw_level_marks(
            scene,
            center + Vec2::Y * 17.0,
            4.0,
            world.get_level(upgrade),
            Color::WHITE,
        );
    }
}

fn select_upgrade_color(upgrade: Upgrade) -> Color {
    if upgrade.is_weapon() { palette::CYAN } else { palette::GREEN }
}

fn draw_level_marks(scene: &mut Scene, center: Vec2, side_length: f32, level: u8, color: Color) {
    for index in 0..MAX_LEVEL {
        let offset = Vec2::X * (f32::from(index) - f32::from(MAX_LEVEL / 2)) * side_length * 1.4;
        let mark = Quad::new(center + offset, Vec2::splat(side_length));
        scene.push(mark.color(if index < level { color } else { palette::SLATE }));
    }
}

fn draw_choice(world: &Swarm, scene: &mut Scene, choice: Choice) {
    let arena = world.arena();
    let hidden_fraction = 1.0 - (choice.elapsed_ticks as f32 / INPUT_DELAY_TICKS as f32).min(1.0);
    let slide = Vec2::Y * hidden_fraction * hidden_fraction * hidden_fraction * 360.0;
    scene.with_view(scene.view().shifted(slide), |scene| {
        let cards = compute_card_bounds(arena, 0)
            .union(compute_card_bounds(arena, choice.offers.len() - 1));
        let title = TextStyle::centered().size(24.0).backdrop(palette::VOID.alpha(0.85));
        scene.text(
            vec2(cards.center().x, cards.min.y - 42.0),
            "CHOOSE: ←→ + BOMB, OR CLICK",
            title,
        );
        let timer = Rect::new(cards.min - Vec2::Y * 20.0, vec2(cards.size().x, 10.0));
        let elapsed_fraction =
            choice.elapsed_ticks as f32 / seconds_to_ticks(*world.rules.choice_seconds) as f32;
        drawing::draw_gauge(scene, timer, 1.0 - elapsed_fraction, palette::GOLD);
        for (index, &upgrade) in choice.offers.iter().enumerate() {
            draw_card(
                world,
                scene,
                compute_card_bounds(arena, index),
                upgrade,
                index == choice.selected_index,
            );
        }
    });
}

fn draw_card(world: &Swarm, scene: &mut Scene, bounds: Rect, upgrade: Upgrade, is_selected: bool) {
    let (color, level) = (select_upgrade_color(upgrade), world.get_level(upgrade));
    let to_position = |y: f32| vec2(bounds.center().x, bounds.min.y + y);
    scene.rounded_rect(
        bounds,
        12.0,
        palette::NIGHT.mix(color, if is_selected { 0.18 } else { 0.0 }).alpha(0.95),
    );
    let (border_width, border_color) =
        if is_selected { (5.0, Color::WHITE) } else { (2.0, palette::SLATE) };
    scene.rounded_outline(bounds, 12.0, border_width, border_color);
    scene.push(world.sprites.glow.create_halo(to_position(42.0), 54.0, color.alpha(0.35)));
    scene.push(
        Quad::new(to_position(42.0), Vec2::splat(64.0))
            .sprite(world.sprites.get_icon(upgrade))
            .color(color),
    );
    scene.text(to_position(92.0), upgrade, TextStyle::centered().size(24.0).color(color));
    draw_level_marks(scene, to_position(116.0), 9.0, level + 1, color);
    let description_style = TextStyle::centered()
        .size(SMALL_TEXT_SIZE)
        .wrap(bounds.size().x - 10.0)
        .color(if is_selected { Color::WHITE } else { palette::MIST });
    scene.text(to_position(146.0), upgrade.describe_effect(level == 0), description_style);
}
