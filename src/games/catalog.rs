//! Game identifiers, and dispatch from them to each game's rules and world.

use serde::{Deserialize, Deserializer, Serialize};

use super::{
    ArcadeGame, BoundedF32, GameDescription, SpawnRate, avoider, dodger, invaders, slugger, space,
    swarm,
};

const STRESS_SPAWN_RATE: SpawnRate = BoundedF32(1000.0);

#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Serialize,
    Deserialize,
    strum::Display,
    strum::EnumString,
    strum::VariantArray,
)]
#[serde(rename_all = "lowercase", try_from = "String")]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum GameId {
    Swarm,
    Avoider,
    Dodger,
    Invaders,
    Slugger,
    Space,
}

/// The preset that a game's rules start from.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Serialize,
    Deserialize,
    strum::Display,
    strum::VariantArray,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Mode {
    Arcade,
    Classic,
    Stress,
}

/// The key of one leaderboard.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct LeaderboardId {
    pub game: GameId,
    pub mode: Mode,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(untagged)]
pub enum Rules {
    Swarm(swarm::Rules),
    Avoider(avoider::Rules),
    Dodger(dodger::Rules),
    Invaders(invaders::Rules),
    Slugger(slugger::Rules),
    Space(space::Rules),
}

impl TryFrom<String> for GameId {
    type Error = String;

    fn try_from(name: String) -> Result<Self, String> {
        name.trim().parse().map_err(|_| {
            let names: Vec<String> =
                <Self as strum::VariantArray>::VARIANTS.iter().map(Self::to_string).collect();
            format!("'{name}' is not a game: choose from {}", names.join(", "))
        })
    }
}

impl GameId {
    pub fn title(self) -> &'static str {
        match self {
            Self::Swarm => "SWARM",
            Self::Avoider => "AVOIDER",
            Self::Dodger => "DODGER",
            Self::Invaders => "INVADERS",
            Self::Slugger => "SLUGGER",
            Self::Space => "SPACE",
        }
    }

    /// Whether it re-creates an original, whose rules are its classic mode.
    pub fn has_classic_mode(self) -> bool {
        self != Self::Swarm
    }

    pub fn has_hazards(self) -> bool {
        self != Self::Slugger
    }
}

impl Rules {
    /// The preset for `mode`, or `None` if the game lacks that mode.
    pub fn standard(game: GameId, mode: Mode) -> Option<Self> {
        match mode {
            Mode::Arcade => Some(Self::arcade(game)),
            Mode::Classic => game.has_classic_mode().then(|| Self::classic(game)),
            Mode::Stress => Self::classic(game).stressed(),
        }
    }

    /// Like [`standard`](Self::standard), but with a dense swarm or a boss from the start.
    pub fn create_preview(game: GameId, mode: Mode) -> Option<Self> {
        Some(match (Self::standard(game, mode)?, mode) {
            (Self::Swarm(rules), Mode::Arcade) => Self::Swarm(rules.to_preview_rules()),
            (Self::Invaders(rules), Mode::Arcade) => Self::Invaders(rules.to_preview_rules()),
            (rules, _) => rules,
        })
    }

    /// The default of every rule. For a game with no classic mode, that is its arcade preset.
    pub fn classic(game: GameId) -> Self {
        match game {
            GameId::Swarm => Self::Swarm(Default::default()),
            GameId::Avoider => Self::Avoider(Default::default()),
            GameId::Dodger => Self::Dodger(Default::default()),
            GameId::Invaders => Self::Invaders(Default::default()),
            GameId::Slugger => Self::Slugger(Default::default()),
            GameId::Space => Self::Space(Default::default()),
        }
    }

    pub fn arcade(game: GameId) -> Self {
        match game {
            GameId::Swarm => Self::classic(game),
            GameId::Avoider => Self::Avoider(avoider::Rules::arcade()),
            GameId::Dodger => Self::Dodger(dodger::Rules::arcade()),
            GameId::Invaders => Self::Invaders(invaders::Rules::arcade()),
            GameId::Slugger => Self::Slugger(slugger::Rules::arcade()),
            GameId::Space => Self::Space(space::Rules::arcade()),
        }
    }

    /// Deserializes the rules of `game`. An omitted rule has its classic value.
    pub fn read<'de, D: Deserializer<'de>>(
        game: GameId,
        deserializer: D,
    ) -> Result<Self, D::Error> {
        Ok(match game {
            GameId::Swarm => Self::Swarm(Deserialize::deserialize(deserializer)?),
            GameId::Avoider => Self::Avoider(Deserialize::deserialize(deserializer)?),
            GameId::Dodger => Self::Dodger(Deserialize::deserialize(deserializer)?),
            GameId::Invaders => Self::Invaders(Deserialize::deserialize(deserializer)?),
            GameId::Slugger => Self::Slugger(Deserialize::deserialize(deserializer)?),
            GameId::Space => Self::Space(Deserialize::deserialize(deserializer)?),
        })
    }

    /// These rules with stress mode's overrides, or `None` for a game without hazards.
    pub fn stressed(self) -> Option<Self> {
        let stressed = match self {
            Self::Swarm(rules) => Self::Swarm(rules.stressed()),
            Self::Avoider(rules) => Self::Avoider(rules.stressed()),
            Self::Dodger(rules) => Self::Dodger(rules.stressed()),
            Self::Invaders(rules) => Self::Invaders(rules.stressed()),
            Self::Slugger(_) => return None,
            Self::Space(rules) => Self::Space(rules.stressed()),
        };
        stressed.with_spawn_rate(STRESS_SPAWN_RATE)
    }

    /// `None` for a game without hazards.
    pub fn with_spawn_rate(mut self, rate: SpawnRate) -> Option<Self> {
        match &mut self {
            Self::Swarm(rules) => rules.spawn_rate = rate,
            Self::Avoider(rules) => rules.spawn_rate = rate,
            Self::Dodger(rules) => rules.spawn_rate = rate,
            Self::Invaders(rules) => rules.spawn_rate = rate,
            Self::Slugger(_) => return None,
            Self::Space(rules) => rules.spawn_rate = rate,
        }
        Some(self)
    }

    /// Whether a run can earn points.
    pub fn has_score(&self) -> bool {
        !matches!(self, Self::Space(rules) if rules.survey.is_none())
    }

    pub fn game(&self) -> GameId {
        match self {
            Self::Swarm(_) => GameId::Swarm,
            Self::Avoider(_) => GameId::Avoider,
            Self::Dodger(_) => GameId::Dodger,
            Self::Invaders(_) => GameId::Invaders,
            Self::Slugger(_) => GameId::Slugger,
            Self::Space(_) => GameId::Space,
        }
    }

    pub fn description(&self) -> GameDescription {
        match self {
            Self::Swarm(rules) => rules.description(),
            Self::Avoider(rules) => rules.description(),
            Self::Dodger(rules) => rules.description(),
            Self::Invaders(rules) => rules.description(),
            Self::Slugger(rules) => rules.description(),
            Self::Space(rules) => rules.description(),
        }
    }

    pub fn create_world(&self, seed: u64) -> Box<dyn ArcadeGame> {
        match self.clone() {
            Self::Swarm(rules) => Box::new(swarm::Swarm::new(rules, seed)),
            Self::Avoider(rules) => Box::new(avoider::Avoider::new(rules, seed)),
            Self::Dodger(rules) => Box::new(dodger::Dodger::new(rules, seed)),
            Self::Invaders(rules) => Box::new(invaders::Invaders::new(rules, seed)),
            Self::Slugger(rules) => Box::new(slugger::Slugger::new(rules, seed)),
            Self::Space(rules) => Box::new(space::Space::new(rules, seed)),
        }
    }
}
