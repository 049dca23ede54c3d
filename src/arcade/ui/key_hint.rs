use std::fmt::{self, Display, Write};

use crate::host::Bindings;
use crate::{Key, NamedKey};

/// Replaces the arrows in `template`, and placeholders such as `{action}`, with the bound keys.
pub fn format_key_hint(template: &str, keys: &Bindings) -> impl Display {
    let placeholders: [(&str, &[Key]); 10] = [
        ("↑", &keys.up),
        ("↓", &keys.down),
        ("←", &keys.left),
        ("→", &keys.right),
        ("{action}", &keys.action),
        ("{boost}", &keys.boost),
        ("{more}", &keys.more),
        ("{fewer}", &keys.fewer),
        ("{pause}", &keys.pause),
        ("{back}", &keys.back),
    ];
    fmt::from_fn(move |output| {
        let mut rest = template;
        while let Some(character) = rest.chars().next() {
            let Some((placeholder, keys)) =
                placeholders.iter().find(|(placeholder, _)| rest.starts_with(placeholder))
            else {
                output.write_char(character)?;
                rest = &rest[character.len_utf8()..];
                continue;
            };
            match keys.first() {
                Some(&key) => format_key(key).fmt(output),
                None => output.write_str("(no key)"),
            }?;
            rest = &rest[placeholder.len()..];
        }
        Ok(())
    })
}

/// The name of `key`, or an arrow glyph.
pub fn format_key(key: Key) -> impl Display {
    fmt::from_fn(move |output| match key {
        Key::Named(NamedKey::Up) => output.write_char('↑'),
        Key::Named(NamedKey::Down) => output.write_char('↓'),
        Key::Named(NamedKey::Left) => output.write_char('←'),
        Key::Named(NamedKey::Right) => output.write_char('→'),
        key => key.fmt(output),
    })
}
