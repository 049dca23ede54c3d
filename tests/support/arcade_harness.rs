//! Drives the arcade with synthetic frames, without a window.

use std::path::Path;
use std::time::Duration;

use quadcade::app::{App, AppCommand, FrameContext};
use quadcade::arcade::session::Reporter;
use quadcade::arcade::storage::{FileRegistry, RecordingPaths, Settings, StoragePaths};
use quadcade::arcade::{Arcade, InitialScreen, RunResults, Services};
use quadcade::input::AppEvent;
use quadcade::{Atlas, Audio, FrameMetrics, QuadList, Rect, UVec2};

/// Slightly longer than a tick, so that each frame runs exactly one.
pub const FRAME_TIME: Duration = Duration::from_nanos(16_666_667);

pub struct ArcadeHarness {
    pub arcade: Arcade,
    pub commands: Vec<AppCommand>,
    pub list: QuadList,
    pub size: UVec2,
    atlas: Atlas,
    audio: Audio,
}

impl ArcadeHarness {
    pub fn new(initial_screen: InitialScreen, directory: &Path) -> Self {
        Self::with_recording(initial_screen, directory, None)
    }

    /// As `--record`, with `file_name` in `directory`.
    pub fn with_recording(
        initial_screen: InitialScreen,
        directory: &Path,
        file_name: Option<&str>,
    ) -> Self {
        let paths = StoragePaths {
            config_file: directory.join("config.toml"),
            data_directory: directory.into(),
        };
        let recording_paths = file_name
            .map(|name| RecordingPaths::new(directory.join(name), FileRegistry::default()));
        let results =
            RunResults::new(Reporter::new(std::io::sink()), recording_paths, Default::default());
        let services = Services::new(Settings::default(), paths, results);
        let arcade = Arcade::new(initial_screen, services);
        Self {
            arcade,
            commands: Vec::with_capacity(64),
            list: QuadList::default(),
            size: UVec2::new(1280, 720),
            atlas: Atlas::new(),
            audio: Audio::default(),
        }
    }

    pub fn run_frame(&mut self, elapsed: Duration, events: &[AppEvent]) {
        self.commands.clear();
        self.audio.drain_commands();
        self.arcade.update(&mut FrameContext {
            elapsed,
            clock: &|| Duration::ZERO,
            pixels: Rect::sized(self.size.as_vec2()),
            events,
            metrics: FrameMetrics::default(),
            adapter: "",
            atlas: &mut self.atlas,
            audio: &mut self.audio,
            commands: &mut self.commands,
        });
        self.list.record(self.size, |scene| self.arcade.draw(scene));
    }

    pub fn run_frames(&mut self, frame_count: u32) {
        (0..frame_count).for_each(|_| self.run_frame(FRAME_TIME, &[]));
    }
}
