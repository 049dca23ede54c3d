//! Packs quads four at a time with WebAssembly's vector instructions.
//!
//! The compiler vectorises the plain loop too, but with shuffles that each take a browser several
//! instructions.

use std::arch::wasm32::{u32x4, u32x4_shuffle, u32x4_splat, u64x2_shuffle, v128, v128_or};

use super::{Batch, Quad};

/// Fills `groups` with `pack_quad(first_index)` and onwards. The indices must be below `Batch::RUN`.
#[inline(always)]
pub(super) fn pack_groups(
    groups: &mut [[Quad; 4]],
    first_index: usize,
    mut pack_quad: impl FnMut(usize) -> Quad,
) {
    // Without this barrier, the shuffles merge into `pack_quad`, which then uses two lanes of four.
    let zero = std::hint::black_box(u32x4_splat(0));
    for (group_index, group) in groups.iter_mut().enumerate() {
        // The limit changes nothing, but lets the compiler drop the bounds checks in `pack_quad`.
        let start = (first_index + 4 * group_index).min(Batch::RUN - 4);
        let [first, second, third, fourth]: [[u32; 6]; 4] = std::array::from_fn(
            #[inline(always)]
            |lane| bytemuck::must_cast(pack_quad(start + lane)),
        );
        let columns = std::array::from_fn(|word| {
            v128_or(u32x4(first[word], second[word], third[word], fourth[word]), zero)
        });
        *group = transpose_columns(columns);
    }
}

/// Each column has one word of four quads.
#[inline(always)]
fn transpose_columns([x, y, width, height, color, attributes]: [v128; 6]) -> [Quad; 4] {
    let pairs = [(x, y), (width, height), (color, attributes)];
    let low = pairs.map(|(even, odd)| u32x4_shuffle::<0, 4, 1, 5>(even, odd));
    let high = pairs.map(|(even, odd)| u32x4_shuffle::<2, 6, 3, 7>(even, odd));
    bytemuck::must_cast([low, high].map(|[centers, sizes, styles]| {
        [
            u64x2_shuffle::<0, 2>(centers, sizes),
            u64x2_shuffle::<0, 3>(styles, centers),
            u64x2_shuffle::<1, 3>(sizes, styles),
        ]
    }))
}
