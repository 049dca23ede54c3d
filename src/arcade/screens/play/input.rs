//! Routes each event to the game or to the current menu.

use std::time::Duration;

use super::menus::{self, Command};
use super::{PlayScreen, PlayState};
use crate::arcade::Services;
use crate::arcade::screens::ScreenTransition;
use crate::arcade::ui::{self, MenuAction};
use crate::host::{AppEvent, FrameContext, InputAction};
use crate::{Button, Control, InputEvent, Key, NamedKey, RawEvent};

/// The pause button is visible for this long after the pointer moves.
const PAUSE_BUTTON_DURATION: Duration = Duration::from_secs(2);

impl PlayScreen {
    pub fn handle_event(
        &mut self,
        event: &AppEvent,
        services: &mut Services,
        frame: &mut FrameContext,
    ) -> Option<ScreenTransition> {
        if let AppEvent::Pointer(pixel) = *event {
            (self.pointer_pixel, self.remaining_pause_button_time) = (pixel, PAUSE_BUTTON_DURATION);
        }
        let input_event =
            event.to_input_event(|pixel| self.session_view.fit_arena(frame.pixels).to_units(pixel));
        let command = if self.is_playing() {
            self.handle_playing_event(event, input_event, frame)?
        } else {
            input_event.into_iter().for_each(|event| self.held_input.track_event(event));
            if let Some(page) = &mut self.settings_page {
                if page.handle_event(event, services, frame).is_break() {
                    self.settings_page = None;
                }
                return None;
            }
            self.handle_menu_event(event, services, frame)?
        };
        if input_event == Some(InputEvent::Press(Button::Click)) {
            match command {
                // Like a held key, a click that starts a run continues as input to it.
                Command::Start | Command::PlayAgain => self.held_input.set_pointer(
                    self.session_view.fit_arena(frame.pixels).to_units(self.pointer_pixel),
                ),
                _ => self.held_input.track_event(InputEvent::Release(Button::Click)),
            }
        }
        self.run_command(command, services, frame)
    }

    fn handle_playing_event(
        &mut self,
        event: &AppEvent,
        input_event: Option<InputEvent>,
        frame: &FrameContext,
    ) -> Option<Command> {
        use AppEvent::{DeviceReset, FocusLost, Press};
        use InputAction::{Back, Game, Pause};
        let pointer = ui::fit_canvas(frame.pixels).to_units(self.pointer_pixel);
        match (self.state, event) {
            (PlayState::Stepping, Press(Back)) => return Some(Command::Leave),
            (PlayState::Stepping, Press(Pause | Game(Button::Click))) => {
                return Some(Command::Resume);
            }
            (PlayState::Stepping, Press(Game(Button::Action))) => return Some(Command::Step),
            (PlayState::Stepping, FocusLost | DeviceReset) => {}
            (_, Press(Pause | Back)) => self.pause_game(),
            (_, Press(Game(Button::Click)))
                if menus::get_pause_button_area(frame.pixels).contains(pointer) =>
            {
                self.pause_game()
            }
            (_, FocusLost) if self.options.is_interactive() => self.pause_game(),
            (_, DeviceReset) if !self.options.autopilot && self.options.ticks.is_none() => {
                self.pause_game()
            }
            _ => self.held_input.forward_event(input_event?, &mut self.session_view.session),
        }
        None
    }

    fn handle_menu_event(
        &mut self,
        event: &AppEvent,
        services: &Services,
        frame: &mut FrameContext,
    ) -> Option<Command> {
        use AppEvent::Press;
        use InputAction::{Back, Game, Pause};
        let is_paused = self.state == PlayState::Paused;
        if *event == Press(Back) {
            return Some(Command::Leave);
        }
        let (commands, area) = self.get_menu(frame.pixels)?;
        match event {
            Press(Pause) => return Some(commands[0]),
            Press(Game(Button::Click))
                if self.list.find_hovered_row(area, commands.len()).is_none() =>
            {
                return Some(commands[0]);
            }
            Press(Game(Button::Up | Button::Down)) if is_paused && self.is_stalled => return None,
            // A direction that is held for the start must not move the cursor.
            Press(Game(Button::Action)) if self.state == PlayState::Title => {
                return Some(Command::Start);
            }
            Press(Game(Button::Up | Button::Down)) if self.state == PlayState::Title => {
                return None;
            }
            // With no row selected, Enter resumes and the other action keys step.
            AppEvent::Raw(RawEvent::Press(Control::Key(Key::Named(NamedKey::Enter)))) => {
                _ = self.list.cursor.get_or_insert(0)
            }
            Press(Game(Button::Action)) if is_paused && self.list.cursor.is_none() => {
                return Some(Command::Step);
            }
            Press(Game(button @ (Button::More | Button::Fewer))) if is_paused => self
                .held_input
                .forward_event(InputEvent::Press(*button), &mut self.session_view.session),
            _ => {}
        }
        let rows =
            menus::create_rows(commands, self.get_ranking(services), &services.settings.keys);
        let action = self.list.handle_event(event, frame, area, &rows)?;
        self.list.cursor.filter(|_| action == MenuAction::Confirm).map(|index| commands[index])
    }
}
