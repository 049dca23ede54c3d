use crate::replay::GameReplay;
use crate::sim::Window;
use crate::storage::{AssetSource, StorageBackend};

/// The built-in responses to input that are enabled.
#[derive(Clone, Copy, Debug)]
pub struct Shortcuts {
    pub quit_key: bool,
    pub pause_key: bool,
    pub fullscreen_key: bool,
    pub pause_on_focus_loss: bool,
}

impl Default for Shortcuts {
    fn default() -> Self {
        // A page cannot close itself, and there Esc also leaves fullscreen and pointer lock.
        let quit_key = !cfg!(target_arch = "wasm32");
        Self { quit_key, pause_key: true, fullscreen_key: true, pause_on_focus_loss: true }
    }
}

pub enum ReplayMode {
    Off,
    Record,
    Play(Box<GameReplay>),
}

/// The platform-independent parameters of a run. A replay overrides `seed` and `window`.
pub struct GameConfig {
    pub seed: u64,
    pub window: Window,
    pub storage: Box<dyn StorageBackend>,
    pub assets: Box<dyn AssetSource>,
    pub replay_mode: ReplayMode,
}
