//! Drawing a group of quads in the order of their keys.

use bytemuck::Zeroable;

use super::builder::Space;
use super::radix_sort::{SortEntry, sort_entries};
use super::{Quad, RangeState, Scene};

#[derive(Debug, Default)]
pub(super) struct SortBuffers {
    /// The index in the pending quads of the group's first.
    first_pending: usize,
    current_key: Option<f32>,
    /// One for each quad that has its key, with the quad's index in the group.
    entries: Vec<SortEntry>,
    entry_buffer: Vec<SortEntry>,
    quads: Vec<Quad>,
    state_indices: Vec<u32>,
    states: Vec<RangeState>,
}

impl Scene<'_> {
    /// Runs `draw`, and draws what it pushed from the lowest key to the highest. Equal keys keep
    /// their order.
    ///
    /// The default key is the y of an item's bottom edge in the view's units, so nearer figures
    /// cover farther ones. For text it is the y of its position, and a layer goes first.
    /// [`with_sort_key`](Self::with_sort_key) sets any other.
    ///
    /// ```
    /// use quadcade::{Quad, QuadList, Vec2, uvec2, vec2};
    ///
    /// let [near, far] = [60.0, 40.0].map(|y| Quad::new(vec2(50.0, y), Vec2::splat(30.0)));
    /// let mut list = QuadList::default();
    /// list.record(uvec2(100, 100), |scene| {
    ///     scene.with_sorting(|scene| {
    ///         scene.push(near);
    ///         scene.push(far);
    ///     });
    /// });
    /// assert_eq!(list.quads(), [far, near]);
    /// ```
    pub fn with_sorting(&mut self, draw: impl FnOnce(&mut Self)) {
        // A nested group is one item of the enclosing group.
        self.with_default_sort_key(
            || f32::INFINITY,
            |scene| {
                let mut group = scene.buffers.sort_buffer_pool.pop().unwrap_or_default();
                (group.first_pending, group.current_key) = (scene.list.pending_quads.len(), None);
                group.entries.clear();
                let outer_group = scene.sort_group.replace(group);
                scene.update_derived_state();
                draw(scene);
                scene.assign_sort_keys();
                if let Some(mut group) = std::mem::replace(&mut scene.sort_group, outer_group) {
                    scene.reorder_group(&mut group);
                    scene.buffers.sort_buffer_pool.push(group);
                }
                scene.update_derived_state();
            },
        );
    }

    /// Within [`with_sorting`](Self::with_sorting), gives `key` to everything that `draw` pushes,
    /// so that the parts of one figure stay together. Elsewhere it only runs `draw`.
    pub fn with_sort_key(&mut self, key: f32, draw: impl FnOnce(&mut Self)) {
        let outer_key = self.replace_sort_key(Some(key));
        draw(self);
        self.replace_sort_key(outer_key);
    }

    #[inline(always)]
    pub(super) fn with_default_sort_key(
        &mut self,
        key: impl FnOnce() -> f32,
        draw: impl FnOnce(&mut Self),
    ) {
        let needs_key = self.sort_group.as_ref().is_some_and(|group| group.current_key.is_none());
        if needs_key {
            self.replace_sort_key(Some(key()));
        }
        draw(self);
        if needs_key {
            self.replace_sort_key(None);
        }
    }

    pub(super) fn push_sorted(&mut self, quad: Quad) {
        let Some(transformed) = self.apply_view(quad) else { return };
        self.assign_sort_keys();
        self.list.pending_quads.push(transformed);
        if let Some(group) = &mut self.sort_group {
            let key = group.current_key.unwrap_or_else(|| quad.bounds().max.y);
            group.entries.push(SortEntry::new(key, group.entries.len()));
        }
    }

    /// Has `fill` write `count` quads in the view's units, and pushes each with its own key.
    pub(super) fn push_sorted_with(&mut self, count: usize, fill: impl FnOnce(&mut [Quad])) {
        let Some(group) = &mut self.sort_group else { return };
        let mut quads = std::mem::take(&mut group.quads);
        quads.resize(count, Quad::zeroed());
        fill(&mut quads);
        quads.iter().for_each(|&quad| self.push_sorted(quad));
        if let Some(group) = &mut self.sort_group {
            group.quads = quads;
        }
    }

    fn replace_sort_key(&mut self, key: Option<f32>) -> Option<f32> {
        self.assign_sort_keys();
        std::mem::replace(&mut self.sort_group.as_mut()?.current_key, key)
    }

    /// Gives the current key to the quads that have none yet.
    #[inline]
    fn assign_sort_keys(&mut self) {
        if let Some(group) = &mut self.sort_group {
            for index in group.entries.len()..self.list.pending_quads.len() - group.first_pending {
                group
                    .entries
                    .push(SortEntry::new(group.current_key.unwrap_or(f32::INFINITY), index));
            }
        }
    }

    fn reorder_group(&mut self, group: &mut SortBuffers) {
        let pending_indices = self.pending_indices();
        let (start, mut end) = (pending_indices.start + group.first_pending, pending_indices.end);
        group.states.clear();
        group.state_indices.resize(end - start, 0);
        // The first range may begin before the group, and then it stays.
        while end > start
            && let Some(&range) = self.list.ranges.last()
        {
            let first = range.start.clamp(start, end);
            group.state_indices[first - start..end - start].fill(group.states.len() as u32);
            group.states.push(range.state);
            self.list.ranges.pop_if(|range| range.start >= start);
            end = first;
        }
        group.quads.clear();
        group.quads.extend(self.list.pending_quads.drain(group.first_pending..));

        sort_entries(&mut group.entries, &mut group.entry_buffer);
        let get_state_index = |entry: &SortEntry| group.state_indices[entry.index()] as usize;
        let has_one_state = group.states.len() == 1;
        for run in
            group.entries.chunk_by(|a, b| has_one_state || get_state_index(a) == get_state_index(b))
        {
            self.list.begin_range(self.next_quad_index(), group.states[get_state_index(&run[0])]);
            self.list.pending_quads.extend(run.iter().map(|entry| group.quads[entry.index()]));
        }
        self.space = Space::Other;
    }
}
