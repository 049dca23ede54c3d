use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

/// Visible only when stderr is a terminal, and cleared on drop.
pub(super) fn create_progress_bar(length: u32, unit: &'static str) -> ProgressBar {
    let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} {msg}, {eta} left");
    let bar = ProgressBar::new(length.into())
        .with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()));
    bar.with_message(unit).with_finish(ProgressFinish::AndClear)
}

/// Updating the bar reads the clock, which costs more than a tick with few hazards, so most such
/// ticks skip it.
pub(super) fn update_tick_progress(progress: &ProgressBar, tick: u32, hazard_count: usize) {
    if tick.is_multiple_of(256) || hazard_count > 1000 {
        progress.set_position(tick.into());
    }
}
