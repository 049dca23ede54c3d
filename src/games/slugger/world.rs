use glam::IVec2;

use super::Rules;
use super::bonus::Bonus;
use super::slug::{INITIAL_LENGTH, Slug};
use crate::games::{ArcadeGame, GameStatus, Glow};
use crate::{Event, EventKind, HashState, Rect, SeededRng, StateHasher, Vec2};

#[derive(Clone, Debug)]
pub struct Slugger {
    pub(super) rules: Rules,
    pub(super) glow: Glow,
    pub(super) status: GameStatus,
    pub(super) slug: Slug,
    pub(super) bonus: Option<Bonus>,
    pub(super) ticks_since_move: u32,
    snack: Option<IVec2>,
    eaten_snack_count: u32,
    rng: SeededRng,
}

impl HashState for Slugger {
    fn write_state(&self, hasher: &mut StateHasher) {
        let Self {
            rules,
            glow: _,
            status,
            slug,
            bonus,
            ticks_since_move,
            snack,
            eaten_snack_count,
            rng,
        } = self;
        hasher.write(status).write(rng).write(slug).write(ticks_since_move).write(snack);
        hasher.write_optional("bonus", rules.bonus.map(|_| bonus));
        hasher.write_optional("bonus.count", rules.bonus.map(|_| eaten_snack_count));
    }
}

impl Slugger {
    pub fn new(rules: Rules, seed: u64) -> Self {
        let mut world = Self {
            glow: Glow::default(),
            status: GameStatus::default(),
            slug: Slug::new(*rules.cells),
            bonus: None,
            ticks_since_move: 0,
            snack: None,
            eaten_snack_count: 0,
            rng: SeededRng::new(seed),
            rules,
        };
        world.snack = world.sample_free_cell();
        world
    }

    /// The slug's cells, head first.
    pub fn body(&self) -> impl ExactSizeIterator<Item = IVec2> {
        self.slug.body.iter().map(|segment| segment.cell)
    }

    /// `None` once the board is full.
    pub fn snack(&self) -> Option<IVec2> {
        self.snack
    }

    pub(super) fn ticks_per_move(&self) -> u32 {
        self.rules.ticks_per_move((self.slug.body.len() - INITIAL_LENGTH) as u32)
    }

    /// Samples uniformly from the cells that hold neither the slug nor the snack.
    fn sample_free_cell(&mut self) -> Option<IVec2> {
        let snack = self.snack;
        let mut free = self.slug.free_cells().filter(move |&cell| Some(cell) != snack);
        free.nth(self.rng.sample_index(free.clone().count() as u32) as usize)
    }

    pub(super) fn move_slug(&mut self, events: &mut Vec<Event>) {
        if let Err(cell) = self.slug.move_one_cell() {
            let (position, size) = (self.player_position(), Vec2::splat(self.rules.cell_size()));
            let board = Rect::sized(Vec2::splat(*self.rules.board));
            let collider_bounds =
                Rect::centered(board.hold(self.rules.cell_center(cell), Vec2::ZERO), size);
            self.status.record_hits(position, 1, events);
            return self.status.set_lost(position, Some(collider_bounds), events);
        }
        let (head, position) = (self.slug.head(), self.player_position());
        if let Some(bonus) = self.bonus.take_if(|bonus| bonus.cell == head) {
            self.status.award_points(
                Event::new(EventKind::PickedUp, position).worth(bonus.points),
                events,
            );
        }
        if self.snack == Some(head) {
            self.eat_snack(events);
        }
    }

    fn eat_snack(&mut self, events: &mut Vec<Event>) {
        self.status
            .award_points(Event::new(EventKind::Ate, self.player_position()).worth(1), events);
        self.slug.body[0].has_bulge = true;
        self.eaten_snack_count += 1;
        self.snack = self.sample_free_cell();
        self.bonus.take_if(|bonus| Some(bonus.cell) == self.snack);
        if self.snack.is_none() {
            self.status.set_won(self.player_position(), events);
        } else if let Some(rules) = self.rules.bonus
            && self.eaten_snack_count.is_multiple_of(*rules.every)
        {
            self.bonus = self.sample_free_cell().map(|cell| Bonus::new(rules, cell));
        }
    }
}
