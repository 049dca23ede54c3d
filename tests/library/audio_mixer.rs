//! Commands, and the samples that the mixer renders for them.

use quadcade::app::Sound;
use quadcade::{
    Audio, AudioClip, AudioCommand, EventKind, Mixer, Music, Priority, VoiceId, VoiceOptions,
};

use crate::audio_signal::*;

#[test]
fn handle_queues_commands_with_unique_voice_ids() {
    let (mut audio, clip) = (Audio::default(), create_constant());
    let voice = audio.play(&clip);
    audio.stop(voice);
    let (source, options) = ((&create_constant()).into(), VoiceOptions::default());
    let expected = [
        AudioCommand::Play { voice, source, options },
        AudioCommand::Stop { voice, fade_seconds: 0.0 },
    ];
    assert_eq!(audio.drain_commands().collect::<Vec<_>>(), expected);
    assert_eq!(audio.commands(), []);
    assert_ne!(audio.play(&clip), voice);
}

#[test]
fn resampler_shifts_frequency_without_distortion() {
    for (sample_rate, hertz, pitch) in [
        (44_100, 1000.0, 1.0),
        (44_100, 12_000.0, 1.0),
        (8000, 1000.0, 0.5),
        (48_000, 1000.0, 1.25),
        (96_000, 1000.0, 3.0),
        (48_000, 100.0, 16.0),
    ] {
        let mut player = Player::new(SAMPLE_RATE);
        let voice = player.audio.play_looping(&create_tone(hertz, sample_rate));
        player.render_left(0.1);
        player.audio.set_pitch(voice, pitch);
        player.render_left(0.1);
        // This spans at least one loop seam.
        let (samples, expected_hertz) = (player.render_left(2.0), hertz * f64::from(pitch));
        assert_near(measure_amplitude(&samples, expected_hertz, SAMPLE_RATE), 0.5, 0.005);
        assert_near(measure_distortion(&samples, expected_hertz), 0.0, 0.0005);
    }
}

#[test]
fn resampler_removes_frequencies_above_nyquist() {
    let mut player = Player::new(SAMPLE_RATE);
    player.audio.play(&create_tone(36_000.0, 96_000));
    assert_near(measure_peak(&player.render_left(0.5)[1000..]), 0.0, 0.0005);
}

#[test]
fn pan_keeps_constant_power() {
    let render_pan = |pan| {
        let mut player = Player::new(SAMPLE_RATE);
        let voice = player.audio.play(&create_constant());
        player.audio.set_pan(voice, pan);
        player.render_channels(0.01).map(|samples| samples[64])
    };
    assert_eq!((render_pan(-1.0)[1], render_pan(0.0), render_pan(1.0)[0]), (0.0, [0.5; 2], 0.0));
    for [left, right] in [-1.0, -0.4, 0.1, 0.7, 1.0].map(render_pan) {
        assert_near(left * left + right * right, 0.5, 1e-5);
    }
}

#[test]
fn commands_cause_no_discontinuity() {
    let changes: [fn(&mut Audio, VoiceId); _] = [
        |_, _| {},
        Audio::stop,
        Audio::pause,
        |audio, voice| audio.set_volume(voice, 0.0),
        |audio, voice| audio.set_pan(voice, 1.0),
        |audio, voice| audio.set_pitch(voice, 3.0),
        |audio, _| audio.set_master_volume(0.0),
        |audio, _| audio.pause_all(),
        |audio, _| audio.stop_all(),
        |audio, _| (0..100).for_each(|_| _ = audio.play(&AudioClip::from_fn(0.01, |_| 0.0))),
    ];
    for (index, change) in changes.iter().enumerate() {
        let mut player = Player::new(SAMPLE_RATE);
        let voice = player.audio.play(&create_constant());
        let mut samples = [vec![0.0], player.render_left(0.02)].concat();
        change(&mut player.audio, voice);
        samples.extend(player.render_left(0.04));
        assert_eq!(samples.last() == Some(&0.5), index == 0, "change {index}");
        player.audio.resume(voice);
        player.audio.resume_all();
        samples.extend(player.render_left(0.2));
        let steps: Vec<f32> = samples.windows(2).map(|pair| pair[1] - pair[0]).collect();
        assert!(measure_peak(&steps) < 0.01, "change {index}: {}", measure_peak(&steps));
        assert_eq!((samples.last(), player.mixer.voice_count()), (Some(&0.0), 0));
    }
}

#[test]
fn fades_are_linear() {
    let mut player = Player::new(SAMPLE_RATE);
    let options = VoiceOptions::default().looping().fade_in(2.0);
    let voice = player.audio.play_with(&create_constant(), options);
    assert_near(player.render_level(1.0), 0.25, 0.002);
    assert_near(player.render_level(1.0), 0.5, 0.002);
    player.audio.fade_volume(voice, 0.2, 1.0);
    assert_near(player.render_level(0.5), 0.3, 0.002);
    assert_near(player.render_level(1.0), 0.1, 0.002);
    player.audio.fade_out(voice, 1.0);
    assert_near(player.render_level(0.5), 0.05, 0.002);
    player.audio.fade_out(voice, 100.0);
    assert_eq!((player.render_level(0.51), player.mixer.voice_count()), (0.0, 0));
}

#[test]
fn pause_all_is_independent_of_voice_pause_and_later_voices() {
    let (mut player, clip) = (Player::new(SAMPLE_RATE), create_constant());
    let [_, paused] = [0.25, 0.5]
        .map(|volume| player.audio.play_with(&clip, VoiceOptions::default().volume(volume)));
    player.render_left(0.02);
    player.audio.pause(paused);
    player.audio.pause_all();
    player.audio.play(&clip);
    assert_eq!((player.render_level(0.05), player.render_level(1.0)), (0.5, 0.0));
    player.audio.resume_all();
    assert_eq!((player.render_level(0.05), player.render_level(1.0)), (0.125, 0.0));
    player.audio.fade_out(paused, 5.0);
    assert_eq!((player.render_level(0.01), player.mixer.voice_count()), (0.0, 0));
}

#[test]
fn limiter_scales_loud_mix_without_clipping_and_recovers() {
    let (mut player, tone) = (Player::new(SAMPLE_RATE), create_tone(1000.0, SAMPLE_RATE));
    (0..10_000).for_each(|_| _ = player.audio.play(&tone));
    let samples = player.render_left(0.6);
    assert_eq!(player.mixer.voice_count(), 64);
    assert_near(measure_peak(&samples), 1.0, 1e-6);
    assert_near(measure_distortion(&samples[4800..], 1000.0), 0.0, 0.001);
    player.audio.play_looping(&create_constant());
    assert_near(player.render_level(3.0), 0.5, 0.001);
}

#[test]
fn voice_stealing_spares_loops_and_higher_priorities() {
    let (mut player, silence) = (Player::new(SAMPLE_RATE), AudioClip::from_fn(1.0, |_| 0.0));
    let options = VoiceOptions::default().volume(0.5);
    let looping = player.audio.play_with(&create_constant(), options.looping());
    player.audio.play_with(&create_constant(), options.priority(Priority::High));
    player.audio.play(&create_constant());
    for _ in 0..50 {
        (0..200).for_each(|_| _ = player.audio.play(&silence));
        player.render_left(0.001);
        assert!(player.mixer.voice_count() <= 64 * 6);
    }
    assert_eq!(player.render_level(0.01), 0.5);
    player.audio.stop(looping);
    (0..10_000).for_each(|_| _ = player.audio.play(&silence));
    assert_eq!(player.render_level(0.01), 0.25);
    (0..64).for_each(|_| _ = player.audio.play_looping(&silence));
    player.audio.play(&create_constant());
    assert_eq!(player.render_level(0.01), 0.25, "a one-shot clip must not replace a loop");
}

#[test]
fn stream_count_is_limited() {
    let music = Music::from_bytes(&read_fixture("stereo.ogg")).unwrap();
    let mut player = Player::new(SAMPLE_RATE);
    player.audio.play(&create_constant());
    (0..1000).for_each(|_| _ = player.audio.play(&music));
    player.render_left(0.01);
    assert_eq!(player.mixer.voice_count(), 1 + 8);
}

#[test]
fn invalid_parameters_keep_output_finite_and_voices_stoppable() {
    for value in [f32::NAN, f32::INFINITY, f32::NEG_INFINITY, f32::MAX, -1.0, 0.0, 1e-40] {
        for sample_rate in [1, 768_000] {
            let mut player = Player::new(0);
            let clip = AudioClip::from_samples(&[value, 1.0, -value], sample_rate).unwrap();
            let options = VoiceOptions::default().looping().volume(value).pitch(value).pan(value);
            player.audio.play_with(&clip, options.fade_in(value));
            let voice = player.audio.play_looping(&clip);
            assert!(measure_peak(&player.render_left(0.02)) <= 1.0);
            player.audio.fade_volume(voice, value, value);
            player.audio.set_pitch(voice, value);
            player.audio.set_pan(voice, value);
            player.audio.fade_out(voice, value);
            player.audio.set_master_volume(value);
            player.mixer.set_output_volume(value);
            assert!(measure_peak(&player.render_left(0.02)) <= 1.0);
            player.audio.stop_all();
            assert_eq!((player.render_level(0.04), player.mixer.voice_count()), (0.0, 0));
        }
    }
}

#[test]
fn output_is_independent_of_buffer_size() {
    let mut audio = Audio::default();
    audio.play_with(&create_tone(440.0, 44_100), VoiceOptions::default().volume(4.0).fade_in(0.1));
    let [whole, split] = [10_000, 37].map(|buffer_size| {
        let (mut mixer, mut frames) = (Mixer::new(SAMPLE_RATE), vec![[0.0; 2]; 10_000]);
        mixer.apply_commands(audio.commands().to_vec());
        frames.chunks_mut(buffer_size).for_each(|buffer| mixer.render_frames(buffer));
        frames
    });
    assert!(whole == split && measure_peak(whole.as_flattened()) > 0.9);
}

#[test]
fn master_and_output_volumes_multiply() {
    let mut player = Player::new(SAMPLE_RATE);
    player.audio.play(&create_constant());
    player.audio.set_master_volume(0.5);
    player.mixer.set_output_volume(0.25);
    assert_eq!(measure_peak(&player.render_left(0.05)), 0.0625);
}

#[test]
fn music_keeps_pitch_after_device_change_and_one_shot_is_discarded() {
    let mut player = Player::new(SAMPLE_RATE);
    player.audio.play(&Music::from_bytes(&read_fixture("stereo.ogg")).unwrap());
    player.audio.play(&create_tone(1000.0, SAMPLE_RATE));
    player.render_left(0.1);
    player.mixer.discard_transient_voices();
    player.mixer.set_sample_rate(32_000);
    let samples = player.render_left(1.0);
    assert_near(measure_amplitude(&samples, 400.0, 32_000), 0.5, 0.02);
    assert_near(measure_amplitude(&samples, 1000.0, 32_000), 0.0, 0.01);
}

/// The left channel when `sounds` are requested on each of `tick_count` ticks, and a second more.
fn render_built_in_sounds(sounds: &[Sound], tick_count: usize) -> Vec<f32> {
    let (mut player, mut samples) = (Player::new(SAMPLE_RATE), Vec::new());
    for _ in 0..tick_count {
        sounds.iter().for_each(|sound| player.audio.push_command(sound.to_command()));
        samples.extend(player.render_left(1.0 / 60.0));
    }
    [samples, player.render_left(1.0)].concat()
}

#[test]
fn built_in_sounds_meet_level_duration_and_uniqueness_limits() {
    let mut rendered = Vec::new();
    for sound in Sound::list_all() {
        let samples = render_built_in_sounds(&[sound], 1);
        let audible_count = samples.iter().filter(|sample| sample.abs() > 0.02).count();
        assert!(audible_count > SAMPLE_RATE as usize / 100, "{sound:?} is inaudible");
        assert_eq!(measure_peak(&samples[SAMPLE_RATE as usize..]), 0.0, "{sound:?} is too long");
        assert!(!rendered.contains(&samples), "{sound:?} duplicates another sound");
        rendered.push(samples);
    }
}

#[test]
fn built_in_sounds_stay_below_limiter_under_load() {
    let sounds: Vec<Sound> = Sound::list_all().collect::<Vec<_>>().repeat(70);
    let peak = measure_peak(&render_built_in_sounds(&sounds, 120));
    assert!((0.2..0.99).contains(&peak), "peak {peak}");
}

#[test]
fn built_in_voices_are_reserved_for_higher_priorities() {
    use EventKind::*;
    let mut mixer = Mixer::new(SAMPLE_RATE);
    let voice_counts = [Scored, Fired, Ate, Warned, Hit, Advanced, Lost, Won].map(|kind| {
        mixer.apply_commands([Sound::Event(kind).to_command()]);
        mixer.voice_count()
    });
    assert_eq!(voice_counts, [1, 2, 3, 3, 4, 4, 5, 5]);
}

#[test]
fn built_in_sound_does_not_restart_within_70_ms() {
    let sounds = [Sound::Event(EventKind::Hit)];
    let [once, suppressed, repeated] =
        [1, 4, 6].map(|tick_count| render_built_in_sounds(&sounds, tick_count)[..24_000].to_vec());
    assert!(once == suppressed && once != repeated);
}
