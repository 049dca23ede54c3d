use strum::VariantArray;

use super::*;
use crate::games::{GameId, Rules};
use crate::{Rect, vec2};

const PHONE_SIZES: [Vec2; 2] = [Vec2::new(390.0, 844.0), Vec2::new(844.0, 390.0)];

fn create_layout(game: GameId, size: Vec2) -> TouchLayout {
    TouchLayout {
        scheme: TouchScheme::for_game(&Rules::arcade(game), true),
        pixels: Rect::sized(size),
    }
}

fn translate_events(
    controls: &mut TouchControls,
    layout: &TouchLayout,
    events: &[AppEvent],
) -> Vec<AppEvent> {
    let mut output = Vec::new();
    controls.translate_events(events, layout, &mut output);
    output
}

fn create_touch(id: u64, phase: TouchPhase, pixel: Vec2) -> AppEvent {
    AppEvent::Raw(RawEvent::Touch(id, phase, pixel))
}

fn create_press(button: Button) -> AppEvent {
    AppEvent::Press(InputAction::Game(button))
}

fn create_release(button: Button) -> AppEvent {
    AppEvent::Release(InputAction::Game(button))
}

fn create_visible_controls() -> TouchControls {
    TouchControls { is_visible: true, ..Default::default() }
}

#[test]
fn controls_are_on_screen_and_disjoint_in_both_orientations() {
    for (game, size) in
        GameId::VARIANTS.iter().flat_map(|&game| PHONE_SIZES.map(|size| (game, size)))
    {
        let layout = create_layout(game, size);
        let circles: Vec<_> =
            layout.list_buttons().map(|button| button.circle).chain(layout.pad_circle()).collect();
        for (index, circle) in circles.iter().enumerate() {
            assert!(circle.radius >= 22.0, "{game}: smaller than a fingertip");
            assert!(layout.pixels.grown(-circle.radius).contains(circle.center), "{game} {size}");
            for other in &circles[..index] {
                assert!(
                    circle.center.distance(other.center) >= circle.radius + other.radius,
                    "{game} {size}"
                );
            }
        }
    }
}

#[test]
fn pad_button_and_pointer_work_concurrently() {
    let (mut controls, layout) =
        (create_visible_controls(), create_layout(GameId::Invaders, PHONE_SIZES[0]));
    let (pad, center) = (layout.pad_circle().unwrap(), layout.pixels.center());
    let on_pad = pad.center + vec2(0.7, -0.7) * pad.radius;
    let events = [
        create_touch(1, TouchPhase::Start, on_pad),
        AppEvent::Pointer(on_pad),
        create_press(Button::Click),
        create_touch(2, TouchPhase::Start, layout.list_buttons().next().unwrap().circle.center),
        create_touch(3, TouchPhase::Start, center),
        create_touch(1, TouchPhase::Move, pad.center + Vec2::X * 3.0 * pad.radius),
    ];
    let expected = [
        create_press(Button::Right),
        create_press(Button::Up),
        create_press(Button::Action),
        AppEvent::Pointer(center),
        create_press(Button::Click),
        create_release(Button::Up),
    ];
    assert_eq!(translate_events(&mut controls, &layout, &events), expected);
    let releases = [Button::Right, Button::Action, Button::Click].map(create_release);
    assert_eq!(translate_events(&mut controls, &layout, &[AppEvent::FocusLost])[..3], releases);
}

#[test]
fn slugger_pad_holds_one_direction_on_diagonal() {
    let layout = create_layout(GameId::Slugger, PHONE_SIZES[1]);
    let pad = layout.pad_circle().unwrap();
    assert_eq!(
        layout.get_pad_directions(pad.center + vec2(0.6, -0.7) * pad.radius),
        [false, false, true, false]
    );
}

#[test]
fn hidden_controls_receive_no_touch() {
    let (mut controls, layout) =
        (create_visible_controls(), create_layout(GameId::Dodger, PHONE_SIZES[0]));
    let pixel = layout.pad_circle().unwrap().center + Vec2::X * 50.0;
    let events = [
        AppEvent::Raw(RawEvent::Press(crate::KeyCode::KeyA.into())),
        create_touch(1, TouchPhase::Start, pixel),
    ];
    assert_eq!(
        translate_events(&mut controls, &layout, &events)[1..],
        [AppEvent::Pointer(pixel), create_press(Button::Click)]
    );
    assert!(controls.is_visible);
}
