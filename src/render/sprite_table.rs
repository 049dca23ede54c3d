//! The texture that tells the shader where each sprite, glyph and mip level is.

use std::collections::BTreeSet;

use glam::{UVec2, uvec2};

use super::texture::create_data_texture;
use super::uploader::{ResourceUploads, TextureRect};
use crate::scene::{DataTexel, Filter};

/// The table is blocks of this many entries: sprites, two of glyphs, then one for each mip level.
const BLOCK_LEN: usize = 32_768;
const LAST_GLYPH_BLOCK: usize = 2;
const WIDTH: usize = 256;

#[derive(Clone, Copy)]
pub(super) enum TableKey {
    Sprite { id: usize, level: usize },
    Glyph(u16),
}

impl TableKey {
    fn to_index(self) -> usize {
        match self {
            Self::Sprite { id, level: 0 } => id,
            Self::Sprite { id, level } => (LAST_GLYPH_BLOCK + level) * BLOCK_LEN + id,
            Self::Glyph(index) => BLOCK_LEN + usize::from(index),
        }
    }
}

/// The default has no texels, and draws nothing.
#[derive(Clone, Copy, Default)]
pub(super) struct TableEntry {
    pub layer: u32,
    pub corner: UVec2,
    pub size: UVec2,
    pub filter: Filter,
    pub max_level: usize,
}

#[derive(Default)]
pub(super) struct SpriteTable {
    entries: Vec<DataTexel>,
    dirty_rows: BTreeSet<usize>,
    /// Every row that was ever set, which a new texture needs.
    used_rows: BTreeSet<usize>,
    texture: Option<wgpu::Texture>,
}

impl SpriteTable {
    pub(super) fn set(
        &mut self,
        key: TableKey,
        TableEntry { layer, corner, size, filter, max_level }: TableEntry,
    ) {
        let (index, pack) = (key.to_index(), |pair: UVec2| pair.x | pair.y << 16);
        self.entries
            .resize(self.entries.len().max((index + 1).next_multiple_of(BLOCK_LEN)), [0; 4]);
        self.entries[index] =
            [pack(corner), pack(size), layer, filter as u32 | (max_level as u32) << 8];
        self.dirty_rows.insert(index / WIDTH);
    }

    pub(super) fn texture(&self) -> Option<&wgpu::Texture> {
        self.texture.as_ref()
    }

    /// Returns whether the texture was replaced.
    pub(super) fn upload_changes(&mut self, uploads: &mut ResourceUploads) -> bool {
        if self.dirty_rows.is_empty() {
            return false;
        }
        let (uploader, encoder) = uploads.begin_recording();
        let row_count = (self.entries.len() / WIDTH) as u32;
        self.used_rows.extend(&self.dirty_rows);
        let is_replaced = self.texture.as_ref().is_none_or(|texture| texture.height() < row_count);
        if is_replaced {
            self.texture = None;
            self.dirty_rows.clone_from(&self.used_rows);
        }
        let texture = self.texture.get_or_insert_with(|| {
            create_data_texture(&uploader.device, uvec2(WIDTH as u32, row_count))
        });
        for row in std::mem::take(&mut self.dirty_rows) {
            let target = TextureRect {
                texture,
                layer: 0,
                corner: uvec2(0, row as u32),
                size: uvec2(WIDTH as u32, 1),
            };
            let bytes = bytemuck::cast_slice(&self.entries[row * WIDTH..][..WIDTH]);
            uploader.write_texture(encoder, target, |_, mut memory| memory.copy_from_slice(bytes));
        }
        is_replaced
    }
}
