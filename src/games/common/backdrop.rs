//! The animated background of the neon look: a drifting nebula, and a grid that blasts distort.

use super::Theme;
use super::glow::{Glow, compute_falloff};
use crate::{Color, Paint, Scene, TICK, Vec2, vec2};

const MAX_RIPPLES: usize = 24;
const RIPPLE_SECONDS: f32 = 1.1;
/// The spacing doubles until the view has at most this many cells on each axis.
const MAX_GRID_CELLS: usize = 63;

#[derive(Clone, Copy, Debug)]
struct Ripple {
    center: Vec2,
    max_radius: f32,
    age: f32,
}

#[derive(Clone, Copy, Default)]
struct GridNode {
    position: Vec2,
    brightness: f32,
}

#[derive(Clone, Debug)]
pub struct Backdrop {
    ripples: Vec<Ripple>,
    tick: u32,
}

impl Default for Backdrop {
    fn default() -> Self {
        Self { ripples: Vec::with_capacity(MAX_RIPPLES), tick: 0 }
    }
}

impl Backdrop {
    /// One that is never stepped. Unlike the default, it reserves no memory for ripples.
    pub const STILL: Self = Self { ripples: Vec::new(), tick: 0 };

    pub fn step(&mut self) {
        self.tick = self.tick.wrapping_add(1);
        self.ripples.retain_mut(|ripple| {
            ripple.age += TICK;
            ripple.age < RIPPLE_SECONDS
        });
    }

    pub fn add_ripple(&mut self, center: Vec2, max_radius: f32) {
        if self.ripples.len() < MAX_RIPPLES {
            self.ripples.push(Ripple { center, max_radius, age: 0.0 });
        }
    }

    pub fn has_ripples(&self) -> bool {
        !self.ripples.is_empty()
    }

    /// Adds its light to the current view.
    pub fn draw_nebula(&self, scene: &mut Scene, theme: Theme, glow: Glow) {
        let (area, seconds) = (scene.view().visible(), self.tick as f32 * TICK);
        for (color, phase, rate) in [(theme.colors[0], 0.6, 0.05), (theme.colors[1], 3.9, 0.037)] {
            let orbit = Vec2::from_angle(phase + seconds * rate) * vec2(0.33, 0.27);
            let pulse = 1.0 + 0.15 * libm::sinf(phase + seconds * 0.4);
            let radius = area.size().element_sum() * 0.3;
            let center = area.center() + orbit * area.size();
            scene.push(glow.create_halo(center, radius, color.alpha(0.17 * pulse)));
        }
    }

    /// Draws the part of the grid that is in view. It is brighter, and sags, around `focus`.
    pub fn draw_grid(
        &self,
        scene: &mut Scene,
        theme: Theme,
        focus: Vec2,
        interpolation_factor: f32,
    ) {
        let (visible, mut spacing) = (scene.view().visible(), theme.grid_spacing);
        let area = visible.grown(2.0 * spacing);
        let area = theme.grid_bounds.map_or(area, |bounds| bounds.intersection(area));
        while area.size().max_element() / spacing > (MAX_GRID_CELLS - 2) as f32 {
            spacing *= 2.0;
        }
        let origin = theme.grid_bounds.map_or(Vec2::ZERO, |bounds| bounds.min);
        let corner = origin + ((area.min - origin) / spacing).floor() * spacing;
        let cell_counts = ((area.max - corner) / spacing).ceil().as_uvec2();
        let (lag, thickness) = ((1.0 - interpolation_factor) * TICK, 1.2 / scene.view().scale());

        let mut previous_row = [GridNode::default(); MAX_GRID_CELLS + 1];
        for row in 0..=cell_counts.y {
            for column in 0..=(cell_counts.x as usize).min(MAX_GRID_CELLS) {
                let position = corner + vec2(column as f32, row as f32) * spacing;
                let node = self.compute_node(position, focus, theme.grid_spacing, lag);
                let above = (row > 0).then(|| previous_row[column]);
                let left = (column > 0).then(|| previous_row[column - 1]);
                for neighbor in above.into_iter().chain(left) {
                    let brightness = node.brightness.midpoint(neighbor.brightness).min(1.0);
                    let color = theme.colors[0].mix(Color::WHITE, brightness * 0.3);
                    let paint = Paint::additive(color.alpha(brightness));
                    scene.smooth_line(neighbor.position, node.position, thickness, paint);
                }
                previous_row[column] = node;
            }
        }
    }

    fn compute_node(&self, position: Vec2, focus: Vec2, spacing: f32, lag: f32) -> GridNode {
        let seconds = self.tick as f32 * TICK - lag;
        let swell = libm::sinf((position.x + position.y * 0.6) / spacing * 0.35 - seconds * 0.9);
        let light = compute_falloff(position.distance(focus) / (5.0 * spacing));
        let mut node = GridNode {
            position: position.lerp(focus, 0.12 * light),
            brightness: 0.15 + 0.05 * swell + 0.25 * light,
        };
        for ripple in &self.ripples {
            let remaining = 1.0 - (ripple.age - lag).max(0.0) / RIPPLE_SECONDS;
            let radius = ripple.max_radius * (1.0 - remaining * remaining);
            let (offset, width) = (position - ripple.center, ripple.max_radius * 0.25 + spacing);
            let amplitude = remaining * compute_falloff((offset.length() - radius) / width);
            node.position += offset.normalize_or_zero() * amplitude * ripple.max_radius * 0.11;
            node.brightness += 0.55 * amplitude;
        }
        node
    }
}
