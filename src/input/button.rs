use serde::{Deserialize, Serialize};

/// An action of the default map, which the keyboard, the mouse, touch and every gamepad drive.
///
/// An [`ActionMap`](crate::ActionMap) defines other actions, which a player can rebind.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Serialize,
    Deserialize,
    strum::VariantArray,
)]
#[serde(rename_all = "lowercase")]
pub enum Button {
    /// The up arrow, W, or up on a pad.
    Up,
    /// The down arrow, S, or down on a pad.
    Down,
    /// The left arrow, A, or left on a pad.
    Left,
    /// The right arrow, D, or right on a pad.
    Right,
    /// Space, Enter, or a pad's bottom face button.
    Action,
    /// Shift, or a pad's trigger.
    Boost,
    /// The left mouse button, or the first touch.
    Click,
    /// `+`, or a pad's right shoulder button.
    More,
    /// `-`, or a pad's left shoulder button.
    Fewer,
}

/// A set of buttons.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Buttons(u16);

impl Buttons {
    /// A copy of the set that contains `button` if and only if `down` is true.
    #[must_use]
    pub const fn with(self, button: Button, down: bool) -> Self {
        Self(self.0 & !(1 << button as u16) | (down as u16) << button as u16)
    }

    /// Whether `button` is in the set.
    pub const fn contains(self, button: Button) -> bool {
        self.0 >> button as u16 & 1 == 1
    }
}
