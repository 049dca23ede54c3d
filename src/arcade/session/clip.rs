//! The last seconds of a run, in a form that can be simulated again on another thread.

use std::collections::VecDeque;
use std::rc::Rc;

use super::game_session::WorldState;
use super::{Replay, Session};
use crate::TICKS_PER_SECOND;
use crate::games::Rules;
use crate::host::TimedInput;

pub const CLIP_TICKS: u32 = 10 * TICKS_PER_SECOND;
const SNAPSHOT_INTERVAL: u32 = 4 * TICKS_PER_SECOND;
/// A clip is simulated from at least this long before its first frame, so that it starts with the
/// effects that the player saw.
const WARM_UP_TICKS: u32 = TICKS_PER_SECOND;

pub struct Clip {
    pub rules: Rules,
    pub seed: u64,
    pub score: u64,
    /// The tick of the first frame.
    pub first_tick: u32,
    pub last_tick: u32,
    state: WorldState,
    inputs: Vec<TimedInput>,
}

impl Clip {
    /// A session at or before `first_tick`, which finishes at `last_tick`.
    pub fn into_session(self) -> Session {
        let Self { rules, seed, last_tick: ticks, state, inputs, .. } = self;
        let replay = Replay { rules, seed, ticks, inputs, checkpoints: Vec::new(), hash: None };
        Session::from_replay(Rc::new(replay)).with_state(state)
    }
}

/// Retains just the snapshots and inputs that a clip of a player's run needs.
#[derive(Default)]
pub struct ClipBuffer {
    /// Oldest first.
    snapshots: VecDeque<WorldState>,
    /// Since the oldest snapshot.
    inputs: VecDeque<TimedInput>,
}

impl ClipBuffer {
    pub fn clear(&mut self) {
        self.snapshots.clear();
        self.inputs.clear();
    }

    /// Call before each step of `session`.
    pub fn record_tick(&mut self, session: &Session) {
        let tick = session.tick();
        if tick.is_multiple_of(SNAPSHOT_INTERVAL) {
            self.snapshots.push_back(session.clone_state());
            if self
                .snapshots
                .get(1)
                .is_some_and(|next| next.get_tick() + WARM_UP_TICKS + CLIP_TICKS <= tick)
            {
                self.snapshots.pop_front();
                self.inputs.retain(|input| input.tick >= self.snapshots[0].get_tick());
            }
        }
        self.inputs.extend(session.queued_inputs().iter().map(|&event| TimedInput { tick, event }));
    }

    /// `None` before the first step.
    pub fn create_clip(&self, session: &Session) -> Option<Clip> {
        Some(Clip {
            rules: session.rules().clone(),
            seed: session.seed(),
            score: session.world().status().score,
            first_tick: session.tick().saturating_sub(CLIP_TICKS),
            last_tick: session.tick(),
            state: self.snapshots.front()?.clone(),
            inputs: self.inputs.iter().cloned().collect(),
        })
    }
}
