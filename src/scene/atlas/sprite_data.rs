//! A sprite's texels, its mip levels, and the history that lets a renderer upload only changes.

use std::collections::VecDeque;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering};

use glam::{UVec2, uvec2};

use super::{Filter, Image, OpacityMap, PageAllocator, Region};
use crate::scene::Color;

/// From this side on a sprite has no border, so that power-of-two images fill their pages.
const MIN_BORDERLESS_SIDE: u32 = 512;
/// A renderer that is more edits behind than this uploads the whole sprite.
const MAX_EDIT_HISTORY: usize = 64;

/// A number that is unique in this process, and never 0.
pub(crate) fn next_version() -> u64 {
    static NEXT: AtomicU64 = AtomicU64::new(1);
    NEXT.fetch_add(1, Ordering::Relaxed)
}

/// Excludes its `max` column and row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct TexelRect {
    pub min: UVec2,
    pub max: UVec2,
}

impl TexelRect {
    pub(crate) fn sized(size: UVec2) -> Self {
        Self { min: UVec2::ZERO, max: size }
    }

    /// The texels of a mip level that depend on this rectangle of level 0.
    pub(crate) fn at_level(self, level: usize) -> Self {
        Self { min: self.min >> level as u32, max: (self.max + ((1 << level) - 1)) >> level as u32 }
    }
}

#[derive(Clone)]
pub(crate) struct MipLevel {
    pub region: Region,
    /// Premultiplied, without the border.
    pub texels: Vec<Color>,
}

#[derive(Clone, Copy)]
struct Edit {
    previous_version: u64,
    rect: TexelRect,
}

#[derive(Clone)]
pub(crate) struct SpriteData {
    /// Each level is a region of its own, so no level bleeds into another sprite.
    pub levels: Vec<MipLevel>,
    pub filter: Filter,
    /// Its content is only on the GPU.
    pub(super) is_render_target: bool,
    /// Built when culling first needs it.
    opacity_map: OnceLock<Option<OpacityMap>>,
    pub version: u64,
    edits: VecDeque<Edit>,
}

impl SpriteData {
    pub(super) fn allocate(image: &Image, pages: &mut PageAllocator) -> Option<Self> {
        let (size, filter) = (image.size(), image.filter());
        let border =
            u32::from(filter == Filter::Nearest && size.max_element() < MIN_BORDERLESS_SIDE);
        let mut data = Self::allocate_levels(size, filter, count_levels(image), border, pages)?;

        data.write(UVec2::ZERO, image);
        data.edits.clear();
        Some(data)
    }

    /// The GPU writes only level 0, and not the border.
    pub(super) fn allocate_render_target(
        size: UVec2,
        filter: Filter,
        pages: &mut PageAllocator,
    ) -> Option<Self> {
        Some(Self { is_render_target: true, ..Self::allocate_levels(size, filter, 1, 0, pages)? })
    }

    fn allocate_levels(
        size: UVec2,
        filter: Filter,
        level_count: usize,
        border: u32,
        pages: &mut PageAllocator,
    ) -> Option<Self> {
        let mut data = Self {
            levels: Vec::new(),
            filter,
            is_render_target: false,
            opacity_map: OnceLock::new(),
            version: next_version(),
            edits: VecDeque::new(),
        };
        for level in 0..level_count {
            let size = TexelRect::sized(size).at_level(level).max;
            let Some(region) = pages.allocate(size, border) else {
                data.free_regions(pages);
                return None;
            };
            data.levels.push(MipLevel {
                region,
                texels: vec![Color::TRANSPARENT; size.element_product() as usize],
            });
        }
        Some(data)
    }

    pub(super) fn free_regions(&self, pages: &mut PageAllocator) {
        self.levels.iter().for_each(|level| pages.free(level.region));
    }

    pub(crate) fn size(&self) -> UVec2 {
        self.levels[0].region.size
    }

    /// Whether `image` would get the same regions.
    pub(super) fn can_hold(&self, image: &Image) -> bool {
        (self.size(), self.filter, self.levels.len())
            == (image.size(), image.filter(), count_levels(image))
    }

    /// Whether the shader must clamp to the region, which the basic one does not.
    pub(super) fn needs_clamping(&self) -> bool {
        self.levels[0].region.border == 0
    }

    /// `None` for a sprite that cannot hide anything, or whose pixels the CPU cannot predict.
    #[inline]
    pub(in crate::scene) fn get_opacity_map(&self) -> Option<&OpacityMap> {
        // Filtered sprites, render targets and large images are those without a border.
        let create_map = || OpacityMap::new(self.size(), &self.levels[0].texels);
        self.opacity_map
            .get_or_init(|| (!self.needs_clamping()).then(create_map).flatten())
            .as_ref()
    }

    /// `image` must lie within the sprite, and not be empty.
    pub(super) fn write(&mut self, corner: UVec2, image: &Image) {
        let width = self.size().x as usize;
        let rows = self.levels[0].texels.chunks_exact_mut(width).skip(corner.y as usize);
        for (row, source) in rows.zip(image.pixels().chunks_exact(image.size().x as usize)) {
            row[corner.x as usize..]
                .iter_mut()
                .zip(source)
                .for_each(|(texel, color)| *texel = color.to_premultiplied());
        }
        self.opacity_map.take();
        let rect = TexelRect { min: corner, max: corner + image.size() };
        for level in 1..self.levels.len() {
            let (finer, coarser) = self.levels.split_at_mut(level);
            downsample(&finer[level - 1], &mut coarser[0], rect.at_level(level));
        }
        if self.edits.len() == MAX_EDIT_HISTORY {
            self.edits.pop_front();
        }
        let previous_version = std::mem::replace(&mut self.version, next_version());
        self.edits.push_back(Edit { previous_version, rect });
    }

    /// The rectangles that changed since `version`, or `None` if the history does not include it.
    pub(crate) fn find_edits_since(
        &self,
        version: u64,
    ) -> Option<impl Iterator<Item = TexelRect> + Clone> {
        let first = self.edits.iter().position(|edit| edit.previous_version == version)?;
        Some(self.edits.range(first..).map(|edit| edit.rect))
    }
}

fn count_levels(image: &Image) -> usize {
    match image.filter() {
        Filter::Nearest => 1,
        Filter::Linear | Filter::Sharp => {
            image.size().max_element().next_power_of_two().bit_width() as usize
        }
    }
}

/// A 2x2 box filter. The last column or row of an odd size counts twice.
fn downsample(finer: &MipLevel, coarser: &mut MipLevel, rect: TexelRect) {
    let finer_size = finer.region.size;
    for y in rect.min.y..rect.max.y {
        for x in rect.min.x..rect.max.x {
            let sources = [uvec2(0, 0), uvec2(1, 0), uvec2(0, 1), uvec2(1, 1)].map(|offset| {
                let source = (2 * uvec2(x, y) + offset).min(finer_size - 1);
                finer.texels[(source.y * finer_size.x + source.x) as usize].to_array()
            });
            let sums = [0, 1, 2, 3].map(|channel| {
                sources.iter().map(|source| u16::from(source[channel])).sum::<u16>()
            });
            let [red, green, blue, alpha] = sums.map(|sum| ((sum + 2) / 4) as u8);
            coarser.texels[(y * coarser.region.size.x + x) as usize] =
                Color::rgba(red, green, blue, alpha);
        }
    }
}
