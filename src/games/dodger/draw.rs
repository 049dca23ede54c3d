use super::Dodger;
use super::pickups::{PICKUP_SIZE, PickupKind, Pickups};
use super::world::Block;
use crate::games::ArcadeGame;
use crate::games::common::drawing::BoxPlayerStyle;
use crate::games::common::{Spectrum, drawing, palette};
use crate::{Color, Quad, Rect, Scene, TextStyle, Vec2, vec2};

const MARGIN: f32 = 8.0;
const FOOTER_HEIGHT: f32 = 40.0;
/// A trail is as long as its block falls in this many ticks.
const TRAIL_TICKS: f32 = 22.0;

pub(super) fn compute_arena(world: &Dodger) -> Rect {
    let field = world.field_bounds();
    let bounds_with_footer =
        Rect { min: field.min - MARGIN, max: field.max + vec2(MARGIN, FOOTER_HEIGHT) };
    if world.rules.footer { bounds_with_footer } else { field }
}

pub(super) fn draw_world(world: &Dodger, scene: &mut Scene, interpolation_factor: f32) {
    let time_scale = world.time_scale();
    let lag = (1.0 - interpolation_factor) * time_scale;
    let (glow, is_neon) = (world.sprites.glow, world.theme().is_some());
    let background = if is_neon || world.is_stress() { palette::VOID } else { Color::BLACK };
    scene.set_background(background.mix(palette::VIOLET, (1.0 - time_scale) * 0.3));

    let player =
        Rect::centered(world.player.interpolate(interpolation_factor), world.player_size());
    let seconds = world.status.interpolate_seconds(interpolation_factor);
    draw_blocks(world, scene, player.center(), seconds, lag);
    let style = BoxPlayerStyle::select_style(
        is_neon.then_some(glow),
        world.rules.deadly,
        world.status.is_over(),
    );
    drawing::draw_box_player(
        scene,
        player,
        if is_neon { palette::CYAN } else { Color::WHITE },
        style,
    );
    if let Some(pickups) = &world.pickups {
        draw_pickups(world, pickups, scene, player, interpolation_factor);
    }
}

fn draw_blocks(world: &Dodger, scene: &mut Scene, player: Vec2, seconds: f32, lag: f32) {
    let (glow, sizes, is_neon) =
        (world.sprites.glow, world.rules.block_size, world.theme().is_some());
    let to_quad = move |block: Block| {
        let center = vec2(block.center.x, block.center.y - block.speed * lag);
        Quad::new(center, Vec2::splat(block.side_length))
    };
    // In neon, the smallest and so fastest blocks are the warmest.
    let get_color = move |block: Block| match is_neon {
        true => palette::ORANGE.mix(palette::MAGENTA, sizes.compute_fraction(block.side_length)),
        false => block.color,
    };
    if world.rules.trails {
        let fall_per_speed = Vec2::Y * TRAIL_TICKS * world.time_scale();
        world.blocks.draw(scene, move |block| {
            let (width, color) = (block.side_length * 1.7, get_color(block).alpha(0.55));
            glow.create_streak(to_quad(block).center, fall_per_speed * block.speed, width, color)
        });
    }
    if is_neon {
        for block in world.blocks.iter() {
            glow.draw_box(scene, to_quad(block).bounds(), 1.5, get_color(block));
        }
    } else if world.is_stress() {
        let spectrum = Spectrum::new(player, seconds, world.blocks.len());
        world.blocks.draw(
            scene,
            #[inline(always)]
            move |block| to_quad(block).color(spectrum.compute_color(block.center, block.speed)),
        );
    } else {
        world.blocks.draw(scene, move |block| to_quad(block).color(block.color));
    }
}

pub(super) fn draw_hud(world: &Dodger, scene: &mut Scene) {
    let field = world.field_bounds();
    if !world.is_stress() {
        let border_color = if world.rules.neon { palette::CYAN } else { Color::WHITE };
        // In neon the sides stay open, so that a block that overhangs one is more than a sliver.
        let (overhang, mask_color) = if world.rules.neon {
            (Vec2::X * MARGIN, palette::VOID)
        } else {
            (Vec2::ZERO, palette::NIGHT)
        };
        scene.mask_outside(
            Rect { min: field.min - overhang, max: field.max + overhang },
            mask_color,
        );
        scene.outline(field.grown(f32::from(world.rules.footer)), 1.0, border_color);
    }
    let y = if world.rules.footer { field.max.y + FOOTER_HEIGHT / 2.0 } else { 20.0 };
    let text = TextStyle::centered()
        .size(20.0)
        .backdrop(drawing::select_backdrop_color(world.rules.deadly));
    scene.text(vec2(field.center().x, y), world.status.score, text);
}

fn draw_pickups(
    world: &Dodger,
    pickups: &Pickups,
    scene: &mut Scene,
    player: Rect,
    interpolation_factor: f32,
) {
    if let Some(falling) = pickups.falling {
        let (frame, glow) = match falling.kind {
            PickupKind::Shield => (0, palette::GREEN),
            PickupKind::Slow => (1, palette::VIOLET),
        };
        let center = falling.center.interpolate(interpolation_factor);
        let pulse = libm::sinf(world.status.interpolate_seconds(interpolation_factor) * 7.0);
        scene.push(world.sprites.glow.create_halo(center, 44.0 + 6.0 * pulse, glow.alpha(0.8)));
        scene.push(Quad::new(center, PICKUP_SIZE).sprite(world.sprites.pickups.frame(frame)));
    }
    if pickups.has_shield {
        scene.outline(player.grown(5.0), 2.0, palette::GREEN);
    }
    if pickups.remaining_slow_fraction() > 0.0 {
        let frame = Rect::centered(vec2(world.field_bounds().center().x, 16.0), vec2(120.0, 10.0));
        drawing::draw_gauge(scene, frame, pickups.remaining_slow_fraction(), palette::VIOLET);
    }
}
