//! What to draw, as plain data. Nothing here uses a GPU or a window.

mod atlas;
mod builder;
mod bulk;
mod clip;
mod color;
mod draw_list;
mod layer;
mod nine_slice;
mod occlusion;
mod paint;
mod pixel_grid;
mod quad;
mod quad_list;
mod radix_sort;
mod record;
mod rect;
mod render_target;
mod shader_key;
mod shapes;
#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
mod simd128;
mod sink;
mod sorting;
mod text;
mod view;

pub use atlas::{
    Animation, Atlas, AtlasError, Filter, Grid, Image, ImageError, Layout, Sheet, SheetError,
    SheetFrame, Sprite, Strip,
};
pub use builder::{Scene, Summary};
pub use bulk::{Batch, IntoItems, Items};
pub use color::Color;
pub use layer::{Layer, LayerStyle, Tile, TileMap};
pub use nine_slice::{Insets, NineSlice};
pub use paint::{Gradient, Paint};
pub use quad::Quad;
pub use quad_list::QuadList;
pub use rect::Rect;
pub use render_target::RenderTarget;
pub use shapes::Shape;
pub use text::{Align, TextStyle};
#[cfg(feature = "text")]
pub use text::{Font, FontError};
pub use view::{Camera, View};

pub(crate) use atlas::{PageSize, Region, SpriteData, TexelRect, next_version};
pub(crate) use builder::{SceneBuffers, SceneLimits};
pub(crate) use bulk::QUADS_PER_JOB;
pub(crate) use draw_list::{DrawList, EdgeMode, RangeState, RangeTransform};
pub(crate) use layer::{CHUNK_LEN, LayerDraw, VisibleChunk};
pub(crate) use occlusion::OcclusionCuller;
pub(crate) use record::{DataTexel, RecordIndex};
pub(crate) use render_target::TargetScene;
pub(crate) use shader_key::{ShaderFeature, ShaderKey, ShaderVariant};
pub(crate) use sink::{QuadPacker, QuadSink, QuadStorage, QuadWriter, pack_chunks};
pub(crate) use text::{GlyphCache, GlyphLease};
