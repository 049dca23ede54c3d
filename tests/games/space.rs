//! Classic space: one test per rule of the original.

use quadcade::games::space::{Rules, Space};
use quadcade::games::{BoundedF32, Phase};
use quadcade::{Atlas, Button, Color, Game, Image, Layout, Quad, Rect, Vec2, vec2};

use crate::game_harness::{GameHarness, assert_near};

const SHIP: Vec2 = Vec2::new(32.0, 40.0);

fn create_classic_harness() -> GameHarness<Space> {
    GameHarness::new(Space::new(Rules::default(), 1))
}

fn run_holding_buttons(buttons: &[Button], ticks: u32) -> GameHarness<Space> {
    let mut harness = create_classic_harness();
    buttons.iter().for_each(|&button| _ = harness.press_button(button));
    harness.run_ticks(ticks);
    harness
}

#[test]
fn scene_contains_only_view_centered_on_ship() {
    let harness = run_holding_buttons(&[Button::Up, Button::Right], 100);
    let (view, scene) = (Rect::sized(vec2(720.0, 500.0)), harness.record_scene());
    assert_eq!((harness.world.arena(), scene.background), (view, Color::BLACK));
    assert_near(scene.filter_by_size(SHIP)[0].center, view.center(), 0.01);

    let world = Rect::centered(harness.player_position(), view.size());
    let is_visible =
        |center, side_length| world.overlaps(Rect::centered(center, Vec2::splat(side_length)));
    let in_view = harness
        .world
        .stars()
        .iter()
        .filter(|star| is_visible(star.center, star.side_length))
        .count();
    assert!(in_view > 0);
    assert_eq!(
        scene.filter_by_size(Vec2::splat(5.0)).len()
            + scene.filter_by_size(Vec2::splat(10.0)).len(),
        in_view
    );
}

#[test]
fn ship_starts_at_rest() {
    assert_eq!(run_holding_buttons(&[], 50).player_position(), Vec2::ZERO);
}

#[test]
fn heading_wraps_below_zero() {
    let mut harness = run_holding_buttons(&[Button::Left], 36);
    assert_eq!(harness.world.heading(), 270.0);
    assert!(
        harness
            .release_button(Button::Left)
            .hold_button(Button::Up, 1)
            .player_position()
            .normalize()
            .x
            < -0.999
    );
}

#[test]
fn thrust_depends_on_held_buttons() {
    use Button::{Boost, Down, Up};
    for (buttons, thrust) in [
        (&[Up][..], 400.0),
        (&[Up, Boost], 1200.0),
        (&[Down, Boost], -200.0),
        (&[Up, Down], -200.0),
    ] {
        assert_near(
            run_holding_buttons(buttons, 1).player_position() * 3600.0,
            vec2(0.0, -thrust),
            0.01,
        );
    }
}

#[test]
fn turn_rate_depends_on_held_buttons() {
    use Button::{Boost, Left, Right};
    for (buttons, degrees) in
        [(&[Right][..], 150.0), (&[Right, Boost], 50.0), (&[Left, Right], 0.0)]
    {
        assert!((run_holding_buttons(buttons, 60).world.heading() - degrees).abs() < 0.001);
    }
}

#[test]
fn step_applies_thrust_before_turn_then_drag() {
    let mut harness = run_holding_buttons(&[Button::Up, Button::Right], 1);
    let first = harness.player_position();
    assert_eq!(first.x, 0.0);
    assert_near(
        (harness.release_button(Button::Up).run_ticks(1).player_position() - first) / -first.y,
        vec2(0.0, -149.0 / 150.0),
        1e-6,
    );
}

#[test]
fn ship_animates_at_20_frames_per_second() {
    // The ship is the first thing that the game loads, so it gets the same sprites here.
    let sheet = Image::from_png(include_bytes!("../../assets/ship.png")).unwrap();
    let strip = Atlas::new().add_strip(&sheet, Layout::Horizontal(7)).unwrap();
    let frame =
        |quad: Quad| (0..7).position(|frame| quad.sprite(strip.frame(frame)) == quad).unwrap();
    use Button::{Boost, Down, Up};
    for (buttons, frames) in
        [(&[][..], [0, 0]), (&[Up], [1, 2]), (&[Down], [3, 4]), (&[Up, Boost], [5, 6])]
    {
        let shown = [2, 4, 7, 58].map(|ticks| {
            frame(run_holding_buttons(buttons, ticks).record_scene().filter_by_size(SHIP)[0])
        });
        assert_eq!(shown, [frames[0], frames[1], frames[0], frames[1]]);
    }
}

#[test]
fn stars_match_original_distribution() {
    let harness = create_classic_harness();
    let stars = harness.world.stars();
    let count =
        |side_length: f32| stars.iter().filter(|star| star.side_length == side_length).count();
    assert!(
        count(5.0) + count(10.0) == 2000
            && stars.len() == 2000
            && (1440..1560).contains(&count(5.0))
    );
    let farthest = stars.iter().map(|star| star.center.abs().max_element()).fold(0.0, f32::max);
    assert!((4990.0..=5000.0).contains(&farthest));
    assert!(
        stars.iter().any(|star| star.opacity < 0.4) && stars.iter().any(|star| star.opacity > 0.9)
    );
}

#[test]
fn planets_match_original_distribution() {
    let worlds: Vec<Space> = (0..300).map(|seed| Space::new(Rules::default(), seed)).collect();
    assert!(
        worlds.iter().all(|world| world.planets().len() == 10
            && world.planets()[0].color != world.planets()[1].color)
    );
    let sides = || worlds.iter().flat_map(Space::planets).map(|planet| planet.side_length);
    assert_eq!((sides().reduce(f32::min), sides().reduce(f32::max)), (Some(50.0), Some(249.0)));
}

#[test]
fn click_sets_marked_planet() {
    let mut harness =
        GameHarness::new(Space::new(Rules { extent: BoundedF32(500.0), ..Rules::default() }, 2));
    let is_near = |planet: &&quadcade::games::space::Planet| {
        planet.center.abs().cmplt(vec2(330.0, 220.0)).all()
    };
    let planet = *harness.world.planets().iter().rfind(is_near).unwrap();
    let plain = harness.record_scene().quads.len();
    harness.move_pointer(planet.center + vec2(360.0, 250.0)).tap_button(Button::Click).run_ticks(1);
    assert!(harness.world.marked_planet().unwrap().bounds().contains(planet.center));
    assert!(harness.record_scene().quads.len() > plain);
    assert!(
        harness
            .move_pointer(vec2(9000.0, 0.0))
            .tap_button(Button::Click)
            .run_ticks(1)
            .world
            .marked_planet()
            .is_none()
    );
}

#[test]
fn classic_flight_never_ends() {
    let harness = run_holding_buttons(&[Button::Up, Button::Boost], 20_000);
    assert_eq!(
        (harness.phase(), harness.score(), harness.hazard_bounds().len()),
        (Phase::Playing, 0, 0)
    );
}
