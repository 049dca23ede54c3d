use crate::games::Debris;
use crate::games::invaders::Invaders;
use crate::games::invaders::bonus::BONUS_SIZE;
use crate::games::invaders::boss::{BOSS_SIZE, EXPLOSION_TICKS, Stage};
use crate::games::invaders::sprites::{
    BONUS_IMAGES, BOSS_TILE_COUNTS, BOSS_TILE_IMAGES, ENEMY_IMAGES, ENEMY_KIND_COUNT, HERO_IMAGE,
};
use crate::games::invaders::world::ShipKind;
use crate::{Quad, uvec2};

/// Visits the ships that the last step destroyed.
pub(in crate::games::invaders) fn visit_debris(world: &Invaders, visit: &mut dyn FnMut(Debris)) {
    let tick = world.status.tick;
    for blast in world.blasts.iter().filter(|blast| blast.tick == tick) {
        let (size, image) = match blast.ship {
            ShipKind::Enemy { kind_index, size } => {
                (size, &ENEMY_IMAGES[2 * (kind_index % ENEMY_KIND_COUNT) as usize])
            }
            ShipKind::BonusShip => (BONUS_SIZE, &BONUS_IMAGES[0]),
        };
        visit(Debris::new(Quad::new(blast.center, size), Some(image)));
    }
    if let Some(impact) = world.impact.filter(|impact| impact.tick == tick) {
        visit(Debris::new(Quad::new(impact.hero, *world.rules.hero_size), Some(&HERO_IMAGE)));
    }
    let Some(boss) = &world.boss else { return };
    if (boss.stage, boss.stage_ticks) == (Stage::Exploding, EXPLOSION_TICKS) {
        let (tile_count, tile_size) =
            (BOSS_TILE_COUNTS.element_product(), BOSS_SIZE / BOSS_TILE_COUNTS.as_vec2());
        let images = &BOSS_TILE_IMAGES[boss.get_kind_index() * tile_count as usize..];
        for (index, image) in (0..tile_count).zip(images) {
            let cell = uvec2(index % BOSS_TILE_COUNTS.x, index / BOSS_TILE_COUNTS.x);
            let offset = (cell.as_vec2() + 0.5) * tile_size - BOSS_SIZE / 2.0;
            let quad = Quad::new(boss.center.current + offset, tile_size);
            visit(Debris { quad, image: Some(image), velocity: offset * 6.0 });
        }
    }
}
