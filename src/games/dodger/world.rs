use bytemuck::{Pod, Zeroable};

use super::Rules;
use super::lane::Lane;
use super::pickups::Pickups;
use super::sprites::Sprites;
use crate::games::common::{Interpolated, impl_hash_state};
use crate::games::{GameStatus, Spawner};
use crate::{
    Button, Color, Crowd, Event, EventKind, HashState, Input, Rect, SeededRng, StateHasher,
    StepAction, TICK, Vec2, vec2,
};

const SHADE_COUNT: usize = 100;
/// A block that crosses the lane is resampled, and is discarded after this many attempts.
const MAX_PLACEMENT_ATTEMPTS: usize = 4;

#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Block {
    pub center: Vec2,
    pub side_length: f32,
    /// Units per tick.
    pub speed: f32,
    pub color: Color,
}

impl_hash_state!(Block { center, side_length, speed, color });

impl Block {
    #[inline]
    pub(super) fn bounds(&self) -> Rect {
        Rect::centered(self.center, Vec2::splat(self.side_length))
    }
}

#[derive(Clone, Debug)]
pub struct Dodger {
    pub(super) rules: Rules,
    pub(super) status: GameStatus,
    pub(super) sprites: Sprites,
    pub(super) player: Interpolated<Vec2>,
    pub(super) blocks: Crowd<Block>,
    pub(super) pickups: Option<Pickups>,
    pub(super) rng: SeededRng,
    pub(super) spawner: Spawner,
    /// The x coordinate that the player follows.
    target_x: f32,
    lane: Option<Lane>,
    /// The sum of the time scale over all ticks: the elapsed time for the blocks.
    fall_time: f64,
    shades: [Color; SHADE_COUNT],
}

impl HashState for Dodger {
    fn write_state(&self, hasher: &mut StateHasher) {
        let Self {
            rules: _,
            status,
            sprites: _,
            player,
            blocks,
            pickups,
            rng,
            spawner,
            target_x,
            lane,
            fall_time,
            shades: _,
        } = self;
        hasher.write(status).write(rng).write(spawner).write(player).write(target_x).write(blocks);
        hasher.write_optional("lane", lane.as_ref());
        hasher.write_optional("lane.time", lane.as_ref().map(|_| fall_time));
        hasher.write_optional("pickups", pickups.as_ref());
    }
}

impl Dodger {
    pub fn new(rules: Rules, seed: u64) -> Self {
        let mut rng = SeededRng::new(seed);
        let start = vec2(rules.arena.x / 2.0, rules.arena.y - *rules.player_size / 2.0);
        Self {
            status: GameStatus::default(),
            sprites: Sprites::default(),
            player: Interpolated::new(start),
            blocks: Crowd::default(),
            pickups: rules.pickups.map(Pickups::new),
            spawner: Spawner::new(rules.spawn_rate, rules.rate_keys),
            target_x: start.x,
            lane: rules
                .lane
                .map(|lane| Lane::new(lane, rules.arena.x, *rules.player_size, &mut rng)),
            fall_time: 0.0,
            shades: std::array::from_fn(|percent| Color::hsl(200.0, percent as f32 / 100.0, 0.6)),
            rng,
            rules,
        }
    }

    /// The lane's x coordinate after `ticks` more ticks at a time scale of 1, if there is a lane.
    pub fn predict_lane_x(&self, ticks: f64) -> Option<f32> {
        self.lane.as_ref().map(|lane| lane.compute_center_x(self.fall_time + ticks))
    }

    /// The area in which blocks fall: the arena without its margin and footer.
    pub(super) fn field_bounds(&self) -> Rect {
        Rect::sized(*self.rules.arena)
    }

    pub(super) fn player_size(&self) -> Vec2 {
        Vec2::splat(*self.rules.player_size)
    }

    pub(super) fn player_bounds(&self) -> Rect {
        Rect::centered(self.player.current, self.player_size())
    }

    pub(super) fn time_scale(&self) -> f32 {
        self.pickups.as_ref().map_or(1.0, Pickups::time_scale)
    }

    pub(super) fn move_player(&mut self, input: &Input) {
        let (field, size, current) = (self.field_bounds(), self.player_size(), self.player.current);
        if let Some(pointer) = input.pointer_move() {
            self.target_x = pointer.x;
        }
        let direction = f32::from(input.held(Button::Right)) - f32::from(input.held(Button::Left));
        if direction != 0.0 {
            let from = field.hold(current.with_x(self.target_x), size);
            self.target_x =
                field.hold(from + Vec2::X * direction * *self.rules.key_speed * TICK, size).x;
        }
        let max_distance = self.rules.top_speed.map_or(f32::INFINITY, |speed| *speed * TICK);
        let x = current.x
            + ((self.target_x - current.x) * *self.rules.follow).clamp(-max_distance, max_distance);
        self.player.set(field.hold(current.with_x(x), size));
    }

    pub(super) fn move_blocks(&mut self, events: &mut Vec<Event>) {
        let (position, floor, time_scale) =
            (self.player.current, self.rules.arena.y, self.time_scale());
        let player = self.player_bounds();
        let near_miss_area = player.grown(*self.rules.near_miss);
        let has_shield = self.pickups.as_ref().is_some_and(|pickups| pickups.has_shield);
        let is_fatal = self.rules.deadly && !has_shield;
        let hit_action = if is_fatal { StepAction::Hit } else { StepAction::HitAndRemove };
        let summary = self.blocks.step(move |block| {
            let was_above = block.center.y < position.y;
            block.center.y += block.speed * time_scale;
            let bounds = block.bounds();
            let is_near_miss =
                was_above & (block.center.y >= position.y) & bounds.overlaps(near_miss_area);
            let pass_action = if is_near_miss { StepAction::Mark } else { StepAction::Keep };
            let collision_action = if bounds.overlaps(player) { hit_action } else { pass_action };
            if bounds.min.y > floor { StepAction::Remove } else { collision_action }
        });
        self.fall_time += f64::from(time_scale);

        if summary.removed_count > 0 {
            let score_event = Event::new(EventKind::Scored, position).times(summary.removed_count);
            self.status.award_points(score_event.worth(summary.removed_count), events);
        }
        let bonus = summary.marked_count * *self.rules.near_miss_points;
        if bonus > 0 {
            self.status.award_points(
                Event::new(EventKind::NearMiss, position).times(summary.marked_count).worth(bonus),
                events,
            );
        }
        if let Some(block) = summary.last_hit {
            self.status.record_hits(position, summary.hit_count, events);
            if is_fatal {
                self.status.set_lost(position, Some(block.bounds()), events);
            } else if let Some(pickups) = &mut self.pickups {
                pickups.has_shield = false;
            }
        }
    }

    pub(super) fn spawn_blocks(&mut self) {
        let (ramp, seconds) = (self.rules.ramp, self.status.elapsed_seconds());
        let rate_multiplier =
            self.time_scale() * ramp.map_or(1.0, |ramp| ramp.compute_rate_multiplier(seconds));
        let speed_multiplier = ramp.map_or(1.0, |ramp| ramp.compute_speed_multiplier(seconds));
        for _ in
            0..self.spawner.sample_spawn_count(rate_multiplier, self.blocks.len(), &mut self.rng)
        {
            for _ in 0..MAX_PLACEMENT_ATTEMPTS {
                let block = self.create_block(speed_multiplier);
                if !self.crosses_lane(block) {
                    self.blocks.push(block);
                    break;
                }
            }
        }
    }

    #[inline]
    fn create_block(&mut self, speed_multiplier: f32) -> Block {
        let (rules, rng) = (&self.rules, &mut self.rng);
        let side_length = rng.sample_integer(rules.block_size.low, rules.block_size.high);
        let overhang = if rules.overhang { side_length - 1.0 } else { 0.0 };
        let left = rng.sample_integer(-overhang, rules.arena.x - 1.0 - side_length + overhang);
        Block {
            center: vec2(left + side_length / 2.0, -side_length / 2.0),
            side_length,
            speed: rules.fall.sample(rng) / side_length * speed_multiplier,
            color: self.shades[rng.sample_index(SHADE_COUNT as u32) as usize],
        }
    }

    #[inline]
    fn crosses_lane(&self, block: Block) -> bool {
        self.lane.as_ref().is_some_and(|lane| {
            let time_at_distance =
                |distance: f32| self.fall_time + f64::from(distance / block.speed);
            let from = time_at_distance(self.rules.arena.y - *self.rules.player_size);
            lane.is_crossed(
                block.center.x,
                block.side_length,
                from,
                time_at_distance(self.rules.arena.y + block.side_length),
            )
        })
    }
}
