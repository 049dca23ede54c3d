use bytemuck::Pod;

use super::Crowd;
use super::block::{count_members, count_words, load_member};
use crate::scene::{Quad, Scene, Shape};

/// Up to this many members are pushed individually, which skips those outside the view.
const MAX_SERIAL_DRAW_COUNT: usize = 1000;

impl<T: Pod + Send + Sync> Crowd<T> {
    /// Draws one quad per member, through [`Scene::push_bulk`] unless the crowd is small.
    pub fn draw(&self, scene: &mut Scene, quad: impl Fn(T) -> Quad + Sync) {
        if self.len <= MAX_SERIAL_DRAW_COUNT {
            return self.iter().for_each(|member| scene.push(quad(member)));
        }
        scene.push_bulk(&self.blocks[..], count_members, |blocks, batch| {
            for block in blocks {
                // Sliced inside the closure, so that the compiler hoists the bounds check out of
                // the loop.
                let (columns, quad) = (&*block.columns, &quad);
                // Not inlined, a long `quad` would be neither vectorised nor compiled for AVX2.
                batch.run(
                    block.len,
                    #[inline(always)]
                    move |index| quad(load_member(&columns[..count_words::<T>()], index)),
                );
            }
        });
    }

    /// Draws one shape per member, as [`Scene::push_shapes`] does for a slice.
    pub fn draw_shapes(&self, scene: &mut Scene, create_shape: impl Fn(T) -> Shape + Sync) {
        let get_shape = |index| create_shape(self.get(index).expect("the index is below len"));
        scene.push_packed_shapes(self.len, get_shape, |packer, output| {
            self.map_into(
                output,
                #[inline(always)]
                |index, member| packer.pack_shape(index, create_shape(member)),
            );
        });
    }
}
