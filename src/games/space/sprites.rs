use std::sync::LazyLock;

use crate::games::common::{Glow, drawing};
use crate::{Atlas, AtlasError, Image, Layout, Sprite, Strip};

const SHIP_PNG: &[u8] = include_bytes!("../../../assets/ship.png");
const SHIP_FRAME_COUNT: u16 = 7;
const ASTEROID_PNG: &[u8] = include_bytes!("../../../assets/asteroid.png");

pub(super) static SHIP_IMAGE: LazyLock<Image> =
    LazyLock::new(|| drawing::decode_first_frame(SHIP_PNG, SHIP_FRAME_COUNT.into()));
pub(super) static ASTEROID_IMAGE: LazyLock<Image> =
    LazyLock::new(|| drawing::decode_first_frame(ASTEROID_PNG, 1));

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Sprites {
    pub ship: Strip,
    pub arrow: Sprite,
    pub planets: Strip,
    pub asteroid: Sprite,
    /// Light grey, for tinting.
    pub bright_asteroid: Sprite,
    pub star: Sprite,
    pub glow: Glow,
}

impl Sprites {
    pub(super) fn load(atlas: &mut Atlas) -> Result<Self, AtlasError> {
        let mut load_strip = |png: &[u8], layout| drawing::load_strip(atlas, png, layout);
        Ok(Self {
            ship: load_strip(SHIP_PNG, Layout::Horizontal(SHIP_FRAME_COUNT))?.rate(20.0),
            planets: load_strip(
                include_bytes!("../../../assets/planets.png"),
                Layout::Horizontal(4),
            )?,
            bright_asteroid: atlas.add(&drawing::create_tintable_image(&ASTEROID_IMAGE))?,
            asteroid: atlas.add_png(ASTEROID_PNG)?,
            glow: Glow::load(atlas)?,
            arrow: atlas.add_png(include_bytes!("../../../assets/arrow.png"))?,
            star: atlas.add_png(include_bytes!("../../../assets/star.png"))?,
        })
    }
}
