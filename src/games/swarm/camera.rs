use super::field::WORLD;
use crate::games::common::{Interpolated, impl_hash_state};
use crate::{Camera, Vec2};

/// The fraction of the distance to its target that the camera moves per tick.
const SMOOTHING_FACTOR: f32 = 0.12;
const FINAL_ZOOM: f32 = 0.52;
/// At this zoom the world is as wide as stress mode's arena.
const STRESS_ZOOM: f32 = 0.4;

/// Follows the ship, and zooms out as the swarm grows.
#[derive(Clone, Copy, Debug)]
pub(super) struct FollowCamera {
    center: Interpolated<Vec2>,
    zoom: Interpolated<f32>,
    is_stress: bool,
}

impl_hash_state!(FollowCamera { center, zoom } except { is_stress });

impl FollowCamera {
    pub(super) fn new(is_stress: bool) -> Self {
        let zoom = if is_stress { STRESS_ZOOM } else { 1.0 };
        Self { center: Interpolated::new(WORLD.center()), zoom: Interpolated::new(zoom), is_stress }
    }

    /// `progress` is the swarm's growth, from 0 to 1.
    pub(super) fn follow_ship(&mut self, ship: Vec2, progress: f32) {
        // The view is biased toward the middle of the world, where there is more to see.
        let center_bias =
            if self.is_stress { Vec2::new(1.0, 0.8) } else { Vec2::splat(0.12 + 0.1 * progress) };
        let target = ship + (WORLD.center() - ship) * center_bias;
        self.center.set(self.center.current.lerp(target, SMOOTHING_FACTOR));
        if !self.is_stress {
            self.zoom.set(1.0 + (FINAL_ZOOM - 1.0) * progress * (2.0 - progress));
        }
    }

    pub(super) fn to_camera(self, interpolation_factor: f32) -> Camera {
        Camera {
            center: self.center.interpolate(interpolation_factor),
            zoom: self.zoom.interpolate(interpolation_factor),
        }
    }
}
