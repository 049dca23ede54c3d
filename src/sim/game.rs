use super::drawn_state::DrawnState;
use super::{Context, Event, Frame, StateHasher};
use crate::input::Input;
use crate::scene::{Atlas, AtlasError, Rect, Scene};

/// The result of [`Game::start`]. The `?` operator converts any error to it.
pub type GameResult = Result<(), Box<dyn std::error::Error + Send + Sync>>;

/// A world that steps 60 times a second. Pass one to `run` to play it in a window.
///
/// Implement [`arena`](Self::arena), either [`update`](Self::update) or the simpler
/// [`step`](Self::step), and either [`draw`](Self::draw) or [`draw_frame`](Self::draw_frame).
/// The crate's `guide` module shows each task.
///
/// It needs no window or GPU, so a test can call [`step`](Self::step) directly:
///
/// ```
/// use quadcade::*;
///
/// struct Walker(Vec2);
///
/// impl Game for Walker {
///     fn arena(&self) -> Rect {
///         Rect::sized(vec2(320.0, 180.0))
///     }
///
///     fn step(&mut self, input: &Input, _: &mut Vec<Event>) {
///         self.0 += input.direction() * 120.0 * TICK;
///     }
///
///     fn draw(&self, scene: &mut Scene, _blend: f32) {
///         scene.push(Quad::new(self.0, Vec2::splat(16.0)));
///     }
/// }
///
/// let (mut walker, mut input) = (Walker(Vec2::ZERO), Input::default());
/// input.apply(InputEvent::Press(Button::Right));
/// walker.step(&input, &mut Vec::new());
/// assert_eq!(walker.0, vec2(2.0, 0.0));
/// ```
pub trait Game {
    /// The area to show, in the game's own units. [`Scaling`](crate::Scaling) maps it to the window.
    fn arena(&self) -> Rect;

    /// Adds the game's images to the atlas. Called once, before [`start`](Self::start).
    fn load(&mut self, _atlas: &mut Atlas) -> Result<(), AtlasError> {
        Ok(())
    }

    /// Loads assets and saved values, before the first step or frame. An error ends the run.
    ///
    /// If the error is [`AssetError::Pending`](crate::AssetError::Pending), it is called again on
    /// the next frame instead. So load assets before you change other state.
    fn start(&mut self, _context: &mut Context) -> GameResult {
        Ok(())
    }

    /// Advances one [`TICK`](crate::TICK). The default calls [`step`](Self::step).
    fn update(&mut self, context: &mut Context) {
        self.step(context.input, context.events);
    }

    /// Advances one [`TICK`](crate::TICK) of a game that needs no [`Context`], and appends what
    /// happened to `events`.
    fn step(&mut self, _input: &Input, _events: &mut Vec<Event>) {}

    /// Draws the world in arena units.
    ///
    /// `blend` runs from 0, the state before the last step, to 1, the present one. Draw moving
    /// things that far between the two, and they are smooth at any refresh rate.
    fn draw(&self, _scene: &mut Scene, _blend: f32) {}

    /// Draws the world, given the window's size and the frame metrics. The default calls
    /// [`draw`](Self::draw).
    fn draw_frame(&self, scene: &mut Scene, frame: &Frame) {
        self.draw(scene, frame.blend);
    }

    /// Whether a step without input would change nothing. While it is true, no step or frame runs
    /// until the next event. A control that stays held is not an event.
    fn is_idle(&self) -> bool {
        false
    }

    /// Called once when a run that started ends for any reason: [`Context::quit`], a closed window,
    /// a termination signal, a lost display or device, or a panic.
    fn exit(&mut self, _context: &mut Context) {}

    /// Writes the state that a replay verifies.
    ///
    /// The default hashes the quads of a 1280x720 frame, once every 60 ticks. Override it to cover
    /// state that is not visible, or to keep replays valid when the drawing changes. It is called on
    /// every recorded tick, so pass large values to [`StateHasher::write_bulk`].
    fn hash_state(&self, hasher: &mut StateHasher) {
        hasher.write_bulk(DrawnState(self));
    }
}

macro_rules! impl_for_pointers {
    ($($pointer:ty),+) => {$(
        impl<G: Game + ?Sized> Game for $pointer {
            fn arena(&self) -> Rect {
                G::arena(self)
            }

            fn load(&mut self, atlas: &mut Atlas) -> Result<(), AtlasError> {
                G::load(self, atlas)
            }

            fn start(&mut self, context: &mut Context) -> GameResult {
                G::start(self, context)
            }

            fn update(&mut self, context: &mut Context) {
                G::update(self, context)
            }

            fn step(&mut self, input: &Input, events: &mut Vec<Event>) {
                G::step(self, input, events)
            }

            fn draw(&self, scene: &mut Scene, blend: f32) {
                G::draw(self, scene, blend)
            }

            fn draw_frame(&self, scene: &mut Scene, frame: &Frame) {
                G::draw_frame(self, scene, frame)
            }

            fn is_idle(&self) -> bool {
                G::is_idle(self)
            }

            fn exit(&mut self, context: &mut Context) {
                G::exit(self, context)
            }

            fn hash_state(&self, hasher: &mut StateHasher) {
                G::hash_state(self, hasher)
            }
        }
    )+};
}

impl_for_pointers!(&mut G, Box<G>);
