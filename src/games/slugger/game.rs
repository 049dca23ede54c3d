use glam::IVec2;

use super::{Slugger, autopilot, draw};
use crate::games::{ArcadeGame, AutopilotInput, Debris, GameStatus, Glow, Theme, palette};
use crate::{Atlas, AtlasError, Button, Event, Game, Input, Quad, Rect, Scene, Vec2};

impl Game for Slugger {
    fn arena(&self) -> Rect {
        draw::compute_arena(&self.rules)
    }

    fn load(&mut self, atlas: &mut Atlas) -> Result<(), AtlasError> {
        self.glow = Glow::load(atlas)?;
        Ok(())
    }

    fn step(&mut self, input: &Input, events: &mut Vec<Event>) {
        self.status.tick += 1;
        for button in input.presses() {
            match button {
                Button::Up => self.slug.queue_turn(IVec2::NEG_Y),
                Button::Down => self.slug.queue_turn(IVec2::Y),
                Button::Left => self.slug.queue_turn(IVec2::NEG_X),
                Button::Right => self.slug.queue_turn(IVec2::X),
                _ => {}
            }
        }
        self.bonus.take_if(|bonus| {
            bonus.remaining_ticks -= 1;
            bonus.remaining_ticks == 0
        });
        self.ticks_since_move += 1;
        if self.ticks_since_move >= self.ticks_per_move() {
            self.ticks_since_move = 0;
            self.move_slug(events);
        }
    }

    fn draw(&self, scene: &mut Scene, interpolation_factor: f32) {
        draw::draw_world(self, scene, interpolation_factor);
    }
}

impl ArcadeGame for Slugger {
    fn status(&self) -> &GameStatus {
        &self.status
    }

    fn player_position(&self) -> Vec2 {
        self.rules.cell_center(self.slug.head())
    }

    fn compute_autopilot_input(&self) -> AutopilotInput {
        autopilot::compute_input(self)
    }

    fn draw_hud(&self, scene: &mut Scene, _interpolation_factor: f32) {
        draw::draw_hud(self, scene);
    }

    fn theme(&self) -> Option<Theme> {
        self.rules.neon.then(|| Theme {
            colors: [palette::BLUE, palette::GREEN],
            grid_spacing: self.rules.cell_size(),
            grid_bounds: Some(Rect::sized(Vec2::splat(*self.rules.board))),
            trail_width: 0.0,
        })
    }

    fn visit_debris(&self, visit: &mut dyn FnMut(Debris)) {
        for segment in self.slug.body.iter().filter(|_| self.status.is_over()) {
            let size = Vec2::splat(self.rules.cell_size() * 0.8);
            let quad = Quad::new(self.rules.cell_center(segment.cell), size);
            visit(Debris::new(quad.color(palette::CYAN), None));
        }
    }

    fn ticks_to_next_move(&self) -> u32 {
        self.ticks_per_move() - self.ticks_since_move
    }

    fn countdown_seconds(&self) -> f32 {
        *self.rules.countdown
    }
}
