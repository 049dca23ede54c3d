//! The CPU time and memory of each feature, through its public interface: `cargo bench [GROUP]`.

mod atlas;
mod audio;
mod drawing;
mod replay;
mod runner;
mod simulation;

use runner::Runner;

type MeasureGroup = fn(&Runner);

const GROUPS: [(&str, MeasureGroup); 10] = [
    ("quads", drawing::measure_quads),
    ("shapes", drawing::measure_shapes),
    ("text", drawing::measure_text),
    ("layers", drawing::measure_layers),
    ("atlas", atlas::measure_atlas),
    ("crowd", simulation::measure_crowds),
    ("grid", simulation::measure_grids),
    ("replay", replay::measure_replays),
    ("seek", replay::measure_seeking),
    ("audio", audio::measure_audio),
];

fn main() -> Result<(), Box<dyn std::error::Error>> {
    // Cargo adds `--bench`.
    let requested = std::env::args().skip(1).find(|argument| !argument.starts_with('-'));
    let names = GROUPS.map(|(name, _)| name);
    if let Some(name) = requested.as_deref().filter(|name| !names.contains(name)) {
        return Err(format!("unknown group {name}: expected one of {}", names.join(", ")).into());
    }
    let runner = Runner::new()?;
    for (name, measure_group) in GROUPS {
        if requested.as_ref().is_none_or(|requested| requested == name) {
            measure_group(&runner);
        }
    }
    Ok(())
}
