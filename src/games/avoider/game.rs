use super::{Avoider, autopilot, draw};
use crate::games::{ArcadeGame, AutopilotInput, Debris, GameStatus, Glow, Spawner, Theme, palette};
use crate::{Atlas, AtlasError, Event, EventKind, Game, Input, Quad, Rect, Scene, Vec2};

impl Game for Avoider {
    fn arena(&self) -> Rect {
        Rect::sized(*self.rules.arena)
    }

    fn load(&mut self, atlas: &mut Atlas) -> Result<(), AtlasError> {
        self.glow = Glow::load(atlas)?;
        Ok(())
    }

    fn step(&mut self, input: &Input, events: &mut Vec<Event>) {
        self.status.tick += 1;
        self.spawner.apply_input(input);
        if self.rules.thinning {
            self.spawner.thin_hazards(input, &mut self.boxes);
        }
        self.move_boxes(events);
        if self.status.is_over() {
            return;
        }
        self.move_player(input);
        if self.status.tick.is_multiple_of(*self.rules.score_ticks) {
            self.status
                .award_points(Event::new(EventKind::Scored, self.player.current).worth(1), events);
        }
        self.spawn_boxes(events);
    }

    fn draw(&self, scene: &mut Scene, interpolation_factor: f32) {
        draw::draw_world(self, scene, interpolation_factor);
    }
}

impl ArcadeGame for Avoider {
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
            grid_bounds: Some(self.arena()),
            trail_width: *self.rules.player_size * 1.3,
            ..Theme::default()
        })
    }

    fn visit_debris(&self, visit: &mut dyn FnMut(Debris)) {
        if self.status.is_over() {
            visit(Debris::new(Quad::from(self.player_bounds()).color(palette::CYAN), None));
        }
    }

    fn hazard_count(&self) -> usize {
        self.boxes.len()
    }

    fn visit_hazards(&self, visit: &mut dyn FnMut(Rect)) {
        self.boxes.iter().for_each(|hazard| visit(hazard.bounds()));
    }

    fn spawner(&self) -> Option<&Spawner> {
        Some(&self.spawner)
    }
}
