use std::assert_matches;

use quadcade::{Atlas, AtlasError, Color, Filter, Image, ImageError, Layout, Sprite, UVec2, uvec2};

fn create_filled_image(size: UVec2, shade: u32) -> Image {
    Image::from_fn(size, |_| Color::hex(shade))
}

fn encode_png(size: UVec2, color: png::ColorType, depth: png::BitDepth, data: &[u8]) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, size.x, size.y);
    encoder.set_color(color);
    encoder.set_depth(depth);
    if color == png::ColorType::Indexed {
        encoder.set_palette(&[0, 0, 0, 9, 8, 7][..]);
    }
    encoder.write_header().unwrap().write_image_data(data).unwrap();
    bytes
}

#[test]
fn png_decoder_accepts_every_color_type() {
    use png::BitDepth::{Eight, One, Sixteen};
    use png::ColorType::*;
    for (color, depth, data, expected) in [
        (Grayscale, One, &[0x80][..], [255; 4]),
        (GrayscaleAlpha, Eight, &[5, 6], [5, 5, 5, 6]),
        (Indexed, Eight, &[1], [9, 8, 7, 255]),
        (Rgb, Sixteen, &[1, 0, 2, 0, 3, 0], [1, 2, 3, 255]),
        (Rgba, Eight, &[1, 2, 3, 4], [1, 2, 3, 4]),
    ] {
        assert_eq!(
            Image::from_png(&encode_png(UVec2::ONE, color, depth, data)).unwrap().bytes(),
            expected
        );
    }
}

#[test]
fn png_decoder_rejects_truncated_or_oversized_file() {
    let mut atlas = Atlas::new();
    let whole = include_bytes!("../../assets/hero.png");
    for length in 0..whole.len() - 20 {
        assert!(matches!(
            atlas.add_png(&whole[..length]),
            Err(AtlasError::Image(ImageError::Decode(_)))
        ));
    }
    let wide =
        encode_png(uvec2(20_000, 1), png::ColorType::Grayscale, png::BitDepth::Eight, &[0; 20_000]);
    assert!(matches!(Image::from_png(&wide), Err(ImageError::TooLarge(_))));
}

#[test]
fn atlas_rejects_invalid_sizes() {
    let mut atlas = Atlas::new();
    for size in [uvec2(0, 4), uvec2(4097, 1)] {
        assert_matches!(atlas.add(&create_filled_image(size, 1)), Err(AtlasError::InvalidSize(_)));
    }
    for layout in [Layout::Horizontal(0), Layout::Vertical(3)] {
        assert_matches!(
            atlas.add_strip(&create_filled_image(uvec2(9, 8), 1), layout),
            Err(AtlasError::UnevenStrip { .. })
        );
    }
    // The header alone decides, so the missing pixels are never noticed.
    let png =
        encode_png(uvec2(5000, 1), png::ColorType::Grayscale, png::BitDepth::Eight, &[0; 5000]);
    assert_matches!(atlas.add_png(&png[..50]), Err(AtlasError::InvalidSize(_)));
}

#[test]
fn full_atlas_accepts_images_after_removal() {
    let mut atlas = Atlas::new();
    let add_page = |atlas: &mut Atlas| atlas.add_render_target(UVec2::splat(2048), Filter::Nearest);
    let pages: Vec<_> = std::iter::from_fn(|| add_page(&mut atlas).ok()).collect();
    assert_eq!(pages.len(), 63);
    assert_matches!(add_page(&mut atlas), Err(AtlasError::Full));
    let small = atlas.add(&create_filled_image(uvec2(8, 8), 1)).unwrap();
    assert_matches!(
        atlas.update(small, &create_filled_image(UVec2::splat(2048), 1)),
        Err(AtlasError::Full)
    );
    assert_eq!(atlas.get_size(small), Some(uvec2(8, 8)));
    pages[..4].iter().for_each(|page| atlas.remove(page.sprite()).unwrap());
    assert!(atlas.add_render_target(UVec2::splat(4096), Filter::Nearest).is_ok());
}

#[test]
fn render_target_rejects_updates() {
    let (mut atlas, image) = (Atlas::new(), create_filled_image(uvec2(4, 4), 1));
    let sprite = atlas.add_render_target(uvec2(8, 8), Filter::Nearest).unwrap().sprite();
    for result in [atlas.update(sprite, &image), atlas.update_region(sprite, UVec2::ZERO, &image)] {
        assert_matches!(result, Err(AtlasError::RenderTarget(rejected)) if rejected == sprite);
    }
    assert_eq!(atlas.get_size(sprite), Some(uvec2(8, 8)));
}

#[test]
fn shared_sprite_is_not_updated_or_freed_by_one_owner() {
    let (mut atlas, image) = (Atlas::new(), create_filled_image(uvec2(4, 4), 1));
    let [sprite, _] = [(); 2].map(|()| atlas.add(&image).unwrap());
    assert_matches!(atlas.update(sprite, &image), Err(AtlasError::SharedSprite(_)));
    atlas.remove(sprite).unwrap();
    atlas.update(sprite, &create_filled_image(uvec2(4, 4), 2)).unwrap();
    assert_ne!(atlas.add(&image).unwrap(), sprite);
    assert_matches!(
        atlas.update_region(sprite, uvec2(1, 0), &image),
        Err(AtlasError::OutOfBounds { .. })
    );
    atlas.remove(sprite).unwrap();
    for sprite in [sprite, Sprite::SOLID] {
        assert_matches!(atlas.remove(sprite), Err(AtlasError::UnknownSprite(_)));
    }
}

#[test]
fn sprite_ids_are_reused_after_removal() {
    let mut atlas = Atlas::new();
    for _ in 0..5 {
        let sheet = create_filled_image(uvec2(20_000, 1), 1);
        let strip = atlas.add_strip(&sheet, Layout::Horizontal(20_000)).unwrap();
        strip.frames().for_each(|sprite| atlas.remove(sprite).unwrap());
    }
}

/// Each file is red, green, blue and white quadrants, stored as its name says.
#[test]
fn jpeg_decoder_applies_orientation_in_every_encoding() {
    let directory = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/jpeg");
    let paths: Vec<_> = directory.read_dir().unwrap().map(|entry| entry.unwrap().path()).collect();
    assert_eq!(paths.len(), 11);
    for path in paths {
        let bytes = std::fs::read(&path).unwrap();
        let image = Image::decode(&bytes).unwrap();
        assert_eq!(image.size(), uvec2(32, 16), "{path:?}");
        let colors = if path.ends_with("gray.jpg") {
            [0x4C4C4C, 0x969696, 0x1D1D1D, 0xFFFFFF]
        } else {
            [0xFF0000, 0x00FF00, 0x0000FF, 0xFFFFFF]
        };
        for (position, expected) in
            [uvec2(4, 3), uvec2(28, 3), uvec2(4, 12), uvec2(28, 12)].into_iter().zip(colors)
        {
            let channels = image
                .pixel(position)
                .unwrap()
                .to_array()
                .into_iter()
                .zip(Color::hex(expected).to_array());
            assert!(
                channels.into_iter().all(|(actual, expected)| actual.abs_diff(expected) < 12),
                "{path:?} at {position}"
            );
        }
        for length in 0..bytes.len() - 8 {
            assert_matches!(
                Image::decode(&bytes[..length]),
                Err(ImageError::Decode(_)),
                "{path:?}, {length} bytes"
            );
        }
    }
}

#[test]
fn atlas_holds_max_sprites() {
    let mut atlas = Atlas::new();
    let added = (0..)
        .take_while(|&shade| atlas.add(&create_filled_image(UVec2::ONE, shade)).is_ok())
        .count();
    assert_eq!(added, Atlas::MAX_SPRITES - 262);
}

#[test]
fn atlas_deduplicates_identical_images() {
    let mut atlas = Atlas::new();
    let [first, other, again] =
        [1, 2, 1].map(|shade| atlas.add(&create_filled_image(uvec2(4, 4), shade)).unwrap());
    assert!(first == again && first != other);
}

#[test]
fn strip_selects_frame_by_time() {
    let strip = Atlas::new()
        .add_strip(&create_filled_image(uvec2(4, 16), 1), Layout::Vertical(4))
        .unwrap()
        .rate(8.0);
    assert_eq!(
        [0.0, 0.13, 0.49, 0.5].map(|time| strip.at(time)),
        [0, 1, 3, 0].map(|frame| strip.frame(frame))
    );
    assert_eq!((strip.once().at(7.0), strip.duration()), (strip.frame(3), 0.5));
    assert_eq!(strip.part(2, 9).frame(3), strip.frame(3));
    assert_eq!([f32::NAN, -1.0].map(|time| strip.at(time)), [strip.frame(0); 2]);
}
