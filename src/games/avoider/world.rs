use std::collections::VecDeque;

use bytemuck::{Pod, Zeroable};

use super::Rules;
use crate::games::common::{Gauge, Glow, Interpolated, impl_hash_state};
use crate::games::{GameStatus, Spawner};
use crate::{
    Button, Color, Crowd, Event, Game, HashState, Input, Rect, SeededRng, StateHasher, StepAction,
    TICK, Vec2,
};

pub(super) const CRIMSON: Color = Color::hex(0xDC143C);

#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Hazard {
    pub center: Vec2,
    pub size: Vec2,
    pub velocity: Vec2,
    pub color: Color,
    /// The tick at which the box is removed.
    pub expiry_tick: u32,
}

impl_hash_state!(Hazard { center, size, velocity, color, expiry_tick });

impl Hazard {
    #[inline]
    pub(super) fn bounds(&self) -> Rect {
        Rect::centered(self.center, self.size)
    }

    /// At a wall the velocity is set inward. Negating it would trap a box that starts outside the
    /// arena.
    #[inline]
    fn step(&mut self, arena: Vec2) {
        let (low, high) = (self.size * 0.5, arena - self.size * 0.5);
        let unbounded_center = self.center + self.velocity * TICK;
        let (is_below_min, is_above_max) =
            (unbounded_center.cmple(low), unbounded_center.cmpge(high));
        let speed = self.velocity.abs();
        self.velocity =
            Vec2::select(is_below_min, speed, Vec2::select(is_above_max, -speed, self.velocity));
        self.center =
            Vec2::select(is_below_min, low, Vec2::select(is_above_max, high, unbounded_center));
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct PendingHazard {
    pub hazard: Hazard,
    pub activation_tick: u32,
}

impl_hash_state!(PendingHazard { hazard, activation_tick });

#[derive(Clone, Debug)]
pub struct Avoider {
    pub(super) rules: Rules,
    pub(super) glow: Glow,
    pub(super) status: GameStatus,
    pub(super) rng: SeededRng,
    pub(super) spawner: Spawner,
    pub(super) player: Interpolated<Vec2>,
    pub(super) gauge: Option<Gauge>,
    pub(super) is_boosting: bool,
    pub(super) boxes: Crowd<Hazard>,
    pub(super) pending_hazards: VecDeque<PendingHazard>,
}

impl HashState for Avoider {
    fn write_state(&self, hasher: &mut StateHasher) {
        let Self {
            rules: _,
            glow: _,
            status,
            rng,
            spawner,
            player,
            gauge,
            is_boosting,
            boxes,
            pending_hazards,
        } = self;
        hasher.write(status).write(rng).write(spawner).write(player).write(boxes);
        // As large as a crowd at a high spawn rate.
        hasher.write(pending_hazards.len()).write_bulk(pending_hazards);
        hasher.write_optional("boost", gauge.as_ref());
        hasher.write_optional("boost.active", gauge.map(|_| is_boosting));
    }
}

impl Avoider {
    pub fn new(rules: Rules, seed: u64) -> Self {
        let mut boxes = Crowd::default();
        boxes.extend(rules.boxes.iter().map(|rule| Hazard {
            center: *rule.center,
            size: *rule.size,
            velocity: *rule.velocity,
            color: CRIMSON,
            expiry_tick: u32::MAX,
        }));
        let start =
            Rect::sized(*rules.arena).hold(*rules.player_start, Vec2::splat(*rules.player_size));
        Self {
            glow: Glow::default(),
            status: GameStatus::default(),
            rng: SeededRng::new(seed),
            spawner: Spawner::new(rules.spawn_rate, rules.rate_keys),
            player: Interpolated::new(start),
            gauge: rules.boost.map(Gauge::new),
            is_boosting: false,
            boxes,
            pending_hazards: VecDeque::new(),
            rules,
        }
    }

    pub(super) fn player_size(&self) -> Vec2 {
        Vec2::splat(*self.rules.player_size)
    }

    pub(super) fn player_bounds(&self) -> Rect {
        Rect::centered(self.player.current, self.player_size())
    }

    pub(super) fn move_boxes(&mut self, events: &mut Vec<Event>) {
        let (arena, player, tick) = (*self.rules.arena, self.player_bounds(), self.status.tick);
        let hit_action = if self.rules.deadly { StepAction::Hit } else { StepAction::HitAndRemove };
        let summary = self.boxes.step(move |hazard| {
            hazard.step(arena);
            let collision_action =
                if hazard.bounds().overlaps(player) { hit_action } else { StepAction::Keep };
            if tick >= hazard.expiry_tick { StepAction::Remove } else { collision_action }
        });
        if let Some(hazard) = summary.last_hit {
            self.status.record_hits(self.player.current, summary.hit_count, events);
            if self.rules.deadly {
                self.status.set_lost(self.player.current, Some(hazard.bounds()), events);
            }
        }
    }

    pub(super) fn move_player(&mut self, input: &Input) {
        let boost_requested = input.held(Button::Boost);
        self.is_boosting = self.gauge.as_mut().is_some_and(|gauge| gauge.step(boost_requested));
        let factor = if self.is_boosting { *self.rules.boost_factor } else { 1.0 };
        let step_distance = *self.rules.player_speed * factor * TICK;
        let next_center = match input.pointer().filter(|_| input.held(Button::Click)) {
            Some(pointer) => self.player.current.move_towards(pointer, step_distance),
            None => self.player.current + input.direction() * step_distance,
        };
        self.player.set(self.arena().hold(next_center, self.player_size()));
    }
}
