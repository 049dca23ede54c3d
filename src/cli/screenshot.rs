//! Renders a session without a window.

use std::io;
use std::path::Path;
use std::time::Duration;

use anyhow::Result;

use crate::arcade::session::SessionView;
use crate::arcade::storage::{Settings, write_atomically};
use crate::arcade::ui::{self, MetricsOverlay, overlays};
use crate::{Atlas, GpuError, GpuOptions, Image, Offscreen, UVec2};

/// A finished game is captured this many ticks later, after its flash has faded.
pub(super) const POST_GAME_TICKS: u32 = 45;

pub(super) struct HeadlessRenderer<'run> {
    pub atlas: Atlas,
    offscreen: Offscreen,
    settings: &'run Settings,
    metrics: MetricsOverlay,
}

impl<'run> HeadlessRenderer<'run> {
    pub(super) fn new(
        size: UVec2,
        gpu_options: &GpuOptions,
        settings: &'run Settings,
    ) -> Result<Self, GpuError> {
        let offscreen = Offscreen::new(size, gpu_options)?;
        Ok(Self { atlas: Atlas::new(), offscreen, settings, metrics: MetricsOverlay::default() })
    }

    /// Saves the state of `session_view` at its last tick, without interpolation.
    pub(super) fn save_final_frame(
        &mut self,
        session_view: &mut SessionView,
        path: &Path,
    ) -> Result<()> {
        session_view.load_sprites(&mut self.atlas);
        if session_view.session.world().status().is_over() {
            (0..POST_GAME_TICKS).for_each(|_| session_view.step());
        }
        self.submit_frame(session_view, false)?;
        save_image(&self.read_image()?, path)
    }

    /// The metrics overlay shows the previous frame, so without `has_previous_frame` a frame with
    /// the overlay is drawn twice.
    pub(super) fn submit_frame(
        &mut self,
        session_view: &SessionView,
        has_previous_frame: bool,
    ) -> Result<(), GpuError> {
        if session_view.is_stress() && !has_previous_frame {
            self.draw(session_view)?;
        }
        self.draw(session_view)
    }

    /// Waits for the last submitted frame.
    pub(super) fn read_image(&self) -> Result<Image, GpuError> {
        self.offscreen.image()
    }

    fn draw(&mut self, session_view: &SessionView) -> Result<(), GpuError> {
        let world = session_view.session.world();
        let stats = self.offscreen.draw(&self.atlas, |scene| {
            session_view.draw(scene, scene.pixels(), 1.0, self.settings.effect_settings());
            scene.with_view(ui::fit_canvas(scene.pixels()), |scene| {
                overlays::draw_ending(scene, world, session_view.locate_collision(scene.pixels()))
            });
            if session_view.is_stress() || self.metrics.has_warning(world) {
                self.metrics.draw(scene, Some(world), &self.settings.keys);
            }
        })?;
        self.metrics.update(Duration::ZERO, stats.into());
        Ok(())
    }
}

pub(super) fn save_image(image: &Image, path: &Path) -> Result<()> {
    Ok(write_atomically(path, |output| image.write_png(output).map_err(io::Error::other))?)
}
