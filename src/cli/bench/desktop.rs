//! Runs the benchmark in a window or off screen.

use std::sync::atomic::Ordering;

use anyhow::{Result, bail};

use super::Bench;
use crate::Offscreen;
use crate::app::{App, AppCommand};
use crate::cli::args::BenchArgs;
use crate::cli::{screenshot, windowed};
use crate::platform::{AppRunner, Interrupt, WindowOptions, WindowSize};

pub(in crate::cli) fn run(args: &BenchArgs, interrupt: &Interrupt) -> Result<()> {
    let display = &args.display;
    let (mut bench, mut runner) = (Bench::new(args), AppRunner::default());
    if display.headless {
        let mut offscreen = Offscreen::new(display.size_or_default(), &display.gpu_options())?;
        (runner.size, runner.adapter) = (display.size_or_default(), offscreen.adapter());
        while !interrupt.load(Ordering::Relaxed) {
            runner.update(&mut bench, &[]);
            if runner.commands().contains(&AppCommand::Quit) {
                break;
            }
            runner.record_frame_stats(offscreen.draw(&runner.atlas, |scene| bench.draw(scene))?);
            if runner.commands().contains(&AppCommand::WaitForGpu) {
                offscreen.wait()?;
            }
        }
        if let Some(path) = &display.screenshot {
            screenshot::save_image(&offscreen.image()?, path)?;
        }
    } else {
        let size = WindowSize::Pixels(display.size_or_default());
        let options = WindowOptions { size, interrupt: interrupt.clone(), ..Default::default() };
        windowed::run_with_screenshot(&mut bench, &mut runner, display, options)?;
    }
    match bench.outcome {
        Some(outcome) => Ok(outcome?),
        None => bail!("the benchmark was interrupted before it produced a result"),
    }
}
