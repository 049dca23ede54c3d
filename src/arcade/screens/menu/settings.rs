//! The settings page, of the menu and of a paused game. Each change is saved at once.

use std::ops::ControlFlow;

use strum::VariantArray;

use super::keys::KeysPage;
use super::page::PageFrame;
use crate::arcade::Services;
use crate::arcade::message::escape_controls;
use crate::arcade::storage::{HAS_SOUND, Setting, Settings, SoundSettings};
use crate::arcade::ui::{self, List, ListRow, MenuAction, PageLayout};
use crate::games::{Backdrop, BoundedU32, palette};
use crate::host::{AppEvent, FrameContext};
use crate::{Color, Scene};

const VOLUME_STEP: i32 = 10;

const NO_SOUND_MESSAGE: &str =
    "This build has no sound. To get it, start with scripts/play, or build with --features sound.";

pub struct SettingsPage {
    list: List,
    keys_page: Option<KeysPage>,
}

pub(super) fn save_setting(setting: Setting, services: &mut Services) {
    if let Err(error) = services.settings.save_setting(setting, &services.paths.config_file) {
        services.notify_user(&format!("The setting is not saved: {error}"));
    }
}

impl SettingsPage {
    pub(in crate::arcade::screens) fn new() -> Self {
        Self { list: List::new(0), keys_page: None }
    }

    /// Whether the next key press is for a binding, and must trigger no action.
    pub fn is_capturing_key(&self) -> bool {
        self.keys_page.as_ref().is_some_and(KeysPage::is_capturing_key)
    }

    /// Call after each frame's events.
    pub fn update(&mut self, services: &mut Services) {
        self.keys_page.iter_mut().for_each(|page| page.finish_capture(services));
    }

    /// Breaks when the page closes.
    pub(in crate::arcade::screens) fn handle_event(
        &mut self,
        event: &AppEvent,
        services: &mut Services,
        frame: &mut FrameContext,
    ) -> ControlFlow<()> {
        if let Some(page) = &mut self.keys_page {
            if page.handle_event(event, services, frame).is_break() {
                self.keys_page = None;
            }
            return ControlFlow::Continue(());
        }
        let rows = create_rows(&services.settings);
        let layout = PageLayout::for_menu(frame.pixels, rows.len());
        match (
            self.list.handle_event(event, frame, layout.rows, &rows),
            self.get_selected_setting(),
        ) {
            (Some(MenuAction::Back), _) | (Some(MenuAction::Confirm), None) => {
                return ControlFlow::Break(());
            }
            (Some(MenuAction::Confirm), Some(Setting::Keys)) => {
                self.keys_page = Some(KeysPage::new())
            }
            (None, _) | (_, None | Some(Setting::Keys)) => {}
            (Some(action), Some(setting)) => {
                change_setting(&mut services.settings, setting, action);
                save_setting(setting, services);
            }
        }
        ControlFlow::Continue(())
    }

    pub(in crate::arcade::screens) fn draw(&self, scene: &mut Scene, services: &Services) {
        if let Some(page) = &self.keys_page {
            return page.draw(scene, services);
        }
        let rows = create_rows(&services.settings);
        let mut area = PageLayout::for_menu(scene.pixels(), rows.len()).clear_stage(scene);
        let help = match self.get_selected_setting() {
            Some(Setting::Volume) => "How loud the sound and the music are.",
            Some(Setting::Music) => "How loud the music is beside the other sounds.",
            Some(Setting::Fullscreen) => "Fill the whole screen.",
            Some(Setting::Vsync) => "Draw once for each refresh. Off draws as fast as it can.",
            Some(Setting::Shake) => "Shake the picture on a hit.",
            Some(Setting::Flashes) => "Flash the picture on a hit or an explosion.",
            Some(Setting::Keys) => "Choose the keys of each control.",
            None => "Every change is already saved.",
        };
        ui::draw_paragraph(scene, &mut area, help, Color::WHITE);
        area.min.y = area.min.y.max(area.center().y - 24.0);
        if !HAS_SOUND {
            ui::draw_paragraph(scene, &mut area, NO_SOUND_MESSAGE, palette::GOLD);
        }
        if !cfg!(target_arch = "wasm32") {
            let path = escape_controls(services.paths.config_file.display());
            let footnote = format_args!("Rules are set in {path} (see `quadcade config`).");
            ui::draw_paragraph(scene, &mut area, footnote, palette::MIST);
        }
        let page_frame = PageFrame {
            heading: "SETTINGS",
            hint: "↑↓: choose   ←→: change   {back}: back",
            color: palette::CYAN,
            list: &self.list,
            rows: &rows,
        };
        page_frame.draw(scene, &Backdrop::STILL, &services.settings.keys);
    }

    /// `None` on the Back row.
    fn get_selected_setting(&self) -> Option<Setting> {
        Setting::VARIANTS.get(self.list.cursor?).copied()
    }
}

fn change_setting(settings: &mut Settings, setting: Setting, action: MenuAction) {
    if let Some(flag) = settings.flag_mut(setting) {
        return flag.toggle();
    }
    let offset = if let MenuAction::Adjust(offset) = action { offset } else { 1 };
    let SoundSettings { volume, music, muted } = &mut settings.sound;
    let BoundedU32(percent) = if setting == Setting::Music { music } else { volume };
    (*percent, *muted) = (percent.saturating_add_signed(offset * VOLUME_STEP).min(100), false);
}

fn create_rows(settings: &Settings) -> Vec<ListRow> {
    let create_flag_row =
        |label, is_on| ListRow::new(label).with_value(if is_on { "on" } else { "off" });
    let create_row = |setting: &Setting| match setting {
        Setting::Volume if settings.sound.muted => ListRow::new("Volume").with_value("muted"),
        Setting::Volume => {
            ListRow::new("Volume").with_value(format_args!("{}%", *settings.sound.volume))
        }
        Setting::Music => {
            ListRow::new("Music").with_value(format_args!("{}%", *settings.sound.music))
        }
        Setting::Fullscreen => create_flag_row("Fullscreen", settings.window.fullscreen),
        Setting::Vsync => create_flag_row("Vsync", settings.window.vsync),
        Setting::Shake => create_flag_row("Shake", settings.window.shake),
        Setting::Flashes => create_flag_row("Flashes", settings.window.flashes),
        Setting::Keys => ListRow::new("Keys"),
    };
    Setting::VARIANTS.iter().map(create_row).chain([ListRow::new("Back")]).collect()
}
