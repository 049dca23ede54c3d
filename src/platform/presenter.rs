//! Draws an app to a window, and recreates the graphics device when it fails.

use std::ops::ControlFlow;
use std::sync::Arc;
use std::task::Poll;

use glam::UVec2;
use web_time::Instant;
use winit::window::Window;

use super::AppRunner;
use super::device_recovery::DeviceRecovery;
use super::system::{Graphics, System};
use crate::app::{App, AppCommand};
use crate::input::AppEvent;
use crate::render::{GpuError, PresentOptions, PresentOutcome, WindowRenderer};
use crate::scene::Scene;

pub(super) struct Presenter {
    /// `None` during recovery. Dropped before the window and the display, which OpenGL uses.
    renderer: Option<WindowRenderer>,
    window: Arc<Window>,
    graphics: Graphics,
    recovery: DeviceRecovery,
}

impl Presenter {
    pub(super) fn new(window: Arc<Window>, graphics: Graphics) -> Self {
        Self { renderer: None, window, graphics, recovery: DeviceRecovery::default() }
    }

    /// Opens a device. In a browser this is pending for several frames.
    pub(super) fn poll_device(
        &mut self,
        runner: &mut AppRunner,
        options: PresentOptions,
    ) -> Poll<Result<&WindowRenderer, GpuError>> {
        self.graphics.poll_renderer(&self.recovery.get_constraints(), options).map_ok(|renderer| {
            runner.adapter = renderer.adapter_name();
            runner.reset_frame_timer();
            &*self.renderer.insert(renderer)
        })
    }

    /// The error of a device that has failed since the last frame.
    pub(super) fn check_device(&self) -> Result<(), GpuError> {
        self.renderer.as_ref().map_or(Ok(()), |renderer| self.graphics.check_renderer(renderer))
    }

    /// The size that a window of `size` is drawn at, if it has an area and a device.
    pub(super) fn get_drawable_size(&self, size: UVec2) -> Option<UVec2> {
        self.renderer.as_ref()?.get_drawable_size(size)
    }

    /// Whether the current device has presented a frame.
    pub(super) fn has_presented(&self) -> bool {
        self.recovery.has_presented()
    }

    /// Returns whether a frame was presented. Pass an error to `start_recovery`.
    pub(super) fn draw_frame(
        &mut self,
        system: &System,
        app: &mut dyn App,
        runner: &mut AppRunner,
        options: PresentOptions,
        events: &mut Vec<AppEvent>,
    ) -> Result<bool, GpuError> {
        // A minimized window can have no area, and then no surface can be configured.
        let has_area = options.size.min_element() > 0;
        if self.renderer.is_none() && has_area && self.recovery.is_attempt_due(Instant::now()) {
            self.poll_recovery(runner, options, events)?;
        }
        self.check_device()?;
        let Some(renderer) = &mut self.renderer else { return Ok(false) };
        let draw = |scene: &mut Scene| app.draw(scene);
        let before_present = || {
            // A driver can hang or crash if it presents through a closed connection.
            if system.is_connection_lost() {
                return ControlFlow::Break(());
            }
            // On Wayland this defers the next redraw until the compositor's frame callback.
            if options.vsync {
                self.window.pre_present_notify();
            }
            ControlFlow::Continue(())
        };
        let PresentOutcome::Presented(stats) =
            renderer.present(options, &runner.atlas, draw, before_present)?
        else {
            return Ok(false);
        };
        let is_first_frame = !self.recovery.has_presented();
        if is_first_frame || runner.commands().contains(&AppCommand::WaitForGpu) {
            renderer.wait_until_idle()?;
        }
        if is_first_frame {
            self.recovery.record_first_frame(Instant::now(), renderer.is_software());
            #[cfg(target_arch = "wasm32")]
            super::web::page::report_first_frame();
            // The first frame compiles shaders, which must not count as a stall.
            runner.reset_frame_timer();
        }
        runner.record_frame_stats(stats);
        Ok(true)
    }

    /// Drops the device, so that a later frame recreates it. Fails if no attempt remains.
    pub(super) fn start_recovery(
        &mut self,
        error: GpuError,
        events: &mut Vec<AppEvent>,
    ) -> Result<(), GpuError> {
        // A new device would have the same limit.
        if matches!(error, GpuError::SpriteTooLarge { .. }) {
            return Err(error);
        }
        // Dropped first, since a window supports one swapchain at a time.
        let adapter = self.renderer.take().map(|renderer| renderer.adapter_name());
        events.push(AppEvent::DeviceReset);
        self.recovery.record_failure(Instant::now(), adapter, &error)
    }

    /// Advances the creation of a new device. `renderer` stays `None` while that is pending.
    fn poll_recovery(
        &mut self,
        runner: &mut AppRunner,
        options: PresentOptions,
        events: &mut Vec<AppEvent>,
    ) -> Result<(), GpuError> {
        let previous_adapter = runner.adapter.clone();
        if self.poll_device(runner, options)?.is_ready() {
            log::info!("recreated the graphics device on {}", runner.adapter);
            if runner.adapter != previous_adapter {
                let notice = format!("The graphics adapter failed: now using {}", runner.adapter);
                events.push(AppEvent::Notice(notice));
            }
        }
        Ok(())
    }
}
