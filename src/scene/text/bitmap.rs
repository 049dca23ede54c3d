//! The built-in 8x8 font.

use std::fmt::Display;

use glam::{Vec2, vec2};
use unicode_normalization::UnicodeNormalization;
use unicode_segmentation::UnicodeSegmentation;

use super::TextStyle;
use super::placement::TextFrame;
use crate::scene::atlas::builtin::{self, GLYPH_SIDE};
use crate::scene::{Color, Quad, Rect, Scene, View};

/// From one line to the next, in texels.
const LINE_PITCH: f32 = 12.0;

impl Scene<'_> {
    /// Draws text in the bitmap font, with the middle of its first line at the height of `position`.
    ///
    /// The font covers Latin-1 and `←→↑↓♥`; any other character shows as a crossed box. `\n` starts
    /// a new line. Pass `format_args!` to format without allocating.
    pub fn text(&mut self, position: Vec2, text: impl Display, style: TextStyle) {
        self.with_formatted_text(position, text, |scene, text| {
            reduce_to_glyphs(text);
            let texel = scene.view().compute_texel_pixels(style.size);
            let side = texel * GLYPH_SIDE as f32;
            let frame = scene.begin_text(position, &style, false);
            let mut anchor = frame.anchor;
            for line in wrap_lines(text, scene.view().count_columns(&style)) {
                let width = line.chars().count() as f32 * side;
                let corner = anchor - vec2(style.align.to_fraction() * width, side * 0.5);
                let corner = if frame.is_snapped { (corner + 0.5).floor() } else { corner };
                if style.backdrop.opacity() > 0.0 && width > 0.0 {
                    let margin = texel * (LINE_PITCH - GLYPH_SIDE as f32) / 2.0;
                    let backdrop = Rect::new(corner, vec2(width, side)).grown(margin);
                    scene.push_text_quad(&frame, Quad::from(backdrop).color(style.backdrop));
                }
                if let Some(shadow_color) = style.shadow_color() {
                    scene.push_bitmap_glyphs(&frame, corner + texel, side, line, shadow_color);
                }
                scene.push_bitmap_glyphs(&frame, corner, side, line, style.color);
                anchor.y += texel * LINE_PITCH * style.line_spacing;
            }
        });
    }

    /// The width and height, in units, of what [`text`](Self::text) would draw under the current view.
    pub fn measure_text(&self, text: impl Display, style: TextStyle) -> Vec2 {
        self.view().measure_text(text, style)
    }

    /// The side, in units, at which a bitmap glyph of `size` is really drawn under the current view.
    pub fn glyph_size(&self, size: f32) -> f32 {
        self.view().compute_glyph_size(size)
    }

    fn push_bitmap_glyphs(
        &mut self,
        frame: &TextFrame,
        corner: Vec2,
        side: f32,
        line: &str,
        color: Color,
    ) {
        let mut quad = Quad::new(corner + side * 0.5, Vec2::splat(side)).color(color);
        let centers = Rect::new(quad.center, Vec2::X * (line.chars().count() as f32 - 1.0) * side);
        let is_unclipped = self.begin_unclipped_text(frame, centers, 0.5 * side);
        for character in line.chars() {
            if !character.is_whitespace() {
                let glyph = quad.sprite(builtin::get_glyph_sprite(character));
                if is_unclipped {
                    self.append_quad(glyph)
                } else {
                    self.push_text_quad(frame, glyph)
                }
            }
            quad.center.x += side;
        }
    }
}

impl View {
    /// The width and height, in units, of what [`Scene::text`] would draw under this view.
    pub fn measure_text(self, text: impl Display, style: TextStyle) -> Vec2 {
        let mut text = text.to_string();
        reduce_to_glyphs(&mut text);
        let lengths =
            wrap_lines(&text, self.count_columns(&style)).map(|line| line.chars().count());
        let (column_count, row_count) =
            lengths.fold((0, 0), |(columns, rows), length| (length.max(columns), rows + 1));
        let row_pitch = LINE_PITCH / GLYPH_SIDE as f32 * style.line_spacing;
        let height = if row_count == 0 { 0.0 } else { 1.0 + (row_count - 1) as f32 * row_pitch };
        vec2(column_count as f32, height) * self.compute_glyph_size(style.size)
    }

    fn compute_texel_pixels(self, size: f32) -> f32 {
        ((size * self.scale() + 1.0) / GLYPH_SIDE as f32).floor().max(1.0)
    }

    fn compute_glyph_size(self, size: f32) -> f32 {
        self.compute_texel_pixels(size) * GLYPH_SIDE as f32 / self.scale()
    }

    fn count_columns(self, style: &TextStyle) -> usize {
        style.wrap_width.map_or(usize::MAX, |width| {
            ((width / self.compute_glyph_size(style.size) + 1e-3) as usize).max(1)
        })
    }
}

/// Leaves one character for each glyph: accents are composed, and invisible characters removed.
fn reduce_to_glyphs(text: &mut String) {
    if text.chars().all(|character| character.is_ascii() || builtin::has_glyph(character)) {
        return;
    }
    let is_invisible = |character: &char| matches!(character, '\u{61C}' | '\u{200B}'..='\u{200F}' | '\u{202A}'..='\u{202E}' | '\u{2060}'..='\u{206F}' | '\u{FE00}'..='\u{FE0F}' | '\u{FEFF}');
    let to_glyph = |grapheme: &str| {
        if grapheme == "\r\n" {
            Some('\n')
        } else {
            grapheme.nfc().find(|character| !is_invisible(character))
        }
    };
    *text = text.graphemes(true).filter_map(to_glyph).collect();
}

/// The lines of `text`, broken to `column_count` characters, at a space where there is one.
fn wrap_lines(text: &str, column_count: usize) -> impl Iterator<Item = &str> {
    text.lines().flat_map(move |line| {
        let mut remaining = Some(line);
        std::iter::from_fn(move || {
            let line = remaining.take()?;
            let overflow = (line.len() > column_count)
                .then(|| line.char_indices().nth(column_count))
                .flatten();
            let Some((limit, character)) = overflow else { return Some(line) };
            let last_space = if character == ' ' { Some(limit) } else { line[..limit].rfind(' ') };
            let end =
                last_space.filter(|&end| !line[..end].trim_start().is_empty()).unwrap_or(limit);
            remaining = Some(line[end..].trim_start_matches(' ')).filter(|rest| !rest.is_empty());
            Some(line[..end].trim_end_matches(' '))
        })
    })
}
