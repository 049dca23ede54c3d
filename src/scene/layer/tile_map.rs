//! A grid of tiles, as one layer for the static ones and one for each animation.

use bytemuck::Zeroable;
use glam::{UVec2, Vec2, uvec2};

use super::{Layer, LayerStyle};
use crate::scene::{Animation, Quad, Rect, Scene, Sprite, Strip};

/// The content of one cell of a [`TileMap`].
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Tile {
    /// Nothing is drawn.
    #[default]
    Empty,
    /// A static tile.
    Sprite(Sprite),
    /// All tiles with equal animations play in step.
    Animated(Animation),
}

impl From<Sprite> for Tile {
    fn from(sprite: Sprite) -> Self {
        Self::Sprite(sprite)
    }
}

impl From<Animation> for Tile {
    fn from(animation: Animation) -> Self {
        Self::Animated(animation)
    }
}

impl From<Strip> for Tile {
    fn from(strip: Strip) -> Self {
        Self::Animated(strip.into())
    }
}

#[derive(Clone, Copy, Debug)]
struct TileLocation {
    group_index: u32,
    quad_index: u32,
}

/// The tiles that share an animation, or those that have none.
#[derive(Clone, Debug)]
struct TileGroup {
    animation: Option<Animation>,
    layer: Layer,
    free_indices: Vec<u32>,
}

/// A grid of tiles with its top-left corner at the origin. It has no seams under any view, costs
/// only what is visible, and animates without uploading anything.
///
/// ```
/// use quadcade::{Scene, Sprite, Strip, Tile, TileMap, Vec2, uvec2};
///
/// fn create_map(grass: Sprite, water: Strip) -> TileMap {
///     let mut map = TileMap::from_fn(uvec2(500, 500), Vec2::splat(16.0), |_| grass);
///     map.set(uvec2(3, 4), water);
///     map.set(uvec2(9, 9), Tile::Empty);
///     map
/// }
///
/// fn draw(scene: &mut Scene, map: &TileMap, seconds: f32) {
///     map.draw(scene, seconds);
/// }
/// # let map = create_map(Sprite::SOLID, Strip::default());
/// # quadcade::QuadList::default().record(uvec2(99, 99), |scene| draw(scene, &map, 0.0));
/// ```
#[derive(Clone, Debug)]
pub struct TileMap {
    size: UVec2,
    tile_size: Vec2,
    /// Row by row.
    locations: Vec<Option<TileLocation>>,
    groups: Vec<TileGroup>,
}

impl TileMap {
    /// A map of `size` columns and rows, with what `create_tile` returns for each cell.
    pub fn from_fn<T: Into<Tile>>(
        size: UVec2,
        tile_size: Vec2,
        mut create_tile: impl FnMut(UVec2) -> T,
    ) -> Self {
        let mut map = Self { size, tile_size, locations: Vec::new(), groups: Vec::new() };
        let mut group_quads: Vec<Vec<Quad>> = Vec::new();
        for cell in (0..size.y).flat_map(|row| (0..size.x).map(move |column| uvec2(column, row))) {
            let location =
                map.create_quad(cell, create_tile(cell).into()).map(|(group_index, quad)| {
                    group_quads.resize_with(map.groups.len(), Vec::new);
                    let quads = &mut group_quads[group_index as usize];
                    quads.push(quad);
                    TileLocation { group_index, quad_index: quads.len() as u32 - 1 }
                });
            map.locations.push(location);
        }
        for (group, quads) in map.groups.iter_mut().zip(group_quads) {
            group.layer = Layer::from_iter(quads);
        }
        map
    }

    /// The number of columns and rows.
    pub fn size(&self) -> UVec2 {
        self.size
    }

    /// The area of the map, in units.
    pub fn bounds(&self) -> Rect {
        Rect::sized(self.size.as_vec2() * self.tile_size)
    }

    /// The column and row that contain `point`, if the map has them.
    pub fn find_cell(&self, point: Vec2) -> Option<UVec2> {
        let cell = (point / self.tile_size).floor();
        (cell.cmpge(Vec2::ZERO) & cell.cmplt(self.size.as_vec2())).all().then_some(cell.as_uvec2())
    }

    /// The tile in `cell`. Outside the map it is empty.
    pub fn get(&self, cell: UVec2) -> Tile {
        let Some(location) = self.to_index(cell).and_then(|index| self.locations[index]) else {
            return Tile::Empty;
        };
        let group = &self.groups[location.group_index as usize];
        match &group.animation {
            Some(animation) => Tile::Animated(animation.clone()),
            None => group
                .layer
                .get(location.quad_index as usize)
                .and_then(Quad::get_sprite)
                .map_or(Tile::Empty, Tile::Sprite),
        }
    }

    /// Replaces the tile in `cell`, if the map has that cell.
    pub fn set(&mut self, cell: UVec2, tile: impl Into<Tile>) {
        let Some(index) = self.to_index(cell) else { return };
        if let Some(TileLocation { group_index, quad_index }) = self.locations[index] {
            let group = &mut self.groups[group_index as usize];
            group.layer.set(quad_index as usize, Quad::zeroed());
            group.free_indices.push(quad_index);
        }
        self.locations[index] = self.create_quad(cell, tile.into()).map(|(group_index, quad)| {
            let TileGroup { layer, free_indices, .. } = &mut self.groups[group_index as usize];
            let reused_index = free_indices.pop().inspect(|&index| layer.set(index as usize, quad));
            TileLocation {
                group_index,
                quad_index: reused_index.unwrap_or_else(|| layer.push(quad) as u32),
            }
        });
    }

    /// Draws the map, with its animations as they are `seconds` after their start.
    pub fn draw(&self, scene: &mut Scene, seconds: f32) {
        for TileGroup { animation, layer, .. } in &self.groups {
            let style = LayerStyle::default();
            scene.styled_layer(
                layer,
                animation.as_ref().map_or(style, |animation| style.sprite(animation.at(seconds))),
            );
        }
    }

    fn to_index(&self, cell: UVec2) -> Option<usize> {
        cell.cmplt(self.size)
            .all()
            .then(|| cell.y as usize * self.size.x as usize + cell.x as usize)
    }

    /// The index of the tile's group, which is added if it is new, and the tile's quad.
    fn create_quad(&mut self, cell: UVec2, tile: Tile) -> Option<(u32, Quad)> {
        let (sprite, animation) = match tile {
            Tile::Empty => return None,
            Tile::Sprite(sprite) => (sprite, None),
            Tile::Animated(animation) => (Sprite::SOLID, Some(animation)),
        };
        let group_index =
            self.groups.iter().position(|group| group.animation == animation).unwrap_or_else(
                || {
                    self.groups.push(TileGroup {
                        animation,
                        layer: Layer::default(),
                        free_indices: Vec::new(),
                    });
                    self.groups.len() - 1
                },
            );
        let quad = Quad::new((cell.as_vec2() + 0.5) * self.tile_size, self.tile_size);
        Some((group_index as u32, quad.sprite(sprite)))
    }
}
