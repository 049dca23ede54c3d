use super::FrameState;
use crate::games::swarm::weapons::{Arsenal, Beams, Blades, Blast, BlastKind, Bolt, Well};
use crate::games::swarm::{Swarm, Upgrade};
use crate::games::{Glow, palette};
use crate::{Color, Paint, Quad, Scene, SeededRng, Vec2};

const ICE: Color = Color::hex(0xC4F3FF);
const AZURE: Color = Color::hex(0x2E9BFF);

pub(super) fn draw_weapons(world: &Swarm, scene: &mut Scene, frame: FrameState) {
    let (arsenal, glow) = (&world.arsenal, world.sprites.glow);
    for flame in &arsenal.flames {
        let flicker = 1.5 + 0.2 * libm::sinf(frame.seconds * 17.0 + flame.center.element_sum());
        let color = AZURE
            .mix(palette::CYAN, flame.remaining_fraction)
            .alpha(0.15 + 0.3 * flame.remaining_fraction);
        scene.push(glow.create_halo(flame.center, flame.radius * flicker, color));
    }
    arsenal.wells.iter().for_each(|well| draw_well(scene, glow, well, frame));
    arsenal.blasts.iter().for_each(|blast| draw_blast(scene, glow, blast, frame));
    arsenal.bolts.iter().for_each(|bolt| draw_bolt(scene, glow, bolt, frame));
    let bullet_width = 8.0 * frame.emphasis * world.loadout.area_factor().sqrt();
    for bullet in &arsenal.bullets {
        let head = bullet.position - bullet.velocity * frame.lag;
        let length = head.distance(frame.ship).min(46.0);
        scene.push(glow.create_streak(
            head,
            bullet.velocity.normalize() * length,
            bullet_width,
            palette::CYAN,
        ));
    }
    for missile in &arsenal.missiles {
        let head = missile.position - missile.velocity * frame.lag;
        scene.push(glow.create_streak(head, missile.velocity * 0.16, 16.0 * frame.emphasis, AZURE));
        scene.push(glow.create_halo(head, 18.0 * frame.emphasis, Color::WHITE));
    }
    draw_orbitals(world, scene, frame);
}

fn draw_orbitals(world: &Swarm, scene: &mut Scene, frame: FrameState) {
    let (glow, beams, blades) =
        (world.sprites.glow, Beams::new(world.loadout), Blades::new(world.loadout));
    let spin = world.arsenal.spin - Arsenal::compute_spin_rate(world.loadout) * frame.lag;
    for end in beams.list_ends(spin) {
        let (start, tip) = (frame.ship + end.normalize() * 34.0, frame.ship + end);
        scene.push(glow.create_beam(start, tip, beams.half_width * 3.0, AZURE.alpha(0.7)));
        scene.push(glow.create_beam(start, tip, beams.half_width * 0.9, ICE));
        scene.push(glow.create_halo(tip, beams.half_width * 2.6, palette::CYAN));
    }
    for offset in blades.list_offsets(spin) {
        let center = frame.ship + offset;
        scene.push(glow.create_streak(
            center,
            -offset.perp() * 0.7,
            blades.radius * 2.0,
            AZURE.alpha(0.55),
        ));
        let quad =
            Quad::new(center, Vec2::splat(blades.radius * 2.4)).rotation(frame.seconds * -14.0);
        scene.push(
            quad.sprite(world.sprites.get_icon(Upgrade::Blades))
                .color(AZURE.mix(palette::CYAN, 0.5)),
        );
    }
}

fn draw_well(scene: &mut Scene, glow: Glow, well: &Well, frame: FrameState) {
    let charge = 1.0 - well.remaining_fraction;
    for ring_index in 0..3 {
        let fraction = (frame.seconds * 0.9 + ring_index as f32 / 3.0).fract();
        let paint = Paint::additive(AZURE.alpha(0.6 * fraction));
        scene.ring(well.center, well.radius * (1.0 - fraction), 3.0 * frame.emphasis, paint);
    }
    let core_radius = well.radius * (0.05 + 0.1 * charge);
    scene.push(glow.create_halo(well.center, core_radius * 3.0, palette::CYAN));
    scene.disc(well.center, core_radius, Color::BLACK);
    scene.ring(well.center, core_radius + 2.0, 3.0, ICE);
}

fn interpolate_radius(blast: &Blast, frame: FrameState) -> f32 {
    (blast.radius - blast.compute_speed() * frame.lag).max(0.0)
}

fn draw_blast(scene: &mut Scene, glow: Glow, blast: &Blast, frame: FrameState) {
    let remaining = 1.0 - blast.compute_progress();
    let (color, thickness) = match blast.kind {
        BlastKind::Spark => (palette::CYAN, 3.0),
        BlastKind::Shell | BlastKind::Nova => (palette::CYAN, 7.0),
        BlastKind::Strike => (palette::RED, 14.0),
        // `draw_bombs` draws it.
        BlastKind::Bomb => return,
    };
    if blast.kind != BlastKind::Nova {
        scene.push(glow.create_halo(
            blast.center,
            blast.damage_radius * 1.3,
            color.alpha(0.6 * remaining * remaining),
        ));
    }
    scene.ring(
        blast.center,
        interpolate_radius(blast, frame),
        thickness * frame.emphasis * remaining,
        Paint::additive(color.alpha(remaining)),
    );
}

pub(super) fn draw_bombs(world: &Swarm, scene: &mut Scene, frame: FrameState, intensity: f32) {
    for bomb in world.arsenal.blasts.iter().filter(|blast| blast.kind == BlastKind::Bomb) {
        let opacity = ((1.0 - bomb.compute_progress()) * 3.0).min(1.0) * intensity;
        let radius = interpolate_radius(bomb, frame);
        draw_bomb_front(scene, world.sprites.glow, bomb.center, radius, opacity);
    }
}

/// A wall of light, as radial streaks: a ring of this size would shade its whole interior.
fn draw_bomb_front(scene: &mut Scene, glow: Glow, center: Vec2, radius: f32, opacity: f32) {
    const STREAK_COUNT: u16 = 240;
    let mut rng = SeededRng::new(0);
    let arc_length = radius * std::f32::consts::TAU / f32::from(STREAK_COUNT);
    for index in 0..STREAK_COUNT {
        let direction =
            Vec2::from_angle(std::f32::consts::TAU * f32::from(index) / f32::from(STREAK_COUNT));
        let front = center + direction * radius;
        let (length, color) = (
            (0.6 * radius).min(520.0) * rng.sample_range(0.35, 1.0),
            AZURE.mix(palette::CYAN, rng.sample_unit_f32()),
        );
        scene.push(glow.create_streak(
            front,
            direction * length,
            arc_length * 2.6,
            color.alpha(0.5 * opacity),
        ));
        scene.push(glow.create_halo(front, arc_length * 3.0 + 14.0, ICE.alpha(0.55 * opacity)));
    }
}

fn draw_bolt(scene: &mut Scene, glow: Glow, bolt: &Bolt, frame: FrameState) {
    const SEGMENT_COUNT: u8 = 5;
    let mut rng = SeededRng::new(bolt.to.x.to_bits().into());
    let (mut from, normal) = (bolt.from, (bolt.to - bolt.from).normalize_or_zero().perp());
    for index in 1..=SEGMENT_COUNT {
        let deviation = if index < SEGMENT_COUNT { rng.sample_range(-16.0, 16.0) } else { 0.0 };
        let to = bolt.from.lerp(bolt.to, f32::from(index) / f32::from(SEGMENT_COUNT))
            + normal * deviation;
        scene.push(glow.create_beam(
            from,
            to,
            13.0 * frame.emphasis,
            ICE.alpha(bolt.remaining_fraction * 1.5),
        ));
        from = to;
    }
}
