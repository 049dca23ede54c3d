use crate::games::common::{Glow, drawing};
use crate::{Atlas, AtlasError, Layout, Strip};

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Sprites {
    pub pickups: Strip,
    pub glow: Glow,
}

impl Sprites {
    pub(super) fn load(atlas: &mut Atlas) -> Result<Self, AtlasError> {
        let png = include_bytes!("../../../assets/pickups.png");
        Ok(Self {
            pickups: drawing::load_strip(atlas, png, Layout::Horizontal(2))?,
            glow: Glow::load(atlas)?,
        })
    }
}
