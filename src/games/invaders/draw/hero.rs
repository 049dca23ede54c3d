//! The hero, its hitbox, and what last hit it.

use super::DrawContext;
use crate::games::common::palette;
use crate::games::invaders::collisions::{CLEAR_RADIUS, Collider};
use crate::{Color, Paint, Quad, Scene, Vec2, vec2};

const IMPACT_SECONDS: f32 = 0.8;

impl DrawContext<'_> {
    pub(super) fn draw_hero(&self, scene: &mut Scene) {
        let (world, center, size) =
            (self.world, self.get_hero_center(), *self.world.rules.hero_size);
        let bank_angle = world.bank_fraction.interpolate(self.interpolation_factor)
            * world.rules.banking.to_radians();
        // The hull is dimmed where the core matters most, and after it has shattered.
        let is_dimmed =
            world.is_focused || (self.is_neon && world.status.collider_bounds.is_some());
        let opacity = world.lives.compute_opacity() * if is_dimmed { 0.55 } else { 1.0 };
        if self.is_neon && !world.status.is_over() {
            let flame = Vec2::NEG_Y * size.y * (1.25 + 0.2 * libm::sinf(self.seconds * 45.0));
            let nozzle = center + vec2(0.0, size.y * 0.3);
            scene.push(self.sprites.glow.create_streak(
                nozzle,
                flame,
                size.x * 0.4,
                palette::CYAN.alpha(0.8 * opacity),
            ));
            self.draw_halo(scene, center, size.x * 1.1, palette::BLUE.alpha(0.45));
        }
        let hero = Quad::new(center, size).sprite(self.sprites.hero.at(self.seconds));
        scene.push(hero.rotation(bank_angle).color(Color::WHITE.alpha(opacity)));
    }

    /// The hitbox, at its true size, in a dark ring that separates it from any background.
    pub(super) fn draw_core(&self, scene: &mut Scene) {
        let Some(core) = self.world.rules.core else { return };
        let (center, radius) = (self.get_hero_center(), *core.radius);
        let graze_opacity = 0.7 * self.compute_fade(self.world.graze_tick, 0.2);
        let opacity = graze_opacity.max(if self.world.is_focused { 0.3 } else { 0.0 });
        if opacity > 0.0 {
            scene.ring(
                center,
                radius + *core.graze,
                1.5,
                Paint::additive(palette::CYAN.alpha(opacity)),
            );
        }
        if !self.world.status.is_over() {
            scene.disc(center, radius + 4.5, palette::VOID.alpha(0.9));
        }
        scene.push(self.sprites.glow.create_halo(center, radius * 4.0, palette::GREEN.alpha(0.55)));
        scene.disc(center, radius + 1.0, palette::GREEN);
        scene.disc(center, radius - 1.0, Color::WHITE);
    }

    /// Draws what took the last life, where it struck. The fatal one stays.
    pub(super) fn draw_impact(&self, scene: &mut Scene) {
        let Some(impact) = self.world.impact else { return };
        let fade = self.compute_fade(impact.tick, IMPACT_SECONDS);
        if fade == 0.0 {
            return;
        }
        let (quad, tint) = (Quad::from(impact.collider.bounds()), Color::WHITE.alpha(2.0 * fade));
        match impact.collider {
            Collider::Shot(_) => scene.push(quad.sprite(self.sprites.shot).color(tint)),
            Collider::BossShot(shot) => {
                scene.disc(shot.center, shot.radius + 1.5, palette::RED.alpha(2.0 * fade))
            }
            // The neon look shatters a rammed enemy, which shows the collision unless it is the
            // last.
            Collider::Enemy { .. } if !self.world.status.is_over() => {}
            Collider::Enemy { kind_index, .. } => {
                scene.push(quad.sprite(self.select_enemy_sprite(self.sprites.enemies, kind_index)))
            }
        }
        if self.is_neon && !self.world.status.is_over() {
            let radius = CLEAR_RADIUS * (1.0 - fade * fade * fade * fade);
            scene.ring(impact.hero, radius, 4.0 * fade, Paint::additive(palette::RED.alpha(fade)));
        }
    }
}
