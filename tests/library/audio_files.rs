//! Decoding, streaming and synthesis.

use std::assert_matches;
use std::ops::Range;

use quadcade::{AudioClip, AudioError, Music, SynthPatch, VoiceOptions, Waveform};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use symphonia::core::checksum::Crc32;
use symphonia::core::io::Monitor;

use crate::audio_signal::*;

fn decode_fixture(name: &str) -> AudioClip {
    AudioClip::decode(&read_fixture(name)).unwrap_or_else(|error| panic!("{name}: {error}"))
}

/// An 8-bit mono WAV file of constant samples.
fn create_wav(frame_count: u32) -> Vec<u8> {
    let mut bytes = read_fixture("u8_mono.wav")[..44].to_vec();
    bytes[4..8].copy_from_slice(&(36 + frame_count).to_le_bytes());
    bytes[40..44].copy_from_slice(&frame_count.to_le_bytes());
    bytes.resize(44 + frame_count as usize, 192);
    bytes
}

fn find_ogg_pages(bytes: &[u8]) -> Vec<Range<usize>> {
    let starts = (0..bytes.len()).filter(|&index| bytes[index..].starts_with(b"OggS"));
    let offsets: Vec<usize> = starts.chain([bytes.len()]).collect();
    offsets.windows(2).map(|pair| pair[0]..pair[1]).collect()
}

fn update_ogg_checksum(page: &mut [u8]) {
    page[22..26].fill(0);
    let mut checksum = Crc32::new(0);
    checksum.process_buf_bytes(page);
    page[22..26].copy_from_slice(&checksum.crc().to_le_bytes());
}

#[test]
fn clip_decodes_every_sample_format() {
    for (name, sample_rate, frame_count, frequencies) in [
        ("u8_mono.wav", 8000, 160, &[400.0][..]),
        ("s16_stereo.wav", 22_050, 441, &[400.0, 600.0]),
        ("s24_extensible.wav", 48_000, 960, &[400.0]),
        ("s32_extensible.wav", 11_000, 220, &[400.0]),
        ("f32_mono.wav", 16_000, 320, &[400.0]),
        ("f64_mono.wav", 8000, 160, &[400.0]),
        ("stereo.ogg", 22_050, 66_150, &[400.0, 600.0]),
    ] {
        let clip = decode_fixture(name);
        let format = (clip.sample_rate(), clip.frame_count(), clip.channel_count());
        assert_eq!(format, (sample_rate, frame_count, frequencies.len()), "{name}");
        for (samples, &hertz) in clip.channels().iter().zip(frequencies) {
            assert_near(measure_amplitude(samples, hertz, sample_rate), 0.5, 0.02);
        }
    }
}

#[test]
fn clip_downmixes_surround_to_stereo() {
    for name in ["surround.wav", "surround.ogg"] {
        let clip = decode_fixture(name);
        assert_eq!((clip.channel_count(), clip.frame_count()), (2, 800), "{name}");
        for (hertz, expected) in [
            (400.0, [0.2, 0.0]),
            (600.0, [0.0, 0.2]),
            (800.0, [0.14, 0.14]),
            (100.0, [0.0, 0.0]),
            (1000.0, [0.14, 0.0]),
            (1200.0, [0.0, 0.14]),
        ] {
            for (samples, expected) in clip.channels().iter().zip(expected) {
                assert_near(measure_amplitude(samples, hertz, 8000), expected, 0.02);
            }
        }
    }
}

#[test]
fn clip_decodes_wav_of_unknown_length() {
    // The placeholders that ffmpeg and sox write to a pipe.
    for (riff_length, data_length) in [(u32::MAX, u32::MAX), (0x7FFF_F024, 0x7FFF_F000)] {
        let mut bytes = create_wav(5000);
        bytes[4..8].copy_from_slice(&riff_length.to_le_bytes());
        bytes[40..44].copy_from_slice(&data_length.to_le_bytes());
        assert_eq!(AudioClip::decode(&bytes), AudioClip::decode(&create_wav(5000)));
    }
}

#[test]
fn invalid_file_error_names_cause() {
    let get_error = |bytes: &[u8]| {
        let error = AudioClip::decode(bytes).unwrap_err();
        assert_eq!(Music::from_bytes(bytes).unwrap_err(), error);
        error
    };
    let (wav, ogg) = (create_wav(100), read_fixture("stereo.ogg"));
    assert_eq!(get_error(b""), AudioError::UnknownFormat);
    assert_eq!(get_error(b"ID3\x04 and the rest of an MP3 file"), AudioError::UnknownFormat);
    assert_eq!(get_error(&wav[..100]), AudioError::Truncated);
    assert_eq!(get_error(&ogg[..ogg.len() - 100]), AudioError::Truncated);
    assert_matches!(get_error(&read_fixture("adpcm.wav")), AudioError::Unsupported(_));
    assert_matches!(get_error(&ogg.repeat(2)), AudioError::Unsupported(_));
    let mut with_invalid_rate = wav.clone();
    with_invalid_rate[24..28].copy_from_slice(&1_000_000_u32.to_le_bytes());
    assert_eq!(get_error(&with_invalid_rate), AudioError::InvalidSampleRate(1_000_000));
    let mut with_many_channels = wav.clone();
    with_many_channels[22..24].fill(0xFF);
    assert_eq!(get_error(&with_many_channels), AudioError::Unsupported("65535 channels".into()));
    let byte_count = (256 << 20) + 1;
    assert_eq!(get_error(&vec![0; byte_count]), AudioError::FileTooLarge { byte_count });
    for page in find_ogg_pages(&ogg) {
        let mut with_invalid_checksum = ogg.clone();
        with_invalid_checksum[page.end - 1] ^= 1;
        assert_matches!(
            get_error(&with_invalid_checksum),
            AudioError::Corrupt(_) | AudioError::Truncated,
            "page {page:?}"
        );
    }
}

#[test]
fn long_file_loads_only_as_music() {
    let bytes = create_wav(17_000_000);
    assert_eq!(AudioClip::decode(&bytes), Err(AudioError::ClipTooLong { frame_count: 17_000_000 }));
    assert_eq!(Music::from_bytes(&bytes).unwrap().duration_seconds(), 2125.0);
}

#[test]
fn mutated_file_never_panics() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    let iteration_count = 300;
    for name in ["s16_stereo.wav", "f32_mono.wav", "surround.wav", "surround.ogg", "stereo.ogg"] {
        let original = read_fixture(name);
        let pages = find_ogg_pages(&original);
        let mut accepted_count = 0;
        for _ in 0..iteration_count {
            let mut bytes = original.clone();
            for _ in 0..rng.random_range(1..4) {
                let end = if rng.random() { 100 } else { bytes.len() };
                bytes[rng.random_range(0..end)] = [0, 255, rng.random()][rng.random_range(0..3)];
            }
            // With valid checksums the mutations reach the codec.
            pages.iter().for_each(|page| update_ogg_checksum(&mut bytes[page.clone()]));
            if rng.random_ratio(1, 10) {
                bytes.truncate(rng.random_range(0..bytes.len()));
            }
            let mut player = Player::new(8000);
            let options = VoiceOptions::default().looping().pitch(16.0);
            if let Ok(clip) = AudioClip::decode(&bytes) {
                player.audio.play_with(&clip, options);
                accepted_count += 1;
            }
            if let Ok(music) = Music::from_bytes(&bytes) {
                player.audio.play_with(&music, options);
            }
            assert!(measure_peak(&player.render_left(0.2)) <= 1.0);
        }
        assert!((1..iteration_count).contains(&accepted_count), "{name}: {accepted_count}");
    }
}

#[test]
fn music_loops_without_gap() {
    let bytes = read_fixture("stereo.ogg");
    let mut player = Player::new(22_050);
    player.audio.play_looping(&Music::from_bytes(&bytes).unwrap());
    let expected = decode_fixture("stereo.ogg");
    for (actual, expected) in player.render_channels(9.0).iter().zip(expected.channels()) {
        // The first block is the attack ramp.
        assert!(actual[64..] == expected.repeat(3)[64..]);
    }
}

#[test]
fn music_matches_clip_through_pitch_pause_and_end() {
    let render_source = |source: quadcade::AudioSource| {
        let mut player = Player::new(SAMPLE_RATE);
        let voice = player.audio.play_with(source, VoiceOptions::default().pitch(1.3));
        let mut samples = player.render_left(1.0);
        player.audio.pause(voice);
        samples.extend(player.render_left(1.0));
        player.audio.resume(voice);
        samples.extend(player.render_left(1.5));
        assert_eq!(player.mixer.voice_count(), 0);
        samples
    };
    let music = Music::from_bytes(&read_fixture("stereo.ogg")).unwrap();
    let samples = render_source((&music).into());
    assert!(measure_peak(&samples[140_000..]) > 0.4);
    assert!(samples == render_source((&decode_fixture("stereo.ogg")).into()));
}

#[test]
fn empty_source_ends_even_if_looping() {
    let mut player = Player::new(SAMPLE_RATE);
    player.audio.play_looping(&Music::from_bytes(&create_wav(0)).unwrap());
    player.audio.play_looping(&AudioClip::from_samples(&[], 8000).unwrap());
    assert_eq!(measure_peak(&player.render_left(0.1)), 0.0);
    assert_eq!(player.mixer.voice_count(), 0);
}

#[test]
fn synth_plays_notes_and_rests() {
    let clip = SynthPatch::melody(Waveform::Triangle, 0.8, &[400.0, 0.0, 600.0], 0.1).to_clip();
    let notes: Vec<&[f32]> = clip.channels()[0].chunks(4410).collect();
    assert!(measure_amplitude(notes[0], 400.0, 44_100) > 0.3);
    assert_eq!(measure_peak(notes[1]), 0.0);
    assert!(measure_amplitude(notes[2], 600.0, 44_100) > 0.3);
}

#[test]
fn synthesis_is_bounded_for_invalid_parameters() {
    for value in [f32::NAN, f32::INFINITY, f32::MIN, -1.0, 0.0] {
        let patch = SynthPatch::melody(Waveform::Triangle, value, &[value, 440.0], value);
        for clip in [patch.to_clip(), AudioClip::from_fn(value, |_| value)] {
            assert!(clip.duration_seconds() <= 60.0 && measure_peak(&clip.channels()[0]) <= 16.0);
        }
    }
    assert_eq!(AudioClip::from_samples(&[0.0], 0), Err(AudioError::InvalidSampleRate(0)));
}
