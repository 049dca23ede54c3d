//! Drawing a scene into a sprite.

use glam::UVec2;

use super::{Atlas, AtlasError, Color, DrawList, Filter, QuadStorage, Scene, Sprite, Summary};

/// A sprite that a scene can be drawn into. It starts transparent, and has no mip levels.
///
/// ```
/// use quadcade::{Atlas, Color, Filter, Quad, RenderTarget, Scene, Vec2, uvec2, vec2};
///
/// fn draw(scene: &mut Scene, minimap: RenderTarget) {
///     if !scene.has_content(minimap) {
///         scene.draw_to(minimap, |scene| scene.disc(Vec2::splat(32.0), 30.0, Color::WHITE));
///     }
///     scene.push(Quad::new(vec2(100.0, 100.0), Vec2::splat(128.0)).sprite(minimap.sprite()));
/// }
///
/// let minimap = Atlas::new().add_render_target(uvec2(64, 64), Filter::Linear)?;
/// # quadcade::QuadList::default().record(uvec2(200, 200), |scene| draw(scene, minimap));
/// # Ok::<(), quadcade::AtlasError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RenderTarget {
    sprite: Sprite,
    size: UVec2,
    /// The sprite's version when it was added, which changes if it is removed.
    pub(crate) version: u64,
}

impl RenderTarget {
    /// The sprite that shows the target's content.
    pub fn sprite(self) -> Sprite {
        self.sprite
    }

    /// Width and height in pixels.
    pub fn size(self) -> UVec2 {
        self.size
    }
}

impl Atlas {
    /// Adds a sprite that [`Scene::draw_to`] can draw into.
    pub fn add_render_target(
        &mut self,
        size: UVec2,
        filter: Filter,
    ) -> Result<RenderTarget, AtlasError> {
        let (sprite, version) = self.add_gpu_written(size, filter)?;
        Ok(RenderTarget { sprite, size, version })
    }
}

/// A scene that was recorded for a target.
#[derive(Debug)]
pub(crate) struct TargetScene {
    pub target: RenderTarget,
    pub summary: Summary,
    pub storage: QuadStorage,
    pub list: DrawList,
}

#[derive(Debug, Default)]
pub(crate) struct TargetScenes {
    /// In the order to render them.
    pub recorded: Vec<TargetScene>,
    /// The targets whose content is on the device, or is recorded.
    pub drawn: Vec<RenderTarget>,
    pool: Vec<(QuadStorage, DrawList)>,
}

impl TargetScenes {
    pub(crate) fn recycle_scenes(&mut self) {
        for TargetScene { storage, mut list, .. } in self.recorded.drain(..).rev() {
            list.release_layers();
            self.pool.push((storage, list));
        }
    }
}

impl Scene<'_> {
    /// Replaces the content of `target` with what `draw` pushes, using one more draw call.
    ///
    /// The new scene has the target's size, and a transparent background. Targets are drawn before
    /// the frame, in the order of these calls. A target's own sprite shows its previous content.
    pub fn draw_to(&mut self, target: RenderTarget, draw: impl FnOnce(&mut Scene)) {
        let (mut storage, mut list) = self.buffers.targets.pool.pop().unwrap_or_default();
        storage.clear();
        let summary = Scene::record(
            &mut storage,
            &mut list,
            self.buffers,
            self.limits,
            target.size,
            |scene| {
                scene.set_background(Color::TRANSPARENT);
                draw(scene);
            },
        );
        self.summary.submitted += summary.dropped;
        self.summary.dropped += summary.dropped;
        if !self.has_content(target) {
            self.buffers.targets.drawn.push(target);
        }
        self.buffers.targets.recorded.push(TargetScene { target, summary, storage, list });
    }

    /// Whether `target` has been drawn to. The content is lost with the graphics device, so test
    /// this each frame for a target that you draw only once.
    pub fn has_content(&self, target: RenderTarget) -> bool {
        self.buffers.targets.drawn.contains(&target)
    }
}
