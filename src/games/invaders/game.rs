use super::boss_shots::BossShot;
use super::fleet_shots::Shot;
use super::sprites::{BLAST_TICKS, Sprites};
use super::{Invaders, autopilot, draw};
use crate::games::arcade_game::RESERVED_HAZARD_COUNT;
use crate::games::{ArcadeGame, AutopilotInput, Debris, GameStatus, Spawner, Theme};
use crate::{Atlas, AtlasError, Event, Game, Input, Rect, Scene, Vec2};

impl Game for Invaders {
    fn arena(&self) -> Rect {
        Rect::sized(*self.rules.arena)
    }

    fn load(&mut self, atlas: &mut Atlas) -> Result<(), AtlasError> {
        self.sprites = Sprites::load(atlas)?;
        Ok(())
    }

    fn step(&mut self, input: &Input, events: &mut Vec<Event>) {
        self.status.tick += 1;
        let (tick, arena) = (self.status.tick, self.arena());
        self.spawner.apply_input(input);
        if self.rules.thinning {
            self.spawner.thin_hazards(input, &mut self.shots);
        }
        self.lives.step();
        self.blasts.retain(|blast| tick < blast.tick + BLAST_TICKS);
        self.move_hero(input);
        self.fleet.step(&self.rules, tick, self.hero.current, &mut self.rng);
        // A flight in progress continues, but none starts during a boss wave.
        if let Some(bonus) =
            self.bonus.as_mut().filter(|bonus| self.boss.is_none() || bonus.flight.is_some())
        {
            bonus.step(arena, &mut self.rng, events);
        }
        self.move_lasers(events);
        self.fire_weapons(input, events);
        self.resolve_collisions(events);
        if !self.status.is_over() {
            self.spawn_enemy_shots(events);
            self.step_boss(events);
            self.check_end_conditions(events);
        }
    }

    fn draw(&self, scene: &mut Scene, interpolation_factor: f32) {
        draw::draw_world(self, scene, interpolation_factor);
    }
}

impl ArcadeGame for Invaders {
    fn status(&self) -> &GameStatus {
        &self.status
    }

    fn player_position(&self) -> Vec2 {
        self.hero.current
    }

    fn compute_autopilot_input(&self) -> AutopilotInput {
        autopilot::compute_input(self)
    }

    fn draw_hud(&self, scene: &mut Scene, interpolation_factor: f32) {
        draw::draw_hud(self, scene, interpolation_factor);
    }

    fn describe_ending(&self) -> Option<String> {
        let has_landed = self.fleet.find_landed_enemy(self.rules.arena.y).is_some();
        (has_landed && self.rules.neon).then(|| "The fleet landed".into())
    }

    fn theme(&self) -> Option<Theme> {
        draw::select_theme(self)
    }

    fn visit_debris(&self, visit: &mut dyn FnMut(Debris)) {
        draw::visit_debris(self, visit);
    }

    fn hazard_count(&self) -> usize {
        self.fleet.enemies.len() + self.shots.len() + self.get_boss_shot_count().unwrap_or(0)
    }

    fn estimate_clone_size(&self) -> usize {
        let boss_shot_size = self.boss.as_ref().map_or(0, |boss| {
            (RESERVED_HAZARD_COUNT + boss.cancelled_shots.len()) * size_of::<BossShot>()
        });
        size_of::<Self>()
            + (RESERVED_HAZARD_COUNT + self.shots.len()) * size_of::<Shot>()
            + boss_shot_size
    }

    fn visit_hazards(&self, visit: &mut dyn FnMut(Rect)) {
        self.fleet.enemies.iter().for_each(|&enemy| visit(self.fleet.bounds(enemy)));
        self.shots.iter().for_each(|shot| visit(shot.bounds()));
        self.boss.iter().flat_map(|boss| boss.shots.iter()).for_each(|shot| visit(shot.bounds()));
    }

    fn spawner(&self) -> Option<&Spawner> {
        Some(&self.spawner)
    }
}
