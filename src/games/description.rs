/// A game's text on the title card and in the menu.
pub struct GameDescription {
    pub goal: &'static str,
    /// Arrow glyphs and placeholders such as `{action}` are replaced with the bound keys.
    pub controls: &'static str,
}
