//! The GPU memory of retained layers. A chunk is uploaded when it is first visible, and after an edit.

use std::collections::HashMap;
use std::sync::{Arc, Weak};

use super::instance_buffer::QUAD_BYTES;
use super::uploader::{ResourceUploads, get_max_buffer_bytes};
use crate::scene::{CHUNK_LEN, DrawList, LayerDraw};

const CHUNK_BYTES: u64 = CHUNK_LEN as u64 * QUAD_BYTES;
const MAX_CHUNKS_PER_BUFFER: u64 = 4096;

/// Consecutive chunks of one layer.
struct ChunkBuffer {
    buffer: wgpu::Buffer,
    /// For each chunk, the version in the buffer, or 0.
    versions: Vec<u64>,
}

struct CachedLayer {
    identity: Weak<()>,
    buffers: Vec<Option<ChunkBuffer>>,
}

pub(super) struct LayerCache {
    /// By the address of the layer's identity, which the `Weak` keeps from being reused.
    layers: HashMap<usize, CachedLayer>,
    chunks_per_buffer: usize,
}

impl LayerCache {
    pub(super) fn new(device: &wgpu::Device) -> Self {
        let chunks_per_buffer =
            (get_max_buffer_bytes(device) / CHUNK_BYTES).clamp(1, MAX_CHUNKS_PER_BUFFER) as usize;
        Self { layers: HashMap::new(), chunks_per_buffer }
    }

    pub(super) fn free_dropped_layers(&mut self) {
        self.layers.retain(|_, layer| layer.identity.strong_count() > 0);
    }

    /// Uploads the visible chunks that the device does not have.
    pub(super) fn upload_changes(
        &mut self,
        device: &wgpu::Device,
        list: &DrawList,
        uploads: &mut ResourceUploads,
    ) {
        list.layers.iter().for_each(|draw| self.upload_layer(device, list, draw, uploads));
    }

    fn upload_layer(
        &mut self,
        device: &wgpu::Device,
        list: &DrawList,
        draw: &LayerDraw,
        uploads: &mut ResourceUploads,
    ) {
        let create_layer =
            || CachedLayer { identity: Arc::downgrade(&draw.identity), buffers: Vec::new() };
        let layer =
            self.layers.entry(Arc::as_ptr(&draw.identity).addr()).or_insert_with(create_layer);
        layer.buffers.resize_with(draw.chunk_count.div_ceil(self.chunks_per_buffer), || None);
        for visible in &list.visible_chunks[draw.chunk_indices.clone()] {
            let (buffer_index, slot) =
                (visible.index / self.chunks_per_buffer, visible.index % self.chunks_per_buffer);
            let needed_count = (draw.chunk_count - buffer_index * self.chunks_per_buffer)
                .min(self.chunks_per_buffer);
            let cached = &mut layer.buffers[buffer_index];
            cached.take_if(|cached| cached.versions.len() < needed_count);
            let cached = cached.get_or_insert_with(|| {
                // Edits append chunks, and a new buffer must be filled again.
                let chunk_count = (needed_count + needed_count / 8 + 4).min(self.chunks_per_buffer);
                let buffer = device.create_buffer(&wgpu::BufferDescriptor {
                    label: Some("layer"),
                    size: chunk_count as u64 * CHUNK_BYTES,
                    usage: wgpu::BufferUsages::COPY_SRC | wgpu::BufferUsages::COPY_DST,
                    mapped_at_creation: false,
                });
                ChunkBuffer { buffer, versions: vec![0; chunk_count] }
            });
            if std::mem::replace(&mut cached.versions[slot], visible.chunk.version)
                != visible.chunk.version
            {
                let (uploader, encoder) = uploads.begin_recording();
                uploader.write_buffer(
                    encoder,
                    &cached.buffer,
                    slot as u64 * CHUNK_BYTES,
                    bytemuck::cast_slice(&visible.chunk.quads),
                );
            }
        }
    }

    /// Calls `copy` with the buffer, offset and length of each run of adjacent visible chunks.
    pub(super) fn for_each_run(
        &self,
        list: &DrawList,
        draw: &LayerDraw,
        mut copy: impl FnMut(&wgpu::Buffer, u64, u64),
    ) {
        let Some(layer) = self.layers.get(&Arc::as_ptr(&draw.identity).addr()) else { return };
        let chunks = &list.visible_chunks[draw.chunk_indices.clone()];
        for run in
            chunks.chunk_by(|a, b| a.index + 1 == b.index && b.index % self.chunks_per_buffer != 0)
        {
            if let Some(Some(cached)) = layer.buffers.get(run[0].index / self.chunks_per_buffer) {
                let bytes =
                    run.iter().map(|visible| visible.chunk.quads.len() as u64 * QUAD_BYTES).sum();
                copy(
                    &cached.buffer,
                    (run[0].index % self.chunks_per_buffer) as u64 * CHUNK_BYTES,
                    bytes,
                );
            }
        }
    }
}
