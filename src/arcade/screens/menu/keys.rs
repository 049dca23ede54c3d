//! The page that changes the key bindings.

use std::ops::ControlFlow;

use super::page::PageFrame;
use super::settings::save_setting;
use crate::arcade::Services;
use crate::arcade::storage::Setting;
use crate::arcade::ui::{self, List, ListRow, MenuAction, PageLayout, format_key};
use crate::games::{Backdrop, palette};
use crate::host::{AppEvent, Bindings, FrameContext, InputAction, RebindError};
use crate::{Button, Color, Control, Key, KeyCode, NamedKey, RawEvent, Scene};

/// In the order of `Bindings::table`.
const ACTION_LABELS: [&str; 12] = [
    "Up",
    "Down",
    "Left",
    "Right",
    "Action",
    "Boost",
    "More",
    "Fewer",
    "Pause",
    "Back",
    "Fullscreen",
    "Metrics",
];
const RESET_ROW_INDEX: usize = ACTION_LABELS.len();

/// The wait for a key. One press reports its position and then its meaning, as two events.
#[derive(Clone, Copy)]
struct Capture {
    action: InputAction,
    code: Option<KeyCode>,
    typed: Option<Key>,
}

pub(super) struct KeysPage {
    list: List,
    capture: Option<Capture>,
    /// Why the last key was refused.
    error_message: Option<String>,
}

impl KeysPage {
    pub(super) fn new() -> Self {
        Self { list: List::new(0), capture: None, error_message: None }
    }

    pub(super) fn is_capturing_key(&self) -> bool {
        self.capture.is_some()
    }

    /// Breaks when the page closes.
    pub(super) fn handle_event(
        &mut self,
        event: &AppEvent,
        services: &mut Services,
        frame: &mut FrameContext,
    ) -> ControlFlow<()> {
        if let Some(capture) = &mut self.capture {
            let has_key = capture.code.is_some() || capture.typed.is_some();
            match *event {
                AppEvent::Raw(RawEvent::Press(Control::Code(code))) if !has_key => {
                    capture.code = Some(code)
                }
                AppEvent::Raw(RawEvent::Press(Control::Key(key))) if capture.typed.is_none() => {
                    capture.typed = Some(key)
                }
                AppEvent::Raw(RawEvent::Press(Control::Code(_)) | RawEvent::Release(_)) => {
                    self.finish_capture(services)
                }
                // Without a key, this is a click, a touch or a gamepad's button.
                AppEvent::Press(_) | AppEvent::FocusLost if !has_key => self.capture = None,
                _ => {}
            }
            return ControlFlow::Continue(());
        }
        let (rows, previous_cursor) = (self.create_rows(&services.settings.keys), self.list.cursor);
        let layout = PageLayout::for_menu(frame.pixels, rows.len());
        let action = self.list.handle_event(event, frame, layout.rows, &rows);
        self.error_message.take_if(|_| action.is_some() || self.list.cursor != previous_cursor);
        match (action, self.list.cursor) {
            (Some(MenuAction::Confirm), Some(index @ ..RESET_ROW_INDEX)) => {
                self.capture = Some(Capture {
                    action: services.settings.keys.list_actions()[index].0,
                    code: None,
                    typed: None,
                })
            }
            (Some(MenuAction::Confirm), Some(RESET_ROW_INDEX)) => {
                services.settings.keys = Bindings::default();
                save_setting(Setting::Keys, services);
            }
            (Some(MenuAction::Confirm | MenuAction::Back), _) => return ControlFlow::Break(()),
            _ => {}
        }
        ControlFlow::Continue(())
    }

    /// Applies the captured key, if one has been pressed.
    pub(super) fn finish_capture(&mut self, services: &mut Services) {
        let Some(Capture { action, code, typed }) =
            self.capture.take_if(|capture| capture.code.is_some() || capture.typed.is_some())
        else {
            return;
        };
        if typed == Some(Key::Named(NamedKey::Escape)) && action != InputAction::Back {
            return;
        }
        let keys = &mut services.settings.keys;
        self.error_message = match keys.toggle_key(action, code, typed) {
            Ok(()) => return save_setting(Setting::Keys, services),
            Err(RebindError::UnsupportedKey) => Some("That key cannot be bound.".into()),
            Err(RebindError::LastKey { action, key }) => {
                let index =
                    keys.list_actions().iter().position(|entry| entry.0 == action).unwrap_or(0);
                let (key, label) = (format_key(key), ACTION_LABELS[index]);
                Some(format!("{key} is the only key for {label}. Give {label} another key first."))
            }
        };
    }

    pub(super) fn draw(&self, scene: &mut Scene, services: &Services) {
        let keys = &services.settings.keys;
        let rows = self.create_rows(keys);
        let mut area = PageLayout::for_menu(scene.pixels(), rows.len()).clear_stage(scene);
        let index = self.list.cursor.unwrap_or(0);
        if let Some((action, bound_keys)) = keys.list_actions().get(index) {
            let summary = format_args!("{}: {}", ACTION_LABELS[index], join_keys(bound_keys));
            ui::draw_paragraph(scene, &mut area, summary, Color::WHITE);
            let (text, color) = match (&self.error_message, self.capture) {
                (Some(message), _) => (message.as_str(), palette::RED),
                (None, Some(_)) => {
                    ("Press a key to add it, or one of these keys to remove it.", palette::GOLD)
                }
                (None, None) => (describe_action(*action), palette::MIST),
            };
            ui::draw_paragraph(scene, &mut area, text, color);
        } else if index == RESET_ROW_INDEX {
            ui::draw_paragraph(scene, &mut area, "Restore the default keys.", Color::WHITE);
        }
        let hint = match self.capture {
            Some(Capture { action: InputAction::Back, .. }) => "Press a key   click: cancel",
            Some(_) => "Press a key   Esc or click: cancel",
            None => "↑↓: choose   {action}: change   {back}: back",
        };
        let page_frame = PageFrame {
            heading: "KEYS",
            hint,
            color: palette::CYAN,
            list: &self.list,
            rows: &rows,
        };
        page_frame.draw(scene, &Backdrop::STILL, keys);
    }

    fn create_rows(&self, keys: &Bindings) -> Vec<ListRow> {
        let action_rows =
            ACTION_LABELS.iter().zip(keys.list_actions()).map(|(label, (action, keys))| match self
                .capture
                .is_some_and(|capture| capture.action == action)
            {
                true => ListRow::new(label).with_color(palette::GOLD).with_detail("press a key"),
                false => ListRow::new(label).with_detail(join_keys(keys)),
            });
        action_rows.chain(["Reset all", "Done"].map(ListRow::new)).collect()
    }
}

fn join_keys(keys: &[Key]) -> String {
    keys.iter().map(|&key| format_key(key).to_string()).collect::<Vec<_>>().join(" ")
}

fn describe_action(action: InputAction) -> &'static str {
    match action {
        InputAction::Game(Button::Action) => "Starts, fires and selects.",
        InputAction::Game(Button::Boost) => "Boosts, or in invaders moves slowly.",
        InputAction::Game(Button::More) => "Doubles the rate in stress mode.",
        InputAction::Game(Button::Fewer) => "Halves the rate in stress mode.",
        InputAction::Game(_) => "Moves, in games and in menus.",
        InputAction::Pause => "Pauses and resumes.",
        InputAction::Back => "Pauses, and then goes back.",
        InputAction::ToggleFullscreen => "Enters and leaves fullscreen.",
        InputAction::ToggleMetrics => "Shows and hides the frame metrics.",
    }
}
