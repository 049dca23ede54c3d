use super::FrameState;
use super::sprites::ENEMY_IMAGES;
use crate::games::common::math::{approximate_angle, sample_wave};
use crate::games::swarm::Swarm;
use crate::games::swarm::enemy::{Enemy, EnemyKind, GROWTH_SECONDS, compute_lunge_level};
use crate::games::{Debris, palette};
use crate::{Color, Quad, Scene, Sprite, Vec2, vec2};

const COLORS: [Color; 5] =
    [palette::MAGENTA, palette::ORANGE, Color::hex(0xB98CFF), Color::hex(0xFF2E2E), palette::GOLD];
const SIZES: [Vec2; 5] =
    [vec2(17.0, 15.0), vec2(25.0, 15.0), vec2(19.0, 19.0), vec2(26.0, 26.0), vec2(21.0, 21.0)];
/// Dim and cool, so that the dead cannot be taken for the living.
const DEBRIS_COLOR: Color = Color::hex(0x2F7FA8);
/// Enemies get brighter from this distance to the ship.
const HIGHLIGHT_RANGE: f32 = 440.0;

pub(super) fn get_color(kind: EnemyKind) -> Color {
    COLORS[kind as usize]
}

/// How a horde is drawn in one frame. The larger the swarm, the smaller and fainter its members,
/// so that their added light shows density rather than saturating.
#[derive(Clone, Copy)]
struct Appearance {
    frame: FrameState,
    sprite: Sprite,
    color: Color,
    size: Vec2,
    distant_opacity: f32,
    highlight_opacity: f32,
}

impl Appearance {
    fn new(world: &Swarm, kind: EnemyKind, frame: FrameState) -> Self {
        let enemy_count = world.count_enemies() as f32;
        // Pulsers light up just before they lunge.
        let whiteness =
            f32::from(kind == EnemyKind::Pulser) * 0.6 * compute_lunge_level(frame.seconds + 0.3);
        Self {
            frame,
            sprite: world.sprites.enemies.frame(kind as u32),
            color: get_color(kind).mix(Color::WHITE, whiteness),
            size: SIZES[kind as usize] / (1.0 + enemy_count / 40_000.0).sqrt().sqrt(),
            highlight_opacity: f32::from(world.rules.deadly),
            distant_opacity: (1.0 + enemy_count / 30_000.0).sqrt().recip(),
        }
    }

    #[inline(always)]
    fn create_quad(&self, enemy: Enemy) -> Quad {
        let distance = enemy.position.distance_squared(self.frame.ship).sqrt();
        let shimmer = 0.6
            + 0.5
                * sample_wave(
                    distance * (1.0 / 520.0) + self.frame.seconds * 0.45 + enemy.variation * 0.2,
                );
        let opacity = self.distant_opacity * shimmer
            + self.highlight_opacity * (1.0 - distance * (1.0 / HIGHLIGHT_RANGE)).clamp(0.0, 1.0);
        let growth = (0.3 + enemy.age * (0.7 / GROWTH_SECONDS)).clamp(0.0, 1.0);
        Quad::new(enemy.position - enemy.velocity * self.frame.lag, self.size * growth)
            .rotation(approximate_angle(enemy.velocity))
            .sprite(self.sprite)
            .color(self.color.alpha(opacity))
            .additive()
    }
}

pub(super) fn draw_enemies(world: &Swarm, scene: &mut Scene, frame: FrameState) {
    for horde in &world.hordes {
        let appearance = Appearance::new(world, horde.kind, frame);
        horde.enemies.draw(
            scene,
            #[inline(always)]
            move |enemy| appearance.create_quad(enemy),
        );
    }
}

pub(super) fn visit_debris(world: &Swarm, frame: FrameState, visit: &mut dyn FnMut(Debris)) {
    for horde in &world.hordes {
        let (appearance, image) =
            (Appearance::new(world, horde.kind, frame), &ENEMY_IMAGES[horde.kind as usize]);
        for enemy in horde.list_kills() {
            let quad = appearance.create_quad(enemy).color(DEBRIS_COLOR);
            visit(Debris { quad, image: Some(image), velocity: enemy.velocity });
        }
    }
}
