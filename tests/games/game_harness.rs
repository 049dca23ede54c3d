use std::rc::Rc;

use quadcade::arcade::session::{InputSource, Replay, Session};
use quadcade::games::{ArcadeGame, Phase, Rules};
use quadcade::{
    Atlas, Button, Color, Event, EventKind, Input, InputEvent, Quad, QuadList, Rect, Vec2, View,
};

/// A world with methods that apply input to it and inspect it.
pub struct GameHarness<W> {
    pub world: W,
    /// Every event so far.
    pub events: Vec<Event>,
    input: Input,
}

pub struct RecordedScene {
    pub background: Color,
    /// In arena units.
    pub quads: Vec<Quad>,
}

impl RecordedScene {
    pub fn filter_by_color(&self, color: Color) -> Vec<Quad> {
        self.quads.iter().copied().filter(|quad| quad.color == color).collect()
    }

    pub fn filter_by_size(&self, size: Vec2) -> Vec<Quad> {
        self.quads.iter().copied().filter(|quad| quad.size == size).collect()
    }
}

impl<W: ArcadeGame> GameHarness<W> {
    pub fn new(mut world: W) -> Self {
        world.load(&mut Atlas::new()).unwrap();
        Self { world, events: Vec::new(), input: Input::default() }
    }

    pub fn press_button(&mut self, button: Button) -> &mut Self {
        self.input.apply(InputEvent::Press(button));
        self
    }

    pub fn release_button(&mut self, button: Button) -> &mut Self {
        self.input.apply(InputEvent::Release(button));
        self
    }

    pub fn tap_button(&mut self, button: Button) -> &mut Self {
        self.press_button(button).release_button(button)
    }

    pub fn move_pointer(&mut self, position: Vec2) -> &mut Self {
        self.input.apply(InputEvent::Point(position));
        self
    }

    /// Stops early if the game ends.
    pub fn run_ticks(&mut self, ticks: u32) -> &mut Self {
        for _ in 0..ticks {
            if self.phase() == Phase::Playing {
                self.world.step(&self.input, &mut self.events);
                self.input.end_tick();
            }
        }
        self
    }

    pub fn hold_button(&mut self, button: Button, ticks: u32) -> &mut Self {
        self.press_button(button).run_ticks(ticks).release_button(button)
    }

    pub fn player_position(&self) -> Vec2 {
        self.world.player_position()
    }

    pub fn phase(&self) -> Phase {
        self.world.status().phase
    }

    pub fn score(&self) -> u64 {
        self.world.status().score
    }

    pub fn tick(&self) -> u32 {
        self.world.status().tick
    }

    pub fn count_events(&self, kind: EventKind) -> u32 {
        self.events.iter().filter(|event| event.kind == kind).map(|event| event.count).sum()
    }

    pub fn hazard_bounds(&self) -> Vec<Rect> {
        collect_hazard_bounds(&self.world)
    }

    /// Records the world and its HUD at `scale` pixels per unit.
    pub fn record_scene_at_scale(&self, scale: f32) -> RecordedScene {
        let (arena, mut list) = (self.world.arena(), QuadList::default());
        let size = arena.size() * scale;
        let view = View::fit(arena, Rect::sized(size));
        let summary = list.record(size.as_uvec2(), |scene| {
            scene.set_view(view);
            self.world.draw(scene, 1.0);
            self.world.draw_hud(scene, 1.0);
        });
        let mut quads = list.quads().to_vec();
        for quad in &mut quads {
            (quad.center, quad.size) = (view.to_units(quad.center), quad.size / scale);
        }
        RecordedScene { background: summary.background, quads }
    }

    pub fn record_scene(&self) -> RecordedScene {
        self.record_scene_at_scale(1.0)
    }
}

pub fn collect_hazard_bounds(world: &dyn ArcadeGame) -> Vec<Rect> {
    let mut all_bounds = Vec::new();
    world.visit_hazards(&mut |bounds| all_bounds.push(bounds));
    all_bounds
}

/// The smallest rectangle around all of `quads`.
pub fn compute_union_bounds(quads: &[Quad]) -> Rect {
    quads.iter().map(|quad| quad.bounds()).reduce(Rect::union).unwrap()
}

pub fn run_session(rules: Rules, seed: u64, input_source: InputSource, ticks: u32) -> Session {
    let mut session = Session::new(rules, seed, input_source);
    while session.tick() < ticks && !session.is_finished() {
        session.step();
    }
    session
}

/// Plays `replay` until it is finished.
pub fn run_replay(replay: Replay) -> Session {
    run_session(replay.rules.clone(), replay.seed, InputSource::Replay(Rc::new(replay)), u32::MAX)
}

#[track_caller]
pub fn assert_near(actual: Vec2, expected: Vec2, tolerance: f32) {
    assert!(
        actual.abs_diff_eq(expected, tolerance),
        "{actual} is not within {tolerance} of {expected}"
    );
}
