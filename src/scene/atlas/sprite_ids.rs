use std::collections::BTreeSet;

use super::{Atlas, Sprite};

/// Allocates runs of consecutive ids. A freed id is reused last, so a stale `Sprite` rarely shows
/// another image.
#[derive(Clone, Default)]
pub(super) struct SpriteIds {
    next_unused: usize,
    freed: BTreeSet<u32>,
}

impl SpriteIds {
    /// The first of `count` ids.
    pub(super) fn allocate(&mut self, count: usize) -> Option<Sprite> {
        if self.next_unused + count <= Atlas::MAX_SPRITES {
            self.next_unused += count;
            return Some(Sprite((self.next_unused - count) as u32));
        }
        self.freed.extend(self.next_unused as u32..Atlas::MAX_SPRITES as u32);
        self.next_unused = Atlas::MAX_SPRITES;
        let last_ids = self.freed.iter().skip(count - 1);
        let (&first, &last) = self
            .freed
            .iter()
            .zip(last_ids)
            .find(|&(first, last)| (last - first) as usize == count - 1)?;
        (first..=last).for_each(|id| _ = self.freed.remove(&id));
        Some(Sprite(first))
    }

    pub(super) fn free(&mut self, sprite: Sprite) {
        self.freed.insert(sprite.0);
    }
}
