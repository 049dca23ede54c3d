//! Recording and verifying a library game's replay, and seeking in the arcade's.

use std::rc::Rc;

use quadcade::arcade::session::{InputSource, Session, SnapshotStore};
use quadcade::games::{BoundedF32, GameId, Mode, Rules};
use quadcade::{Game, Harness, Input, KeyCode, Quad, Rect, RunOptions, Scene, Vec2};

use crate::runner::{Runner, TARGET_SIZE};

#[derive(Default)]
struct MovingBox(Vec2);

impl Game for MovingBox {
    fn arena(&self) -> Rect {
        Rect::sized(TARGET_SIZE.as_vec2())
    }

    fn step(&mut self, input: &Input, _: &mut Vec<quadcade::Event>) {
        self.0 += input.direction();
    }

    fn draw(&self, scene: &mut Scene, _: f32) {
        scene.push(Quad::new(self.0, Vec2::splat(8.0)));
    }
}

pub fn measure_replays(runner: &Runner) {
    let directory = tempfile::tempdir().expect("the temporary directory is writable");
    let path = directory.path().join("replay.json");
    for tick_count in [3600, 2_160_000] {
        runner.measure_call("replay: record, per tick", tick_count, || {
            let options = RunOptions::default().record(&path);
            let mut harness = Harness::with_options(options, MovingBox::default())?;
            for _ in 0..tick_count / 20 {
                harness.press(KeyCode::ArrowRight).step(10).release(KeyCode::ArrowRight).step(10);
            }
            harness.finish()
        });
        runner.measure_call("replay: verify, per tick", tick_count, || {
            let options = RunOptions::default().verify(&path);
            let mut harness =
                Harness::with_options(options, MovingBox::default()).expect("the replay loads");
            harness.play_to_end();
            harness.finish().expect("the replay verifies")
        });
    }
}

/// Seeks in a replay that has been watched to its end, with the steps of the viewer.
pub fn measure_seeking(runner: &Runner) {
    const SEEK_COUNT: u32 = 7;
    for (spawn_rate, tick_count) in [(1000.0, 36_000), (250_000.0, 3600)] {
        let rules = Rules::standard(GameId::Dodger, Mode::Stress)
            .and_then(|rules| rules.with_spawn_rate(BoundedF32(spawn_rate)));
        let mut session = Session::new(rules.expect("dodger has hazards"), 23, InputSource::Player);
        session.start_recording();
        (0..tick_count).for_each(|_| session.step());
        let replay = Rc::new(session.take_recording().expect("the session was recording"));

        let (mut session, mut snapshots) = (Session::from_replay(replay), SnapshotStore::default());
        while !session.is_finished() {
            session.step();
            snapshots.record_tick(&session);
        }
        let name = format!("seek: {tick_count} ticks, {spawn_rate} a second");
        runner.measure_call(&name, SEEK_COUNT as usize, || {
            for target in (1..=SEEK_COUNT).map(|index| index * (tick_count / SEEK_COUNT - 1)) {
                let snapshot = snapshots.find_snapshot(target);
                let mut restored = snapshot.map_or_else(|| session.rewound(), Session::clone);
                (restored.tick()..target).for_each(|_| restored.step());
            }
        });
    }
}
