//! On-screen controls, which appear at the first touch and disappear when another device is used.

mod layout;

use crate::arcade::ui::format_key_hint;
use crate::games::palette;
use crate::host::{AppEvent, Bindings, InputAction};
use crate::{Button, Color, RawEvent, Scene, TextStyle, TouchPhase, Vec2, View};
use layout::{Circle, DIRECTIONS};
pub use layout::{TouchLayout, TouchScheme};

const CLICK: InputAction = InputAction::Game(Button::Click);

/// What a touch started on, which it controls until it ends.
#[derive(Clone, Copy, PartialEq)]
enum TouchTarget {
    Pad,
    Button(InputAction),
    Pointer,
}

#[derive(Default)]
pub struct TouchControls {
    is_visible: bool,
    touches: Vec<(u64, TouchTarget)>,
    /// The actions that the touches hold down.
    held_actions: Vec<InputAction>,
}

impl TouchControls {
    /// Appends `events` to `output`, with the touches replaced by the actions of their controls. A
    /// touch outside every control is the pointer.
    pub fn translate_events(
        &mut self,
        events: &[AppEvent],
        layout: &TouchLayout,
        output: &mut Vec<AppEvent>,
    ) {
        let mut follows_touch = false;
        for event in events {
            match *event {
                AppEvent::Raw(RawEvent::Touch(id, phase, pixel)) => {
                    self.handle_touch(id, phase, pixel, layout, output);
                    (self.is_visible, follows_touch) = (true, true);
                    continue;
                }
                // The platform's own emulation of a mouse, which would also click under a control.
                AppEvent::Pointer(_) | AppEvent::Press(CLICK) | AppEvent::Release(CLICK)
                    if follows_touch =>
                {
                    continue;
                }
                AppEvent::Raw(RawEvent::Press(_)) => self.is_visible = false,
                AppEvent::FocusLost => {
                    self.touches.clear();
                    output.extend(self.held_actions.drain(..).map(AppEvent::Release));
                }
                _ => {}
            }
            follows_touch = false;
            output.push(event.clone());
        }
    }

    fn handle_touch(
        &mut self,
        id: u64,
        phase: TouchPhase,
        pixel: Vec2,
        layout: &TouchLayout,
        output: &mut Vec<AppEvent>,
    ) {
        if phase == TouchPhase::Start {
            let control = self.is_visible.then(|| find_control(layout, pixel)).flatten();
            let target = control.unwrap_or(TouchTarget::Pointer);
            if self.touches.iter().all(|touch| touch.0 != id && touch.1 != target) {
                self.touches.push((id, target));
            }
        }
        let Some(&(_, target)) = self.touches.iter().find(|touch| touch.0 == id) else { return };
        let is_down = phase != TouchPhase::End;
        match target {
            TouchTarget::Pad => {
                let directions = layout.get_pad_directions(pixel).map(|is_held| is_held && is_down);
                for ((button, _), is_held) in DIRECTIONS.into_iter().zip(directions) {
                    self.set_action(InputAction::Game(button), is_held, output);
                }
            }
            TouchTarget::Button(action) => self.set_action(action, is_down, output),
            TouchTarget::Pointer => {
                output.push(AppEvent::Pointer(pixel));
                self.set_action(CLICK, is_down, output);
            }
        }
        self.touches.retain(|touch| is_down || touch.0 != id);
    }

    fn set_action(&mut self, action: InputAction, is_down: bool, output: &mut Vec<AppEvent>) {
        match (self.held_actions.contains(&action), is_down) {
            (false, true) => {
                self.held_actions.push(action);
                output.push(AppEvent::Press(action));
            }
            (true, false) => {
                self.held_actions.retain(|&held| held != action);
                output.push(AppEvent::Release(action));
            }
            _ => {}
        }
    }

    /// A button is labelled with its key in `keys`, since the hints on screen name keys.
    pub fn draw(&self, scene: &mut Scene, layout: &TouchLayout, keys: &Bindings) {
        if !self.is_visible {
            return;
        }
        let get_color = |action| match self.held_actions.contains(&action) {
            true => palette::CYAN,
            false => Color::WHITE.alpha(0.7),
        };
        scene.with_view(View::pixels(scene.pixels().max), |scene| {
            if let Some(pad) = layout.pad_circle() {
                draw_outlined_disc(scene, pad, palette::MIST.alpha(0.5));
                for (button, axis) in layout.list_pad_directions() {
                    let (tip, color) = (
                        pad.center + axis * pad.radius * 0.8,
                        get_color(InputAction::Game(button)),
                    );
                    for side in [axis.perp(), -axis.perp()] {
                        scene.smooth_line(
                            tip,
                            tip + (side - axis) * pad.radius * 0.2,
                            pad.radius * 0.07,
                            color,
                        );
                    }
                }
            }
            for button in layout.list_buttons() {
                let color = get_color(button.action);
                draw_outlined_disc(scene, button.circle, color);
                let style = TextStyle::centered().size(layout.label_size()).color(color);
                scene.text(button.circle.center, format_key_hint(button.placeholder, keys), style);
            }
        });
    }
}

fn find_control(layout: &TouchLayout, pixel: Vec2) -> Option<TouchTarget> {
    let button = layout.list_buttons().find(|button| button.circle.is_hit(pixel));
    let pad = layout.pad_circle().filter(|pad| pad.is_hit(pixel));
    button.map(|button| TouchTarget::Button(button.action)).or(pad.map(|_| TouchTarget::Pad))
}

fn draw_outlined_disc(scene: &mut Scene, Circle { center, radius }: Circle, color: Color) {
    scene.disc(center, radius, palette::PANEL.alpha(0.45));
    scene.ring(center, radius, (radius * 0.03).max(1.5), color);
}

#[cfg(test)]
mod tests;
