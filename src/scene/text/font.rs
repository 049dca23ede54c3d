use std::fmt::Display;
use std::sync::{Arc, LazyLock, Mutex, PoisonError};

use glam::Vec2;
use parley::fontique::Blob;

use super::TextStyle;
use super::shaper::{Shaper, TextLayout};

const MAX_FONT_BYTES: usize = 256 << 20;

/// Why a font could not be read.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum FontError {
    /// The bytes are not a TTF, OTF or TTC file.
    #[error("the font is not a TTF, OTF or TTC file")]
    UnknownFormat,
    /// The file is a compressed web font.
    #[error("the font is a WOFF file: convert it to TTF or OTF")]
    Woff,
    /// The file ends inside one of its tables.
    #[error("the font is truncated: its {0:?} table extends past the end of the file")]
    Truncated(String),
    /// A table that drawing needs is absent or damaged.
    #[error("the font has no usable {0} table")]
    MissingTable(&'static str),
    /// The file is over 256 MiB.
    #[error("the font's size exceeds the maximum of {} MiB", MAX_FONT_BYTES >> 20)]
    TooLarge,
}

/// A scalable font, with any fallbacks, for [`Scene::font_text`](crate::Scene::font_text). It is
/// cheap to clone, and needs no atlas.
///
/// ```
/// use quadcade::{Font, TextStyle};
///
/// let font = Font::from_bytes(dejavu::serif::regular())?.with_fallback(&Font::dejavu_sans());
/// let style = TextStyle::left().size(24.0);
/// assert!(font.measure("AV", style).x < font.measure("A", style).x + font.measure("V", style).x);
/// # Ok::<(), quadcade::FontError>(())
/// ```
#[derive(Clone)]
pub struct Font {
    /// In order of preference.
    files: Arc<[Blob<u8>]>,
    shaper: Arc<Mutex<Shaper>>,
}

impl Font {
    /// Reads a TTF or OTF file, or the first font of a TTC file. The bytes are not copied.
    pub fn from_bytes(bytes: impl AsRef<[u8]> + Send + Sync + 'static) -> Result<Self, FontError> {
        check_font_file(bytes.as_ref())?;
        let font = Self::from_files(Arc::new([Blob::new(Arc::new(bytes))]));
        let is_registered = font.shaper.lock().is_ok_and(|shaper| shaper.has_families());
        is_registered.then_some(font).ok_or(FontError::MissingTable("cmap"))
    }

    /// DejaVu Sans, which covers Latin, Greek, Cyrillic, Hebrew and Arabic. Calling this embeds its
    /// 750 kB in your program, under the [DejaVu fonts licence](https://dejavu-fonts.github.io/License.html).
    pub fn dejavu_sans() -> Self {
        static FONT: LazyLock<Font> = LazyLock::new(|| {
            Font::from_files(Arc::new([Blob::new(Arc::new(dejavu::sans::regular()))]))
        });
        FONT.clone()
    }

    /// This font, with `fallback` for the characters that it lacks. Calls can be chained.
    #[must_use]
    pub fn with_fallback(&self, fallback: &Self) -> Self {
        Self::from_files(self.files.iter().chain(fallback.files.iter()).cloned().collect())
    }

    /// The width of the longest line and the height of all lines, in the units of the style's size.
    pub fn measure(&self, text: impl Display, style: TextStyle) -> Vec2 {
        self.with_layout(&text.to_string(), &style, |shaped| {
            let width = shaped.lines.iter().fold(0.0, |width, line| line.width.max(width));
            let height =
                shaped.iter_lines(style.line_spacing).last().map_or(0.0, |(middle, last)| {
                    middle + (shaped.lines[0].height + last.height) / 2.0
                });
            Vec2::new(width, height) * style.size
        })
    }

    pub(super) fn with_layout<T>(
        &self,
        text: &str,
        style: &TextStyle,
        read: impl FnMut(TextLayout) -> T,
    ) -> T {
        let wrap_ems =
            style.wrap_width.map(|width| width / style.size).filter(|ems| ems.is_finite());
        self.shaper.lock().unwrap_or_else(PoisonError::into_inner).with_layout(text, wrap_ems, read)
    }

    fn from_files(files: Arc<[Blob<u8>]>) -> Self {
        Self { shaper: Arc::new(Mutex::new(Shaper::new(&files))), files }
    }
}

impl std::fmt::Debug for Font {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.debug_struct("Font").field("files", &self.files.len()).finish_non_exhaustive()
    }
}

/// The libraries skip what they cannot read, which would leave text blank without a reason.
fn check_font_file(bytes: &[u8]) -> Result<(), FontError> {
    if bytes.len() > MAX_FONT_BYTES {
        return Err(FontError::TooLarge);
    } else if bytes.starts_with(b"wOF") {
        return Err(FontError::Woff);
    }
    let font = swash::FontRef::from_index(bytes, 0).ok_or(FontError::UnknownFormat)?;
    let directory = bytes.get(font.offset as usize..).unwrap_or_default();
    let (&[.., high, low, _, _, _, _, _, _], records) =
        directory.split_first_chunk::<12>().ok_or(FontError::UnknownFormat)?;
    let find_table = |tag: &[u8; 4]| font.table(u32::from_be_bytes(*tag));
    for &[a, b, c, d, ..] in
        records.as_chunks::<16>().0.iter().take(u16::from_be_bytes([high, low]).into())
    {
        find_table(&[a, b, c, d])
            .ok_or_else(|| FontError::Truncated(String::from_utf8_lossy(&[a, b, c, d]).into()))?;
    }
    for name in ["cmap", "head", "hhea", "hmtx", "maxp"] {
        name.as_bytes().first_chunk().and_then(find_table).ok_or(FontError::MissingTable(name))?;
    }
    (font.metrics(&[]).units_per_em >= 16).ok_or(FontError::MissingTable("head"))?;
    let has_glyphs = [b"glyf", b"CFF ", b"CFF2", b"CBDT", b"sbix"]
        .into_iter()
        .any(|tag| find_table(tag).is_some());
    has_glyphs.ok_or(FontError::MissingTable("glyf or CFF"))
}
