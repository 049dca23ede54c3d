use std::mem::replace;

use glam::UVec2;

use super::game_recorder::GameRecorder;
use super::warning::print_warning;
use super::{GameConfig, ReplayMode, SessionError, Sound};
use crate::audio::Audio;
use crate::input::{Input, RawEvent};
use crate::replay::{GameReplay, InputCursor, Verifier};
use crate::scene::Atlas;
use crate::sim::{Context, Event, Game, SeededRng, Window};
use crate::storage::{AssetError, Assets, ReadLog, Storage};

#[derive(Clone, Copy, Debug, PartialEq)]
enum SessionPhase {
    /// `Game::start` has not succeeded yet.
    Starting,
    Running,
    /// Inside `Game::update`. It remains after a panic there.
    Stepping,
    Exited,
}

/// The values that a `Context` borrows, other than the runner's.
struct SessionResources {
    input: Input,
    storage: Storage,
    assets: Assets,
    window: Window,
    rng: SeededRng,
    events: Vec<Event>,
    seed: u64,
    tick: u64,
    is_quit_requested: bool,
}

impl SessionResources {
    fn create_context<'run>(
        &'run mut self,
        atlas: &'run mut Atlas,
        audio: &'run mut Audio,
    ) -> Context<'run> {
        let Self { input, storage, assets, window, rng, events, seed, tick, is_quit_requested } =
            self;
        let (seed, tick) = (*seed, *tick);
        Context {
            input,
            atlas,
            audio,
            storage,
            assets,
            window,
            rng,
            events,
            seed,
            tick,
            is_quit_requested,
        }
    }
}

/// One run of a `Game`, which is live, recorded or played back. It has no clock or device.
pub struct GameSession<G> {
    pub game: G,
    resources: SessionResources,
    phase: SessionPhase,
    /// The events to apply before the next step.
    queued_events: Vec<RawEvent>,
    replay_mode: ReplayMode,
    recorder: Option<GameRecorder>,
    /// Set when the recorder finishes, which is before the run ends if it reaches a limit.
    recording: Option<GameReplay>,
    input_cursor: InputCursor,
    verifier: Option<Verifier>,
    error: Option<SessionError>,
}

impl<G: Game> GameSession<G> {
    pub fn new(game: G, config: GameConfig) -> Self {
        let GameConfig { mut seed, mut window, storage, assets, replay_mode } = config;
        let (mut storage_log, mut asset_log) = (ReadLog::new(false), ReadLog::new(false));
        if let ReplayMode::Play(replay) = &replay_mode {
            (seed, window.size, window.scaling) = (replay.seed, replay.window_size, replay.scaling);
            (window.is_fullscreen, window.has_vsync) = (replay.fullscreen, replay.vsync);
            storage_log = ReadLog::from_entries(replay.saved_values.clone());
            asset_log = ReadLog::from_entries(replay.assets.clone());
        }
        let resources = SessionResources {
            input: Input::default(),
            storage: Storage::with_log(storage, storage_log),
            assets: Assets::new(assets, asset_log),
            window,
            rng: SeededRng::new(seed),
            events: Vec::new(),
            seed,
            tick: 0,
            is_quit_requested: false,
        };
        Self {
            game,
            resources,
            phase: SessionPhase::Starting,
            queued_events: Vec::new(),
            replay_mode,
            recorder: None,
            recording: None,
            input_cursor: InputCursor::default(),
            verifier: None,
            error: None,
        }
    }

    /// Calls `Game::start`, unless it has succeeded or failed. Returns whether it has succeeded.
    pub fn poll_start(&mut self, window_size: UVec2, atlas: &mut Atlas, audio: &mut Audio) -> bool {
        if self.phase == SessionPhase::Starting && self.error.is_none() {
            let is_pending = |error: &AssetError| matches!(error, AssetError::Pending(_));
            match self.start_game(window_size, atlas, audio) {
                Ok(()) => self.phase = SessionPhase::Running,
                Err(SessionError::Asset(error)) if is_pending(&error) => {}
                Err(SessionError::Start(error)) if error.downcast_ref().is_some_and(is_pending) => {
                }
                Err(error) => self.error = Some(error),
            }
        }
        self.has_started()
    }

    fn start_game(
        &mut self,
        window_size: UVec2,
        atlas: &mut Atlas,
        audio: &mut Audio,
    ) -> Result<(), SessionError> {
        let resources = &mut self.resources;
        if let ReplayMode::Play(_) = self.replay_mode {
            resources.assets.verify_recorded_assets().map_err(SessionError::Asset)?;
        } else {
            // Only the attempt that succeeds is recorded.
            let is_recording = matches!(self.replay_mode, ReplayMode::Record);
            resources.storage.log = ReadLog::new(is_recording);
            resources.assets.log = ReadLog::new(is_recording);
            (resources.window.size, resources.rng) = (window_size, SeededRng::new(resources.seed));
        }
        let (initial_window, initial_audio) = (resources.window.clone(), audio.clone());
        if let Err(error) = self.game.start(&mut resources.create_context(atlas, audio)) {
            *audio = initial_audio;
            return Err(SessionError::Start(error));
        }
        // Set before the first hash, so that a panic in it still runs `Game::exit`.
        self.phase = SessionPhase::Running;
        match &self.replay_mode {
            ReplayMode::Off => {}
            ReplayMode::Record => {
                self.recorder = Some(GameRecorder::new(&self.game, resources.seed, initial_window));
            }
            ReplayMode::Play(replay) => {
                let checkpoints = replay.checkpoints.clone();
                self.verifier = Some(Verifier::new(checkpoints, replay.ticks, |hasher| {
                    self.game.hash_state(hasher)
                }));
            }
        }
        self.finish_callback(audio);
        Ok(())
    }

    /// Queues `event` for the next step. Playback ignores it.
    pub fn queue_event(&mut self, event: RawEvent) {
        if !self.is_playback() && event.is_finite() {
            self.queued_events.pop_if(|previous| event.supersedes(previous));
            self.queued_events.push(event);
        }
    }

    /// Advances one tick, unless the run is finished.
    pub fn step(&mut self, atlas: &mut Atlas, audio: &mut Audio) {
        if self.phase != SessionPhase::Running || self.is_finished() {
            return;
        }
        if let ReplayMode::Play(replay) = &self.replay_mode {
            let tick = self.resources.tick as u32;
            self.queued_events.extend(self.input_cursor.take_due_events(&replay.inputs, tick));
        }
        let SessionResources { storage, assets, tick, .. } = &self.resources;
        if let Some(recorder) = &mut self.recorder
            && !recorder.reserve_step(&self.queued_events, storage, assets)
        {
            print_warning(format_args!(
                "the replay is at its size limit, and stops at tick {tick}"
            ));
            self.finish_recording();
        }
        for event in &self.queued_events {
            self.resources.window.apply_event(event);
            self.resources.input.apply_raw(event.clone());
        }
        self.phase = SessionPhase::Stepping;
        self.game.update(&mut self.resources.create_context(atlas, audio));
        self.phase = SessionPhase::Running;
        self.resources.input.end_tick();
        self.resources.tick += 1;
        if let Some(recorder) = &mut self.recorder {
            recorder.record_step(&self.queued_events, &self.game);
        }
        if let Some(verifier) = &mut self.verifier {
            verifier.verify_step(&self.queued_events, |hasher| self.game.hash_state(hasher));
        }
        self.queued_events.clear();
        self.finish_callback(audio);
    }

    /// Finishes the recording, calls `Game::exit` and retries failed saves. Only the first call acts.
    pub fn exit(&mut self, atlas: &mut Atlas, audio: &mut Audio) {
        self.finish_recording();
        let phase = replace(&mut self.phase, SessionPhase::Exited);
        if matches!(phase, SessionPhase::Running | SessionPhase::Stepping) {
            self.game.exit(&mut self.resources.create_context(atlas, audio));
        }
        if let Err((name, cause)) = self.resources.storage.retry_failed_writes() {
            self.error.get_or_insert(SessionError::Save { name, cause });
        }
        self.print_storage_warnings();
    }

    /// Whether the game has quit or failed, or playback has reached the replay's last tick.
    pub fn is_finished(&self) -> bool {
        let is_replay_over = match &self.replay_mode {
            ReplayMode::Play(replay) => self.has_started() && self.tick() >= replay.ticks.into(),
            ReplayMode::Off | ReplayMode::Record => false,
        };
        self.resources.is_quit_requested || self.error.is_some() || is_replay_over
    }

    /// Whether no step is due until the next event.
    pub fn is_idle(&self) -> bool {
        self.has_started()
            && !self.is_playback()
            && self.queued_events.is_empty()
            && self.game.is_idle()
    }

    pub fn has_started(&self) -> bool {
        self.phase != SessionPhase::Starting
    }

    pub fn is_playback(&self) -> bool {
        matches!(self.replay_mode, ReplayMode::Play(_))
    }

    pub fn tick(&self) -> u64 {
        self.resources.tick
    }

    pub fn window(&self) -> &Window {
        &self.resources.window
    }

    /// Whether the window is fullscreen, including the changes that no step has seen yet.
    pub fn is_fullscreen(&self) -> bool {
        let queued = self.queued_events.iter().rev().find_map(|event| match *event {
            RawEvent::Fullscreen(is_fullscreen) => Some(is_fullscreen),
            _ => None,
        });
        queued.unwrap_or(self.window().is_fullscreen)
    }

    pub fn take_recording(&mut self) -> Option<GameReplay> {
        self.recording.take()
    }

    pub fn take_error(&mut self) -> Option<SessionError> {
        self.error.take()
    }

    /// Handles the results of `Game::start` or `Game::update`.
    fn finish_callback(&mut self, audio: &mut Audio) {
        for event in self.resources.events.drain(..) {
            audio.push_command(Sound::Event(event.kind).to_command());
        }
        self.print_storage_warnings();
        let divergence = self
            .verifier
            .as_ref()
            .and_then(|verifier| verifier.find_divergence(self.is_finished()));
        self.error = divergence.map(SessionError::Divergence);
    }

    fn print_storage_warnings(&mut self) {
        self.resources.storage.take_warnings().into_iter().for_each(print_warning);
    }

    fn finish_recording(&mut self) {
        let Some(recorder) = self.recorder.take() else { return };
        let panic_inputs =
            (self.phase == SessionPhase::Stepping).then_some(&self.queued_events[..]);
        let SessionResources { storage, assets, .. } = &mut self.resources;
        self.recording = Some(recorder.finish(&self.game, panic_inputs, storage, assets));
    }
}
