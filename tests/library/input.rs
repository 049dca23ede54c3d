use quadcade::input::AppEvent::{FocusLost, Press, Release};
use quadcade::input::{
    AppEvent, Bindings, InputAction, InputMapper, Key, KeyCode, KeyStroke, PadButton, PadEvent,
    PadSide,
};
use quadcade::{Button, Input, InputEvent, RawEvent, vec2};

const UP: InputAction = InputAction::Game(Button::Up);
const LEFT: InputAction = InputAction::Game(Button::Left);
const ACTION: InputAction = InputAction::Game(Button::Action);

fn create_stroke(id: u32, position: &str, typed: &str) -> KeyStroke {
    KeyStroke {
        id,
        code: Key::from_typed_text(position).and_then(KeyCode::from_us_key),
        typed: typed.parse().ok(),
    }
}

fn collect_events(send_input: impl FnOnce(&mut InputMapper)) -> Vec<AppEvent> {
    let mut mapper = InputMapper::default();
    send_input(&mut mapper);
    take_mapped_events(&mut mapper)
}

fn take_mapped_events(mapper: &mut InputMapper) -> Vec<AppEvent> {
    mapper.pending_events().drain(..).filter(|event| !matches!(event, AppEvent::Raw(_))).collect()
}

#[test]
fn input_keeps_ordered_taps_for_one_tick() {
    let mut input = Input::default();
    for button in [Button::Left, Button::Down] {
        input.apply(InputEvent::Press(button));
        input.apply(InputEvent::Release(button));
    }
    assert!(input.held(Button::Left) && input.presses().eq([Button::Left, Button::Down]));
    input.end_tick();
    assert!(!input.held(Button::Left) && input.presses().next().is_none());
}

#[test]
fn default_bindings_resolve_on_each_layout() {
    for (position, typed, expected) in [
        ("w", "z", Some(UP)),                 // AZERTY
        ("z", "w", None),                     // AZERTY
        ("w", "W", Some(UP)),                 // Caps Lock
        ("r", "p", Some(InputAction::Pause)), // Dvorak
        ("p", "l", None),                     // Dvorak
        ("p", "з", Some(InputAction::Pause)), // Russian
        ("6", "-", Some(InputAction::Game(Button::Fewer))),
        ("", "Up", Some(UP)),
    ] {
        let events =
            collect_events(|mapper| mapper.handle_key_down(create_stroke(1, position, typed)));
        assert_eq!(events.first(), expected.map(Press).as_ref(), "{typed} at {position}");
    }
}

#[test]
fn duplicate_key_down_is_ignored() {
    let events = collect_events(|mapper| {
        (0..5).for_each(|_| mapper.handle_key_down(create_stroke(1, "a", "a")));
    });
    assert_eq!(events, [Press(LEFT)]);
}

#[test]
fn key_repeat_reports_controls_and_presses_no_action() {
    let mut mapper = InputMapper::default();
    mapper.handle_key_down(create_stroke(1, "a", "a"));
    mapper.pending_events().clear();
    mapper.handle_key_repeat(1);
    let controls = [KeyCode::KeyA.into(), 'a'.into(), Button::Left.into()];
    assert_eq!(*mapper.pending_events(), controls.map(RawEvent::Repeat).map(AppEvent::Raw));
}

#[test]
fn button_stays_held_until_last_key_is_released() {
    let events = collect_events(|mapper| {
        mapper.handle_key_down(create_stroke(1, "a", "a"));
        mapper.handle_key_down(create_stroke(2, "", "Left"));
        mapper.handle_key_up(1);
        mapper.handle_key_down(create_stroke(3, "w", "w"));
        mapper.handle_key_up(2);
    });
    assert_eq!(events, [Press(LEFT), Press(LEFT), Press(UP), Release(LEFT)]);
}

#[test]
fn focus_loss_releases_all_buttons() {
    let events = collect_events(|mapper| {
        mapper.handle_key_down(create_stroke(1, "a", "a"));
        mapper.handle_focus_loss();
        mapper.handle_key_up(1);
    });
    assert_eq!(events, [Press(LEFT), Release(LEFT), FocusLost]);
}

#[test]
fn stick_thresholds_have_hysteresis() {
    let events = collect_events(|mapper| {
        for x in [-0.2, -0.45, -0.6, -0.45, -0.55, -0.4, -0.1] {
            mapper.handle_pad_event(0, PadEvent::Stick(PadSide::Left, vec2(x, 0.1)));
        }
    });
    assert_eq!(events, [Press(LEFT), Release(LEFT)]);
}

#[test]
fn pad_disconnection_releases_only_its_buttons() {
    let events = collect_events(|mapper| {
        mapper.handle_pad_event(0, PadEvent::Button { button: PadButton::South, down: true });
        mapper.handle_pad_event(1, PadEvent::Button { button: PadButton::Up, down: true });
        mapper.handle_pad_event(0, PadEvent::Disconnected);
    });
    assert_eq!(events, [Press(ACTION), Press(UP), Release(ACTION), FocusLost]);
}

#[test]
fn every_printable_character_can_be_bound_to_direction() {
    let unshifted = "`1234567890-=qwertyuiop[]\\asdfghjkl;'zxcvbnm,./";
    let shifted = "~!@#$%^&*()_+QWERTYUIOP{}|ASDFGHJKL:\"ZXCVBNM<>?";
    let pairs = unshifted.chars().cycle().zip(unshifted.chars().chain(shifted.chars()));
    for (position, typed) in pairs.chain([(';', 'ö'), ('w', 'ц')]) {
        let (position, typed) = (position.to_string(), typed.to_string());
        let up = vec![typed.parse().unwrap()];
        let mut mapper = InputMapper::new(Bindings { up, ..Bindings::default() });
        mapper.handle_key_down(create_stroke(1, &position, &typed));
        assert_eq!(take_mapped_events(&mut mapper), [Press(UP)], "{typed} at {position}");
    }
}

#[test]
fn key_parser_rejects_control_character() {
    assert!("\t".parse::<Key>().unwrap_err().starts_with("'\\t' is not a key"));
}
