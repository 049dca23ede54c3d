//! Encodes a session as an animated PNG.

use std::hint::select_unpredictable;
use std::io::{self, Write};
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::Result;
use png::{BlendOp, ColorType, DeflateCompression, Encoder, Filter, Writer};

use super::screenshot::{HeadlessRenderer, POST_GAME_TICKS};
use super::video_palette::{TRANSPARENT_INDEX, VideoPalette};
use crate::arcade::session::{Clip, Session, SessionView};
use crate::arcade::storage::write_atomically;
use crate::games::Framing;
use crate::{Color, Image, TICKS_PER_SECOND, UVec2, Vec2};

pub(super) const DEFAULT_FPS: u16 = 30;
/// A clip has the arena's shape, within this size.
const MAX_CLIP_SIZE: Vec2 = Vec2::new(854.0, 480.0);
/// A scrolling game changes every pixel in every frame, so its clip is smaller.
const EXPANDED_CLIP_SIZE: Vec2 = Vec2::new(640.0, 360.0);
/// The game-over panel needs this size.
const MIN_CLIP_SIZE: Vec2 = Vec2::new(320.0, 200.0);

/// Slowly drifting backgrounds change most pixels by less than this, and would dominate the size.
const COMPACT_TOLERANCE: u8 = 9;

/// The file name of `clip`, without an extension.
pub(super) fn format_clip_name(clip: &Clip) -> String {
    format!("{}-{}-{}", clip.rules.game(), clip.score, clip.seed)
}

pub(super) struct Video {
    pub size: UVec2,
    pub fps: u16,
    pub first_tick: u32,
    pub last_tick: u32,
    /// If set, the video continues past `last_tick` while the effects fade.
    pub is_game_over: bool,
    /// Whether it has 255 colours and skips small changes, rather than being lossless.
    pub is_compact: bool,
}

impl Video {
    /// The video of `clip`, and the session to encode.
    pub(super) fn for_clip(clip: Clip) -> (Self, Session) {
        let (first_tick, last_tick) = (clip.first_tick, clip.last_tick);
        let session = clip.into_session();
        let arena_size = session.world().arena().size();
        let size = match session.world().framing() {
            Framing::Expand => EXPANDED_CLIP_SIZE,
            _ => {
                (arena_size * (MAX_CLIP_SIZE / arena_size).min_element()).round().max(MIN_CLIP_SIZE)
            }
        };
        let video = Self {
            size: size.as_uvec2(),
            fps: DEFAULT_FPS,
            first_tick,
            last_tick,
            is_game_over: true,
            is_compact: true,
        };
        (video, session)
    }

    pub(super) fn count_frames(&self) -> u32 {
        let tick_count = u64::from(self.last_tick - self.first_tick)
            + u64::from(if self.is_game_over { POST_GAME_TICKS } else { 0 });
        (tick_count * u64::from(self.fps) / u64::from(TICKS_PER_SECOND) + 1) as u32
    }

    /// `session` must be at or before `first_tick`. `report_progress` receives the number of
    /// frames written so far. It is the only suspension point, and lets a browser keep drawing.
    pub(super) async fn encode_frames(
        &self,
        output: &mut dyn Write,
        session: Session,
        renderer: &mut HeadlessRenderer<'_>,
        interrupt: &AtomicBool,
        mut report_progress: impl AsyncFnMut(u32),
    ) -> io::Result<()> {
        let mut tick = u64::from(session.tick());
        let mut session_view = SessionView::new(session, &mut renderer.atlas);
        // Returns the difference in a channel up to which a pixel of this frame is kept.
        let mut submit_frame = |renderer: &mut HeadlessRenderer, frame_index: u32| {
            let frame_tick = u64::from(self.first_tick)
                + u64::from(frame_index) * u64::from(TICKS_PER_SECOND) / u64::from(self.fps);
            while tick < frame_tick && !interrupt.load(Ordering::Relaxed) {
                session_view.step();
                tick += 1;
            }
            if interrupt.load(Ordering::Relaxed) {
                return Err(io::Error::other("interrupted before the last frame"));
            }
            renderer.submit_frame(&session_view, frame_index > 0).map_err(io::Error::other)?;
            // The ending dims the image, which would leave bands around the tolerance.
            let is_exact = !self.is_compact || session_view.session.is_finished();
            Ok(if is_exact { 0 } else { COMPACT_TOLERANCE })
        };
        submit_frame(renderer, 0)?;
        let mut shown_image = renderer.read_image().map_err(io::Error::other)?;
        let mut writer = self.create_writer(output, &shown_image)?;
        writer.write_pixels(shown_image.pixels())?;
        // Each frame is encoded while the GPU draws the next.
        let mut pending_frame = None;
        for frame_index in 1..self.count_frames() {
            report_progress(frame_index).await;
            let tolerance = submit_frame(renderer, frame_index)?;
            if let Some((image, tolerance)) = pending_frame.take() {
                write_delta_frame(&mut writer, shown_image.pixels_mut(), image, tolerance)?;
            }
            pending_frame = Some((renderer.read_image().map_err(io::Error::other)?, tolerance));
        }
        if let Some((image, tolerance)) = pending_frame {
            write_delta_frame(&mut writer, shown_image.pixels_mut(), image, tolerance)?;
        }
        Ok(writer.png.finish()?)
    }

    fn create_writer<W: Write>(
        &self,
        output: W,
        first_frame: &Image,
    ) -> io::Result<FrameWriter<W>> {
        let mut encoder = Encoder::new(output, self.size.x, self.size.y);
        let palette = self.is_compact.then(|| VideoPalette::new(first_frame));
        encoder.set_color(if self.is_compact { ColorType::Indexed } else { ColorType::Rgba });
        if let Some(palette) = &palette {
            encoder.set_palette(palette.to_rgb_bytes());
            let opacities =
                (0..=u8::MAX).map(|index| if index == TRANSPARENT_INDEX { 0 } else { u8::MAX });
            encoder.set_trns(opacities.collect::<Vec<_>>());
        }
        // Flat colours and long transparent runs compress best unfiltered.
        encoder.set_filter(Filter::NoFilter);
        encoder.set_deflate_compression(DeflateCompression::Level(if self.is_compact {
            7
        } else {
            4
        }));
        encoder.set_animated(self.count_frames(), 0)?;
        encoder.set_frame_delay(1, self.fps)?;
        encoder.set_blend_op(BlendOp::Over)?;
        Ok(FrameWriter { png: encoder.write_header()?, palette })
    }

    /// As `encode_frames`, to the file at `path`.
    pub(super) fn write_file(
        &self,
        path: &Path,
        session: Session,
        renderer: &mut HeadlessRenderer,
        interrupt: &AtomicBool,
        mut report_progress: impl FnMut(u32),
    ) -> Result<()> {
        Ok(write_atomically(path, |output| {
            let report_progress = async |frame_count| report_progress(frame_count);
            pollster::block_on(self.encode_frames(
                output,
                session,
                renderer,
                interrupt,
                report_progress,
            ))
        })?)
    }
}

struct FrameWriter<W: Write> {
    png: Writer<W>,
    palette: Option<VideoPalette>,
}

impl<W: Write> FrameWriter<W> {
    fn write_pixels(&mut self, pixels: &[Color]) -> io::Result<()> {
        let Some(palette) = &mut self.palette else {
            return Ok(self.png.write_image_data(bytemuck::cast_slice(pixels))?);
        };
        let indices: Vec<u8> = pixels.iter().map(|&color| palette.find_index(color)).collect();
        Ok(self.png.write_image_data(&indices)?)
    }
}

/// Writes only the range of rows that changed, with unchanged pixels transparent, and updates
/// `shown_pixels` to what a viewer then shows. The delta overwrites `image`, which avoids a copy.
fn write_delta_frame(
    writer: &mut FrameWriter<impl Write>,
    shown_pixels: &mut [Color],
    mut image: Image,
    tolerance: u8,
) -> io::Result<()> {
    for (pixel, shown) in image.pixels_mut().iter_mut().zip(shown_pixels) {
        // Without branches, which a drifting background would make unpredictable.
        let channels = pixel.to_array().into_iter().zip(shown.to_array());
        let is_changed =
            channels.fold(false, |any, (new, old)| any | (new.abs_diff(old) > tolerance));
        *shown = select_unpredictable(is_changed, *pixel, *shown);
        *pixel = select_unpredictable(is_changed, *pixel, Color::TRANSPARENT);
    }
    let UVec2 { x: width, y: height } = image.size();
    let get_rows = |top: u32, bottom: u32| {
        &image.pixels()[top as usize * width as usize..bottom as usize * width as usize]
    };
    let is_changed = |&y: &u32| get_rows(y, y + 1).iter().any(|&pixel| pixel != Color::TRANSPARENT);
    let top = (0..height).find(is_changed).unwrap_or(0);
    let bottom = (top..height).rfind(is_changed).unwrap_or(top) + 1;
    let delta = get_rows(top, bottom);

    // The encoder validates the size against the current position, so that is reset first.
    writer.png.reset_frame_position()?;
    writer.png.set_frame_dimension(width, bottom - top)?;
    writer.png.set_frame_position(0, top)?;
    writer.write_pixels(delta)
}
