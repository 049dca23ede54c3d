use glam::{UVec2, Vec2};

use super::game_run::GameRun;
use super::keyboard::get_key_id;
use super::{Error, RunOptions};
use crate::app::App;
use crate::audio::Audio;
use crate::input::{
    AppEvent, Control, InputAction, InputMapper, KeyCode, KeyStroke, PadEvent, PadSide, RawEvent,
    TouchPhase,
};
use crate::render::{GpuOptions, Offscreen};
use crate::scene::{Atlas, Image, Quad, QuadList};
use crate::sim::{Game, Window};

/// Runs a [`Game`] without a window, through the same input mapping, pause and drawing code.
///
/// The seed is 0, the size is 1280x720 and saved values are in memory, unless options change them.
/// Keys have the US layout. Only [`capture_image`](Self::capture_image) opens a GPU.
///
/// ```
/// use quadcade::prelude::*;
///
/// struct Walker(Vec2);
///
/// impl Game for Walker {
///     fn arena(&self) -> Rect {
///         Rect::sized(vec2(320.0, 180.0))
///     }
///
///     fn update(&mut self, context: &mut Context) {
///         self.0 += context.input.direction();
///     }
/// }
///
/// let mut harness = Harness::new(Walker(Vec2::ZERO))?;
/// harness.press(KeyCode::KeyD).step(60);
/// assert_eq!(harness.game().0, vec2(60.0, 0.0));
/// # Ok::<(), quadcade::Error>(())
/// ```
pub struct Harness<G> {
    run: GameRun<G>,
    atlas: Atlas,
    audio: Audio,
    mapper: InputMapper,
    /// The index is the `KeyStroke::id`.
    seen_keys: Vec<Control>,
    size: UVec2,
    quad_list: QuadList,
    gpu_options: GpuOptions,
    /// The target, and its size.
    offscreen: Option<(Offscreen, UVec2)>,
}

impl<G: Game> Harness<G> {
    /// Loads and starts `game`.
    pub fn new(game: G) -> Result<Self, Error> {
        Self::with_options(RunOptions::default(), game)
    }

    /// As [`new`](Self::new), with the options that the game's window uses.
    pub fn with_options(options: RunOptions, game: G) -> Result<Self, Error> {
        let mut atlas = Atlas::new();
        let (run, window_options) = GameRun::new(options, game, &mut atlas)?;
        let mut harness = Self {
            size: run.app.session.window().size(),
            run,
            atlas,
            audio: Audio::default(),
            mapper: InputMapper::new(window_options.bindings),
            seen_keys: Vec::new(),
            quad_list: QuadList::default(),
            gpu_options: window_options.gpu,
            offscreen: None,
        };
        harness.flush_events();
        harness.run.take_result().map(|()| harness)
    }

    /// Lets `tick_count` ticks pass. As in a window, a paused, idle or finished game is not stepped.
    pub fn step(&mut self, tick_count: u32) -> &mut Self {
        for _ in 0..tick_count {
            self.flush_events();
            if self.run.app.step(&mut self.atlas, &mut self.audio).is_break() {
                break;
            }
        }
        self.flush_events()
    }

    /// Steps until the end of the replay that the options name, or until it diverges. Without a
    /// replay it does nothing.
    pub fn play_to_end(&mut self) -> &mut Self {
        while self.run.app.session.is_playback() && !self.is_finished() && !self.is_paused() {
            self.step(1);
        }
        self
    }

    /// Holds `control` down. A key also presses its position, its character and its `Button`.
    pub fn press(&mut self, control: impl Into<Control>) -> &mut Self {
        self.set_control(control.into(), true)
    }

    /// Undoes [`press`](Self::press) with the same `control`.
    pub fn release(&mut self, control: impl Into<Control>) -> &mut Self {
        self.set_control(control.into(), false)
    }

    /// Presses and releases `control`, before the next step.
    pub fn tap(&mut self, control: impl Into<Control>) -> &mut Self {
        let control = control.into();
        self.press(control).release(control)
    }

    /// Enters `text`, as an input method does: without key presses.
    pub fn type_text(&mut self, text: &str) -> &mut Self {
        self.mapper.handle_text(text);
        self.flush_events()
    }

    /// Moves the pointer to `position`, in arena units.
    pub fn move_pointer(&mut self, position: Vec2) -> &mut Self {
        self.send_event(RawEvent::Point(position))
    }

    /// Turns the wheel by `lines`. Positive y is away from the user.
    pub fn scroll_wheel(&mut self, lines: Vec2) -> &mut Self {
        self.send_event(RawEvent::Wheel(lines))
    }

    /// Moves a stick of the gamepad `pad_index`.
    pub fn move_stick(&mut self, pad_index: u8, side: PadSide, position: Vec2) -> &mut Self {
        self.mapper.handle_pad_event(pad_index, PadEvent::Stick(side, position));
        self.flush_events()
    }

    /// Starts, moves or ends the touch `id` at `position`, in arena units.
    pub fn send_touch(&mut self, id: u64, phase: TouchPhase, position: Vec2) -> &mut Self {
        self.mapper.handle_touch(id, phase, self.run.app.create_window_view().to_pixels(position));
        self.flush_events()
    }

    /// Resizes the window to `size` pixels, with each side clamped to the range 1 to 32,767.
    pub fn resize_window(&mut self, size: UVec2) -> &mut Self {
        self.size = Window::clamp_size(size);
        self.flush_events()
    }

    /// Sends any other `event`. A focus loss and a disconnection release controls and pause.
    pub fn send_event(&mut self, event: RawEvent) -> &mut Self {
        match event {
            RawEvent::Focus(false) => self.mapper.handle_focus_loss(),
            RawEvent::PadConnection(index, false) => {
                self.mapper.handle_pad_event(index, PadEvent::Disconnected)
            }
            RawEvent::Resize(size) => return self.resize_window(size),
            RawEvent::Touch(id, phase, position) => return self.send_touch(id, phase, position),
            event => self.mapper.push_raw_event(event),
        }
        self.flush_events()
    }

    /// Renders the frame that the window would show after the last step, with a `blend` of 1.
    pub fn capture_image(&mut self) -> Result<Image, Error> {
        let (offscreen, _) = match &mut self.offscreen {
            Some(target) if target.1 == self.size => target,
            target => target.insert((Offscreen::new(self.size, &self.gpu_options)?, self.size)),
        };
        offscreen.draw(&self.atlas, |scene| self.run.draw(scene))?;
        Ok(offscreen.image()?)
    }

    /// The quads of that frame, in pixels. It needs no GPU.
    pub fn capture_quads(&mut self) -> &[Quad] {
        self.quad_list.record(self.size, |scene| self.run.draw(scene));
        self.quad_list.quads()
    }

    /// The game.
    pub fn game(&self) -> &G {
        &self.run.app.session.game
    }

    /// The game, to set up a test. A recording does not include changes made through this.
    pub fn game_mut(&mut self) -> &mut G {
        &mut self.run.app.session.game
    }

    /// The window's state, as the game sees it.
    pub fn window(&self) -> &Window {
        self.run.app.session.window()
    }

    /// The audio queue, which keeps every command until it is drained.
    pub fn audio(&mut self) -> &mut Audio {
        &mut self.audio
    }

    /// The number of completed steps.
    pub fn tick(&self) -> u64 {
        self.run.app.session.tick()
    }

    /// Whether the built-in pause is active.
    pub fn is_paused(&self) -> bool {
        self.run.app.is_paused()
    }

    /// Whether the game has quit or failed, or its replay has ended.
    pub fn is_finished(&self) -> bool {
        self.run.app.is_finished()
    }

    /// Calls [`Game::exit`], writes the recording if there is one, and returns the game. The error
    /// is that of [`run`](crate::run), such as a divergence. Dropping a harness does none of this.
    pub fn finish(mut self) -> Result<G, Error> {
        self.run.close(&mut self.atlas, &mut self.audio);
        self.run.take_result().map(|()| self.run.app.session.game)
    }

    fn set_control(&mut self, control: Control, down: bool) -> &mut Self {
        match control {
            Control::Button(button) => {
                let create_event = if down { AppEvent::Press } else { AppEvent::Release };
                self.mapper.pending_events().push(create_event(InputAction::Game(button)));
            }
            Control::Code(code) => {
                let id = get_key_id(&mut self.seen_keys, control);
                self.set_key(KeyStroke { id, code: Some(code), typed: code.to_us_key() }, down);
            }
            Control::Key(key) => {
                let id = get_key_id(&mut self.seen_keys, control);
                self.set_key(
                    KeyStroke { id, code: KeyCode::from_us_key(key), typed: Some(key) },
                    down,
                );
            }
            Control::Mouse(button) => self.mapper.handle_mouse_button(button, down),
            Control::AnyPad(button) => return self.set_control(Control::Pad(0, button), down),
            Control::Pad(index, button) => {
                self.mapper.handle_pad_event(index, PadEvent::Connected);
                self.mapper.handle_pad_event(index, PadEvent::Button { button, down });
            }
        }
        self.flush_events()
    }

    fn set_key(&mut self, stroke: KeyStroke, down: bool) {
        if down {
            self.mapper.handle_key_down(stroke)
        } else {
            self.mapper.handle_key_up(stroke.id)
        }
    }

    fn flush_events(&mut self) -> &mut Self {
        if self.run.app.session.is_playback() {
            self.size = self.window().size();
        }
        let events = self.mapper.pending_events();
        self.run.app.handle_events(events, self.size, &mut self.atlas, &mut self.audio);
        events.clear();
        self.mapper.is_text_input_active = self.run.preferences().text_input.is_some();
        self
    }
}
