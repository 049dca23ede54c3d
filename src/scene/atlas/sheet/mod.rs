//! Sprite sheets that a tool exported with a JSON description.

mod json;

use std::collections::HashMap;

use glam::{UVec2, Vec2, uvec2, vec2};

use super::{Animation, Atlas, AtlasError, Image, Sprite, check_frame_sizes};
use crate::scene::Quad;
use json::{JsonFrame, JsonRect, JsonSheet, JsonTag, TagDirection};

/// For a frame that has no duration.
const DEFAULT_FRAME_SECONDS: f32 = 0.1;
/// In all of a sheet's tags together.
const MAX_TAG_FRAMES: usize = 1 << 22;

/// Why a sprite sheet's JSON could not be used.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum SheetError {
    /// The text is not a sheet in the hash or array format.
    #[error("cannot read the sprite sheet's JSON: {}", .0.escape_debug())]
    Json(String),
    /// The JSON describes an image of another size.
    #[error("the sprite sheet's JSON is for a {}x{} image, and this one is {}x{}", .expected.x, .expected.y, .actual.x, .actual.y)]
    SizeMismatch {
        /// The size in the JSON.
        expected: UVec2,
        /// The image's size.
        actual: UVec2,
    },
    /// A frame is malformed, or lies outside the image.
    #[error("the sprite sheet's frame {name:?} is invalid: {}", .cause.escape_debug())]
    Frame {
        /// The frame's name or index.
        name: String,
        /// What is wrong with it.
        cause: String,
    },
    /// A tag or an animation refers to a frame that the sheet does not have.
    #[error("the sprite sheet's animation {name:?} is invalid: {cause}")]
    Animation {
        /// The animation's name.
        name: String,
        /// What is wrong with it.
        cause: String,
    },
}

/// One frame of a [`Sheet`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct SheetFrame {
    /// The whole frame, with any trimming and rotation undone.
    pub sprite: Sprite,
    /// Width and height in texels.
    pub size: Vec2,
    /// As for [`Quad::pivoted`]. The centre, unless the sheet gives one.
    pub pivot: Vec2,
    /// The duration. 0.1 unless the sheet gives one.
    pub seconds: f32,
}

impl SheetFrame {
    /// This frame with its pivot at `position`, `scale` units to a texel, and rotated about the pivot.
    pub fn to_quad(self, position: Vec2, scale: Vec2, radians: f32) -> Quad {
        Quad::pivoted(position, self.size * scale, self.pivot, radians).sprite(self.sprite)
    }
}

/// The named frames and animations that [`Atlas::add_sheet`] added.
///
/// ```
/// use quadcade::{Atlas, Color, Image, uvec2};
///
/// let json = r#"{
///     "frames": {
///         "run 0": { "frame": { "x": 0, "y": 0, "w": 8, "h": 8 }, "duration": 100 },
///         "run 1": { "frame": { "x": 8, "y": 0, "w": 8, "h": 8 }, "duration": 300 }
///     },
///     "meta": { "frameTags": [{ "name": "run", "from": 0, "to": 1 }] }
/// }"#;
/// let sheet = Atlas::new().add_sheet(&Image::from_fn(uvec2(16, 8), |_| Color::WHITE), json)?;
/// assert_eq!(sheet.get_animation("run").unwrap().at(0.35), sheet.get_frame("run 1").unwrap().sprite);
/// # Ok::<(), quadcade::AtlasError>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Sheet {
    frames: Vec<SheetFrame>,
    frame_indices: HashMap<String, usize>,
    animations: HashMap<String, Animation>,
}

impl Sheet {
    /// Every frame, in the JSON's order.
    pub fn frames(&self) -> &[SheetFrame] {
        &self.frames
    }

    /// A frame by its name.
    pub fn get_frame(&self, name: &str) -> Option<SheetFrame> {
        self.frame_indices.get(name).map(|&index| self.frames[index])
    }

    /// The frame that has `sprite`, which gives the size and pivot of an animation's current frame.
    pub fn find_frame(&self, sprite: Sprite) -> Option<SheetFrame> {
        self.frames.get(sprite.0.checked_sub(self.frames.first()?.sprite.0)? as usize).copied()
    }

    /// An Aseprite tag or a TexturePacker animation, by its name.
    pub fn get_animation(&self, name: &str) -> Option<&Animation> {
        self.animations.get(name)
    }

    /// Every frame as one animation.
    pub fn to_animation(&self) -> Animation {
        self.create_animation(0..self.frames.len())
    }

    fn create_animation(&self, indices: impl IntoIterator<Item = usize>) -> Animation {
        Animation::new(
            indices
                .into_iter()
                .map(|index| (self.frames[index].sprite, self.frames[index].seconds)),
        )
    }
}

/// An animation before its frames have sprites.
struct FrameSequence {
    name: String,
    indices: Vec<usize>,
    play_count: Option<u32>,
}

impl Atlas {
    /// Adds the frames that Aseprite's or TexturePacker's JSON describes, in its hash or array form.
    pub fn add_sheet(
        &mut self,
        image: &Image,
        json: impl AsRef<[u8]>,
    ) -> Result<Sheet, AtlasError> {
        let JsonSheet { frames, meta, animations } = json::parse_sheet(json.as_ref())?;
        if let Some(expected) =
            meta.size.map(|size| size.size()).filter(|&size| size != image.size())
        {
            return Err(SheetError::SizeMismatch { expected, actual: image.size() }.into());
        }
        check_frame_sizes(frames.iter().map(get_source_size))?;
        let frame_indices: HashMap<String, usize> =
            frames.iter().zip(0..).map(|(frame, index)| (frame.filename.clone(), index)).collect();

        let (mut sequences, mut tag_frame_count) = (Vec::new(), 0);
        for tag in meta.frame_tags {
            let sequence = expand_tag(tag, frames.len())?;
            tag_frame_count += sequence.indices.len();
            if tag_frame_count > MAX_TAG_FRAMES {
                let cause = format!("the tags have more than {MAX_TAG_FRAMES} frames in all");
                return Err(SheetError::Animation { name: sequence.name, cause }.into());
            }
            sequences.push(sequence);
        }
        for (name, frame_names) in animations {
            let find_index = |frame_name: &String| {
                frame_indices
                    .get(frame_name)
                    .copied()
                    .ok_or_else(|| format!("there is no frame {frame_name:?}"))
            };
            match frame_names.iter().map(find_index).collect() {
                Ok(indices) => sequences.push(FrameSequence { name, indices, play_count: None }),
                Err(cause) => return Err(SheetError::Animation { name, cause }.into()),
            }
        }

        let images: Vec<Image> =
            frames.iter().map(|frame| extract_frame(image, frame)).collect::<Result<_, _>>()?;
        let create_frame = |(sprite, frame): (Sprite, &JsonFrame)| SheetFrame {
            sprite,
            size: get_source_size(frame).as_vec2(),
            pivot: frame
                .pivot
                .or(frame.anchor)
                .map_or(Vec2::splat(0.5), |pivot| vec2(pivot.x, pivot.y)),
            seconds: frame
                .duration
                .map_or(DEFAULT_FRAME_SECONDS, |milliseconds| milliseconds / 1000.0),
        };
        let frames = self.add_frames(&images)?.frames().zip(&frames).map(create_frame).collect();
        let mut sheet = Sheet { frames, frame_indices, animations: HashMap::new() };
        for FrameSequence { name, indices, play_count } in sequences {
            let animation = sheet.create_animation(indices);
            sheet
                .animations
                .entry(name)
                .or_insert(play_count.into_iter().fold(animation, Animation::repeat));
        }
        Ok(sheet)
    }
}

fn get_source_size(frame: &JsonFrame) -> UVec2 {
    frame.source_size.map_or(frame.frame.size(), |size| size.size())
}

/// The frame at its source size, so that trimmed frames need no offsets when they are drawn.
fn extract_frame(image: &Image, frame: &JsonFrame) -> Result<Image, SheetError> {
    let (corner, size) = (frame.frame.corner(), frame.frame.size());
    let stored_size = if frame.rotated { uvec2(size.y, size.x) } else { size };
    let to_error = |cause: String| SheetError::Frame { name: frame.filename.clone(), cause };
    if corner.saturating_add(stored_size).cmpgt(image.size()).any() {
        return Err(to_error(
            AtlasError::OutOfBounds { corner, size: stored_size, bounds: image.size() }.to_string(),
        ));
    }
    // Aseprite's inner padding is in `frame` but not in `spriteSourceSize`.
    let content_size = frame.sprite_source_size.map_or(size, |rect| rect.size().min(size));
    let padding = (size - content_size) / 2;
    let (offset, source_size) =
        (frame.sprite_source_size.map_or(UVec2::ZERO, JsonRect::corner), get_source_size(frame));
    if offset.saturating_add(content_size).cmpgt(source_size).any() {
        return Err(to_error("spriteSourceSize extends past sourceSize".into()));
    }
    let get_texel = |position: UVec2| {
        let texel =
            position.checked_sub(offset).filter(|texel| texel.cmplt(content_size).all())? + padding;
        image.pixel(
            corner + if frame.rotated { uvec2(size.y - 1 - texel.y, texel.x) } else { texel },
        )
    };
    Ok(Image::from_fn(source_size, |position| get_texel(position).unwrap_or_default())
        .with_filter(image.filter()))
}

fn expand_tag(
    JsonTag { name, from, to, direction, repeat }: JsonTag,
    frame_count: usize,
) -> Result<FrameSequence, SheetError> {
    let (from, to) = (from.0 as usize, to.0 as usize);
    if from > to || to >= frame_count {
        let cause =
            format!("it runs from frame {from} to {to}, and the last frame is {}", frame_count - 1);
        return Err(SheetError::Animation { name, cause });
    }
    let mut indices = Vec::from_iter(from..=to);
    if matches!(direction, TagDirection::Reverse | TagDirection::PingpongReverse) {
        indices.reverse();
    }
    let mut play_count = (repeat > 0).then_some(repeat);
    if matches!(direction, TagDirection::Pingpong | TagDirection::PingpongReverse) && to > from {
        let cycle: Vec<usize> =
            indices.iter().chain(indices[1..to - from].iter().rev()).copied().collect();
        // Aseprite counts each direction as one repeat, and shows the turning frames once.
        let length = play_count.map_or(cycle.len(), |count| {
            (count as usize).saturating_mul(to - from).saturating_add(1)
        });
        indices = cycle.into_iter().cycle().take(length.min(MAX_TAG_FRAMES + 1)).collect();
        play_count = play_count.map(|_| 1);
    }
    Ok(FrameSequence { name, indices, play_count })
}
