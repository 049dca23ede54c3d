//! A game for `library.test.ts`. It has no code that is specific to a browser.
//!
//! Its three stripes are the colours of a fetched asset, an off-screen image and a saved value.

use quadcade::prelude::*;
use quadcade::{Cull, GpuOptions, Layer, Offscreen, UVec2, uvec2};

/// More pixels than the smallest staging buffer has quads.
const IMAGE_SIDE: u32 = 61;

/// Draws frames with a quad for each pixel, and panics unless each pixel has its quad's colour.
///
/// In turn, a frame overflows its staging buffer, fits in one, and has a layer between its quads.
fn check_quad_uploads() -> GameResult {
    let options = GpuOptions { cull: Cull::Off, ..Default::default() };
    let mut offscreen = Offscreen::new(UVec2::splat(IMAGE_SIDE), &options)?;
    let indices: Vec<u32> = (0..IMAGE_SIDE * IMAGE_SIDE).collect();
    for (frame_index, has_layer) in (0..).zip([false, false, true, false]) {
        let get_color = |index: u32| Color::hex(index << 8 | frame_index);
        let create_quad = |&index: &u32| {
            let corner = uvec2(index % IMAGE_SIDE, index / IMAGE_SIDE).as_vec2();
            // Not square, so that exchanged sides show. The next quad covers the excess.
            Quad::from(Rect::new(corner, vec2(2.0, 1.0))).color(get_color(index))
        };
        let (front, middle, back) = (&indices[..2003], &indices[2003..2100], &indices[2100..]);
        let layer: Layer = middle.iter().map(create_quad).collect();
        offscreen.draw(&Atlas::new(), |scene| {
            scene.push_each(front, create_quad);
            match has_layer {
                true => scene.layer(&layer),
                false => middle.iter().for_each(|index| scene.push(create_quad(index))),
            }
            scene.push_each(back, create_quad);
        })?;
        for (index, &pixel) in (0..).zip(offscreen.image()?.pixels()) {
            assert_eq!(pixel, get_color(index), "frame {frame_index}, pixel {index}");
        }
    }
    Ok(())
}

#[derive(Default)]
struct Fixture {
    stripe_colors: Vec<Color>,
}

impl Game for Fixture {
    fn arena(&self) -> Rect {
        Rect::sized(vec2(3.0, 2.0))
    }

    fn start(&mut self, context: &mut Context) -> GameResult {
        let color =
            context.assets.load_with("assets/a color.json", |json| serde_json::from_slice(json))?;
        check_quad_uploads()?;
        let mut offscreen = Offscreen::new(uvec2(4, 4), &GpuOptions::default())?;
        offscreen.draw(&Atlas::new(), |scene| scene.fill(scene.pixels(), Color::hex(0xFF8000)))?;
        let start_count = context.storage.update("starts", |count: &mut u32| *count += 1);
        self.stripe_colors =
            vec![Color::hex(color), offscreen.image()?.pixels()[0], Color::hex(100 * start_count)];
        Ok(())
    }

    fn update(&mut self, context: &mut Context) {
        assert!(!context.input.pressed(Button::Action), "<b>the action</b> was pressed");
    }

    fn draw(&self, scene: &mut Scene, _: f32) {
        for (index, &color) in self.stripe_colors.iter().enumerate() {
            scene.fill(Rect::new(vec2(index as f32, 0.0), vec2(1.0, 2.0)), color);
        }
    }
}

fn main() -> Result<(), quadcade::Error> {
    quadcade::run("Fixture", Fixture::default())
}
