//! Panels that stretch without distorting their corners.

use glam::{UVec2, Vec2, uvec2, vec2};

use super::builder::Space;
use super::view::TransformPath;
use super::{Atlas, AtlasError, Color, Image, Quad, Rect, Scene, Sprite};

/// The widths of an image's four borders, in texels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "the names are the sides")]
pub struct Insets {
    pub left: u32,
    pub top: u32,
    pub right: u32,
    pub bottom: u32,
}

impl Insets {
    /// The same width on every side.
    pub const fn uniform(width: u32) -> Self {
        Self { left: width, top: width, right: width, bottom: width }
    }
}

/// An image cut into corners, edges and a centre, for [`Scene::nine_slice`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct NineSlice {
    /// Row by row. A border of zero width has no sprites.
    sprites: [Option<Sprite>; 9],
    top_left: Vec2,
    bottom_right: Vec2,
}

impl NineSlice {
    /// The sprites of the slices, for [`Atlas::remove`].
    pub fn sprites(&self) -> impl Iterator<Item = Sprite> {
        self.sprites.iter().flatten().copied()
    }
}

impl Atlas {
    /// Adds `image` as a panel. The insets must leave a centre of at least one texel.
    pub fn add_nine_slice(
        &mut self,
        image: &Image,
        insets: Insets,
    ) -> Result<NineSlice, AtlasError> {
        let (top_left, bottom_right) =
            (uvec2(insets.left, insets.top), uvec2(insets.right, insets.bottom));
        if top_left.saturating_add(bottom_right).cmpge(image.size()).any() {
            return Err(AtlasError::InvalidInsets { size: image.size(), insets });
        }
        let cuts = [UVec2::ZERO, top_left, image.size() - bottom_right, image.size()];
        let slices: [Option<Image>; 9] = std::array::from_fn(|index| {
            let (column, row) = (index % 3, index / 3);
            let (min, max) =
                (uvec2(cuts[column].x, cuts[row].y), uvec2(cuts[column + 1].x, cuts[row + 1].y));
            image.crop(min, max - min).filter(|slice| !slice.pixels().is_empty())
        });
        let strip = self.add_frames(slices.iter().flatten())?;
        let mut frames = strip.frames();
        let sprites = slices.map(|slice| slice.and_then(|_| frames.next()));
        Ok(NineSlice {
            sprites,
            top_left: top_left.as_vec2(),
            bottom_right: bottom_right.as_vec2(),
        })
    }
}

impl Scene<'_> {
    /// Stretches `panel` over `rect`. Each texel of its borders is `border_scale` units wide, or
    /// less if `rect` is too small for them.
    pub fn nine_slice(&mut self, panel: &NineSlice, rect: Rect, border_scale: f32, tint: Color) {
        let rect = rect.to_positive();
        let scale = (rect.size() / (panel.top_left + panel.bottom_right))
            .min_element()
            .min(border_scale)
            .max(0.0);
        let cuts = [
            rect.min,
            rect.min + panel.top_left * scale,
            rect.max - panel.bottom_right * scale,
            rect.max,
        ];
        self.with_default_sort_key(
            || rect.max.y,
            |scene| {
                // Anti-aliased edges would show as seams between the slices.
                let view = scene.view();
                if view.path() == TransformPath::Gpu {
                    scene.begin_range(Some(view.to_range_transform().with_hard_edges()), None);
                    scene.space = Space::ViewUnits;
                }
                for (index, sprite) in panel.sprites.iter().enumerate() {
                    let Some(sprite) = *sprite else { continue };
                    let (column, row) = (index % 3, index / 3);
                    let slice = Rect {
                        min: vec2(cuts[column].x, cuts[row].y),
                        max: vec2(cuts[column + 1].x, cuts[row + 1].y),
                    };
                    let quad = Quad::from(slice).sprite(sprite).color(tint);
                    match view.path() {
                        TransformPath::Gpu => scene.push(quad),
                        _ => scene.push_pixels(view.transform_snapped(quad)),
                    }
                }
                scene.space = Space::Other;
            },
        );
    }
}
