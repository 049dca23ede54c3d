//! Shaping, bidirectional ordering and line breaking, with a cache of the results.

use std::borrow::Cow;
use std::ops::Range;

use glam::{Vec2, vec2};
use icu_provider as _;
use parley::fontique::{Blob, Collection, CollectionOptions, FontInfoOverride};
use parley::{
    Alignment, FontContext, FontData, FontFamily, FontFamilyName, Layout, LayoutContext,
    OverflowWrap, PositionedLayoutItem, StyleProperty,
};
use rustc_hash::FxHashMap;

use super::digits::{DigitPairs, is_numeric_label, to_template_byte};

/// Text is laid out once at this size, and scaled to any other.
const REFERENCE_SIZE: f32 = 64.0;
/// The cache has two generations of about this many bytes of text each.
const GENERATION_BYTES: usize = 1 << 20;
const BYTES_PER_ENTRY: usize = 16;
/// Layout needs about 100 bytes of working memory for each byte, which a longer text does not keep.
const MAX_RETAINED_TEXT_BYTES: usize = 1 << 15;

#[derive(Clone, Copy)]
pub(super) struct ShapedGlyph {
    pub id: u16,
    pub face_index: u16,
    /// From the left end of the line's baseline.
    pub position: Vec2,
}

#[derive(Clone)]
pub(super) struct ShapedLine {
    pub glyph_indices: Range<usize>,
    /// Without trailing spaces.
    pub width: f32,
    pub height: f32,
    /// From the middle of the line.
    pub baseline_y: f32,
}

/// A font, and the instance of it if it is variable.
#[derive(Clone)]
pub(super) struct Face {
    pub font: FontData,
    pub coordinates: Vec<i16>,
}

/// All distances are in ems.
#[derive(Default)]
pub(super) struct ShapedText {
    pub lines: Vec<ShapedLine>,
    pub glyphs: Vec<ShapedGlyph>,
    pub faces: Vec<Face>,
}

/// A `ShapedText`, or the same with other digits.
#[derive(Clone, Copy)]
pub(super) struct TextLayout<'shaper> {
    pub lines: &'shaper [ShapedLine],
    pub glyphs: &'shaper [ShapedGlyph],
    pub faces: &'shaper [Face],
}

impl TextLayout<'_> {
    /// Each line, with the distance from the middle of the first line to its own.
    pub(super) fn iter_lines(&self, line_spacing: f32) -> impl Iterator<Item = (f32, &ShapedLine)> {
        let mut top = -0.5 * line_spacing * self.lines.first().map_or(0.0, |line| line.height);
        self.lines.iter().map(move |line| {
            top += line.height * line_spacing;
            (top - 0.5 * line.height * line_spacing, line)
        })
    }
}

pub(super) struct Shaper {
    engine: LayoutEngine,
    cache: LayoutCache,
    digit_pairs: DigitPairs,
    glyphs: Vec<ShapedGlyph>,
}

struct LayoutEngine {
    fonts: FontContext,
    context: LayoutContext<()>,
    layout: Layout<()>,
    families: Vec<FontFamilyName<'static>>,
}

#[derive(Default)]
struct LayoutCache {
    /// The newer generation first. A key is the wrap width's bytes, then the text's.
    generations: [FxHashMap<Box<[u8]>, ShapedText>; 2],
    generation_bytes: usize,
    key: Vec<u8>,
}

impl Shaper {
    pub(super) fn new(files: &[Blob<u8>]) -> Self {
        let mut collection = Collection::new(CollectionOptions::default());
        // A family for each file, so that two styles of one family stay in the given order.
        let mut register_file = |(index, file): (usize, &Blob<u8>)| {
            let name = index.to_string();
            let info = FontInfoOverride { family_name: Some(&name), ..Default::default() };
            let is_registered = !collection.register_fonts(file.clone(), Some(info)).is_empty();
            is_registered.then_some(FontFamilyName::Named(name.into()))
        };
        let families = files.iter().enumerate().filter_map(&mut register_file).collect();
        let fonts = FontContext { collection, source_cache: Default::default() };
        let engine =
            LayoutEngine { fonts, context: LayoutContext::new(), layout: Layout::new(), families };
        Self {
            engine,
            cache: LayoutCache::default(),
            digit_pairs: DigitPairs::default(),
            glyphs: Vec::new(),
        }
    }

    pub(super) fn has_families(&self) -> bool {
        !self.engine.families.is_empty()
    }

    pub(super) fn with_layout<T>(
        &mut self,
        text: &str,
        wrap_ems: Option<f32>,
        mut read: impl FnMut(TextLayout) -> T,
    ) -> T {
        let Self { engine, cache, digit_pairs, glyphs } = self;
        if wrap_ems.is_none() && is_numeric_label(text) {
            let result = cache.with_shaped_text(
                engine,
                text.bytes().map(to_template_byte),
                None,
                |engine, template| {
                    let width = digit_pairs.substitute_digits(text, template, glyphs, |pair| {
                        engine.lay_out_text(pair, None)
                    })?;
                    let lines = &[ShapedLine { width, ..template.lines[0].clone() }];
                    Some(read(TextLayout { lines, glyphs, faces: &template.faces }))
                },
            );
            if let Some(result) = result {
                return result;
            }
        }
        cache.with_shaped_text(
            engine,
            text.bytes(),
            wrap_ems,
            |_, ShapedText { lines, glyphs, faces }| read(TextLayout { lines, glyphs, faces }),
        )
    }
}

impl LayoutCache {
    /// `text` is UTF-8.
    #[inline]
    fn with_shaped_text<T>(
        &mut self,
        engine: &mut LayoutEngine,
        text: impl Iterator<Item = u8>,
        wrap_ems: Option<f32>,
        read: impl FnOnce(&mut LayoutEngine, &ShapedText) -> T,
    ) -> T {
        self.key.clear();
        self.key.extend(wrap_ems.unwrap_or(f32::INFINITY).to_ne_bytes());
        self.key.extend(text);
        if let Some(shaped) = self.generations[0].get(&self.key[..]) {
            return read(engine, shaped);
        }
        let (key, shaped) = self.generations[1].remove_entry(&self.key[..]).unwrap_or_else(|| {
            (
                self.key[..].into(),
                engine.lay_out_text(
                    &String::from_utf8_lossy(&self.key[size_of::<f32>()..]),
                    wrap_ems,
                ),
            )
        });
        if self.generation_bytes > GENERATION_BYTES {
            self.generations.swap(0, 1);
            self.generations[0].clear();
            self.generation_bytes = 0;
        }
        self.generation_bytes += key.len() + BYTES_PER_ENTRY;
        read(engine, self.generations[0].entry(key).or_insert(shaped))
    }
}

impl LayoutEngine {
    fn lay_out_text(&mut self, text: &str, wrap_ems: Option<f32>) -> ShapedText {
        let mut shaped =
            ShapedText { glyphs: Vec::with_capacity(text.len()), ..ShapedText::default() };
        // One paragraph at a time, so that each gets its own direction.
        for paragraph in text.lines() {
            let paragraph = &*replace_control_characters(paragraph);
            let mut builder = self.context.ranged_builder(&mut self.fonts, paragraph, 1.0, false);
            builder.push_default(StyleProperty::FontFamily(FontFamily::List(Cow::Borrowed(
                &self.families,
            ))));
            builder.push_default(StyleProperty::FontSize(REFERENCE_SIZE));
            builder.push_default(StyleProperty::OverflowWrap(OverflowWrap::Anywhere));
            builder.build_into(&mut self.layout, paragraph);
            // The tolerance lets text fit in exactly its measured width.
            self.layout.break_all_lines(wrap_ems.map(|ems| ems.max(0.0) * REFERENCE_SIZE + 0.01));
            self.layout.set_alignment(Alignment::Left, Default::default());
            append_lines(&self.layout, &mut shaped);
        }
        if text.len() > MAX_RETAINED_TEXT_BYTES {
            (self.context, self.layout) = (LayoutContext::new(), Layout::new());
        }
        shaped
    }
}

/// Fonts have no glyphs for these, so they would show as boxes.
fn replace_control_characters(text: &str) -> Cow<'_, str> {
    match text.contains(char::is_control) {
        true => text.replace('\t', "    ").replace(char::is_control, "").into(),
        false => text.into(),
    }
}

fn append_lines(layout: &Layout<()>, shaped: &mut ShapedText) {
    let mut top = 0.0;
    for line in layout.lines() {
        let (metrics, first_glyph) = (line.metrics(), shaped.glyphs.len());
        // Trailing spaces are at the left of a right-to-left line.
        let left = metrics.offset + if layout.is_rtl() { metrics.hanging_advance } else { 0.0 };
        for item in line.items() {
            let PositionedLayoutItem::GlyphRun(glyph_run) = item else { continue };
            let (font, coordinates) = (glyph_run.run().font(), glyph_run.run().normalized_coords());
            let face_index =
                shaped.faces.iter().position(|face| face.font == *font).unwrap_or_else(|| {
                    let coordinates =
                        coordinates.iter().map(|coordinate| coordinate.to_bits()).collect();
                    shaped.faces.push(Face { font: font.clone(), coordinates });
                    shaped.faces.len() - 1
                });
            shaped.glyphs.extend(glyph_run.positioned_glyphs().map(|glyph| ShapedGlyph {
                id: glyph.id as u16,
                face_index: face_index as u16,
                position: vec2(glyph.x - left, glyph.y - metrics.baseline) / REFERENCE_SIZE,
            }));
        }
        shaped.lines.push(ShapedLine {
            glyph_indices: first_glyph..shaped.glyphs.len(),
            width: (metrics.advance - metrics.hanging_advance) / REFERENCE_SIZE,
            height: metrics.line_height / REFERENCE_SIZE,
            baseline_y: (metrics.baseline - top - 0.5 * metrics.line_height) / REFERENCE_SIZE,
        });
        top += metrics.line_height;
    }
}
