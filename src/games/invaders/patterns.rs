//! The shot patterns of the bosses.
//!
//! Shots are packed into solid figures with wide lanes between them, so that thousands can be read
//! at a glance. Distances and speeds are for an arena of `REFERENCE_ARENA` and a speed factor of 1.

use std::f32::consts::{FRAC_PI_2, PI, TAU};

use libm::sinf;

use super::boss_shots::BossShot;
use crate::games::common::math::list_fan_directions;
use crate::{Color, Crowd, SeededRng, Vec2, vec2};

const REFERENCE_ARENA: Vec2 = Vec2::new(1024.0, 768.0);
const GOLDEN_ANGLE: f32 = 2.399_963;

#[derive(Clone, Copy, Debug, PartialEq, strum::Display)]
#[strum(serialize_all = "UPPERCASE")]
pub(super) enum Pattern {
    Bloom,
    Galaxy,
    Aurora,
    Gates,
    Fireworks,
    Serpents,
    Starfall,
    Mandala,
    Sunflower,
}

/// Appends one tick of a pattern to `shots`.
pub(super) struct Emitter<'world> {
    pub shots: &'world mut Crowd<BossShot>,
    pub rng: &'world mut SeededRng,
    pub arena_size: Vec2,
    pub origin: Vec2,
    pub hero: Vec2,
    /// Ticks since the pattern started.
    pub tick: u32,
    /// A random angle that is constant during the pattern.
    pub phase: f32,
    pub speed_factor: f32,
}

fn create_neon_color(hue: f32) -> Color {
    Color::hsl(hue, 1.0, 0.58)
}

/// `count` values from 0 up to, and excluding, 1.
fn list_fractions(count: u32) -> impl Iterator<Item = f32> {
    (0..count).map(move |index| index as f32 / count as f32)
}

impl Emitter<'_> {
    pub(super) fn emit_pattern(&mut self, pattern: Pattern) {
        match pattern {
            Pattern::Bloom => self.emit_bloom(),
            Pattern::Galaxy => self.emit_galaxy(),
            Pattern::Aurora => self.emit_aurora(),
            Pattern::Gates => self.emit_gates(),
            Pattern::Fireworks => self.emit_fireworks(),
            Pattern::Serpents => self.emit_serpents(),
            Pattern::Starfall => self.emit_starfall(),
            Pattern::Mandala => self.emit_mandala(),
            Pattern::Sunflower => self.emit_sunflower(),
        }
    }

    /// Every `interval` ticks, fires `count` large shots in a fan around the hero's direction.
    pub(super) fn emit_aimed_fan(&mut self, interval: u32, count: u32) {
        if self.tick % interval != interval - 1 {
            return;
        }
        let heading = (self.hero - self.origin).normalize_or(Vec2::Y);
        for direction in list_fan_directions(heading, count, 0.3) {
            let velocity = direction * 190.0;
            self.push_shot(
                BossShot::new(self.origin, velocity, create_neon_color(355.0)).with_radius(9.0),
            );
        }
    }

    fn push_shot(&mut self, shot: BossShot) {
        let scale = self.speed_factor * self.arena_size.y / REFERENCE_ARENA.y;
        self.shots.push(BossShot {
            velocity: shot.velocity * scale,
            gravity: shot.gravity * scale,
            ..shot
        });
    }

    /// The number of earlier volleys, if one is due at this `interval`.
    fn get_due_volley(&self, interval: u32) -> Option<f32> {
        self.tick.is_multiple_of(interval).then_some((self.tick / interval) as f32)
    }

    /// Rings of petal outlines, each ring in the gaps of the last.
    fn emit_bloom(&mut self) {
        let Some(volley) = self.get_due_volley(62) else { return };
        let hue = [320.0, 20.0, 275.0][volley as usize % 3];
        for petal in list_fractions(12) {
            let direction = Vec2::from_angle(self.phase + TAU * (petal + volley * 0.046));
            for fraction in list_fractions(46) {
                let outline = Vec2::from_angle(TAU * fraction);
                // The width tapers toward the centre of the flower.
                let velocity =
                    vec2(128.0 + 24.0 * outline.x, 9.5 * outline.y * (1.0 + 0.45 * outline.x));
                let color = create_neon_color(hue + 24.0 * outline.x);
                self.push_shot(BossShot::new(self.origin, direction.rotate(velocity), color));
            }
        }
    }

    /// Dashed spiral arms, each of three strands.
    fn emit_galaxy(&mut self) {
        for arm_index in 0..8 {
            // Neighbouring arms alternate their dashes.
            let dash_tick = (self.tick + 18 * arm_index) % 36;
            let (fraction, hue) = (dash_tick as f32 / 19.0, [268.0, 8.0][arm_index as usize % 2]);
            let angle = self.phase + TAU * arm_index as f32 / 8.0 + self.tick as f32 * 0.0085;
            for strand in [-1.0, 0.0, 1.0].into_iter().filter(|_| fraction <= 1.0) {
                let velocity =
                    Vec2::from_angle(angle) * (190.0 + 5.0 * strand * sinf(PI * fraction));
                let shot =
                    BossShot::new(self.origin, velocity, create_neon_color(hue + 42.0 * fraction));
                self.push_shot(
                    shot.with_curve(-0.9, 0.6, 110.0).with_radius(3.4 - 0.9 * strand.abs()),
                );
            }
        }
        self.emit_aimed_fan(170, 1);
    }

    /// A curtain over the whole width, with one winding channel that starts as a wide funnel.
    fn emit_aurora(&mut self) {
        let Some(row) = self.get_due_volley(6) else { return };
        let seconds = row / 10.0;
        let sway = 170.0 * sinf(0.62 * seconds + self.phase) + 42.0 * sinf(1.5 * seconds);
        let half_width = (430.0 - 125.0 * seconds).max(98.0 - seconds).max(78.0);
        let channel_x = REFERENCE_ARENA.x / 2.0 + sway;
        // Columns are spaced from the channel's edges, so that those edges are smooth.
        for side in [-1.0, 1.0] {
            for column in 0..56_u8 {
                let distance = f32::from(column) * 12.5;
                let x = channel_x + side * (half_width + distance);
                let ripple = sinf(distance * 0.022 - seconds * 2.4);
                let color = create_neon_color(
                    300.0 + 62.0 * sinf(distance * 0.007 + seconds * 0.9) - distance * 0.09,
                );
                let center = vec2(x * self.arena_size.x / REFERENCE_ARENA.x, -10.0 + 8.0 * ripple);
                let radius = if column == 0 { 4.5 } else { 2.7 + 1.2 * ripple };
                if (0.0..=REFERENCE_ARENA.x).contains(&x) {
                    self.push_shot(
                        BossShot::new(center, Vec2::Y * 150.0, color).with_radius(radius),
                    );
                }
            }
        }
    }

    /// Solid double rings, with openings that move a little from each ring to the next.
    fn emit_gates(&mut self) {
        self.emit_aimed_fan(160, 1);
        let Some(volley) = self.get_due_volley(64) else { return };
        let rotation = self.phase + 0.42 * sinf(0.55 * volley);
        for segment in list_fractions(9) {
            for fraction in list_fractions(36) {
                let direction =
                    Vec2::from_angle(rotation + TAU * (segment + 0.68 * fraction / 9.0));
                for sense in [-1.0, 1.0] {
                    let speed = 125.0 + 3.5 * sense * sinf(TAU * fraction * 36.0 / 35.0);
                    let color = create_neon_color(28.0 + 20.0 * sense - 40.0 * (volley % 2.0));
                    self.push_shot(BossShot::new(self.origin, direction * speed, color));
                }
            }
        }
    }

    /// Bursts of rays near the top edge, which slow down and then fall.
    fn emit_fireworks(&mut self) {
        let Some(volley) = self.get_due_volley(66) else { return };
        let side = if volley % 2.0 == 0.0 { -1.0 } else { 1.0 };
        let center = self.arena_size
            * vec2(
                0.5 + side * self.rng.sample_range(0.08, 0.38),
                self.rng.sample_range(0.1, 0.24),
            );
        let rotation = self.rng.sample_range(0.0, TAU);
        for ray in list_fractions(16) {
            for fraction in list_fractions(32) {
                let velocity = Vec2::from_angle(rotation + TAU * ray) * (170.0 + 95.0 * fraction);
                let color = create_neon_color(270.0 + (volley * 47.0) % 130.0 + 30.0 * fraction);
                let shot = BossShot::new(center, velocity, color).with_curve(0.0, 0.4, 90.0);
                self.push_shot(BossShot {
                    gravity: 0.75,
                    ..shot.with_radius(1.8 + 2.4 * fraction)
                });
            }
        }
    }

    /// Swaying streams that form corridors, with regular breaks for changing corridor.
    fn emit_serpents(&mut self) {
        let segment_tick = self.tick % 96;
        if segment_tick < 68 {
            let seconds = self.tick as f32 / 60.0;
            for stream in list_fractions(11) {
                let angle = FRAC_PI_2
                    + TAU * (stream + 0.5 / 11.0)
                    + 0.16 * sinf(1.7 * seconds + self.phase)
                    + 0.04 * seconds;
                // Alternate ticks fire the two strands of a braid.
                let strand = if self.tick.is_multiple_of(2) { 1.0 } else { -1.0 };
                let velocity =
                    Vec2::from_angle(angle + 0.016 * strand * sinf(segment_tick as f32 * 0.185))
                        * 140.0;
                let color = create_neon_color(312.0 + 38.0 * strand + segment_tick as f32 * 0.4);
                let radius = if segment_tick == 0 { 7.0 } else { 3.6 - segment_tick as f32 * 0.02 };
                self.push_shot(BossShot::new(self.origin, velocity, color).with_radius(radius));
            }
        }
        self.emit_aimed_fan(110, 3);
    }

    /// Rings of five-pointed star outlines, which grow as they travel.
    fn emit_starfall(&mut self) {
        let Some(volley) = self.get_due_volley(52) else { return };
        let color = create_neon_color([48.0, 300.0, 8.0][volley as usize % 3]);
        for star in list_fractions(9) {
            let direction = Vec2::from_angle(self.phase + TAU * star + volley * 0.29);
            let get_vertex = |index: u8| {
                let radius = if index.is_multiple_of(2) { 18.0 } else { 7.5 };
                Vec2::from_angle(f32::from(index) * TAU / 10.0 + volley) * radius
            };
            for edge_index in 0..10 {
                for fraction in list_fractions(6) {
                    let outline = get_vertex(edge_index).lerp(get_vertex(edge_index + 1), fraction);
                    self.push_shot(BossShot::new(self.origin, direction * 140.0 + outline, color));
                }
            }
        }
    }

    /// Rings of scrolled hearts, which curl in alternating directions.
    fn emit_mandala(&mut self) {
        let Some(volley) = self.get_due_volley(50) else { return };
        let (sense, hue) = if volley % 2.0 == 0.0 { (1.0, 280.0) } else { (-1.0, 350.0) };
        for spoke in list_fractions(12) {
            let direction = Vec2::from_angle(self.phase + TAU * spoke + volley * 0.11);
            for fraction in list_fractions(26) {
                // One half of the heart: a spiral that unwinds from its lobe to its tip.
                let scroll = Vec2::from_angle(-1.6 * PI * (1.0 - fraction))
                    * (4.0 + 21.0 * fraction * fraction);
                let color = create_neon_color(hue + 50.0 * fraction);
                for side in [-1.0, 1.0] {
                    let velocity = vec2(
                        158.0 + scroll.x,
                        side * (8.0 * (1.0 - fraction * fraction) - scroll.y * 0.75),
                    );
                    let shot = BossShot::new(self.origin, direction.rotate(velocity), color);
                    self.push_shot(shot.with_curve(0.9 * sense, 0.72, 130.0).with_radius(2.8));
                }
            }
        }
    }

    /// Seeds at the golden angle, which spaces them evenly in every direction.
    fn emit_sunflower(&mut self) {
        for seed_index in self.tick * 3 / 2..(self.tick + 1) * 3 / 2 {
            let direction =
                Vec2::from_angle(self.phase + (seed_index % 2584) as f32 * GOLDEN_ANGLE);
            let color = create_neon_color(330.0 + (seed_index % 21) as f32 * 4.2);
            for fraction in list_fractions(4) {
                let center = self.origin + direction * 20.0 * fraction;
                self.push_shot(
                    BossShot::new(center, direction * 92.0, color)
                        .with_radius(1.6 + 3.4 * fraction),
                );
            }
        }
    }
}
