//! The shader module and the bindings that all of its variants share.

use super::gpu_atlas::AtlasBindings;

const SHADER: &str = concat!(
    include_str!("../../shaders/quad.wgsl"),
    include_str!("../../shaders/filtered.wgsl"),
    include_str!("../../shaders/shapes.wgsl"),
);

#[derive(Clone)]
pub(super) struct BindingLayout {
    pub layout: wgpu::BindGroupLayout,
    nearest_sampler: wgpu::Sampler,
    linear_sampler: wgpu::Sampler,
    pub module: wgpu::ShaderModule,
}

impl BindingLayout {
    pub(super) fn new(device: &wgpu::Device) -> Self {
        use wgpu::{BindingType, TextureSampleType, TextureViewDimension};
        let texture = |sample_type, view_dimension| BindingType::Texture {
            sample_type,
            view_dimension,
            multisampled: false,
        };
        let types = [
            BindingType::Buffer {
                ty: wgpu::BufferBindingType::Uniform,
                has_dynamic_offset: false,
                min_binding_size: None,
            },
            texture(TextureSampleType::Uint, TextureViewDimension::D2),
            texture(TextureSampleType::Uint, TextureViewDimension::D2),
            texture(TextureSampleType::Float { filterable: true }, TextureViewDimension::D2Array),
            BindingType::Sampler(wgpu::SamplerBindingType::Filtering),
            BindingType::Sampler(wgpu::SamplerBindingType::Filtering),
        ];
        let visibility = wgpu::ShaderStages::VERTEX_FRAGMENT;
        let entries: Vec<_> = (0..)
            .zip(types)
            .map(|(binding, ty)| wgpu::BindGroupLayoutEntry {
                binding,
                visibility,
                ty,
                count: None,
            })
            .collect();
        let create_sampler = |filter| {
            device.create_sampler(&wgpu::SamplerDescriptor {
                mag_filter: filter,
                min_filter: filter,
                ..Default::default()
            })
        };
        Self {
            layout: device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor {
                label: Some("quads"),
                entries: &entries,
            }),
            nearest_sampler: create_sampler(wgpu::FilterMode::Nearest),
            linear_sampler: create_sampler(wgpu::FilterMode::Linear),
            module: device.create_shader_module(wgpu::ShaderModuleDescriptor {
                label: Some("quads"),
                source: wgpu::ShaderSource::Wgsl(SHADER.into()),
            }),
        }
    }

    pub(super) fn create_bind_group(
        &self,
        device: &wgpu::Device,
        uniforms: &wgpu::Buffer,
        frame_data: &wgpu::Texture,
        atlas: &AtlasBindings,
    ) -> wgpu::BindGroup {
        use wgpu::BindingResource::{Sampler, TextureView};
        let dimension = Some(wgpu::TextureViewDimension::D2Array);
        let pages = atlas
            .pages
            .create_view(&wgpu::TextureViewDescriptor { dimension, ..Default::default() });
        let [frame_data, table] =
            [frame_data, atlas.table].map(|texture| texture.create_view(&Default::default()));
        let resources = [
            uniforms.as_entire_binding(),
            TextureView(&frame_data),
            TextureView(&table),
            TextureView(&pages),
            Sampler(&self.nearest_sampler),
            Sampler(&self.linear_sampler),
        ];
        let entries: Vec<_> = (0..)
            .zip(resources)
            .map(|(binding, resource)| wgpu::BindGroupEntry { binding, resource })
            .collect();
        device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: Some("quads"),
            layout: &self.layout,
            entries: &entries,
        })
    }
}

#[cfg(test)]
mod tests {
    use wgpu::naga::valid::{Capabilities, ValidationFlags, Validator};

    #[test]
    fn shader_validates_without_optional_capabilities() {
        let module = wgpu::naga::front::wgsl::parse_str(super::SHADER).unwrap();
        Validator::new(ValidationFlags::all(), Capabilities::empty()).validate(&module).unwrap();
    }
}
