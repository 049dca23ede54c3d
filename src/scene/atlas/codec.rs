//! Reading PNG and JPEG files, and writing PNG files.

use std::fmt::Display;
use std::io::{Cursor, Write};

use glam::{UVec2, uvec2};
use png::{ColorType, Transformations};
use zune_jpeg::JpegDecoder;
use zune_jpeg::zune_core::colorspace::ColorSpace;
use zune_jpeg::zune_core::options::DecoderOptions;

use super::{Image, ImageError};
use crate::scene::Color;

/// Few GPUs have larger textures, and refusing early keeps a false header from exhausting memory.
pub(super) const MAX_IMAGE_SIDE: u32 = 16_384;

impl Image {
    /// Reads a PNG or a JPEG. A JPEG is turned upright as its EXIF orientation says.
    pub fn decode(bytes: &[u8]) -> Result<Self, ImageError> {
        decode_image(bytes, MAX_IMAGE_SIDE)
    }

    /// Reads a PNG of any colour type and depth.
    pub fn from_png(bytes: &[u8]) -> Result<Self, ImageError> {
        decode_png(bytes, MAX_IMAGE_SIDE)
    }

    /// Writes the image as a PNG.
    pub fn write_png(&self, writer: impl Write) -> Result<(), ImageError> {
        let mut encoder = png::Encoder::new(writer, self.size().x, self.size().y);
        encoder.set_color(ColorType::Rgba);
        encoder.set_compression(png::Compression::Fast);
        let result = encoder.write_header().and_then(|mut writer| {
            writer.write_image_data(self.bytes())?;
            writer.finish()
        });
        result.map_err(|error| ImageError::Write(error.to_string()))
    }
}

pub(super) fn decode_image(bytes: &[u8], max_side: u32) -> Result<Image, ImageError> {
    match bytes {
        [0x89, b'P', b'N', b'G', ..] => decode_png(bytes, max_side),
        [0xFF, 0xD8, ..] => decode_jpeg(bytes, max_side),
        _ => Err(to_decode_error("it is neither a PNG nor a JPEG")),
    }
}

fn to_decode_error(cause: impl Display) -> ImageError {
    ImageError::Decode(cause.to_string().trim().into())
}

pub(super) fn decode_png(bytes: &[u8], max_side: u32) -> Result<Image, ImageError> {
    let mut decoder = png::Decoder::new(Cursor::new(bytes));
    decoder.set_transformations(Transformations::ALPHA | Transformations::STRIP_16);
    let mut reader = decoder.read_info().map_err(to_decode_error)?;
    let size = UVec2::from(reader.info().size());
    if size.max_element() > max_side {
        return Err(ImageError::TooLarge(size));
    }
    let mut pixels = vec![Color::TRANSPARENT; size.element_product() as usize];
    let frame =
        reader.next_frame(bytemuck::cast_slice_mut(&mut pixels)).map_err(to_decode_error)?;
    let size = uvec2(frame.width, frame.height);
    pixels.truncate(size.element_product() as usize);
    if frame.color_type == ColorType::GrayscaleAlpha {
        // From the end, so that no pixel overwrites samples that are still to be read.
        for index in (0..pixels.len()).rev() {
            let [gray, alpha] = pixels[index / 2].to_array().as_chunks().0[index % 2];
            pixels[index] = Color::rgba(gray, gray, gray, alpha);
        }
    }
    Ok(Image::from_pixels(size, pixels))
}

fn decode_jpeg(bytes: &[u8], max_side: u32) -> Result<Image, ImageError> {
    // Strict, or a truncated file would decode to a partly grey image.
    let options =
        DecoderOptions::default().set_strict_mode(true).jpeg_set_out_colorspace(ColorSpace::RGB);
    let options = options.set_max_width(u16::MAX.into()).set_max_height(u16::MAX.into());
    let mut decoder = JpegDecoder::new_with_options(Cursor::new(bytes), options);
    decoder.decode_headers().map_err(to_decode_error)?;
    let size = decoder.info().map_or_default(|info| uvec2(info.width.into(), info.height.into()));
    if size.max_element() > max_side {
        return Err(ImageError::TooLarge(size));
    }
    let samples = decoder.decode().map_err(to_decode_error)?;
    let pixels = samples.as_chunks::<3>().0;
    if pixels.len() != size.element_product() as usize {
        return Err(to_decode_error("the JPEG's colour space is not supported"));
    }

    let orientation = decoder.exif().and_then(|exif| find_exif_orientation(exif)).unwrap_or(1);
    let is_transposed = matches!(orientation, 5..=8);
    let is_flipped = glam::BVec2::new(
        matches!(orientation, 2 | 3 | 7 | 8),
        matches!(orientation, 3 | 4 | 6 | 7),
    );
    let transpose = |pair: UVec2| if is_transposed { uvec2(pair.y, pair.x) } else { pair };
    Ok(Image::from_fn(transpose(size), |position| {
        let source = transpose(position);
        let source = UVec2::select(is_flipped, size - 1 - source, source);
        let [red, green, blue] = pixels[(source.y * size.x + source.x) as usize];
        Color::rgba(red, green, blue, 255)
    }))
}

/// The value of tag 0x112 in the first directory of a TIFF structure.
fn find_exif_orientation(tiff: &[u8]) -> Option<usize> {
    let read_integer = |offset: usize, length: usize| {
        let bytes = tiff.get(offset..)?.get(..length)?.iter();
        let append = |value: usize, &byte: &u8| value << 8 | usize::from(byte);
        Some(if tiff.starts_with(b"MM") {
            bytes.fold(0, append)
        } else {
            bytes.rev().fold(0, append)
        })
    };
    let directory = read_integer(4, 4)?;
    let mut entries = (0..read_integer(directory, 2)?).map(|index| directory + 2 + 12 * index);
    read_integer(entries.find(|&entry| read_integer(entry, 2) == Some(0x112))? + 8, 2)
}
