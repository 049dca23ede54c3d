//! Detects any change to the simulation or its hashes, in this crate or a dependency.
//! Never regenerate these fixtures: users' files depend on the same values.

use std::path::Path;

use quadcade::arcade::session::{Replay, compute_summary_hash};
use quadcade::arcade::storage::replay_file;
use quadcade::games::{GameId, Mode, Rules};
use strum::VariantArray;

use crate::game_harness::run_replay;

/// Returns the file name and the replay for each game and mode.
fn read_fixtures(version: u32) -> Vec<(String, Replay)> {
    let directory =
        Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/fixtures/v{version}"));
    let mut fixtures = Vec::new();
    // Swarm is newer than version 1.
    for &game in GameId::VARIANTS.iter().filter(|&&game| version > 1 || game != GameId::Swarm) {
        for &mode in Mode::VARIANTS.iter().filter(|&&mode| Rules::standard(game, mode).is_some()) {
            let name = format!("{game}-{mode}.json");
            let replay = replay_file::read(&directory.join(&name)).unwrap();
            fixtures.push((name, replay));
        }
    }
    fixtures
}

#[test]
fn version_1_fixtures_end_on_recorded_hash() {
    for (name, replay) in read_fixtures(1) {
        let expected = replay.hash;
        assert_eq!(Some(compute_summary_hash(run_replay(replay).world())), expected, "{name}");
    }
}

#[test]
fn version_2_fixtures_pass_every_checkpoint() {
    for (name, replay) in read_fixtures(2) {
        assert!(replay.checkpoints.len() > 5 && replay.hash.is_some(), "{name}");
        assert_eq!(run_replay(replay).get_divergence_error(), None, "{name}");
    }
}
