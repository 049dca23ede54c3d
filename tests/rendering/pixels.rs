//! Reading and comparing images.

use quadcade::{Color, Image, UVec2, uvec2};

pub fn get_pixel(image: &Image, x: u32, y: u32) -> Color {
    image.pixel(uvec2(x, y)).unwrap()
}

pub fn count_pixels(image: &Image, color: Color) -> usize {
    image.pixels().iter().filter(|&&pixel| pixel == color).count()
}

/// The largest difference in any channel.
pub fn max_channel_difference(a: Color, b: Color) -> u8 {
    a.to_array().into_iter().zip(b.to_array()).map(|(a, b)| a.abs_diff(b)).max().unwrap()
}

pub fn create_filled_image(size: UVec2, color: Color) -> Image {
    Image::from_fn(size, |_| color)
}

/// Each pixel's position and colour.
pub fn iter_pixels(image: &Image) -> impl Iterator<Item = (UVec2, Color)> {
    let width = image.size().x;
    (0..)
        .zip(image.pixels())
        .map(move |(index, &color)| (uvec2(index % width, index / width), color))
}

/// For white on black, from 0 to 1.
pub fn get_coverage(color: Color) -> f32 {
    f32::from(color.to_array()[0]) / 255.0
}

pub fn sum_coverage(image: &Image) -> f32 {
    image.pixels().iter().map(|&color| f64::from(get_coverage(color))).sum::<f64>() as f32
}

/// The bounds of the pixels for which `is_match` is true.
pub fn find_bounds(image: &Image, is_match: impl Fn(Color) -> bool) -> Option<quadcade::Rect> {
    let matches = iter_pixels(image).filter(|&(_, color)| is_match(color));
    matches
        .map(|(position, _)| quadcade::Rect::new(position.as_vec2(), quadcade::Vec2::ONE))
        .reduce(quadcade::Rect::union)
}

#[track_caller]
pub fn assert_images_match(
    actual: &Image,
    expected: &Image,
    tolerance: u8,
    context: impl std::fmt::Debug,
) {
    assert_eq!(actual.size(), expected.size(), "{context:?}");
    let mut pairs = iter_pixels(actual).zip(expected.pixels());
    let mismatch = pairs
        .find(|&((_, actual), &expected)| max_channel_difference(actual, expected) > tolerance);
    assert!(mismatch.is_none(), "{context:?}: ((position, actual), expected) = {mismatch:?}");
}
