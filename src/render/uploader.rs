//! Reused staging memory, and copies from it to buffers and textures.

use glam::UVec2;
use wgpu::util::StagingBelt;
use wgpu::{BufferSize, WriteOnly};

#[cfg(target_arch = "wasm32")]
use super::browser::{BrowserStaging, WebGlStaging};
use super::shrink_policy::ShrinkPolicy;
use crate::scene::{Quad, QuadWriter};

const CACHE_LINE_BYTES: u64 = 64;
const CHUNK_BYTES: u64 = 1 << 20;
/// Above this, some drivers' sizes overflow.
const MAX_BUFFER_BYTES: u64 = (1 << 31) - CHUNK_BYTES;

pub(super) fn get_max_buffer_bytes(device: &wgpu::Device) -> u64 {
    device.limits().max_buffer_size.min(MAX_BUFFER_BYTES) / 8 * 8
}

/// Rounds up by at most a quarter, so that a growing scene does not need new memory each frame.
pub(super) fn round_up_size(device: &wgpu::Device, bytes: u64) -> u64 {
    bytes.next_multiple_of((bytes.next_power_of_two() / 8).max(8)).min(get_max_buffer_bytes(device))
}

/// Written staging memory that has not been copied yet.
pub(super) struct StagingRange {
    pub buffer: wgpu::Buffer,
    pub offset: u64,
    pub bytes: u64,
}

/// A rectangle of one layer of a texture.
#[derive(Clone, Copy)]
pub(super) struct TextureRect<'texture> {
    pub texture: &'texture wgpu::Texture,
    pub layer: u32,
    pub corner: UVec2,
    pub size: UVec2,
}

impl<'texture> TextureRect<'texture> {
    pub(super) fn to_copy_info(self) -> wgpu::TexelCopyTextureInfo<'texture> {
        let origin = wgpu::Origin3d { x: self.corner.x, y: self.corner.y, z: self.layer };
        wgpu::TexelCopyTextureInfo { origin, ..self.texture.as_image_copy() }
    }

    pub(super) fn to_extent(self) -> wgpu::Extent3d {
        wgpu::Extent3d { width: self.size.x, height: self.size.y, depth_or_array_layers: 1 }
    }
}

fn create_belt(device: &wgpu::Device) -> StagingBelt {
    StagingBelt::new(device.clone(), CHUNK_BYTES.min(get_max_buffer_bytes(device)))
}

fn allocate_range(
    belt: &mut StagingBelt,
    device: &wgpu::Device,
    bytes: u64,
    alignment: u64,
) -> Option<StagingRange> {
    let size = if bytes > CHUNK_BYTES { round_up_size(device, bytes) } else { bytes };
    let slice = belt.allocate(BufferSize::new(size)?, BufferSize::new(alignment)?);
    Some(StagingRange { buffer: slice.buffer().clone(), offset: slice.offset(), bytes })
}

pub(super) struct Uploader {
    pub device: wgpu::Device,
    belt: StagingBelt,
    #[cfg(target_arch = "wasm32")]
    pub browser: BrowserStaging,
    /// Since the last `finish_frame`.
    staged_bytes: u64,
    shrink_policy: ShrinkPolicy,
}

impl Uploader {
    pub(super) fn new(device: &wgpu::Device) -> Self {
        Self {
            device: device.clone(),
            belt: create_belt(device),
            #[cfg(target_arch = "wasm32")]
            browser: BrowserStaging::new(device),
            staged_bytes: 0,
            shrink_policy: ShrinkPolicy::default(),
        }
    }

    /// An uploader for a frame's quads.
    pub(super) fn for_quads(
        device: &wgpu::Device,
        #[allow(unused_variables)] queue: &wgpu::Queue,
    ) -> Self {
        cfg_select! {
            target_arch = "wasm32" => {
                let mut uploader = Self::new(device);
                uploader.browser.webgl = WebGlStaging::new(device, queue);
                uploader
            }
            _ => Self::new(device),
        }
    }

    pub(super) fn staged_bytes(&self) -> u64 {
        self.staged_bytes
    }

    /// Has `fill` write `quad_count` quads. `None`, without calling it, on a lost device.
    pub(super) fn stage_quads(
        &mut self,
        quad_count: usize,
        fill: &mut dyn FnMut(&mut dyn QuadWriter),
    ) -> Option<StagingRange> {
        let bytes = quad_count as u64 * size_of::<Quad>() as u64;
        #[cfg(target_arch = "wasm32")]
        if let Some(range) = self.browser.stage_quads(quad_count, fill, || {
            allocate_range(&mut self.belt, &self.device, bytes, CACHE_LINE_BYTES)
        }) {
            self.staged_bytes += bytes;
            return Some(range);
        }
        self.stage_bytes(bytes, CACHE_LINE_BYTES, |mut memory| fill(&mut memory))
    }

    /// Has `fill` write `bytes` of staging memory. `None`, without calling it, on a lost device.
    pub(super) fn stage_bytes(
        &mut self,
        bytes: u64,
        alignment: u64,
        fill: impl FnOnce(WriteOnly<[u8]>),
    ) -> Option<StagingRange> {
        let range = allocate_range(&mut self.belt, &self.device, bytes, alignment)?;
        self.staged_bytes += bytes;
        #[cfg(target_arch = "wasm32")]
        if self.browser.is_webgpu() {
            return self.browser.fill_mapped_range(&range, fill).map(|()| range);
        }
        fill(range.buffer.get_mapped_range_mut(range.offset..range.offset + bytes).ok()?.slice(..));
        Some(range)
    }

    pub(super) fn write_buffer(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        target: &wgpu::Buffer,
        offset: u64,
        data: &[u8],
    ) {
        if let Some(range) =
            self.stage_bytes(data.len() as u64, wgpu::COPY_BUFFER_ALIGNMENT, |mut memory| {
                memory.copy_from_slice(data)
            })
        {
            encoder.copy_buffer_to_buffer(&range.buffer, range.offset, target, offset, range.bytes);
        }
    }

    /// Has `write_row` fill each row of `target`, given the row's index within it.
    pub(super) fn write_texture(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        target: TextureRect,
        mut write_row: impl FnMut(u32, WriteOnly<[u8]>),
    ) {
        let row_bytes =
            target.size.x * target.texture.format().block_copy_size(None).unwrap_or_default();
        let stride = row_bytes.next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
        let rows_per_band =
            (CHUNK_BYTES.min(get_max_buffer_bytes(&self.device)) as u32 / stride).max(1);
        for first_row in (0..target.size.y).step_by(rows_per_band as usize) {
            let row_count = rows_per_band.min(target.size.y - first_row);
            let alignment = wgpu::COPY_BYTES_PER_ROW_ALIGNMENT.into();
            let staged = self.stage_bytes((stride * row_count).into(), alignment, |mut memory| {
                for row in 0..row_count {
                    let start = (row * stride) as usize;
                    write_row(first_row + row, memory.slice(start..start + row_bytes as usize));
                }
            });
            let Some(StagingRange { buffer, offset, .. }) = staged else { return };
            let layout = wgpu::TexelCopyBufferLayout {
                offset,
                bytes_per_row: Some(stride),
                rows_per_image: None,
            };
            let band = TextureRect {
                corner: target.corner + UVec2::Y * first_row,
                size: target.size.with_y(row_count),
                ..target
            };
            encoder.copy_buffer_to_texture(
                wgpu::TexelCopyBufferInfo { buffer: &buffer, layout },
                band.to_copy_info(),
                band.to_extent(),
            );
        }
    }

    /// Ends a frame. The memory is reused once `encoder`, which has all of its copies, has run.
    pub(super) fn finish_frame(&mut self, encoder: Option<&wgpu::CommandEncoder>) {
        if let Some(encoder) = encoder {
            self.belt.finish_and_recall_on_submit(encoder);
            self.belt.discard_free_chunks();
            #[cfg(target_arch = "wasm32")]
            self.browser.finish_frame(encoder);
        }
        // The belt never frees a large chunk that small allocations keep using.
        if self.shrink_policy.should_shrink(std::mem::take(&mut self.staged_bytes)) {
            self.belt = create_belt(&self.device);
        }
    }
}

/// An uploader with an encoder of its own, for data that must arrive even if the caller drops its
/// encoder: the atlas, layers and render targets.
pub(super) struct ResourceUploads {
    uploader: Uploader,
    encoder: Option<wgpu::CommandEncoder>,
}

impl ResourceUploads {
    pub(super) fn new(device: &wgpu::Device) -> Self {
        Self { uploader: Uploader::new(device), encoder: None }
    }

    pub(super) fn begin_recording(&mut self) -> (&mut Uploader, &mut wgpu::CommandEncoder) {
        let encoder = self.encoder.get_or_insert_with(|| {
            self.uploader.device.create_command_encoder(&Default::default())
        });
        (&mut self.uploader, encoder)
    }

    /// Submits what was recorded, if anything was, and returns the bytes uploaded.
    pub(super) fn submit(&mut self, queue: &wgpu::Queue) -> u64 {
        let staged_bytes = self.uploader.staged_bytes();
        self.uploader.finish_frame(self.encoder.as_ref());
        if let Some(encoder) = self.encoder.take() {
            queue.submit([encoder.finish()]);
        }
        staged_bytes
    }
}
