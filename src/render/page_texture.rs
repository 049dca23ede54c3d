//! The texture array that holds the pages of the atlas and of the glyph cache.

use std::collections::HashMap;

use glam::{UVec2, uvec2};

use super::texture::describe_texture;
use super::uploader::{ResourceUploads, TextureRect};
use crate::scene::{PageSize, Region};

pub(super) const PAGE_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum PageOwner {
    Atlas,
    GlyphCache,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct PageId {
    pub owner: PageOwner,
    pub index: usize,
}

#[derive(Clone, Copy, PartialEq)]
struct PageSlot {
    layer: u32,
    corner: UVec2,
    size: PageSize,
}

/// A layer is one page. Once any page is large, a layer is that page or four standard ones.
pub(super) struct PageTexture {
    pub texture: wgpu::Texture,
    slots: HashMap<PageId, PageSlot>,
}

impl PageTexture {
    pub(super) fn new(device: &wgpu::Device, pages: &[(PageId, PageSize)]) -> Self {
        let side = pages.iter().map(|(_, size)| size.side()).max().unwrap_or(1);
        let (mut slots, mut layer_count, mut free_slots) = (HashMap::new(), 0, Vec::new());
        for &(id, size) in pages {
            let slot = free_slots.pop_if(|_| size == PageSize::Standard).unwrap_or_else(|| {
                let slot = PageSlot { layer: layer_count, corner: UVec2::ZERO, size };
                layer_count += 1;
                if size.side() < side {
                    free_slots.extend(
                        [uvec2(1, 1), uvec2(0, 1), uvec2(1, 0)]
                            .map(|cell| PageSlot { corner: cell * size.side(), ..slot }),
                    );
                }
                slot
            });
            slots.insert(id, slot);
        }
        let usage = wgpu::TextureUsages::TEXTURE_BINDING
            | wgpu::TextureUsages::COPY_DST
            | wgpu::TextureUsages::COPY_SRC;
        let mut descriptor = describe_texture(UVec2::splat(side), PAGE_FORMAT, usage);
        descriptor.size.depth_or_array_layers = layer_count;
        // GL would otherwise guess from the number of layers that it is a plain texture or a cube map.
        descriptor.texture_binding_view_dimension = Some(wgpu::TextureViewDimension::D2Array);
        Self { texture: device.create_texture(&descriptor), slots }
    }

    pub(super) fn has_page(&self, id: PageId, size: PageSize) -> bool {
        self.slots.get(&id).is_some_and(|slot| slot.size == size)
    }

    /// Copies on the GPU each page that both have, since render targets exist nowhere else.
    pub(super) fn copy_pages_from(&self, old: &Self, uploads: &mut ResourceUploads) {
        let (_, encoder) = uploads.begin_recording();
        for (id, old_slot) in &old.slots {
            if let Some(slot) = self.slots.get(id).filter(|slot| slot.size == old_slot.size) {
                let size = UVec2::splat(slot.size.side());
                let source = TextureRect {
                    texture: &old.texture,
                    layer: old_slot.layer,
                    corner: old_slot.corner,
                    size,
                };
                let target = TextureRect {
                    texture: &self.texture,
                    layer: slot.layer,
                    corner: slot.corner,
                    size,
                };
                encoder.copy_texture_to_texture(
                    source.to_copy_info(),
                    target.to_copy_info(),
                    target.to_extent(),
                );
            }
        }
    }

    /// The texels of `region`, inside its border. `None` if the device cannot hold its page.
    pub(super) fn locate_region(
        &self,
        owner: PageOwner,
        region: Region,
    ) -> Option<TextureRect<'_>> {
        let slot = self.slots.get(&PageId { owner, index: region.page_index })?;
        Some(TextureRect {
            texture: &self.texture,
            layer: slot.layer,
            corner: slot.corner + region.corner,
            size: region.size,
        })
    }
}
