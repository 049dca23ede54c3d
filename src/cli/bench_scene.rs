//! The values of `bench --scene`.

use std::fmt;
use std::str::FromStr;

use super::usage_error::create_no_hazards_error;
use crate::games::GameId;

#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    strum::Display,
    strum::EnumString,
    strum::VariantArray,
    strum::VariantNames,
)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Synthetic {
    Tiny,
    Boxes,
    Blend,
    Sprites,
    #[cfg(feature = "text")]
    Text,
    Shapes,
    Layer,
    Collide,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BenchScene {
    Synthetic(Synthetic),
    Game(GameId),
}

impl FromStr for BenchScene {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        match (name.parse(), name.parse::<GameId>()) {
            (Ok(scene), _) => Ok(Self::Synthetic(scene)),
            (_, Ok(game)) if game.has_hazards() => Ok(Self::Game(game)),
            (_, Ok(game)) => Err(create_no_hazards_error(game).to_string()),
            _ => Err(format!(
                "must be {}, or a game that has hazards",
                <Synthetic as strum::VariantNames>::VARIANTS.join(", ")
            )),
        }
    }
}

impl fmt::Display for BenchScene {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Synthetic(scene) => scene.fmt(formatter),
            Self::Game(game) => game.fmt(formatter),
        }
    }
}
