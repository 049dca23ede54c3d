//! The menu's pages.

mod home;
mod keys;
mod page;
mod scores;
mod settings;

use crate::Scene;
use crate::arcade::Services;
use crate::arcade::screens::ScreenTransition;
use crate::arcade::session::SessionView;
use crate::arcade::ui;
use crate::games::{LeaderboardId, palette};
use crate::host::{AppEvent, FrameContext};
use home::HomePage;
use page::PageTransition;
use scores::ScoresPage;
pub use settings::SettingsPage;

enum Page {
    Home,
    Scores(ScoresPage),
    Settings(SettingsPage),
}

pub struct MenuScreen {
    home: HomePage,
    page: Page,
}

impl MenuScreen {
    pub fn new(selected: LeaderboardId) -> Self {
        Self { home: HomePage::new(selected), page: Page::Home }
    }

    pub fn handle_event(
        &mut self,
        event: &AppEvent,
        services: &mut Services,
        frame: &mut FrameContext,
    ) -> Option<ScreenTransition> {
        let transition = match &mut self.page {
            Page::Home => self.home.handle_event(event, services, frame),
            Page::Scores(page) => page.handle_event(event, services, frame),
            Page::Settings(page) => {
                page.handle_event(event, services, frame).is_break().then_some(PageTransition::Home)
            }
        };
        self.page = match transition? {
            PageTransition::Home => Page::Home,
            PageTransition::Scores(selected) => Page::Scores(ScoresPage::new(selected, services)),
            PageTransition::Settings => Page::Settings(SettingsPage::new()),
            PageTransition::Screen(transition) => return Some(transition),
        };
        None
    }

    pub fn update(&mut self, services: &mut Services, frame: &mut FrameContext) {
        match &mut self.page {
            Page::Home => self.home.update(frame),
            Page::Scores(_) => {}
            Page::Settings(page) => page.update(services),
        }
    }

    pub fn get_settings_page_mut(&mut self) -> Option<&mut SettingsPage> {
        if let Page::Settings(page) = &mut self.page { Some(page) } else { None }
    }

    pub fn preview_mut(&mut self) -> Option<&mut SessionView> {
        self.home.preview.as_mut()
    }

    pub fn is_idle(&self) -> bool {
        !matches!(self.page, Page::Home) || self.home.is_idle()
    }

    pub fn draw(&self, scene: &mut Scene, services: &Services) {
        scene.set_background(palette::VOID);
        scene.set_view(ui::fit_canvas(scene.pixels()));
        match &self.page {
            Page::Home => self.home.draw(scene, services),
            Page::Scores(page) => page.draw(scene, services),
            Page::Settings(page) => page.draw(scene, services),
        }
    }
}
