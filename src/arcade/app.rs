use std::mem::take;

use super::music::{MusicPlayer, Track};
use super::screens::{MenuScreen, PlayScreen, ReplayScreen, ScreenTransition, SettingsPage};
use super::session::{PlayOptions, Replay, SessionView};
use super::touch::{TouchControls, TouchLayout, TouchScheme};
use super::ui::{self, MetricsOverlay, overlays};
use super::{ClipEncoder, ClipStatus, Services};
use crate::games::{GameId, LeaderboardId, Mode};
use crate::host::{App, AppCommand, AppEvent, Bindings, FrameContext, InputAction, Preferences};
use crate::{Atlas, Audio, Button, RawEvent, Rect, Scene, Vec2};

/// The screen that is shown at start-up.
pub enum InitialScreen {
    Menu(Mode),
    Play(PlayOptions),
    /// A replay, which stops early after `ticks`.
    Replay {
        replay: Replay,
        ticks: Option<u32>,
    },
}

enum Screen {
    Menu,
    Play(Box<PlayScreen>),
    Replay(Box<ReplayScreen>),
}

pub struct Arcade {
    pub services: Services,
    /// Opened on the first frame, so that nothing is reported or saved if no window opens.
    initial_screen: Option<InitialScreen>,
    /// Retained while another screen is active, to preserve its page and cursor.
    menu: MenuScreen,
    screen: Screen,
    /// From `--seed`. It also applies to games that are started from the menu.
    seed: Option<u64>,
    metrics: MetricsOverlay,
    /// Inverts the visibility of the metrics overlay, which is visible by default only in stress
    /// mode.
    is_metrics_toggled: bool,
    clip_encoder: Option<Box<dyn ClipEncoder>>,
    /// From 0 to 1, while a clip is being encoded.
    clip_progress: Option<f32>,
    music: MusicPlayer,
    is_quit_requested: bool,
    pointer: Option<Vec2>,
    touch_controls: TouchControls,
    /// Reused, so that a frame allocates nothing.
    translated_events: Vec<AppEvent>,
}

/// The first game in the menu that has `mode`.
fn select_first_game(mode: Mode) -> GameId {
    if mode == Mode::Classic { GameId::Avoider } else { GameId::Swarm }
}

impl Arcade {
    pub fn new(initial_screen: InitialScreen, services: Services) -> Self {
        let selected = match &initial_screen {
            InitialScreen::Menu(mode) => {
                LeaderboardId { game: select_first_game(*mode), mode: *mode }
            }
            InitialScreen::Play(options) => {
                LeaderboardId { game: options.rules.game(), mode: options.mode }
            }
            InitialScreen::Replay { replay, .. } => {
                LeaderboardId { game: replay.rules.game(), mode: Mode::Arcade }
            }
        };
        let seed = match &initial_screen {
            InitialScreen::Play(options) => options.seed,
            InitialScreen::Menu(_) | InitialScreen::Replay { .. } => None,
        };
        Self {
            services,
            seed,
            initial_screen: Some(initial_screen),
            menu: MenuScreen::new(selected),
            screen: Screen::Menu,
            metrics: MetricsOverlay::default(),
            is_metrics_toggled: false,
            clip_encoder: None,
            clip_progress: None,
            music: MusicPlayer::default(),
            is_quit_requested: false,
            pointer: None,
            touch_controls: TouchControls::default(),
            translated_events: Vec::with_capacity(64),
        }
    }

    /// Adds "Save the last ten seconds" to the game-over menu.
    pub fn set_clip_encoder(&mut self, clip_encoder: Box<dyn ClipEncoder>) {
        self.clip_encoder = Some(clip_encoder);
    }

    fn open_initial_screen(&mut self, initial_screen: InitialScreen, atlas: &mut Atlas) {
        self.screen = match initial_screen {
            InitialScreen::Menu(_) => Screen::Menu,
            InitialScreen::Play(options) => self.open_play_screen(options, atlas),
            InitialScreen::Replay { replay, ticks } => Screen::Replay(Box::new(
                ReplayScreen::new(replay, &mut self.services, atlas).with_auto_close(ticks),
            )),
        };
    }

    fn open_play_screen(&mut self, options: PlayOptions, atlas: &mut Atlas) -> Screen {
        let can_save_clips = self.clip_encoder.is_some();
        Screen::Play(Box::new(PlayScreen::new(options, can_save_clips, &mut self.services, atlas)))
    }

    /// The session of the active screen, if it has one.
    pub fn session_view(&self) -> Option<&SessionView> {
        match &self.screen {
            Screen::Menu => None,
            Screen::Play(play_screen) => Some(&play_screen.session_view),
            Screen::Replay(replay_screen) => Some(&replay_screen.session_view),
        }
    }

    /// The session that the screen draws, which on the menu is the preview.
    pub fn visible_session_mut(&mut self) -> Option<&mut SessionView> {
        match &mut self.screen {
            Screen::Menu => self.menu.preview_mut(),
            Screen::Play(play_screen) => Some(&mut play_screen.session_view),
            Screen::Replay(replay_screen) => Some(&mut replay_screen.session_view),
        }
    }

    /// Leaves the active screen, saving any run in progress, and plays `replay`.
    pub fn open_replay(&mut self, replay: Replay, atlas: &mut Atlas) {
        self.leave_screen();
        self.apply_transition(Some(ScreenTransition::Replay(Box::new(replay))), atlas);
    }

    fn handle_event(
        &mut self,
        event: &AppEvent,
        frame: &mut FrameContext,
    ) -> Option<ScreenTransition> {
        match (event, self.pointer) {
            (&AppEvent::Pointer(pixel), _) => self.pointer = Some(pixel),
            // A screen that has just opened has not received the pointer position yet.
            (AppEvent::Press(InputAction::Game(Button::Click)), Some(pixel)) => {
                _ = self.handle_event(&AppEvent::Pointer(pixel), frame)
            }
            _ => {}
        }
        let is_capturing_key =
            self.get_settings_page_mut().is_some_and(|page| page.is_capturing_key());
        let services = &mut self.services;
        match (event, &mut self.screen) {
            (AppEvent::Press(InputAction::ToggleFullscreen), _) if !is_capturing_key => {
                services.settings.window.fullscreen.toggle()
            }
            (AppEvent::FullscreenChanged(fullscreen), _) => {
                services.settings.window.fullscreen = *fullscreen
            }
            (AppEvent::Press(InputAction::ToggleMetrics), _) if !is_capturing_key => {
                self.is_metrics_toggled.toggle()
            }
            (AppEvent::FocusClick, _) => {}
            (AppEvent::Raw(raw_event), _)
                if !matches!(raw_event, RawEvent::Press(_) | RawEvent::Release(_)) => {}
            (AppEvent::Notice(notice), _) => services.notify_user(notice),
            (_, Screen::Menu) => return self.menu.handle_event(event, services, frame),
            (_, Screen::Play(play_screen)) => {
                return play_screen.handle_event(event, services, frame);
            }
            (_, Screen::Replay(replay_screen)) => return replay_screen.handle_event(event, frame),
        }
        None
    }

    fn apply_transition(&mut self, transition: Option<ScreenTransition>, atlas: &mut Atlas) {
        let screen = match transition {
            None => return,
            Some(ScreenTransition::Quit) => return self.is_quit_requested = true,
            Some(ScreenTransition::SaveClip(clip)) => {
                if let Some(clip_encoder) = &mut self.clip_encoder {
                    clip_encoder.start_clip(*clip, &self.services.settings);
                }
                return;
            }
            Some(ScreenTransition::Menu) => {
                self.leave_screen();
                Screen::Menu
            }
            Some(ScreenTransition::Play(options)) => {
                self.open_play_screen(PlayOptions { seed: self.seed, ..*options }, atlas)
            }
            Some(ScreenTransition::Replay(replay)) => {
                Screen::Replay(Box::new(ReplayScreen::new(*replay, &mut self.services, atlas)))
            }
        };
        self.screen = screen;
    }

    fn create_touch_layout(&self, pixels: Rect) -> TouchLayout {
        let scheme = match &self.screen {
            Screen::Play(screen) if screen.is_playing() => TouchScheme::for_game(
                screen.session_view.session.rules(),
                screen.session_view.is_stress(),
            ),
            // Menus and the replay viewer have their own buttons.
            _ => TouchScheme::default(),
        };
        TouchLayout { scheme, pixels }
    }

    fn get_settings_page_mut(&mut self) -> Option<&mut SettingsPage> {
        match &mut self.screen {
            Screen::Menu => self.menu.get_settings_page_mut(),
            Screen::Play(play_screen) => play_screen.settings_page.as_mut(),
            Screen::Replay(_) => None,
        }
    }

    fn poll_clips(&mut self) {
        self.clip_progress = None;
        while let Some(status) =
            self.clip_encoder.as_mut().and_then(|encoder| encoder.poll_status())
        {
            match status {
                ClipStatus::Encoding { fraction } => return self.clip_progress = Some(fraction),
                ClipStatus::Saved { location } => {
                    self.services.notify_user(&format!("Saved the clip as {location}"))
                }
                ClipStatus::Failed { reason } => {
                    self.services.notify_user(&format!("The clip is not saved: {reason}"))
                }
            }
        }
    }

    /// Only the menu and the neon look have music. It is quieter while a game waits.
    fn update_music(&mut self, audio: &mut Audio) {
        let track =
            self.session_view().map_or(Some(Track::Menu), |SessionView { session, .. }| {
                session.world().theme().map(|_| Track::Game(session.rules().game()))
            });
        let is_waiting =
            matches!(&self.screen, Screen::Play(play_screen) if !play_screen.is_playing());
        let level =
            self.services.settings.compute_music_level() * if is_waiting { 0.4 } else { 1.0 };
        self.music.update(track, level, audio);
    }

    fn leave_screen(&mut self) {
        match &mut self.screen {
            Screen::Menu => {}
            Screen::Play(play_screen) => play_screen.finish_active_session(&mut self.services),
            Screen::Replay(replay_screen) => {
                replay_screen.finish_active_session(&mut self.services)
            }
        }
    }
}

impl App for Arcade {
    fn update(&mut self, frame: &mut FrameContext) {
        if let Some(initial_screen) = self.initial_screen.take() {
            self.open_initial_screen(initial_screen, frame.atlas);
        }
        let (mut events, layout) =
            (take(&mut self.translated_events), self.create_touch_layout(frame.pixels));
        self.touch_controls.translate_events(frame.events, &layout, &mut events);
        for event in events.drain(..) {
            let transition = self.handle_event(&event, frame);
            self.apply_transition(transition, frame.atlas);
        }
        self.translated_events = events;
        let transition = match &mut self.screen {
            Screen::Menu => {
                self.menu.update(&mut self.services, frame);
                None
            }
            Screen::Play(play_screen) => play_screen.update(&mut self.services, frame),
            Screen::Replay(replay_screen) => replay_screen.update(&mut self.services, frame),
        };
        self.apply_transition(transition, frame.atlas);
        self.poll_clips();
        self.update_music(frame.audio);
        self.services.show_pending_notices();
        self.services.toasts.update(frame.elapsed);
        self.metrics.update(frame.elapsed, frame.metrics);
        if self.is_quit_requested || self.services.results.is_interrupted() {
            frame.commands.push(AppCommand::Quit);
        }
    }

    fn draw(&mut self, scene: &mut Scene) {
        match &self.screen {
            Screen::Menu => self.menu.draw(scene, &self.services),
            Screen::Play(play_screen) => play_screen.draw(scene, &self.services),
            Screen::Replay(replay_screen) => replay_screen.draw(scene, &self.services),
        }
        let world = self.session_view().map(|session_view| session_view.session.world());
        let show_metrics =
            self.session_view().is_some_and(SessionView::is_stress) != self.is_metrics_toggled;
        if show_metrics || world.is_some_and(|world| self.metrics.has_warning(world)) {
            self.metrics.draw(scene, world, &self.services.settings.keys);
        }
        let layout = self.create_touch_layout(scene.pixels());
        self.touch_controls.draw(scene, &layout, &self.services.settings.keys);
        let has_hud = match &self.screen {
            Screen::Menu => false,
            Screen::Play(play_screen) => play_screen.is_playing(),
            Screen::Replay(_) => true,
        };
        scene.with_view(ui::fit_canvas(scene.pixels()), |scene| {
            if let Some(fraction) = self.clip_progress {
                overlays::draw_progress(scene, "Saving", fraction);
            }
            self.services.toasts.draw(scene, has_hud);
        });
    }

    fn preferences(&self) -> Preferences {
        self.services.settings.preferences()
    }

    fn bindings(&self) -> Option<&Bindings> {
        Some(&self.services.settings.keys)
    }

    fn is_idle(&self) -> bool {
        self.services.toasts.is_empty()
            && self.clip_progress.is_none()
            && match &self.screen {
                Screen::Menu => self.menu.is_idle(),
                Screen::Play(play_screen) => play_screen.is_idle(),
                Screen::Replay(replay_screen) => replay_screen.is_idle(),
            }
    }

    fn close(&mut self, _: &mut Atlas, _: &mut Audio) {
        self.leave_screen();
        self.services.results.close(Some(&mut self.services.scores));
        self.services.show_pending_notices();
        self.clip_encoder.iter_mut().for_each(|encoder| encoder.finish_clips());
        self.poll_clips();
    }
}
