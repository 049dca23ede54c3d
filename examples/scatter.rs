//! A scatter plot of 5,000,000 points in a retained layer: `scatter [POINT_COUNT]`.
//!
//! Drag or use the arrows to pan, and the wheel or `+` and `-` to zoom. Space resets the view.

use std::f32::consts::{FRAC_PI_2, TAU};

use quadcade::prelude::*;
use quadcade::{LayerStyle, RawEvent};

const ARENA: Rect = Rect::sized(Vec2::new(1280.0, 720.0));
const PLOT: Rect = Rect { min: Vec2::new(100.0, 64.0), max: Vec2::new(1250.0, 650.0) };
/// `min.y` is the top of the plot, so y points up.
const FULL_RANGE: Rect = Rect { min: Vec2::new(0.0, 50.0), max: Vec2::new(120.0, -50.0) };
const MAX_ZOOM: f32 = 2000.0;
const SERIES: [(&str, Color); 3] = [
    ("Damped", Color::hex(0x4FD6FF)),
    ("Driven", Color::hex(0xFF8A3D)),
    ("Drift", Color::hex(0x9BEB6B)),
];
const LABEL_COLOR: Color = Color::hex(0xC8D0E8);

struct ScatterPlot {
    points: Layer,
    font: Font,
    /// The data coordinates in view.
    range: Rect,
    previous_pointer: Option<Vec2>,
    is_dragging: bool,
    /// Whether a held key changes the view on every tick.
    is_key_held: bool,
}

fn create_point(rng: &mut SeededRng, series_index: usize) -> Quad {
    let time = rng.sample_range(0.0, 120.0);
    let oscillation = |period: f32| libm::sinf(time * TAU / period);
    let signal = match series_index {
        0 => 42.0 * libm::expf(-time / 45.0) * oscillation(17.0),
        1 => 0.28 * time * oscillation(29.0),
        _ => 0.5 * time - 34.0,
    };
    let noise = (-2.0 * libm::logf(1.0 - rng.sample_unit_f32())).sqrt() * rng.sample_direction().x;
    Quad::new(vec2(time, signal + 2.2 * noise), Vec2::splat(2.0)).color(SERIES[series_index].1)
}

/// Round values between two limits, about `count` of them, each with its label.
fn list_ticks(start: f32, end: f32, count: f32) -> impl Iterator<Item = (f32, String)> {
    let rough_step = f64::from((end - start).abs() / count);
    let power = 10_f64.powf(rough_step.log10().floor());
    let step = power
        * [1.0, 2.0, 5.0].into_iter().find(|factor| power * factor >= rough_step).unwrap_or(10.0);
    let decimal_count = (-step.log10()).ceil().max(0.0) as usize;
    let indices = (f64::from(start.min(end)) / step).ceil() as i64
        ..=(f64::from(start.max(end)) / step).floor() as i64;
    indices
        .map(move |index| index as f64 * step)
        .map(move |value| (value as f32, format!("{value:.decimal_count$}")))
}

impl ScatterPlot {
    fn get_zoom(&self) -> f32 {
        FULL_RANGE.size().x / self.range.size().x
    }

    fn draw_label(
        &self,
        scene: &mut Scene,
        position: Vec2,
        text: impl std::fmt::Display,
        style: TextStyle,
    ) {
        scene.font_text(&self.font, position, text, style.color(LABEL_COLOR));
    }

    fn draw_axes(&self, scene: &mut Scene) {
        let (to_arena, grid_color) =
            (View::stretch(self.range, PLOT).snapping(false), Color::WHITE.alpha(0.1));
        for (value, label) in list_ticks(self.range.min.x, self.range.max.x, 12.0) {
            let x = to_arena.to_pixels(self.range.min.with_x(value)).x;
            scene.line(vec2(x, PLOT.min.y), vec2(x, PLOT.max.y + 6.0), 1.0, grid_color);
            self.draw_label(
                scene,
                vec2(x, PLOT.max.y + 18.0),
                label,
                TextStyle::centered().size(14.0),
            );
        }
        for (value, label) in list_ticks(self.range.min.y, self.range.max.y, 10.0) {
            let y = to_arena.to_pixels(self.range.min.with_y(value)).y;
            scene.line(vec2(PLOT.min.x - 6.0, y), vec2(PLOT.max.x, y), 1.0, grid_color);
            self.draw_label(
                scene,
                vec2(PLOT.min.x - 10.0, y),
                label,
                TextStyle::right().size(14.0),
            );
        }
        scene.outline(PLOT.grown(1.0), 1.0, LABEL_COLOR);
        self.draw_label(scene, vec2(PLOT.center().x, 698.0), "Time (s)", TextStyle::centered());
        self.draw_label(
            scene,
            vec2(22.0, PLOT.center().y),
            "Displacement (µm)",
            TextStyle::centered().rotation(-FRAC_PI_2),
        );
    }
}

impl Game for ScatterPlot {
    fn arena(&self) -> Rect {
        ARENA
    }

    fn step(&mut self, input: &Input, _events: &mut Vec<Event>) {
        // One slow frame can hold a whole drag, so follow the events in order.
        let mut drag = Vec2::ZERO;
        for event in input.events() {
            match *event {
                RawEvent::Press(Control::Button(Button::Click)) => self.is_dragging = true,
                RawEvent::Release(Control::Button(Button::Click)) => self.is_dragging = false,
                RawEvent::Point(point) => {
                    let previous =
                        self.previous_pointer.replace(point).filter(|_| self.is_dragging);
                    drag += point - previous.unwrap_or(point);
                }
                _ => {}
            }
        }
        let pan = (input.direction() * 600.0 * TICK - drag) / PLOT.size() * self.range.size();

        let zoom_steps = f32::from(input.held(Button::More)) - f32::from(input.held(Button::Fewer));
        self.is_key_held = zoom_steps != 0.0 || input.direction() != Vec2::ZERO;
        let magnification = libm::exp2f(0.08 * zoom_steps + 0.25 * input.wheel().y);
        let factor = self.get_zoom() / (self.get_zoom() * magnification).clamp(0.5, MAX_ZOOM);
        let focus =
            input.pointer().filter(|&pointer| PLOT.contains(pointer)).unwrap_or(PLOT.center());
        let focus = self.range.min + (focus - PLOT.min) / PLOT.size() * self.range.size();
        let [min, max] =
            [self.range.min, self.range.max].map(|corner| focus + (corner - focus) * factor + pan);
        self.range = if input.pressed(Button::Action) { FULL_RANGE } else { Rect { min, max } };
    }

    fn is_idle(&self) -> bool {
        !self.is_key_held
    }

    fn draw(&self, scene: &mut Scene, _blend: f32) {
        scene.set_background(Color::hex(0x0B0D17));
        self.draw_axes(scene);
        // Fainter where more points share a pixel, so that the density stays readable.
        let opacity =
            (6e4 * self.get_zoom() * self.get_zoom() / self.points.len() as f32).clamp(0.03, 1.0);
        let style = LayerStyle::default().sized_in_pixels().tint(Color::WHITE.alpha(opacity));
        let plot_view = View::stretch(self.range, scene.view().rect_to_pixels(PLOT));
        scene.with_view(plot_view, |scene| scene.styled_layer(&self.points, style));

        self.draw_label(
            scene,
            vec2(PLOT.min.x, 24.0),
            format_args!("{} samples", self.points.len()),
            TextStyle::left().size(22.0),
        );
        let help = format_args!(
            "Drag to pan, scroll to zoom, Space to reset. Zoom {:.1}×",
            self.get_zoom()
        );
        self.draw_label(scene, vec2(PLOT.min.x, 49.0), help, TextStyle::left().size(13.0));
        for (index, (name, color)) in (0_u8..).zip(SERIES) {
            let position = vec2(PLOT.max.x - 290.0 + 110.0 * f32::from(index), 40.0);
            scene.disc(position, 6.0, color);
            self.draw_label(scene, position + Vec2::X * 14.0, name, TextStyle::left());
        }
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let point_count = std::env::args().nth(1).map_or(Ok(5_000_000), |count| count.parse())?;
    let mut rng = SeededRng::new(1);
    let points =
        (0..point_count).map(|index| create_point(&mut rng, index % SERIES.len())).collect();
    let plot = ScatterPlot {
        points,
        font: Font::dejavu_sans(),
        range: FULL_RANGE,
        previous_pointer: None,
        is_dragging: false,
        is_key_held: false,
    };
    Ok(quadcade::run("Scatter plot", plot)?)
}
