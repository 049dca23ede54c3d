use glam::{Vec2, vec2};
use serde::{Deserialize, Serialize};

use super::{Control, Input};

/// Binds a game's own actions to controls. It can be saved with [`Storage`](crate::Storage).
///
/// ```
/// use quadcade::{ActionMap, Input, KeyCode, MouseButton, PadButton, RawEvent};
///
/// #[derive(Clone, Copy, PartialEq)]
/// enum Action { Jump, Fire }
///
/// let mut actions = ActionMap::default()
///     .with(Action::Jump, KeyCode::Space)
///     .with(Action::Jump, PadButton::South)
///     .with(Action::Fire, MouseButton::Left);
///
/// let mut input = Input::default();
/// input.apply_raw(RawEvent::Press(KeyCode::KeyJ.into()));
/// assert!(!actions.pressed(&input, Action::Jump));
/// actions.rebind(Action::Jump, input.first_press().unwrap());
/// assert!(actions.pressed(&input, Action::Jump));
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct ActionMap<Action> {
    bindings: Vec<(Action, Control)>,
}

impl<Action> Default for ActionMap<Action> {
    fn default() -> Self {
        Self { bindings: Vec::new() }
    }
}

impl<Action: Copy + PartialEq> ActionMap<Action> {
    /// The map with one more binding.
    #[must_use]
    pub fn with(mut self, action: Action, control: impl Into<Control>) -> Self {
        self.bind(action, control);
        self
    }

    /// Adds `control` to the controls of `action`.
    pub fn bind(&mut self, action: Action, control: impl Into<Control>) {
        let binding = (action, control.into());
        if !self.bindings.contains(&binding) {
            self.bindings.push(binding);
        }
    }

    /// Binds `control` to `action` only, in place of that action's controls on the same kind of
    /// device. Keyboard and mouse are one kind, and gamepads the other.
    pub fn rebind(&mut self, action: Action, control: impl Into<Control>) {
        let control = control.into();
        let is_pad = |control| matches!(control, Control::AnyPad(_) | Control::Pad(..));
        self.bindings.retain(|&(bound_action, bound)| {
            bound != control && (bound_action != action || is_pad(bound) != is_pad(control))
        });
        self.bindings.push((action, control));
    }

    /// Removes every control of `action`.
    pub fn unbind(&mut self, action: Action) {
        self.bindings.retain(|&(bound_action, _)| bound_action != action);
    }

    /// The controls of `action`, in the order in which they were bound.
    pub fn controls(&self, action: Action) -> impl Iterator<Item = Control> {
        self.bindings.iter().filter(move |binding| binding.0 == action).map(|binding| binding.1)
    }

    /// Whether any control of `action` is held.
    pub fn held(&self, input: &Input, action: Action) -> bool {
        self.controls(action).any(|control| input.held(control))
    }

    /// Whether any control of `action` was pressed since the last tick.
    pub fn pressed(&self, input: &Input, action: Action) -> bool {
        self.controls(action).any(|control| input.pressed(control))
    }

    /// Whether a control of `action` was released since the last tick, and no other is down.
    pub fn released(&self, input: &Input, action: Action) -> bool {
        self.controls(action).any(|control| input.released(control))
            && self
                .controls(action)
                .all(|control| input.released(control) || !input.is_down(control))
    }

    /// The greatest [`Input::deflection`] of the controls of `action`, from 0 to 1.
    pub fn deflection(&self, input: &Input, action: Action) -> f32 {
        self.controls(action).map(|control| input.deflection(control)).fold(0.0, f32::max)
    }

    /// The vector of four actions, with a length of up to 1. It is analogue on a stick.
    pub fn direction(&self, input: &Input, [left, right, up, down]: [Action; 4]) -> Vec2 {
        let [left, right, up, down] =
            [left, right, up, down].map(|action| self.deflection(input, action));
        vec2(right - left, down - up).clamp_length_max(1.0)
    }
}
