//! The static objects: stars and planets.

use super::Rules;
use crate::games::common::impl_hash_state;
use crate::{Color, Rect, SeededRng, Vec2};

/// The minimum distance of a planet from the others and from the origin, unless
/// `MAX_PLACEMENT_ATTEMPTS` samples all fail.
const MIN_PLANET_DISTANCE: f32 = 650.0;
const MAX_PLACEMENT_ATTEMPTS: usize = 32;

#[derive(Clone, Copy, Debug)]
pub struct Star {
    pub center: Vec2,
    pub side_length: f32,
    pub opacity: f32,
}

impl_hash_state!(Star { center, side_length, opacity });

#[derive(Clone, Copy, Debug)]
pub struct Planet {
    pub center: Vec2,
    pub side_length: f32,
    pub color: Color,
    pub is_surveyed: bool,
}

impl_hash_state!(Planet { center, side_length, color, is_surveyed });

impl Planet {
    pub fn bounds(&self) -> Rect {
        Rect::centered(self.center, Vec2::splat(self.side_length))
    }
}

pub(super) fn compute_world_bounds(rules: &Rules) -> Rect {
    Rect::default().grown(*rules.extent)
}

pub(super) fn generate_stars(rules: &Rules, rng: &mut SeededRng) -> Vec<Star> {
    let create_star = |_| Star {
        center: rng.sample_point(compute_world_bounds(rules)),
        side_length: if rng.sample_bool(0.75) { 5.0 } else { 10.0 },
        opacity: rng.sample_range(0.3, 1.0),
    };
    (0..*rules.stars).map(create_star).collect()
}

pub(super) fn generate_planets(rules: &Rules, rng: &mut SeededRng) -> Vec<Planet> {
    let mut planets: Vec<Planet> = Vec::new();
    for _ in 0..*rules.planets {
        let is_clear = |center: &Vec2| {
            let mut occupied_centers =
                planets.iter().map(|planet| planet.center).chain([Vec2::ZERO]);
            occupied_centers.all(|other| other.distance(*center) >= MIN_PLANET_DISTANCE)
        };
        let clear_center = (0..MAX_PLACEMENT_ATTEMPTS)
            .map(|_| rng.sample_point(compute_world_bounds(rules)))
            .find(is_clear);
        planets.push(Planet {
            center: clear_center.unwrap_or_else(|| rng.sample_point(compute_world_bounds(rules))),
            side_length: rng.sample_integer(rules.planet_size.low, rules.planet_size.high),
            color: Color::hsl(rng.sample_range(0.0, 360.0), rng.sample_range(0.5, 0.9), 0.66),
            is_surveyed: false,
        });
    }
    planets
}
