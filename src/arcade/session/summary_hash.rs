use crate::Vec2;
use crate::games::ArcadeGame;
use crate::host::StateHash;

/// The `hash` of a report and of a replay file. Stored files depend on this exact algorithm, which
/// predates `StateHasher`.
pub fn compute_summary_hash(world: &dyn ArcadeGame) -> StateHash {
    let mut hash = 0x243F_6A88_85A3_08D3_u64;
    let mut add_word =
        |word: u64| hash = (hash ^ word).wrapping_mul(0x9E37_79B9_7F4A_7C15).rotate_left(29);
    let status = world.status();
    for word in [status.tick.into(), status.phase as u64, status.score] {
        add_word(word);
    }
    add_word(pack_point(world.player_position()));
    world.visit_hazards(&mut |bounds| {
        add_word(pack_point(bounds.min));
        add_word(pack_point(bounds.max));
    });
    StateHash(hash)
}

fn pack_point(point: Vec2) -> u64 {
    // Adding zero converts -0 to 0, on which `min` and `max` differ between processors.
    let [x, y] = (point + 0.0).to_array().map(|coordinate| u64::from(coordinate.to_bits()));
    x << 32 | y
}
