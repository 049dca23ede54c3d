//! Turning a glyph into texels.

use glam::{UVec2, Vec2, uvec2, vec2};
use swash::FontRef;
use swash::scale::image::Content;
use swash::scale::{Render, ScaleContext, Source, StrikeWith};

use super::glyph_cache::GlyphBitmap;
use super::shaper::Face;
use crate::scene::{Atlas, Color};

/// A transparent border, which lets a resampled glyph fade out inside its quad.
const PADDING: u32 = 1;
const MAX_GLYPH_SIDE: u32 = Atlas::SIDE - 2 * PADDING;

#[derive(Default)]
pub(super) struct Rasterizer(ScaleContext);

impl Rasterizer {
    /// The bitmap is empty for a space, or a glyph that the font cannot draw.
    pub(super) fn rasterize_glyph(
        &mut self,
        face: &Face,
        glyph_id: u16,
        size: f32,
        offset_x: f32,
    ) -> GlyphBitmap {
        let empty = GlyphBitmap {
            offset: Vec2::ZERO,
            size: UVec2::ZERO,
            texels: Vec::new(),
            is_colored: false,
        };
        self.try_rasterize_glyph(face, glyph_id, size, offset_x).unwrap_or(empty)
    }

    fn try_rasterize_glyph(
        &mut self,
        face: &Face,
        glyph_id: u16,
        size: f32,
        offset_x: f32,
    ) -> Option<GlyphBitmap> {
        let font = FontRef::from_index(face.font.data.data(), face.font.index as usize)?;
        let builder = self.0.builder_with_id(font, [face.font.data.id(), face.font.index.into()]);
        let mut scaler = builder.size(size).normalized_coords(&face.coordinates).build();
        // A damaged outline could otherwise ask for gigabytes.
        let bounds = scaler.scale_outline(glyph_id).map(|outline| outline.bounds());
        if bounds.is_some_and(|bounds| bounds.width().max(bounds.height()) > MAX_GLYPH_SIDE as f32)
        {
            return None;
        }
        let sources =
            [Source::ColorOutline(0), Source::ColorBitmap(StrikeWith::BestFit), Source::Outline];
        let image = Render::new(&sources)
            .offset(swash::zeno::Vector::new(offset_x, 0.0))
            .render(&mut scaler, glyph_id)?;
        let inner_size = uvec2(image.placement.width, image.placement.height);
        if inner_size.min_element() == 0 || inner_size.max_element() > MAX_GLYPH_SIDE {
            return None;
        }

        let (size, is_colored) = (inner_size + 2 * PADDING, image.content == Content::Color);
        let mut texels = vec![Color::TRANSPARENT; size.element_product() as usize];
        let source_rows =
            image.data.chunks_exact(inner_size.x as usize * if is_colored { 4 } else { 1 });
        for (row, source) in
            texels.chunks_exact_mut(size.x as usize).skip(PADDING as usize).zip(source_rows)
        {
            let row = row[PADDING as usize..].iter_mut();
            if is_colored {
                let is_premultiplied = matches!(image.source, Source::ColorOutline(_));
                for (texel, &[red, green, blue, alpha]) in row.zip(source.as_chunks().0) {
                    let color = Color::rgba(red, green, blue, alpha);
                    *texel = if is_premultiplied { color } else { color.to_premultiplied() };
                }
            } else {
                row.zip(source)
                    .for_each(|(texel, &alpha)| *texel = Color::rgba(alpha, alpha, alpha, alpha));
            }
        }
        let offset =
            vec2(image.placement.left as f32, -image.placement.top as f32) - PADDING as f32;
        Some(GlyphBitmap { offset, size, texels, is_colored })
    }
}
