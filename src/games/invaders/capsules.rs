//! The capsules that kills drop, each of which changes the weapon and raises its level.

use strum::VariantArray;

use super::Invaders;
use super::weapons::{Arsenal, MAX_LEVEL, Weapon};
use crate::games::common::impl_hash_state;
use crate::{Event, EventKind, Game, SeededRng, TICK, Vec2};

pub(super) const CAPSULE_RADIUS: f32 = 17.0;
pub(super) const CAPSULE_SPEED: f32 = 150.0;
/// A capsule within this distance flies to the hero.
const CAPSULE_ATTRACTION_RADIUS: f32 = 95.0;

#[derive(Clone, Copy, Debug)]
pub(super) struct Capsule {
    pub center: Vec2,
    pub weapon: Weapon,
}

impl_hash_state!(Capsule { center, weapon });

impl Arsenal {
    /// Drops a capsule whose weapon differs from the previous capsule's.
    pub(super) fn drop_capsule(&mut self, center: Vec2, rng: &mut SeededRng) {
        let count = Weapon::VARIANTS.len() as u32;
        let index = match self.last_drop {
            Some(last) => (last as u32 + 1 + rng.sample_index(count - 1)) % count,
            None => rng.sample_index(count),
        };
        let weapon = *self.last_drop.insert(Weapon::VARIANTS[index as usize]);
        self.capsules.push(Capsule { center, weapon });
    }
}

impl Invaders {
    /// Counts this tick's kills toward the next capsule.
    pub(super) fn drop_due_capsules(&mut self, arsenal: &mut Arsenal) {
        let arena = self.arena();
        for blast in self.blasts.iter().filter(|blast| blast.tick == self.status.tick) {
            arsenal.remaining_kill_count -= 1;
            if arsenal.remaining_kill_count == 0 {
                arsenal.remaining_kill_count = *arsenal.rules.every;
                arsenal.drop_capsule(
                    arena.hold(blast.center, Vec2::splat(4.0 * CAPSULE_RADIUS)),
                    &mut self.rng,
                );
            }
        }
    }

    pub(super) fn move_capsules(&mut self, arsenal: &mut Arsenal, events: &mut Vec<Event>) {
        let (hero, floor) = (self.hero.current, self.rules.arena.y + CAPSULE_RADIUS);
        arsenal.capsules.retain_mut(|capsule| {
            capsule.center.y += CAPSULE_SPEED * TICK;
            if capsule.center.distance(hero) < CAPSULE_ATTRACTION_RADIUS {
                capsule.center = capsule.center.move_towards(hero, 4.0 * CAPSULE_SPEED * TICK);
            }
            if capsule.center.distance(hero) > 1.5 * CAPSULE_RADIUS {
                return capsule.center.y < floor;
            }
            arsenal.weapon = Some(capsule.weapon);
            (arsenal.level, arsenal.pickup_tick) =
                (MAX_LEVEL.min(arsenal.level + 1), self.status.tick);
            let event =
                Event::new(EventKind::PickedUp, capsule.center).worth(*arsenal.rules.points);
            self.status.award_points(event, events);
            false
        });
    }
}
