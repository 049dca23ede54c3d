use strum::{EnumCount, VariantArray};

use crate::SeededRng;
use crate::games::common::impl_hash_state;

pub(super) const MAX_LEVEL: u8 = 5;
pub(super) const OFFER_COUNT: usize = 3;

/// The order is part of stored replays.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumCount, VariantArray, strum::Display)]
#[strum(serialize_all = "UPPERCASE")]
pub enum Upgrade {
    Spread,
    Beam,
    Blades,
    Chain,
    Well,
    Nova,
    Arc,
    Missiles,
    Wake,
    Overdrive,
    Amplifier,
    Armour,
    Payload,
    Thrusters,
}

impl Upgrade {
    pub(super) fn is_weapon(self) -> bool {
        (self as u8) < Self::Overdrive as u8
    }

    /// At most four lines, when wrapped at ten characters.
    pub(super) fn describe_effect(self, is_new: bool) -> &'static str {
        match (self, is_new) {
            (Self::Spread, _) => "Two more guns, that pierce",
            (Self::Beam, true) => "A laser sweeps around you",
            (Self::Beam, false) => "One more laser, and longer",
            (Self::Blades, true) => "Blades orbit you",
            (Self::Blades, false) => "One more blade, and sharper",
            (Self::Chain, true) => "Kills explode, and spread",
            (Self::Chain, false) => "More and bigger blasts",
            (Self::Well, true) => "Gravity wells pull and burst",
            (Self::Well, false) => "Wider and deadlier wells",
            (Self::Nova, true) => "Shock waves push foes back",
            (Self::Nova, false) => "Wider, faster waves",
            (Self::Arc, true) => "Lightning jumps from foe to foe",
            (Self::Arc, false) => "Two more jumps of lightning",
            (Self::Missiles, true) => "Missiles hunt the elites",
            (Self::Missiles, false) => "One more missile, and heavier",
            (Self::Wake, true) => "You leave a burning trail",
            (Self::Wake, false) => "A longer, hotter trail",
            (Self::Overdrive, _) => "Weapons are 25% faster",
            (Self::Amplifier, _) => "Weapons are 20% wider",
            (Self::Armour, _) => "More hull, that heals itself",
            (Self::Payload, _) => "A free bomb, and bigger ones",
            (Self::Thrusters, _) => "More speed and gem range",
        }
    }
}

/// The level of each upgrade.
#[derive(Clone, Copy, Debug)]
pub(super) struct Loadout {
    levels: [u8; Upgrade::COUNT],
}

impl_hash_state!(Loadout { levels });

impl Loadout {
    pub(super) fn new(level: u8) -> Self {
        Self { levels: [level; Upgrade::COUNT] }
    }

    pub(super) fn get_level(self, upgrade: Upgrade) -> u8 {
        self.levels[upgrade as usize]
    }

    /// `base`, plus `per_level` for each level of `upgrade`.
    pub(super) fn scale_by_level(self, upgrade: Upgrade, base: f32, per_level: f32) -> f32 {
        base + per_level * f32::from(self.get_level(upgrade))
    }

    pub(super) fn raise_level(&mut self, upgrade: Upgrade) {
        // A core can raise an upgrade that is on offer.
        self.levels[upgrade as usize] = (self.get_level(upgrade) + 1).min(MAX_LEVEL);
    }

    pub(super) fn rate_factor(self) -> f32 {
        self.scale_by_level(Upgrade::Overdrive, 1.0, 0.25)
    }

    pub(super) fn area_factor(self) -> f32 {
        self.scale_by_level(Upgrade::Amplifier, 1.0, 0.2)
    }

    /// One that is not yet at its highest level.
    pub(super) fn sample_owned_upgrade(self, rng: &mut SeededRng) -> Option<Upgrade> {
        let upgrades = Upgrade::VARIANTS.iter().copied();
        upgrades
            .filter(|&upgrade| (1..MAX_LEVEL).contains(&self.get_level(upgrade)))
            .max_by_key(|_| rng.sample_index(u32::MAX))
    }

    /// Distinct upgrades. The first is a weapon, and so are all in a run's first two choices. Owned
    /// ones are twice as likely, so that a build forms. `None` if too few are left.
    pub(super) fn sample_offers(self, rng: &mut SeededRng) -> Option<[Upgrade; OFFER_COUNT]> {
        let is_opening = self.levels.iter().sum::<u8>() < 2;
        let mut offers = [None; OFFER_COUNT];
        for offer_index in 0..OFFER_COUNT {
            let sample_key = |&upgrade: &Upgrade| {
                let weight = if self.get_level(upgrade) > 0 { 2 } else { 1 };
                let priority = (0..weight).map(|_| rng.sample_index(u32::MAX)).max();
                ((offer_index == 0 || is_opening) && upgrade.is_weapon(), priority)
            };
            let is_available = |&upgrade: &Upgrade| {
                self.get_level(upgrade) < MAX_LEVEL && !offers.contains(&Some(upgrade))
            };
            offers[offer_index] =
                Upgrade::VARIANTS.iter().copied().filter(is_available).max_by_key(sample_key);
        }
        Some([offers[0]?, offers[1]?, offers[2]?])
    }
}
