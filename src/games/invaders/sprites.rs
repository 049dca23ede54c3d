use std::sync::LazyLock;

use super::boss::BOSS_KINDS;
use crate::games::common::{Glow, drawing, glow};
use crate::{Atlas, AtlasError, Image, Layout, Sprite, Strip, TICK, UVec2, uvec2};

pub(super) const BLAST_TICKS: u32 = 18;
pub(super) const ENEMY_KIND_COUNT: u32 = 3;
/// A boss shatters as this grid of tiles, since the effects limit the shards of one object.
pub(super) const BOSS_TILE_COUNTS: UVec2 = UVec2::new(4, 2);
const BLAST_FRAME_COUNT: u16 = 6;

const HERO_PNG: &[u8] = include_bytes!("../../../assets/hero.png");
const ENEMIES_PNG: &[u8] = include_bytes!("../../../assets/enemies.png");
const BONUS_PNG: &[u8] = include_bytes!("../../../assets/saucer.png");
const SHOT_PNG: &[u8] = include_bytes!("../../../assets/shot.png");
const BOSSES_PNG: &[u8] = include_bytes!("../../../assets/bosses.png");

pub(super) static HERO_IMAGE: LazyLock<Image> =
    LazyLock::new(|| drawing::decode_first_frame(HERO_PNG, 2));
pub(super) static ENEMY_IMAGES: LazyLock<Vec<Image>> =
    LazyLock::new(|| decode_cells(ENEMIES_PNG, uvec2(1, 2 * ENEMY_KIND_COUNT)));
pub(super) static BONUS_IMAGES: LazyLock<Vec<Image>> =
    LazyLock::new(|| decode_cells(BONUS_PNG, uvec2(1, 2)));
pub(super) static BOSS_TILE_IMAGES: LazyLock<Vec<Image>> = LazyLock::new(|| {
    decode_cells(BOSSES_PNG, BOSS_TILE_COUNTS * uvec2(1, BOSS_KINDS.len() as u32))
});

/// The cells of a built-in `png` in row-major order.
fn decode_cells(png: &[u8], cell_counts: UVec2) -> Vec<Image> {
    let image = Image::from_png(png).expect("built-in art is a valid PNG");
    let size = image.size() / cell_counts;
    let corners = (0..cell_counts.element_product())
        .map(|index| uvec2(index % cell_counts.x, index / cell_counts.x) * size);
    corners.filter_map(|corner| image.crop(corner, size)).collect()
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Sprites {
    pub hero: Strip,
    pub enemies: Strip,
    /// Grey, for tinting.
    pub armored_enemies: Strip,
    pub bonus: Strip,
    pub bosses: Strip,
    pub blast: Strip,
    pub laser: Sprite,
    pub shot: Sprite,
    /// Grey, for tinting.
    pub bright_shot: Sprite,
    /// A white disc, for a boss's shots.
    pub disc: Sprite,
    pub glow: Glow,
}

impl Sprites {
    pub(super) fn load(atlas: &mut Atlas) -> Result<Self, AtlasError> {
        use Layout::{Horizontal, Vertical};
        let armored_images: Vec<Image> =
            ENEMY_IMAGES.iter().map(drawing::create_tintable_image).collect();
        let disc = glow::create_mask_image(uvec2(32, 32), |point| {
            ((1.0 - point.length()) * 6.0).clamp(0.0, 1.0)
        });
        let mut load_strip = |png: &[u8], layout| drawing::load_strip(atlas, png, layout);
        let blast =
            load_strip(include_bytes!("../../../assets/blast.png"), Horizontal(BLAST_FRAME_COUNT))?;
        Ok(Self {
            hero: load_strip(HERO_PNG, Horizontal(2))?.rate(12.0),
            enemies: load_strip(ENEMIES_PNG, Vertical(2 * ENEMY_KIND_COUNT as u16))?.rate(3.0),
            bonus: load_strip(BONUS_PNG, Vertical(2))?.rate(6.0),
            bosses: load_strip(BOSSES_PNG, Vertical(BOSS_KINDS.len() as u16))?,
            blast: blast.rate(f32::from(BLAST_FRAME_COUNT) / (BLAST_TICKS as f32 * TICK)).once(),
            armored_enemies: atlas.add_frames(&armored_images)?.rate(3.0),
            laser: atlas.add_png(include_bytes!("../../../assets/laser.png"))?,
            shot: atlas.add_png(SHOT_PNG)?,
            bright_shot: atlas
                .add(&drawing::create_tintable_image(&drawing::decode_first_frame(SHOT_PNG, 1)))?,
            disc: atlas.add(&disc)?,
            glow: Glow::load(atlas)?,
        })
    }
}
