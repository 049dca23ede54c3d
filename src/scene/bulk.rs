//! Many quads at once: packed with vector instructions, on several threads, straight into the sink.

use std::ops::Deref;
use std::sync::atomic::{AtomicU32, Ordering};

use bytemuck::Zeroable;
use multiversion::multiversion;

use super::builder::Space;
use super::quad::{from_direct_rank, to_direct_rank};
use super::sink::WRITE_CHUNK_LEN;
use super::view::TransformPath;
use super::{Quad, QuadWriter, Scene, View, pack_chunks};

/// Below this, waking another thread costs more than it saves.
pub(crate) const QUADS_PER_JOB: usize = 32_768;

/// What a bulk call can divide between threads: `&[T]` or `&mut [T]`.
pub trait Items: Deref<Target = [Self::Element]> + IntoIterator + Send + Sized {
    /// The slice's `T`.
    type Element;

    /// The items before `index`, and the rest.
    fn divide(self, index: usize) -> (Self, Self);
}

impl<T: Sync> Items for &[T] {
    type Element = T;

    fn divide(self, index: usize) -> (Self, Self) {
        self.split_at(index)
    }
}

impl<T: Send> Items for &mut [T] {
    type Element = T;

    fn divide(self, index: usize) -> (Self, Self) {
        self.split_at_mut(index)
    }
}

/// What [`Scene::push_each`] takes: a reference to a slice, a vector or an array.
pub trait IntoItems {
    /// The same reference, as a slice.
    type Slice: Items<IntoIter: ExactSizeIterator>;

    /// Converts it.
    fn into_items(self) -> Self::Slice;
}

impl<I: Items<IntoIter: ExactSizeIterator>> IntoItems for I {
    type Slice = I;

    fn into_items(self) -> I {
        self
    }
}

macro_rules! impl_into_items {
    ($container:ty $(, const $length:ident)?) => {
        impl<'items, T: Sync $(, const $length: usize)?> IntoItems for &'items $container {
            type Slice = &'items [T];

            fn into_items(self) -> Self::Slice {
                self
            }
        }

        impl<'items, T: Send $(, const $length: usize)?> IntoItems for &'items mut $container {
            type Slice = &'items mut [T];

            fn into_items(self) -> Self::Slice {
                self
            }
        }
    };
}

impl_into_items!(Vec<T>);
impl_into_items!([T; N], const N);

/// One thread's part of a [`Scene::push_bulk`].
pub struct Batch<'job> {
    writer: &'job mut dyn QuadWriter,
    job: &'job BulkJob,
}

/// What all threads of one bulk call share.
struct BulkJob {
    view: View,
    max_attributes: AtomicU32,
}

impl Batch<'_> {
    /// The most quads in one [`run`](Self::run).
    // Columns of this length keep the prefetcher busy, and do not collide in the cache.
    pub const RUN: usize = 200 * WRITE_CHUNK_LEN;

    /// Draws `quad(0)` up to `quad(count - 1)`, where `count` is at most [`RUN`](Self::RUN).
    ///
    /// This is the fastest interface: a `quad` that reads arrays of that length is vectorised.
    #[inline]
    pub fn run(&mut self, count: usize, mut quad: impl FnMut(usize) -> Quad) {
        let (view, mut max_rank) = (&self.job.view, 0);
        let mut pack = |first_index, output: &mut [Quad]| {
            max_rank = max_rank.max(match view.path() {
                TransformPath::Snapped => {
                    pack_quads::<true, _>(output, view, first_index, &mut quad)
                }
                _ => pack_quads::<false, _>(output, view, first_index, &mut quad),
            });
        };
        let count = count.min(Self::RUN);
        let accepted_count = count.min(self.writer.remaining_count());
        self.writer.pack_quads(accepted_count, &mut pack);
        if accepted_count < count {
            // `quad` may also update the caller's items.
            pack_chunks(accepted_count..count, &mut pack, |_| {});
        }
        self.job.max_attributes.fetch_max(from_direct_rank(max_rank), Ordering::Relaxed);
    }

    /// Draws any number of quads, in order.
    #[inline]
    pub fn extend(&mut self, mut quads: impl ExactSizeIterator<Item = Quad>) {
        for _ in 0..quads.len().div_ceil(Self::RUN) {
            self.run(quads.len(), |_| quads.next().unwrap_or(Quad::zeroed()));
        }
    }

    /// Zeroes the reserved quads that were not written, which hold data from an earlier frame.
    fn zero_remaining_quads(&mut self) {
        let count = self.writer.remaining_count();
        self.writer.pack_quads(count, &mut |_, output| output.fill(Quad::zeroed()));
    }
}

/// Returns the highest `to_direct_rank` of the quads.
#[multiversion(targets("x86_64+avx2"))]
#[inline(never)]
fn pack_quads<const IS_SNAPPED: bool, F: FnMut(usize) -> Quad>(
    output: &mut [Quad],
    view: &View,
    first_index: usize,
    quad: &mut F,
) -> u32 {
    // In this form the compiler sees that no index reaches `RUN`, and drops `quad`'s bounds checks.
    let first_index = first_index.min(Batch::RUN);
    let len = output.len().min(Batch::RUN - first_index);
    let mut max_rank = 0;
    // A closure can have an attribute only as an argument.
    let mut pack_quad = std::convert::identity(
        #[inline(always)]
        |index| {
            let quad = quad(index);
            max_rank = to_direct_rank(quad.attributes).max(max_rank);
            if IS_SNAPPED { view.transform_snapped(quad) } else { view.transform_exact(quad) }
        },
    );
    #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
    let (first_index, len, output) = {
        let (groups, rest) = output[..len].as_chunks_mut::<4>();
        super::simd128::pack_groups(groups, first_index, &mut pack_quad);
        (first_index + len - rest.len(), rest.len(), rest)
    };
    for (offset, slot) in (0..len).zip(output) {
        *slot = pack_quad(first_index + offset);
    }
    max_rank
}

impl Scene<'_> {
    /// Draws one quad for each item, in order, on several threads if there are many.
    ///
    /// `quad` returns a [`Quad`], or an `Option` to skip some items. Given `&mut` items it may also
    /// move them, which saves a pass over memory. Unlike [`push`](Self::push), this uploads quads
    /// that are out of view, and an empty quad for each skipped item.
    ///
    /// ```
    /// use quadcade::{Quad, QuadList, Vec2, uvec2};
    ///
    /// let sparks = vec![Vec2::splat(10.0); 200_000];
    /// let summary = QuadList::default().record(uvec2(640, 400), |scene| {
    ///     scene.push_each(&sparks, |&spark| Quad::new(spark, Vec2::splat(2.0)));
    /// });
    /// assert_eq!(summary.submitted, 200_000);
    /// ```
    pub fn push_each<I: IntoItems, Q: Into<Option<Quad>>>(
        &mut self,
        items: I,
        quad: impl Fn(<I::Slice as IntoIterator>::Item) -> Q + Sync,
    ) {
        self.push_bulk(items.into_items(), <[_]>::len, |part, batch| {
            batch.extend(part.into_iter().map(|item| quad(item).into().unwrap_or(Quad::zeroed())));
        });
    }

    /// The general bulk call, for items that each stand for many quads, such as blocks of columns.
    ///
    /// `count` says how many quads a run of items makes, and `write` makes them. Each is called
    /// for runs of any length. Quads past the count are left out.
    pub fn push_bulk<I: Items>(
        &mut self,
        items: I,
        count: impl Fn(&[I::Element]) -> usize + Sync,
        write: impl Fn(I, &mut Batch) + Sync,
    ) {
        let (quad_count, mut items) = (count(&items), Some(items));
        self.push_written(quad_count, &mut |writer, job| {
            if let Some(items) = items.take() {
                write_parallel(items, writer, job, &count, &write);
            }
        });
    }

    fn push_written(
        &mut self,
        quad_count: usize,
        write: &mut dyn FnMut(&mut dyn QuadWriter, &BulkJob),
    ) {
        let is_gpu_transformed = self.view().path() == TransformPath::Gpu;
        let keeps_units = is_gpu_transformed || self.sort_group.is_some();
        let view = if keeps_units { View::pixels(self.pixels().max) } else { self.view() };
        let job = BulkJob { view, max_attributes: AtomicU32::new(0) };
        if self.sort_group.is_some() {
            return self.push_sorted_with(quad_count, |mut quads| write(&mut quads, &job));
        }
        if quad_count > 0 {
            self.enter_unculled_space(if is_gpu_transformed {
                Space::ViewUnits
            } else {
                Space::Pixels
            });
        }
        self.append_with(quad_count, &mut |writer| write(writer, &job));
        self.list.max_attributes = self.list.max_attributes.max(job.max_attributes.into_inner());
    }
}

fn write_parallel<I: Items>(
    items: I,
    writer: &mut dyn QuadWriter,
    job: &BulkJob,
    count: &(impl Fn(&[I::Element]) -> usize + Sync),
    write: &(impl Fn(I, &mut Batch) + Sync),
) {
    if writer.remaining_count() <= QUADS_PER_JOB || items.len() < 2 {
        let mut batch = Batch { writer, job };
        write(items, &mut batch);
        return batch.zero_remaining_quads();
    }
    let middle = items.len() / 2;
    let front_quads = count(&items[..middle]).min(writer.remaining_count());
    let mut halves = Some(items.divide(middle));
    writer.split_writer(front_quads, &mut |front_writer, back_writer| {
        if let Some((front, back)) = halves.take() {
            rayon::join(
                || write_parallel(front, front_writer, job, count, write),
                || write_parallel(back, back_writer, job, count, write),
            );
        }
    });
}
