//! Which on-screen controls a screen has, and where they are in pixels.

use crate::games::Rules;
use crate::host::InputAction;
use crate::{Button, Rect, Vec2, vec2};

pub(super) const DIRECTIONS: [(Button, Vec2); 4] = [
    (Button::Left, Vec2::NEG_X),
    (Button::Right, Vec2::X),
    (Button::Up, Vec2::NEG_Y),
    (Button::Down, Vec2::Y),
];

// Lengths are fractions of the target's shorter side.
const PAD_RADIUS: f32 = 0.2;
const LARGE_RADIUS: f32 = 0.125;
const SMALL_RADIUS: f32 = 0.06;
const MARGIN: f32 = 0.035;
/// The space that the top row of buttons leaves for a HUD.
const HUD_HEIGHT: f32 = 0.12;
const LABEL_SIZE: f32 = 0.028;
/// A finger that lands just outside a control still hits it.
const HIT_RADIUS_FACTOR: f32 = 1.2;
/// As a fraction of the pad's radius.
const DEAD_ZONE: f32 = 0.2;
/// The sine of 30 degrees, so that a diagonal's sector is half as wide as an axis's.
const MIN_DIAGONAL_COMPONENT: f32 = 0.5;

#[derive(Clone, Copy, Debug, PartialEq)]
enum PadKind {
    Horizontal,
    /// One direction at a time, since each press is a turn.
    FourWay,
    EightWay,
}

/// The controls of a screen.
#[derive(Clone, Copy, Debug, Default)]
pub struct TouchScheme {
    pad: Option<PadKind>,
    has_action: bool,
    has_boost: bool,
    has_rate_buttons: bool,
    has_pause: bool,
}

impl TouchScheme {
    /// The controls that the game's title card lists.
    pub fn for_game(rules: &Rules, is_stress: bool) -> Self {
        let controls = rules.description().controls;
        let pad = match rules {
            Rules::Slugger(_) => PadKind::FourWay,
            _ if controls.contains('↑') => PadKind::EightWay,
            _ => PadKind::Horizontal,
        };
        Self {
            pad: Some(pad),
            has_action: controls.contains("{action}"),
            has_boost: controls.contains("{boost}"),
            has_rate_buttons: is_stress,
            has_pause: true,
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Circle {
    pub center: Vec2,
    pub radius: f32,
}

impl Circle {
    pub(super) fn is_hit(self, pixel: Vec2) -> bool {
        pixel.distance(self.center) <= self.radius * HIT_RADIUS_FACTOR
    }
}

pub(super) struct TouchButton {
    pub action: InputAction,
    /// The action's name in a key hint.
    pub placeholder: &'static str,
    pub circle: Circle,
}

/// The pad is at the bottom left, game buttons at the bottom right, and the rest at the top right.
pub struct TouchLayout {
    pub scheme: TouchScheme,
    pub pixels: Rect,
}

impl TouchLayout {
    fn get_unit(&self) -> f32 {
        self.pixels.size().min_element()
    }

    /// `corner` is (0, 0) for the top left and (1, 1) for the bottom right. `offset` is inward.
    fn create_circle(&self, corner: Vec2, offset: Vec2, radius: f32) -> Circle {
        let inset = (offset + MARGIN + radius) * self.get_unit() * (1.0 - 2.0 * corner);
        let center = self.pixels.min + self.pixels.size() * corner + inset;
        Circle { center, radius: radius * self.get_unit() }
    }

    pub(super) fn label_size(&self) -> f32 {
        LABEL_SIZE * self.get_unit()
    }

    pub(super) fn pad_circle(&self) -> Option<Circle> {
        self.scheme.pad.map(|_| self.create_circle(Vec2::Y, Vec2::ZERO, PAD_RADIUS))
    }

    pub(super) fn list_pad_directions(&self) -> impl Iterator<Item = (Button, Vec2)> {
        let count = if self.scheme.pad == Some(PadKind::Horizontal) { 2 } else { 4 };
        DIRECTIONS.into_iter().take(count)
    }

    /// Whether a touch at `pixel`, which may have left the pad, holds each of `DIRECTIONS`.
    pub(super) fn get_pad_directions(&self, pixel: Vec2) -> [bool; 4] {
        let (Some(kind), Some(pad)) = (self.scheme.pad, self.pad_circle()) else {
            return [false; 4];
        };
        let offset = (pixel - pad.center) / pad.radius;
        let offset = if kind == PadKind::Horizontal { offset.with_y(0.0) } else { offset };
        let direction = match kind {
            _ if offset.length() < DEAD_ZONE => Vec2::ZERO,
            PadKind::EightWay => offset.normalize(),
            _ if offset.x.abs() >= offset.y.abs() => Vec2::X * offset.x.signum(),
            _ => Vec2::Y * offset.y.signum(),
        };
        DIRECTIONS.map(|(_, axis)| direction.dot(axis) >= MIN_DIAGONAL_COMPONENT)
    }

    pub(super) fn list_buttons(&self) -> impl Iterator<Item = TouchButton> {
        use InputAction::{Game, Pause};
        let TouchScheme { has_action, has_boost, has_rate_buttons, has_pause, .. } = self.scheme;
        let large = [
            (has_action, Game(Button::Action), "{action}"),
            (has_boost, Game(Button::Boost), "{boost}"),
        ];
        let small = [
            (has_pause, Pause, "{pause}"),
            (has_rate_buttons, Game(Button::More), "{more}"),
            (has_rate_buttons, Game(Button::Fewer), "{fewer}"),
        ];
        let large_origin = vec2(0.0, PAD_RADIUS - LARGE_RADIUS);
        self.arrange_buttons(large, Vec2::ONE, large_origin, Vec2::Y, LARGE_RADIUS).chain(
            self.arrange_buttons(small, Vec2::X, Vec2::Y * HUD_HEIGHT, Vec2::X, SMALL_RADIUS),
        )
    }

    /// Puts the enabled `buttons` in a line along `axis`.
    fn arrange_buttons<const N: usize>(
        &self,
        buttons: [(bool, InputAction, &'static str); N],
        corner: Vec2,
        origin: Vec2,
        axis: Vec2,
        radius: f32,
    ) -> impl Iterator<Item = TouchButton> {
        let enabled = buttons.into_iter().filter(|&(is_enabled, ..)| is_enabled);
        enabled.enumerate().map(move |(index, (_, action, placeholder))| {
            let offset = origin + axis * index as f32 * radius * (1.0 + HIT_RADIUS_FACTOR);
            TouchButton { action, placeholder, circle: self.create_circle(corner, offset, radius) }
        })
    }
}
