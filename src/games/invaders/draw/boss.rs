use std::f32::consts::TAU;

use libm::sinf;

use super::{DAMAGE_FLASH_SECONDS, DrawContext};
use crate::games::common::palette;
use crate::games::invaders::boss::{BOSS_SIZE, Boss, CHARGE_TICKS, EXPLOSION_TICKS, Stage};
use crate::games::invaders::boss_shots::BossShot;
use crate::{Color, Paint, Quad, Scene, TICK, Vec2, vec2};

/// A shot fades in over this many ticks, so that a volley does not flash where its shots overlap.
const SHOT_FADE_TICKS: f32 = 45.0;
const CANCEL_SECONDS: f32 = 1.2;

impl DrawContext<'_> {
    fn get_stage_seconds(&self, boss: &Boss) -> f32 {
        (boss.stage_ticks as f32 * TICK - self.lag).max(0.0)
    }

    pub(super) fn draw_boss(&self, scene: &mut Scene) {
        let Some(boss) = &self.world.boss else { return };
        let (glow, color) = (self.sprites.glow, boss.get_kind().color);
        let (mut center, stage_seconds) =
            (boss.center.interpolate(self.interpolation_factor), self.get_stage_seconds(boss));
        let mut brightness = 0.22 * self.compute_fade(boss.damage_tick, 4.0 * DAMAGE_FLASH_SECONDS);
        if boss.stage == Stage::Exploding {
            let fraction = stage_seconds / (EXPLOSION_TICKS as f32 * TICK);
            if boss.stage_ticks >= EXPLOSION_TICKS {
                return;
            }
            center += Vec2::from_angle(self.seconds * 70.0) * 5.0 * fraction;
            brightness = fraction;
            for index in 0..(fraction * 14.0) as u32 {
                let ray = Vec2::from_angle(index as f32 * 2.4 + 0.3 * fraction) * 620.0 * fraction;
                scene.push(glow.create_streak(
                    center,
                    -ray,
                    46.0,
                    color.mix(Color::WHITE, 0.4).alpha(0.6),
                ));
            }
        }

        scene.push(glow.create_halo(center, 260.0, color.alpha(0.3)));
        for (radius, arc_count, speed) in [(150.0, 3_u8, 0.5), (166.0, 12, -0.3), (182.0, 5, 0.17)]
        {
            let pitch = TAU / f32::from(arc_count);
            for index in 0..arc_count {
                let angle = self.seconds * speed + pitch * f32::from(index);
                scene.arc(
                    center,
                    radius,
                    2.0,
                    angle..angle + 0.6 * pitch,
                    Paint::additive(color.alpha(0.3)),
                );
            }
        }
        let size = BOSS_SIZE * vec2(1.0 + 0.035 * sinf(self.seconds * 3.2), 1.0);
        let body =
            Quad::new(center, size).sprite(self.sprites.bosses.frame(boss.get_kind_index() as u32));
        scene.push(body);
        scene.push(body.color(Color::WHITE.alpha(brightness)).additive());
        scene.push(glow.create_halo(
            center,
            54.0 + 8.0 * sinf(self.seconds * 5.0),
            color.alpha(0.8),
        ));
        if boss.stage == Stage::Charging {
            let fraction = stage_seconds / (CHARGE_TICKS as f32 * TICK);
            for delay in [0.0, 0.15, 0.3] {
                let progress = ((fraction - delay) / 0.7).clamp(0.0, 1.0);
                let paint = Paint::additive(color.mix(Color::WHITE, 0.4).alpha(progress));
                scene.ring(center, 340.0 * (1.0 - progress), 3.0, paint);
            }
        }
    }

    pub(super) fn draw_boss_shots(&self, scene: &mut Scene) {
        let Some(boss) = &self.world.boss else { return };
        let (glow, disc, lag) = (self.sprites.glow, self.sprites.disc, self.lag);
        let get_center = move |shot: BossShot| shot.center - shot.velocity * lag;
        let get_opacity = |shot: BossShot| (shot.age_ticks / SHOT_FADE_TICKS).min(1.0);
        boss.shots.draw(scene, move |shot| {
            let opacity = get_opacity(shot);
            glow.create_halo(
                get_center(shot),
                7.0 + 2.4 * shot.radius,
                shot.color.alpha(0.42 * opacity * opacity),
            )
        });
        boss.shots.draw(scene, move |shot| {
            let quad = Quad::new(get_center(shot), Vec2::splat(2.0 * shot.radius + 4.0));
            quad.sprite(disc).color(shot.color.alpha(0.1 + get_opacity(shot)))
        });
        boss.shots.draw(scene, move |shot| {
            let quad = Quad::new(get_center(shot), Vec2::splat(1.35 * shot.radius));
            quad.sprite(disc).color(Color::WHITE.alpha(0.95 * get_opacity(shot)))
        });
        if matches!(boss.stage, Stage::Charging | Stage::Exploding) {
            self.draw_cancelled_shots(scene, boss);
        }
    }

    /// The shots of a finished pattern turn into sparks, and stream to the hero, nearest first.
    fn draw_cancelled_shots(&self, scene: &mut Scene, boss: &Boss) {
        let (glow, hero) = (self.sprites.glow, self.get_hero_center());
        let (fraction, arena_height) =
            (self.get_stage_seconds(boss) / CANCEL_SECONDS, self.world.rules.arena.y);
        if fraction >= 1.0 {
            return;
        }
        scene.push_each(&boss.cancelled_shots, |shot| {
            let delay = (0.5 * shot.center.distance(hero) / arena_height).min(0.5);
            let progress = ((fraction - delay) * 2.0).clamp(0.0, 1.0);
            let center = shot.center.lerp(hero, progress * progress);
            let color = palette::CYAN.mix(palette::GREEN, progress).alpha(0.8 * (1.0 - progress));
            glow.create_halo(center, 9.0, color)
        });
    }
}
