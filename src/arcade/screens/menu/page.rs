//! What the menu's pages have in common.

use crate::arcade::screens::ScreenTransition;
use crate::arcade::ui::{List, ListRow, PageLayout, PanelStyle, format_key_hint};
use crate::games::{Backdrop, LeaderboardId};
use crate::host::Bindings;
use crate::{Color, Scene};

/// The page or screen change that a page requests.
pub(super) enum PageTransition {
    Home,
    Scores(LeaderboardId),
    Settings,
    Screen(ScreenTransition),
}

/// The panel and the footer of a page.
pub(super) struct PageFrame<'page> {
    pub heading: &'page str,
    pub hint: &'page str,
    pub color: Color,
    pub list: &'page List,
    pub rows: &'page [ListRow],
}

impl PageFrame<'_> {
    /// Call after the stage is drawn.
    pub(super) fn draw(&self, scene: &mut Scene, backdrop: &Backdrop, keys: &Bindings) {
        let layout = PageLayout::for_menu(scene.pixels(), self.rows.len());
        let focus = self.list.get_cursor_center(layout.rows, self.rows.len());
        layout.draw_panel(scene, self.heading, PanelStyle { color: self.color, focus, backdrop });
        self.list.draw(scene, layout.rows, self.rows);
        layout.draw_footer(scene, format_key_hint(self.hint, keys));
    }
}

/// The item `offset` positions after `current`, wrapping around.
pub(super) fn cycle_item<T: Copy + PartialEq>(items: &[T], current: T, offset: i32) -> T {
    let index = items.iter().position(|&item| item == current).unwrap_or(0);
    items[(index as i32 + offset).rem_euclid(items.len() as i32) as usize]
}
