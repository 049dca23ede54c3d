use std::fs;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use quadcade::arcade::storage::{ScoreEntry, ScoreStore, StoragePaths};
use quadcade::games::{GameId, LeaderboardId, Mode};
use strum::VariantArray;

const DODGER: LeaderboardId = LeaderboardId { game: GameId::Dodger, mode: Mode::Arcade };
/// Set in a child process of this test program.
const DIRECTORY_VARIABLE: &str = "QUADCADE_TEST_DIRECTORY";
const INDEX_VARIABLE: &str = "QUADCADE_TEST_INDEX";

fn open_store(directory: &Path) -> ScoreStore {
    ScoreStore::open(StoragePaths {
        config_file: directory.join("config.toml"),
        data_directory: directory.into(),
    })
}

fn create_entry(LeaderboardId { game, mode }: LeaderboardId, score: u64) -> ScoreEntry {
    ScoreEntry { game, mode, score, date: "2027-01-04T12:00:00Z".parse().unwrap(), seed: score }
}

fn read_scores(directory: &Path, leaderboard: LeaderboardId) -> Vec<u64> {
    let mut store = open_store(directory);
    assert_eq!(store.take_warnings(), [""; 0]);
    store.scores().entries(leaderboard).map(|entry| entry.score).collect()
}

fn spawn_child(test: &str, directory: &Path, index: usize) -> Child {
    let mut child = Command::new(std::env::current_exe().unwrap());
    child
        .args(["--exact", test, "--nocapture"])
        .env(DIRECTORY_VARIABLE, directory)
        .env(INDEX_VARIABLE, index.to_string());
    child.stdout(Stdio::piped()).spawn().unwrap()
}

fn open_store_if_child() -> Option<(ScoreStore, usize)> {
    Some((
        open_store(Path::new(&std::env::var_os(DIRECTORY_VARIABLE)?)),
        std::env::var(INDEX_VARIABLE).ok()?.parse().ok()?,
    ))
}

#[test]
fn version_1_scores_load_unchanged() {
    let store = open_store(&crate::get_fixture_path("v1"));
    let written: serde_json::Value =
        serde_json::from_slice(&fs::read(crate::get_fixture_path("v1/scores.json")).unwrap())
            .unwrap();
    assert_eq!(serde_json::to_value(store.scores()).unwrap(), written);
}

#[test]
fn leaderboard_keeps_top_ten() {
    let directory = tempfile::tempdir().unwrap();
    let mut store = open_store(directory.path());
    (10..22)
        .for_each(|score| assert_eq!(store.add_score(create_entry(DODGER, score), None), Some(1)));
    assert_eq!(
        [5, 15].map(|score| store.add_score(create_entry(DODGER, score), None)),
        [None, Some(8)]
    );
    assert_eq!(
        store.add_score(create_entry(LeaderboardId { mode: Mode::Classic, ..DODGER }, 1), None),
        Some(1)
    );
    assert_eq!(read_scores(directory.path(), DODGER), [21, 20, 19, 18, 17, 16, 15, 15, 14, 13]);
}

#[test]
fn damaged_score_file_is_backed_up() {
    let (directory, valid_bytes) = (
        tempfile::tempdir().unwrap(),
        fs::read(crate::get_fixture_path("v1/scores.json")).unwrap(),
    );
    for (index, damaged_bytes) in
        (1..).zip([&b""[..], &valid_bytes[..90], b"\xFF\x00junk", b"{\"version\":1}"])
    {
        fs::write(directory.path().join("scores.json"), damaged_bytes).unwrap();
        let mut store = open_store(directory.path());
        assert!(store.take_warnings()[0].contains("scores.json"));
        store.add_score(create_entry(DODGER, 7), None);
        assert_eq!(
            fs::read(directory.path().join(format!("scores.damaged-{index}.json"))).unwrap(),
            damaged_bytes
        );
        assert_eq!(read_scores(directory.path(), DODGER), [7]);
    }
}

#[test]
fn score_parser_accepts_integers_written_as_floats() {
    let directory = tempfile::tempdir().unwrap();
    let text = r#"{"version":1.0,"scores":[{"game":"dodger","rules":"arcade","score":2.35e2,
        "date":"2027-01-04T12:00:00Z","seed":18446744073709551615.0}]}"#;
    fs::write(directory.path().join("scores.json"), text).unwrap();
    assert_eq!(read_scores(directory.path(), DODGER), [235]);
}

#[test]
fn damaged_entry_keeps_other_scores() {
    let entries =
        [30, 20, 10].map(|score| serde_json::to_string(&create_entry(DODGER, score)).unwrap());
    let text = format!(r#"{{"version":1,"scores":[{}]}}"#, entries.join(","));
    let (before, after) = text.split_once(r#""score":20,"#).unwrap();
    for damage in [&br#""score":-20,"#[..], br#""score":20"#, br#""score:20,"#, b"", b"\xFF"] {
        let directory = tempfile::tempdir().unwrap();
        let bytes = [before.as_bytes(), damage, after.as_bytes()].concat();
        fs::write(directory.path().join("scores.json"), &bytes).unwrap();
        let mut store = open_store(directory.path());
        assert_eq!(store.scores().best_score(DODGER), Some(30));
        assert!(store.take_warnings()[0].contains("damaged"));
        store.add_score(create_entry(DODGER, 7), None);
        assert_eq!(read_scores(directory.path(), DODGER), [30, 10, 7]);
        assert_eq!(fs::read(directory.path().join("scores.damaged-1.json")).unwrap(), bytes);
    }
}

/// Windows cannot replace a file that a reader has open.
#[test]
fn reader_waits_for_writer_lock() {
    let directory = tempfile::tempdir().unwrap();
    let lock = fs::File::create(directory.path().join("scores.lock")).unwrap();
    lock.lock().unwrap();
    std::thread::scope(|scope| {
        let reader = scope.spawn(|| read_scores(directory.path(), DODGER));
        std::thread::sleep(Duration::from_millis(300));
        fs::copy(crate::get_fixture_path("v1/scores.json"), directory.path().join("scores.json"))
            .unwrap();
        drop(lock);
        assert_eq!(reader.join().unwrap(), [235]);
    });
}

#[test]
fn newer_score_file_is_not_modified() {
    let (directory, newer) = (tempfile::tempdir().unwrap(), r#"{"version":2,"tables":{}}"#);
    fs::write(directory.path().join("scores.json"), newer).unwrap();
    open_store(directory.path()).add_score(create_entry(DODGER, 7), None);
    let mut store = open_store(directory.path());
    assert!(store.take_warnings()[0].contains("newer quadcade"));
    assert_eq!(store.scores().best_score(DODGER), Some(7));
    assert_eq!(fs::read_to_string(directory.path().join("scores.json")).unwrap(), newer);
}

#[test]
fn failed_score_save_is_retried() {
    let parent = tempfile::tempdir().unwrap();
    let directory = parent.path().join("data");
    fs::write(&directory, "a file, at the path of the data directory").unwrap();
    let mut store = open_store(&directory);
    assert_eq!(store.add_score(create_entry(DODGER, 7), None), Some(1));
    assert!(store.take_warnings()[0].contains("not saved"));
    fs::remove_file(&directory).unwrap();
    store.add_score(create_entry(DODGER, 3), None);
    assert_eq!(read_scores(&directory, DODGER), [7, 3]);
}

#[test]
fn kill_during_save_keeps_earlier_scores() {
    if let Some((mut store, _)) = open_store_if_child() {
        let first = store.scores().best_score(DODGER).unwrap_or(0) + 1;
        for score in first..first + 100_000 {
            store.add_score(create_entry(DODGER, score), None);
            println!("\nsaved {score}");
        }
    }
    let directory = tempfile::tempdir().unwrap();
    for round in 0..200 {
        let mut child =
            spawn_child("scores::kill_during_save_keeps_earlier_scores", directory.path(), 0);
        let lines = BufReader::new(child.stdout.take().unwrap()).lines().map_while(Result::ok);
        let mut saved = lines.filter_map(|line| line.strip_prefix("saved ")?.parse::<u64>().ok());
        let first = saved.next().unwrap();
        std::thread::sleep(Duration::from_micros(round * 7919 % 5000));
        child.kill().unwrap();
        child.wait().unwrap();

        let scores = read_scores(directory.path(), DODGER);
        assert!(scores[0] >= saved.last().unwrap_or(first));
        assert!(scores.iter().copied().eq((1..=scores[0]).rev().take(10)), "{scores:?}");
    }
}

#[test]
fn concurrent_saves_keep_every_score() {
    let get_leaderboard = |index: usize| LeaderboardId {
        game: GameId::VARIANTS[index / 2],
        mode: Mode::VARIANTS[index % 2],
    };
    if let Some((mut store, index)) = open_store_if_child() {
        // Each process adds one score to each of eight leaderboards, so that all 64 are ranked.
        (0..8).for_each(|other| {
            _ = store.add_score(create_entry(get_leaderboard(other), index as u64 + 1), None)
        });
        return assert_eq!(store.take_warnings(), [""; 0]);
    }
    let directory = tempfile::tempdir().unwrap();
    let start =
        |index| spawn_child("scores::concurrent_saves_keep_every_score", directory.path(), index);
    for child in (0..8).map(start).collect::<Vec<_>>() {
        assert!(child.wait_with_output().unwrap().status.success());
    }
    (0..8).for_each(|index| {
        assert_eq!(read_scores(directory.path(), get_leaderboard(index)), [8, 7, 6, 5, 4, 3, 2, 1])
    });
}
