use std::rc::Rc;

use strum::VariantArray;

use super::{Replay, compute_summary_hash};
use crate::games::{ArcadeGame, AutopilotInput, Rules};
use crate::host::{InputCursor, MAX_POINTER, Recorder, Recording, Verifier};
use crate::{Atlas, AtlasError, Button, Divergence, Event, Input, InputEvent, Vec2};

/// The source of a run's input.
#[derive(Clone, Debug)]
pub enum InputSource {
    Player,
    Autopilot,
    Replay(Rc<Replay>),
}

/// A world and its held input between two steps.
#[derive(Clone)]
pub(super) struct WorldState {
    world: Box<dyn ArcadeGame>,
    input: Input,
}

impl WorldState {
    pub(super) fn get_tick(&self) -> u32 {
        self.world.status().tick
    }
}

/// A world and the input that drives it.
#[derive(Clone)]
pub struct Session {
    rules: Rules,
    seed: u64,
    input_source: InputSource,
    world: Box<dyn ArcadeGame>,
    input: Input,
    /// The events to apply before the next step.
    queued_inputs: Vec<InputEvent>,
    last_autopilot_input: AutopilotInput,
    input_cursor: InputCursor,
    /// `Some` if the input source is a replay.
    verifier: Option<Verifier>,
    events: Vec<Event>,
    recorder: Option<Recorder>,
    /// Set when the recorder finishes, which is before the run ends if it reaches a limit.
    finished_recording: Option<Replay>,
}

impl Session {
    pub fn new(rules: Rules, seed: u64, input_source: InputSource) -> Self {
        let world = rules.create_world(seed);
        let verifier = match &input_source {
            InputSource::Replay(replay) => {
                Some(Verifier::new(replay.checkpoints.clone(), replay.ticks, |hasher| {
                    world.write_state(hasher)
                }))
            }
            InputSource::Player | InputSource::Autopilot => None,
        };
        Self {
            world,
            input: Input::default(),
            queued_inputs: Vec::new(),
            last_autopilot_input: AutopilotInput::default(),
            input_cursor: InputCursor::default(),
            verifier,
            events: Vec::new(),
            recorder: None,
            finished_recording: None,
            rules,
            seed,
            input_source,
        }
    }

    pub fn from_replay(replay: Rc<Replay>) -> Self {
        Self::new(replay.rules.clone(), replay.seed, InputSource::Replay(replay))
    }

    /// A new session of the same run, at tick 0.
    pub fn rewound(&self) -> Self {
        Self::new(self.rules.clone(), self.seed, self.input_source.clone())
    }

    pub(super) fn clone_state(&self) -> WorldState {
        WorldState { world: self.world.clone(), input: self.input.clone() }
    }

    /// Continues from `state`. The session's replay must have no earlier inputs, and no
    /// checkpoints.
    pub(super) fn with_state(self, WorldState { world, input }: WorldState) -> Self {
        Self { world, input, ..self }
    }

    /// The approximate heap size in bytes of a clone that is not recording.
    pub fn estimate_clone_size(&self) -> usize {
        self.world.estimate_clone_size()
            + self.replay().map_or(0, |replay| size_of_val(&*replay.checkpoints))
    }

    /// The player's inputs for the next step.
    pub(super) fn queued_inputs(&self) -> &[InputEvent] {
        &self.queued_inputs
    }

    /// Starts a recording. Call before the first step.
    pub fn start_recording(&mut self) {
        self.recorder = Some(Recorder::new(|hasher| self.world.write_state(hasher)));
    }

    pub fn load(&mut self, atlas: &mut Atlas) -> Result<(), AtlasError> {
        self.world.load(atlas)
    }

    /// Queues the user's input. With an autopilot, only the spawn rate keys are accepted.
    pub fn queue_input(&mut self, event: InputEvent) {
        use InputEvent::{Press, Release};
        let is_rate_key = matches!(
            event,
            Press(Button::More | Button::Fewer) | Release(Button::More | Button::Fewer)
        );
        match self.input_source {
            InputSource::Player => self.push_input(event),
            InputSource::Autopilot if is_rate_key => self.push_input(event),
            InputSource::Autopilot | InputSource::Replay(_) => {}
        }
    }

    /// Advances one tick, unless the run is finished.
    pub fn step(&mut self) {
        self.events.clear();
        if self.is_finished() {
            return;
        }
        let tick = self.tick();
        match &self.input_source {
            InputSource::Player => {}
            InputSource::Autopilot => {
                self.queue_autopilot_input(self.world.compute_autopilot_input())
            }
            InputSource::Replay(replay) => {
                self.queued_inputs.extend(self.input_cursor.take_due_events(&replay.inputs, tick));
            }
        }
        if self
            .recorder
            .as_ref()
            .is_some_and(|recorder| !recorder.can_record_step(&self.queued_inputs))
        {
            self.finish_recording();
        }
        self.queued_inputs.iter().for_each(|&event| self.input.apply(event));
        self.world.step(&self.input, &mut self.events);
        self.input.end_tick();
        if let Some(recorder) = &mut self.recorder {
            recorder.record_step(&self.queued_inputs, |hasher| self.world.write_state(hasher));
        }
        if let Some(verifier) = &mut self.verifier {
            verifier.verify_step(&self.queued_inputs, |hasher| self.world.write_state(hasher));
        }
        self.queued_inputs.clear();
    }

    fn queue_autopilot_input(&mut self, autopilot_input: AutopilotInput) {
        let last = std::mem::replace(&mut self.last_autopilot_input, autopilot_input);
        for &button in Button::VARIANTS {
            match (last.buttons.contains(button), autopilot_input.buttons.contains(button)) {
                (false, true) => self.push_input(InputEvent::Press(button)),
                (true, false) => self.push_input(InputEvent::Release(button)),
                _ => {}
            }
        }
        if let Some(pointer) =
            autopilot_input.pointer.filter(|_| autopilot_input.pointer != last.pointer)
        {
            self.push_input(InputEvent::Point(pointer));
        }
    }

    fn push_input(&mut self, event: InputEvent) {
        let InputEvent::Point(point) = event else { return self.queued_inputs.push(event) };
        // Rounded before use, so that the short decimal in the file replays exactly.
        let limit = Vec2::splat(MAX_POINTER as f32);
        let point = (point.clamp(-limit, limit) * 10.0).round() / 10.0;
        self.queued_inputs.retain(|queued| !matches!(queued, InputEvent::Point(_)));
        self.queued_inputs.push(InputEvent::Point(point));
    }

    /// Finishes and returns the recording. It is truncated if the run exceeded a replay's limits.
    pub fn take_recording(&mut self) -> Option<Replay> {
        self.finish_recording();
        self.finished_recording.take()
    }

    fn finish_recording(&mut self) {
        let Some(recorder) = self.recorder.take() else { return };
        let Recording { tick_count, inputs, checkpoints } =
            recorder.finish(|hasher| self.world.write_state(hasher));
        self.finished_recording = Some(Replay {
            rules: self.rules.clone(),
            seed: self.seed,
            ticks: tick_count,
            inputs,
            checkpoints,
            hash: Some(compute_summary_hash(&*self.world)),
        });
    }

    /// Returns a warning if `recording` has fewer ticks than this run.
    pub fn get_truncation_warning(&self, recording: &Replay) -> Option<String> {
        let ticks = recording.ticks;
        (ticks < self.tick())
            .then(|| format!("The replay is at its size limit, and stops at tick {ticks}"))
    }

    /// Whether the game has ended, or playback has reached the replay's last tick.
    pub fn is_finished(&self) -> bool {
        let last_tick = self.replay().map_or(u32::MAX, |replay| replay.ticks);
        self.world.status().is_over() || self.tick() >= last_tick
    }

    /// Returns an error message if playback so far differs from the replay's recorded hashes.
    pub fn get_divergence_error(&self) -> Option<String> {
        let divergence = self.verifier.as_ref()?.find_divergence(self.is_finished());
        let message = match (divergence, self.find_final_hash_mismatch()) {
            (None, None) => return None,
            (None, Some(mismatch)) => format!("the replay {mismatch}"),
            (Some(divergence), None) => divergence.to_string(),
            (Some(divergence), Some(mismatch)) => format!("{divergence}, and {mismatch}"),
        };
        let cause = match divergence {
            Some(Divergence::InitialState) => "seed or rules",
            Some(Divergence::TickCount { .. }) => "ticks or checkpoints",
            Some(_) => "inputs or rules",
            None => "seed, rules, inputs or hash",
        };
        Some(format!("{message}: its {cause} were edited or damaged"))
    }

    /// Compares the summary hash, which is the only hash in a version 1 replay.
    fn find_final_hash_mismatch(&self) -> Option<String> {
        let expected = self.replay().filter(|_| self.is_finished())?.hash?;
        let actual = compute_summary_hash(&*self.world);
        (actual != expected).then(|| format!("ended on hash {actual}, not the recorded {expected}"))
    }

    pub fn replay(&self) -> Option<&Replay> {
        match &self.input_source {
            InputSource::Replay(replay) => Some(replay),
            InputSource::Player | InputSource::Autopilot => None,
        }
    }

    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    pub fn seed(&self) -> u64 {
        self.seed
    }

    pub fn tick(&self) -> u32 {
        self.world.status().tick
    }

    pub fn world(&self) -> &dyn ArcadeGame {
        &*self.world
    }

    /// The events of the last step.
    pub fn events(&self) -> &[Event] {
        &self.events
    }
}
