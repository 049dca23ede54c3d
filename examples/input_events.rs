//! Shows and prints each input event: `input_events [letterbox|integer|fill|stretch]`.
//!
//! F1 toggles text input, F2 cycles the cursor's mode, and Q quits.

use quadcade::prelude::*;

const ARENA: Rect = Rect::sized(Vec2::new(400.0, 200.0));
const CURSORS: [Cursor; 4] = [Cursor::Visible, Cursor::Hidden, Cursor::Confined, Cursor::Locked];

#[derive(Default)]
struct EventViewer {
    lines: Vec<String>,
    cursor_index: usize,
}

impl Game for EventViewer {
    fn arena(&self) -> Rect {
        ARENA
    }

    fn update(&mut self, context: &mut Context) {
        for event in context.input.events() {
            println!("{event:?}");
            self.lines.insert(0, format!("{event:?}"));
        }
        self.lines.truncate(14);
        if context.input.pressed(KeyCode::F1) {
            context.window.text_field = context.window.text_field.xor(Some(ARENA));
        }
        if context.input.pressed(KeyCode::F2) {
            self.cursor_index = (self.cursor_index + 1) % CURSORS.len();
            context.window.cursor = CURSORS[self.cursor_index];
        }
        if context.input.pressed('q') && context.window.text_field.is_none() {
            context.quit();
        }
    }

    fn draw_frame(&self, scene: &mut Scene, frame: &Frame) {
        scene.fill(scene.view().visible(), Color::hex(0x203060));
        scene.outline(ARENA, 1.0, Color::hex(0x4FD6FF));
        let status = format_args!("{} pixels, {:.1?} CPU", frame.window_size, frame.metrics.cpu);
        let style = TextStyle::left().size(8.0);
        scene.text(vec2(8.0, 12.0), status, style.color(Color::hex(0xFFD166)));
        scene.text(vec2(8.0, 28.0), self.lines.join("\n"), style);
    }

    fn exit(&mut self, _: &mut Context) {
        println!("Exit");
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let name = std::env::args().nth(1).unwrap_or("letterbox".into());
    let scaling = serde_json::from_value(name.into())?;
    let options = RunOptions::new("Input events").size(uvec2(1000, 700)).scaling(scaling);
    Ok(quadcade::run_with(options.quit_key(false).pause_key(false), EventViewer::default())?)
}
