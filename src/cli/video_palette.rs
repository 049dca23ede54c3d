//! The 255 colours of a compact video.

use color_quant::NeuQuant;

use crate::{Color, Image};

pub(super) const TRANSPARENT_INDEX: u8 = u8::MAX;
/// NeuQuant learns from one pixel in this many.
const SAMPLE_INTERVAL: i32 = 3;
/// The high bits of each channel that select a cached index.
const CACHE_BITS: u32 = 6;

pub(super) struct VideoPalette {
    quantizer: NeuQuant,
    /// `TRANSPARENT_INDEX` where it has not been computed.
    cached_indices: Vec<u8>,
}

impl VideoPalette {
    /// Suits `first_frame`, and spares some entries for the colours that later frames add.
    pub(super) fn new(first_frame: &Image) -> Self {
        let create_generic_color = |index: usize| {
            let lightness = 0.08 + 0.92 * (index % 13) as f32 / 12.0;
            Color::hsl((index % 24 * 15) as f32, [0.9, 0.9, 0.9, 0.45, 0.0][index % 5], lightness)
        };
        let generic_colors = (0..first_frame.pixels().len() / 2 + 10_000).map(create_generic_color);
        let samples: Vec<Color> =
            first_frame.pixels().iter().copied().chain(generic_colors).collect();
        Self {
            quantizer: NeuQuant::new(
                SAMPLE_INTERVAL,
                TRANSPARENT_INDEX.into(),
                bytemuck::cast_slice(&samples),
            ),
            cached_indices: vec![TRANSPARENT_INDEX; 1 << (3 * CACHE_BITS)],
        }
    }

    /// The contents of a PNG's palette chunk, whose last entry is the transparent one.
    pub(super) fn to_rgb_bytes(&self) -> Vec<u8> {
        self.quantizer.color_map_rgb().into_iter().chain([0; 3]).collect()
    }

    pub(super) fn find_index(&mut self, color: Color) -> u8 {
        if color == Color::TRANSPARENT {
            return TRANSPARENT_INDEX;
        }
        let bytes = color.to_array();
        let key = bytes[..3]
            .iter()
            .fold(0, |key, &channel| key << CACHE_BITS | usize::from(channel >> (8 - CACHE_BITS)));
        let index = &mut self.cached_indices[key];
        if *index == TRANSPARENT_INDEX {
            *index = self.quantizer.index_of(&bytes) as u8;
        }
        *index
    }
}
