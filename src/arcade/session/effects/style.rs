use crate::games::palette;
use crate::{Color, EventKind};

/// The effect of one kind of event, with lengths for a view of the reference height.
pub(super) struct EventStyle {
    pub particle_count: u32,
    pub color: Color,
    pub speed: f32,
    pub ripple_radius: f32,
    /// Whether the screen shakes and flashes.
    pub is_impact: bool,
}

/// With `is_stress`, hits are continuous, so they are small and cause no flash or shake.
pub(super) fn select_event_style(kind: EventKind, is_stress: bool) -> Option<EventStyle> {
    let (particle_count, color, speed, ripple_radius) = match kind {
        EventKind::Hit if is_stress => (2, palette::RED, 200.0, 0.0),
        EventKind::Hit => (36, palette::RED, 380.0, 170.0),
        EventKind::NearMiss => (8, palette::GOLD, 160.0, 60.0),
        EventKind::Fired => (4, palette::CYAN, 90.0, 0.0),
        EventKind::Destroyed => (18, palette::ORANGE, 260.0, 100.0),
        EventKind::Ate => (14, Color::hex(0x2A7FD0), 170.0, 130.0),
        EventKind::PickedUp => (26, palette::GREEN, 260.0, 130.0),
        EventKind::Advanced => (40, palette::GREEN, 360.0, 320.0),
        EventKind::Exploded => (120, palette::CYAN, 800.0, 480.0),
        EventKind::Won => (160, palette::GOLD, 700.0, 480.0),
        EventKind::Lost => (50, palette::ORANGE, 520.0, 360.0),
        EventKind::Warned => (0, palette::ORANGE, 0.0, 70.0),
        EventKind::Scored | EventKind::EnemyFired => return None,
    };
    let is_impact = match kind {
        EventKind::Hit | EventKind::Lost => !is_stress,
        _ => kind == EventKind::Exploded,
    };
    Some(EventStyle { particle_count, color, speed, ripple_radius, is_impact })
}
