use glam::{IVec2, UVec2, uvec2};

use crate::scene::Color;

/// Which texels of a nearest-filtered sprite are opaque or empty, for occlusion culling.
#[derive(Clone)]
pub(in crate::scene) struct OpacityMap {
    /// `OPAQUE`, `EMPTY` or neither for each texel, inside a border of `EMPTY`.
    flags: Vec<u8>,
    pub size: IVec2,
    pub is_fully_opaque: bool,
    /// The distance from the centre to the farthest corner of a texel that is not empty, in sides.
    pub content_radius: f32,
}

impl OpacityMap {
    pub(in crate::scene) const OPAQUE: u8 = 1;
    pub(in crate::scene) const EMPTY: u8 = 2;

    /// `None` if no texel is opaque. `texels` are premultiplied.
    pub(in crate::scene) fn new(size: UVec2, texels: &[Color]) -> Option<Self> {
        texels.iter().find(|texel| texel.is_opaque())?;
        let (mut flags, mut radius_squared) =
            (vec![Self::EMPTY; (size + 2).element_product() as usize], 0.0_f32);
        for (index, &texel) in (0..).zip(texels).filter(|&(_, &texel)| texel != Color::TRANSPARENT)
        {
            let position = uvec2(index % size.x, index / size.x);
            flags[((position.y + 1) * (size.x + 2) + position.x + 1) as usize] =
                if texel.is_opaque() { Self::OPAQUE } else { 0 };
            // The margin covers the shader's bias and a sampler's rounding.
            let far_corner = (position.as_vec2() + 0.5 - size.as_vec2() * 0.5).abs() + 0.52;
            radius_squared = radius_squared.max((far_corner / size.as_vec2()).length_squared());
        }
        let is_fully_opaque = texels.iter().all(|texel| texel.is_opaque());
        Some(Self {
            flags,
            size: size.as_ivec2(),
            is_fully_opaque,
            content_radius: radius_squared.sqrt(),
        })
    }

    /// The flags that the four corner texels of a rectangle share. Each is at most one texel outside.
    #[inline(always)]
    pub(in crate::scene) fn get_common_flags(&self, low: IVec2, high: IVec2) -> u8 {
        let [top, bottom] = [low.y, high.y].map(|y| (y + 1) * (self.size.x + 2) + 1);
        let get_flags = |index: i32| self.flags[index as usize];
        get_flags(top + low.x)
            & get_flags(top + high.x)
            & get_flags(bottom + low.x)
            & get_flags(bottom + high.x)
    }
}
