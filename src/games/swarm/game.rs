use super::draw::{self, Sprites};
use super::elite::{ELITE_RADIUS, SHOT_RADIUS};
use super::enemy::Enemy;
use super::field::WORLD;
use super::{Swarm, autopilot};
use crate::games::common::{STRESS_ARENA, drawing};
use crate::games::{
    ArcadeGame, AutopilotInput, Debris, Framing, GameStatus, Spawner, Theme, palette,
};
use crate::{Atlas, AtlasError, Camera, Event, Game, Input, Rect, Scene, Vec2};

/// The least that any window shows. It is square, so that both orientations of a screen suit it.
const ARENA_SIZE: Vec2 = Vec2::splat(720.0);
/// The grids, and a `Crowd`'s partly filled blocks.
const FIXED_HEAP_BYTES: usize = 4 << 20;

impl Game for Swarm {
    fn arena(&self) -> Rect {
        Rect::sized(if self.is_stress() { STRESS_ARENA } else { ARENA_SIZE })
    }

    fn load(&mut self, atlas: &mut Atlas) -> Result<(), AtlasError> {
        self.sprites = Sprites::load(atlas)?;
        Ok(())
    }

    fn step(&mut self, input: &Input, events: &mut Vec<Event>) {
        self.step_world(input, events);
    }

    fn draw(&self, scene: &mut Scene, interpolation_factor: f32) {
        let camera = self.camera.to_camera(interpolation_factor);
        drawing::draw_starfield(scene, scene.view().visible(), camera.center * 0.5, 2.0);
        scene.with_camera(camera, |scene| draw::draw_world(self, scene, interpolation_factor));
    }
}

impl ArcadeGame for Swarm {
    fn status(&self) -> &GameStatus {
        &self.status
    }

    fn player_position(&self) -> Vec2 {
        self.ship.position.current
    }

    fn compute_autopilot_input(&self) -> AutopilotInput {
        autopilot::compute_input(self)
    }

    fn draw_flashes(&self, scene: &mut Scene, interpolation_factor: f32, intensity: f32) {
        draw::draw_flashes(self, scene, interpolation_factor, intensity);
    }

    fn draw_foreground(&self, scene: &mut Scene, interpolation_factor: f32) {
        draw::draw_foreground(self, scene, interpolation_factor);
    }

    fn describe_ending(&self) -> Option<String> {
        Some(draw::describe_ending(self))
    }

    fn is_action_scarce(&self) -> bool {
        true
    }

    fn draw_hud(&self, scene: &mut Scene, _interpolation_factor: f32) {
        draw::draw_hud(self, scene);
    }

    fn hazard_count(&self) -> usize {
        self.count_enemies() + self.elites.len() + self.shots.len()
    }

    fn estimate_clone_size(&self) -> usize {
        FIXED_HEAP_BYTES + self.count_enemies() * size_of::<Enemy>() * 3 / 2
    }

    fn visit_hazards(&self, visit: &mut dyn FnMut(Rect)) {
        let mut visit_disc =
            |center, radius: f32| visit(Rect::centered(center, Vec2::splat(2.0 * radius)));
        for horde in &self.hordes {
            let radius = horde.kind.get_behavior().radius;
            horde.enemies.iter().for_each(|enemy| visit_disc(enemy.position, radius));
        }
        self.elites.iter().for_each(|elite| visit_disc(elite.position, ELITE_RADIUS));
        self.shots.iter().for_each(|shot| visit_disc(shot.position, SHOT_RADIUS));
    }

    fn spawner(&self) -> Option<&Spawner> {
        Some(&self.spawner)
    }

    fn theme(&self) -> Option<Theme> {
        Some(Theme {
            colors: [palette::BLUE, palette::VIOLET.mix(palette::VOID, 0.4)],
            grid_spacing: 64.0,
            grid_bounds: Some(WORLD),
            trail_width: 26.0,
        })
    }

    fn framing(&self) -> Framing {
        if self.is_stress() { Framing::Cover } else { Framing::Expand }
    }

    fn visit_debris(&self, visit: &mut dyn FnMut(Debris)) {
        draw::visit_debris(self, visit);
    }

    fn camera(&self, interpolation_factor: f32) -> Option<Camera> {
        Some(self.camera.to_camera(interpolation_factor))
    }
}
