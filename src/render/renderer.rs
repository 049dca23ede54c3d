use std::collections::VecDeque;

use glam::UVec2;
use web_time::{Duration, Instant};

use super::binding_layout::BindingLayout;
use super::cull::CullPolicy;
use super::frame_data::get_max_data_texels;
use super::gpu_atlas::GpuAtlas;
use super::instance_buffer::{StagedQuads, get_max_quad_count};
use super::layer_cache::LayerCache;
use super::pipeline_cache::PipelineCache;
use super::prepared_scene::SceneUpload;
use super::shrink_policy::ShrinkPolicy;
use super::software::get_driver_profile;
use super::target_renderer::TargetRenderer;
use super::uploader::{ResourceUploads, StagingRange, Uploader};
use super::{Cull, FrameStats, GpuError, PassFormat, PreparedScene};
use crate::scene::{
    Atlas, DrawList, OcclusionCuller, QuadSink, QuadStorage, Scene, SceneBuffers, SceneLimits,
    Summary,
};

/// The compiler thread starts after this many scenes, so a program that draws once never waits for it.
const BACKGROUND_COMPILE_DELAY: u64 = 3;

/// Draws scenes inside your own wgpu render pass.
///
/// Each frame, call [`prepare`](Self::prepare) before the pass and [`draw`](Self::draw) in it. For
/// several scenes in one pass, see [`PreparedScene`]. The device needs no feature, and no more than
/// WebGL2's limits.
///
/// ```no_run
/// # use quadcade::{Atlas, Quad, Renderer, uvec2, vec2, wgpu};
/// # fn frame(device: &wgpu::Device, queue: &wgpu::Queue, pass: &wgpu::RenderPassDescriptor) {
/// let atlas = Atlas::new();
/// let mut renderer = Renderer::new(device, queue, wgpu::TextureFormat::Bgra8UnormSrgb);
///
/// let mut encoder = device.create_command_encoder(&Default::default());
/// renderer.prepare(&mut encoder, &atlas, uvec2(800, 600), |scene| {
///     scene.push(Quad::new(vec2(400.0, 300.0), vec2(64.0, 64.0)));
/// });
/// renderer.draw(&mut encoder.begin_render_pass(pass));
/// queue.submit([encoder.finish()]);
/// # }
/// ```
pub struct Renderer {
    // First, so that its thread ends before the rest is dropped.
    pipelines: PipelineCache,
    device: wgpu::Device,
    queue: wgpu::Queue,
    bindings: BindingLayout,
    gpu_atlas: GpuAtlas,
    layers: LayerCache,
    target_renderer: TargetRenderer,
    resource_uploads: ResourceUploads,
    frame_uploader: Uploader,
    staged_ranges: VecDeque<StagingRange>,
    list: DrawList,
    buffers: SceneBuffers,
    cull: Cull,
    cull_policy: CullPolicy,
    culler: OcclusionCuller,
    /// Staging memory cannot be read back, so a scene to cull is recorded here.
    cull_storage: QuadStorage,
    cull_shrink_policy: ShrinkPolicy,
    /// The scene of `prepare` and `draw`.
    default_scene: Option<PreparedScene>,
    scene_count: u64,
}

impl Renderer {
    /// A renderer for passes with one colour attachment of `format`.
    ///
    /// Opaque colours come out the same in any format. Blending is in sRGB on a plain format, and
    /// in linear light on an sRGB or float one.
    pub fn new(device: &wgpu::Device, queue: &wgpu::Queue, format: wgpu::TextureFormat) -> Self {
        Self::for_pass(device, queue, format.into())
    }

    /// A renderer for a pass with `samples` samples to a pixel.
    pub fn multisampled(
        device: &wgpu::Device,
        queue: &wgpu::Queue,
        format: wgpu::TextureFormat,
        samples: u32,
    ) -> Self {
        Self::for_pass(device, queue, PassFormat { sample_count: samples, ..format.into() })
    }

    /// A renderer for any pass with one colour attachment, such as that of a 3D scene.
    pub fn for_pass(device: &wgpu::Device, queue: &wgpu::Queue, format: PassFormat) -> Self {
        let bindings = BindingLayout::new(device);
        Self {
            pipelines: PipelineCache::new(device, &bindings, format),
            device: device.clone(),
            queue: queue.clone(),
            gpu_atlas: GpuAtlas::default(),
            layers: LayerCache::new(device),
            target_renderer: TargetRenderer::new(device, &bindings),
            resource_uploads: ResourceUploads::new(device),
            frame_uploader: Uploader::for_quads(device, queue),
            staged_ranges: VecDeque::new(),
            list: DrawList::default(),
            buffers: SceneBuffers::default(),
            cull: Cull::default(),
            cull_policy: CullPolicy::new(get_driver_profile(device)),
            culler: OcclusionCuller::default(),
            cull_storage: QuadStorage::default(),
            cull_shrink_policy: ShrinkPolicy::default(),
            default_scene: None,
            scene_count: 0,
            bindings,
        }
    }

    /// Chooses when hidden quads are left out.
    pub fn set_cull(&mut self, cull: Cull) {
        self.cull = cull;
    }

    /// Tells [`Cull::Auto`] the GPU's time for the frame that had `stats`, if you measure it. Until
    /// then it assumes a typical cost for the kind of adapter.
    pub fn report_gpu_time(&mut self, stats: FrameStats, gpu_time: Duration) {
        self.cull_policy.report_gpu_time(stats.drawn, stats.is_culled, gpu_time);
    }

    /// The most quads in a frame: what the device's largest buffer holds.
    pub fn capacity(&self) -> usize {
        get_max_quad_count(&self.device)
    }

    /// Checks that the device's textures are large enough for every sprite of `atlas`.
    pub fn check_atlas(&self, atlas: &Atlas) -> Result<(), GpuError> {
        let limit = self.device.limits().max_texture_dimension_2d;
        atlas
            .find_oversized_sprite(limit)
            .map_or(Ok(()), |size| Err(GpuError::SpriteTooLarge { size, limit }))
    }

    /// Has `draw` fill a scene of `size` pixels, and records its upload in `encoder`.
    ///
    /// Changes to the atlas, to layers and to render targets are submitted at once, as a queue's
    /// writes are. A sprite that fails [`check_atlas`](Self::check_atlas) is logged, and draws nothing.
    pub fn prepare(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        atlas: &Atlas,
        size: UVec2,
        draw: impl FnOnce(&mut Scene),
    ) {
        let mut prepared = self.default_scene.take().unwrap_or_default();
        self.prepare_scene(&mut prepared, encoder, atlas, size, draw);
        self.default_scene = Some(prepared);
    }

    /// As [`prepare`](Self::prepare), into a scene that you keep.
    pub fn prepare_scene(
        &mut self,
        prepared: &mut PreparedScene,
        encoder: &mut wgpu::CommandEncoder,
        atlas: &Atlas,
        size: UVec2,
        draw: impl FnOnce(&mut Scene),
    ) {
        let mut draw = Some(draw);
        self.prepare_scene_dyn(prepared, encoder, atlas, size, &mut |scene| {
            draw.take().into_iter().for_each(|draw| draw(scene))
        });
    }

    /// The prepared scene's background as a clear colour for this format.
    pub fn clear_color(&self) -> wgpu::Color {
        self.default_scene
            .as_ref()
            .map_or(wgpu::Color::BLACK, |prepared| self.get_clear_color(prepared))
    }

    /// The background of `prepared` as a clear colour for this format.
    pub fn get_clear_color(&self, prepared: &PreparedScene) -> wgpu::Color {
        self.pipelines.format().to_clear_color(prepared.background)
    }

    /// Draws the prepared scene with one instanced call, over what is in the pass already.
    pub fn draw(&mut self, pass: &mut wgpu::RenderPass) -> FrameStats {
        self.default_scene.as_ref().map_or_default(|prepared| self.draw_scene(prepared, pass))
    }

    /// Draws `prepared` with one instanced call. It fills the pass's viewport, which must have the
    /// scene's size for the image to be exact.
    pub fn draw_scene(&self, prepared: &PreparedScene, pass: &mut wgpu::RenderPass) -> FrameStats {
        let draw_calls = prepared.stats.draw_calls + prepared.record_draw(&self.pipelines, pass);
        FrameStats { draw_calls, ..prepared.stats }
    }

    /// Whether the scene of the last `prepare` was culled.
    pub(super) fn is_culled(&self) -> bool {
        self.default_scene.as_ref().is_some_and(|prepared| prepared.stats.is_culled)
    }

    // Not generic, so that it is compiled once and not in every caller.
    fn prepare_scene_dyn(
        &mut self,
        prepared: &mut PreparedScene,
        encoder: &mut wgpu::CommandEncoder,
        atlas: &Atlas,
        size: UVec2,
        draw: &mut dyn FnMut(&mut Scene),
    ) {
        let start_time = Instant::now();
        let size =
            size.clamp(UVec2::ONE, UVec2::splat(self.device.limits().max_texture_dimension_2d));
        self.scene_count += 1;
        if self.scene_count == BACKGROUND_COMPILE_DELAY {
            self.pipelines.start_compiler_thread();
        }
        if !self.gpu_atlas.is_current(atlas) {
            self.check_atlas(atlas).unwrap_or_else(|error| log::error!("{error}"));
        }
        self.buffers.targets.drawn.retain(|&target| self.gpu_atlas.has_target(target));
        self.buffers.glyph_cache.begin_scene(Some(&prepared.glyph_lease));
        #[cfg(target_arch = "wasm32")]
        if let Some(webgl) = &mut self.frame_uploader.browser.webgl {
            webgl.begin_frame(prepared.staged_count);
        }
        let (summary, is_culled) = self.record_scene(atlas, size, draw);
        let target_draw_calls = self.update_resources(atlas);
        let uploaded_bytes = self.resource_uploads.submit(&self.queue);

        if let Some(atlas_bindings) = self.gpu_atlas.get_bindings() {
            let staged =
                StagedQuads { uploader: &mut self.frame_uploader, ranges: &mut self.staged_ranges };
            let shader_key =
                self.pipelines.format().extend_shader_key(self.list.select_shader(atlas));
            let upload = SceneUpload { staged, list: &mut self.list, summary, size, shader_key };
            prepared.upload(encoder, upload, &self.layers, atlas_bindings, &self.bindings);
        }
        self.frame_uploader.finish_frame(Some(encoder));
        prepared.stats = FrameStats {
            draw_calls: target_draw_calls,
            uploaded_bytes,
            is_culled,
            cpu_time: start_time.elapsed(),
            ..prepared.stats
        };
    }

    /// Leaves the scene's quads in `staged_ranges`, and returns whether they were culled.
    fn record_scene(
        &mut self,
        atlas: &Atlas,
        size: UVec2,
        draw: &mut dyn FnMut(&mut Scene),
    ) -> (Summary, bool) {
        // The rest of the data texture is for the range table.
        let limits = SceneLimits {
            max_quads: self.capacity(),
            max_record_texels: get_max_data_texels(&self.device) / 8 * 7,
        };
        let may_cull =
            self.cull == Cull::On || (self.cull == Cull::Auto && self.cull_policy.may_cull());
        self.staged_ranges.clear();
        let mut staged =
            StagedQuads { uploader: &mut self.frame_uploader, ranges: &mut self.staged_ranges };
        if self.cull_shrink_policy.should_shrink(size_of_val(self.cull_storage.quads()) as u64) {
            self.cull_storage = QuadStorage::default();
        }
        self.cull_storage.clear();
        let start_time = Instant::now();
        let sink: &mut dyn QuadSink = if may_cull { &mut self.cull_storage } else { &mut staged };
        let summary = Scene::record(sink, &mut self.list, &mut self.buffers, limits, size, draw);
        let quad_count =
            if may_cull { self.cull_storage.quads().len() } else { staged.count_quads() };
        self.cull_policy.report_scene(quad_count, start_time.elapsed());

        let is_culled = may_cull && (self.cull == Cull::On || self.cull_policy.should_cull());
        let (start_time, quads) = (Instant::now(), self.cull_storage.quads_mut());
        let is_multisampled = self.pipelines.format().sample_count > 1;
        let quads = if is_culled {
            self.culler.cull(size, quads, &mut self.list.ranges, atlas, is_multisampled)
        } else {
            quads
        };
        staged.append(quads);
        self.cull_policy.finish_scene(is_culled.then(|| (quads.len(), start_time.elapsed())));
        (summary, is_culled)
    }

    /// Records the uploads and the render targets that the scene needs. Returns their draw calls.
    fn update_resources(&mut self, atlas: &Atlas) -> u32 {
        let (uploads, targets) = (&mut self.resource_uploads, &mut self.buffers.targets);
        self.gpu_atlas.upload_changes(&self.device, atlas, &mut self.buffers.glyph_cache, uploads);
        self.layers.free_dropped_layers();
        let mut draw_call_count = 0;
        for scene in &mut targets.recorded {
            self.layers.upload_changes(&self.device, &scene.list, uploads);
            draw_call_count += self.target_renderer.render_target(
                scene,
                atlas,
                &self.gpu_atlas,
                &self.layers,
                uploads,
            );
        }
        targets.recycle_scenes();
        self.layers.upload_changes(&self.device, &self.list, uploads);
        draw_call_count
    }
}
