//! The commands that only print.

use std::io::{self, Write};
use std::path::Path;

use anyhow::{Result, bail};

use crate::arcade::storage::{ScoreStore, Settings, StoragePaths};
use crate::arcade::{escape_controls, print_message};

pub(super) fn print_settings(settings: &Settings, path: &Path) -> Result<()> {
    Ok(io::stdout().write_all(escape_controls(settings.to_toml(path)).to_string().as_bytes())?)
}

pub(super) fn print_scores(paths: StoragePaths, json: bool) -> Result<()> {
    let mut store = ScoreStore::open(paths);
    let (warnings, scores, mut output) =
        (store.take_warnings(), store.scores(), io::stdout().lock());
    if json {
        writeln!(output, "{}", serde_json::to_string(scores)?)?;
    } else if scores.is_empty() && store.was_readable() {
        writeln!(output, "No scores yet.")?;
    } else {
        for (index, leaderboard) in scores.leaderboards().enumerate() {
            let gap = if index == 0 { "" } else { "\n" };
            writeln!(output, "{gap}{}, {} rules", leaderboard[0].game, leaderboard[0].mode)?;
            for (entry, rank) in leaderboard.iter().zip(1..) {
                writeln!(
                    output,
                    "{rank:>3}. {:>9}  {}  seed {}",
                    entry.score,
                    entry.local_date(),
                    entry.seed
                )?;
            }
        }
    }
    if !store.was_readable() {
        bail!(warnings.join("; "));
    }
    warnings.into_iter().for_each(print_message);
    Ok(())
}
