//! Executes commands and sums the voices.

use super::limiter::Limiter;
use super::ramp::{Ramp, interpolate_in_block};
use super::voice::{VOLUME_RANGE, Voice};
use super::voice_allocator::{MAX_BUILT_IN_COUNT, allocate_voice, can_play_built_in};
use super::{
    AudioCommand, AudioSource, BLOCK_FRAMES, Block, VoiceId, VoiceOptions, clamp_or,
    compute_block_seconds,
};

const MAX_RENDER_SECONDS: f32 = 3600.0;

/// Renders [`AudioCommand`]s to stereo samples in the range -1 to 1. The sound device plays the
/// output of this same mixer.
///
/// Time advances only by rendering, and the samples do not depend on the sizes of the buffers.
///
/// ```
/// use quadcade::{Audio, Mixer, SynthPatch, VoiceOptions, Waveform};
///
/// let beep = SynthPatch::melody(Waveform::Sine, 0.5, &[440.0], 0.1).to_clip();
/// let mut audio = Audio::default();
/// audio.play_with(&beep, VoiceOptions::default().pan(-1.0));
///
/// let mut mixer = Mixer::new(48_000);
/// mixer.apply_commands(audio.drain_commands());
/// let frames = mixer.render_seconds(0.1);
/// assert!(frames.iter().any(|[left, _]| *left > 0.5));
/// assert!(frames.iter().all(|[_, right]| *right == 0.0));
/// ```
pub struct Mixer {
    sample_rate: u32,
    /// Oldest first.
    voices: Vec<Voice>,
    master_volume: Ramp,
    output_volume: Ramp,
    limiter: Limiter,
    /// The limiter's lookahead. `None` until the first block is rendered.
    next_block: Option<Block>,
    output_block: Block,
    /// The index in `output_block` of the next frame to return.
    output_index: usize,
}

impl Mixer {
    /// A silent mixer. `sample_rate` is clamped to the range 8,000 to 768,000 Hz.
    pub fn new(sample_rate: u32) -> Self {
        let mut mixer = Self {
            sample_rate,
            voices: Vec::new(),
            master_volume: Ramp::new(1.0),
            output_volume: Ramp::new(1.0),
            limiter: Limiter::new(),
            next_block: None,
            output_block: [[0.0; 2]; _],
            output_index: BLOCK_FRAMES,
        };
        mixer.set_sample_rate(sample_rate);
        mixer
    }

    /// Output frames per second.
    pub fn sample_rate(&self) -> u32 {
        self.sample_rate
    }

    /// Changes the output rate, clamped as in [`new`](Self::new). Voices keep their pitch.
    pub fn set_sample_rate(&mut self, sample_rate: u32) {
        self.sample_rate = sample_rate.clamp(8_000, super::clip::MAX_SAMPLE_RATE);
    }

    /// Sets the player's volume: a gain from 0 to 1, after the limiter, that no command changes.
    pub fn set_output_volume(&mut self, volume: f32) {
        let volume = clamp_or(volume, 0.0..=1.0, self.output_volume.target());
        if volume != self.output_volume.target() {
            self.output_volume.set_target(volume, 0.0);
        }
    }

    /// The number of voices that are playing, paused or fading out.
    pub fn voice_count(&self) -> usize {
        self.voices.len()
    }

    /// Executes `commands` in order. They are audible within 128 frames.
    pub fn apply_commands(&mut self, commands: impl IntoIterator<Item = AudioCommand>) {
        commands.into_iter().for_each(|command| self.apply_command(command));
    }

    /// Removes the one-shot clips and fade-outs that are playing. Call it after a period without
    /// rendering, so that they do not play late. Loops, music and paused voices remain.
    pub fn discard_transient_voices(&mut self) {
        self.voices
            .retain(|voice| voice.is_suspended() || voice.is_sustained && !voice.is_stopping());
    }

    /// Overwrites `frames` with the next `[left, right]` frames of the mix.
    pub fn render_frames(&mut self, frames: &mut [[f32; 2]]) {
        for frame in frames {
            if self.output_index == BLOCK_FRAMES {
                self.render_output_block();
            }
            *frame = self.output_block[self.output_index];
            self.output_index += 1;
        }
    }

    /// Returns the next `seconds` of the mix, up to one hour, as `[left, right]` frames.
    pub fn render_seconds(&mut self, seconds: f32) -> Vec<[f32; 2]> {
        let seconds = f64::from(clamp_or(seconds, 0.0..=MAX_RENDER_SECONDS, 0.0));
        let mut frames = vec![[0.0; 2]; (seconds * f64::from(self.sample_rate)).round() as usize];
        self.render_frames(&mut frames);
        frames
    }

    fn apply_command(&mut self, command: AudioCommand) {
        use AudioCommand::*;
        match command {
            Play { voice, source, options } => {
                allocate_voice(&mut self.voices, Voice::new(Some(voice), source, options));
            }
            PlayBuiltIn { clip, priority } => {
                if can_play_built_in(&self.voices, &clip, priority) {
                    // Together the built-in voices stay within full scale.
                    let volume = 1.0 / MAX_BUILT_IN_COUNT as f32;
                    let options = VoiceOptions::default().volume(volume).priority(priority);
                    let voice = Voice::new(None, AudioSource::Clip(clip), options);
                    allocate_voice(&mut self.voices, voice);
                }
            }
            Stop { voice, fade_seconds } => {
                self.update_voice(voice, |voice| voice.stop(fade_seconds));
            }
            SetVolume { voice, volume, fade_seconds } => {
                self.update_voice(voice, |voice| voice.set_volume(volume, fade_seconds));
            }
            SetPitch { voice, pitch } => self.update_voice(voice, |voice| voice.set_pitch(pitch)),
            SetPan { voice, pan } => self.update_voice(voice, |voice| voice.set_pan(pan)),
            Pause { voice } => self.update_voice(voice, |voice| voice.is_paused = true),
            Resume { voice } => self.update_voice(voice, |voice| voice.is_paused = false),
            StopAll => self.update_all_voices(|voice| voice.stop(0.0)),
            PauseAll => self.update_all_voices(|voice| voice.is_paused_globally = true),
            ResumeAll => self.update_all_voices(|voice| voice.is_paused_globally = false),
            SetMasterVolume { volume } => {
                let volume = clamp_or(volume, VOLUME_RANGE, self.master_volume.target());
                self.master_volume.set_target(volume, 0.0);
            }
        }
    }

    fn update_voice(&mut self, id: VoiceId, mut update: impl FnMut(&mut Voice)) {
        self.update_all_voices(|voice| {
            if voice.id == Some(id) {
                update(voice);
            }
        });
    }

    /// Also removes the voices that have ended.
    fn update_all_voices(&mut self, mut update: impl FnMut(&mut Voice)) {
        self.voices.retain_mut(|voice| {
            update(voice);
            !voice.has_ended()
        });
    }

    fn render_output_block(&mut self) {
        let mut block = self.next_block.take().unwrap_or_else(|| {
            self.master_volume.skip_smoothing();
            self.output_volume.skip_smoothing();
            self.mix_voices()
        });
        let (next_block, seconds) = (self.mix_voices(), compute_block_seconds(self.sample_rate));
        self.limiter.limit_block(&mut block, &next_block, seconds);
        apply_gain(&mut block, &mut self.output_volume, seconds);
        (self.output_block, self.next_block, self.output_index) = (block, Some(next_block), 0);
    }

    fn mix_voices(&mut self) -> Block {
        let (sample_rate, seconds) = (self.sample_rate, compute_block_seconds(self.sample_rate));
        let mut block: Block = [[0.0; 2]; _];
        self.update_all_voices(|voice| voice.mix_block(&mut block, sample_rate));
        apply_gain(&mut block, &mut self.master_volume, seconds);
        block
    }
}

fn apply_gain(block: &mut Block, gain: &mut Ramp, block_seconds: f64) {
    let (start_gain, end_gain) = (gain.value(), gain.advance(block_seconds));
    for (index, frame) in block.iter_mut().enumerate() {
        *frame = frame.map(|sample| sample * interpolate_in_block(start_gain, end_gain, index));
    }
}
