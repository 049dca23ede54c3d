use super::Session;
use crate::TICKS_PER_SECOND;

const DEFAULT_MAX_BYTES: usize = 256 << 20;

/// Copies of a session at regular ticks, from which a seek continues. When they exceed their
/// memory budget, the interval doubles and every other one is dropped.
pub struct SnapshotStore {
    /// In increasing tick order.
    snapshots: Vec<Session>,
    interval: u32,
    max_size: usize,
}

impl Default for SnapshotStore {
    fn default() -> Self {
        Self::new(DEFAULT_MAX_BYTES)
    }
}

impl SnapshotStore {
    /// `max_size` is in bytes.
    pub fn new(max_size: usize) -> Self {
        Self { snapshots: Vec::new(), interval: TICKS_PER_SECOND, max_size }
    }

    /// In bytes.
    pub fn estimate_size(&self) -> usize {
        self.snapshots.iter().map(Session::estimate_clone_size).sum()
    }

    /// Call after each step of `session`.
    pub fn record_tick(&mut self, session: &Session) {
        let (tick, size) = (session.tick(), session.estimate_clone_size());
        // A larger snapshot would displace nearly all others.
        if !tick.is_multiple_of(self.interval) || size > self.max_size / 2 {
            return;
        }
        if self.snapshots.binary_search_by_key(&tick, Session::tick).is_ok() {
            return;
        }
        while self.estimate_size() + size > self.max_size {
            self.interval *= 2;
            self.snapshots.retain(|snapshot| snapshot.tick().is_multiple_of(self.interval));
            if !tick.is_multiple_of(self.interval) {
                return;
            }
        }
        let index = self.snapshots.partition_point(|snapshot| snapshot.tick() < tick);
        self.snapshots.insert(index, session.clone());
    }

    /// The last snapshot at or before `tick`.
    pub fn find_snapshot(&self, tick: u32) -> Option<&Session> {
        self.snapshots.iter().rfind(|snapshot| snapshot.tick() <= tick)
    }
}
