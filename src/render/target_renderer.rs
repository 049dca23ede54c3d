//! Draws the scenes of render targets, and copies each result to its sprite.

use std::collections::VecDeque;

use glam::UVec2;

use super::binding_layout::BindingLayout;
use super::gpu_atlas::GpuAtlas;
use super::instance_buffer::StagedQuads;
use super::layer_cache::LayerCache;
use super::page_texture::PAGE_FORMAT;
use super::pipeline_cache::PipelineCache;
use super::prepared_scene::{PreparedScene, SceneUpload};
use super::texture::{begin_cleared_pass, create_texture, get_target_size};
use super::uploader::{ResourceUploads, TextureRect};
use crate::scene::{Atlas, QuadSink, TargetScene};

pub(super) struct TargetRenderer {
    bindings: BindingLayout,
    pipelines: PipelineCache,
    /// Shared by all targets, since each pass runs before the next upload.
    prepared: PreparedScene,
    /// A pass cannot write the texture that it samples.
    scratch: Option<wgpu::TextureView>,
}

impl TargetRenderer {
    pub(super) fn new(device: &wgpu::Device, bindings: &BindingLayout) -> Self {
        let pipelines = PipelineCache::new(device, bindings, PAGE_FORMAT.into());
        Self {
            bindings: bindings.clone(),
            pipelines,
            prepared: PreparedScene::default(),
            scratch: None,
        }
    }

    /// Returns the number of draw calls. A target whose sprite was removed is skipped.
    pub(super) fn render_target(
        &mut self,
        scene: &mut TargetScene,
        atlas: &Atlas,
        gpu_atlas: &GpuAtlas,
        layers: &LayerCache,
        uploads: &mut ResourceUploads,
    ) -> u32 {
        let Some((destination, atlas_bindings)) =
            gpu_atlas.locate_target(atlas, scene.target).zip(gpu_atlas.get_bindings())
        else {
            return 0;
        };
        let (uploader, encoder) = uploads.begin_recording();
        let old_size = self.scratch.as_ref().map_or_default(get_target_size);
        let (size, scratch_size) = (destination.size, destination.size.max(old_size));
        self.scratch.take_if(|_| scratch_size != old_size);
        let scratch = self.scratch.get_or_insert_with(|| {
            let usage = wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::COPY_SRC;
            create_texture(&uploader.device, scratch_size, PAGE_FORMAT, usage)
                .create_view(&Default::default())
        });

        let mut staged = StagedQuads { uploader, ranges: &mut VecDeque::new() };
        staged.append(scene.storage.quads());
        let shader_key = scene.list.select_shader(atlas);
        let upload =
            SceneUpload { staged, list: &mut scene.list, summary: scene.summary, size, shader_key };
        self.prepared.upload(encoder, upload, layers, atlas_bindings, &self.bindings);

        let background = self.pipelines.format().to_clear_color(scene.summary.background);
        let mut pass = begin_cleared_pass(encoder, scratch, background, None);
        pass.set_viewport(0.0, 0.0, size.x as f32, size.y as f32, 0.0, 1.0);
        let draw_call_count = self.prepared.record_draw(&self.pipelines, &mut pass);
        drop(pass);
        let source =
            TextureRect { texture: scratch.texture(), layer: 0, corner: UVec2::ZERO, size };
        encoder.copy_texture_to_texture(
            source.to_copy_info(),
            destination.to_copy_info(),
            source.to_extent(),
        );
        draw_call_count
    }
}
