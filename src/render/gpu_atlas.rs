//! Keeps the device's copy of the atlas and the glyph cache up to date, uploading only changes.

use glam::UVec2;

use super::page_texture::{PageId, PageOwner, PageTexture};
use super::sprite_table::{SpriteTable, TableEntry, TableKey};
use super::uploader::{ResourceUploads, TextureRect};
use crate::scene::{
    Atlas, Color, Filter, GlyphCache, PageSize, Region, RenderTarget, SpriteData, TexelRect,
    next_version,
};

#[derive(Default)]
pub(super) struct GpuAtlas {
    pages: Option<PageTexture>,
    table: SpriteTable,
    atlas_identity: u64,
    atlas_version: u64,
    /// By sprite id: the version on the device, or 0.
    sprite_versions: Vec<u64>,
    /// By glyph index, to rewrite the table when the pages move.
    glyph_regions: Vec<Option<Region>>,
    /// Changes when a texture is replaced, and so bind groups must be.
    generation: u64,
}

/// The textures that a scene binds.
pub(super) struct AtlasBindings<'atlas> {
    pub pages: &'atlas wgpu::Texture,
    pub table: &'atlas wgpu::Texture,
    pub generation: u64,
}

impl GpuAtlas {
    pub(super) fn get_bindings(&self) -> Option<AtlasBindings<'_>> {
        Some(AtlasBindings {
            pages: &self.pages.as_ref()?.texture,
            table: self.table.texture()?,
            generation: self.generation,
        })
    }

    pub(super) fn is_current(&self, atlas: &Atlas) -> bool {
        atlas.version() == self.atlas_version
    }

    /// Whether the device has the sprite of `target`, unchanged since it was added.
    pub(super) fn has_target(&self, target: RenderTarget) -> bool {
        self.sprite_versions.get(target.sprite().0 as usize) == Some(&target.version)
    }

    pub(super) fn locate_target(
        &self,
        atlas: &Atlas,
        target: RenderTarget,
    ) -> Option<TextureRect<'_>> {
        let data =
            atlas.get_data(target.sprite().0 as usize).filter(|_| self.has_target(target))?;
        self.pages.as_ref()?.locate_region(PageOwner::Atlas, data.levels[0].region)
    }

    pub(super) fn upload_changes(
        &mut self,
        device: &wgpu::Device,
        atlas: &Atlas,
        glyphs: &mut GlyphCache,
        uploads: &mut ResourceUploads,
    ) {
        let is_atlas_changed = !self.is_current(atlas);
        if !is_atlas_changed && !glyphs.has_uploads() {
            return;
        }
        // Another atlas gets new textures, since prepared scenes may still draw from the old ones.
        let is_other_atlas = is_atlas_changed && atlas.identity() != self.atlas_identity;
        let is_relocated = self.update_pages(device, atlas, glyphs, is_other_atlas, uploads);
        let Some(pages) = &self.pages else { return };
        if is_relocated {
            self.table = SpriteTable::default();
            for (index, region) in (0..=u16::MAX).zip(&self.glyph_regions) {
                region.iter().for_each(|&region| {
                    self.table.set(TableKey::Glyph(index), create_glyph_entry(pages, region))
                });
            }
        }
        if is_atlas_changed || is_relocated {
            self.sprite_versions.resize(self.sprite_versions.len().max(atlas.id_count()), 0);
            for (id, uploaded_version) in self.sprite_versions.iter_mut().enumerate() {
                let data = atlas.get_data(id);
                let old_version =
                    std::mem::replace(uploaded_version, data.map_or(0, |data| data.version));
                let is_changed = old_version != *uploaded_version;
                let is_edited_in_place = is_changed
                    && data.is_some_and(|data| upload_sprite(pages, data, old_version, uploads));
                if is_relocated || (is_changed && !is_edited_in_place) {
                    write_sprite_entries(&mut self.table, pages, id, data);
                }
            }
            (self.atlas_identity, self.atlas_version) = (atlas.identity(), atlas.version());
        }
        for glyph in glyphs.drain_uploads() {
            let index = usize::from(glyph.index);
            self.glyph_regions.resize(self.glyph_regions.len().max(index + 1), None);
            self.glyph_regions[index] = Some(glyph.region);
            upload_texels(
                pages,
                PageOwner::GlyphCache,
                glyph.region,
                &glyph.texels,
                TexelRect::sized(glyph.region.size),
                uploads,
            );
            self.table.set(TableKey::Glyph(glyph.index), create_glyph_entry(pages, glyph.region));
        }
        if self.table.upload_changes(uploads) {
            self.generation = next_version();
        }
    }

    /// Replaces the texture array if it lacks a page or `is_forced`. Returns whether it did.
    fn update_pages(
        &mut self,
        device: &wgpu::Device,
        atlas: &Atlas,
        glyphs: &GlyphCache,
        is_forced: bool,
        uploads: &mut ResourceUploads,
    ) -> bool {
        let identify =
            |owner| move |(index, size): (usize, PageSize)| (PageId { owner, index }, size);
        let atlas_pages = atlas.list_pages().map(identify(PageOwner::Atlas));
        let glyph_pages = glyphs.list_pages().map(identify(PageOwner::GlyphCache));
        let max_side = device.limits().max_texture_dimension_2d;
        let pages: Vec<_> =
            atlas_pages.chain(glyph_pages).filter(|(_, size)| size.side() <= max_side).collect();
        let is_complete = self
            .pages
            .as_ref()
            .is_some_and(|old| pages.iter().all(|&(id, size)| old.has_page(id, size)));
        if is_complete && !is_forced {
            return false;
        }
        let texture = PageTexture::new(device, &pages);
        self.pages.iter().for_each(|old| texture.copy_pages_from(old, uploads));
        self.pages = Some(texture);
        true
    }
}

/// Returns whether only edits were uploaded, which leave the sprite's regions as they were.
fn upload_sprite(
    pages: &PageTexture,
    data: &SpriteData,
    old_version: u64,
    uploads: &mut ResourceUploads,
) -> bool {
    let mut upload_rect = |rect: TexelRect| {
        for (index, level) in data.levels.iter().enumerate() {
            upload_texels(
                pages,
                PageOwner::Atlas,
                level.region,
                &level.texels,
                rect.at_level(index),
                uploads,
            );
        }
    };
    let edits = data.find_edits_since(old_version);
    let count_texels = |rect: TexelRect| u64::from((rect.max - rect.min).element_product());
    match edits.clone().filter(|edits| {
        edits.clone().map(count_texels).sum::<u64>() < data.size().element_product().into()
    }) {
        Some(edits) => edits.for_each(upload_rect),
        None => upload_rect(TexelRect::sized(data.size())),
    }
    edits.is_some()
}

/// Uploads `rect` of a region, and the part of the border that touches it.
fn upload_texels(
    pages: &PageTexture,
    owner: PageOwner,
    region: Region,
    texels: &[Color],
    rect: TexelRect,
    uploads: &mut ResourceUploads,
) {
    let Some(target) = pages.locate_region(owner, region) else { return };
    let border = UVec2::splat(region.border);
    let before = UVec2::select(rect.min.cmpeq(UVec2::ZERO), border, UVec2::ZERO);
    let after = UVec2::select(rect.max.cmpeq(region.size), border, UVec2::ZERO);
    let target = TextureRect {
        corner: target.corner + rect.min - before,
        size: rect.max - rect.min + before + after,
        ..target
    };
    let (uploader, encoder) = uploads.begin_recording();
    uploader.write_texture(encoder, target, |row_index, mut memory| {
        let y = (rect.min.y + row_index.saturating_sub(before.y)).min(rect.max.y - 1);
        let row = &texels[(y * region.size.x) as usize..][rect.min.x as usize..rect.max.x as usize];
        let mut offset = 0;
        for part in [&row[..before.x as usize], row, &row[row.len() - after.x as usize..]] {
            let bytes: &[u8] = bytemuck::cast_slice(part);
            memory.slice(offset..offset + bytes.len()).copy_from_slice(bytes);
            offset += bytes.len();
        }
    });
}

fn create_entry(
    pages: &PageTexture,
    owner: PageOwner,
    region: Region,
    filter: Filter,
    max_level: usize,
) -> TableEntry {
    pages.locate_region(owner, region).map_or_default(
        |TextureRect { layer, corner, size, .. }| TableEntry {
            layer,
            corner,
            size,
            filter,
            max_level,
        },
    )
}

fn create_glyph_entry(pages: &PageTexture, region: Region) -> TableEntry {
    create_entry(pages, PageOwner::GlyphCache, region, Filter::Linear, 0)
}

fn write_sprite_entries(
    table: &mut SpriteTable,
    pages: &PageTexture,
    id: usize,
    data: Option<&SpriteData>,
) {
    let Some(data) = data else {
        return table.set(TableKey::Sprite { id, level: 0 }, TableEntry::default());
    };
    for (level, mip_level) in data.levels.iter().enumerate() {
        let entry = create_entry(
            pages,
            PageOwner::Atlas,
            mip_level.region,
            data.filter,
            data.levels.len() - 1,
        );
        table.set(TableKey::Sprite { id, level }, entry);
    }
}
