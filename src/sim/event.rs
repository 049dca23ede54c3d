use glam::Vec2;

/// What happened in a world. Each kind has its own sound.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::VariantArray)]
#[non_exhaustive]
pub enum EventKind {
    /// Routine points, for time survived or a hazard passed.
    Scored,
    /// A hazard only just missed.
    NearMiss,
    /// The player was struck.
    Hit,
    /// The player fired.
    Fired,
    /// An enemy fired.
    EnemyFired,
    /// An enemy was destroyed.
    Destroyed,
    /// Food was eaten.
    Ate,
    /// A bonus was collected.
    PickedUp,
    /// A hazard is about to appear.
    Warned,
    /// A wave or a goal was completed.
    Advanced,
    /// The game was won.
    Won,
    /// The game was lost.
    Lost,
    /// A bomb or a large enemy exploded.
    Exploded,
}

/// An event in a game, which drives sound, particles and scores.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Event {
    /// What happened.
    pub kind: EventKind,
    /// Where, in the world's units.
    pub at: Vec2,
    /// How many times in this tick. A crowd gives one event with a count.
    pub count: u32,
    /// The points that it earned.
    pub points: u32,
}

impl Event {
    /// An event with a count of 1 and no points.
    pub const fn new(kind: EventKind, at: Vec2) -> Self {
        Self { kind, at, count: 1, points: 0 }
    }

    /// Sets the count.
    #[must_use]
    pub const fn times(self, count: u32) -> Self {
        Self { count, ..self }
    }

    /// Sets the points.
    #[must_use]
    pub const fn worth(self, points: u32) -> Self {
        Self { points, ..self }
    }
}
