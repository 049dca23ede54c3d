use super::rules::ChaseRules;
use super::ship::Ship;
use crate::games::common::{Interpolated, impl_hash_state};
use crate::{Camera, Vec2};

/// The fraction of the distance to its target that the camera moves per tick.
const SMOOTHING_FACTOR: f32 = 0.04;
/// The ship's maximum offset from the view's centre, as a fraction of the view size.
const MAX_LEAD: f32 = 0.22;

/// A camera centred on the ship, with lead and zoom if the rules have [`ChaseRules`].
#[derive(Clone, Copy, Debug)]
pub(super) struct FollowCamera {
    /// The offset from the ship to the view's centre, in view units.
    lead_offset: Interpolated<Vec2>,
    view_scale: Interpolated<f32>,
}

impl_hash_state!(FollowCamera { lead_offset, view_scale });

impl FollowCamera {
    pub(super) const LOCKED: Self =
        Self { lead_offset: Interpolated::new(Vec2::ZERO), view_scale: Interpolated::new(1.0) };

    pub(super) fn follow_ship(&mut self, ship: &Ship, chase: ChaseRules, view_size: Vec2) {
        let relative_velocity = (ship.velocity / *chase.full_speed).clamp_length_max(1.0);
        let target_scale = 1.0 + (*chase.widest - 1.0) * relative_velocity.length();
        self.lead_offset.set(
            self.lead_offset
                .current
                .lerp(relative_velocity * view_size * MAX_LEAD, SMOOTHING_FACTOR),
        );
        self.view_scale.set(
            self.view_scale.current + (target_scale - self.view_scale.current) * SMOOTHING_FACTOR,
        );
    }

    pub(super) fn to_camera(self, ship: &Ship, interpolation_factor: f32) -> Camera {
        let view_scale = self.view_scale.interpolate(interpolation_factor);
        Camera {
            center: ship.center.interpolate(interpolation_factor)
                + self.lead_offset.interpolate(interpolation_factor) * view_scale,
            zoom: view_scale.recip(),
        }
    }
}
