use std::path::PathBuf;

use super::backend;

/// An application's directories, by the operating system's convention.
pub struct UserDirectories {
    /// For settings.
    pub config: PathBuf,
    /// For scores, saves and replays.
    pub data: PathBuf,
}

impl UserDirectories {
    /// `None` if there is no home directory.
    pub fn for_app(app_id: &str) -> Option<Self> {
        let (config, data) = backend::find_base_directories()?;
        let name = encode_file_name(app_id);
        Some(Self { config: config.join(&name), data: data.join(name) })
    }
}

/// Percent-encodes `name` as one path component. Distinct names stay distinct, including on a
/// case-insensitive file system.
pub(super) fn encode_file_name(name: &str) -> String {
    if name.is_empty() {
        return "%".into();
    }
    let stem = name.strip_suffix(|last: char| last.is_ascii_digit());
    let is_windows_device =
        matches!(name, "con" | "prn" | "aux" | "nul") || matches!(stem, Some("com" | "lpt"));
    let encode_byte = |byte| match byte {
        b'a'..=b'z' | b'0'..=b'9' | b'-' | b'_' if !is_windows_device => {
            char::from(byte).to_string()
        }
        _ => format!("%{byte:02X}"),
    };
    name.bytes().map(encode_byte).collect()
}
