//! A game that runs a closure on each step, and an asset source for it.

use std::io;
use std::task::Poll;

use quadcade::AssetSource;
use quadcade::prelude::*;

pub const ARENA: Rect = Rect::sized(Vec2::new(320.0, 180.0));

pub struct TestGame<T> {
    update: Box<dyn FnMut(&mut Context) -> T>,
    /// The closure's result on each step.
    pub results: Vec<T>,
    pub exit_count: u32,
    pub is_idle: bool,
}

impl<T> TestGame<T> {
    pub fn new(update: impl FnMut(&mut Context) -> T + 'static) -> Self {
        Self { update: Box::new(update), results: Vec::new(), exit_count: 0, is_idle: false }
    }
}

impl<T> Game for TestGame<T> {
    fn arena(&self) -> Rect {
        ARENA
    }

    fn update(&mut self, context: &mut Context) {
        self.results.push((self.update)(context));
    }

    fn draw(&self, scene: &mut Scene, _blend: f32) {
        scene.fill(ARENA, Color::WHITE);
    }

    fn is_idle(&self) -> bool {
        self.is_idle
    }

    fn exit(&mut self, _: &mut Context) {
        self.exit_count += 1;
    }
}

/// Completes each request on its third poll.
#[derive(Default)]
pub struct DelayedAssets(u32);

impl AssetSource for DelayedAssets {
    fn poll_bytes(&mut self, path: &str) -> Poll<io::Result<Vec<u8>>> {
        self.0 += 1;
        if self.0.is_multiple_of(3) { Poll::Ready(Ok(path.into())) } else { Poll::Pending }
    }
}

pub fn create_harness<T>(
    options: RunOptions,
    update: impl FnMut(&mut Context) -> T + 'static,
) -> Harness<TestGame<T>> {
    Harness::with_options(options, TestGame::new(update)).unwrap()
}

/// A harness that keeps the `Input` of each step.
pub fn create_input_harness(options: RunOptions) -> Harness<TestGame<Input>> {
    create_harness(options, |context| context.input.clone())
}

/// Runs one step, and returns its result.
pub fn run_step<T>(harness: &mut Harness<TestGame<T>>) -> T {
    harness.game_mut().results.clear();
    harness.step(1).game_mut().results.pop().expect("the game was not stepped")
}
