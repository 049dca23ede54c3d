//! The names that most games use: `use quadcade::prelude::*;`.

#[cfg(feature = "text")]
pub use crate::Font;
pub use crate::{
    ActionMap, Align, Animation, Atlas, Audio, AudioClip, Burst, Button, Camera, Color, Context,
    Control, Crowd, Cursor, Event, EventKind, Filter, Frame, Game, GameResult, Gradient, Grid,
    HashState, Image, Input, KeyCode, Layer, Layout, MouseButton, Music, NamedKey, PadButton,
    PadSide, Paint, Particles, Quad, Rect, Scaling, Scene, SeededRng, Shape, Sheet, SpatialGrid,
    Sprite, StateHasher, StepAction, Strip, SynthPatch, TICK, TICKS_PER_SECOND, TextStyle, Tile,
    TileMap, UVec2, Vec2, View, VoiceId, VoiceOptions, Waveform, uvec2, vec2,
};
#[cfg(feature = "window")]
pub use crate::{Harness, RunOptions};
