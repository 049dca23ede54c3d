//! The hero's fire and the capsules. Their colours are cool, and those of every threat are warm.

use std::f32::consts::TAU;

use super::DrawContext;
use crate::games::common::palette;
use crate::games::invaders::capsules::{CAPSULE_RADIUS, CAPSULE_SPEED};
use crate::games::invaders::weapons::{Arsenal, Projectile, TRAIL_LENGTH, Weapon};
use crate::{Color, Paint, Rect, Scene, SeededRng, TextStyle, Vec2, vec2};

const ARC_SECONDS: f32 = 0.22;
const ARC_SEGMENT_LENGTH: f32 = 26.0;

pub(super) fn get_weapon_color(weapon: Weapon) -> Color {
    match weapon {
        Weapon::Spread => palette::GREEN,
        Weapon::Beam => palette::CYAN,
        Weapon::Seeker => Color::hex(0x3DFFD0),
        Weapon::Arc => Color::hex(0x8FA8FF),
    }
}

impl DrawContext<'_> {
    pub(super) fn draw_weapon_fire(&self, scene: &mut Scene) {
        let Some(arsenal) = &self.world.arsenal else { return };
        arsenal.projectiles.iter().for_each(|projectile| self.draw_projectile(scene, projectile));
        if self.world.status.is_over() {
            return;
        }
        let muzzle = self.get_hero_center() - Vec2::Y * self.world.rules.hero_size.y / 2.0;
        if let Some(beam) = arsenal.beam {
            self.draw_beam(scene, muzzle, beam);
        }
        if arsenal.weapon == Some(Weapon::Arc) {
            self.draw_arc(scene, muzzle, arsenal);
        }
    }

    fn draw_projectile(&self, scene: &mut Scene, projectile: &Projectile) {
        let (glow, color) = (self.sprites.glow, get_weapon_color(projectile.weapon));
        let head = projectile.trail[0] - projectile.velocity * self.lag;
        if projectile.weapon == Weapon::Seeker {
            let mut from = head;
            for (index, &to) in projectile.trail.iter().enumerate().skip(1) {
                let fraction = 1.0 - index as f32 / TRAIL_LENGTH as f32;
                scene.push(glow.create_beam(
                    from,
                    to,
                    6.0 + 12.0 * fraction,
                    color.alpha(0.9 * fraction),
                ));
                from = to;
            }
            scene.push(glow.create_halo(head, 15.0, color));
        } else {
            scene.push(glow.create_streak(
                head,
                head - projectile.trail[4],
                20.0,
                color.alpha(0.85),
            ));
        }
        scene.push(glow.create_streak(head, head - projectile.trail[2], 7.0, Color::WHITE));
    }

    fn draw_beam(&self, scene: &mut Scene, muzzle: Vec2, beam: Rect) {
        let (glow, color) = (self.sprites.glow, get_weapon_color(Weapon::Beam));
        let (tip, width) = (muzzle.with_y(beam.min.y), beam.size().x);
        let pulse = 1.0 + 0.12 * libm::sinf(self.seconds * 40.0);
        scene.push(glow.create_beam(muzzle, tip, width * 3.4 * pulse, palette::BLUE.alpha(0.55)));
        scene.push(glow.create_beam(muzzle, tip, width * 1.5, color.alpha(0.8)));
        scene.push(glow.create_beam(muzzle, tip, width * 0.5, Color::WHITE.alpha(0.8)));
        for side in [-1.0, 1.0] {
            let get_point = |distance: f32| {
                muzzle
                    + vec2(
                        side * width * 0.7 * libm::sinf(distance * 0.045 - self.seconds * 22.0),
                        -distance,
                    )
            };
            for index in 0..((muzzle.y - tip.y) / 14.0) as u32 {
                let distance = index as f32 * 14.0;
                scene.push(glow.create_beam(
                    get_point(distance),
                    get_point(distance + 14.0),
                    5.0,
                    color.alpha(0.7),
                ));
            }
        }
        for center in [muzzle, tip] {
            scene.push(glow.create_halo(center, (16.0 + width) * pulse, color));
        }
    }

    fn draw_arc(&self, scene: &mut Scene, muzzle: Vec2, arsenal: &Arsenal) {
        let fade = self.compute_fade(arsenal.fire_tick, ARC_SECONDS);
        // The shape changes every third tick, without reading the world's generator.
        let mut rng = SeededRng::new(u64::from(self.world.status.tick / 3));
        if fade == 0.0 {
            return;
        }
        if arsenal.arc_points.is_empty() {
            // Short discharges show that no target is in range.
            for _ in 0..3 {
                let end =
                    muzzle + vec2(rng.sample_range(-60.0, 60.0), rng.sample_range(-130.0, -60.0));
                self.draw_lightning(scene, muzzle, end, fade * 0.7, &mut rng);
            }
        }
        let mut from = muzzle;
        for &to in &arsenal.arc_points {
            self.draw_lightning(scene, from, to, fade, &mut rng);
            self.draw_lightning(scene, from, to, fade * 0.45, &mut rng);
            scene.push(self.sprites.glow.create_halo(
                to,
                46.0,
                get_weapon_color(Weapon::Arc).alpha(fade),
            ));
            from = to;
        }
    }

    fn draw_lightning(
        &self,
        scene: &mut Scene,
        start: Vec2,
        end: Vec2,
        opacity: f32,
        rng: &mut SeededRng,
    ) {
        let (glow, normal) = (self.sprites.glow, (end - start).normalize_or_zero().perp());
        let segment_count = (start.distance(end) / ARC_SEGMENT_LENGTH) as u32 + 2;
        let mut from = start;
        for index in 1..=segment_count {
            let deviation = if index < segment_count { rng.sample_range(-15.0, 15.0) } else { 0.0 };
            let to = start.lerp(end, index as f32 / segment_count as f32) + normal * deviation;
            scene.push(glow.create_beam(from, to, 20.0, palette::BLUE.alpha(opacity)));
            scene.push(glow.create_beam(from, to, 7.0, Color::WHITE.alpha(opacity * 1.3)));
            from = to;
        }
    }

    pub(super) fn draw_capsules(&self, scene: &mut Scene) {
        for capsule in self.world.arsenal.iter().flat_map(|arsenal| &arsenal.capsules) {
            let (center, color) = (
                capsule.center - Vec2::Y * CAPSULE_SPEED * self.lag,
                get_weapon_color(capsule.weapon),
            );
            scene.push(self.sprites.glow.create_halo(
                center,
                3.2 * CAPSULE_RADIUS,
                color.alpha(0.7),
            ));
            scene.disc(center, CAPSULE_RADIUS, palette::VOID);
            scene.ring(center, CAPSULE_RADIUS, 2.5, color.mix(Color::WHITE, 0.4));
            for fraction in [0.0, 1.0 / 3.0, 2.0 / 3.0] {
                let angle = self.seconds * 3.0 + TAU * fraction;
                scene.arc(
                    center,
                    CAPSULE_RADIUS + 7.0,
                    2.5,
                    angle..angle + 1.2,
                    Paint::additive(color),
                );
            }
            for (from, to) in get_icon_segments(capsule.weapon) {
                scene.smooth_line(
                    center + Vec2::from(*from),
                    center + Vec2::from(*to),
                    2.6,
                    Color::WHITE,
                );
            }
            let style = TextStyle::centered().size(17.0).color(color).shadow();
            scene.text(center + Vec2::Y * 2.4 * CAPSULE_RADIUS, capsule.weapon, style);
        }
    }
}

fn get_icon_segments(weapon: Weapon) -> &'static [([f32; 2], [f32; 2])] {
    match weapon {
        Weapon::Spread => {
            &[([0.0, 9.0], [0.0, -10.0]), ([0.0, 9.0], [-9.0, -6.0]), ([0.0, 9.0], [9.0, -6.0])]
        }
        Weapon::Beam => {
            &[([0.0, 11.0], [0.0, -11.0]), ([-6.0, 6.0], [-6.0, -6.0]), ([6.0, 6.0], [6.0, -6.0])]
        }
        Weapon::Seeker => {
            &[([-7.0, 7.0], [7.0, -7.0]), ([7.0, -7.0], [-3.0, -7.0]), ([7.0, -7.0], [7.0, 3.0])]
        }
        Weapon::Arc => {
            &[([4.0, -11.0], [-5.0, 1.0]), ([-5.0, 1.0], [5.0, -1.0]), ([5.0, -1.0], [-4.0, 11.0])]
        }
    }
}
