//! Allocating rectangles on square pages.

use etagere::{AllocId, AtlasAllocator, size2};
use glam::{UVec2, uvec2};

use super::Atlas;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum PageSize {
    Standard,
    /// Only for the images that need it, since some devices do not support it.
    Large,
}

impl PageSize {
    fn for_sprite(size: UVec2) -> Self {
        if size.max_element() > Atlas::SIDE { Self::Large } else { Self::Standard }
    }

    pub(crate) const fn side(self) -> u32 {
        match self {
            Self::Standard => Atlas::SIDE,
            Self::Large => Atlas::MAX_SPRITE_SIDE,
        }
    }

    /// In standard pages.
    const fn area(self) -> u32 {
        (self.side() / Atlas::SIDE).pow(2)
    }
}

/// A rectangle of texels on a page.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Region {
    pub page_index: usize,
    /// Inside the border.
    pub corner: UVec2,
    pub size: UVec2,
    /// The edge texels repeat this far outward, so that rounding never samples a neighbour.
    pub border: u32,
    allocation: AllocId,
}

#[derive(Clone)]
struct Page {
    size: PageSize,
    allocator: AtlasAllocator,
}

#[derive(Clone)]
pub(in crate::scene) struct PageAllocator {
    /// `None` for a released page, so that the others keep their indices.
    pages: Vec<Option<Page>>,
    /// In standard pages.
    max_area: u32,
}

impl PageAllocator {
    pub(in crate::scene) fn new(max_area: u32) -> Self {
        Self { pages: Vec::new(), max_area }
    }

    /// Each page's index and size.
    pub(in crate::scene) fn list_pages(&self) -> impl Iterator<Item = (usize, PageSize)> {
        self.pages.iter().enumerate().filter_map(|(index, page)| Some((index, page.as_ref()?.size)))
    }

    /// Uses the first page with space, or adds a page.
    pub(in crate::scene) fn allocate(&mut self, size: UVec2, border: u32) -> Option<Region> {
        self.allocate_on_existing_page(size, border).or_else(|| {
            // An empty page has the other size here, or it would have been used.
            for page in &mut self.pages {
                page.take_if(|page| page.allocator.is_empty());
            }
            let page_size = PageSize::for_sprite(size + 2 * border);
            let used_area: u32 = self.list_pages().map(|(_, size)| size.area()).sum();
            if used_area + page_size.area() > self.max_area {
                return None;
            }
            let side = page_size.side() as i32;
            let page = Page { size: page_size, allocator: AtlasAllocator::new(size2(side, side)) };
            match self.pages.iter_mut().find(|slot| slot.is_none()) {
                Some(slot) => *slot = Some(page),
                None => self.pages.push(Some(page)),
            }
            self.allocate_on_existing_page(size, border)
        })
    }

    pub(in crate::scene) fn allocate_on_existing_page(
        &mut self,
        size: UVec2,
        border: u32,
    ) -> Option<Region> {
        let padded = (size + 2 * border).as_ivec2();
        // A small sprite stays off large pages, so that it works on every device.
        let page_size = PageSize::for_sprite(size + 2 * border);
        self.pages.iter_mut().enumerate().find_map(|(page_index, page)| {
            let page = page.as_mut().filter(|page| page.size == page_size)?;
            let allocation = page.allocator.allocate(size2(padded.x, padded.y))?;
            let corner =
                uvec2(allocation.rectangle.min.x as u32, allocation.rectangle.min.y as u32)
                    + border;
            Some(Region { page_index, corner, size, border, allocation: allocation.id })
        })
    }

    pub(in crate::scene) fn free(&mut self, region: Region) {
        let page = self.pages[region.page_index].as_mut();
        page.expect("a page with a region is not released").allocator.deallocate(region.allocation);
    }
}

impl std::fmt::Debug for PageAllocator {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.debug_list().entries(self.list_pages()).finish()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn empty_pages_are_released_for_pages_of_other_size() {
        let mut pages = PageAllocator::new(9);
        let [standard, large] = [Atlas::SIDE, Atlas::MAX_SPRITE_SIDE].map(UVec2::splat);
        let kept = pages.allocate(standard, 0).unwrap();
        for (size, expected_count) in [(standard, 8), (large, 2), (standard, 8)] {
            let regions: Vec<_> = std::iter::from_fn(|| pages.allocate(size, 0)).collect();
            assert_eq!(regions.len(), expected_count);
            assert_eq!(pages.list_pages().map(|(_, size)| size.area()).sum::<u32>(), 9);
            assert!(regions.iter().all(|region| region.page_index != kept.page_index));
            regions.into_iter().for_each(|region| pages.free(region));
        }
    }
}
