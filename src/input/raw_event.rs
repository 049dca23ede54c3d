use glam::{UVec2, Vec2};
use serde::{Deserialize, Serialize};

use super::{Control, InputEvent, PadSide};

/// The stage of a touch that an event reports.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum TouchPhase {
    /// The finger touched the screen.
    Start,
    /// The finger moved.
    Move,
    /// The finger was lifted, or the system cancelled the touch.
    End,
}

/// A change of anything that a step can read from [`Input`](crate::Input) or the window. A replay
/// is a list of these.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum RawEvent {
    /// A control was pressed. One key reports its position, its meaning and its `Button`, in turn.
    Press(Control),
    /// A held key repeated.
    Repeat(Control),
    /// A control was released.
    Release(Control),
    /// The pointer moved to this point, in arena units.
    Point(Vec2),
    /// The mouse moved by this many device units while the cursor was locked.
    Motion(Vec2),
    /// The wheel turned by this many lines. Positive y is away from the user.
    Wheel(Vec2),
    /// Text was typed, or committed by an input method. It has no control characters.
    Text(String),
    /// The input method's uncommitted text changed.
    Preedit(String),
    /// The touch with this id started, moved or ended at this point, in arena units.
    Touch(u64, TouchPhase, Vec2),
    /// The gamepad with this index was connected, or disconnected.
    PadConnection(u8, bool),
    /// A stick of the gamepad with this index moved.
    Stick(u8, PadSide, Vec2),
    /// A trigger of the gamepad with this index moved.
    Trigger(u8, PadSide, f32),
    /// The window gained or lost the keyboard focus.
    Focus(bool),
    /// The window has this size, in pixels.
    Resize(UVec2),
    /// The user entered or left fullscreen.
    Fullscreen(bool),
    /// The built-in pause ended. Presses, text and scrolling from before this are discarded.
    Resume,
}

impl RawEvent {
    /// Whether this event makes `previous`, which directly precedes it, redundant.
    pub(crate) fn supersedes(&self, previous: &Self) -> bool {
        use RawEvent::*;
        match (self, previous) {
            (Point(_), Point(_)) | (Resize(_), Resize(_)) => true,
            (Touch(id, TouchPhase::Move, _), Touch(other, TouchPhase::Move, _)) => id == other,
            (Stick(index, side, _), Stick(other_index, other_side, _))
            | (Trigger(index, side, _), Trigger(other_index, other_side, _)) => {
                (index, side) == (other_index, other_side)
            }
            _ => false,
        }
    }

    /// Whether every number is finite, which JSON requires.
    pub(crate) fn is_finite(&self) -> bool {
        use RawEvent::*;
        match *self {
            Point(value) | Motion(value) | Wheel(value) | Touch(.., value) | Stick(.., value) => {
                value.is_finite()
            }
            Trigger(.., value) => value.is_finite(),
            _ => true,
        }
    }
}

impl From<InputEvent> for RawEvent {
    fn from(event: InputEvent) -> Self {
        match event {
            InputEvent::Press(button) => Self::Press(button.into()),
            InputEvent::Release(button) => Self::Release(button.into()),
            InputEvent::Point(point) => Self::Point(point),
        }
    }
}
