//! Draws the world from back to front: the hero's fire, the ships, and then every threat.

mod boss;
mod debris;
mod hero;
mod hud;
mod weapons;

pub(super) use debris::visit_debris;
pub(super) use hud::draw_hud;

use super::Invaders;
use super::bonus::BONUS_SIZE;

use super::enemy::{DIVE_WARNING_TICKS, Enemy, Flight};
use super::fleet_shots::{SHOT_SIZE, Shot};
use super::sprites::{ENEMY_KIND_COUNT, Sprites};
use crate::games::common::{Spectrum, drawing, palette};
use crate::games::{ArcadeGame, Theme};
use crate::{Color, Game, Paint, Quad, Scene, Sprite, Strip, TICK, Vec2};

const ENEMY_COLORS: [Color; ENEMY_KIND_COUNT as usize] =
    [palette::RED, palette::VIOLET, palette::GREEN];
const DAMAGE_FLASH_SECONDS: f32 = 0.1;

/// A world, and the time within its last tick that a frame shows.
#[derive(Clone, Copy)]
struct DrawContext<'world> {
    world: &'world Invaders,
    sprites: Sprites,
    interpolation_factor: f32,
    seconds: f32,
    /// The seconds by which the frame precedes the last tick.
    lag: f32,
    is_neon: bool,
}

pub(super) fn select_theme(world: &Invaders) -> Option<Theme> {
    let nebula_color = world.boss.as_ref().map_or(palette::VIOLET, |boss| boss.get_kind().color);
    (world.rules.neon && !world.is_stress()).then(|| Theme {
        colors: [palette::BLUE.mix(palette::VOID, 0.25), nebula_color.mix(palette::VOID, 0.2)],
        grid_spacing: 64.0,
        grid_bounds: Some(world.arena()),
        trail_width: 0.0,
    })
}

pub(super) fn draw_world(world: &Invaders, scene: &mut Scene, interpolation_factor: f32) {
    let context = DrawContext::new(world, interpolation_factor);
    if world.rules.stars {
        drawing::draw_starfield(scene, world.arena(), Vec2::NEG_Y * context.seconds * 120.0, 3.0);
    }
    context.draw_landing_warning(scene);
    context.draw_weapon_fire(scene);
    context.draw_boss(scene);
    context.draw_bonus_ship(scene);
    world.fleet.enemies.iter().for_each(|&enemy| context.draw_enemy(scene, enemy));
    context.draw_lasers(scene);
    context.draw_capsules(scene);
    // A shot can overlap the hull without hitting the core, and must stay visible there.
    if world.rules.core.is_some() {
        context.draw_hero(scene);
        context.draw_shots(scene);
    } else {
        context.draw_shots(scene);
        context.draw_hero(scene);
    }
    context.draw_boss_shots(scene);
    context.draw_impact(scene);
    context.draw_core(scene);
    for blast in world.blasts.iter().filter(|_| !context.is_neon) {
        let sprite = world.sprites.blast.at((world.status.tick - blast.tick) as f32 * TICK);
        scene.push(Quad::new(blast.center, Vec2::splat(world.rules.enemy_size.x)).sprite(sprite));
    }
}

impl<'world> DrawContext<'world> {
    fn new(world: &'world Invaders, interpolation_factor: f32) -> Self {
        Self {
            world,
            sprites: world.sprites,
            interpolation_factor,
            seconds: world.status.interpolate_seconds(interpolation_factor),
            lag: (1.0 - interpolation_factor) * TICK,
            is_neon: world.theme().is_some(),
        }
    }

    /// Falls from 1 at `tick` to 0 after `seconds`. It is 0 if `tick` is 0, which means never.
    fn compute_fade(&self, tick: u32, seconds: f32) -> f32 {
        if tick == 0 {
            0.0
        } else {
            (1.0 - (self.seconds - tick as f32 * TICK) / seconds).clamp(0.0, 1.0)
        }
    }

    fn get_hero_center(&self) -> Vec2 {
        self.world.hero.interpolate(self.interpolation_factor)
    }

    fn select_enemy_sprite(&self, strip: Strip, kind_index: u32) -> Sprite {
        strip.part(2 * (kind_index % ENEMY_KIND_COUNT) as u16, 2).at(self.seconds)
    }

    fn draw_halo(&self, scene: &mut Scene, center: Vec2, radius: f32, color: Color) {
        if self.is_neon {
            scene.push(self.sprites.glow.create_halo(center, radius, color));
        }
    }

    /// Lights the floor while the fleet is in the lowest third of the arena.
    fn draw_landing_warning(&self, scene: &mut Scene) {
        let arena = self.world.arena();
        if self.is_neon && self.world.fleet.find_landed_enemy(arena.max.y * 0.67).is_some() {
            let color = palette::RED.alpha(0.7 + 0.25 * libm::sinf(self.seconds * 6.0));
            scene.push(self.sprites.glow.create_beam(
                arena.max.with_x(0.0),
                arena.max,
                220.0,
                color,
            ));
        }
    }

    fn draw_bonus_ship(&self, scene: &mut Scene) {
        let Some(flight) = self.world.bonus.as_ref().and_then(|bonus| bonus.flight) else { return };
        let center = flight.center - flight.velocity * self.lag;
        self.draw_halo(scene, center, BONUS_SIZE.x, palette::GOLD.alpha(0.5));
        scene.push(Quad::new(center, BONUS_SIZE).sprite(self.sprites.bonus.at(self.seconds)));
    }

    fn draw_enemy(&self, scene: &mut Scene, enemy: Enemy) {
        let (bounds, movement) =
            (self.world.fleet.bounds(enemy), self.world.fleet.compute_movement(enemy));
        let (center, size) =
            (bounds.center() - movement * (1.0 - self.interpolation_factor), bounds.size());
        let (strip, tint, color) = match enemy.is_armored {
            true => (self.sprites.armored_enemies, palette::GOLD, palette::GOLD),
            false => (
                self.sprites.enemies,
                Color::WHITE,
                ENEMY_COLORS[(enemy.kind_index % ENEMY_KIND_COUNT) as usize],
            ),
        };
        let mut quad = Quad::new(center, size)
            .sprite(self.select_enemy_sprite(strip, enemy.kind_index))
            .color(tint);
        if self.is_neon && (self.world.fleet.is_entering() || !enemy.is_in_formation()) {
            scene.push(self.sprites.glow.create_streak(
                center,
                movement * 12.0,
                size.y * 1.2,
                color.alpha(0.6),
            ));
        }
        match enemy.state.flight {
            Flight::Warning { remaining_ticks } => {
                let fraction = remaining_ticks as f32 / DIVE_WARNING_TICKS as f32;
                scene.ring(
                    center,
                    size.x * (0.55 + fraction),
                    2.5,
                    Paint::additive(Color::WHITE.alpha(1.0 - fraction)),
                );
            }
            Flight::Diving { velocity } => quad = quad.rotation(Vec2::Y.angle_to(velocity)),
            Flight::InFormation | Flight::Returning => {}
        }
        self.draw_halo(scene, center, size.x * 0.95, color.alpha(0.38));
        scene.push(quad);
        let flash = self.compute_fade(enemy.state.damage_tick, DAMAGE_FLASH_SECONDS);
        if flash > 0.0 {
            let sprite = self.select_enemy_sprite(self.sprites.armored_enemies, enemy.kind_index);
            scene.push(quad.sprite(sprite).color(Color::WHITE.alpha(flash)).additive());
        }
    }

    fn draw_lasers(&self, scene: &mut Scene) {
        let rules = &self.world.rules;
        for &laser in &self.world.lasers {
            let center = laser + Vec2::Y * *rules.laser_speed * self.lag;
            if self.is_neon {
                let head = center - Vec2::Y * rules.laser_size.y * 0.7;
                scene.push(self.sprites.glow.create_streak(
                    head,
                    Vec2::NEG_Y * 90.0,
                    30.0,
                    palette::CYAN.alpha(0.7),
                ));
            }
            scene.push(Quad::new(center, *rules.laser_size).sprite(self.sprites.laser));
        }
    }

    fn draw_shots(&self, scene: &mut Scene) {
        let (sprites, lag) = (self.sprites, self.lag);
        let get_center = move |shot: Shot| shot.center - shot.velocity * lag;
        if self.world.is_stress() {
            let spectrum =
                Spectrum::new(self.get_hero_center(), self.seconds, self.world.shots.len());
            return self.world.shots.draw(
                scene,
                #[inline(always)]
                move |shot| {
                    let color = spectrum.compute_color(shot.center, shot.velocity.y);
                    Quad::new(get_center(shot), SHOT_SIZE).sprite(sprites.bright_shot).color(color)
                },
            );
        }
        if self.is_neon {
            self.world.shots.draw(scene, move |shot| {
                sprites.glow.create_streak(
                    get_center(shot),
                    shot.velocity * 0.22,
                    15.0,
                    palette::RED.alpha(0.7),
                )
            });
            self.world.shots.draw(scene, move |shot| {
                sprites.glow.create_halo(get_center(shot), 26.0, palette::ORANGE.alpha(0.75))
            });
        }
        self.world
            .shots
            .draw(scene, move |shot| Quad::new(get_center(shot), SHOT_SIZE).sprite(sprites.shot));
    }
}
