//! The title card, the pause and game-over menus, key bindings, and layout.

use std::cell::RefCell;
use std::rc::Rc;
use std::time::Duration;

use quadcade::app::{App, AppCommand};
use quadcade::arcade::session::{Clip, compute_summary_hash};
use quadcade::arcade::storage::Settings;
use quadcade::arcade::ui::{PageLayout, fit_canvas};
use quadcade::arcade::{ClipEncoder, ClipStatus, InitialScreen, PlayOptions};
use quadcade::games::{BoundedF32, GameId, Mode, Rules, avoider, swarm};
use quadcade::input::{AppEvent, Bindings, InputAction, InputMapper, KeyStroke};
use quadcade::{Button, Color, EventKind, Key, KeyCode, NamedKey, Rect, UVec2, uvec2, vec2};
use strum::VariantArray;

use crate::arcade_harness::{ArcadeHarness, FRAME_TIME};
use crate::screen_helpers::{ACTION, create_options, open_arcade, open_avoider};

const WINDOW_SIZES: [UVec2; 7] = [
    uvec2(320, 200),
    uvec2(390, 844),
    uvec2(800, 600),
    uvec2(1000, 640),
    uvec2(1170, 2532),
    uvec2(1280, 720),
    uvec2(3440, 1440),
];

impl ArcadeHarness {
    /// Presses and releases a key of the US layout, under the arcade's current bindings.
    fn type_key(&mut self, code: KeyCode) -> &mut Self {
        let mut mapper = InputMapper::default();
        mapper.set_bindings(self.arcade.bindings().unwrap());
        mapper.handle_key_down(KeyStroke { id: 1, code: Some(code), typed: code.to_us_key() });
        self.run_frame(Duration::ZERO, &std::mem::take(mapper.pending_events()));
        mapper.handle_key_up(1);
        self.run_frame(Duration::ZERO, mapper.pending_events());
        self
    }

    fn count_shots_fired(&mut self, frame_count: u32) -> usize {
        let is_firing = |_: &u32| {
            self.run_frames(1);
            self.session().events().iter().any(|event| event.kind == EventKind::Fired)
        };
        (0..frame_count).filter(is_firing).count()
    }

    /// Asserts that each of `texts` is whole, inside the window, and clear of the others.
    #[track_caller]
    fn assert_readable(&self, texts: &[&str]) {
        let size = self.size;
        let find_bounds =
            |text| self.find_text(text).unwrap_or_else(|| panic!("no '{text}' at {size}"));
        for (index, text) in texts.iter().enumerate() {
            let bounds = find_bounds(text);
            assert_eq!(
                bounds.intersection(Rect::sized(size.as_vec2())),
                bounds,
                "'{text}' at {size}"
            );
            for other in &texts[..index] {
                assert!(
                    bounds.gap(find_bounds(other)) > 0.0,
                    "'{text}' overlaps '{other}' at {size}"
                );
            }
        }
    }
}

#[test]
fn action_held_from_title_card_keeps_firing() {
    let (mut harness, _directory) =
        open_arcade(InitialScreen::Play(create_options(GameId::Invaders, Mode::Arcade)));
    harness.run_frame(Duration::ZERO, &[AppEvent::Press(ACTION)]);
    assert_eq!(harness.count_shots_fired(60), 4);
    harness.tap_action(InputAction::Pause).run_frame(Duration::ZERO, &[AppEvent::Release(ACTION)]);
    assert_eq!(harness.tap_action(InputAction::Pause).count_shots_fired(60), 0);
}

#[test]
fn title_card_is_clear_of_avoider_boxes() {
    for size in WINDOW_SIZES {
        // Without the neon look, each box is one quad of a known colour.
        let rules = Rules::Avoider(avoider::Rules { neon: false, ..avoider::Rules::arcade() });
        let (mut harness, _directory) =
            open_arcade(InitialScreen::Play(PlayOptions::new(rules, Mode::Arcade)));
        harness.size = size;
        harness.run_frames(1);
        let panel = PageLayout::for_title_card(Rect::sized(size.as_vec2()), 2).panel;
        let panel = fit_canvas(Rect::sized(size.as_vec2())).rect_to_pixels(panel);
        let boxes: Vec<Rect> = harness
            .list
            .quads()
            .iter()
            .filter(|quad| quad.color == Color::hex(0xDC143C))
            .map(|quad| quad.bounds())
            .collect();
        assert!(
            boxes.len() >= 3 && boxes.iter().all(|bounds| !bounds.overlaps(panel)),
            "{size}: {boxes:?}"
        );
    }
}

#[test]
fn classic_space_title_card_promises_no_score() {
    for (mode, can_score) in [(Mode::Classic, false), (Mode::Arcade, true)] {
        let (harness, _directory) =
            open_arcade(InitialScreen::Play(create_options(GameId::Space, mode)));
        assert_eq!(harness.find_text("No score yet").is_some(), can_score);
    }
}

#[test]
fn pause_menu_restart_saves_score_and_starts_ranked_run() {
    let (mut harness, _directory) = open_avoider();
    harness.tap_action(ACTION).run_frames(130);
    harness.tap_action(InputAction::Pause).tap_buttons(&[
        Button::Down,
        Button::Down,
        Button::Action,
    ]);
    assert_eq!(harness.read_best_score(GameId::Avoider, Mode::Arcade), Some(2));
    assert_eq!(harness.run_and_get_tick(190), 190);
    harness.tap_action(InputAction::Back).tap_action(InputAction::Back);
    assert_eq!(harness.read_best_score(GameId::Avoider, Mode::Arcade), Some(3));
}

#[test]
fn pause_menu_navigation_does_not_reach_game() {
    let (mut harness, _directory) = open_avoider();
    let start = harness.tap_action(ACTION).session().world().player_position();
    harness
        .tap_action(InputAction::Pause)
        .tap_buttons(&[Button::Up, Button::Left, Button::Down, Button::Action])
        .run_frames(5);
    assert_eq!((harness.session().tick(), harness.session().world().player_position()), (6, start));
}

#[test]
fn enter_resumes_paused_game() {
    let (mut harness, _directory) = open_avoider();
    assert_eq!(
        harness
            .tap_action(ACTION)
            .tap_action(InputAction::Pause)
            .type_key(KeyCode::Enter)
            .run_and_get_tick(5),
        6
    );
}

#[test]
fn pointer_alone_reaches_every_page_at_every_size() {
    for size in WINDOW_SIZES {
        let (mut harness, directory) = open_arcade(InitialScreen::Menu(Mode::Arcade));
        harness.size = size;
        harness.run_frames(1);
        let titles = GameId::VARIANTS.iter().map(|game| game.title());
        let texts = titles.chain([
            "QUADCADE", "Rules", "arcade", "Scores", "Settings", "Quit", "choose", "select",
        ]);
        harness.assert_readable(&texts.collect::<Vec<_>>());

        harness.click_text("Scores").assert_readable(&[
            "SCORES",
            "Game",
            "Rules",
            "Watch best",
            "Back",
            "yet",
        ]);
        harness
            .click_text("Back")
            .click_text("AVOIDER")
            .assert_readable(&["AVOIDER", "Keep", "boost", "yet", "Start", "Menu"]);
        harness.click_text("Start").run_frames(30);

        let canvas_scale = fit_canvas(Rect::sized(size.as_vec2())).scale();
        harness.click_pixel(vec2(size.x as f32, 0.0) + vec2(-15.0, 15.0) * canvas_scale);
        harness.assert_readable(&["PAUSED", "Resume", "Restart", "Settings", "Step", "Menu"]);
        harness.click_text("Settings").assert_readable(&[
            "SETTINGS",
            "Volume",
            "80%",
            "Fullscreen",
            "Keys",
            "Back",
        ]);
        let volume = harness.find_text("←80%").unwrap();
        harness
            .click_pixel(volume.center().with_x(volume.min.x + 2.0))
            .click_text("Shake")
            .click_text("Keys");
        harness.assert_readable(&[
            "KEYS",
            "Left",
            "Action",
            "Space Enter",
            "Fullscreen",
            "F11",
            "Reset all",
            "Done",
        ]);
        harness.click_text("Done").click_text("Back");
        assert_eq!(harness.run_and_get_tick(5), 30);
        harness.click_text("Resume").run_until_finished().run_frames(30);
        harness.assert_readable(&["GAME OVER", "NEW BEST!", "Play again", "Menu"]);
        assert!(harness.click_text("Menu").arcade.session_view().is_none());

        let quit = harness.find_text("Quit").unwrap().center();
        assert!(harness.click_pixel(quit).commands.contains(&AppCommand::Quit));
        let saved = Settings::read(&directory.path().join("config.toml")).unwrap();
        assert_eq!((*saved.sound.volume, saved.window.shake), (70, false), "{size}");
    }
}

#[test]
fn narrow_preview_omits_hud() {
    for (size, has_hud) in [(uvec2(320, 200), false), (uvec2(1280, 720), true)] {
        let (mut harness, _directory) = open_arcade(InitialScreen::Menu(Mode::Arcade));
        harness.size = size;
        harness.run_frames(1);
        assert_eq!(harness.find_text("ENEMIES").is_some(), has_hud, "{size}");
    }
}

#[test]
fn menu_hint_is_16_pixels_high_at_1000x640() {
    let (mut harness, _directory) = open_arcade(InitialScreen::Menu(Mode::Arcade));
    harness.size = uvec2(1000, 640);
    harness.run_frames(1);
    assert_eq!(harness.find_text("choose").unwrap().size().y, 16.0);
}

#[test]
fn rebound_key_is_saved_and_applies_at_once() {
    let (mut harness, directory) = open_avoider();
    let path = directory.path().join("config.toml");
    std::fs::write(&path, Settings::default().to_toml(&path)).unwrap();
    harness
        .tap_action(ACTION)
        .tap_action(InputAction::Pause)
        .click_text("Settings")
        .click_text("Keys");
    // Adds O, moves W from Up, and removes P.
    for code in [KeyCode::KeyO, KeyCode::KeyW, KeyCode::KeyP] {
        harness.click_text("Pause").type_key(code);
    }
    let expected = Bindings {
        pause: vec![Key::Character('w'), Key::Character('o')],
        up: vec![Key::Named(NamedKey::Up)],
        ..Bindings::default()
    };
    assert_eq!(Settings::read(&path).unwrap().keys, expected);
    assert!(std::fs::read_to_string(&path).unwrap().contains("# left = "));

    harness.type_key(KeyCode::Escape).type_key(KeyCode::Escape);
    assert_eq!(harness.type_key(KeyCode::KeyP).run_and_get_tick(5), 0);
    assert_eq!(harness.type_key(KeyCode::KeyO).run_and_get_tick(5), 6);
    harness
        .type_key(KeyCode::KeyW)
        .click_text("Settings")
        .click_text("Keys")
        .click_text("Reset all");
    assert_eq!(Settings::read(&path).unwrap().keys, Bindings::default());
}

#[test]
fn key_capture_leaves_bindings_unchanged_on_cancel_or_last_key() {
    let (mut harness, _directory) = open_arcade(InitialScreen::Menu(Mode::Arcade));
    harness.click_text("Settings").click_text("Keys");
    for (code, message) in [
        (KeyCode::Escape, "Moves"),
        (KeyCode::F11, "F11 is the only key"),
        (KeyCode::CapsLock, "cannot be bound"),
    ] {
        harness.type_key(KeyCode::Enter).type_key(code);
        assert!(
            harness.find_text(message).is_some() && harness.find_text("KEYS").is_some(),
            "{code}"
        );
        assert_eq!(harness.arcade.services.settings, Settings::default());
    }
}

#[test]
fn toggle_key_binds_direction_by_position_on_french_layout() {
    let (mut bindings, code, typed) =
        (Bindings::default(), Some(KeyCode::KeyW), Some(Key::Character('z')));
    bindings.toggle_key(InputAction::Pause, code, typed).unwrap();
    assert_eq!((bindings.pause[0], bindings.up.len()), (Key::Character('z'), 1));
    bindings.toggle_key(InputAction::Game(Button::Down), code, typed).unwrap();
    assert_eq!((bindings.down[0], bindings.pause.len()), (Key::Character('w'), 1));
}

#[derive(Clone, Default)]
struct MockEncoder {
    clip: Rc<RefCell<Option<Clip>>>,
    status: Rc<RefCell<Option<ClipStatus>>>,
}

impl ClipEncoder for MockEncoder {
    fn start_clip(&mut self, clip: Clip, _: &Settings) {
        self.clip.replace(Some(clip));
    }

    fn poll_status(&mut self) -> Option<ClipStatus> {
        self.status.take()
    }

    fn finish_clips(&mut self) {}
}

#[test]
fn clip_reproduces_last_ten_seconds_from_snapshot() {
    let (directory, encoder) = (tempfile::tempdir().unwrap(), MockEncoder::default());
    let mut harness = ArcadeHarness::new(
        InitialScreen::Play(create_options(GameId::Invaders, Mode::Classic)),
        directory.path(),
    );
    harness.arcade.set_clip_encoder(Box::new(encoder.clone()));
    harness.tap_action(ACTION);
    // Holds span the snapshots, so the clip depends on their input state too.
    for button in [Button::Left, Button::Right].into_iter().cycle().take(100) {
        harness.run_frame(FRAME_TIME, &[AppEvent::Press(InputAction::Game(button))]);
        harness.run_frames(49);
        harness.run_frame(FRAME_TIME, &[AppEvent::Release(InputAction::Game(button))]);
    }
    harness.click_text("Save the last ten seconds");

    let (clip, last_tick) = (encoder.clip.take().unwrap(), harness.session().tick());
    assert_eq!((clip.first_tick, clip.last_tick), (last_tick - 600, last_tick));
    let mut session = clip.into_session();
    assert!((last_tick - 1200..=last_tick - 660).contains(&session.tick()) && session.tick() > 0);
    while !session.is_finished() {
        session.step();
    }
    assert_eq!(
        compute_summary_hash(session.world()),
        compute_summary_hash(harness.session().world())
    );

    for (status, text) in [
        (ClipStatus::Encoding { fraction: 0.4 }, "Saving 40%"),
        (ClipStatus::Saved { location: "a.png".into() }, "Saved the clip as a.png"),
    ] {
        encoder.status.replace(Some(status));
        harness.run_frames(1);
        assert!(harness.find_text(text).is_some() && !harness.arcade.is_idle());
    }
}

#[test]
fn key_that_starts_swarm_spends_no_bomb() {
    let (mut harness, _directory) =
        open_arcade(InitialScreen::Play(create_options(GameId::Swarm, Mode::Arcade)));
    let mut count_explosions = |events: &[AppEvent]| {
        harness.run_frame(Duration::ZERO, events);
        let is_explosion = |_: &u32| {
            harness.run_frames(1);
            harness.session().events().iter().any(|event| event.kind == EventKind::Exploded)
        };
        (0..10).filter(is_explosion).count()
    };
    assert_eq!(count_explosions(&[AppEvent::Press(ACTION)]), 0);
    assert_eq!(count_explosions(&[AppEvent::Release(ACTION), AppEvent::Press(ACTION)]), 1);
}

#[test]
fn game_over_menu_is_clear_of_swarm_ship() {
    let rules = Rules::Swarm(swarm::Rules { hull: BoundedF32(1.0), ..Default::default() });
    let options = PlayOptions { rules, ..create_options(GameId::Swarm, Mode::Arcade) };
    let (mut harness, _directory) = open_arcade(InitialScreen::Play(options));
    harness.tap_action(ACTION).run_until_finished().run_frames(30);
    // A ship that has not moved is in the centre of the window.
    let ship = Rect::centered(harness.size.as_vec2() / 2.0, vec2(64.0, 64.0));
    let texts = ["destroyed", "GAME OVER", "Menu"].map(|text| harness.find_text(text).unwrap());
    assert!(!texts.into_iter().reduce(Rect::union).unwrap().overlaps(ship), "{texts:?}");
}

#[test]
fn notice_is_below_hud_during_play() {
    let (mut harness, _directory) =
        open_arcade(InitialScreen::Play(create_options(GameId::Swarm, Mode::Arcade)));
    harness.tap_action(ACTION).run_frames(30);
    harness.run_frame(FRAME_TIME, &[AppEvent::Notice("No sound device".into())]);
    let [hud, notice] = ["ENEMIES", "No sound device"].map(|text| harness.find_text(text).unwrap());
    assert!(notice.min.y > hud.max.y, "{notice:?} and {hud:?}");
}

#[test]
fn missing_best_replay_is_reported_as_unreadable() {
    let (mut harness, directory) = open_avoider();
    harness.tap_action(ACTION).run_until_finished().run_frames(30);
    std::fs::remove_dir_all(directory.path().join("replays")).unwrap();
    harness.tap_action(InputAction::Back).click_text("Scores").click_text("Watch best");
    assert!(harness.find_text("Cannot open the replay: cannot read").is_some());
}
