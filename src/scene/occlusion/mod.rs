//! Removes quads that later ones hide, without changing a pixel.
//!
//! Quads are visited last to first. An opaque box or texel marks only pixels that it is guaranteed to cover,
//! and a quad is removed only if every pixel that it may touch is marked. That pass is serial, so
//! each batch is first filtered in parallel against the mask so far.

mod coverage_mask;
mod pixel_rect;
mod texel_coverage;

use glam::UVec2;
use multiversion::multiversion;

use super::atlas::OpacityMap;
use super::draw_list::QuadRange;
use super::{Atlas, Quad, Rect};
use coverage_mask::{CoverageMask, TileQuery, iter_set_bits};
use pixel_rect::{PixelRect, is_cullable};
use texel_coverage::{TexelCoverage, find_opacity_map};

/// Each later batch is half as long as all before it, up to the maximum, which keeps the summary fresh.
const FIRST_BATCH_LEN: usize = 8192;
const MAX_BATCH_LEN: usize = 32_768;
const QUADS_PER_CULL_JOB: usize = 8192;
/// A shorter batch costs less to cull directly than the summary costs to update.
const MIN_FILTERED_BATCH_LEN: usize = 2048;
/// Quads are measured this many at a time, with vector instructions.
const LANE_COUNT: usize = u64::BITS as usize;

const WORDS_PER_QUAD: usize = size_of::<Quad>() / size_of::<u32>();

/// What, besides a quad, decides the pixels that it covers.
#[derive(Clone, Copy)]
struct CullContext<'atlas> {
    clip: Rect,
    atlas: &'atlas Atlas,
    is_multisampled: bool,
}

impl<'atlas> CullContext<'atlas> {
    #[inline(always)]
    fn find_touched(self, quad: Quad) -> PixelRect {
        PixelRect::touched_by(quad, self.clip, self.is_multisampled)
    }

    /// Decides what it can about a sprite or a rotated box from its bounds.
    #[inline(always)]
    fn test_bounds(self, mask: &CoverageMask, quad: Quad) -> BoundsTest<'atlas> {
        let is_rotated = !quad.is_quarter_turn();
        // MSAA covers parts of pixels along a rotated edge.
        let map =
            find_opacity_map(quad, self.atlas).filter(|_| !(self.is_multisampled && is_rotated));
        let touched = match map {
            Some(map) if is_rotated => {
                PixelRect::touched_by_content(quad, map.content_radius, self.clip)
            }
            _ => self.find_touched(quad),
        };
        if mask.is_covered(touched) {
            return BoundsTest::Hidden;
        }
        map.and_then(|map| TexelCoverage::new(quad, map, touched, self.clip))
            .map_or(BoundsTest::Visible, BoundsTest::Texels)
    }
}

enum BoundsTest<'atlas> {
    Hidden,
    Visible,
    /// The quad's texels decide.
    Texels(TexelCoverage<'atlas>),
}

#[derive(Debug, Default)]
pub(crate) struct OcclusionCuller {
    mask: CoverageMask,
}

impl OcclusionCuller {
    /// Moves the quads that may be visible to the end of the slice, in order, and updates `ranges`.
    pub(crate) fn cull<'list>(
        &mut self,
        size: UVec2,
        quads: &'list mut [Quad],
        ranges: &mut [QuadRange],
        atlas: &Atlas,
        is_multisampled: bool,
    ) -> &'list [Quad] {
        self.mask.reset(size);
        let (mut end, mut first_kept) = (quads.len(), quads.len());
        for range in ranges.iter_mut().rev() {
            // The pixels of a transformed quad are known only on the GPU.
            let is_cullable = range.state.transform.is_none() && range.state.clip.rotated.is_none();
            if !is_cullable && range.start < end {
                first_kept -= end - range.start;
                quads.copy_within(range.start..end, first_kept);
                end = range.start;
            }
            while end > range.start {
                let start = end
                    .saturating_sub(((quads.len() - end) / 2).clamp(FIRST_BATCH_LEN, MAX_BATCH_LEN))
                    .max(range.start);
                let context = CullContext { clip: range.state.clip.rect, atlas, is_multisampled };
                let mut candidate_count = end - start;
                if candidate_count >= MIN_FILTERED_BATCH_LEN {
                    self.mask.update_summary();
                    candidate_count = filter_occluded(&self.mask, context, &mut quads[start..end]);
                }
                cull_candidates(
                    &mut self.mask,
                    context,
                    quads,
                    start..start + candidate_count,
                    &mut first_kept,
                );
                end = start;
            }
            range.start = first_kept;
        }
        ranges.iter_mut().for_each(|range| range.start -= first_kept);
        &quads[first_kept..]
    }
}

/// What to draw of `quad`. A box is trimmed to the part that shows, which saves fill rate.
#[inline(always)]
fn cull_quad(mask: &mut CoverageMask, context: CullContext, quad: Quad) -> Option<Quad> {
    if !is_cullable(quad) {
        return Some(quad);
    }
    if let Some(filled) = PixelRect::filled_by(quad, context.clip) {
        let touched = context.find_touched(quad);
        let uncovered = mask.find_uncovered_bounds(touched)?;
        if quad.color.is_opaque() {
            mask.mark_covered(filled);
        }
        return Some(if filled == touched {
            Quad::from(uncovered.to_rect()).color(quad.color)
        } else {
            quad
        });
    }
    let mut is_visible = false;
    match context.test_bounds(mask, quad) {
        BoundsTest::Hidden => {}
        BoundsTest::Visible => is_visible = true,
        BoundsTest::Texels(coverage) if coverage.is_fully_opaque => {
            is_visible = !mask.is_covered(coverage.bounds);
            mask.mark_covered(coverage.bounds);
        }
        BoundsTest::Texels(coverage) => mask.mark_opaque_pixels(coverage.bounds, |pixel| {
            let flags = coverage.get_flags(pixel);
            is_visible |= flags != OpacityMap::EMPTY;
            flags == OpacityMap::OPAQUE
        }),
    }
    is_visible.then_some(quad)
}

/// Culls the quads at `indices`, last first, and stores those that stay before `first_kept`.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2"))]
fn cull_candidates(
    mask: &mut CoverageMask,
    context: CullContext,
    quads: &mut [Quad],
    indices: std::ops::Range<usize>,
    first_kept: &mut usize,
) {
    for index in indices.rev() {
        if let Some(quad) = cull_quad(mask, context, quads[index]) {
            *first_kept -= 1;
            quads[*first_kept] = quad;
        }
    }
}

#[inline(always)]
fn may_be_visible(mask: &CoverageMask, context: CullContext, quad: Quad) -> bool {
    if quad.is_upright_solid() {
        return !mask.is_covered(context.find_touched(quad));
    }
    match context.test_bounds(mask, quad) {
        BoundsTest::Hidden => false,
        BoundsTest::Visible => true,
        BoundsTest::Texels(coverage) => mask.has_visible_pixel(coverage.bounds, |pixel| {
            coverage.get_flags(pixel) != OpacityMap::EMPTY
        }),
    }
}

/// Moves the quads that `mask` does not hide to the front, in order, and counts them.
fn filter_occluded(mask: &CoverageMask, context: CullContext, quads: &mut [Quad]) -> usize {
    if quads.len() <= QUADS_PER_CULL_JOB {
        return filter_occluded_serial(mask, context, quads);
    }
    let middle = quads.len() / 2;
    let (front, back) = quads.split_at_mut(middle);
    let (front, back) = rayon::join(
        || filter_occluded(mask, context, front),
        || filter_occluded(mask, context, back),
    );
    quads.copy_within(middle..middle + back, front);
    front + back
}

#[multiversion(targets("x86_64+avx2+bmi1+bmi2"))]
fn filter_occluded_serial(mask: &CoverageMask, context: CullContext, quads: &mut [Quad]) -> usize {
    let mut kept_count = 0;
    let (mut columns, mut tiles, mut sides) =
        ([[0_u32; LANE_COUNT]; WORDS_PER_QUAD], [0; LANE_COUNT], [0; LANE_COUNT]);
    for start in (0..quads.len()).step_by(LANE_COUNT) {
        let run = &quads[start..quads.len().min(start + LANE_COUNT)];
        // As columns, because the compiler vectorises a loop over whole quads only half as wide.
        for (index, words) in
            (0..LANE_COUNT).zip(bytemuck::cast_slice::<_, [u32; WORDS_PER_QUAD]>(run))
        {
            (0..WORDS_PER_QUAD).for_each(|word| columns[word][index] = words[word]);
        }
        for index in 0..LANE_COUNT {
            let quad = bytemuck::cast(std::array::from_fn::<_, WORDS_PER_QUAD, _>(|word| {
                columns[word][index]
            }));
            let TileQuery { tile, side } = mask.build_tile_query(context.find_touched(quad));
            tiles[index] = tile;
            sides[index] = if is_cullable(quad) { side } else { i32::MAX };
        }
        // One bit each, the first quad lowest: no branch to mispredict until there is work to do.
        let candidate_bits = (0..run.len().min(LANE_COUNT)).rfold(0_u64, |bits, index| {
            bits << 1
                | u64::from(
                    !mask.is_query_covered(TileQuery { tile: tiles[index], side: sides[index] }),
                )
        });
        for offset in iter_set_bits(candidate_bits) {
            let quad = quads[start + offset as usize];
            if !is_cullable(quad) || may_be_visible(mask, context, quad) {
                quads[kept_count] = quad;
                kept_count += 1;
            }
        }
    }
    kept_count
}
