use crate::input::InputEvent;

/// An input that takes effect in the step from `tick` to `tick + 1`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TimedInput<E = InputEvent> {
    /// The number of steps before the input.
    pub tick: u32,
    /// The input.
    pub event: E,
}
