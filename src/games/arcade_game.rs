use std::fmt::Debug;

use super::common::{Debris, Framing, GameStatus, Spawner, Theme};
use crate::{Batch, Buttons, Camera, Game, HashState, Rect, Scene, Vec2};

/// The autopilot's button and pointer state for one tick. `Session` converts it to `InputEvent`s.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct AutopilotInput {
    pub buttons: Buttons,
    pub pointer: Option<Vec2>,
}

/// An upper bound on the size of one hazard.
const BYTES_PER_HAZARD: usize = 32;
/// A `Crowd` allocates blocks of this many members.
pub(super) const RESERVED_HAZARD_COUNT: usize = Batch::RUN;

/// Clones a game behind a trait object. Every [`ArcadeGame`] that is `Clone` implements it.
pub trait CloneGame {
    fn clone_game(&self) -> Box<dyn ArcadeGame>;
}

impl<G: ArcadeGame + Clone + 'static> CloneGame for G {
    fn clone_game(&self) -> Box<dyn ArcadeGame> {
        Box::new(self.clone())
    }
}

impl Clone for Box<dyn ArcadeGame> {
    fn clone(&self) -> Self {
        (**self).clone_game()
    }
}

/// A [`Game`] with a score, a status and an autopilot. It is not stepped after it ends.
pub trait ArcadeGame: Game + HashState + CloneGame + Debug + Send {
    fn status(&self) -> &GameStatus;

    /// The player's centre.
    fn player_position(&self) -> Vec2;

    fn compute_autopilot_input(&self) -> AutopilotInput;

    /// Draws large bright lights, in the world's view, with their opacity multiplied by
    /// `intensity`. They are apart from `draw` so that the flashes setting can dim them.
    fn draw_flashes(&self, _scene: &mut Scene, _interpolation_factor: f32, _intensity: f32) {}

    /// Draws what the effects must not cover, in the world's view.
    fn draw_foreground(&self, _scene: &mut Scene, _interpolation_factor: f32) {}

    /// A line or two about a finished run, if its score does not say enough.
    fn describe_ending(&self) -> Option<String> {
        None
    }

    /// Whether the action button spends something scarce, so that a menu's press must not reach it.
    fn is_action_scarce(&self) -> bool {
        false
    }

    /// Draws the HUD, which covers the effects and is exempt from screen shake.
    fn draw_hud(&self, scene: &mut Scene, interpolation_factor: f32);

    /// The number of objects that can hit the player.
    fn hazard_count(&self) -> usize {
        0
    }

    /// The approximate heap size of a clone in bytes, which limits the number of snapshots.
    /// Override it if the game stores more than 32 bytes per hazard.
    fn estimate_clone_size(&self) -> usize {
        size_of_val(self) + (self.hazard_count() + RESERVED_HAZARD_COUNT) * BYTES_PER_HAZARD
    }

    fn visit_hazards(&self, _visit: &mut dyn FnMut(Rect)) {}

    fn spawner(&self) -> Option<&Spawner> {
        None
    }

    /// Whether the run is in stress mode.
    fn is_stress(&self) -> bool {
        self.spawner().is_some_and(Spawner::has_rate_keys)
    }

    /// The neon look, or `None` for a game that draws its own background.
    fn theme(&self) -> Option<Theme> {
        None
    }

    fn framing(&self) -> Framing {
        if self.is_stress() { Framing::Cover } else { Framing::Letterbox }
    }

    /// Visits the objects that the last step destroyed. It is called only if there is a theme.
    fn visit_debris(&self, _visit: &mut dyn FnMut(Debris)) {}

    /// The mapping from world units to arena units, if the world scrolls.
    fn camera(&self, _interpolation_factor: f32) -> Option<Camera> {
        None
    }

    /// The number of ticks that one frame step advances while paused.
    fn ticks_to_next_move(&self) -> u32 {
        1
    }

    /// The duration of the countdown before a player starts or resumes.
    fn countdown_seconds(&self) -> f32 {
        0.0
    }
}
