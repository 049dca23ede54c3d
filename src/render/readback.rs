//! Copies a render target to host memory.

use std::ops::Range;

use glam::{UVec2, uvec2};

use super::GpuError;
use super::context::GpuContext;
use super::texture::{create_texture, get_target_size};
use crate::scene::{Color, Image};

/// The channel order of window surfaces, so that both take the same path through a driver.
/// WebGL2 reads only RGBA.
pub(super) const FORMAT: wgpu::TextureFormat = cfg_select! {
    target_arch = "wasm32" => wgpu::TextureFormat::Rgba8Unorm,
    _ => wgpu::TextureFormat::Bgra8Unorm,
};
const MAX_STRIP_BYTES: u32 = 16 << 20;

/// Premultiplied pixels of `FORMAT`, in rows from the top.
#[derive(Clone, Copy)]
pub(crate) struct PixelBuffer<'memory> {
    pub values: &'memory [[u8; 4]],
    pub size: UVec2,
    /// Pixels from one row to the next, which may be more than the width.
    pub stride: u32,
}

impl PixelBuffer<'_> {
    /// Fills `colors` with the pixels, with straight alpha and without row padding.
    fn write_colors(self, colors: &mut [Color]) {
        let rows = self.values.chunks(self.stride as usize);
        for (colors, row) in colors.chunks_mut(self.size.x as usize).zip(rows) {
            // A separate pass, so that it vectorises and an opaque row needs no division.
            let mut common_bits = u32::MAX;
            for (color, &pixel) in colors.iter_mut().zip(row) {
                let word = u32::from_le_bytes(pixel);
                let rotation = if FORMAT == wgpu::TextureFormat::Bgra8Unorm { 16 } else { 0 };
                let swapped = word & 0xFF00_FF00 | (word & 0x00FF_00FF).rotate_left(rotation);
                (*color, common_bits) = (bytemuck::cast(swapped.to_le_bytes()), common_bits & word);
            }
            if common_bits >> 24 != 255 {
                colors.iter_mut().for_each(|color| *color = unpremultiply(*color));
            }
        }
    }
}

fn unpremultiply(color: Color) -> Color {
    let [red, green, blue, alpha] = bytemuck::cast(color);
    let divide = |channel: u8| match alpha {
        0 | 255 => channel,
        _ => (f32::from(channel) * 255.0 / f32::from(alpha) + 0.5) as u8,
    };
    Color::rgba(divide(red), divide(green), divide(blue), alpha)
}

/// Reads `target` in strips, so that a large image is not also held whole in a readback buffer.
pub(super) fn read_image(gpu: &GpuContext, target: &wgpu::TextureView) -> Result<Image, GpuError> {
    let size = get_target_size(target);
    let strip_height = (MAX_STRIP_BYTES / get_bytes_per_row(size)).max(1);
    let (mut image, mut recycled) = (Image::from_fn(size, |_| Color::TRANSPARENT), None);
    let strips = image.pixels_mut().chunks_mut(strip_height as usize * size.x as usize);
    for (strip, first_row) in strips.zip((0..size.y).step_by(strip_height as usize)) {
        let rows = first_row..size.y.min(first_row + strip_height);
        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        let readback = Readback::record(gpu, &mut encoder, target, rows, recycled.take());
        let submission = gpu.queue.submit([encoder.finish()]);
        recycled.insert(readback).finish(gpu, submission, |pixels| pixels.write_colors(strip))?;
    }
    Ok(image)
}

/// A target to draw to and then read back.
pub(super) fn create_readable_target(device: &wgpu::Device, size: UVec2) -> wgpu::TextureView {
    let usage = wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::COPY_SRC;
    create_texture(device, size, FORMAT, usage).create_view(&Default::default())
}

/// A recorded texture-to-buffer copy.
pub(super) struct Readback {
    buffer: wgpu::Buffer,
    size: UVec2,
}

impl Readback {
    /// Records a copy of `rows` of `target`, reusing the buffer of `recycled` if its size matches.
    pub(super) fn record(
        gpu: &GpuContext,
        encoder: &mut wgpu::CommandEncoder,
        target: &wgpu::TextureView,
        rows: Range<u32>,
        recycled: Option<Self>,
    ) -> Self {
        let texture = target.texture();
        let size = uvec2(texture.width(), rows.end - rows.start);
        let buffer = match recycled {
            Some(recycled) if recycled.size == size => recycled.buffer,
            _ => gpu.device.create_buffer(&wgpu::BufferDescriptor {
                label: Some("readback"),
                size: u64::from(get_bytes_per_row(size)) * u64::from(size.y),
                usage: wgpu::BufferUsages::MAP_READ | wgpu::BufferUsages::COPY_DST,
                mapped_at_creation: false,
            }),
        };
        let bytes_per_row = Some(get_bytes_per_row(size));
        let layout = wgpu::TexelCopyBufferLayout { bytes_per_row, ..Default::default() };
        let destination = wgpu::TexelCopyBufferInfo { buffer: &buffer, layout };
        let origin = wgpu::Origin3d { y: rows.start, ..wgpu::Origin3d::ZERO };
        let source = wgpu::TexelCopyTextureInfo { origin, ..texture.as_image_copy() };
        let extent = wgpu::Extent3d { height: size.y, ..texture.size() };
        encoder.copy_texture_to_buffer(source, destination, extent);
        // `get_mapped_range` reports a mapping failure.
        encoder.map_buffer_on_submit(&buffer, wgpu::MapMode::Read, .., drop);
        Self { buffer, size }
    }

    /// Waits for the `submission` that contains the copy, and passes the pixels to `read`.
    pub(super) fn finish<T>(
        &self,
        gpu: &GpuContext,
        submission: Option<wgpu::SubmissionIndex>,
        read: impl FnOnce(PixelBuffer) -> T,
    ) -> Result<T, GpuError> {
        gpu.wait_for_submission(submission)?;
        let bytes = self.buffer.get_mapped_range(..).map_err(GpuError::from_cause)?;
        let (size, stride) = (self.size, get_bytes_per_row(self.size) / 4);
        let result = read(PixelBuffer { values: bytes.as_chunks().0, size, stride });
        drop(bytes);
        self.buffer.unmap();
        Ok(result)
    }
}

fn get_bytes_per_row(size: UVec2) -> u32 {
    (size.x * 4).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT)
}
