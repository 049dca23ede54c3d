use super::{Frame, Game, HashState, Scaling, StateHasher, Window};
use crate::scene::{QuadList, Scene};

/// Hashes what a game draws, at a fixed size and without interpolation or timings.
pub(super) struct DrawnState<'game, G: ?Sized>(pub &'game G);

impl<G: Game + ?Sized> HashState for DrawnState<'_, G> {
    fn write_state(&self, hasher: &mut StateHasher) {
        let (Self(game), frame) = (self, Frame::new(Window::DEFAULT_SIZE));
        let draw = |scene: &mut Scene| {
            scene.set_view(Scaling::Letterbox.create_view(game.arena(), scene.pixels()));
            game.draw_frame(scene, &frame);
        };
        let mut list = QuadList::default();
        hasher.write(list.record(frame.window_size, draw).background).write(list.quads().len());
        for &quad in list.quads() {
            // These accessors exclude the indices of cached glyphs and of shape records.
            hasher.write(quad.center).write(quad.size).write(quad.color).write(quad.angle());
            hasher.write(quad.get_sprite()).write(quad.is_additive());
        }
    }
}
