//! Everything hostile is warm, from violet to gold. The ship and its weapons are cyan and white,
//! and pickups are green. What can hurt most is drawn last, on a dark ground.

mod enemies;
mod hud;
mod outline;
mod sprites;
mod threats;
mod weapons;

use std::f32::consts::{FRAC_PI_2, TAU};

pub(super) use hud::{describe_ending, draw_hud};
pub(super) use sprites::Sprites;

use super::Swarm;
use super::field::WORLD;
use super::pickups::PickupKind;
use super::ship::DASH_COOLDOWN_SECONDS;
use crate::games::common::{drawing, palette};
use crate::games::{Debris, Phase};
use crate::{Color, Paint, Quad, Scene, Vec2};

const SHIP_SIDE_LENGTH: f32 = 36.0;

/// The values that one frame's drawing shares.
#[derive(Clone, Copy)]
struct FrameState {
    /// The world seconds by which the frame precedes the last tick.
    lag: f32,
    seconds: f32,
    ship: Vec2,
    /// Enlarges what must stay readable as the camera zooms out.
    emphasis: f32,
}

impl FrameState {
    fn new(world: &Swarm, interpolation_factor: f32) -> Self {
        let lag = (1.0 - interpolation_factor) * world.delta_seconds();
        Self {
            lag,
            seconds: world.world_seconds - lag,
            ship: world.ship.position.interpolate(interpolation_factor),
            emphasis: world.camera.to_camera(interpolation_factor).zoom.sqrt().recip(),
        }
    }
}

pub(super) fn draw_world(world: &Swarm, scene: &mut Scene, interpolation_factor: f32) {
    let frame = FrameState::new(world, interpolation_factor);
    scene.set_background(palette::VOID);
    drawing::draw_neon_wall(scene, world.sprites.glow, WORLD, 4.0);
    threats::draw_rifts(world, scene, frame);
    enemies::draw_enemies(world, scene, frame);
    weapons::draw_weapons(world, scene, frame);
}

pub(super) fn draw_flashes(
    world: &Swarm,
    scene: &mut Scene,
    interpolation_factor: f32,
    intensity: f32,
) {
    weapons::draw_bombs(world, scene, FrameState::new(world, interpolation_factor), intensity);
}

pub(super) fn draw_foreground(world: &Swarm, scene: &mut Scene, interpolation_factor: f32) {
    let frame = FrameState::new(world, interpolation_factor);
    draw_pickups(world, scene, frame);
    threats::draw_threats(world, scene, frame);
    if world.status.phase != Phase::Lost {
        draw_ship(world, scene, frame);
    }
}

pub(super) fn visit_debris(world: &Swarm, visit: &mut dyn FnMut(Debris)) {
    let frame = FrameState::new(world, 1.0);
    if world.status.phase == Phase::Lost {
        visit(Debris::new(create_ship_quad(world, frame), Some(&sprites::SHIP_IMAGE)));
    }
    threats::visit_debris(world, frame, visit);
    enemies::visit_debris(world, frame, visit);
}

fn create_ship_quad(world: &Swarm, frame: FrameState) -> Quad {
    let quad = Quad::new(frame.ship, Vec2::splat(SHIP_SIDE_LENGTH * frame.emphasis));
    quad.sprite(world.sprites.ship).rotation(world.ship.heading.to_angle())
}

fn draw_ship(world: &Swarm, scene: &mut Scene, frame: FrameState) {
    let (ship, radius) = (&world.ship, SHIP_SIDE_LENGTH * 0.7 * frame.emphasis);
    scene.push(world.sprites.glow.create_halo(frame.ship, radius * 2.6, palette::CYAN.alpha(0.45)));
    scene.disc(frame.ship, radius * 0.72, palette::VOID.alpha(0.85));
    let quad = create_ship_quad(world, frame);
    for age in [0.02, 0.04, 0.06, 0.08].into_iter().filter(|_| ship.is_dashing()) {
        let afterimage =
            Quad::new(quad.center - ship.velocity * age, quad.size).rotation(quad.angle());
        scene.push(
            afterimage.sprite(world.sprites.ship).color(palette::CYAN.alpha(0.9 - 9.0 * age)),
        );
    }
    scene.push(quad);
    let mut draw_meter = |radius, thickness: f32, fraction: f32, color: Color| {
        scene.arc(
            frame.ship,
            radius,
            thickness * frame.emphasis,
            -FRAC_PI_2..TAU * fraction - FRAC_PI_2,
            color,
        );
    };
    let hull_fraction = ship.hull / world.compute_max_hull();
    draw_meter(radius, 2.5, hull_fraction, hud::select_hull_color(hull_fraction));
    if ship.dash_cooldown > 0.0 {
        draw_meter(
            radius * 1.2,
            1.5,
            1.0 - ship.dash_cooldown / DASH_COOLDOWN_SECONDS,
            palette::MIST.alpha(0.7),
        );
    }
    if ship.invulnerable_seconds > 0.0 {
        let color = palette::CYAN.alpha(ship.invulnerable_seconds.min(0.3));
        scene.disc(frame.ship, radius, Paint::additive(color));
    }
}

fn draw_pickups(world: &Swarm, scene: &mut Scene, frame: FrameState) {
    for pickup in &world.pickups {
        let (sprite, side_length) = match pickup.kind {
            PickupKind::Gem => (world.sprites.gem, 19.0),
            PickupKind::Core => (world.sprites.cross, 50.0),
        };
        let pulse = 1.0 + 0.12 * libm::sinf(pickup.remaining_seconds * 7.0);
        let side_length = side_length * frame.emphasis * pulse * pickup.remaining_seconds.min(1.0);
        let center = pickup.position - pickup.velocity * frame.lag;
        scene.push(world.sprites.glow.create_halo(
            center,
            side_length * 1.1,
            palette::GREEN.alpha(0.4),
        ));
        scene
            .push(Quad::new(center, Vec2::splat(side_length)).sprite(sprite).color(palette::GREEN));
    }
}
