use super::ship::{Engine, ShipInput};
use super::sprites::{ASTEROID_IMAGE, SHIP_IMAGE, Sprites};
use super::{Space, autopilot, draw, hud};
use crate::games::{
    ArcadeGame, AutopilotInput, Debris, Framing, GameStatus, Phase, Spawner, Theme, palette,
};
use crate::{Atlas, AtlasError, Button, Camera, Event, Game, Input, Quad, Rect, Scene, Vec2};

impl Game for Space {
    fn arena(&self) -> Rect {
        Rect::sized(*self.rules.arena)
    }

    fn load(&mut self, atlas: &mut Atlas) -> Result<(), AtlasError> {
        self.sprites = Sprites::load(atlas)?;
        Ok(())
    }

    fn step(&mut self, input: &Input, events: &mut Vec<Event>) {
        self.status.tick += 1;
        self.spawner.apply_input(input);
        if self.rules.thinning {
            self.spawner.thin_hazards(input, &mut self.asteroids);
        }
        self.lives.step();
        if let Some(pointer) = input.pointer().filter(|_| input.pressed(Button::Click)) {
            self.mark_planet(pointer);
        }
        let boost_requested = ShipInput::from_input(input, true).engine == Engine::Boost;
        let boost_available =
            self.boost_gauge.as_mut().is_none_or(|gauge| gauge.step(boost_requested));
        self.ship.step(ShipInput::from_input(input, boost_available), &self.rules);
        if let Some(chase) = self.rules.chase {
            self.follow_camera.follow_ship(&self.ship, chase, *self.rules.arena);
        }
        self.move_asteroids(events);
        self.spawn_asteroids();
        if let Some(survey) = self.survey.as_mut().filter(|_| !self.status.is_over()) {
            survey.step(&self.ship, &mut self.planets, &mut self.status, events);
        }
    }

    fn draw(&self, scene: &mut Scene, interpolation_factor: f32) {
        draw::draw_world(self, scene, interpolation_factor);
    }
}

impl ArcadeGame for Space {
    fn status(&self) -> &GameStatus {
        &self.status
    }

    fn player_position(&self) -> Vec2 {
        self.ship.center.current
    }

    fn compute_autopilot_input(&self) -> AutopilotInput {
        autopilot::compute_input(self)
    }

    fn draw_hud(&self, scene: &mut Scene, interpolation_factor: f32) {
        hud::draw_hud(self, scene, self.follow_camera.to_camera(&self.ship, interpolation_factor));
    }

    fn theme(&self) -> Option<Theme> {
        (self.rules.neon && !self.is_stress()).then(|| Theme {
            colors: [palette::BLUE.mix(palette::VOID, 0.3), palette::VIOLET],
            grid_spacing: 110.0,
            grid_bounds: None,
            trail_width: self.rules.ship_size.x * 0.8,
        })
    }

    fn framing(&self) -> Framing {
        if self.is_stress() { Framing::Cover } else { Framing::Expand }
    }

    fn visit_debris(&self, visit: &mut dyn FnMut(Debris)) {
        if let Some(asteroid) = self.destroyed_asteroid {
            let (quad, velocity) = (Quad::from(asteroid.bounds()), asteroid.velocity);
            visit(Debris { quad, image: Some(&ASTEROID_IMAGE), velocity });
        }
        if self.status.phase == Phase::Lost {
            let quad = Quad::new(self.ship.center.current, *self.rules.ship_size)
                .rotation(self.ship.heading.to_radians());
            visit(Debris { quad, image: Some(&SHIP_IMAGE), velocity: self.ship.velocity });
        }
    }

    fn hazard_count(&self) -> usize {
        self.asteroids.len()
    }

    fn visit_hazards(&self, visit: &mut dyn FnMut(Rect)) {
        self.asteroids.iter().for_each(|asteroid| visit(asteroid.bounds()));
    }

    fn spawner(&self) -> Option<&Spawner> {
        Some(&self.spawner)
    }

    fn camera(&self, interpolation_factor: f32) -> Option<Camera> {
        Some(self.follow_camera.to_camera(&self.ship, interpolation_factor))
    }
}
