//! Rasterised glyphs on pages of their own, evicted when space runs out.

use std::sync::{Arc, Mutex, PoisonError, Weak};

use glam::{UVec2, Vec2};
use rustc_hash::FxHashMap;

use crate::scene::atlas::PageAllocator;
use crate::scene::{Color, PageSize, Region};

/// A page is added only when the glyphs in use fill the others.
const MAX_PAGE_COUNT: u32 = 16;
/// A glyph's index takes the 16 bits of its quad's angle.
const MAX_GLYPH_COUNT: usize = 1 << 16;
const RECENT_GLYPH_COUNT: usize = 1024;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct GlyphKey {
    pub file_id: u64,
    pub size_bits: u32,
    pub glyph_id: u16,
    pub subpixel_step: u8,
}

impl GlyphKey {
    #[inline(always)]
    fn to_recent_slot(self) -> usize {
        let style_offset =
            (self.size_bits >> 17) as usize * 389 + self.file_id as u16 as usize * 211;
        (usize::from(self.glyph_id) * 4 + usize::from(self.subpixel_step) + style_offset)
            % RECENT_GLYPH_COUNT
    }
}

pub(super) struct GlyphBitmap {
    /// Of the top-left texel, from the glyph's origin.
    pub offset: Vec2,
    pub size: UVec2,
    /// Premultiplied.
    pub texels: Vec<Color>,
    /// An emoji, which the text's colour does not tint.
    pub is_colored: bool,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct CachedGlyph {
    pub index: u16,
    pub offset: Vec2,
    /// Zero for a glyph that draws nothing.
    pub size: Vec2,
    pub is_colored: bool,
}

#[derive(Debug)]
struct CacheEntry {
    glyph: CachedGlyph,
    region: Option<Region>,
    last_scene: u64,
}

#[derive(Clone, Copy)]
struct RecentGlyph {
    key: GlyphKey,
    glyph: CachedGlyph,
    scene_number: u64,
}

#[derive(Debug)]
pub(crate) struct GlyphUpload {
    pub index: u16,
    pub region: Region,
    pub texels: Vec<Color>,
}

/// The indices of a prepared scene's glyphs, which are not evicted while it exists.
pub(crate) type GlyphLease = Arc<Mutex<Vec<u16>>>;

pub(crate) struct GlyphCache {
    entries: FxHashMap<GlyphKey, CacheEntry>,
    /// A direct-mapped cache of `entries`. One from the current scene cannot have been evicted.
    recent_glyphs: Vec<Option<RecentGlyph>>,
    pages: PageAllocator,
    free_indices: Vec<u16>,
    uploads: Vec<GlyphUpload>,
    scene_number: u64,
    /// Nothing more can be evicted during this scene.
    has_evicted: bool,
    current_lease: Weak<Mutex<Vec<u16>>>,
    leases: Vec<Weak<Mutex<Vec<u16>>>>,
    #[cfg(feature = "text")]
    pub(super) rasterizer: super::rasterizer::Rasterizer,
}

impl Default for GlyphCache {
    fn default() -> Self {
        Self {
            entries: FxHashMap::default(),
            recent_glyphs: Vec::new(),
            pages: PageAllocator::new(MAX_PAGE_COUNT),
            free_indices: Vec::new(),
            uploads: Vec::new(),
            scene_number: 0,
            has_evicted: false,
            current_lease: Weak::new(),
            leases: Vec::new(),
            #[cfg(feature = "text")]
            rasterizer: Default::default(),
        }
    }
}

impl GlyphCache {
    /// Starts a scene, whose glyphs replace those in `lease`.
    pub(crate) fn begin_scene(&mut self, lease: Option<&GlyphLease>) {
        (self.scene_number, self.has_evicted) = (self.scene_number + 1, false);
        self.current_lease = lease.map_or_default(Arc::downgrade);
        self.leases.retain(|other| other.strong_count() > 0 && !other.ptr_eq(&self.current_lease));
        if let Some(lease) = lease {
            lease.lock().unwrap_or_else(PoisonError::into_inner).clear();
            self.leases.push(self.current_lease.clone());
        }
    }

    pub(crate) fn drain_uploads(&mut self) -> std::vec::Drain<'_, GlyphUpload> {
        self.uploads.drain(..)
    }

    pub(crate) fn has_uploads(&self) -> bool {
        !self.uploads.is_empty()
    }

    pub(crate) fn list_pages(&self) -> impl Iterator<Item = (usize, PageSize)> {
        self.pages.list_pages()
    }

    /// The glyph, if it was marked as in use during this scene and no other has replaced it since.
    #[inline(always)]
    pub(super) fn get_recent(&self, key: GlyphKey) -> Option<&CachedGlyph> {
        let recent = self.recent_glyphs.get(key.to_recent_slot())?.as_ref()?;
        (recent.key == key && recent.scene_number == self.scene_number).then_some(&recent.glyph)
    }

    /// Marks the glyph as in use and makes it recent. `None` if it is not cached.
    pub(super) fn mark_used(&mut self, key: GlyphKey) -> Option<()> {
        let entry = self.entries.get_mut(&key)?;
        if std::mem::replace(&mut entry.last_scene, self.scene_number) != self.scene_number
            && let Some(lease) = self.current_lease.upgrade()
        {
            lease.lock().unwrap_or_else(PoisonError::into_inner).push(entry.glyph.index);
        }
        self.recent_glyphs.resize(RECENT_GLYPH_COUNT, None);
        self.recent_glyphs[key.to_recent_slot()] =
            Some(RecentGlyph { key, glyph: entry.glyph, scene_number: self.scene_number });
        Some(())
    }

    /// `None` if the glyphs in use fill the cache.
    pub(super) fn insert(&mut self, key: GlyphKey, bitmap: GlyphBitmap) -> Option<()> {
        let GlyphBitmap { offset, size, texels, is_colored } = bitmap;
        if self.entries.len() == MAX_GLYPH_COUNT {
            self.evict_unused_glyphs();
        }
        (self.entries.len() < MAX_GLYPH_COUNT).then_some(())?;
        let region = match texels.is_empty() {
            true => None,
            false => Some(self.pages.allocate_on_existing_page(size, 0).or_else(|| {
                self.evict_unused_glyphs();
                self.pages.allocate(size, 0)
            })?),
        };
        let index = self.free_indices.pop().unwrap_or(self.entries.len() as u16);
        self.uploads.extend(region.map(|region| GlyphUpload { index, region, texels }));
        let glyph = CachedGlyph { index, offset, size: size.as_vec2(), is_colored };
        self.entries.insert(key, CacheEntry { glyph, region, last_scene: 0 });
        self.mark_used(key)
    }

    /// Keeps the glyphs of this scene and the last, and of every prepared scene that still exists.
    fn evict_unused_glyphs(&mut self) {
        if std::mem::replace(&mut self.has_evicted, true) {
            return;
        }
        let mut is_leased = vec![false; MAX_GLYPH_COUNT];
        for lease in self.leases.iter().filter_map(Weak::upgrade) {
            let indices = lease.lock().unwrap_or_else(PoisonError::into_inner);
            indices.iter().for_each(|&index| is_leased[usize::from(index)] = true);
        }
        let is_unused = |_: &GlyphKey, entry: &mut CacheEntry| {
            entry.last_scene + 1 < self.scene_number && !is_leased[usize::from(entry.glyph.index)]
        };
        for (_, entry) in self.entries.extract_if(is_unused) {
            self.free_indices.push(entry.glyph.index);
            entry.region.into_iter().for_each(|region| self.pages.free(region));
        }
    }
}

impl std::fmt::Debug for GlyphCache {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter
            .debug_struct("GlyphCache")
            .field("glyphs", &self.entries.len())
            .finish_non_exhaustive()
    }
}
