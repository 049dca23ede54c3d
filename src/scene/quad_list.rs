use glam::UVec2;

use super::{DrawList, Quad, QuadStorage, Scene, SceneBuffers, SceneLimits, Summary};

/// A frame's quads in ordinary memory, in pixels and in drawing order. It needs no GPU, so it is
/// the way to test drawing code.
///
/// A shape is recorded as the quad around it, and a quad that a view shears as the nearest rectangle.
///
/// ```
/// use quadcade::{Quad, QuadList, uvec2, vec2};
///
/// let mut list = QuadList::default();
/// list.record(uvec2(100, 100), |scene| {
///     scene.push(Quad::new(vec2(50.0, 50.0), vec2(8.0, 8.0)));
///     scene.push(Quad::new(vec2(500.0, 50.0), vec2(8.0, 8.0))); // Out of view.
/// });
/// assert_eq!(list.quads().len(), 1);
/// ```
#[derive(Debug, Default)]
pub struct QuadList {
    storage: QuadStorage,
    transformed: QuadStorage,
    list: DrawList,
    buffers: SceneBuffers,
}

impl QuadList {
    /// Replaces the list with what `draw` pushes to a scene of `size` pixels.
    pub fn record(&mut self, size: UVec2, draw: impl FnOnce(&mut Scene)) -> Summary {
        self.storage.clear();
        self.buffers.glyph_cache.begin_scene(None);
        let summary = Scene::record(
            &mut self.storage,
            &mut self.list,
            &mut self.buffers,
            SceneLimits::UNLIMITED,
            size,
            draw,
        );
        if self.list.ranges.iter().any(|range| range.state.transform.is_some()) {
            self.apply_transforms();
        }
        self.list.release_layers();
        self.buffers.targets.recycle_scenes();
        self.buffers.glyph_cache.drain_uploads();
        summary
    }

    /// The quads of the last recording.
    pub fn quads(&self) -> &[Quad] {
        self.storage.quads()
    }

    /// Does what the vertex shader would, and expands layers.
    fn apply_transforms(&mut self) {
        self.transformed.clear();
        for (indices, state) in self.list.iter_ranges(self.storage.quads().len()) {
            let mut append = |quads: &[Quad]| {
                for (slot, &quad) in self.transformed.grow_by(quads.len()).iter_mut().zip(quads) {
                    *slot =
                        state.transform.map_or(quad, |transform| transform.transform_quad(quad));
                }
            };
            match state.layer_index {
                None => append(&self.storage.quads()[indices]),
                Some(index) => {
                    let chunks =
                        &self.list.visible_chunks[self.list.layers[index].chunk_indices.clone()];
                    chunks.iter().for_each(|visible| append(&visible.chunk.quads));
                }
            }
        }
        std::mem::swap(&mut self.storage, &mut self.transformed);
    }
}
