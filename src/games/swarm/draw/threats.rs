//! Rifts, strikes, elites and their shots.

use std::f32::consts::{FRAC_PI_2, TAU};

use super::sprites::ELITE_IMAGES;
use super::{FrameState, enemies};
use crate::games::swarm::Swarm;
use crate::games::swarm::elite::{
    CHARGE_SECONDS, CHARGE_SPEED, ELITE_RADIUS, Elite, EliteKind, SHOT_RADIUS,
};
use crate::games::swarm::rifts::RIFT_WARNING_SECONDS;
use crate::games::swarm::strike::{STRIKE_RADIUS, STRIKE_WARNING_SECONDS};
use crate::games::{Debris, palette};
use crate::{Color, Paint, Quad, Scene, TextStyle, Vec2};

/// Strikes are labelled for this long after the start.
const HINT_SECONDS: f32 = 30.0;

pub(super) fn draw_rifts(world: &Swarm, scene: &mut Scene, frame: FrameState) {
    for rift in &world.rifts {
        let opening = (rift.age / RIFT_WARNING_SECONDS).min(rift.lifetime - rift.age).min(1.0);
        let (color, radius) = (enemies::get_color(rift.kind), rift.radius * opening);
        scene.push(world.sprites.glow.create_halo(rift.center, radius * 1.9, color.alpha(0.45)));
        for (radius_factor, rate) in [(1.0, 1.3), (0.7, -2.1)] {
            let start = frame.seconds * rate + rift.lifetime;
            scene.arc(
                rift.center,
                radius * radius_factor,
                3.0,
                start..start + 4.4,
                Paint::additive(color.alpha(0.6)),
            );
        }
    }
}

pub(super) fn draw_threats(world: &Swarm, scene: &mut Scene, frame: FrameState) {
    let glow = world.sprites.glow;
    if let Some(center) = world.strike.center {
        let fraction = (world.strike.elapsed_seconds / STRIKE_WARNING_SECONDS).min(1.0);
        scene.ring(center, STRIKE_RADIUS + 4.0, 12.0 * frame.emphasis, palette::VOID.alpha(0.8));
        if world.world_seconds < HINT_SECONDS {
            let style = TextStyle::centered().size(22.0).shadow();
            scene.text(center - Vec2::Y * (STRIKE_RADIUS + 26.0), "GET OUT!", style);
        }
        scene.disc(center, STRIKE_RADIUS * fraction, palette::RED.alpha(0.35));
        scene.ring(
            center,
            STRIKE_RADIUS,
            4.0 * frame.emphasis,
            palette::RED.mix(Color::WHITE, 0.5 * fraction),
        );
    }
    world.elites.iter().for_each(|elite| draw_elite(world, scene, elite, frame));
    for shot in &world.shots {
        let (center, radius) =
            (shot.position - shot.velocity * frame.lag, SHOT_RADIUS * frame.emphasis);
        scene.disc(center, radius * 1.7, palette::VOID.alpha(0.9));
        scene.push(glow.create_halo(center, radius * 2.6, palette::RED));
        scene.disc(center, radius, palette::RED);
        scene.disc(center, radius * 0.55, Color::WHITE);
    }
}

pub(super) fn visit_debris(world: &Swarm, frame: FrameState, visit: &mut dyn FnMut(Debris)) {
    for elite in &world.destroyed_elites {
        visit(Debris::new(
            create_elite_quad(world, elite, frame),
            Some(&ELITE_IMAGES[elite.kind as usize]),
        ));
    }
}

fn create_elite_quad(world: &Swarm, elite: &Elite, frame: FrameState) -> Quad {
    let (color, angle) = match elite.kind {
        EliteKind::Warden => (palette::RED, frame.seconds * 0.8),
        EliteKind::Ram => (palette::GOLD, elite.aim.to_angle()),
        EliteKind::Queen => (palette::ORANGE, frame.seconds * -0.6),
    };
    let quad =
        Quad::new(elite.position - elite.velocity * frame.lag, Vec2::splat(ELITE_RADIUS * 2.6));
    quad.sprite(world.sprites.elites.frame(elite.kind as u32)).rotation(angle).color(color)
}

fn draw_elite(world: &Swarm, scene: &mut Scene, elite: &Elite, frame: FrameState) {
    let (quad, warning_level) =
        (create_elite_quad(world, elite, frame), elite.compute_warning_level());
    if elite.kind == EliteKind::Ram && warning_level > 0.0 {
        let end = quad.center
            + elite.aim * CHARGE_SPEED * (CHARGE_SECONDS + elite.seconds_to_attack.min(0.0));
        scene.smooth_line(quad.center, end, ELITE_RADIUS * 2.0, palette::VOID.alpha(0.55));
        scene.smooth_line(
            quad.center,
            end,
            ELITE_RADIUS * 2.0 * warning_level,
            palette::RED.alpha(0.45),
        );
    }
    let halo_color = quad.color.alpha(0.5 + 0.5 * warning_level);
    scene.push(world.sprites.glow.create_halo(
        quad.center,
        ELITE_RADIUS * (2.6 + warning_level),
        halo_color,
    ));
    scene.disc(quad.center, ELITE_RADIUS * 1.3, palette::VOID.alpha(0.88));
    let whiteness = 0.15 + 0.5 * warning_level + if elite.is_damaged { 0.25 } else { 0.0 };
    scene.push(quad.color(quad.color.mix(Color::WHITE, whiteness)));
    let health_angles = -FRAC_PI_2..TAU * elite.health / elite.max_health - FRAC_PI_2;
    scene.arc(quad.center, ELITE_RADIUS * 1.36, 3.5 * frame.emphasis, health_angles, Color::WHITE);
}
