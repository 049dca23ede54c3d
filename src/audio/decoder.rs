//! Validation and incremental decoding of WAV and Ogg Vorbis, through Symphonia.

use std::f32::consts::FRAC_1_SQRT_2;
use std::io::{Cursor, ErrorKind};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use symphonia::core::audio::{Channels, Position};
use symphonia::core::codecs::audio::{AudioDecoder, AudioDecoderOptions};
use symphonia::core::errors::Error;
use symphonia::core::formats::{FormatOptions, FormatReader, TrackType};
use symphonia::core::io::MediaSourceStream;
use symphonia::core::packet::Packet;
use symphonia::default::formats::{OggReader, WavReader};

use super::clip::{sanitize_samples, validate_clip_format, validate_sample_rate};
use super::wav_header::{is_wav, normalize_wav_header};
use super::{AudioClip, AudioError, Planes};

pub(super) const MAX_FILE_BYTES: usize = 256 << 20;

/// A file whose headers and container structure are valid.
#[derive(Clone)]
pub(super) struct EncodedAudio {
    bytes: Arc<[u8]>,
    /// Indirect, so that the linker omits the codecs from a program that parses no file.
    open: fn(Arc<[u8]>) -> Result<Decoder, AudioError>,
    pub sample_rate: u32,
    /// After the downmix: 1 or 2.
    pub channel_count: usize,
    pub frame_count: u64,
}

impl PartialEq for EncodedAudio {
    fn eq(&self, other: &Self) -> bool {
        self.bytes == other.bytes
    }
}

impl EncodedAudio {
    /// Reads every packet without decoding it, which verifies the checksums and the length.
    pub fn parse(bytes: &[u8]) -> Result<Self, AudioError> {
        if bytes.len() > MAX_FILE_BYTES {
            return Err(AudioError::FileTooLarge { byte_count: bytes.len() });
        }
        (is_wav(bytes) || bytes.starts_with(b"OggS")).ok_or(AudioError::UnknownFormat)?;
        let mut bytes = Arc::<[u8]>::from(bytes);
        if is_wav(&bytes) {
            normalize_wav_header(Arc::make_mut(&mut bytes))?;
        }
        let mut decoder = Decoder::open(bytes.clone())?;
        let mut frame_count = 0_u64;
        while let Some(packet) = decoder.read_packet()? {
            frame_count = frame_count.saturating_add(packet.dur.get());
        }
        // The Ogg reader skips a page whose checksum is wrong.
        if let Some(expected) = decoder.declared_frame_count.filter(|&count| count > frame_count) {
            let cause = format!("only {frame_count} of its {expected} frames are readable");
            return Err(AudioError::Corrupt(cause));
        }
        let channel_count = decoder.downmix_gains.len().min(2);
        Ok(Self {
            bytes,
            open: Decoder::open,
            sample_rate: decoder.sample_rate,
            channel_count,
            frame_count,
        })
    }

    pub fn open_decoder(&self) -> Result<Decoder, AudioError> {
        (self.open)(self.bytes.clone())
    }

    pub fn decode_clip(&self) -> Result<AudioClip, AudioError> {
        validate_clip_format(self.frame_count, self.sample_rate)?;
        let mut decoder = self.open_decoder()?;
        let create_plane = |_| Vec::with_capacity(self.frame_count as usize);
        let mut planes: Planes = (0..self.channel_count).map(create_plane).collect();
        while let Some(packet_planes) = decoder.decode_packet()? {
            for (plane, samples) in planes.iter_mut().zip(packet_planes) {
                plane.extend_from_slice(samples);
            }
            validate_clip_format(planes[0].len() as u64, self.sample_rate)?;
        }
        Ok(AudioClip::from_planes(planes, self.sample_rate))
    }
}

pub(super) struct Decoder {
    reader: Box<dyn FormatReader>,
    codec: Box<dyn AudioDecoder>,
    track_id: u32,
    sample_rate: u32,
    declared_frame_count: Option<u64>,
    /// The left and right gain of each channel in the file.
    downmix_gains: Vec<[f32; 2]>,
    decoded: Planes,
    downmixed: Planes,
}

impl Decoder {
    fn open(bytes: Arc<[u8]>) -> Result<Self, AudioError> {
        let is_wav = is_wav(&bytes);
        let stream = MediaSourceStream::new(Box::new(Cursor::new(bytes)), Default::default());
        let options = FormatOptions::default();
        let reader: Box<dyn FormatReader> = match is_wav {
            true => Box::new(call_symphonia(|| WavReader::try_new(stream, options))?),
            false => Box::new(call_symphonia(|| OggReader::try_new(stream, options))?),
        };
        let (track, parameters) = reader
            .default_track(TrackType::Audio)
            .and_then(|track| Some((track, track.codec_params.as_ref()?.audio()?)))
            .ok_or_else(|| AudioError::Corrupt("it has no readable audio track".into()))?;
        let sample_rate = parameters.sample_rate.unwrap_or(0);
        validate_sample_rate(sample_rate)?;
        let channels = parameters.channels.as_ref().filter(|channels| channels.count() > 0);
        let channels = channels.ok_or_else(|| AudioError::Corrupt("it has no channels".into()))?;
        let codec = call_symphonia(|| {
            symphonia::default::get_codecs()
                .make_audio_decoder(parameters, &AudioDecoderOptions::default())
        })?;
        Ok(Self {
            codec,
            track_id: track.id,
            sample_rate,
            declared_frame_count: track.num_frames,
            downmix_gains: compute_downmix_gains(channels),
            decoded: Planes::new(),
            downmixed: vec![Vec::new(); 2],
            reader,
        })
    }

    fn read_packet(&mut self) -> Result<Option<Packet>, AudioError> {
        loop {
            match call_symphonia(|| self.reader.next_packet()) {
                Ok(Some(packet)) if packet.track_id != self.track_id => {}
                result => return result,
            }
        }
    }

    /// The mono or stereo samples of the next packet, which may be empty, or `None` at the end.
    pub fn decode_packet(&mut self) -> Result<Option<&Planes>, AudioError> {
        let Some(packet) = self.read_packet()? else { return Ok(None) };
        call_symphonia(|| {
            self.codec.decode(&packet).map(|buffer| buffer.copy_to_vecs_planar(&mut self.decoded))
        })?;
        sanitize_samples(&mut self.decoded);
        if self.decoded.len() <= 2 {
            return Ok(Some(&self.decoded));
        }
        for (side, output) in self.downmixed.iter_mut().enumerate() {
            output.clear();
            output.resize(self.decoded[0].len(), 0.0);
            for (plane, gains) in self.decoded.iter().zip(&self.downmix_gains) {
                output.iter_mut().zip(plane).for_each(|(sum, sample)| *sum += sample * gains[side]);
            }
        }
        Ok(Some(&self.downmixed))
    }
}

/// Front channels keep their level, LFE is dropped, and the others are mixed in at -3 dB.
fn compute_downmix_gains(channels: &Channels) -> Vec<[f32; 2]> {
    let Channels::Positioned(positions) = channels else {
        return vec![[1.0 / channels.count() as f32; 2]; channels.count()];
    };
    let get_gains = |(name, position): (&str, Position)| match position {
        Position::FRONT_LEFT => [1.0, 0.0],
        Position::FRONT_RIGHT => [0.0, 1.0],
        Position::LFE1 | Position::LFE2 => [0.0, 0.0],
        _ if name.contains("LEFT") => [FRAC_1_SQRT_2, 0.0],
        _ if name.contains("RIGHT") => [0.0, FRAC_1_SQRT_2],
        _ => [FRAC_1_SQRT_2; 2],
    };
    positions.iter_names().map(get_gains).collect()
}

/// Symphonia can panic on malformed input. After an error the decoder is not used again.
fn call_symphonia<T>(operation: impl FnOnce() -> Result<T, Error>) -> Result<T, AudioError> {
    catch_unwind(AssertUnwindSafe(operation))
        .map_err(|_| AudioError::Corrupt("the decoder panicked".into()))?
        .map_err(convert_error)
}

fn convert_error(error: Error) -> AudioError {
    match error {
        Error::IoError(error) if error.kind() == ErrorKind::UnexpectedEof => AudioError::Truncated,
        Error::Unsupported(cause) => AudioError::Unsupported(cause.into()),
        Error::ResetRequired => AudioError::Unsupported("chained Ogg streams".into()),
        Error::DecodeError(cause) => AudioError::Corrupt(cause.into()),
        error => AudioError::Corrupt(error.to_string()),
    }
}
