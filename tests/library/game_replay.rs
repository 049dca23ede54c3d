use std::fs;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;

use quadcade::prelude::*;
use quadcade::{
    AssetError, Divergence, EmbeddedAssets, Error, FileError, MemoryStorage, RawEvent, Storage,
    TouchPhase,
};
use serde_json::{Value, json};

use crate::test_game::{ARENA, DelayedAssets, TestGame, create_harness};
use crate::thread_pool::run_with_threads;

const ASSETS: EmbeddedAssets = EmbeddedAssets(&[("level", b"one")]);
const STORED_REPLAY: &str =
    concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/game/all-inputs.json");

/// Draws a crowd and text whose positions depend on everything that a step can read.
#[derive(Default)]
struct ReaderGame {
    position: Vec2,
    crowd: Crowd<Vec2>,
    drift: f32,
}

impl Game for ReaderGame {
    fn arena(&self) -> Rect {
        ARENA
    }

    fn start(&mut self, context: &mut Context) -> GameResult {
        self.position.x = context.storage.update("runs", |runs: &mut f32| *runs += 1.0);
        self.position.y = context.assets.load("level")?[0].into();
        self.crowd = (0..50_000).map(|_| context.rng.sample_point(ARENA)).collect();
        Ok(())
    }

    fn update(&mut self, context: &mut Context) {
        let (input, size) = (context.input, context.window.size().as_vec2());
        self.position +=
            input.direction() + input.wheel() + input.stick(1, PadSide::Right) + size / 9999.0;
        self.position += input.pointer_move().unwrap_or_default() / 7.0 + self.drift;
        self.position.x += (input.text().len() + input.touches().count()) as f32 / 9.0;
    }

    fn draw_frame(&self, scene: &mut Scene, frame: &Frame) {
        self.crowd.draw(scene, |point| Quad::new(point, Vec2::ONE).rotation(point.x));
        scene.disc(self.position, 2.0 + frame.frame_time.as_secs_f32(), Color::WHITE);
        scene.text(self.position, "text", TextStyle::left());
    }

    fn exit(&mut self, context: &mut Context) {
        context.storage.save("exited", &true);
    }
}

fn record_reader_game(path: &Path) -> Vec2 {
    let backend = MemoryStorage::default();
    Storage::new(backend.clone()).save("runs", &4.0);
    let options =
        RunOptions::default().seed(9).size(uvec2(700, 500)).storage(backend).assets(ASSETS);
    let mut harness = Harness::with_options(options.record(path), ReaderGame::default()).unwrap();
    harness.press('d').step(20).scroll_wheel(vec2(0.1, 0.3)).type_text("é").step(20);
    harness
        .tap('p')
        .release('d')
        .tap('s')
        .tap(MouseButton::Left)
        .resize_window(uvec2(333, 222))
        .step(30);
    harness
        .move_pointer(vec2(1.0 / 3.0, 9.7))
        .move_stick(1, PadSide::Right, vec2(0.6, -0.1))
        .step(20);
    harness.send_touch(1, TouchPhase::Start, Vec2::ONE).tap(KeyCode::F11).tap(PadButton::South);
    harness.send_event(RawEvent::Trigger(0, PadSide::Left, 0.2)).step(40);
    harness.finish().unwrap().position
}

fn verify_replay(
    path: impl AsRef<Path>,
    options: RunOptions,
    game: ReaderGame,
) -> Result<Vec2, Error> {
    let mut harness = Harness::with_options(options.verify(path.as_ref()), game)?;
    harness.play_to_end();
    harness.finish().map(|game| game.position)
}

fn create_options() -> RunOptions {
    RunOptions::default().assets(ASSETS)
}

#[test]
fn playback_reproduces_every_read_and_writes_nothing() {
    let directory = tempfile::tempdir().unwrap();
    let (path, backend) = (directory.path().join("run.json"), MemoryStorage::default());
    let expected = record_reader_game(&path);
    let mut storage = Storage::new(backend.clone());
    storage.save("runs", &100.0);
    let position =
        verify_replay(&path, create_options().seed(1).storage(backend), ReaderGame::default());
    assert_eq!(position.unwrap(), expected);
    assert_eq!((storage.load("runs"), storage.load::<bool>("exited")), (Some(100.0), None));
}

/// The stored file fixes both the format and the default hash.
#[test]
fn stored_replay_verifies_on_any_thread_count() {
    for thread_count in [1, 5] {
        let verify = || verify_replay(STORED_REPLAY, create_options(), ReaderGame::default());
        run_with_threads(thread_count, verify).unwrap();
    }
}

#[test]
fn default_hash_detects_changed_simulation() {
    let game = ReaderGame { drift: 0.01, ..ReaderGame::default() };
    let error = verify_replay(STORED_REPLAY, create_options(), game).unwrap_err();
    assert!(
        matches!(error, Error::Divergence(Divergence::Interval { start_tick: 0, end_tick: 60 })),
        "{error}"
    );
}

#[test]
fn playback_rejects_changed_asset() {
    let options = RunOptions::default().assets(EmbeddedAssets(&[("level", b"onE")]));
    let error = verify_replay(STORED_REPLAY, options, ReaderGame::default()).unwrap_err();
    assert!(
        matches!(&error, Error::Asset(AssetError::Changed(path)) if path == "level"),
        "{error}"
    );
}

#[test]
fn playback_reproduces_late_assets_and_external_saves() {
    let directory = tempfile::tempdir().unwrap();
    let (path, backend) = (directory.path().join("run.json"), MemoryStorage::default());
    let read_values = |context: &mut Context| {
        (
            context.assets.load(".."),
            context.assets.load("level"),
            context.storage.load::<u32>("best"),
        )
    };
    let options = RunOptions::default().assets(DelayedAssets::default()).storage(backend.clone());
    let mut harness = create_harness(options.record(&path), read_values);
    harness.step(3);
    Storage::new(backend).save("best", &5);
    harness.step(3);
    let expected = harness.finish().unwrap().results;
    assert!(expected[1].1.is_err() && expected[2].1.is_ok() && expected[3].2 == Some(5));

    let options = RunOptions::default().assets(EmbeddedAssets(&[("level", b"level")]));
    let mut harness = create_harness(options.verify(&path), read_values);
    harness.play_to_end();
    assert_eq!(harness.finish().unwrap().results, expected);
}

#[test]
fn playback_reproduces_recorded_panic() {
    let directory = tempfile::tempdir().unwrap();
    let path = directory.path().join("run.json");
    let update = |context: &mut Context| assert!(!context.input.pressed('x'));
    let mut harness = create_harness(RunOptions::default().record(&path), update);
    assert!(catch_unwind(AssertUnwindSafe(|| _ = harness.step(3).tap('x').step(1))).is_err());
    assert_eq!(harness.finish().unwrap().exit_count, 1);

    let mut harness = create_harness(RunOptions::default().play(&path), update);
    assert!(catch_unwind(AssertUnwindSafe(|| _ = harness.play_to_end())).is_err());
    assert_eq!(harness.tick(), 3);
    let result = Harness::with_options(RunOptions::default().verify(&path), TestGame::new(update));
    assert!(matches!(result, Err(Error::Unverifiable)));
}

#[test]
fn recording_stops_within_file_size_limit() {
    let directory = tempfile::tempdir().unwrap();
    let path = directory.path().join("run.json");
    let mut harness = create_harness(RunOptions::default().record(&path), |_| ());
    harness.step(2).type_text(&"x".repeat(49 << 20)).step(2);
    assert_eq!(harness.finish().unwrap().results.len(), 4);
    let mut harness = create_harness(RunOptions::default().verify(&path), |_| ());
    assert_eq!(harness.play_to_end().tick(), 2);
    harness.finish().unwrap();
}

#[test]
fn recording_of_oversized_window_verifies() {
    let directory = tempfile::tempdir().unwrap();
    let path = directory.path().join("run.json");
    let get_size = |context: &mut Context| context.window.size();
    let options = RunOptions::default().size(uvec2(40_000, 0));
    let mut harness = create_harness(options.record(&path), get_size);
    harness.step(1).resize_window(uvec2(0, 40_000)).step(1);
    harness.finish().unwrap();
    let mut harness = create_harness(RunOptions::default().verify(&path), get_size);
    harness.play_to_end();
    assert_eq!(harness.finish().unwrap().results, [uvec2(32_767, 1), uvec2(1, 32_767)]);
}

#[test]
fn invalid_replay_error_names_cause() {
    let directory = tempfile::tempdir().unwrap();
    let path = directory.path().join("run.json");
    let text = fs::read_to_string(STORED_REPLAY).unwrap();
    for (key, value, expected) in [
        ("version", json!(3), "newer"),
        ("game", json!("dodger"), "this is an arcade replay"),
        ("speed", json!(2), "unknown field `speed`"),
        ("ticks", json!(5_184_001), "at most 5184000"),
        ("ticks", json!(100), "last checkpoint"),
        ("seed", json!(10), "at tick 0: the file was edited, the game changed"),
        ("window_size", json!([0, 5]), "1 to 32767"),
        ("inputs", json!([[1, "resume"], [0, "resume"]]), "inputs[1]: ticks must not decrease"),
        ("inputs", json!([[1, {"press": {"code": "Any"}}]]), "inputs[0]"),
        ("inputs", json!([[1, {"wheel": [1e39, 0]}]]), "inputs[0]"),
        ("inputs", json!([]), "between ticks 0 and 60"),
        ("checkpoints", json!([[1, "0", "0"], [1, "0", "0"]]), "increasing, but 1 follows 1"),
    ] {
        let mut replay: Value = serde_json::from_str(&text).unwrap();
        replay[key] = value;
        fs::write(&path, replay.to_string()).unwrap();
        let error = verify_replay(&path, create_options(), ReaderGame::default()).unwrap_err();
        assert!(error.to_string().contains(expected), "{key}: {error}");
    }
    fs::write(&path, &text[..text.len() / 2]).unwrap();
    let result = verify_replay(&path, create_options(), ReaderGame::default());
    assert!(matches!(result, Err(Error::File(FileError::Invalid { .. }))));
}

#[test]
fn unwritable_recording_fails_before_start() {
    let directory = tempfile::tempdir().unwrap();
    let options = RunOptions::default().record(directory.path().join("missing/run.json"));
    let result = Harness::with_options(options, ReaderGame::default());
    assert!(matches!(result, Err(Error::File(FileError::Write { .. }))));
}
