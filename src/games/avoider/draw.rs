use super::Avoider;
use super::world::{Hazard, PendingHazard};
use crate::games::ArcadeGame;
use crate::games::common::drawing::BoxPlayerStyle;
use crate::games::common::{Spectrum, drawing, palette, seconds_to_ticks};
use crate::{Color, Game, Quad, Rect, Scene, TICK, TextStyle, Vec2, vec2};

const BACKGROUND: Color = Color::hex(0x303030);
const LIME: Color = Color::hex(0x00FF00);
/// More simultaneous warning outlines would be indistinguishable.
const MAX_WARNINGS: usize = 512;

pub(super) fn draw_world(world: &Avoider, scene: &mut Scene, interpolation_factor: f32) {
    let rules = &world.rules;
    let (seconds, lag) = (
        world.status.interpolate_seconds(interpolation_factor),
        (1.0 - interpolation_factor) * TICK,
    );
    let (is_neon, player_color) = (world.theme().is_some(), select_player_color(world));
    scene.set_background(if is_neon || world.is_stress() { palette::VOID } else { BACKGROUND });

    if *rules.warning > 0.0 {
        world
            .pending_hazards
            .iter()
            .take(MAX_WARNINGS)
            .for_each(|pending| draw_warning(world, scene, pending));
    }
    // The initial boxes never expire, so their indices in the crowd are stable while hits are
    // deadly.
    for (hazard, rule) in world.boxes.iter().zip(&rules.boxes) {
        if rule.exhaust && hazard.size == *rule.size {
            let exhaust_direction = -hazard.velocity.normalize_or_zero();
            let nozzle =
                hazard.center - hazard.velocity * lag + exhaust_direction * hazard.size * 0.5;
            draw_exhaust(scene, nozzle, exhaust_direction, seconds, palette::MIST);
        }
    }
    let player = world.player.interpolate(interpolation_factor);
    draw_boxes(world, scene, player, seconds, lag);

    let exhaust_direction = (world.player.previous - world.player.current).normalize_or_zero();
    if world.is_boosting && exhaust_direction != Vec2::ZERO {
        draw_exhaust(
            scene,
            player + exhaust_direction * world.player_size() * 0.5,
            exhaust_direction,
            seconds * 2.0,
            player_color,
        );
    }
    let bounds = Rect::centered(player, world.player_size());
    let style = BoxPlayerStyle::select_style(
        is_neon.then_some(world.glow),
        rules.deadly,
        world.status.is_over(),
    );
    drawing::draw_box_player(scene, bounds, player_color, style);
}

fn select_player_color(world: &Avoider) -> Color {
    if world.theme().is_some() { palette::CYAN } else { LIME }
}

fn draw_boxes(world: &Avoider, scene: &mut Scene, player: Vec2, seconds: f32, lag: f32) {
    let get_bounds =
        move |hazard: Hazard| Rect::centered(hazard.center - hazard.velocity * lag, hazard.size);
    if world.theme().is_some() {
        let get_color = |hazard: Hazard| hazard.color.mix(palette::MAGENTA, 0.35);
        world.boxes.draw(scene, |hazard| {
            let (head, width) = (get_bounds(hazard).center(), hazard.size.max_element() * 1.5);
            world.glow.create_streak(
                head,
                hazard.velocity * 0.7,
                width,
                get_color(hazard).alpha(0.5),
            )
        });
        for hazard in world.boxes.iter() {
            world.glow.draw_box(scene, get_bounds(hazard), 2.5, get_color(hazard));
        }
        return;
    }
    let to_quad =
        move |hazard: Hazard| Quad::new(hazard.center - hazard.velocity * lag, hazard.size);
    if world.is_stress() {
        let spectrum = Spectrum::new(player, seconds, world.boxes.len());
        world.boxes.draw(
            scene,
            #[inline(always)]
            move |hazard| {
                to_quad(hazard).color(spectrum.compute_color(hazard.center, hazard.size.x))
            },
        );
    } else {
        world.boxes.draw(scene, move |hazard| to_quad(hazard).color(hazard.color));
    }
}

pub(super) fn draw_hud(world: &Avoider, scene: &mut Scene) {
    let (arena, color) = (world.arena(), select_player_color(world));
    if world.rules.border {
        scene.outline(arena, 1.0, color);
    }
    let text = TextStyle::centered()
        .color(color)
        .shadow()
        .backdrop(drawing::select_backdrop_color(world.rules.deadly));
    scene.text(vec2(arena.center().x, 16.0), format_args!("SCORE {}", world.status.score), text);
    if let Some(gauge) = &world.gauge {
        let frame = Rect::new(vec2(arena.max.x - 112.0, 11.0), vec2(100.0, 10.0));
        gauge.draw(scene, frame, color.alpha(0.8));
        scene.text(
            vec2(frame.min.x - 6.0, 16.0),
            "BOOST",
            TextStyle::right().size(9.0).color(color),
        );
    }
}

/// Draws an outline that shrinks to the pending box's bounds, and dots along its heading.
fn draw_warning(world: &Avoider, scene: &mut Scene, pending: &PendingHazard) {
    let hazard = pending.hazard;
    let remaining_ticks = pending.activation_tick.saturating_sub(world.status.tick) as f32;
    let remaining_fraction = remaining_ticks / seconds_to_ticks(*world.rules.warning).max(1) as f32;
    scene.outline(hazard.bounds(), 2.0, hazard.color);
    scene.outline(
        hazard.bounds().grown(remaining_fraction * 22.0),
        1.0,
        hazard.color.alpha(1.0 - remaining_fraction),
    );
    let heading = hazard.velocity.normalize_or_zero();
    for dot_offset in [6.0, 14.0, 22.0] {
        scene.disc(hazard.center + heading * (hazard.size.x * 0.7 + dot_offset), 1.8, hazard.color);
    }
}

fn draw_exhaust(
    scene: &mut Scene,
    nozzle: Vec2,
    exhaust_direction: Vec2,
    seconds: f32,
    color: Color,
) {
    const PARTICLE_COUNT: u8 = 7;
    for particle_index in 0..PARTICLE_COUNT {
        let age = (seconds * 1.8 + f32::from(particle_index) / f32::from(PARTICLE_COUNT)).fract();
        let lateral_offset =
            (f32::from(particle_index * 3 % PARTICLE_COUNT) - 3.0) * (2.0 + age * 2.0);
        let position =
            nozzle + exhaust_direction * age * 36.0 + exhaust_direction.perp() * lateral_offset;
        scene.push(
            Quad::new(position, Vec2::splat(8.0 - age * 5.0)).color(color.alpha(0.5 * (1.0 - age))),
        );
    }
}
