use quadcade::arcade::music::{MusicPlayer, Track};
use quadcade::games::GameId;
use quadcade::{Audio, Mixer};
use strum::VariantArray;

const SAMPLE_RATE: u32 = 24_000;

/// Runs enough frames to render `track`, and returns the next `seconds` of the left channel.
fn play_track(
    player: &mut MusicPlayer,
    mixer: &mut Mixer,
    audio: &mut Audio,
    track: Option<Track>,
    seconds: f32,
) -> Vec<f32> {
    (0..40).for_each(|_| player.update(track, 1.0, audio));
    mixer.apply_commands(audio.drain_commands());
    mixer.render_seconds(seconds).iter().map(|[left, _]| *left).collect()
}

fn measure_peak(samples: &[f32]) -> f32 {
    samples.iter().fold(0.0, |peak, sample| sample.abs().max(peak))
}

#[test]
fn each_track_is_distinct_and_loops_without_silence_or_clipping() {
    let mut openings = Vec::new();
    for track in GameId::VARIANTS.iter().copied().map(Track::Game).chain([Track::Menu]) {
        let (mut player, mut mixer) = (MusicPlayer::default(), Mixer::new(SAMPLE_RATE));
        // Longer than the longest loop.
        let samples = play_track(&mut player, &mut mixer, &mut Audio::default(), Some(track), 95.0);
        for (index, second) in samples.chunks(SAMPLE_RATE as usize).enumerate() {
            let peak = measure_peak(second);
            assert!(
                (0.04..0.7).contains(&peak),
                "{track:?} has a peak of {peak} in second {index}"
            );
        }
        let opening = samples[..SAMPLE_RATE as usize].to_vec();
        assert!(!openings.contains(&opening), "{track:?} duplicates another track");
        openings.push(opening);
    }
}

#[test]
fn player_replaces_and_stops_its_track() {
    let (mut player, mut mixer, mut audio) =
        (MusicPlayer::default(), Mixer::new(SAMPLE_RATE), Audio::default());
    for (track, voice_count) in
        [(Some(Track::Menu), 1), (Some(Track::Game(GameId::Swarm)), 1), (None, 0)]
    {
        play_track(&mut player, &mut mixer, &mut audio, track, 1.0);
        assert_eq!(mixer.voice_count(), voice_count, "{track:?}");
    }
}
