use std::f32::consts::TAU;

use super::Space;
use super::asteroid::Asteroid;
use super::celestial_bodies::Planet;
use super::ship::Engine;
use super::survey::{SCAN_MARGIN, Survey};
use crate::games::common::{Spectrum, drawing, palette};
use crate::games::{ArcadeGame, Phase};
use crate::{Color, Quad, Rect, Scene, TICK, TextStyle, Vec2};

const SCAN_RING_DOT_COUNT: u8 = 36;

pub(super) fn draw_world(world: &Space, scene: &mut Scene, interpolation_factor: f32) {
    let camera = world.follow_camera.to_camera(&world.ship, interpolation_factor);
    if world.rules.parallax {
        drawing::draw_starfield(scene, scene.view().visible(), camera.center * 0.6, 2.0);
    }
    scene.with_camera(camera, |scene| {
        draw_celestial_bodies(world, scene);
        draw_asteroids(world, scene, interpolation_factor);
        draw_ship(world, scene, interpolation_factor);
    });
}

fn draw_asteroids(world: &Space, scene: &mut Scene, interpolation_factor: f32) {
    let (lag, sprites) = (1.0 - interpolation_factor, world.sprites);
    let to_quad = move |asteroid: Asteroid| {
        let center = asteroid.center - asteroid.velocity * (lag * TICK);
        let quad = Quad::new(center, Vec2::splat(asteroid.side_length())).sprite(sprites.asteroid);
        quad.rotation(asteroid.spin * (asteroid.remaining_ticks + lag))
    };
    if world.is_stress() {
        let seconds = world.status.interpolate_seconds(interpolation_factor);
        let spectrum = Spectrum::new(world.ship.center.current, seconds, world.asteroids.len());
        return world.asteroids.draw(
            scene,
            #[inline(always)]
            move |asteroid| {
                let quad = to_quad(asteroid).sprite(sprites.bright_asteroid);
                quad.color(spectrum.compute_color(asteroid.center, asteroid.full_side_length))
            },
        );
    }
    // A window that is wider than the arena can show the edge at which asteroids spawn.
    let (spawn_area, fade_distance) =
        (world.compute_spawn_area(), world.rules.asteroid_size.high * 0.25);
    let get_opacity =
        move |center| (-spawn_area.gap(Rect::new(center, Vec2::ZERO)) / fade_distance).min(1.0);
    if world.rules.neon {
        world.asteroids.draw(scene, move |asteroid| {
            let color = palette::MAGENTA.alpha(0.75 * get_opacity(asteroid.center));
            sprites.glow.create_halo(to_quad(asteroid).center, asteroid.side_length() * 1.15, color)
        });
    }
    world.asteroids.draw(scene, move |asteroid| {
        to_quad(asteroid).color(Color::WHITE.alpha(get_opacity(asteroid.center)))
    });
}

fn draw_celestial_bodies(world: &Space, scene: &mut Scene) {
    for star in world.stars() {
        let quad = Quad::new(star.center, Vec2::splat(star.side_length)).sprite(world.sprites.star);
        scene.push(quad.color(Color::WHITE.alpha(star.opacity)));
    }
    for (index, planet) in world.planets().iter().enumerate() {
        let sprite = world.sprites.planets.frame(index as u32);
        if world.theme().is_some() {
            scene.push(world.sprites.glow.create_halo(
                planet.center,
                planet.side_length * 1.2,
                planet.color.alpha(0.9),
            ));
        }
        scene.push(Quad::from(planet.bounds()).sprite(sprite).color(planet.color));
        if let Some(survey) = &world.survey {
            draw_scan_ring(world, scene, planet, survey, survey.target_index == Some(index));
        }
    }
    if let Some(planet) = world.marked_planet() {
        scene.outline(planet.bounds().grown(4.0), 2.0, Color::WHITE);
    }
}

/// Draws the boundary of the scan range, filled in proportion to the scan's progress.
fn draw_scan_ring(
    world: &Space,
    scene: &mut Scene,
    planet: &Planet,
    survey: &Survey,
    is_target: bool,
) {
    let radius = planet.side_length / 2.0 + SCAN_MARGIN;
    let label_position = planet.center - Vec2::Y * (radius + 22.0);
    let label = TextStyle::centered().shadow();
    if planet.is_surveyed {
        return scene.text(label_position, "SURVEYED", label.color(palette::GREEN));
    }
    let scan_fraction = if is_target { survey.scan_fraction() } else { 0.0 };
    for dot_index in 0..SCAN_RING_DOT_COUNT {
        let fraction = f32::from(dot_index) / f32::from(SCAN_RING_DOT_COUNT);
        let position = planet.center + Vec2::from_angle(TAU * (fraction - 0.25)) * radius;
        match fraction < scan_fraction {
            true => scene.disc(position, 5.0, palette::GREEN),
            false => scene.disc(position, 2.5, palette::GOLD.alpha(0.8)),
        }
    }
    if is_target && survey.is_slow(&world.ship) {
        scene.text(label_position, "SCANNING", label.color(palette::GREEN));
    } else if is_target {
        scene.text(label_position, "SLOW DOWN", label.color(palette::ORANGE));
    }
}

fn draw_ship(world: &Space, scene: &mut Scene, interpolation_factor: f32) {
    let (ship, strip) = (&world.ship, world.sprites.ship);
    let animation = match ship.engine {
        Engine::Off => strip.part(0, 1),
        Engine::Forward => strip.part(1, 2),
        Engine::Reverse => strip.part(3, 2),
        Engine::Boost => strip.part(5, 2),
    };
    let heading = ship.heading - ship.heading_delta * (1.0 - interpolation_factor);
    let quad = Quad::new(ship.center.interpolate(interpolation_factor), *world.rules.ship_size)
        .sprite(animation.at(world.status.interpolate_seconds(interpolation_factor)))
        .rotation(heading.to_radians());
    if world.is_stress() {
        scene.disc(quad.center, quad.size.y * 0.75, Color::BLACK);
    } else if world.rules.neon && world.status.phase == Phase::Lost {
        return;
    } else if world.rules.neon {
        scene.push(world.sprites.glow.create_halo(
            quad.center,
            quad.size.y * 1.5,
            palette::CYAN.alpha(0.5),
        ));
    }
    scene.push(quad.color(Color::WHITE.alpha(world.lives.compute_opacity())));
}
