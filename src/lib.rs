//! A 2D renderer that draws everything in a frame, up to millions of quads, with one instanced
//! draw call through [wgpu].
//!
//! Every way in hands you a [`Scene`] to push [`Quad`]s, shapes and text to.
//!
//! | Goal | Use |
//! |---|---|
//! | A window, input and a fixed step | Implement [`Game`] and call `run` (feature `window`). See the `guide` module |
//! | To control the frame loop and host several games | The [`host`] module |
//! | To draw inside your own wgpu pass | [`Renderer`] |
//! | An image, with no window | [`Offscreen`] |
//!
//! For very many quads use [`Scene::push_each`], a [`Crowd`] or a [`Layer`]. Images and animations
//! are stored in an [`Atlas`]. `docs/library.md` has a snippet for each common task, and
//! `docs/drawing.md` lists the limits.
//!
//! # Conventions
//!
//! - x points right and y points down. A scene starts in pixels, and a [`View`] gives it other units.
//! - Angles are in radians, clockwise on screen, and kept to 1/65,536 of a turn.
//! - A [`Color`] is sRGB with straight alpha. Colours blend in sRGB, as on an HTML canvas.
//! - Later quads cover earlier ones.
//!
//! # Features
//!
//! | Feature | Default | Adds |
//! |---|---|---|
//! | `window` | yes | `run`, on winit; `Harness`; files for saves, assets and replays |
//! | `text` | yes | `Font`, for TTF and OTF text |
//! | `arcade` | yes | The `quadcade` program and its six games |
//! | `sound` | no | Audio output on the default device. Linux needs ALSA's headers |
//! | `gamepad` | no | Gamepads. Linux needs udev's headers |

#![deny(unsafe_code)]
#![warn(missing_docs)]

pub mod host;
pub mod prelude;
mod render;
mod scene;

pub use glam::{UVec2, Vec2, uvec2, vec2};
pub use render::{
    Cull, FrameStats, GpuError, GpuOptions, Offscreen, PassFormat, PreparedScene, Renderer,
};
pub use scene::{
    Align, Animation, Atlas, AtlasError, Batch, Camera, Color, Filter, Gradient, Grid, Image,
    ImageError, Insets, IntoItems, Items, Layer, LayerStyle, Layout, NineSlice, Paint, Quad,
    QuadList, Rect, RenderTarget, Scene, Shape, Sheet, SheetError, SheetFrame, Sprite, Strip,
    Summary, TextStyle, Tile, TileMap, View,
};
#[cfg(feature = "text")]
pub use scene::{Font, FontError};
pub use {bytemuck, glam, wgpu};

pub use audio::{
    Audio, AudioClip, AudioCommand, AudioError, AudioSource, Mixer, Music, Priority, SynthPatch,
    VoiceId, VoiceOptions, Waveform,
};
pub use input::{
    ActionMap, Button, Buttons, Control, Input, InputEvent, Key, KeyCode, MouseButton, NamedKey,
    PadButton, PadSide, RawEvent, Touch, TouchPhase,
};
#[cfg(feature = "window")]
pub use platform::{Error, Harness, RunOptions, run, run_with};
pub use replay::Divergence;
pub use sim::{
    Burst, Context, Crowd, Cursor, Event, EventKind, Frame, FrameMetrics, Game, GameResult,
    GridEntry, HashState, Neighbor, Particle, Particles, Scaling, SeededRng, SpatialGrid,
    StateHasher, StepAction, StepEvent, StepSummary, TICK, TICKS_PER_SECOND, Window,
};
#[cfg(feature = "window")]
pub use storage::disk::{AssetDirectory, FileError, FileStorage};
pub use storage::{
    AssetError, AssetSource, Assets, EmbeddedAssets, MemoryStorage, Storage, StorageBackend,
};

#[cfg(feature = "window")]
#[doc = include_str!("../docs/game-api.md")]
pub mod guide {}

#[cfg(all(doctest, feature = "window", feature = "text"))]
#[doc = include_str!("../docs/library.md")]
struct LibraryDoctests;

#[cfg(all(doctest, feature = "window"))]
#[doc = include_str!("../README.md")]
struct ReadmeDoctests;

#[cfg(doctest)]
#[doc = include_str!("../docs/drawing.md")]
struct DrawingDoctests;

#[cfg(doctest)]
#[doc = include_str!("../docs/audio.md")]
struct AudioDoctests;

#[cfg(doctest)]
#[doc = include_str!("../docs/crowds.md")]
struct CrowdsDoctests;

// The rest is public only for the binary and the tests, and may change in any release.
#[doc(hidden)]
pub mod app;
#[doc(hidden)]
pub mod audio;
#[doc(hidden)]
pub mod input;
#[cfg(feature = "window")]
#[doc(hidden)]
pub mod platform;
#[doc(hidden)]
pub mod replay;
#[doc(hidden)]
pub mod sim;
#[doc(hidden)]
pub mod storage;

#[cfg(feature = "arcade")]
#[doc(hidden)]
pub mod arcade;
#[cfg(feature = "arcade")]
#[doc(hidden)]
pub mod cli;
#[cfg(feature = "arcade")]
#[doc(hidden)]
pub mod games;
