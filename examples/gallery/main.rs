//! Every drawing feature in one frame, and one draw call: `gallery [FALLBACK_FONT...]`.
//!
//! Pass font files for the scripts that DejaVu Sans lacks, such as Chinese and emoji.

mod assets;
mod panels;

use assets::Assets;
use quadcade::{
    Atlas, AtlasError, Color, Event, Font, Game, Input, Rect, Scene, TICK, TextStyle, Vec2, View,
    vec2,
};

const CELL_SIZE: Vec2 = Vec2::new(320.0, 240.0);

struct Gallery {
    font: Font,
    assets: Option<Assets>,
    seconds: f32,
}

impl Game for Gallery {
    fn arena(&self) -> Rect {
        Rect::sized(CELL_SIZE * vec2(4.0, 3.0))
    }

    fn load(&mut self, atlas: &mut Atlas) -> Result<(), AtlasError> {
        self.assets = Some(Assets::load(atlas, self.font.clone())?);
        Ok(())
    }

    fn step(&mut self, _input: &Input, _events: &mut Vec<Event>) {
        self.seconds += TICK;
    }

    fn draw(&self, scene: &mut Scene, blend: f32) {
        let Some(assets) = &self.assets else { return };
        scene.set_background(Color::hex(0x0B0D17));
        for (index, (title, draw_panel)) in (0_u8..).zip(panels::PANELS) {
            let corner = vec2((index % 4).into(), (index / 4).into()) * CELL_SIZE;
            scene.rounded_rect(Rect::new(corner, CELL_SIZE).grown(-4.0), 8.0, Color::hex(0x171B2E));
            scene.font_text(
                &self.font,
                corner + vec2(14.0, 19.0),
                title,
                TextStyle::left().size(14.0).color(Color::hex(0x9AA5C7)),
            );
            let pixels = scene
                .view()
                .rect_to_pixels(Rect::new(corner + vec2(10.0, 32.0), panels::AREA.size()));
            scene.with_view(View::fit(panels::AREA, pixels), |scene| {
                draw_panel(scene, assets, self.seconds + blend * TICK)
            });
        }
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut font = Font::dejavu_sans();
    for path in std::env::args_os().skip(1) {
        font = font.with_fallback(&Font::from_bytes(std::fs::read(path)?)?);
    }
    Ok(quadcade::run("Gallery", Gallery { font, assets: None, seconds: 0.0 })?)
}
