//! Starts the arcade or the benchmark in a page.

mod clip_downloader;
mod download;
mod page_arcade;
mod url_options;

use std::process::ExitCode;

use anyhow::{Context, Result};

use super::bench::Bench;
use super::initial_screen::resolve_initial_screen;
use crate::FileError;
use crate::app::App;
use crate::arcade::session::Reporter;
use crate::arcade::storage::{Settings, StoragePaths};
use crate::arcade::{Arcade, RunResults, Services};
use crate::platform::web::page;
use crate::platform::{AppRunner, WindowOptions, open_stdout, run_app};
use clip_downloader::ClipDownloader;
use page_arcade::PageArcade;
use url_options::UrlOptions;

pub fn main() -> ExitCode {
    page::run_reporting_errors(run).map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}

fn run() -> Result<()> {
    let UrlOptions { play, run, bench } = UrlOptions::read()?;
    let gpu = run.display.gpu_options();
    let mut options = WindowOptions { title: "quadcade".into(), gpu, ..Default::default() };
    let mut app: Box<dyn App> = match bench {
        Some(args) => Box::new(Bench::new(&args)),
        None => {
            let paths = StoragePaths::resolve_default().context("cannot locate the storage")?;
            let mut settings = read_settings(&paths);
            // A page can enter fullscreen only after a gesture.
            (settings.window.fullscreen, settings.sound.muted) = (false, run.display.mute);
            options.bindings = settings.keys.clone();
            let initial_screen = resolve_initial_screen(&play, &run, &settings)?;
            let results = RunResults::new(Reporter::new(open_stdout()), None, Default::default());
            let services = Services::new(settings, paths, results);
            let mut arcade = Arcade::new(initial_screen, services);
            arcade.set_clip_encoder(Box::<ClipDownloader>::default());
            Box::new(PageArcade::new(arcade))
        }
    };
    Ok(run_app(&mut *app, &mut AppRunner::default(), options)?)
}

/// A player cannot repair the stored text, so an invalid one does not prevent the start.
fn read_settings(paths: &StoragePaths) -> Settings {
    Settings::read(&paths.config_file).unwrap_or_else(|error| {
        match error {
            _ if error.is_missing() => {}
            FileError::Read { cause, .. } => {
                page::report_notice(format_args!("Scores and settings cannot be saved: {cause}"));
            }
            _ => page::report_notice(format_args!("The saved settings are ignored: {error}")),
        }
        Settings::default()
    })
}
