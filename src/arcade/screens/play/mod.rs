//! The screen for playing a game: title card, session, pause and game over.

mod draw;
mod held_input;
mod input;
mod menus;

use std::ops::ControlFlow;
use std::time::Duration;

use super::menu::SettingsPage;
use crate::arcade::screens::ScreenTransition;
use crate::arcade::session::{ClipBuffer, PlayOptions, SessionView};
use crate::arcade::ui::List;
use crate::arcade::{Services, SessionKind};
use crate::games::LeaderboardId;
use crate::host::{FixedTimestep, FrameContext, run_ticks};
use crate::{Atlas, Button, InputEvent, Vec2};
use held_input::HeldInput;
use menus::Command;

/// Restart input is ignored for this long, since it was probably meant for the finished run.
const RESTART_INPUT_DELAY: Duration = Duration::from_millis(300);
/// Single steps give unlimited reaction time, but a few are accidental: Space also confirms in
/// menus.
const MAX_RANKED_STEPS: u32 = 3;
const AUTOPILOT_RESTART_DELAY: Duration = Duration::from_secs(3);
/// A longer frame pauses an interactive run, since the player could not react during it.
const STALL_THRESHOLD: Duration = Duration::from_millis(500);
/// The game grows from the title card's stage to the whole window in this time.
const ZOOM_DURATION: Duration = Duration::from_millis(250);

#[derive(Clone, Copy, Debug, PartialEq)]
enum PlayState {
    Title,
    Running,
    /// With the pause menu, or the settings page that it opened.
    Paused,
    /// Paused without a menu, so that single steps are visible and the directions reach the game.
    Stepping,
    Countdown {
        seconds_left: f32,
    },
    GameOver {
        elapsed: Duration,
        rank: Option<usize>,
    },
}

pub struct PlayScreen {
    pub session_view: SessionView,
    options: PlayOptions,
    /// `None` if the current session is unranked.
    leaderboard: Option<LeaderboardId>,
    is_restart: bool,
    /// Whether a stall caused the pause. The player is then still pressing keys for the game.
    is_stalled: bool,
    /// The single steps of the current session.
    step_count: u32,
    state: PlayState,
    timestep: FixedTimestep,
    held_input: HeldInput,
    /// The menu of the current state.
    list: List,
    pub settings_page: Option<SettingsPage>,
    /// `None` if no clip can be saved.
    clip_buffer: Option<ClipBuffer>,
    pointer_pixel: Vec2,
    remaining_zoom_time: Duration,
    remaining_pause_button_time: Duration,
}

impl PlayScreen {
    pub fn new(
        options: PlayOptions,
        can_save_clips: bool,
        services: &mut Services,
        atlas: &mut Atlas,
    ) -> Self {
        let mut screen = Self {
            session_view: SessionView::new(options.create_session(), atlas),
            leaderboard: options.leaderboard(),
            is_restart: false,
            is_stalled: false,
            step_count: 0,
            state: PlayState::Title,
            timestep: FixedTimestep::default(),
            held_input: HeldInput::default(),
            list: List::new(0),
            settings_page: None,
            clip_buffer: (can_save_clips && options.is_interactive()).then(ClipBuffer::default),
            pointer_pixel: Vec2::ZERO,
            remaining_zoom_time: if options.is_interactive() {
                ZOOM_DURATION
            } else {
                Duration::ZERO
            },
            remaining_pause_button_time: Duration::ZERO,
            options,
        };
        if !screen.options.is_interactive() {
            screen.start_session(services);
        }
        screen
    }

    /// Whether input goes to the game, rather than to a menu.
    pub fn is_playing(&self) -> bool {
        matches!(self.state, PlayState::Running | PlayState::Stepping | PlayState::Countdown { .. })
    }

    fn run_command(
        &mut self,
        command: Command,
        services: &mut Services,
        frame: &mut FrameContext,
    ) -> Option<ScreenTransition> {
        match command {
            Command::Start => self.start_session(services),
            Command::Resume => {
                self.held_input.forward_changes(&mut self.session_view.session);
                self.state = PlayState::Countdown {
                    seconds_left: self.session_view.session.world().countdown_seconds(),
                };
            }
            Command::Restart | Command::PlayAgain => {
                self.finish_active_session(services);
                self.restart_session(services, frame.atlas);
            }
            Command::Settings => self.settings_page = Some(SettingsPage::new()),
            Command::Step => {
                (self.state, self.step_count) = (PlayState::Stepping, self.step_count + 1);
                self.leaderboard.take_if(|_| self.step_count > MAX_RANKED_STEPS);
                self.held_input.track_event(InputEvent::Release(Button::Action));
                self.held_input.forward_changes(&mut self.session_view.session);
                let tick_count = self.session_view.session.world().ticks_to_next_move();
                run_ticks(tick_count, frame.clock, || self.step(services, frame));
            }
            Command::SaveClip => {
                let clip = self.clip_buffer.as_ref()?.create_clip(&self.session_view.session)?;
                self.list.cursor = Some(0);
                return Some(ScreenTransition::SaveClip(Box::new(clip)));
            }
            Command::Leave if self.options.ticks.is_some() => return Some(ScreenTransition::Quit),
            Command::Leave => return Some(ScreenTransition::Menu),
        }
        None
    }

    fn pause_game(&mut self) {
        (self.state, self.list, self.is_stalled) = (PlayState::Paused, List::default(), false);
    }

    pub fn update(
        &mut self,
        services: &mut Services,
        frame: &mut FrameContext,
    ) -> Option<ScreenTransition> {
        self.settings_page.iter_mut().for_each(|page| page.update(services));
        self.remaining_pause_button_time =
            self.remaining_pause_button_time.saturating_sub(frame.elapsed);
        self.remaining_zoom_time = match self.state {
            PlayState::Title => ZOOM_DURATION,
            PlayState::Running | PlayState::Countdown { .. } => {
                self.remaining_zoom_time.saturating_sub(frame.elapsed)
            }
            _ => Duration::ZERO,
        };
        match &mut self.state {
            PlayState::Title | PlayState::Paused | PlayState::Stepping => {}
            PlayState::Running | PlayState::Countdown { .. }
                if frame.elapsed > STALL_THRESHOLD && self.options.is_interactive() =>
            {
                self.pause_game();
                (self.list, self.is_stalled) = (List::new(0), true);
            }
            PlayState::Countdown { seconds_left } => {
                *seconds_left -= frame.elapsed.as_secs_f32();
                if *seconds_left <= 0.0 {
                    // One tick runs now, so that interpolation continues from the displayed state.
                    (self.state, self.timestep) = (PlayState::Running, FixedTimestep::default());
                    _ = self.step(services, frame);
                }
            }
            PlayState::Running => {
                let mut timestep = self.timestep;
                timestep.run_due_ticks(frame.elapsed, frame.clock, || self.step(services, frame));
                self.timestep = timestep;
            }
            PlayState::GameOver { elapsed, .. } => {
                *elapsed += frame.elapsed;
                let is_restart_due = *elapsed >= AUTOPILOT_RESTART_DELAY;
                self.timestep.run_due_ticks(frame.elapsed, frame.clock, || {
                    self.session_view.step();
                    ControlFlow::Continue(())
                });
                if is_restart_due && self.options.autopilot {
                    self.restart_session(services, frame.atlas);
                }
            }
        }
        self.is_quit_due().then_some(ScreenTransition::Quit)
    }

    /// Finishes a session that is in progress, so that it is reported and saved.
    pub fn finish_active_session(&mut self, services: &mut Services) {
        if !matches!(self.state, PlayState::Title | PlayState::GameOver { .. }) {
            self.finish_session(services);
        }
    }

    pub fn is_idle(&self) -> bool {
        match self.state {
            PlayState::Title | PlayState::Paused | PlayState::Stepping => true,
            PlayState::Running | PlayState::Countdown { .. } => false,
            PlayState::GameOver { elapsed, .. } => {
                elapsed >= RESTART_INPUT_DELAY
                    && self.session_view.is_idle()
                    && !self.options.autopilot
            }
        }
    }

    fn start_session(&mut self, services: &mut Services) {
        let session = &mut self.session_view.session;
        if self.options.is_player_run() || services.results.is_recording() {
            session.start_recording();
        }
        self.held_input.start_session(session);
        self.clip_buffer.iter_mut().for_each(ClipBuffer::clear);
        services.results.reporter.begin_run(session);
        let seconds_left = session.world().countdown_seconds();
        let has_countdown = seconds_left > 0.0 && self.options.is_interactive();
        self.state =
            if has_countdown { PlayState::Countdown { seconds_left } } else { PlayState::Running };
        self.timestep = FixedTimestep::default();
    }

    fn restart_session(&mut self, services: &mut Services, atlas: &mut Atlas) {
        self.session_view = SessionView::new(self.options.create_session(), atlas);
        (self.leaderboard, self.is_restart, self.step_count) =
            (self.options.leaderboard(), true, 0);
        self.start_session(services);
    }

    fn is_at_tick_limit(&self) -> bool {
        self.options.ticks.is_some_and(|limit| self.session_view.session.tick() >= limit)
    }

    /// With a tick limit, the application quits at that tick or when the game ends.
    fn is_quit_due(&self) -> bool {
        self.is_at_tick_limit()
            || (self.options.ticks.is_some() && self.session_view.session.is_finished())
    }

    fn step(&mut self, services: &mut Services, frame: &mut FrameContext) -> ControlFlow<()> {
        if self.is_at_tick_limit() {
            return ControlFlow::Break(());
        }
        if let Some(clip_buffer) = &mut self.clip_buffer {
            clip_buffer.record_tick(&self.session_view.session);
        }
        self.session_view.step();
        self.session_view.play_sounds(frame.audio);
        services.results.reporter.trace_tick(&self.session_view.session);
        if !self.session_view.session.is_finished() {
            return ControlFlow::Continue(());
        }
        let rank = self.finish_session(services);
        (self.state, self.list) =
            (PlayState::GameOver { elapsed: Duration::ZERO, rank }, List::new(0));
        ControlFlow::Break(())
    }

    /// Reports and saves the session, and returns its leaderboard rank.
    fn finish_session(&mut self, services: &mut Services) -> Option<usize> {
        let ended_by_user = !self.is_quit_due();
        let Self { leaderboard, is_restart, .. } = *self;
        let kind = if self.options.is_player_run() {
            SessionKind::Player { scores: &mut services.scores, leaderboard, is_restart }
        } else {
            SessionKind::Unattended
        };
        services.results.finish_session(&mut self.session_view.session, kind, ended_by_user)
    }
}
