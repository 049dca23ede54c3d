//! The smallest game: a box that the arrow keys move.

use quadcade::prelude::*;

const SIZE: Vec2 = Vec2::splat(32.0);

struct MovingBox {
    previous: Vec2,
    current: Vec2,
}

impl Game for MovingBox {
    fn arena(&self) -> Rect {
        Rect::sized(vec2(640.0, 360.0))
    }

    fn step(&mut self, input: &Input, _events: &mut Vec<Event>) {
        self.previous = self.current;
        self.current = self.arena().hold(self.current + input.direction() * 240.0 * TICK, SIZE);
    }

    fn draw(&self, scene: &mut Scene, blend: f32) {
        scene.push(
            Quad::new(self.previous.lerp(self.current, blend), SIZE).color(Color::hex(0x4FD6FF)),
        );
    }
}

fn main() -> Result<(), quadcade::Error> {
    let start = vec2(320.0, 180.0);
    quadcade::run("Moving box", MovingBox { previous: start, current: start })
}
