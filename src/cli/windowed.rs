//! Runs the arcade or the benchmark in a window.

use std::path::Path;

use anyhow::{Result, anyhow};

use super::args::{DisplayArgs, RunArgs};
use super::clip_writer::ClipWriter;
use super::exit_status::{ExitStatus, report_errors};
use super::screenshot::{self, HeadlessRenderer};
use crate::app::{App, FrameContext, Preferences};
use crate::arcade::{Arcade, InitialScreen, Services};
use crate::input::Bindings;
use crate::platform::{self, AppRunner, Interrupt, WindowOptions, WindowSize};
use crate::{Atlas, Audio, Error, Image, Offscreen, Scene, UVec2, uvec2};

/// Adds the screenshot and the exit status to `Arcade::close`. On macOS, `run_app` does not return
/// after Cmd-Q, so nothing may be left until then.
struct WindowedArcade<'args> {
    arcade: Arcade,
    args: &'args RunArgs,
    /// `None` before the first frame.
    frame_size: Option<UVec2>,
    exit_status: ExitStatus,
}

impl WindowedArcade<'_> {
    fn save_screenshot(&mut self, size: UVec2, path: &Path) -> Result<()> {
        let (arcade, display) = (&mut self.arcade, &self.args.display);
        let settings = arcade.services.settings.clone();
        let mut atlas = Atlas::new();
        match arcade.visible_session_mut() {
            Some(session_view) if self.args.ticks.is_some() => {
                return HeadlessRenderer::new(size, &display.gpu_options(), &settings)?
                    .save_final_frame(session_view, path);
            }
            Some(session_view) => session_view.load_sprites(&mut atlas),
            None => {}
        }
        save_app_frame(arcade, &atlas, size, display, path)
    }
}

impl App for WindowedArcade<'_> {
    fn update(&mut self, frame: &mut FrameContext) {
        self.frame_size = Some(get_image_size(frame.pixels.size().as_uvec2(), &self.args.display));
        self.arcade.update(frame);
    }

    fn draw(&mut self, scene: &mut Scene) {
        self.arcade.draw(scene);
    }

    fn preferences(&self) -> Preferences {
        self.arcade.preferences()
    }

    fn bindings(&self) -> Option<&Bindings> {
        self.arcade.bindings()
    }

    fn is_idle(&self) -> bool {
        self.arcade.is_idle()
    }

    fn close(&mut self, atlas: &mut Atlas, audio: &mut Audio) {
        let Some(size) = self.frame_size else { return };
        self.arcade.close(atlas, audio);
        self.exit_status = report_errors(self.arcade.services.results.take_errors());
        if let Some(path) = &self.args.display.screenshot {
            let screenshot_status = report_errors(self.save_screenshot(size, path).err());
            self.exit_status = self.exit_status.max(screenshot_status);
        }
        // AppKit would exit with 0.
        if cfg!(target_os = "macos") && self.exit_status != ExitStatus::Success {
            std::process::exit(self.exit_status as i32);
        }
    }
}

pub(super) fn run(
    initial_screen: InitialScreen,
    args: &RunArgs,
    services: Services,
    interrupt: Interrupt,
) -> ExitStatus {
    let settings = &services.settings;
    let configured_size =
        WindowSize::Scaled(uvec2(*settings.window.width, *settings.window.height));
    let size = args.display.size.map_or(configured_size, WindowSize::Pixels);
    let options =
        WindowOptions { size, bindings: settings.keys.clone(), interrupt, ..Default::default() };
    let needs_frame = matches!(initial_screen, InitialScreen::Replay { .. })
        || args.display.screenshot.is_some()
        || services.results.is_recording();
    let clip_writer =
        ClipWriter::new(services.paths.data_directory.join("clips"), args.display.gpu_options());
    let mut arcade = Arcade::new(initial_screen, services);
    arcade.set_clip_encoder(Box::new(clip_writer));
    let mut app =
        WindowedArcade { arcade, args, frame_size: None, exit_status: ExitStatus::Success };
    let window_error = run_window(&mut app, &mut AppRunner::default(), &args.display, options)
        .err()
        .or_else(|| {
            (needs_frame && app.frame_size.is_none())
                .then(|| anyhow!("the window was closed before its first frame"))
        });
    app.exit_status.max(report_errors(window_error))
}

/// Runs `app` in a window, then saves its last frame if `display` has a screenshot path.
pub(super) fn run_with_screenshot(
    app: &mut dyn App,
    runner: &mut AppRunner,
    display: &DisplayArgs,
    options: WindowOptions,
) -> Result<()> {
    run_window(app, runner, display, options)?;
    let Some(path) = &display.screenshot else { return Ok(()) };
    save_app_frame(app, &runner.atlas, get_image_size(runner.size, display), display, path)
}

fn run_window(
    app: &mut dyn App,
    runner: &mut AppRunner,
    display: &DisplayArgs,
    options: WindowOptions,
) -> Result<()> {
    let icon = Image::from_png(include_bytes!("../../assets/icon.png")).ok();
    let options =
        WindowOptions { title: "quadcade".into(), icon, gpu: display.gpu_options(), ..options };
    platform::run_app(app, runner, options).map_err(|error| match error {
        Error::Gpu(error) => error.into(),
        Error::NoDisplay => anyhow!("{error}, or add --headless to run without a window"),
        error => anyhow!(error),
    })
}

/// `window_size` is zero if the window was never drawable.
fn get_image_size(window_size: UVec2, display: &DisplayArgs) -> UVec2 {
    if window_size.min_element() > 0 { window_size } else { display.size_or_default() }
}

fn save_app_frame(
    app: &mut dyn App,
    atlas: &Atlas,
    size: UVec2,
    display: &DisplayArgs,
    path: &Path,
) -> Result<()> {
    let mut offscreen = Offscreen::new(size, &display.gpu_options())?;
    offscreen.draw(atlas, |scene| app.draw(scene))?;
    screenshot::save_image(&offscreen.image()?, path)
}
