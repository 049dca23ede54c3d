use std::collections::{BTreeMap, BTreeSet};

use glam::{Vec2, vec2};
use unicode_segmentation::UnicodeSegmentation;

use super::gamepad::PadAxes;
use super::{Button, Buttons, Control, Key, NamedKey, PadSide, RawEvent, TouchPhase};

/// Room for an ordinary tick's events, so that a steady frame allocates nothing.
const INITIAL_EVENT_CAPACITY: usize = 32;

/// A change of a [`Button`] or the pointer. [`RawEvent`] covers every other input.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum InputEvent {
    /// A button was pressed.
    Press(Button),
    /// A button was released.
    Release(Button),
    /// The pointer moved to this point, in arena units.
    Point(Vec2),
}

/// A finger on a touch screen.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Touch {
    /// Identifies the finger until it is lifted.
    pub id: u64,
    /// In arena units.
    pub position: Vec2,
    /// Whether the touch started since the last tick.
    pub is_pressed: bool,
    /// Whether the touch ended since the last tick. The next tick does not list it.
    pub is_released: bool,
}

/// The player's input during one tick. A tap too short to span a tick still counts for one.
///
/// [`Control`] lists what [`held`](Self::held), [`pressed`](Self::pressed) and
/// [`released`](Self::released) accept.
#[derive(Clone, Debug)]
pub struct Input {
    down_buttons: Buttons,
    /// Every other control that is down.
    down_controls: BTreeSet<Control>,
    events: Vec<RawEvent>,
    pointer: Option<Vec2>,
    preedit: String,
    touches: BTreeMap<u64, Touch>,
    pads: BTreeMap<u8, PadAxes>,
}

impl Default for Input {
    fn default() -> Self {
        Self {
            down_buttons: Buttons::default(),
            down_controls: BTreeSet::new(),
            events: Vec::with_capacity(INITIAL_EVENT_CAPACITY),
            pointer: None,
            preedit: String::new(),
            touches: BTreeMap::new(),
            pads: BTreeMap::new(),
        }
    }
}

impl Input {
    /// Applies `event` to the state that the next step reads.
    pub fn apply(&mut self, event: InputEvent) {
        self.apply_raw(event.into());
    }

    /// As [`apply`](Self::apply), for any input. It maps no key to a `Button`, unlike a `Harness`.
    pub fn apply_raw(&mut self, event: RawEvent) {
        match event {
            RawEvent::Release(control) if !self.is_down(control) => return,
            RawEvent::Press(control) => self.set_down(control, true),
            RawEvent::Release(control) => self.set_down(control, false),
            RawEvent::Point(point) => self.pointer = Some(point),
            RawEvent::Preedit(ref text) => self.preedit.clone_from(text),
            RawEvent::Touch(id, TouchPhase::Start, position) => {
                self.touches
                    .insert(id, Touch { id, position, is_pressed: true, is_released: false });
            }
            RawEvent::Touch(id, phase, position) => {
                let Some(touch) = self.touches.get_mut(&id) else { return };
                touch.position = position;
                touch.is_released |= phase == TouchPhase::End;
            }
            RawEvent::PadConnection(index, true) => _ = self.pads.entry(index).or_default(),
            RawEvent::PadConnection(index, false) => _ = self.pads.remove(&index),
            RawEvent::Stick(index, side, value) => {
                self.pads.entry(index).or_default().sticks[side as usize] =
                    value.clamp_length_max(1.0);
            }
            RawEvent::Trigger(index, side, value) => {
                self.pads.entry(index).or_default().triggers[side as usize] = value.clamp(0.0, 1.0);
            }
            RawEvent::Focus(false) => {
                self.pads.values_mut().for_each(|pad| *pad = PadAxes::default())
            }
            RawEvent::Resume => self.discard_paused_input(),
            _ => {}
        }
        self.events.push(event);
    }

    /// Clears the presses, releases, text and movement of this tick. Held controls stay held.
    pub fn end_tick(&mut self) {
        self.events.clear();
        self.touches.retain(|_, touch| {
            touch.is_pressed = false;
            !touch.is_released
        });
    }

    /// Whether `control` is down, or was pressed since the last tick.
    pub fn held(&self, control: impl Into<Control>) -> bool {
        let control = control.into();
        self.is_down(control) || self.pressed(control)
    }

    /// Whether `control` was pressed since the last tick.
    pub fn pressed(&self, control: impl Into<Control>) -> bool {
        self.events.contains(&RawEvent::Press(control.into()))
    }

    /// Whether `control` was released since the last tick.
    pub fn released(&self, control: impl Into<Control>) -> bool {
        self.events.contains(&RawEvent::Release(control.into()))
    }

    /// Whether `control` was pressed, or repeated at the system's key repeat rate. Use it in menus.
    pub fn repeated(&self, control: impl Into<Control>) -> bool {
        let control = control.into();
        self.pressed(control) || self.events.contains(&RawEvent::Repeat(control))
    }

    /// The deflection of a stick direction or a trigger, from 0 to 1. For any other control, 1 if it
    /// is held.
    pub fn deflection(&self, control: impl Into<Control>) -> f32 {
        let control = control.into();
        let analog_value = match control {
            Control::Pad(index, button) => {
                self.pads.get(&index).and_then(|pad| pad.get_deflection(button))
            }
            Control::AnyPad(button) => {
                self.pads.values().filter_map(|pad| pad.get_deflection(button)).reduce(f32::max)
            }
            _ => None,
        };
        analog_value.unwrap_or_else(|| self.held(control).into())
    }

    /// The `Button` presses since the last tick, in order.
    pub fn presses(&self) -> impl Iterator<Item = Button> {
        self.events.iter().filter_map(|event| match *event {
            RawEvent::Press(Control::Button(button)) => Some(button),
            _ => None,
        })
    }

    /// The first key position, mouse button or gamepad button that was pressed since the last tick.
    /// Pass it to [`ActionMap::rebind`](crate::ActionMap::rebind).
    pub fn first_press(&self) -> Option<Control> {
        self.events.iter().find_map(|event| match *event {
            RawEvent::Press(control) if !matches!(control, Control::Button(_)) => Some(control),
            _ => None,
        })
    }

    /// Every event since the last tick, in order.
    pub fn events(&self) -> &[RawEvent] {
        &self.events
    }

    /// The held directions as a unit vector, or zero. Up overrides down, and left overrides right.
    pub fn direction(&self) -> Vec2 {
        let axis = |negative, positive| match (self.held(negative), self.held(positive)) {
            (true, _) => -1.0,
            (false, true) => 1.0,
            (false, false) => 0.0,
        };
        vec2(axis(Button::Left, Button::Right), axis(Button::Up, Button::Down)).normalize_or_zero()
    }

    /// The pointer position in arena units, or `None` before the first pointer event.
    pub fn pointer(&self) -> Option<Vec2> {
        self.pointer
    }

    /// The pointer position, if it moved since the last tick.
    pub fn pointer_move(&self) -> Option<Vec2> {
        self.pointer.filter(|_| self.events.iter().any(|event| matches!(event, RawEvent::Point(_))))
    }

    /// The mouse's relative movement since the last tick, under `Cursor::Locked`, in device units.
    pub fn mouse_motion(&self) -> Vec2 {
        let get_delta = |event: &RawEvent| {
            if let RawEvent::Motion(delta) = *event { delta } else { Vec2::ZERO }
        };
        self.events.iter().map(get_delta).sum()
    }

    /// The lines scrolled since the last tick: 1 for a notch, or a fraction on a touchpad. Positive
    /// y is away from the user, which scrolls up or zooms in. Positive x scrolls left.
    pub fn wheel(&self) -> Vec2 {
        let get_delta =
            |event: &RawEvent| if let RawEvent::Wheel(delta) = *event { delta } else { Vec2::ZERO };
        self.events.iter().map(get_delta).sum()
    }

    /// The text that was typed since the last tick, with key repeat and without control characters.
    pub fn text(&self) -> String {
        let texts = self.events.iter().filter_map(|event| match event {
            RawEvent::Text(text) => Some(text.as_str()),
            _ => None,
        });
        texts.collect()
    }

    /// Applies this tick's typed text and Backspace presses to the end of `text`, in order.
    /// `max_length` counts grapheme clusters, and Backspace deletes one.
    pub fn edit_text(&self, text: &mut String, max_length: usize) {
        const BACKSPACE: Control = Control::Key(Key::Named(NamedKey::Backspace));
        for event in &self.events {
            let first_deleted = match event {
                RawEvent::Text(typed) => {
                    text.push_str(typed);
                    text.grapheme_indices(true).nth(max_length)
                }
                RawEvent::Press(BACKSPACE) | RawEvent::Repeat(BACKSPACE) => {
                    text.grapheme_indices(true).next_back()
                }
                _ => None,
            };
            text.truncate(first_deleted.map_or(text.len(), |(index, _)| index));
        }
    }

    /// The text that an input method is composing. Draw it after the text field's content.
    pub fn preedit(&self) -> &str {
        &self.preedit
    }

    /// The current touches and those that ended since the last tick, by increasing id.
    pub fn touches(&self) -> impl Iterator<Item = Touch> {
        self.touches.values().copied()
    }

    /// The indices of the connected gamepads, in increasing order.
    pub fn pads(&self) -> impl Iterator<Item = u8> {
        self.pads.keys().copied()
    }

    /// A stick's position, with a length of up to 1 and y pointing down. Zero if no gamepad has
    /// `pad_index`.
    pub fn stick(&self, pad_index: u8, side: PadSide) -> Vec2 {
        self.pads.get(&pad_index).map_or(Vec2::ZERO, |pad| pad.sticks[side as usize])
    }

    /// Whether `control` is down after this tick's last event.
    pub(super) fn is_down(&self, control: Control) -> bool {
        match control {
            Control::Button(button) => self.down_buttons.contains(button),
            _ => self.down_controls.contains(&control),
        }
    }

    fn set_down(&mut self, control: Control, is_down: bool) {
        match control {
            Control::Button(button) => self.down_buttons = self.down_buttons.with(button, is_down),
            _ if is_down => _ = self.down_controls.insert(control),
            _ => _ = self.down_controls.remove(&control),
        }
    }

    /// Keeps the release of each control that the last step saw held.
    fn discard_paused_input(&mut self) {
        let mut pressed_controls = BTreeSet::new();
        self.events.retain(|event| match *event {
            RawEvent::Press(control) => {
                pressed_controls.insert(control);
                false
            }
            RawEvent::Release(control) => !pressed_controls.contains(&control),
            RawEvent::PadConnection(..) | RawEvent::Focus(_) | RawEvent::Resize(_) => true,
            RawEvent::Fullscreen(_) => true,
            _ => false,
        });
        self.touches.retain(|_, touch| !touch.is_pressed);
    }
}
