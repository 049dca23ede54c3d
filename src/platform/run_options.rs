use std::path::PathBuf;

use glam::UVec2;

use super::{WindowOptions, WindowSize};
use crate::app::Shortcuts;
use crate::render::GpuOptions;
use crate::scene::Image;
use crate::sim::{Cursor, Scaling, Window};
use crate::storage::{AssetSource, StorageBackend};

#[derive(Clone, Debug)]
pub(super) enum ReplayOption {
    Record(PathBuf),
    Play(PathBuf),
    Verify(PathBuf),
}

impl ReplayOption {
    pub(super) fn read_environment() -> Option<Self> {
        let read_path =
            |name| std::env::var_os(name).filter(|path| !path.is_empty()).map(PathBuf::from);
        (read_path("QUADCADE_VERIFY").map(Self::Verify))
            .or_else(|| read_path("QUADCADE_PLAY").map(Self::Play))
            .or_else(|| read_path("QUADCADE_RECORD").map(Self::Record))
    }
}

/// The options of [`run_with`](crate::run_with) and [`Harness`](crate::Harness).
///
/// ```
/// use quadcade::{RunOptions, Scaling, uvec2};
///
/// let options = RunOptions::new("Caves").size(uvec2(960, 540)).scaling(Scaling::Integer).quit_key(false);
/// ```
#[derive(Default)]
#[must_use]
pub struct RunOptions {
    pub(super) window_options: WindowOptions,
    pub(super) window: Window,
    pub(super) shortcuts: Shortcuts,
    pub(super) app_id: Option<String>,
    pub(super) seed: Option<u64>,
    pub(super) storage: Option<Box<dyn StorageBackend>>,
    pub(super) assets: Option<Box<dyn AssetSource>>,
    pub(super) replay: Option<ReplayOption>,
}

impl RunOptions {
    /// The default options, with the window's `title`.
    pub fn new(title: &str) -> Self {
        let window_options = WindowOptions { title: title.into(), ..WindowOptions::default() };
        Self { window_options, ..Self::default() }
    }

    /// Sets the window's initial size, before the desktop's scale factor. The default is 1280x720.
    pub fn size(mut self, size: UVec2) -> Self {
        self.window_options.size = WindowSize::Scaled(Window::clamp_size(size));
        self
    }

    /// Sets whether the user can resize the window. The default is true.
    pub fn resizable(mut self, is_resizable: bool) -> Self {
        self.window_options.is_size_fixed = !is_resizable;
        self
    }

    /// Sets whether the window starts in fullscreen. The default is false.
    pub fn fullscreen(mut self, is_fullscreen: bool) -> Self {
        self.window.is_fullscreen = is_fullscreen;
        self
    }

    /// Sets whether frames wait for the monitor's refresh. The default is true.
    pub fn vsync(mut self, has_vsync: bool) -> Self {
        self.window.has_vsync = has_vsync;
        self
    }

    /// Sets the cursor's initial mode.
    pub fn cursor(mut self, cursor: Cursor) -> Self {
        self.window.cursor = cursor;
        self
    }

    /// Sets how the arena is mapped to the window.
    pub fn scaling(mut self, scaling: Scaling) -> Self {
        self.window.scaling = scaling;
        self
    }

    /// Sets the window's icon.
    pub fn icon(mut self, icon: Image) -> Self {
        self.window_options.icon = Some(icon);
        self
    }

    /// Selects the graphics adapter and the culling mode.
    pub fn gpu(mut self, gpu: GpuOptions) -> Self {
        self.window_options.gpu = gpu;
        self
    }

    /// Sets whether Esc and a gamepad's east button quit. The default is true, except in a browser.
    pub fn quit_key(mut self, is_enabled: bool) -> Self {
        self.shortcuts.quit_key = is_enabled;
        self
    }

    /// Sets whether P and a gamepad's Start button pause. The default is true.
    pub fn pause_key(mut self, is_enabled: bool) -> Self {
        self.shortcuts.pause_key = is_enabled;
        self
    }

    /// Sets whether F11 toggles fullscreen. The default is true.
    pub fn fullscreen_key(mut self, is_enabled: bool) -> Self {
        self.shortcuts.fullscreen_key = is_enabled;
        self
    }

    /// Sets whether losing the focus, a gamepad or the graphics device pauses. The default is true.
    pub fn pause_on_focus_loss(mut self, is_enabled: bool) -> Self {
        self.shortcuts.pause_on_focus_loss = is_enabled;
        self
    }

    /// Fixes the seed. The default is random in a window, and 0 in a `Harness`.
    pub fn seed(mut self, seed: u64) -> Self {
        self.seed = Some(seed);
        self
    }

    /// Names the directory of saved values. The default is the title in lower case, with hyphens
    /// for spaces. Set it if the title can change between releases.
    pub fn app_id(mut self, app_id: &str) -> Self {
        self.app_id = Some(app_id.into());
        self
    }

    /// Replaces the backend of saved values. The default is [`FileStorage::for_app`](crate::FileStorage::for_app)
    /// in a window, and an empty [`MemoryStorage`](crate::MemoryStorage) in a `Harness`.
    pub fn storage(mut self, backend: impl StorageBackend + 'static) -> Self {
        self.storage = Some(Box::new(backend));
        self
    }

    /// Replaces the source of assets, which is the default [`AssetDirectory`](crate::AssetDirectory).
    pub fn assets(mut self, source: impl AssetSource + 'static) -> Self {
        self.assets = Some(Box::new(source));
        self
    }

    /// Records the run, and writes the replay to `path` on exit.
    pub fn record(mut self, path: impl Into<PathBuf>) -> Self {
        self.replay = Some(ReplayOption::Record(path.into()));
        self
    }

    /// Plays the replay at `path` in place of live input, and compares any checkpoints that it has.
    /// Playback neither reads nor writes the saved values.
    pub fn play(mut self, path: impl Into<PathBuf>) -> Self {
        self.replay = Some(ReplayOption::Play(path.into()));
        self
    }

    /// As [`play`](Self::play), at full speed and without a window or a GPU. The replay must have
    /// checkpoints.
    pub fn verify(mut self, path: impl Into<PathBuf>) -> Self {
        self.replay = Some(ReplayOption::Verify(path.into()));
        self
    }
}
