//! The points that rise from an event.

use crate::{Color, Event, Scene, TICK, TextStyle, Vec2};

const LIFETIME_SECONDS: f32 = 0.8;
const MAX_POP_UPS: usize = 32;

struct PopUp {
    position: Vec2,
    points: u32,
    color: Color,
    age: f32,
}

pub(super) struct PopUps(Vec<PopUp>);

impl PopUps {
    pub(super) fn new() -> Self {
        Self(Vec::with_capacity(MAX_POP_UPS))
    }

    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(super) fn push(&mut self, event: &Event, color: Color) {
        if self.0.len() < MAX_POP_UPS {
            let color = color.mix(Color::WHITE, 0.35);
            self.0.push(PopUp { position: event.at, points: event.points, color, age: 0.0 });
        }
    }

    pub(super) fn step(&mut self) {
        self.0.retain_mut(|pop_up| {
            pop_up.age += TICK;
            pop_up.age < LIFETIME_SECONDS
        });
    }

    pub(super) fn draw(&self, scene: &mut Scene, scale: f32, interpolation_factor: f32) {
        for pop_up in &self.0 {
            let fraction = (pop_up.age + interpolation_factor * TICK) / LIFETIME_SECONDS;
            let position = pop_up.position - Vec2::Y * (18.0 + 30.0 * fraction) * scale;
            let color = pop_up.color.alpha(3.0 - 3.0 * fraction);
            let style = TextStyle::centered().size(13.0 * scale).color(color).shadow();
            scene.text(position, format_args!("+{}", pop_up.points), style);
        }
    }
}
