//! Drawing functions shared by several games.

use super::{Glow, palette};
use crate::{
    Atlas, AtlasError, Color, Image, Layout, Quad, Rect, Scene, SeededRng, Strip, UVec2, Vec2,
    uvec2,
};

#[derive(Clone, Copy)]
pub enum BoxPlayerStyle {
    Plain,
    Bordered,
    Neon(Glow),
    Shattered,
}

impl BoxPlayerStyle {
    /// `glow` is `Some` for the neon look.
    pub fn select_style(glow: Option<Glow>, deadly: bool, is_over: bool) -> Self {
        match glow {
            Some(_) if is_over => Self::Shattered,
            Some(glow) => Self::Neon(glow),
            None if deadly => Self::Plain,
            None => Self::Bordered,
        }
    }
}

pub fn load_strip(atlas: &mut Atlas, png: &[u8], layout: Layout) -> Result<Strip, AtlasError> {
    atlas.add_strip(&Image::from_png(png)?, layout)
}

/// The first of the `frame_count` frames that lie side by side in a built-in `png`.
pub fn decode_first_frame(png: &[u8], frame_count: u32) -> Image {
    let strip = Image::from_png(png).expect("built-in art is a valid PNG");
    strip
        .crop(UVec2::ZERO, strip.size() / uvec2(frame_count, 1))
        .expect("a frame is inside its strip")
}

/// A grey copy of `image` whose brightest texel is white.
pub fn create_tintable_image(image: &Image) -> Image {
    let get_level = |color: &Color| color.to_array().into_iter().take(3).max().map_or(0, u32::from);
    let mut image = image.clone();
    let max_level = image.pixels().iter().map(get_level).fold(1, u32::max);
    for color in image.pixels_mut() {
        let level = (64 + get_level(color) * 191 / max_level) as u8;
        *color = Color::rgba(level, level, level, color.to_array()[3]);
    }
    image
}

/// The backdrop of HUD text. It is visible only if hits are not `deadly`, when hazards fill the
/// arena.
pub fn select_backdrop_color(deadly: bool) -> Color {
    Color::BLACK.alpha(if deadly { 0.0 } else { 0.85 })
}

/// Draws a player that is a box: plain, neon, or with a border that shows among stress mode's
/// hazards.
pub fn draw_box_player(scene: &mut Scene, bounds: Rect, color: Color, style: BoxPlayerStyle) {
    match style {
        BoxPlayerStyle::Plain => scene.fill(bounds, color),
        BoxPlayerStyle::Bordered => {
            scene.fill(bounds.grown(4.0), Color::BLACK);
            scene.fill(bounds, color);
        }
        BoxPlayerStyle::Neon(glow) => {
            let side_length = bounds.size().x;
            scene.push(glow.create_halo(bounds.center(), side_length * 2.2, color.alpha(0.5)));
            glow.draw_box(scene, bounds, side_length * 0.1, color);
            scene.fill(bounds.grown(-side_length * 0.3), Color::WHITE);
        }
        BoxPlayerStyle::Shattered => scene.outline(bounds, 1.0, color),
    }
}

/// Draws the glowing boundary of a neon arena.
pub fn draw_neon_wall(scene: &mut Scene, glow: Glow, bounds: Rect, thickness: f32) {
    let corners = bounds.corners();
    for (&from, &to) in corners.iter().zip(corners.iter().cycle().skip(1)) {
        scene.push(glow.create_beam(from, to, thickness * 9.0, palette::MAGENTA.alpha(0.6)));
    }
    scene.outline(
        bounds.grown(thickness / 2.0),
        thickness,
        palette::MAGENTA.mix(Color::WHITE, 0.5),
    );
}

/// Draws a horizontal bar in `frame`, filled to `fraction`.
pub fn draw_gauge(scene: &mut Scene, frame: Rect, fraction: f32, color: Color) {
    let inner_bounds = frame.grown(-2.0);
    scene.fill(frame, palette::NIGHT.alpha(0.6));
    scene.fill(
        Rect::new(inner_bounds.min, inner_bounds.size() * Vec2::new(fraction.clamp(0.0, 1.0), 1.0)),
        color,
    );
    scene.outline(frame, 1.0, color.alpha(0.6));
}

/// Draws three wrapping parallax layers of stars, each offset by a fraction of `scroll`.
pub fn draw_starfield(scene: &mut Scene, area: Rect, scroll: Vec2, star_size: f32) {
    // A fixed seed gives the same stars in every frame, and leaves the world's generator unchanged.
    let mut rng = SeededRng::new(0);
    for (count, depth, opacity) in [(90, 0.12, 0.3), (45, 0.3, 0.45), (20, 0.6, 0.65)] {
        for _ in 0..count {
            let position = (rng.sample_point(area) - scroll * depth).rem_euclid(area.size());
            let color = palette::CYAN.mix(Color::WHITE, rng.sample_range(0.4, 1.0)).alpha(opacity);
            let side_length = star_size * (0.6 + depth);
            scene.push(Quad::new(area.min + position, Vec2::splat(side_length)).color(color));
        }
    }
}
