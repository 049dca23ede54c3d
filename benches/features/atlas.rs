//! Decoding images, and changing the atlas.

use quadcade::{Atlas, Color, Filter, Grid, Image, UVec2};

use crate::runner::Runner;

fn create_image(side: u32) -> Image {
    Image::from_fn(UVec2::splat(side), |texel| {
        Color::rgba(texel.x as u8, (texel.x * texel.y / 64) as u8, texel.y as u8, !(texel.x as u8))
    })
}

pub fn measure_atlas(runner: &Runner) {
    for side in [90, 3000] {
        let (image, mut png) = (create_image(side), Vec::new());
        let texel_count = image.pixels().len();
        image.write_png(&mut png).expect("a vector accepts any write");
        runner.measure_call("atlas: write_png, per texel", texel_count, || {
            image.write_png(std::io::sink())
        });
        runner.measure_call("atlas: decode PNG, per texel", texel_count, || Image::decode(&png));
        for filter in [Filter::Nearest, Filter::Linear] {
            let (image, mut atlas) = (image.clone().with_filter(filter), Atlas::new());
            let mut sprite = atlas.add(&image).expect("the atlas has space");
            let name = format!("atlas: add {filter:?}, per texel");
            runner.measure_frames(&name, texel_count, |prepare| {
                atlas.remove(sprite).expect("the sprite exists");
                sprite = atlas.add(&image).expect("the atlas has space");
                prepare(&atlas, &mut |_| {});
            });
            let patch = create_image(32);
            let name = format!("atlas: update 32x32 of {side} {filter:?}");
            runner.measure_frames(&name, patch.pixels().len(), |prepare| {
                atlas.update_region(sprite, UVec2::splat(21), &patch).expect("the patch fits");
                prepare(&atlas, &mut |_| {});
            });
        }
    }
    for side in [14, 170] {
        let (sprite_count, mut cell) = ((side * side) as usize, create_image(12));
        runner.measure_frames("atlas: add, per sprite", sprite_count, |prepare| {
            let mut atlas = Atlas::new();
            for index in 0..side * side {
                // The atlas would store equal images once.
                cell.pixels_mut()[0] = Color::hex(index);
                atlas.add(&cell).expect("the atlas has space");
            }
            prepare(&atlas, &mut |_| {});
        });
        let sheet = create_image(12 * side);
        runner.measure_call("atlas: add_grid, per sprite", sprite_count, || {
            Atlas::new().add_grid(&sheet, Grid::new(cell.size())).expect("the atlas has space")
        });
        let format_frame = |index: u32| {
            let (x, y) = (index % side * 12, index / side * 12);
            format!(r#""run_{index}":{{"frame":{{"x":{x},"y":{y},"w":12,"h":12}}}}"#)
        };
        let frames: Vec<_> = (0..side * side).map(format_frame).collect();
        let json = format!(r#"{{"frames":{{{}}}}}"#, frames.join(","));
        runner.measure_call("atlas: add_sheet, per sprite", sprite_count, || {
            Atlas::new().add_sheet(&sheet, &json).expect("the sheet is valid")
        });
    }
}
