//! The per-scene data texture: the records, then the range table.

use glam::{UVec2, uvec2};

use super::shrink_policy::ShrinkPolicy;
use super::texture::create_data_texture;
use super::uploader::{TextureRect, Uploader};
use crate::scene::{Color, DataTexel, EdgeMode, RangeState, RangeTransform, RecordIndex};

const WIDTH: u32 = 1024;
pub(super) const TEXELS_PER_RANGE: usize = 5;

/// The constants of the same names in `shaders/quad.wgsl`.
struct RangeFlags;

impl RangeFlags {
    const SNAP_EDGES: u32 = 1;
    const SMOOTH_EDGES: u32 = 2;
    const SMOOTH_TEXELS: u32 = 4;
    const SIZE_IN_PIXELS: u32 = 8;
    const HAS_TRANSFORM: u32 = 16;
    const HAS_SPRITE: u32 = 32;
}

pub(super) fn get_max_data_texels(device: &wgpu::Device) -> usize {
    WIDTH as usize * device.limits().max_texture_dimension_2d as usize
}

/// The table entry of a range whose first instance is `start`, as `find_range` in the shader reads it.
pub(super) fn encode_range(start: usize, state: &RangeState) -> [DataTexel; TEXELS_PER_RANGE] {
    let transform = state.transform.unwrap_or(RangeTransform::IDENTITY);
    let flags = [
        (transform.edge_mode == EdgeMode::Snapped, RangeFlags::SNAP_EDGES),
        (transform.edge_mode == EdgeMode::Smooth, RangeFlags::SMOOTH_EDGES),
        (transform.has_smooth_texels, RangeFlags::SMOOTH_TEXELS),
        (transform.is_sized_in_pixels, RangeFlags::SIZE_IN_PIXELS),
        (state.transform.is_some(), RangeFlags::HAS_TRANSFORM),
        (transform.sprite.is_some(), RangeFlags::HAS_SPRITE),
    ];
    let flags = flags.into_iter().map(|(is_set, flag)| u32::from(is_set) * flag).sum();
    let sprite = transform.sprite.unwrap_or_default().0;
    [
        [start as u32, flags, sprite, RecordIndex::to_link(state.clip.rotated)],
        bytemuck::cast([state.clip.rect.min, state.clip.rect.max]),
        bytemuck::cast(transform.basis.to_cols_array()),
        bytemuck::cast([transform.anchor, transform.subpixel]),
        [
            transform.origin.x.to_bits(),
            transform.origin.y.to_bits(),
            Color::to_shader_word(transform.tint),
            0,
        ],
    ]
}

pub(super) struct FrameData {
    pub texture: wgpu::Texture,
    shrink_policy: ShrinkPolicy,
}

impl FrameData {
    pub(super) fn new(device: &wgpu::Device) -> Self {
        Self {
            texture: create_data_texture(device, uvec2(WIDTH, 1)),
            shrink_policy: ShrinkPolicy::default(),
        }
    }

    /// Returns whether the texture was replaced.
    pub(super) fn upload(
        &mut self,
        uploader: &mut Uploader,
        encoder: &mut wgpu::CommandEncoder,
        texels: &[DataTexel],
    ) -> bool {
        let size = uvec2((texels.len() as u32).min(WIDTH), (texels.len() as u32).div_ceil(WIDTH));
        let is_replaced = self.shrink_policy.should_shrink(size_of_val(texels) as u64)
            || size.y > self.texture.height();
        if is_replaced {
            let row_count =
                (size.y + size.y / 4 + 1).min(uploader.device.limits().max_texture_dimension_2d);
            self.texture = create_data_texture(&uploader.device, uvec2(WIDTH, row_count));
        }
        if !texels.is_empty() {
            let target =
                TextureRect { texture: &self.texture, layer: 0, corner: UVec2::ZERO, size };
            uploader.write_texture(encoder, target, |row_index, mut memory| {
                let rest: &[u8] = bytemuck::cast_slice(&texels[(row_index * WIDTH) as usize..]);
                let row = &rest[..rest.len().min(memory.len())];
                memory.slice(..row.len()).copy_from_slice(row);
            });
        }
        is_replaced
    }
}
