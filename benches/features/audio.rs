//! Decoding, synthesis and mixing. An item is one frame of audio: 20,833 ns at 48 kHz.

use quadcade::{Audio, AudioClip, AudioSource, Mixer, Music, SynthPatch, VoiceOptions, Waveform};

use crate::runner::Runner;

const OGG: &[u8] = include_bytes!("../../tests/fixtures/audio/stereo.ogg");
const BUFFER_FRAME_COUNT: usize = 4800;

pub fn measure_audio(runner: &Runner) {
    let frame_count = AudioClip::decode(OGG).expect("the fixture is valid").frame_count();
    runner.measure_call("audio: decode Ogg", frame_count, || AudioClip::decode(OGG));
    for seconds in [0.2, 20.0] {
        let synthesize_clip =
            || SynthPatch::glide(Waveform::Square, 0.4, 900.0, 300.0, seconds).to_clip();
        runner.measure_call("audio: synthesize", synthesize_clip().frame_count(), synthesize_clip);
    }

    let samples: Vec<_> = (0..48_000).map(|index| (index % 100) as f32 * 1e-3).collect();
    let frames: Vec<_> = samples.iter().map(|&sample| [sample, -sample]).collect();
    let mono = AudioClip::from_samples(&samples, 48_000).expect("the samples are valid");
    let stereo = AudioClip::from_stereo_frames(&frames, 44_100).expect("the frames are valid");
    let music = Music::from_bytes(OGG).expect("the fixture is valid");
    let cases: [(&str, AudioSource, f32, usize); _] = [
        ("mono, 48 kHz", (&mono).into(), 1.0, 64),
        ("stereo, 44.1 kHz", (&stereo).into(), 1.0, 64),
        ("stereo, pitch 16", (&stereo).into(), 16.0, 64),
        ("Ogg streams", (&music).into(), 1.0, 8),
    ];
    for (name, source, pitch, max_voice_count) in cases {
        for voice_count in [1, max_voice_count] {
            let (mut audio, mut mixer) = (Audio::default(), Mixer::new(48_000));
            for _ in 0..voice_count {
                audio.play_with(source.clone(), VoiceOptions::default().looping().pitch(pitch));
            }
            mixer.apply_commands(audio.drain_commands());
            let mut buffer = [[0.0; 2]; BUFFER_FRAME_COUNT];
            runner.measure_call(&format!("audio: mix {voice_count} {name}"), buffer.len(), || {
                mixer.render_frames(&mut buffer);
            });
        }
    }
}
