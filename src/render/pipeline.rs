//! The pipeline of each shader variant.

use std::mem::offset_of;

use strum::VariantArray;

use super::PassFormat;
use super::binding_layout::BindingLayout;
use super::software::get_max_aabb_path_side;
use crate::scene::{Quad, ShaderFeature, ShaderKey, ShaderVariant};

pub(super) fn compile_pipeline(
    device: &wgpu::Device,
    bindings: &BindingLayout,
    format: PassFormat,
    key: ShaderKey,
) -> wgpu::RenderPipeline {
    let (vertex_entry, fragment_entry) = match key.variant() {
        ShaderVariant::Basic => ("vs_basic", "fs_basic"),
        ShaderVariant::Ranged => ("vs_ranged", "fs_ranged"),
        ShaderVariant::Filtered if key.has_feature(ShaderFeature::Filtering) => {
            ("vs_filtered", "fs_filtered")
        }
        ShaderVariant::Filtered => ("vs_filtered", "fs_unfiltered"),
    };
    let mut constants = vec![
        ("IS_LINEAR_TARGET", format.is_linear().into()),
        ("MAX_AABB_PATH_SIDE", get_max_aabb_path_side(device, format.color, format.sample_count)),
    ];
    constants.extend(
        ShaderFeature::VARIANTS
            .iter()
            .map(|&feature| (<&str>::from(feature), f64::from(key.has_feature(feature)))),
    );
    let compilation_options =
        wgpu::PipelineCompilationOptions { constants: &constants, ..Default::default() };
    let attribute = |shader_location, format, offset: usize| wgpu::VertexAttribute {
        format,
        offset: offset as u64,
        shader_location,
    };
    let attributes = [
        attribute(0, wgpu::VertexFormat::Uint32x4, offset_of!(Quad, center)),
        attribute(1, wgpu::VertexFormat::Unorm8x4, offset_of!(Quad, color)),
        attribute(2, wgpu::VertexFormat::Uint32, size_of::<Quad>() - size_of::<u32>()),
    ];
    let layout = device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
        bind_group_layouts: &[Some(&bindings.layout)],
        ..Default::default()
    });
    device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: Some("quads"),
        layout: Some(&layout),
        vertex: wgpu::VertexState {
            module: &bindings.module,
            entry_point: Some(vertex_entry),
            compilation_options: compilation_options.clone(),
            buffers: &[Some(wgpu::VertexBufferLayout {
                array_stride: size_of::<Quad>() as u64,
                step_mode: wgpu::VertexStepMode::Instance,
                attributes: &attributes,
            })],
        },
        primitive: wgpu::PrimitiveState {
            topology: wgpu::PrimitiveTopology::TriangleStrip,
            ..Default::default()
        },
        depth_stencil: format.depth_stencil.map(|format| wgpu::DepthStencilState {
            format,
            depth_write_enabled: format.has_depth_aspect().then_some(false),
            depth_compare: format.has_depth_aspect().then_some(wgpu::CompareFunction::Always),
            stencil: Default::default(),
            bias: Default::default(),
        }),
        multisample: wgpu::MultisampleState { count: format.sample_count, ..Default::default() },
        fragment: Some(wgpu::FragmentState {
            module: &bindings.module,
            entry_point: Some(fragment_entry),
            compilation_options,
            targets: &[Some(wgpu::ColorTargetState {
                format: format.color,
                blend: Some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING),
                write_mask: wgpu::ColorWrites::ALL,
            })],
        }),
        multiview_mask: None,
        cache: None,
    })
}
