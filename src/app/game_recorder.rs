use std::panic::{self, AssertUnwindSafe};

use crate::input::RawEvent;
use crate::replay::{GameReplay, Recorder};
use crate::sim::{Game, StateHasher, Window};
use crate::storage::{Assets, Storage};

/// Leaves room in a 64 MiB file for the checkpoints, and for the reads of the last step.
const MAX_ENCODED_SIZE: usize = 48 << 20;
/// The brackets, commas and tick around an event.
const INPUT_FRAMING_SIZE: usize = 11;

/// Builds the `GameReplay` of a session.
pub(super) struct GameRecorder {
    recorder: Recorder<RawEvent>,
    seed: u64,
    initial_window: Window,
    encoded_input_size: usize,
}

impl GameRecorder {
    pub(super) fn new(game: &impl Game, seed: u64, initial_window: Window) -> Self {
        let recorder = Recorder::new(|hasher| game.hash_state(hasher));
        Self { recorder, seed, initial_window, encoded_input_size: 0 }
    }

    /// Counts the size of the next step's `inputs`, and returns whether the file can hold them.
    pub(super) fn reserve_step(
        &mut self,
        inputs: &[RawEvent],
        storage: &Storage,
        assets: &Assets,
    ) -> bool {
        let get_size =
            |event| serde_json::to_vec(event).map_or(0, |json| json.len() + INPUT_FRAMING_SIZE);
        self.encoded_input_size += inputs.iter().map(get_size).sum::<usize>();
        let size = self.encoded_input_size + storage.log.encoded_size() + assets.log.encoded_size();
        size <= MAX_ENCODED_SIZE && self.recorder.can_record_step(inputs)
    }

    pub(super) fn record_step(&mut self, inputs: &[RawEvent], game: &impl Game) {
        self.recorder.record_step(inputs, |hasher| game.hash_state(hasher));
    }

    /// `panic_inputs` are those of a step that panicked. That step is included, so that playback
    /// reproduces the panic. Such a replay has no checkpoints, since the final state is undefined.
    pub(super) fn finish(
        mut self,
        game: &impl Game,
        panic_inputs: Option<&[RawEvent]>,
        storage: &mut Storage,
        assets: &mut Assets,
    ) -> GameReplay {
        // After a panic in `draw`, the default `hash_state` panics too.
        let compute_hash = AssertUnwindSafe(|| game.hash_state(&mut StateHasher::new()));
        let is_hashable = panic_inputs.is_none() && panic::catch_unwind(compute_hash).is_ok();
        if let Some(inputs) = panic_inputs {
            self.recorder.record_step(inputs, |_| {});
        }
        let recording = self.recorder.finish(|hasher| {
            if is_hashable {
                game.hash_state(hasher);
            }
        });
        GameReplay {
            version: GameReplay::VERSION,
            seed: self.seed,
            ticks: recording.tick_count,
            window_size: self.initial_window.size(),
            scaling: self.initial_window.scaling,
            fullscreen: self.initial_window.is_fullscreen,
            vsync: self.initial_window.has_vsync,
            saved_values: storage.log.finish_recording(),
            assets: assets.log.finish_recording(),
            inputs: recording.inputs,
            checkpoints: if is_hashable { recording.checkpoints } else { Vec::new() },
        }
    }
}
