use std::ops::Range;

use glam::{UVec2, Vec2};

use super::clip::Clip;
use super::pixel_grid::snap_rect;
use super::quad::{MAX_RECORD_TEXELS, find_max_direct_attributes};
use super::render_target::TargetScenes;
use super::shapes::PackedShape;
use super::sorting::SortBuffers;
use super::view::TransformPath;
use super::{
    Camera, Color, DataTexel, DrawList, EdgeMode, GlyphCache, Quad, QuadSink, QuadWriter,
    RangeState, RangeTransform, Rect, ShaderFeature, View,
};

/// Single quads are buffered until there are this many, then go to the sink in one write.
const FLUSH_THRESHOLD: usize = 16_384;
/// A bulk call leaves this fraction of the capacity free, so that text can still follow it.
const HEADROOM_DIVISOR: usize = 64;
/// Snapping and anti-aliasing move an edge by less than this many pixels.
const EDGE_MARGIN: f32 = 1.0;

/// State that outlives a frame, so that a steady frame allocates nothing.
#[derive(Debug, Default)]
pub(crate) struct SceneBuffers {
    pub glyph_cache: GlyphCache,
    pub targets: TargetScenes,
    pub(super) text: String,
    pub(super) points: Vec<Vec2>,
    pub(super) polygon_edges: Vec<DataTexel>,
    pub(super) shapes: Vec<PackedShape>,
    pub(super) sort_buffer_pool: Vec<SortBuffers>,
}

/// What one scene can hold on a device.
#[derive(Clone, Copy, Debug)]
pub(crate) struct SceneLimits {
    pub max_quads: usize,
    pub max_record_texels: usize,
}

impl SceneLimits {
    pub(crate) const UNLIMITED: Self =
        Self { max_quads: usize::MAX, max_record_texels: MAX_RECORD_TEXELS };
}

/// The totals of a recorded scene.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Summary {
    /// Quads that were pushed and in view, including any dropped.
    pub submitted: usize,
    /// Quads left out because a buffer reached the device's limit.
    pub dropped: usize,
    /// The colour to clear to before drawing.
    pub background: Color,
}

/// The coordinate space of the quads in the open range.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Space {
    Pixels,
    ViewUnits,
    /// The next ordinary push must open a range.
    Other,
}

/// One frame being drawn. Later quads cover earlier ones, and all share one draw call.
///
/// Each quad goes through the current [`View`], so a world and its HUD can use different ones. A
/// scene starts with one unit to a pixel.
///
/// ```
/// use quadcade::{Camera, Color, Quad, Scene, TextStyle, Vec2, vec2};
///
/// fn draw(scene: &mut Scene, ship: Vec2, score: u32) {
///     scene.with_camera(Camera { center: ship, zoom: 2.0 }, |scene| {
///         scene.disc(Vec2::ZERO, 80.0, Color::hex(0x66B8FF));
///         scene.push(Quad::new(ship, vec2(16.0, 20.0)).rotation(0.3));
///     });
///     scene.text(vec2(320.0, 16.0), format_args!("SCORE {score}"), TextStyle::centered());
/// }
/// # quadcade::QuadList::default().record(quadcade::uvec2(640, 400), |s| draw(s, Vec2::ONE, 7));
/// ```
pub struct Scene<'frame> {
    sink: &'frame mut dyn QuadSink,
    pub(super) list: &'frame mut DrawList,
    pub(super) buffers: &'frame mut SceneBuffers,
    pub(super) limits: SceneLimits,
    pub(super) summary: Summary,
    size: Vec2,
    view: View,
    /// The intersection of the enclosing `with_clip` calls.
    pub(super) user_clip: Clip,
    /// `user_clip` within the viewport.
    pub(super) clip: Clip,
    /// 0 if `clip` is the whole target, whose edges clip for free, and otherwise 1.
    clip_margin_factor: f32,
    pub(super) space: Space,
    /// The open group of `with_sorting`. Its quads stay pending until it is sorted.
    pub(super) sort_group: Option<SortBuffers>,
    /// Whether `push` needs only the exact transform.
    is_direct: bool,
    written_count: usize,
}

impl Scene<'_> {
    pub(crate) fn record(
        sink: &mut dyn QuadSink,
        list: &mut DrawList,
        buffers: &mut SceneBuffers,
        limits: SceneLimits,
        size: UVec2,
        draw: impl FnOnce(&mut Scene),
    ) -> Summary {
        let size = size.as_vec2();
        let clip = Clip::from(Rect::sized(size));
        list.clear();
        let mut scene = Scene {
            sink,
            list,
            buffers,
            limits,
            summary: Summary { background: Color::BLACK, ..Summary::default() },
            size,
            view: View::pixels(size),
            user_clip: clip,
            clip,
            clip_margin_factor: 0.0,
            space: Space::Other,
            sort_group: None,
            is_direct: true,
            written_count: 0,
        };
        draw(&mut scene);
        scene.flush_pending_quads();
        scene.summary
    }

    /// The whole target, in pixels.
    pub fn pixels(&self) -> Rect {
        Rect::sized(self.size)
    }

    /// The current view.
    #[inline]
    pub fn view(&self) -> View {
        self.view
    }

    /// Sets the view for the quads that follow. They are clipped to its viewport.
    pub fn set_view(&mut self, view: View) {
        self.view = view;
        self.update_derived_state();
    }

    /// Runs `draw` under `view`, then restores the current one.
    pub fn with_view(&mut self, view: View, draw: impl FnOnce(&mut Self)) {
        let outer_view = self.view;
        self.set_view(view);
        draw(self);
        self.set_view(outer_view);
    }

    /// Runs `draw` with the current view seen through `camera`.
    pub fn with_camera(&mut self, camera: Camera, draw: impl FnOnce(&mut Self)) {
        self.with_view(self.view.through(camera), draw);
    }

    /// Sets the colour behind everything, which starts black. It costs nothing, unlike a quad.
    pub fn set_background(&mut self, color: Color) {
        self.summary.background = color;
    }

    /// Draws a quad, unless its rotated bounds are out of view.
    // Always inlined, or the quad goes through memory and each push costs several times as much.
    // In a browser, a copy at each call would cost more to download than it saves.
    #[cfg_attr(not(target_arch = "wasm32"), inline(always))]
    pub fn push(&mut self, quad: Quad) {
        if self.is_direct {
            self.push_pixels(self.view.transform_exact(quad));
        } else if self.sort_group.is_some() {
            // A new value, or `quad` would be in memory on the other paths too.
            self.push_sorted(Quad { ..quad });
        } else if let Some(quad) = self.apply_view(quad) {
            self.append_quad(quad);
        }
    }

    /// As `push`, for a quad that is in pixels already.
    #[inline(always)]
    pub(super) fn push_pixels(&mut self, quad: Quad) {
        if let Some(quad) = self.clip_pixel_quad(quad) {
            self.append_quad(quad);
        }
    }

    /// The quad to append for `quad` in the view's units, if it is visible. Opens its range.
    #[inline(always)]
    pub(super) fn apply_view(&mut self, mut quad: Quad) -> Option<Quad> {
        let is_followed = self.view.is_followed_quad(quad);
        if self.view.path() == TransformPath::Gpu {
            if is_followed {
                quad.center = self.view.snap_to_pixel(quad.center);
            }
            self.enter_space(Space::ViewUnits);
            return self
                .may_be_visible(self.view.to_pixels(quad.center), self.view.basis(), quad.size)
                .then_some(quad);
        }
        let transformed = if is_followed {
            Quad {
                center: self.view.locate_center(quad.center),
                size: quad.size * self.view.scale(),
                ..quad
            }
        } else if self.view.path() == TransformPath::Exact {
            self.view.transform_exact(quad)
        } else {
            self.view.transform_snapped(quad)
        };
        self.clip_pixel_quad(transformed)
    }

    /// A conservative test for a quad of `size` that `basis` maps to pixels.
    #[inline]
    pub(super) fn may_be_visible(&self, center_pixel: Vec2, basis: glam::Mat2, size: Vec2) -> bool {
        let extent = (basis.x_axis.abs() + basis.y_axis.abs()) * size.abs().element_sum();
        self.clip.rect.overlaps(Rect::centered(center_pixel, extent + 2.0 * EDGE_MARGIN))
    }

    /// The quad to append for `quad` in pixels, if it is visible. Opens its range.
    #[inline(always)]
    pub(super) fn clip_pixel_quad(&mut self, quad: Quad) -> Option<Quad> {
        self.enter_space(Space::Pixels);
        // This accepts nearly every visible quad without trigonometry. NaN fails it.
        let margin = quad.size.abs().element_sum() * self.clip_margin_factor;
        if self.clip.rect.grown(-margin).contains(quad.center) {
            return Some(quad);
        }
        let extent = Vec2::splat(quad.size.abs().element_sum());
        if !self.clip.rect.overlaps(Rect::centered(quad.center, extent)) {
            return None;
        }
        let [center, size] = self.clip_edge_quad(quad.center, quad.size, quad.attributes)?;
        Some(Quad { center, size, ..quad })
    }

    /// The centre and size to draw, if the quad is visible.
    // It neither takes nor returns a `Quad`, so that the inlined caller keeps its own in registers.
    fn clip_edge_quad(&mut self, center: Vec2, size: Vec2, attributes: u32) -> Option<[Vec2; 2]> {
        let quad = Quad { attributes, ..Quad::new(center, size) };
        let (bounds, clip) = (quad.bounds(), self.clip.rect);
        if !clip.overlaps(bounds) || !bounds.size().is_finite() {
            return None;
        }
        if self.is_clipping() && clip.intersection(bounds) != bounds {
            // Trimming a box is exact, and keeps the frame on the basic shader.
            if quad.is_upright_solid() {
                let trimmed = snap_rect(clip.intersection(bounds));
                return Some([trimmed.center(), trimmed.size()]);
            }
            self.list.shader_key.require_feature(ShaderFeature::Ranges);
        }
        Some([center, size])
    }

    #[inline(always)]
    pub(super) fn append_quad(&mut self, quad: Quad) {
        self.list.pending_quads.push(quad);
        if self.list.pending_quads.len() >= FLUSH_THRESHOLD && self.sort_group.is_none() {
            self.flush_pending_quads();
        }
    }

    pub(super) fn is_clipping(&self) -> bool {
        self.clip_margin_factor != 0.0
    }

    pub(super) fn update_derived_state(&mut self) {
        self.clip = self.user_clip.within(self.view.viewport());
        self.clip_margin_factor = f32::from(self.clip.rect != self.pixels());
        self.is_direct = self.view.path() == TransformPath::Exact && self.sort_group.is_none();
        self.space = Space::Other;
    }

    #[inline(always)]
    pub(super) fn enter_space(&mut self, space: Space) {
        if self.space != space {
            self.switch_space(space);
        }
    }

    /// Enters `space` for quads that are not tested against the clip, so the shader must apply it.
    #[inline]
    pub(super) fn enter_unculled_space(&mut self, space: Space) {
        self.enter_space(space);
        if self.is_clipping() {
            self.list.shader_key.require_feature(ShaderFeature::Ranges);
        }
    }

    #[cold]
    fn switch_space(&mut self, space: Space) {
        self.begin_range((space == Space::ViewUnits).then(|| self.view.to_range_transform()), None);
        self.space = space;
    }

    /// Opens a range with the current clip, for the quads that are appended next.
    pub(super) fn begin_range(
        &mut self,
        transform: Option<RangeTransform>,
        layer_index: Option<usize>,
    ) {
        if let Some(transform) = transform {
            self.list.shader_key.require_feature(ShaderFeature::Ranges);
            if transform.has_smooth_texels || transform.edge_mode == EdgeMode::Smooth {
                self.list.shader_key.require_feature(ShaderFeature::Filtering);
            }
        }
        self.list.begin_range(
            self.next_quad_index(),
            RangeState { clip: self.clip, transform, layer_index },
        );
        self.space = Space::Other;
    }

    pub(super) fn next_quad_index(&self) -> usize {
        self.written_count + self.list.pending_quads.len()
    }

    /// The indices in the frame of the pending quads.
    pub(super) fn pending_indices(&self) -> Range<usize> {
        self.written_count..self.next_quad_index()
    }

    /// Counts a quad that a limit left out.
    pub(super) fn count_dropped_quad(&mut self) {
        self.summary.submitted += 1;
        self.summary.dropped += 1;
    }

    /// Has `fill` write up to `count` quads after everything pushed so far.
    pub(super) fn append_with(&mut self, count: usize, fill: &mut dyn FnMut(&mut dyn QuadWriter)) {
        self.flush_pending_quads();
        let max_quads = self.limits.max_quads;
        match self.reserve_capacity(count, max_quads - max_quads / HEADROOM_DIVISOR) {
            0 => fill(&mut &mut [][..]),
            accepted_count => self.sink.append_with(accepted_count, fill),
        }
    }

    #[cold]
    pub(super) fn flush_pending_quads(&mut self) {
        let accepted_count =
            self.reserve_capacity(self.list.pending_quads.len(), self.limits.max_quads);
        let list = &mut *self.list;
        let quads = &list.pending_quads[..accepted_count];
        if !quads.is_empty() {
            // Glyphs and records have set the shader key already.
            list.max_attributes = list.max_attributes.max(find_max_direct_attributes(quads));
            self.sink.append(quads);
        }
        list.pending_quads.clear();
    }

    /// Counts quads as submitted, and returns how many of them fit under `limit`.
    fn reserve_capacity(&mut self, count: usize, limit: usize) -> usize {
        let accepted_count = count.min(limit.saturating_sub(self.written_count));
        self.written_count += accepted_count;
        self.summary.submitted += count;
        self.summary.dropped += count - accepted_count;
        accepted_count
    }
}
