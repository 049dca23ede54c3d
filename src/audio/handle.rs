use super::{AudioCommand, AudioSource, VoiceId, VoiceOptions};

/// Plays sounds, by queueing [`AudioCommand`]s for a [`Mixer`](super::Mixer).
///
/// It never reads from the mixer or a device, so a game behaves identically with and without sound.
///
/// ```
/// use quadcade::{Audio, AudioCommand, SynthPatch, Waveform};
///
/// let hum = SynthPatch::melody(Waveform::Triangle, 0.5, &[110.0], 0.5).to_clip();
/// let mut audio = Audio::default();
/// let voice = audio.play_looping(&hum);
/// audio.set_pitch(voice, 1.5);
/// assert_eq!(audio.commands()[1], AudioCommand::SetPitch { voice, pitch: 1.5 });
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Audio {
    commands: Vec<AudioCommand>,
    next_voice_id: u64,
}

impl Audio {
    /// Plays an `&AudioClip` or a `&Music` once.
    pub fn play(&mut self, source: impl Into<AudioSource>) -> VoiceId {
        self.play_with(source, VoiceOptions::default())
    }

    /// Repeats `source` until the voice is stopped.
    pub fn play_looping(&mut self, source: impl Into<AudioSource>) -> VoiceId {
        self.play_with(source, VoiceOptions::default().looping())
    }

    /// Plays `source` with the volume, pitch, pan, looping, fade and priority of `options`.
    pub fn play_with(&mut self, source: impl Into<AudioSource>, options: VoiceOptions) -> VoiceId {
        let voice = VoiceId(self.next_voice_id);
        self.next_voice_id += 1;
        self.push_command(AudioCommand::Play { voice, source: source.into(), options });
        voice
    }

    /// Ends `voice`.
    pub fn stop(&mut self, voice: VoiceId) {
        self.fade_out(voice, 0.0);
    }

    /// Fades `voice` to silence over `seconds`, and ends it.
    pub fn fade_out(&mut self, voice: VoiceId, seconds: f32) {
        self.push_command(AudioCommand::Stop { voice, fade_seconds: seconds });
    }

    /// Sets the linear gain of `voice`, from 0 to 16.
    pub fn set_volume(&mut self, voice: VoiceId, volume: f32) {
        self.fade_volume(voice, volume, 0.0);
    }

    /// Changes the gain of `voice` linearly to `volume` over `seconds`.
    pub fn fade_volume(&mut self, voice: VoiceId, volume: f32, seconds: f32) {
        self.push_command(AudioCommand::SetVolume { voice, volume, fade_seconds: seconds });
    }

    /// Sets the playback speed of `voice`, from 1/16 to 16. 2 is an octave up.
    pub fn set_pitch(&mut self, voice: VoiceId, pitch: f32) {
        self.push_command(AudioCommand::SetPitch { voice, pitch });
    }

    /// Sets the pan of `voice`, from -1 (left) to 1 (right).
    pub fn set_pan(&mut self, voice: VoiceId, pan: f32) {
        self.push_command(AudioCommand::SetPan { voice, pan });
    }

    /// Suspends `voice` at its current position.
    pub fn pause(&mut self, voice: VoiceId) {
        self.push_command(AudioCommand::Pause { voice });
    }

    /// Undoes [`pause`](Self::pause).
    pub fn resume(&mut self, voice: VoiceId) {
        self.push_command(AudioCommand::Resume { voice });
    }

    /// Ends every voice.
    pub fn stop_all(&mut self) {
        self.push_command(AudioCommand::StopAll);
    }

    /// Suspends every existing voice. Voices that start later, such as a pause menu's, play.
    pub fn pause_all(&mut self) {
        self.push_command(AudioCommand::PauseAll);
    }

    /// Undoes [`pause_all`](Self::pause_all), but not [`pause`](Self::pause).
    pub fn resume_all(&mut self) {
        self.push_command(AudioCommand::ResumeAll);
    }

    /// Sets the linear gain of the whole mix, from 0 to 16.
    pub fn set_master_volume(&mut self, volume: f32) {
        self.push_command(AudioCommand::SetMasterVolume { volume });
    }

    /// Queues `command`.
    pub fn push_command(&mut self, command: AudioCommand) {
        self.commands.push(command);
    }

    /// The commands queued since the last drain, oldest first.
    pub fn commands(&self) -> &[AudioCommand] {
        &self.commands
    }

    /// Removes and returns the queued commands. Voice ids are not reused afterwards.
    pub fn drain_commands(&mut self) -> std::vec::Drain<'_, AudioCommand> {
        self.commands.drain(..)
    }
}
