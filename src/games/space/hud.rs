//! The HUD, in view units.

use super::survey::{Survey, WARNING_SECONDS};
use super::{Space, celestial_bodies};
use crate::games::common::{drawing, format_time, palette};
use crate::{Camera, Color, Quad, Rect, Scene, TextStyle, Vec2, vec2};

const TEXT_SIZE: f32 = 17.0;
const SMALL_TEXT_SIZE: f32 = 12.0;
/// A planet further than this has an arrow only if it is the nearest.
const MAX_ARROW_DISTANCE: f32 = 1300.0;
const RADAR_SIDE_LENGTH: f32 = 96.0;

pub(super) fn draw_hud(world: &Space, scene: &mut Scene, camera: Camera) {
    let (arena, speed) = (scene.view().visible(), world.ship.velocity.length());
    let label = TextStyle::left()
        .size(SMALL_TEXT_SIZE)
        .color(palette::MIST)
        .shadow()
        .backdrop(drawing::select_backdrop_color(world.rules.deadly));
    let row_position =
        |from_bottom: f32| vec2(arena.min.x + 14.0, arena.max.y - 16.0 - 18.0 * from_bottom);
    let bar_bounds =
        |from_bottom| Rect::new(row_position(from_bottom) + vec2(76.0, -5.0), vec2(90.0, 10.0));
    if let Some(boost_gauge) = &world.boost_gauge {
        scene.text(row_position(1.0), "BOOST", label);
        boost_gauge.draw(scene, bar_bounds(1.0), palette::CYAN);
    }
    let Some(survey) = &world.survey else {
        let Vec2 { x, y } = world.ship.center.current.round() + 0.0;
        return scene.text(
            row_position(0.0),
            format_args!("SPEED {speed:.0}   X {x}   Y {y}"),
            label,
        );
    };
    scene.text(row_position(0.0), "SPEED", label);
    let color = if survey.is_slow(&world.ship) { palette::GREEN } else { palette::ORANGE };
    drawing::draw_gauge(scene, bar_bounds(0.0), speed / (*survey.rules.slow * 5.0), color);
    draw_planet_arrows(world, scene, camera);
    draw_radar(world, scene);
    draw_survey_progress(world, scene, survey);
}

fn draw_survey_progress(world: &Space, scene: &mut Scene, survey: &Survey) {
    let (arena, seconds) = (scene.view().visible(), survey.remaining_seconds());
    let score = format_args!("SCORE {}", world.status.score);
    scene.text(arena.min + vec2(14.0, 20.0), score, TextStyle::left().size(TEXT_SIZE).shadow());
    let planets = format_args!("PLANETS {}/{}", survey.surveyed_count, world.planets().len());
    scene.text(
        arena.min + vec2(14.0, 42.0),
        planets,
        TextStyle::left().size(SMALL_TEXT_SIZE).color(palette::GREEN).shadow(),
    );

    let color = if seconds <= WARNING_SECONDS { palette::RED } else { palette::GOLD };
    let timer_text = std::fmt::from_fn(|text| match seconds {
        0 => text.write_str("OUT OF TIME"),
        _ => write!(text, "{}", format_time(seconds)),
    });
    scene.text(
        vec2(arena.center().x, arena.min.y + 22.0),
        timer_text,
        TextStyle::centered().size(23.0).color(color).shadow(),
    );
    for life in 0..world.lives.remaining_count {
        let position = vec2(arena.max.x - 14.0 - 20.0 * life as f32, arena.min.y + 20.0);
        scene.text(position, '♥', TextStyle::right().size(TEXT_SIZE).color(palette::RED));
    }
}

/// Draws an arrow at the view's edge for each off-screen unsurveyed planet, larger for the nearest.
fn draw_planet_arrows(world: &Space, scene: &mut Scene, camera: Camera) {
    let (arena, nearest) =
        (scene.view().visible(), world.find_nearest_unsurveyed().map(|planet| planet.center));
    let max_offset = arena.size() / 2.0 - vec2(24.0, 62.0);
    for planet in world.planets().iter().filter(|planet| !planet.is_surveyed) {
        let offset = (planet.center - camera.center) * camera.zoom;
        if arena.overlaps(Rect::centered(
            arena.center() + offset,
            Vec2::splat(planet.side_length * camera.zoom),
        )) {
            continue;
        }
        let (side_length, color) = match nearest == Some(planet.center) {
            true => (27.0, palette::GOLD),
            false if offset.length() > MAX_ARROW_DISTANCE * camera.zoom => continue,
            false => (14.0, planet.color.alpha(0.55)),
        };
        let position = arena.center() + offset / (offset.abs() / max_offset).max_element();
        let arrow = Quad::new(position, Vec2::splat(side_length)).sprite(world.sprites.arrow);
        scene.push(arrow.rotation(offset.to_angle()).color(color));
    }
}

fn draw_radar(world: &Space, scene: &mut Scene) {
    let frame = Rect::new(
        scene.view().visible().max - RADAR_SIDE_LENGTH - 12.0,
        Vec2::splat(RADAR_SIDE_LENGTH),
    );
    let scale =
        (RADAR_SIDE_LENGTH - 14.0) / celestial_bodies::compute_world_bounds(&world.rules).size().x;
    let to_radar_position =
        |position: Vec2| frame.hold(frame.center() + position * scale, Vec2::splat(8.0));
    scene.fill(frame, palette::PANEL.alpha(0.75));
    scene.outline(frame, 1.0, palette::SLATE);
    for planet in world.planets() {
        let color = if planet.is_surveyed { palette::SLATE } else { planet.color };
        scene.disc(to_radar_position(planet.center), 3.0, color);
    }
    let ship = Quad::new(to_radar_position(world.ship.center.current), Vec2::splat(9.0))
        .sprite(world.sprites.arrow);
    scene
        .push(ship.rotation(world.ship.compute_forward_direction().to_angle()).color(Color::WHITE));
}
