//! The art, in the order of the enumerations that index it.

use std::sync::LazyLock;

use strum::EnumCount;

use super::outline::Outline;
use crate::games::Glow;
use crate::games::swarm::Upgrade;
use crate::{Atlas, AtlasError, Image, Sprite, Strip};

const SHIP: Outline = Outline::new(
    1,
    &[&[[0.8, 0.0], [-0.6, 0.6], [-0.25, 0.0], [-0.6, -0.6], [0.8, 0.0], [-0.25, 0.0]]],
);
const BLADE: Outline =
    Outline::new(3, &[&[[0.0, 0.22], [0.5, 0.3], [0.82, -0.12], [0.4, 0.02], [0.19, -0.11]]]);
const GEM: Outline =
    Outline::new(2, &[&[[0.0, 0.75], [0.45, 0.0], [0.0, -0.75]], &[[0.0, 0.0], [0.0, 0.3]]]);
const CROSS: Outline = Outline::new(4, &[&[[0.0, 0.0], [0.42, 0.0]]]).with_circles(&[0.72]);

const ENEMIES: [Outline; 5] = [
    Outline::new(1, &[&[[0.7, 0.0], [-0.6, 0.45], [-0.6, -0.45], [0.7, 0.0]]]),
    Outline::new(
        1,
        &[&[[-0.7, 0.0], [0.8, 0.0], [-0.1, 0.45], [0.1, 0.0], [-0.1, -0.45], [0.8, 0.0]]],
    ),
    Outline::new(3, &[&[[0.0, 0.0], [0.5, 0.05], [0.5, 0.5]]]),
    Outline::new(6, &[&[[0.7, 0.0], [0.35, 0.606]]]).with_circles(&[0.15]),
    Outline::new(4, &[&[[0.75, 0.0], [0.2, 0.2], [0.0, 0.75]]]),
];

const ELITES: [Outline; 3] = [
    Outline::new(8, &[&[[0.52, -0.13], [0.84, 0.0], [0.52, 0.13]], &[[0.22, 0.0], [0.38, 0.0]]])
        .with_circles(&[0.12, 0.53]),
    Outline::new(
        1,
        &[
            &[
                [0.85, 0.0],
                [0.1, 0.62],
                [-0.7, 0.7],
                [-0.35, 0.0],
                [-0.7, -0.7],
                [0.1, -0.62],
                [0.85, 0.0],
            ],
            &[[-0.1, 0.38], [0.45, 0.0], [-0.1, -0.38], [0.08, 0.0], [-0.1, 0.38]],
        ],
    ),
    Outline::new(
        5,
        &[&[[0.3, 0.0], [0.6, 0.22], [0.84, 0.0], [0.6, -0.22], [0.3, 0.0], [0.093, 0.285]]],
    )
    .with_circles(&[0.08]),
];

const ICONS: [Outline; Upgrade::COUNT] = [
    Outline::new(
        1,
        &[
            &[[0.0, 0.7], [0.0, -0.75]],
            &[[-0.15, 0.6], [-0.65, -0.55]],
            &[[0.15, 0.6], [0.65, -0.55]],
        ],
    ),
    Outline::new(2, &[&[[0.2, -0.2], [0.72, -0.72]], &[[0.3, 0.3], [0.42, 0.42]]])
        .with_circles(&[0.2]),
    BLADE,
    Outline::new(6, &[&[[0.8, 0.0], [0.3, 0.173], [0.4, 0.693]]]),
    Outline::new(3, &[&[[0.2, 0.0], [0.38, 0.2], [0.35, 0.5], [0.05, 0.75]]]).with_circles(&[0.18]),
    Outline::new(1, &[]).with_circles(&[0.08, 0.42, 0.75]),
    Outline::new(1, &[&[[0.35, -0.78], [-0.4, 0.1], [0.4, -0.1], [-0.35, 0.78]]]),
    Outline::new(
        1,
        &[&[
            [0.0, -0.8],
            [0.24, -0.35],
            [0.24, 0.35],
            [0.5, 0.7],
            [-0.5, 0.7],
            [-0.24, 0.35],
            [-0.24, -0.35],
            [0.0, -0.8],
        ]],
    ),
    Outline::new(
        1,
        &[&[
            [0.05, -0.8],
            [0.5, 0.1],
            [0.35, 0.6],
            [0.0, 0.75],
            [-0.4, 0.55],
            [-0.5, -0.05],
            [-0.2, 0.15],
            [0.05, -0.8],
        ]],
    ),
    Outline::new(
        1,
        &[&[[-0.65, -0.55], [-0.1, 0.0], [-0.65, 0.55]], &[[0.1, -0.55], [0.65, 0.0], [0.1, 0.55]]],
    ),
    Outline::new(4, &[&[[0.68, 0.25], [0.68, 0.68], [0.25, 0.68]], &[[0.2, 0.2], [0.68, 0.68]]]),
    Outline::new(
        1,
        &[&[
            [0.0, -0.75],
            [0.62, -0.5],
            [0.52, 0.3],
            [0.0, 0.78],
            [-0.52, 0.3],
            [-0.62, -0.5],
            [0.0, -0.75],
        ]],
    ),
    Outline::new(8, &[&[[0.58, 0.0], [0.8, 0.0]]]).with_circles(&[0.12, 0.38]),
    Outline::new(
        1,
        &[
            &[[-0.55, -0.05], [0.0, -0.7], [0.55, -0.05]],
            &[[0.0, -0.1], [0.0, 0.78]],
            &[[-0.35, 0.25], [-0.35, 0.6]],
            &[[0.35, 0.25], [0.35, 0.6]],
        ],
    ),
];

pub(super) static SHIP_IMAGE: LazyLock<Image> = LazyLock::new(|| SHIP.rasterize_image(64, 0.09));
pub(super) static ENEMY_IMAGES: LazyLock<[Image; 5]> =
    LazyLock::new(|| ENEMIES.map(|outline| outline.rasterize_image(32, 0.12)));
pub(super) static ELITE_IMAGES: LazyLock<[Image; 3]> =
    LazyLock::new(|| ELITES.map(|outline| outline.rasterize_image(128, 0.035)));
static ICON_IMAGES: LazyLock<[Image; Upgrade::COUNT]> =
    LazyLock::new(|| ICONS.map(|outline| outline.rasterize_image(64, 0.07)));

#[derive(Clone, Copy, Debug, Default)]
pub struct Sprites {
    pub(super) glow: Glow,
    pub(super) ship: Sprite,
    pub(super) gem: Sprite,
    pub(super) cross: Sprite,
    pub(super) enemies: Strip,
    pub(super) elites: Strip,
    icons: Strip,
}

impl Sprites {
    pub fn load(atlas: &mut Atlas) -> Result<Self, AtlasError> {
        Ok(Self {
            glow: Glow::load(atlas)?,
            ship: atlas.add(&SHIP_IMAGE)?,
            gem: atlas.add(&GEM.rasterize_image(32, 0.11))?,
            cross: atlas.add(&CROSS.rasterize_image(48, 0.1))?,
            enemies: atlas.add_frames(&*ENEMY_IMAGES)?,
            elites: atlas.add_frames(&*ELITE_IMAGES)?,
            icons: atlas.add_frames(&*ICON_IMAGES)?,
        })
    }

    pub(super) fn get_icon(self, upgrade: Upgrade) -> Sprite {
        self.icons.frame(upgrade as u32)
    }
}
