//! The visual effects of a run. They read the world and its events, and never change either.

mod fragments;
mod pop_ups;
mod style;
mod trail;

use fragments::Fragments;
use pop_ups::PopUps;
use style::select_event_style;
use trail::Trail;

use crate::games::{ArcadeGame, Backdrop, Glow, Theme, palette};
use crate::{Burst, Color, Event, EventKind, Gradient, Particles, Rect, Scene, TICK, Vec2};

const IMPACT_SECONDS: f32 = 0.35;
/// Effect sizes are given for a view of this height in world units, and scaled to the actual one.
const REFERENCE_VIEW_HEIGHT: f32 = 500.0;

pub(super) struct Effects {
    pub glow: Glow,
    scale: f32,
    /// The plain bursts of a game without a theme.
    particles: Particles,
    fragments: Fragments,
    backdrop: Backdrop,
    trail: Trail,
    pop_ups: PopUps,
    /// Decays from 1 after a hit or an explosion to 0.
    impact_intensity: f32,
    impact_color: Color,
}

impl Effects {
    pub(super) fn new() -> Self {
        Self {
            glow: Glow::default(),
            scale: 1.0,
            particles: Particles::default(),
            fragments: Fragments::new(),
            backdrop: Backdrop::default(),
            trail: Trail::default(),
            pop_ups: PopUps::new(),
            impact_intensity: 0.0,
            impact_color: Color::WHITE,
        }
    }

    /// Advances the existing effects by one tick.
    pub(super) fn step(&mut self, world: &dyn ArcadeGame) {
        let zoom = world.camera(1.0).map_or(1.0, |camera| camera.zoom);
        self.scale = world.arena().size().y / zoom / REFERENCE_VIEW_HEIGHT;
        self.particles.step();
        self.fragments.step();
        self.backdrop.step();
        self.trail.push(world.player_position());
        self.pop_ups.step();
        self.impact_intensity = (self.impact_intensity - TICK / IMPACT_SECONDS).max(0.0);
    }

    /// Starts the effects of the step of `world` that emitted `events`.
    pub(super) fn emit_effects(&mut self, world: &dyn ArcadeGame, events: &[Event]) {
        let (is_neon, is_stress) = (world.theme().is_some(), world.is_stress());
        if is_neon {
            world.visit_debris(&mut |debris| self.fragments.emit_shards(debris, self.scale));
        }
        for event in events {
            let Some(style) = select_event_style(event.kind, is_stress) else { continue };
            let burst = Burst {
                count: style.particle_count,
                color: style.color,
                speed: style.speed * self.scale,
                size: 5.0 * self.scale,
                seconds: 0.7,
            };
            if is_neon {
                self.fragments.emit_burst(event.at, burst);
            } else {
                self.particles.emit(event.at, burst);
            }
            // An event that sums many kills has no one position to mark.
            let is_aggregate = event.kind == EventKind::Destroyed && event.count > 1;
            if is_neon && style.ripple_radius > 0.0 && !is_aggregate {
                self.backdrop.add_ripple(event.at, style.ripple_radius * self.scale);
            }
            if event.points > 0 && !is_aggregate {
                self.pop_ups.push(event, style.color);
            }
            if style.is_impact {
                (self.impact_intensity, self.impact_color) = (1.0, style.color);
            }
        }
    }

    pub(super) fn is_idle(&self) -> bool {
        self.particles.is_empty()
            && self.fragments.is_empty()
            && !self.backdrop.has_ripples()
            && self.pop_ups.is_empty()
            && self.impact_intensity == 0.0
    }

    /// In arena units, for an arena of `arena_height`.
    pub(super) fn compute_shake_offset(&self, arena_height: f32) -> Vec2 {
        let amplitude = self.impact_intensity * self.impact_intensity * 7.0;
        Vec2::from_angle(self.impact_intensity * 50.0) * amplitude * arena_height
            / REFERENCE_VIEW_HEIGHT
    }

    /// Tints the edges of `viewport`, in pixels, and leaves its centre readable.
    pub(super) fn draw_flash(&self, scene: &mut Scene, viewport: Rect) {
        if self.impact_intensity > 0.0 {
            let color =
                self.impact_color.alpha(0.6 * self.impact_intensity * self.impact_intensity);
            let radius = viewport.size().length() / 2.0;
            scene.fill(
                viewport,
                Gradient::radial(viewport.center(), Color::TRANSPARENT, radius, color),
            );
        }
    }

    pub(super) fn draw_nebula(&self, scene: &mut Scene, theme: Theme) {
        self.backdrop.draw_nebula(scene, theme, self.glow);
    }

    /// Draws what lies under the world, in its view.
    pub(super) fn draw_floor(&self, scene: &mut Scene, theme: Theme, interpolation_factor: f32) {
        let player = self.trail.interpolate_head(interpolation_factor);
        self.backdrop.draw_grid(scene, theme, player, interpolation_factor);
        self.trail.draw(scene, self.glow, player, theme.trail_width, palette::CYAN);
    }

    /// Draws what lies over the world, in its view.
    pub(super) fn draw(&self, scene: &mut Scene, interpolation_factor: f32, has_flashes: bool) {
        self.particles.draw(scene, interpolation_factor);
        self.fragments.draw(scene, self.glow, interpolation_factor, has_flashes);
        self.pop_ups.draw(scene, self.scale, interpolation_factor);
    }
}
