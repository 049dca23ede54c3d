//! The input and the output of a step.

/// The action to apply to a member after [`Crowd::step`](super::Crowd::step) updates it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
pub enum StepAction {
    /// Keeps the member.
    Keep = 0,
    /// Keeps the member, and increments [`StepSummary::marked_count`].
    Mark = 1,
    /// Keeps the member, and increments [`StepSummary::hit_count`].
    Hit = 2,
    /// Removes the member, and increments [`StepSummary::hit_count`].
    HitAndRemove = 3,
    /// Removes the member, and increments [`StepSummary::removed_count`].
    Remove = 4,
}

impl StepAction {
    /// Whether the action is [`Remove`](Self::Remove) or [`HitAndRemove`](Self::HitAndRemove).
    #[inline]
    pub fn is_removal(self) -> bool {
        matches!(self, Self::HitAndRemove | Self::Remove)
    }
}

/// A member that [`Crowd::step_with_events`](super::Crowd::step_with_events) marked, hit or removed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct StepEvent<T> {
    /// The action that the closure returned. It is never [`StepAction::Keep`].
    pub action: StepAction,
    /// The member's index before the step.
    pub index: usize,
    /// The member's index after the step, or `None` if it was removed.
    pub new_index: Option<usize>,
    /// The member's updated value.
    pub member: T,
}

/// The counts of the actions in one [`Crowd::step`](super::Crowd::step).
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct StepSummary<T> {
    /// The number of [`StepAction::Remove`] actions.
    pub removed_count: u32,
    /// The number of [`StepAction::Mark`] actions.
    pub marked_count: u32,
    /// The number of [`StepAction::Hit`] and [`StepAction::HitAndRemove`] actions.
    pub hit_count: u32,
    /// The last hit member in draw order, with its updated value.
    pub last_hit: Option<T>,
}

impl<T> StepSummary<T> {
    pub(super) const EMPTY: Self =
        Self { removed_count: 0, marked_count: 0, hit_count: 0, last_hit: None };

    pub(super) fn merge(self, later: Self) -> Self {
        Self {
            removed_count: self.removed_count + later.removed_count,
            marked_count: self.marked_count + later.marked_count,
            hit_count: self.hit_count + later.hit_count,
            last_hit: later.last_hit.or(self.last_hit),
        }
    }
}
