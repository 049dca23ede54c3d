use quadcade::prelude::*;
use quadcade::{Key, RawEvent, TouchPhase};
use strum::VariantArray;

use crate::test_game::{create_harness, create_input_harness, run_step};

fn get_edges(input: &Input, control: Control) -> [bool; 3] {
    [input.pressed(control), input.held(control), input.released(control)]
}

#[test]
fn every_control_reports_press_hold_release_and_tap() {
    let options = RunOptions::default().fullscreen_key(false).quit_key(false).pause_key(false);
    let mut harness = create_input_harness(options);
    let others: [Control; 8] = [
        'ö'.into(),
        NamedKey::Shift.into(),
        Key::Function(5).into(),
        Button::Boost.into(),
        MouseButton::Right.into(),
        MouseButton::Other(9).into(),
        PadButton::East.into(),
        (3, PadButton::Start).into(),
    ];
    for control in KeyCode::VARIANTS.iter().map(|&code| code.into()).chain(others) {
        let edges = [
            run_step(harness.press(control)),
            run_step(&mut harness),
            run_step(harness.release(control)),
            run_step(harness.tap(control)),
            run_step(&mut harness),
        ];
        let expected = [
            [true, true, false],
            [false, true, false],
            [false, false, true],
            [true; 3],
            [false; 3],
        ];
        assert_eq!(edges.map(|input| get_edges(&input, control)), expected, "{control}");
    }
}

#[test]
fn key_presses_position_character_and_button() {
    let mut harness = create_input_harness(RunOptions::default());
    let input = run_step(harness.press('W').press(KeyCode::ArrowLeft).press(KeyCode::ShiftRight));
    assert!(input.held(KeyCode::KeyW) && input.held('w') && input.held(NamedKey::Left));
    assert!(input.presses().eq([Button::Up, Button::Left, Button::Boost]));
    assert_eq!(input.first_press(), Some(KeyCode::KeyW.into()));
}

#[test]
fn wheel_accumulates_for_one_tick() {
    let mut harness = create_input_harness(RunOptions::default());
    harness.scroll_wheel(Vec2::Y).scroll_wheel(vec2(-1.0, 0.5)).scroll_wheel(Vec2::NAN);
    assert_eq!(run_step(&mut harness).wheel(), vec2(-1.0, 1.5));
    assert_eq!(run_step(&mut harness).wheel(), Vec2::ZERO);
}

#[test]
fn edit_text_applies_backspace_in_order_by_grapheme() {
    let mut harness = create_input_harness(RunOptions::default());
    harness.type_text("ae\u{301}").tap(NamedKey::Backspace).type_text("日本\u{1b}語です");
    let (input, mut text) =
        (run_step(harness.send_event(RawEvent::Preedit("か".into()))), String::new());
    input.edit_text(&mut text, 4);
    assert_eq!((text.as_str(), input.preedit()), ("a日本語", "か"));
    assert_eq!(input.text(), "ae\u{301}日本語です");
}

#[test]
fn text_field_disables_pause_key_and_printable_buttons() {
    let mut harness = create_harness(RunOptions::default(), |context| {
        context.window.text_field =
            Some(context.window.create_view(Rect::sized(Vec2::ONE)).visible());
        context.input.clone()
    });
    let input = run_step(harness.step(1).tap('p').tap('w').tap(' ').tap(NamedKey::Down));
    assert!(input.pressed('p') && input.presses().eq([Button::Down]));
}

#[test]
fn touches_are_tracked_and_first_one_clicks() {
    let mut harness = create_input_harness(RunOptions::default());
    harness.send_touch(5, TouchPhase::Start, vec2(10.0, 20.0));
    harness.send_touch(6, TouchPhase::Start, vec2(90.0, 20.0));
    let input = run_step(harness.send_touch(6, TouchPhase::End, vec2(95.0, 20.0)));
    let touches =
        input.touches().map(|touch| (touch.position.x, touch.is_pressed, touch.is_released));
    assert!(touches.eq([(10.0, true, false), (95.0, true, true)]));
    assert!(input.pressed(Button::Click) && !input.released(Button::Click));
    assert_eq!(input.pointer(), Some(vec2(10.0, 20.0)));
    assert!(
        run_step(&mut harness).touches().map(|touch| (touch.id, touch.is_pressed)).eq([(5, false)])
    );
    assert!(run_step(harness.send_touch(5, TouchPhase::End, Vec2::ZERO)).released(Button::Click));
}

#[test]
fn pads_have_independent_sticks_and_buttons() {
    let mut harness = create_input_harness(RunOptions::default().pause_on_focus_loss(false));
    harness.move_stick(0, PadSide::Left, vec2(0.25, 0.0)).move_stick(
        1,
        PadSide::Right,
        vec2(0.0, -0.75),
    );
    harness.send_event(RawEvent::Trigger(1, PadSide::Left, 0.5));
    let input = run_step(harness.press((1, PadButton::North)));
    assert!(input.pads().eq([0, 1]));
    assert_eq!(
        (input.stick(0, PadSide::Left), input.stick(1, PadSide::Left)),
        (vec2(0.25, 0.0), Vec2::ZERO)
    );
    assert!(input.held(PadButton::North) && !input.held((0, PadButton::North)));
    assert!(input.held((1, PadButton::RightStickUp)) && !input.held(PadButton::LeftStickRight));
    assert_eq!(input.deflection(PadButton::LeftTrigger), 0.5);
    let input = run_step(harness.send_event(RawEvent::PadConnection(1, false)));
    assert!(input.pads().eq([0]) && input.released(PadButton::North));
}

#[test]
fn action_map_combines_and_rebinds_controls() {
    let mut actions = ActionMap::default()
        .with('r', KeyCode::KeyL)
        .with('r', PadButton::LeftStickRight)
        .with('j', KeyCode::KeyK);
    let mut harness = create_input_harness(RunOptions::default());
    let input = run_step(harness.move_stick(0, PadSide::Left, vec2(0.75, 0.0)));
    assert_eq!(actions.direction(&input, ['l', 'r', 'u', 'd']), vec2(0.75, 0.0));
    let input = run_step(harness.tap(KeyCode::KeyL));
    assert!(actions.pressed(&input, 'r') && !actions.released(&input, 'r'));
    assert!(actions.released(&run_step(harness.move_stick(0, PadSide::Left, Vec2::ZERO)), 'r'));

    actions.rebind('r', KeyCode::KeyK);
    assert!(actions.controls('r').eq([PadButton::LeftStickRight.into(), KeyCode::KeyK.into()]));
    assert_eq!(actions.controls('j').count(), 0);
    assert_eq!(actions, serde_json::from_str(&serde_json::to_string(&actions).unwrap()).unwrap());

    actions.bind('j', KeyCode::KeyJ);
    actions.unbind('r');
    assert_eq!(actions, ActionMap::default().with('j', KeyCode::KeyJ));
}
