use super::sprites::Sprites;
use super::{Dodger, autopilot, draw};
use crate::games::{ArcadeGame, AutopilotInput, Debris, GameStatus, Spawner, Theme, palette};
use crate::{Atlas, AtlasError, Event, Game, Input, Quad, Rect, Scene, Vec2};

impl Game for Dodger {
    fn arena(&self) -> Rect {
        draw::compute_arena(self)
    }

    fn load(&mut self, atlas: &mut Atlas) -> Result<(), AtlasError> {
        self.sprites = Sprites::load(atlas)?;
        Ok(())
    }

    fn step(&mut self, input: &Input, events: &mut Vec<Event>) {
        self.status.tick += 1;
        self.spawner.apply_input(input);
        if self.rules.thinning {
            self.spawner.thin_hazards(input, &mut self.blocks);
        }
        self.move_player(input);
        let (field, player) = (self.field_bounds(), self.player_bounds());
        if let Some(pickups) = &mut self.pickups {
            pickups.step(field, player, &mut self.rng, events);
        }
        self.move_blocks(events);
        self.spawn_blocks();
    }

    fn draw(&self, scene: &mut Scene, interpolation_factor: f32) {
        draw::draw_world(self, scene, interpolation_factor);
    }
}

impl ArcadeGame for Dodger {
    fn status(&self) -> &GameStatus {
        &self.status
    }

    fn player_position(&self) -> Vec2 {
        self.player.current
    }

    fn compute_autopilot_input(&self) -> AutopilotInput {
        autopilot::compute_input(self)
    }

    fn draw_hud(&self, scene: &mut Scene, _interpolation_factor: f32) {
        draw::draw_hud(self, scene);
    }

    fn theme(&self) -> Option<Theme> {
        (self.rules.neon && !self.is_stress()).then(|| Theme {
            colors: [palette::BLUE, palette::VIOLET],
            grid_spacing: 25.0,
            grid_bounds: Some(self.field_bounds()),
            trail_width: *self.rules.player_size * 1.3,
        })
    }

    fn visit_debris(&self, visit: &mut dyn FnMut(Debris)) {
        if self.status.is_over() {
            let quad = Quad::new(self.player.current, self.player_size());
            visit(Debris::new(quad.color(palette::CYAN), None));
        }
    }

    fn hazard_count(&self) -> usize {
        self.blocks.len()
    }

    fn visit_hazards(&self, visit: &mut dyn FnMut(Rect)) {
        self.blocks.iter().for_each(|block| visit(block.bounds()));
    }

    fn spawner(&self) -> Option<&Spawner> {
        Some(&self.spawner)
    }
}
