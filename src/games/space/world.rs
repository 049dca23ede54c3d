use super::Rules;
use super::asteroid::Asteroid;
use super::camera::FollowCamera;
use super::celestial_bodies::{self, Planet, Star};
use super::ship::Ship;
use super::sprites::Sprites;
use super::survey::Survey;
use crate::games::common::{Gauge, Lives};
use crate::games::{GameStatus, Spawner};
use crate::{Crowd, Game, HashState, SeededRng, StateHasher, Vec2};

#[derive(Clone, Debug)]
pub struct Space {
    pub(super) rules: Rules,
    pub(super) status: GameStatus,
    pub(super) sprites: Sprites,
    pub(super) rng: SeededRng,
    pub(super) spawner: Spawner,
    pub(super) ship: Ship,
    pub(super) follow_camera: FollowCamera,
    pub(super) lives: Lives,
    pub(super) boost_gauge: Option<Gauge>,
    pub(super) survey: Option<Survey>,
    pub(super) asteroids: Crowd<Asteroid>,
    /// The one that hit the ship in the last step. Only effects read it.
    pub(super) destroyed_asteroid: Option<Asteroid>,
    stars: Vec<Star>,
    pub(super) planets: Vec<Planet>,
    marked_index: Option<usize>,
}

impl HashState for Space {
    fn write_state(&self, hasher: &mut StateHasher) {
        let Self {
            rules,
            status,
            sprites: _,
            destroyed_asteroid: _,
            rng,
            spawner,
            ship,
            follow_camera,
            lives,
            boost_gauge,
            survey,
            asteroids,
            stars,
            planets,
            marked_index,
        } = self;
        hasher.write(status).write(rng).write(spawner).write(ship).write(lives).write(asteroids);
        // There are up to 100,000 stars, and they never change.
        hasher.write_bulk(stars).write(planets).write(marked_index);
        hasher.write_optional("chase", rules.chase.map(|_| follow_camera));
        hasher.write_optional("overheat", boost_gauge.as_ref());
        hasher.write_optional("survey", survey.as_ref());
    }
}

impl Space {
    pub fn new(rules: Rules, seed: u64) -> Self {
        let mut rng = SeededRng::new(seed);
        Self {
            status: GameStatus::default(),
            sprites: Sprites::default(),
            spawner: Spawner::new(rules.spawn_rate, rules.rate_keys),
            ship: Ship::default(),
            follow_camera: FollowCamera::LOCKED,
            lives: Lives::new(*rules.lives, *rules.grace, rules.deadly),
            boost_gauge: rules.overheat.map(Gauge::new),
            survey: rules.survey.map(Survey::new),
            asteroids: Crowd::default(),
            planets: celestial_bodies::generate_planets(&rules, &mut rng),
            stars: celestial_bodies::generate_stars(&rules, &mut rng),
            marked_index: None,
            destroyed_asteroid: None,
            rng,
            rules,
        }
    }

    pub fn stars(&self) -> &[Star] {
        &self.stars
    }

    pub fn planets(&self) -> &[Planet] {
        &self.planets
    }

    /// The planet that was last clicked.
    pub fn marked_planet(&self) -> Option<&Planet> {
        self.planets.get(self.marked_index?)
    }

    /// Degrees clockwise from up.
    pub fn heading(&self) -> f32 {
        self.ship.heading
    }

    pub(super) fn find_nearest_unsurveyed(&self) -> Option<&Planet> {
        let distance = |planet: &Planet| planet.center.distance_squared(self.ship.center.current);
        let unsurveyed = self.planets.iter().filter(|planet| !planet.is_surveyed);
        unsurveyed.min_by(|a, b| distance(a).total_cmp(&distance(b)))
    }

    pub(super) fn mark_planet(&mut self, pointer: Vec2) {
        let camera = self.follow_camera.to_camera(&self.ship, 1.0);
        let clicked = camera.center + (pointer - self.arena().center()) / camera.zoom;
        self.marked_index =
            self.planets.iter().rposition(|planet| planet.bounds().contains(clicked));
    }
}
