//! Drawing text in a scalable font.

use std::fmt::Display;

use glam::{Vec2, vec2};

use super::glyph_cache::{CachedGlyph, GlyphKey};
use super::placement::TextFrame;
use super::shaper::{Face, ShapedGlyph, TextLayout};
use super::{Font, TextStyle};
use crate::scene::pixel_grid::{ROUNDING_BIAS, snap_point};
use crate::scene::{Color, Quad, Rect, Scene};

/// Up to this many pixels, glyphs are rasterised at nearly their size and drawn texel for pixel.
const MAX_DIRECT_SIZE: f32 = 128.0;
/// Above this many pixels, glyphs are magnified.
const MAX_RASTER_SIZE: f32 = 1024.0;
/// Up to this many pixels, a glyph is rasterised at several fractions of a pixel.
const MAX_SUBPIXEL_SIZE: f32 = 48.0;
const SUBPIXEL_STEPS: f32 = 4.0;
/// No glyph of an ordinary font extends more ems than this from its origin.
const MAX_GLYPH_EMS: f32 = 3.0;

/// The sizes of one text, in pixels.
#[derive(Clone, Copy)]
struct GlyphSizes {
    em: f32,
    /// Limited to a few values, so that zooming reuses glyphs.
    raster: f32,
    /// Pixels to a texel.
    magnification: f32,
}

impl GlyphSizes {
    fn new(em: f32) -> Self {
        // Rounding the mantissa leaves a number of sizes for each doubling.
        let round_up = |bit_count: u32| {
            let mask = (1 << (f32::MANTISSA_DIGITS - 1 - bit_count)) - 1;
            f32::from_bits((em.to_bits() + mask) & !mask)
        };
        if em <= MAX_DIRECT_SIZE {
            return Self { em, raster: round_up(6), magnification: 1.0 };
        }
        let raster = round_up(2).min(MAX_RASTER_SIZE);
        Self { em, raster, magnification: em / raster }
    }
}

impl Scene<'_> {
    /// Draws text in `font`, with the middle of its first line at the height of `position`.
    ///
    /// The style's size is the font's em, in units. The text is shaped, so kerning, ligatures and
    /// right-to-left scripts work. `\n` starts a new line. [`Font::measure`] gives its extent.
    pub fn font_text(&mut self, font: &Font, position: Vec2, text: impl Display, style: TextStyle) {
        let em = style.size * self.view().scale();
        if !(em > 0.0 && em.is_finite()) {
            return;
        }
        self.with_formatted_text(position, text, |scene, text| {
            font.with_layout(text, &style, |shaped| {
                scene.push_text_layout(shaped, position, &style, GlyphSizes::new(em))
            });
        });
    }

    fn push_text_layout(
        &mut self,
        shaped: TextLayout,
        position: Vec2,
        style: &TextStyle,
        sizes: GlyphSizes,
    ) {
        let em = sizes.em;
        let frame = self.begin_text(position, style, sizes.magnification != 1.0);
        let iter_lines = || {
            shaped.iter_lines(style.line_spacing).map(|(middle, line)| {
                (frame.anchor + vec2(-style.align.to_fraction() * line.width, middle) * em, line)
            })
        };
        for (left, line) in
            iter_lines().filter(|(_, line)| style.backdrop.opacity() > 0.0 && line.width > 0.0)
        {
            let size = vec2(line.width + 0.5, line.height * style.line_spacing) * em;
            let backdrop = Rect::centered(left + Vec2::X * 0.5 * line.width * em, size);
            self.push_text_quad(&frame, Quad::from(backdrop).color(style.backdrop));
        }
        let shadow = style.shadow_color().map(|color| ((em / 16.0).round().max(1.0), color));
        for (offset, color) in shadow.into_iter().chain([(0.0, style.color)]) {
            for (left, line) in iter_lines() {
                let mut origin = left + Vec2::Y * line.baseline_y * em + offset;
                if frame.is_snapped {
                    origin = snap_point(origin);
                }
                let glyphs = &shaped.glyphs[line.glyph_indices.clone()];
                let emoji_color =
                    if offset == 0.0 { Color::WHITE.alpha(color.opacity()) } else { color };
                let (baseline, colors) =
                    (Rect::new(origin, Vec2::X * line.width * em), [color, emoji_color]);
                if self.begin_unclipped_text(&frame, baseline, MAX_GLYPH_EMS * em) {
                    self.push_glyph_run::<false>(&frame, &shaped, glyphs, origin, sizes, colors);
                } else {
                    self.push_glyph_run::<true>(&frame, &shaped, glyphs, origin, sizes, colors);
                }
            }
        }
    }

    fn push_glyph_run<const IS_CLIPPED: bool>(
        &mut self,
        frame: &TextFrame,
        shaped: &TextLayout,
        glyphs: &[ShapedGlyph],
        origin: Vec2,
        sizes: GlyphSizes,
        [color, emoji_color]: [Color; 2],
    ) {
        let step_count = if sizes.raster <= MAX_SUBPIXEL_SIZE { SUBPIXEL_STEPS } else { 1.0 };
        let (step_mask, step_width) = (step_count as u32 - 1, 1.0 / step_count);
        for glyph in glyphs {
            let (mut position, mut subpixel_step) = (origin + glyph.position * sizes.em, 0);
            if IS_CLIPPED
                && !self.may_be_visible_in_text(
                    frame,
                    position,
                    Vec2::splat(MAX_GLYPH_EMS * sizes.em),
                )
            {
                continue;
            }
            if frame.is_snapped {
                let steps = snap_point(position * vec2(step_count, 1.0));
                subpixel_step = ((steps.x + ROUNDING_BIAS).to_bits() & step_mask) as u8;
                position = vec2((steps.x - f32::from(subpixel_step)) * step_width, steps.y);
            }
            let face = &shaped.faces[usize::from(glyph.face_index)];
            let key = GlyphKey {
                file_id: face.font.data.id(),
                size_bits: sizes.raster.to_bits(),
                glyph_id: glyph.id,
                subpixel_step,
            };
            // A reference on both paths, or the compiler passes each glyph through the stack.
            let cached = self.buffers.glyph_cache.get_recent(key);
            let Some(cached) = (if cached.is_some() { cached } else { self.load_glyph(face, key) })
            else {
                self.count_dropped_quad();
                continue;
            };
            if cached.size != Vec2::ZERO {
                let center = position + (cached.offset + 0.5 * cached.size) * sizes.magnification;
                let quad =
                    Quad::new(center, cached.size * sizes.magnification).with_glyph(cached.index);
                let quad = quad.color(if cached.is_colored { emoji_color } else { color });
                if IS_CLIPPED { self.push_text_quad(frame, quad) } else { self.append_quad(quad) }
            }
        }
    }

    #[cold]
    #[inline(never)]
    fn load_glyph(&mut self, face: &Face, key: GlyphKey) -> Option<&CachedGlyph> {
        let cache = &mut self.buffers.glyph_cache;
        if cache.mark_used(key).is_none() {
            let (size, offset_x) =
                (f32::from_bits(key.size_bits), f32::from(key.subpixel_step) / SUBPIXEL_STEPS);
            let bitmap = cache.rasterizer.rasterize_glyph(face, key.glyph_id, size, offset_x);
            cache.insert(key, bitmap)?;
        }
        cache.get_recent(key)
    }
}
