//! A scene in GPU memory, ready to draw.

use bytemuck::{Pod, Zeroable};
use glam::{UVec2, Vec2, vec2};

use super::FrameStats;
use super::binding_layout::BindingLayout;
use super::frame_data::{FrameData, TEXELS_PER_RANGE, encode_range, get_max_data_texels};
use super::gpu_atlas::AtlasBindings;
use super::instance_buffer::{InstanceBuffer, QUAD_BYTES, StagedQuads, get_max_quad_count};
use super::layer_cache::LayerCache;
use super::pipeline_cache::PipelineCache;
use crate::scene::{Color, DrawList, GlyphLease, ShaderKey, ShaderVariant, Summary};

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Uniforms {
    pixel_to_clip: Vec2,
    texel_to_uv: f32,
    first_range: u32,
    range_count: u32,
    /// GL rounds a uniform block up to 16 bytes.
    padding: [u32; 3],
}

struct SceneBindings {
    uniforms: wgpu::Buffer,
    frame_data: FrameData,
    bind_group: Option<wgpu::BindGroup>,
    atlas_generation: u64,
}

/// The GPU memory of one scene, for drawing several in one pass or one submission.
///
/// Keep one for each scene and reuse it, with [`Renderer::prepare_scene`](super::Renderer::prepare_scene)
/// and [`Renderer::draw_scene`](super::Renderer::draw_scene) of one renderer. It can be drawn any
/// number of times, in later frames too.
#[derive(Default)]
pub struct PreparedScene {
    instances: InstanceBuffer,
    bindings: Option<SceneBindings>,
    shader_key: ShaderKey,
    pub(super) glyph_lease: GlyphLease,
    pub(super) background: Color,
    pub(super) stats: FrameStats,
    /// The quads that were not from a layer, as an estimate for the next scene.
    #[cfg(target_arch = "wasm32")]
    pub(super) staged_count: usize,
}

/// A recorded scene, whose quads are staged.
pub(super) struct SceneUpload<'frame> {
    pub staged: StagedQuads<'frame>,
    pub list: &'frame mut DrawList,
    pub summary: Summary,
    pub size: UVec2,
    pub shader_key: ShaderKey,
}

impl PreparedScene {
    /// Records the copies that assemble the scene's instances and tables.
    pub(super) fn upload(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        mut scene: SceneUpload,
        layers: &LayerCache,
        atlas: AtlasBindings,
        layout: &BindingLayout,
    ) {
        let device = scene.staged.uploader.device.clone();
        let mut texels = std::mem::take(&mut scene.list.records);
        let first_range = texels.len();

        // The instances that fit, with each layer in place of its placeholder.
        let max_quads = get_max_quad_count(&device);
        let (list, staged_count) = (&*scene.list, scene.staged.count_quads());
        let (mut instance_count, mut dropped_count) = (0, 0);
        for (indices, state) in list.iter_ranges(staged_count) {
            let quad_count =
                state.layer_index.map_or(indices.len(), |index| list.layers[index].quad_count);
            let has_table_space = texels.len() + TEXELS_PER_RANGE <= get_max_data_texels(&device);
            let accepted_count =
                if has_table_space { quad_count.min(max_quads - instance_count) } else { 0 };
            if accepted_count > 0 && scene.shader_key.variant() != ShaderVariant::Basic {
                texels.extend(encode_range(instance_count, state));
            }
            (instance_count, dropped_count) =
                (instance_count + accepted_count, dropped_count + quad_count - accepted_count);
        }

        self.assemble_instances(
            encoder,
            &mut scene.staged,
            staged_count,
            list,
            layers,
            instance_count,
        );

        let bindings = self.bindings.get_or_insert_with(|| SceneBindings::new(&device));
        let uniforms = Uniforms {
            pixel_to_clip: vec2(2.0, -2.0) / scene.size.as_vec2(),
            texel_to_uv: (atlas.pages.width() as f32).recip(),
            first_range: first_range as u32,
            range_count: ((texels.len() - first_range) / TEXELS_PER_RANGE) as u32,
            padding: [0; 3],
        };
        scene.staged.uploader.write_buffer(
            encoder,
            &bindings.uniforms,
            0,
            bytemuck::bytes_of(&uniforms),
        );
        let is_data_replaced = bindings.frame_data.upload(scene.staged.uploader, encoder, &texels);
        if std::mem::replace(&mut bindings.atlas_generation, atlas.generation) != atlas.generation
            || is_data_replaced
        {
            bindings.bind_group = Some(layout.create_bind_group(
                &device,
                &bindings.uniforms,
                &bindings.frame_data.texture,
                &atlas,
            ));
        }
        scene.list.records = texels;
        scene.list.release_layers();

        (self.shader_key, self.background) = (scene.shader_key, scene.summary.background);
        self.stats = FrameStats {
            submitted: scene.summary.submitted,
            drawn: instance_count,
            dropped: scene.summary.dropped + dropped_count,
            ..FrameStats::default()
        };
    }

    /// Records the copies of the first `instance_count` quads, from `staged` and from `layers`.
    fn assemble_instances(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        staged: &mut StagedQuads,
        staged_count: usize,
        list: &DrawList,
        layers: &LayerCache,
        instance_count: usize,
    ) {
        #[cfg(target_arch = "wasm32")]
        {
            self.staged_count = staged_count;
            let is_all_staged = list.layers.is_empty() && instance_count == staged_count;
            if is_all_staged && self.instances.adopt_staged(staged.uploader, staged_count) {
                return;
            }
        }
        let instances = self.instances.resize(&staged.uploader.device, instance_count);
        let (mut offset, end) = (0, instance_count as u64 * QUAD_BYTES);
        let mut copy = |source: &wgpu::Buffer, source_offset: u64, bytes: u64| {
            let bytes = bytes.min(end - offset);
            if bytes > 0 {
                encoder.copy_buffer_to_buffer(source, source_offset, instances, offset, bytes);
                offset += bytes;
            }
        };
        let mut copied_count = 0;
        for (indices, state) in list.iter_ranges(staged_count) {
            if let Some(index) = state.layer_index {
                staged.take_front(indices.start - copied_count, &mut copy);
                staged.take_front(indices.len(), |_, _, _| {});
                layers.for_each_run(list, &list.layers[index], &mut copy);
                copied_count = indices.end;
            }
        }
        staged.take_front(staged_count - copied_count, &mut copy);
    }

    /// Returns the number of draw calls.
    pub(super) fn record_draw(
        &self,
        pipelines: &PipelineCache,
        pass: &mut wgpu::RenderPass,
    ) -> u32 {
        let bind_group = self.bindings.as_ref().and_then(|bindings| bindings.bind_group.as_ref());
        let Some((bind_group, (quads, quad_count))) = bind_group.zip(self.instances.get_quads())
        else {
            return 0;
        };
        pass.set_pipeline(&pipelines.get_pipeline(self.shader_key));
        pass.set_bind_group(0, bind_group, &[]);
        pass.set_vertex_buffer(0, quads);
        pass.draw(0..4, 0..quad_count);
        1
    }
}

impl SceneBindings {
    fn new(device: &wgpu::Device) -> Self {
        let uniforms = device.create_buffer(&wgpu::BufferDescriptor {
            label: Some("uniforms"),
            size: size_of::<Uniforms>() as u64,
            usage: wgpu::BufferUsages::UNIFORM | wgpu::BufferUsages::COPY_DST,
            mapped_at_creation: false,
        });
        Self { uniforms, frame_data: FrameData::new(device), bind_group: None, atlas_generation: 0 }
    }
}

impl std::fmt::Debug for PreparedScene {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.debug_struct("PreparedScene").field("stats", &self.stats).finish_non_exhaustive()
    }
}
