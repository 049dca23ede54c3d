use glam::Vec2;
use serde::{Deserialize, Serialize};

/// A gamepad's button by position, or a direction of one of its sticks.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, strum::Display,
)]
#[non_exhaustive]
pub enum PadButton {
    /// Up on the D-pad.
    Up,
    /// Down on the D-pad.
    Down,
    /// Left on the D-pad.
    Left,
    /// Right on the D-pad.
    Right,
    /// The bottom face button.
    South,
    /// The right face button.
    East,
    /// The left face button.
    West,
    /// The top face button.
    North,
    /// Start, Menu or Options.
    Start,
    /// Select, View or Share.
    Select,
    /// The vendor's logo button.
    Guide,
    /// The left bumper.
    LeftShoulder,
    /// The right bumper.
    RightShoulder,
    /// The left trigger, which has an analogue value.
    LeftTrigger,
    /// The right trigger, which has an analogue value.
    RightTrigger,
    /// The left stick, pressed in.
    LeftStick,
    /// The right stick, pressed in.
    RightStick,
    /// The left stick, tilted up.
    LeftStickUp,
    /// The left stick, tilted down.
    LeftStickDown,
    /// The left stick, tilted left.
    LeftStickLeft,
    /// The left stick, tilted right.
    LeftStickRight,
    /// The right stick, tilted up.
    RightStickUp,
    /// The right stick, tilted down.
    RightStickDown,
    /// The right stick, tilted left.
    RightStickLeft,
    /// The right stick, tilted right.
    RightStickRight,
}

/// Selects one of a gamepad's two sticks or triggers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum PadSide {
    /// The left stick or trigger.
    Left,
    /// The right stick or trigger.
    Right,
}

impl PadSide {
    /// Each direction of this side's stick, with its unit vector.
    pub(super) fn list_stick_directions(self) -> impl Iterator<Item = (PadButton, Vec2)> {
        use PadButton::*;
        let buttons = match self {
            Self::Left => [LeftStickLeft, LeftStickRight, LeftStickUp, LeftStickDown],
            Self::Right => [RightStickLeft, RightStickRight, RightStickUp, RightStickDown],
        };
        buttons.into_iter().zip([Vec2::NEG_X, Vec2::X, Vec2::NEG_Y, Vec2::Y])
    }

    pub(super) fn to_trigger(self) -> PadButton {
        match self {
            Self::Left => PadButton::LeftTrigger,
            Self::Right => PadButton::RightTrigger,
        }
    }
}

/// An event from a gamepad's driver.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PadEvent {
    Button {
        button: PadButton,
        down: bool,
    },
    /// From -1 to 1, with y pointing down.
    Stick(PadSide, Vec2),
    /// From 0 to 1.
    Trigger(PadSide, f32),
    Connected,
    Disconnected,
}

/// The analogue state of a connected gamepad, by `PadSide`.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct PadAxes {
    pub sticks: [Vec2; 2],
    pub triggers: [f32; 2],
}

impl PadAxes {
    /// The deflection of `button` from 0 to 1, or `None` if it is digital or at rest.
    pub(super) fn get_deflection(&self, button: PadButton) -> Option<f32> {
        let deflection = [PadSide::Left, PadSide::Right].into_iter().find_map(|side| {
            let direction = side.list_stick_directions().find(|&(other, _)| other == button);
            let stick = direction.map(|(_, axis)| self.sticks[side as usize].dot(axis));
            stick.or((button == side.to_trigger()).then_some(self.triggers[side as usize]))
        });
        deflection.filter(|&value| value > 0.0)
    }
}
