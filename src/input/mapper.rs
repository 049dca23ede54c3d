//! Merges keys, the mouse, touch and gamepads into one stream of events.

use glam::Vec2;

use super::{
    AppEvent, Bindings, Button, Control, InputAction, KeyStroke, MouseButton, PadButton, PadEvent,
    RawEvent, TouchPhase,
};

/// The gap between the two thresholds is hysteresis, which prevents repeated presses.
const STICK_PRESS_THRESHOLD: f32 = 0.5;
const STICK_RELEASE_THRESHOLD: f32 = 0.35;
const CLICK: InputAction = InputAction::Game(Button::Click);

#[derive(Clone, Copy, Debug, PartialEq)]
enum InputSource {
    Key(u32),
    Mouse(MouseButton),
    Touch(u64),
    Pad { pad_index: u8, button: PadButton },
}

/// What a source holds down.
#[derive(Clone, Copy, Debug, PartialEq)]
enum InputTarget {
    Control(Control),
    Action(InputAction),
}

/// Tracks the sources that hold each control and action, which is released when its last source is.
///
/// A source's raw events precede its action, so that an app can discard them on that action.
#[derive(Debug, Default)]
pub struct InputMapper {
    bindings: Bindings,
    held: Vec<(InputSource, InputTarget)>,
    events: Vec<AppEvent>,
    /// While this is set, keys that type text trigger no action.
    pub is_text_input_active: bool,
}

impl InputMapper {
    pub fn new(bindings: Bindings) -> Self {
        Self { bindings, ..Self::default() }
    }

    /// Applies to later presses. A held key still releases the action that it pressed.
    pub fn set_bindings(&mut self, bindings: &Bindings) {
        if self.bindings != *bindings {
            self.bindings = bindings.clone();
        }
    }

    /// The events since the caller last cleared this list.
    pub fn pending_events(&mut self) -> &mut Vec<AppEvent> {
        &mut self.events
    }

    /// Forwards an event that needs no mapping.
    pub fn push_raw_event(&mut self, event: RawEvent) {
        self.events.push(AppEvent::Raw(event));
    }

    pub fn handle_key_down(&mut self, stroke: KeyStroke) {
        let is_text =
            self.is_text_input_active && stroke.typed.is_some_and(|key| key.is_printable());
        let action = self.bindings.resolve_action(stroke).filter(|_| !is_text);
        let controls = [stroke.code.map(Control::Code), stroke.typed.map(Control::Key)];
        self.press_source(InputSource::Key(stroke.id), controls.into_iter().flatten(), action);
    }

    pub fn handle_key_repeat(&mut self, id: u32) {
        for &(_, target) in self.held.iter().filter(|held| held.0 == InputSource::Key(id)) {
            let control = match target {
                InputTarget::Control(control) => control,
                InputTarget::Action(InputAction::Game(button)) => button.into(),
                InputTarget::Action(_) => continue,
            };
            self.events.push(AppEvent::Raw(RawEvent::Repeat(control)));
        }
    }

    pub fn handle_key_up(&mut self, id: u32) {
        self.release_sources(|source| source == InputSource::Key(id));
    }

    pub fn handle_text(&mut self, text: &str) {
        let text = text.replace(char::is_control, "");
        if !text.is_empty() {
            self.push_raw_event(RawEvent::Text(text));
        }
    }

    pub fn handle_mouse_button(&mut self, button: MouseButton, down: bool) {
        let source = InputSource::Mouse(button);
        match down {
            true => {
                let action = (button == MouseButton::Left).then_some(CLICK);
                self.press_source(source, [button.into()], action);
            }
            false => self.release_sources(|held| held == source),
        }
    }

    pub fn handle_pointer_move(&mut self, pixel: Vec2) {
        self.events.pop_if(|last| matches!(last, AppEvent::Pointer(_)));
        self.events.push(AppEvent::Pointer(pixel));
    }

    /// The first of concurrent touches also drives the pointer and `Button::Click`.
    pub fn handle_touch(&mut self, id: u64, phase: TouchPhase, pixel: Vec2) {
        self.push_raw_event(RawEvent::Touch(id, phase, pixel));
        let source = InputSource::Touch(id);
        let is_primary = match self.held.iter().find(|held| matches!(held.0, InputSource::Touch(_)))
        {
            Some(&(primary, _)) => primary == source,
            None => phase == TouchPhase::Start,
        };
        if is_primary {
            self.handle_pointer_move(pixel);
            match phase {
                TouchPhase::End => self.release_sources(|held| held == source),
                TouchPhase::Start | TouchPhase::Move => self.press_source(source, [], Some(CLICK)),
            }
        }
    }

    /// Releases everything, since the key releases will be sent to another window.
    pub fn handle_focus_loss(&mut self) {
        self.release_sources(|_| true);
        self.push_raw_event(RawEvent::Focus(false));
        self.events.push(AppEvent::FocusLost);
    }

    pub fn handle_pad_event(&mut self, pad_index: u8, event: PadEvent) {
        match event {
            PadEvent::Button { button, down } => self.set_pad_button(pad_index, button, down),
            PadEvent::Stick(side, axes) => {
                self.push_raw_event(RawEvent::Stick(pad_index, side, axes));
                for (button, axis) in side.list_stick_directions() {
                    let deflection = axes.dot(axis);
                    if !(STICK_RELEASE_THRESHOLD..STICK_PRESS_THRESHOLD).contains(&deflection) {
                        self.set_pad_button(pad_index, button, deflection >= STICK_PRESS_THRESHOLD);
                    }
                }
            }
            PadEvent::Trigger(side, value) => {
                self.push_raw_event(RawEvent::Trigger(pad_index, side, value));
            }
            PadEvent::Connected => self.push_raw_event(RawEvent::PadConnection(pad_index, true)),
            PadEvent::Disconnected => {
                self.release_sources(|source| {
                    matches!(source, InputSource::Pad { pad_index: owner, .. } if owner == pad_index)
                });
                self.push_raw_event(RawEvent::PadConnection(pad_index, false));
                self.events.push(AppEvent::FocusLost);
            }
        }
    }

    fn set_pad_button(&mut self, pad_index: u8, button: PadButton, down: bool) {
        let source = InputSource::Pad { pad_index, button };
        let controls = [Control::AnyPad(button), Control::Pad(pad_index, button)];
        match down {
            true => self.press_source(source, controls, map_pad_button(button)),
            false => self.release_sources(|held| held == source),
        }
    }

    fn press_source(
        &mut self,
        source: InputSource,
        controls: impl IntoIterator<Item = Control>,
        action: Option<InputAction>,
    ) {
        if self.held.iter().any(|&(held, _)| held == source) {
            return;
        }
        let controls = controls.into_iter().map(InputTarget::Control);
        for target in controls.chain(action.map(InputTarget::Action)) {
            self.held.push((source, target));
            self.events.push(match target {
                InputTarget::Control(control) => AppEvent::Raw(RawEvent::Press(control)),
                InputTarget::Action(action) => AppEvent::Press(action),
            });
        }
    }

    fn release_sources(&mut self, predicate: impl Fn(InputSource) -> bool) {
        while let Some(index) = self.held.iter().position(|&(source, _)| predicate(source)) {
            let (_, target) = self.held.remove(index);
            if self.held.iter().all(|&(_, other)| other != target) {
                self.events.push(match target {
                    InputTarget::Control(control) => AppEvent::Raw(RawEvent::Release(control)),
                    InputTarget::Action(action) => AppEvent::Release(action),
                });
            }
        }
    }
}

fn map_pad_button(button: PadButton) -> Option<InputAction> {
    use PadButton::*;
    Some(match button {
        Up | LeftStickUp => InputAction::Game(Button::Up),
        Down | LeftStickDown => InputAction::Game(Button::Down),
        Left | LeftStickLeft => InputAction::Game(Button::Left),
        Right | LeftStickRight => InputAction::Game(Button::Right),
        South | West => InputAction::Game(Button::Action),
        LeftTrigger | RightTrigger => InputAction::Game(Button::Boost),
        LeftShoulder => InputAction::Game(Button::Fewer),
        RightShoulder => InputAction::Game(Button::More),
        East => InputAction::Back,
        Start => InputAction::Pause,
        _ => return None,
    })
}
