//! A device that the test owns, as an embedding program would, with only WebGL2's limits.

use quadcade::{Atlas, Color, FrameStats, Image, Renderer, Scene, UVec2, wgpu};

use crate::lock_test_mutex;

/// One row is `COPY_BYTES_PER_ROW_ALIGNMENT` bytes.
pub const TARGET_SIZE: UVec2 = UVec2::splat(64);

pub struct HostDevice {
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
}

pub fn for_each_host(max_buffer_size: u64, test: impl Fn(&HostDevice)) {
    let _lock = lock_test_mutex();
    for backends in [wgpu::Backends::VULKAN, wgpu::Backends::GL] {
        let descriptor = wgpu::InstanceDescriptor {
            backends,
            ..wgpu::InstanceDescriptor::new_without_display_handle()
        };
        let adapter = pollster::block_on(
            wgpu::Instance::new(descriptor).request_adapter(&Default::default()),
        )
        .unwrap();
        let required_limits =
            wgpu::Limits { max_buffer_size, ..wgpu::Limits::downlevel_webgl2_defaults() };
        let descriptor = wgpu::DeviceDescriptor { required_limits, ..Default::default() };
        let (device, queue) = pollster::block_on(adapter.request_device(&descriptor)).unwrap();
        test(&HostDevice { device, queue });
    }
}

impl HostDevice {
    pub fn create_target(
        &self,
        format: wgpu::TextureFormat,
        sample_count: u32,
    ) -> wgpu::TextureView {
        let mut usage = wgpu::TextureUsages::RENDER_ATTACHMENT;
        usage.set(wgpu::TextureUsages::COPY_SRC, sample_count == 1 && format.has_color_aspect());
        let descriptor = wgpu::TextureDescriptor {
            label: None,
            size: wgpu::Extent3d {
                width: TARGET_SIZE.x,
                height: TARGET_SIZE.y,
                depth_or_array_layers: 1,
            },
            mip_level_count: 1,
            sample_count,
            dimension: wgpu::TextureDimension::D2,
            format,
            usage,
            view_formats: &[],
            texture_binding_view_dimension: None,
        };
        self.device.create_texture(&descriptor).create_view(&Default::default())
    }

    /// Submits `encoder`, and returns the bytes of `target` unconverted.
    pub fn submit_and_read(
        &self,
        mut encoder: wgpu::CommandEncoder,
        target: &wgpu::TextureView,
    ) -> Image {
        let buffer = self.device.create_buffer(&wgpu::BufferDescriptor {
            label: None,
            size: u64::from(TARGET_SIZE.element_product() * 4),
            usage: wgpu::BufferUsages::MAP_READ | wgpu::BufferUsages::COPY_DST,
            mapped_at_creation: false,
        });
        let layout = wgpu::TexelCopyBufferLayout {
            bytes_per_row: Some(TARGET_SIZE.x * 4),
            ..Default::default()
        };
        let (texture, destination) =
            (target.texture(), wgpu::TexelCopyBufferInfo { buffer: &buffer, layout });
        encoder.copy_texture_to_buffer(texture.as_image_copy(), destination, texture.size());
        encoder.map_buffer_on_submit(&buffer, wgpu::MapMode::Read, .., Result::unwrap);
        self.queue.submit([encoder.finish()]);
        self.device.poll(wgpu::PollType::wait_indefinitely()).unwrap();
        let bytes = buffer.get_mapped_range(..).unwrap();
        let pixels: &[Color] = bytemuck::cast_slice(&bytes);
        Image::from_fn(TARGET_SIZE, |position| {
            pixels[(position.y * TARGET_SIZE.x + position.x) as usize]
        })
    }

    pub fn render(
        &self,
        format: wgpu::TextureFormat,
        sample_count: u32,
        atlas: &Atlas,
        draw: impl FnOnce(&mut Scene),
    ) -> (FrameStats, Image) {
        let target = self.create_target(format, 1);
        let multisampled = (sample_count > 1).then(|| self.create_target(format, sample_count));
        let mut renderer = Renderer::multisampled(&self.device, &self.queue, format, sample_count);
        let mut encoder = self.device.create_command_encoder(&Default::default());
        renderer.prepare(&mut encoder, atlas, TARGET_SIZE, draw);
        let color_attachments = &[Some(wgpu::RenderPassColorAttachment {
            view: multisampled.as_ref().unwrap_or(&target),
            depth_slice: None,
            resolve_target: multisampled.as_ref().map(|_| &target),
            ops: wgpu::Operations {
                load: wgpu::LoadOp::Clear(renderer.clear_color()),
                store: wgpu::StoreOp::Store,
            },
        })];
        let descriptor = wgpu::RenderPassDescriptor { color_attachments, ..Default::default() };
        let stats = renderer.draw(&mut encoder.begin_render_pass(&descriptor));
        (stats, self.submit_and_read(encoder, &target))
    }
}
