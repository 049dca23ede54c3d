//! Sequential reading of a clip or a stream, with looping.

use super::decoder::{Decoder, EncodedAudio};
use super::{AudioClip, AudioError, AudioSource, Music, Planes};

enum SampleSource {
    Clip(AudioClip),
    /// The decoder is opened by the first read, so a voice that is stolen before then costs little.
    Stream {
        encoded: EncodedAudio,
        decoder: Option<Box<Decoder>>,
        packet: Planes,
    },
}

pub(super) struct SourceReader {
    source: SampleSource,
    is_looping: bool,
    /// The index of the next frame in the clip or in the stream's current packet.
    frame_index: usize,
    /// Whether a frame was read since the last rewind. An empty source must not loop.
    has_read_frames: bool,
}

impl SourceReader {
    pub fn new(source: AudioSource, is_looping: bool) -> Self {
        let source = match source {
            AudioSource::Clip(clip) | AudioSource::Music(Music { short_clip: Some(clip), .. }) => {
                SampleSource::Clip(clip)
            }
            AudioSource::Music(Music { encoded, .. }) => {
                SampleSource::Stream { encoded, decoder: None, packet: Planes::new() }
            }
        };
        Self { source, is_looping, frame_index: 0, has_read_frames: false }
    }

    /// `None` for a stream.
    pub fn get_clip(&self) -> Option<&AudioClip> {
        match &self.source {
            SampleSource::Clip(clip) => Some(clip),
            SampleSource::Stream { .. } => None,
        }
    }

    pub fn sample_rate(&self) -> u32 {
        match &self.source {
            SampleSource::Clip(clip) => clip.sample_rate(),
            SampleSource::Stream { encoded, .. } => encoded.sample_rate,
        }
    }

    pub fn channel_count(&self) -> usize {
        match &self.source {
            SampleSource::Clip(clip) => clip.channel_count(),
            SampleSource::Stream { encoded, .. } => encoded.channel_count,
        }
    }

    /// Appends frames until `output` has `frame_count`. Returns `false` if the source ended first.
    pub fn fill_planes(&mut self, output: &mut Planes, frame_count: usize) -> bool {
        while output[0].len() < frame_count {
            let planes = match &self.source {
                SampleSource::Clip(clip) => clip.channels(),
                SampleSource::Stream { packet, .. } => packet,
            };
            let available_count = planes.first().map_or(0, Vec::len) - self.frame_index;
            let copy_count = available_count.min(frame_count - output[0].len());
            for (output, plane) in output.iter_mut().zip(planes) {
                output.extend_from_slice(&plane[self.frame_index..][..copy_count]);
            }
            self.frame_index += copy_count;
            self.has_read_frames |= copy_count > 0;
            if copy_count == 0 && !self.refill_source() {
                return false;
            }
        }
        true
    }

    /// Moves to the next packet, or rewinds. Returns `false` at the end.
    fn refill_source(&mut self) -> bool {
        self.frame_index = 0;
        match self.decode_packet() {
            Ok(true) => true,
            Ok(false) => self.is_looping && std::mem::take(&mut self.has_read_frames),
            Err(error) => {
                log::warn!("music playback stopped: {error}");
                false
            }
        }
    }

    fn decode_packet(&mut self) -> Result<bool, AudioError> {
        let SampleSource::Stream { encoded, decoder, packet } = &mut self.source else {
            return Ok(false);
        };
        let mut open_decoder = match decoder.take() {
            Some(decoder) => decoder,
            None => Box::new(encoded.open_decoder()?),
        };
        let Some(planes) = open_decoder.decode_packet()? else {
            packet.clear();
            return Ok(false);
        };
        packet.clone_from(planes);
        *decoder = Some(open_decoder);
        Ok(true)
    }
}
