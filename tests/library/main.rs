//! The library's parts that need no window or GPU.

mod atlas;
mod audio_files;
mod audio_mixer;
mod audio_signal;
mod crowd;
#[cfg(feature = "text")]
mod font;
#[cfg(feature = "window")]
mod game_input;
#[cfg(feature = "window")]
mod game_lifecycle;
#[cfg(feature = "window")]
mod game_replay;
#[cfg(feature = "window")]
mod game_storage;
mod input;
mod layers;
mod recording;
mod retained_layer;
mod rng;
mod scene;
mod sheet;
mod sorting;
mod spatial_grid;
mod state_hasher;
#[path = "../support/mod.rs"]
mod support;
#[cfg(feature = "window")]
mod test_game;
mod thread_pool;
mod timestep;
mod view;
