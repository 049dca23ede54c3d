use std::mem::replace;
use std::ops::ControlFlow;

use glam::UVec2;

use super::{App, AppCommand, FrameContext, GameSession, Preferences, Shortcuts};
use crate::audio::{Audio, AudioCommand};
use crate::input::{AppEvent, Button, Control, InputAction, Key, KeyCode, MouseButton, RawEvent};
use crate::scene::{Atlas, Color, Rect, Scene, TextStyle, View};
use crate::sim::{Cursor, FixedTimestep, Frame, Game};

const FULLSCREEN_CONTROLS: [Control; 2] =
    [Control::Code(KeyCode::F11), Control::Key(Key::Function(11))];

/// Adapts a `GameSession` to `App`, adding the fixed timestep, scaling, pause, fullscreen and quit.
pub struct GameApp<G> {
    pub session: GameSession<G>,
    shortcuts: Shortcuts,
    timestep: FixedTimestep,
    /// `window_size` is the actual size, which playback does not give to the game.
    frame: Frame,
    is_paused: bool,
    /// Whether the game's own `Audio::pause_all` is in effect, which resuming must not undo.
    has_game_paused_audio: bool,
    is_quit_requested: bool,
    /// The window's state during playback, when the session's is the recorded one.
    is_playback_fullscreen: bool,
}

impl<G: Game> GameApp<G> {
    pub fn new(session: GameSession<G>, shortcuts: Shortcuts) -> Self {
        Self {
            // The game receives no live input during playback, so it needs none of these keys.
            shortcuts: if session.is_playback() { Shortcuts::default() } else { shortcuts },
            timestep: FixedTimestep::default(),
            frame: Frame::new(session.window().size()),
            is_paused: false,
            has_game_paused_audio: false,
            is_quit_requested: false,
            is_playback_fullscreen: false,
            session,
        }
    }

    /// Starts the game if it has not started, and queues the input in `events` for its next step.
    pub fn handle_events(
        &mut self,
        events: &[AppEvent],
        size: UVec2,
        atlas: &mut Atlas,
        audio: &mut Audio,
    ) {
        // A minimized window has no area.
        let size = if size.min_element() > 0 { size } else { self.frame.window_size };
        if replace(&mut self.frame.window_size, size) != size && self.session.has_started() {
            self.session.queue_event(RawEvent::Resize(size));
        }
        self.session.poll_start(size, atlas, audio);
        let view = self.create_window_view();
        for event in events {
            let was_paused = self.is_paused;
            self.handle_event(event, view);
            match (was_paused, self.is_paused, self.has_game_paused_audio) {
                (false, true, false) => audio.pause_all(),
                (true, false, false) => audio.resume_all(),
                _ => {}
            }
        }
    }

    /// Advances one tick, unless the game is paused, idle or finished.
    pub fn step(&mut self, atlas: &mut Atlas, audio: &mut Audio) -> ControlFlow<()> {
        if self.is_idle() || self.is_finished() {
            return ControlFlow::Break(());
        }
        let first_index = audio.commands().len();
        self.session.step(atlas, audio);
        for command in audio.commands().iter().skip(first_index) {
            match command {
                AudioCommand::PauseAll => self.has_game_paused_audio = true,
                AudioCommand::ResumeAll | AudioCommand::StopAll => {
                    self.has_game_paused_audio = false
                }
                _ => {}
            }
        }
        ControlFlow::Continue(())
    }

    pub fn is_finished(&self) -> bool {
        self.is_quit_requested || self.session.is_finished()
    }

    pub fn is_paused(&self) -> bool {
        self.is_paused
    }

    /// The view at the window's actual size, as of the last `handle_events`.
    pub fn create_window_view(&self) -> View {
        self.create_view(Rect::sized(self.frame.window_size.as_vec2()))
    }

    fn create_view(&self, pixels: Rect) -> View {
        self.session.window().scaling.create_view(self.session.game.arena(), pixels)
    }

    fn handle_event(&mut self, event: &AppEvent, view: View) {
        use AppEvent::{Press, Raw};
        use InputAction::{Back, Pause, ToggleFullscreen};
        match *event {
            // The game does not receive the click that resumes it.
            Raw(RawEvent::Press(Control::Mouse(MouseButton::Left))) if self.is_paused => {}
            // Nor the fullscreen key, which it could otherwise bind to an action.
            Raw(
                RawEvent::Press(control) | RawEvent::Repeat(control) | RawEvent::Release(control),
            ) if self.shortcuts.fullscreen_key && FULLSCREEN_CONTROLS.contains(&control) => {}
            Press(Pause | InputAction::Game(Button::Click)) | AppEvent::FocusClick
                if self.is_paused =>
            {
                self.is_paused = false;
                self.session.queue_event(RawEvent::Resume);
            }
            Press(Pause) => self.is_paused = self.shortcuts.pause_key,
            Press(Back) => self.is_quit_requested |= self.shortcuts.quit_key,
            Press(ToggleFullscreen) if self.shortcuts.fullscreen_key => {
                self.set_fullscreen(!self.preferences().fullscreen);
            }
            AppEvent::FullscreenChanged(is_fullscreen) => self.set_fullscreen(is_fullscreen),
            AppEvent::FocusLost | AppEvent::DeviceReset => {
                // An idle game does not advance without the player.
                let is_advancing = !self.session.is_playback() && !self.session.game.is_idle();
                self.is_paused |= self.shortcuts.pause_on_focus_loss && is_advancing;
            }
            Raw(RawEvent::Touch(id, phase, pixel)) => {
                self.session.queue_event(RawEvent::Touch(id, phase, view.to_units(pixel)));
            }
            Raw(ref event) => self.session.queue_event(event.clone()),
            _ => {
                if let Some(event) = event.to_input_event(|pixel| view.to_units(pixel)) {
                    self.session.queue_event(event.into());
                }
            }
        }
    }

    fn set_fullscreen(&mut self, is_fullscreen: bool) {
        self.is_playback_fullscreen = is_fullscreen;
        self.session.queue_event(RawEvent::Fullscreen(is_fullscreen));
    }
}

impl<G: Game> App for GameApp<G> {
    fn update(&mut self, frame: &mut FrameContext) {
        let was_idle = self.is_idle();
        self.handle_events(frame.events, frame.pixels.size().as_uvec2(), frame.atlas, frame.audio);
        let mut timestep = self.timestep;
        if was_idle {
            // No time elapses while idle, so no tick is due for the event that ended it.
            timestep = FixedTimestep::default();
            _ = self.step(frame.atlas, frame.audio);
        } else {
            timestep
                .run_due_ticks(frame.elapsed, frame.clock, || self.step(frame.atlas, frame.audio));
        }
        self.timestep = timestep;
        self.frame.blend = if self.is_idle() { 1.0 } else { timestep.interpolation_factor() };
        (self.frame.frame_time, self.frame.metrics) = (frame.elapsed, frame.metrics);
        if self.is_finished() {
            frame.commands.push(AppCommand::Quit);
        }
    }

    fn draw(&mut self, scene: &mut Scene) {
        if !self.session.has_started() {
            return;
        }
        let view = self.create_view(scene.pixels());
        scene.with_view(view, |scene| self.session.game.draw_frame(scene, &self.frame));
        scene.with_view(view, |scene| scene.letterbox(Color::hex(0x0B0D17)));
        if self.is_paused {
            let has_pause_key = self.shortcuts.pause_key;
            let hint = if has_pause_key { "P or a click resumes" } else { "A click resumes" };
            scene.fill(scene.pixels(), Color::BLACK.alpha(0.5));
            scene.text(
                scene.pixels().center(),
                format_args!("PAUSED\n{hint}"),
                TextStyle::centered().size(24.0),
            );
        }
    }

    fn preferences(&self) -> Preferences {
        if self.session.is_playback() {
            return Preferences {
                fullscreen: self.is_playback_fullscreen,
                ..Preferences::default()
            };
        }
        let window = self.session.window();
        let view = self.create_window_view();
        Preferences {
            fullscreen: self.session.is_fullscreen(),
            vsync: window.has_vsync,
            cursor: if self.is_paused { Cursor::Visible } else { window.cursor },
            text_input: window
                .text_field
                .filter(|_| !self.is_paused)
                .map(|field| view.rect_to_pixels(field)),
            ..Preferences::default()
        }
    }

    fn is_idle(&self) -> bool {
        self.is_paused || self.session.is_idle()
    }

    fn close(&mut self, atlas: &mut Atlas, audio: &mut Audio) {
        self.session.exit(atlas, audio);
    }
}
