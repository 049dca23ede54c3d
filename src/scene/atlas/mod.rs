//! The images that a frame can show, packed into the pages of one texture array.

mod animation;
pub(super) mod builtin;
mod codec;
mod error;
mod image;
mod opacity_map;
mod pages;
mod sheet;
mod slicing;
mod sprite_data;
mod sprite_ids;
mod strip;

use std::collections::HashMap;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::sync::{Arc, LazyLock};

use bytemuck::{Pod, Zeroable};
use glam::UVec2;

use super::Color;
use super::quad::GLYPH_SPRITE;
pub use animation::Animation;
pub use error::{AtlasError, ImageError};
pub use image::{Filter, Image};
pub(super) use opacity_map::OpacityMap;
pub(super) use pages::PageAllocator;
pub(crate) use pages::{PageSize, Region};
pub use sheet::{Sheet, SheetError, SheetFrame};
pub use slicing::{Grid, Layout};
pub(crate) use sprite_data::{SpriteData, TexelRect, next_version};
use sprite_ids::SpriteIds;
pub use strip::Strip;

/// In pages of `Atlas::SIDE`, of 16 MiB each.
const MAX_PAGE_COUNT: u32 = 64;

/// An image in an [`Atlas`]. The default is a solid fill. It can be a field of a `Crowd` member.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Pod, Zeroable)]
#[repr(transparent)]
pub struct Sprite(pub(crate) u32);

impl Sprite {
    /// Plain white, so that a quad shows just its colour.
    pub const SOLID: Self = Self(0);
}

#[derive(Clone)]
struct AtlasEntry {
    data: Arc<SpriteData>,
    /// The key in `by_content` of the strip that this sprite was added in.
    content_hash: Option<u64>,
    /// The number of times it was added, less the times it was removed.
    reference_count: u32,
}

/// Every image that a frame can show. It starts with the bitmap font and the small discs.
///
/// Sprites can be added, updated and removed between any two frames, and only what changed is
/// uploaded. Adding the same image again gives the same sprite, so a game may load its images on
/// each restart.
///
/// ```
/// use quadcade::{Atlas, Color, Filter, Image, Quad, uvec2, vec2};
///
/// let mut atlas = Atlas::new();
/// let image = Image::from_fn(uvec2(4, 4), |_| Color::hex(0xFF8800));
/// let dot = atlas.add(&image.with_filter(Filter::Linear))?;
/// let quad = Quad::new(vec2(10.0, 10.0), vec2(8.0, 8.0)).sprite(dot);
/// # Ok::<(), quadcade::AtlasError>(())
/// ```
#[derive(Clone)]
pub struct Atlas {
    /// By sprite id.
    entries: Vec<Option<AtlasEntry>>,
    ids: SpriteIds,
    pages: PageAllocator,
    by_content: HashMap<u64, Strip>,
    first_clamped_id: u32,
    has_mip_levels: bool,
    version: u64,
    /// Differs between any two atlases, clones included.
    identity: AtlasIdentity,
}

#[derive(PartialEq, Eq)]
struct AtlasIdentity(u64);

impl Clone for AtlasIdentity {
    fn clone(&self) -> Self {
        Self(next_version())
    }
}

impl Atlas {
    /// The side of a page in pixels, which every GPU supports.
    pub const SIDE: u32 = 2048;
    /// The longest side of a sprite. One over [`SIDE`](Self::SIDE) needs a device with 4096x4096 textures.
    pub const MAX_SPRITE_SIDE: u32 = 4096;
    /// The most sprites, counting each frame of a strip and the 262 built in.
    pub const MAX_SPRITES: usize = GLYPH_SPRITE as usize;

    /// An atlas with only the built-in sprites.
    pub fn new() -> Self {
        static BUILT_IN: LazyLock<Atlas> = LazyLock::new(|| {
            let mut atlas = Atlas {
                entries: Vec::new(),
                ids: SpriteIds::default(),
                pages: PageAllocator::new(MAX_PAGE_COUNT),
                by_content: HashMap::new(),
                first_clamped_id: GLYPH_SPRITE,
                has_mip_levels: false,
                version: 0,
                identity: AtlasIdentity(0),
            };
            let images: Vec<Image> = builtin::create_images().collect();
            atlas.insert_frames(&Vec::from_iter(&images), None).expect("the built-in sprites fit");
            atlas
        });
        BUILT_IN.clone()
    }

    /// Adds an image.
    pub fn add(&mut self, image: &Image) -> Result<Sprite, AtlasError> {
        Ok(self.add_frames([image])?.frame(0))
    }

    /// Adds an image from the bytes of a PNG file, with nearest filtering.
    pub fn add_png(&mut self, bytes: &[u8]) -> Result<Sprite, AtlasError> {
        // Not `add_encoded`, which would link the JPEG decoder into every program.
        self.add_decoded(codec::decode_png(bytes, Self::MAX_SPRITE_SIDE), Filter::Nearest)
    }

    /// Adds an image from the bytes of a PNG or JPEG file.
    pub fn add_encoded(&mut self, bytes: &[u8], filter: Filter) -> Result<Sprite, AtlasError> {
        self.add_decoded(codec::decode_image(bytes, Self::MAX_SPRITE_SIDE), filter)
    }

    fn add_decoded(
        &mut self,
        image: Result<Image, ImageError>,
        filter: Filter,
    ) -> Result<Sprite, AtlasError> {
        match image {
            Err(ImageError::TooLarge(size)) => Err(AtlasError::InvalidSize(size)),
            image => self.add(&image?.with_filter(filter)),
        }
    }

    /// Adds images of any sizes as the frames of one strip.
    pub fn add_frames<'image>(
        &mut self,
        frames: impl IntoIterator<Item = &'image Image>,
    ) -> Result<Strip, AtlasError> {
        let frames = Vec::from_iter(frames);
        check_frame_sizes(frames.iter().map(|frame| frame.size()))?;
        let content_hash = BuildHasherDefault::<DefaultHasher>::default().hash_one(&frames);
        let Some(&strip) = self.by_content.get(&content_hash) else {
            return self.insert_frames(&frames, Some(content_hash));
        };
        for entry in self.entries[strip.ids()].iter_mut().flatten() {
            entry.reference_count = entry.reference_count.saturating_add(1);
        }
        Ok(strip)
    }

    /// Adds a transparent sprite to [`update`](Self::update) later. Each call gives a new one.
    pub fn add_blank(&mut self, size: UVec2, filter: Filter) -> Result<Sprite, AtlasError> {
        check_frame_sizes([size])?;
        let image = Image::from_fn(size, |_| Color::TRANSPARENT).with_filter(filter);
        Ok(self.insert_frames(&[&image], None)?.frame(0))
    }

    /// Replaces a sprite's image, size and filter.
    pub fn update(&mut self, sprite: Sprite, image: &Image) -> Result<(), AtlasError> {
        check_frame_sizes([image.size()])?;
        let old = &self.get_updatable_entry(sprite)?.data;
        if old.can_hold(image) {
            return self.update_region(sprite, UVec2::ZERO, image);
        }
        // Freed first, so that a full atlas can reuse the space, and restored on failure.
        let (old, pages) = (old.clone(), self.pages.clone());
        old.free_regions(&mut self.pages);
        let Some(data) = SpriteData::allocate(image, &mut self.pages) else {
            self.pages = pages;
            return Err(AtlasError::Full);
        };
        self.remove_content_hash(sprite);
        self.store_entry(sprite, data, None);
        Ok(())
    }

    /// Replaces the part of a sprite whose top-left texel is `corner`. Only that part is uploaded.
    pub fn update_region(
        &mut self,
        sprite: Sprite,
        corner: UVec2,
        image: &Image,
    ) -> Result<(), AtlasError> {
        let entry = self.get_updatable_entry(sprite)?;
        let (size, sprite_size) = (image.size(), entry.data.size());
        if corner.saturating_add(size).cmpgt(sprite_size).any() {
            return Err(AtlasError::OutOfBounds { corner, size, bounds: sprite_size });
        }
        if !image.pixels().is_empty() {
            Arc::make_mut(&mut entry.data).write(corner, image);
            self.remove_content_hash(sprite);
            self.version = next_version();
        }
        Ok(())
    }

    /// Undoes one addition of `sprite`, and frees it after the last. It then draws nothing until its
    /// id is reused, which happens only when all others have been used.
    pub fn remove(&mut self, sprite: Sprite) -> Result<(), AtlasError> {
        let entry = self.get_entry(sprite)?;
        entry.reference_count -= 1;
        if entry.reference_count == 0 {
            let data = entry.data.clone();
            data.free_regions(&mut self.pages);
            self.remove_content_hash(sprite);
            self.entries[sprite.0 as usize] = None;
            self.ids.free(sprite);
            self.version = next_version();
        }
        Ok(())
    }

    /// A sprite's width and height in texels, if this atlas has it.
    pub fn get_size(&self, sprite: Sprite) -> Option<UVec2> {
        self.get_data(sprite.0 as usize).map(SpriteData::size)
    }

    /// Returns the sprite and its version.
    pub(super) fn add_gpu_written(
        &mut self,
        size: UVec2,
        filter: Filter,
    ) -> Result<(Sprite, u64), AtlasError> {
        check_frame_sizes([size])?;
        let sprite = self.ids.allocate(1).ok_or(AtlasError::Full)?;
        let Some(data) = SpriteData::allocate_render_target(size, filter, &mut self.pages) else {
            self.ids.free(sprite);
            return Err(AtlasError::Full);
        };
        let version = data.version;
        self.store_entry(sprite, data, None);
        Ok((sprite, version))
    }

    fn insert_frames(
        &mut self,
        frames: &[&Image],
        content_hash: Option<u64>,
    ) -> Result<Strip, AtlasError> {
        let first = self.ids.allocate(frames.len()).ok_or(AtlasError::Full)?;
        let strip = Strip::new(first, frames.len() as u32);
        let allocated: Vec<SpriteData> =
            frames.iter().map_while(|frame| SpriteData::allocate(frame, &mut self.pages)).collect();
        if allocated.len() < frames.len() {
            allocated.iter().for_each(|data| data.free_regions(&mut self.pages));
            strip.frames().for_each(|sprite| self.ids.free(sprite));
            return Err(AtlasError::Full);
        }
        strip
            .frames()
            .zip(allocated)
            .for_each(|(sprite, data)| self.store_entry(sprite, data, content_hash));
        self.by_content.extend(content_hash.map(|hash| (hash, strip)));
        Ok(strip)
    }

    fn store_entry(&mut self, Sprite(id): Sprite, data: SpriteData, content_hash: Option<u64>) {
        self.has_mip_levels |= data.levels.len() > 1;
        if data.needs_clamping() {
            self.first_clamped_id = self.first_clamped_id.min(id);
        }
        self.entries.resize(self.entries.len().max(id as usize + 1), None);
        self.entries[id as usize] =
            Some(AtlasEntry { data: Arc::new(data), content_hash, reference_count: 1 });
        self.version = next_version();
    }

    /// Stops later additions from getting `sprite` for the image that it had.
    fn remove_content_hash(&mut self, sprite: Sprite) {
        let hash = self.get_entry(sprite).ok().and_then(|entry| entry.content_hash);
        if let Some(strip) = hash.and_then(|hash| self.by_content.remove(&hash)) {
            self.entries[strip.ids()]
                .iter_mut()
                .flatten()
                .for_each(|entry| entry.content_hash = None);
        }
    }

    fn get_entry(&mut self, sprite: Sprite) -> Result<&mut AtlasEntry, AtlasError> {
        let entry = self.entries.get_mut(sprite.0 as usize).and_then(Option::as_mut);
        entry.filter(|_| sprite.0 >= builtin::SPRITE_COUNT).ok_or(AtlasError::UnknownSprite(sprite))
    }

    fn get_updatable_entry(&mut self, sprite: Sprite) -> Result<&mut AtlasEntry, AtlasError> {
        match self.get_entry(sprite)? {
            entry if entry.data.is_render_target => Err(AtlasError::RenderTarget(sprite)),
            entry if entry.reference_count > 1 => Err(AtlasError::SharedSprite(sprite)),
            entry => Ok(entry),
        }
    }

    #[inline]
    pub(crate) fn get_data(&self, id: usize) -> Option<&SpriteData> {
        Some(&self.entries.get(id)?.as_ref()?.data)
    }

    /// One more than the highest id ever used.
    pub(crate) fn id_count(&self) -> usize {
        self.entries.len()
    }

    pub(crate) fn list_pages(&self) -> impl Iterator<Item = (usize, PageSize)> {
        self.pages.list_pages()
    }

    /// The size of a sprite that needs a texture with a side over `max_side`, if there is one.
    pub(crate) fn find_oversized_sprite(&self, max_side: u32) -> Option<UVec2> {
        self.list_pages().find(|(_, size)| size.side() > max_side)?;
        let mut sizes = self.entries.iter().flatten().map(|entry| entry.data.size());
        sizes.find(|size| size.max_element() > Self::SIDE)
    }

    /// Every sprite with a lower id can be drawn by the basic shader.
    pub(super) fn first_clamped_id(&self) -> u32 {
        self.first_clamped_id
    }

    /// Whether any sprite has ever had them.
    pub(super) fn has_mip_levels(&self) -> bool {
        self.has_mip_levels
    }

    /// Equal only for atlases with equal contents.
    pub(crate) fn version(&self) -> u64 {
        self.version
    }

    pub(crate) fn identity(&self) -> u64 {
        self.identity.0
    }
}

/// Rejects frames that no atlas could hold, before any memory is spent on them.
fn check_frame_sizes(sizes: impl IntoIterator<Item = UVec2>) -> Result<(), AtlasError> {
    let (mut frame_count, mut texel_count) = (0, 0);
    for size in sizes {
        if size.min_element() == 0 || size.max_element() > Atlas::MAX_SPRITE_SIDE {
            return Err(AtlasError::InvalidSize(size));
        }
        (frame_count, texel_count) = (frame_count + 1, texel_count + size.element_product());
        if frame_count > Atlas::MAX_SPRITES || texel_count > MAX_PAGE_COUNT * Atlas::SIDE.pow(2) {
            return Err(AtlasError::Full);
        }
    }
    (frame_count > 0).ok_or(AtlasError::NoFrames)
}

impl Default for Atlas {
    fn default() -> Self {
        Self::new()
    }
}

impl std::fmt::Debug for Atlas {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let sprite_count = self.entries.iter().flatten().count();
        formatter.debug_struct("Atlas").field("sprites", &sprite_count).finish_non_exhaustive()
    }
}
