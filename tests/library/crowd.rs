use bytemuck::{Pod, Zeroable};
use quadcade::{
    Atlas, Color, Crowd, HashState, Image, Quad, QuadList, Sprite, StateHasher, StepAction,
    StepEvent, Vec2, uvec2, vec2,
};

use crate::thread_pool::run_with_threads;

#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
struct TestParticle {
    position: Vec2,
    speed: f32,
    id: u32,
}

impl HashState for TestParticle {
    #[inline]
    fn write_state(&self, hasher: &mut StateHasher) {
        let Self { position, speed, id } = self;
        hasher.write(position).write(speed).write(id);
    }
}

fn compute_crowd_hash(
    members: impl IntoIterator<Item = TestParticle>,
    mut hasher: StateHasher,
) -> u64 {
    let mut crowd = Crowd::default();
    crowd.extend(members);
    hasher.write(&crowd).finish()
}

fn create_particle(id: u32) -> TestParticle {
    let random_fraction = (id.wrapping_mul(2_654_435_761) >> 8) as f32 / (1 << 24) as f32;
    TestParticle {
        position: vec2(random_fraction * 90.0, 0.0),
        speed: 3.0 + random_fraction * 17.0,
        id,
    }
}

fn advance_particle(particle: &mut TestParticle) -> StepAction {
    particle.position += vec2(particle.speed * 0.013, particle.speed) * 1.1;
    match (particle.position.y > 100.0, particle.id % 97) {
        (true, _) => StepAction::Remove,
        (false, 0) => StepAction::Mark,
        (false, 1) => StepAction::Hit,
        (false, 2) => StepAction::HitAndRemove,
        _ => StepAction::Keep,
    }
}

/// The `Vec` is stepped through a function pointer, which cannot be vectorised, so this also checks
/// that SIMD and scalar code give identical bits.
#[test]
fn crowd_matches_vec_for_any_thread_count() {
    let advance_scalar: fn(&mut TestParticle) -> StepAction =
        std::hint::black_box(advance_particle);
    for thread_count in [1, 2, 5] {
        run_with_threads(thread_count, || {
            let (mut crowd, mut list, mut next_id) = (Crowd::default(), Vec::new(), 0);
            for tick in 0..50 {
                let spawn_count = if tick < 15 { 20_011 } else { 0 };
                crowd.extend((next_id..next_id + spawn_count).map(create_particle));
                list.extend((next_id..next_id + spawn_count).map(create_particle));
                next_id += spawn_count;

                let (mut counts, mut last_hit) = ([0; 5], None);
                list.retain_mut(|particle| {
                    let action = advance_scalar(particle);
                    counts[action as usize] += 1;
                    last_hit = matches!(action, StepAction::Hit | StepAction::HitAndRemove)
                        .then_some(*particle)
                        .or(last_hit);
                    !matches!(action, StepAction::HitAndRemove | StepAction::Remove)
                });
                let summary = crowd.step(advance_particle);
                let [_, marked_count, kept_hit_count, removed_hit_count, removed_count] = counts;
                assert_eq!(
                    (
                        summary.marked_count,
                        summary.hit_count,
                        summary.removed_count,
                        summary.last_hit
                    ),
                    (marked_count, kept_hit_count + removed_hit_count, removed_count, last_hit)
                );
                assert!(crowd.len() == list.len() && crowd.iter().eq(list.iter().copied()));

                let (to_quad, mut drawn) = (
                    |particle: TestParticle| {
                        Quad::new(particle.position, Vec2::splat(particle.speed))
                    },
                    QuadList::default(),
                );
                drawn.record(uvec2(200, 200), |scene| crowd.draw(scene, to_quad));
                assert!(drawn.quads().iter().copied().eq(list.iter().copied().map(to_quad)));
            }
            assert!(crowd.is_empty());
        });
    }
}

#[test]
fn crowd_hash_matches_scalar_sum_for_any_layout_or_thread_count() {
    let mut crowd = Crowd::default();
    crowd.extend((0..300_000).map(create_particle));
    // Leaves every block partly filled.
    crowd.step(|particle| if particle.id % 7 == 0 { StepAction::Remove } else { StepAction::Keep });
    let hash_member: fn(usize, TestParticle) -> u64 = std::hint::black_box(|index, particle| {
        StateHasher::new().write(index).write(particle).finish()
    });
    let sum = crowd
        .iter()
        .enumerate()
        .map(|(index, particle)| hash_member(index, particle))
        .fold(0, u64::wrapping_add);
    let expected = StateHasher::new().write(crowd.len()).write(sum).finish();
    for thread_count in [1, 2, 5] {
        run_with_threads(thread_count, || {
            assert_eq!(StateHasher::new().write(&crowd).finish(), expected);
            assert_eq!(compute_crowd_hash(crowd.iter(), StateHasher::new()), expected);
        });
    }
}

#[test]
fn crowd_hash_depends_on_member_order() {
    let [first, second] = [[1, 2], [2, 1]]
        .map(|ids| compute_crowd_hash(ids.map(create_particle), StateHasher::new()));
    assert_ne!(first, second);
}

#[test]
fn crowd_hash_canonicalizes_floats() {
    let [first, second] = [(0.0, f32::NAN), (-0.0, f32::from_bits(u32::MAX))].map(|(x, speed)| {
        let particle = TestParticle { position: vec2(x, 1.0), speed, id: 0 };
        compute_crowd_hash([particle; 100], StateHasher::new())
    });
    assert_eq!(first, second);
}

#[test]
fn crowd_hash_covers_only_length_without_bulk_state() {
    let [first, second, longer] = [0..2, 2..4, 0..3]
        .map(|ids| compute_crowd_hash(ids.map(create_particle), StateHasher::without_bulk_state()));
    assert!(first == second && first != longer);
}

#[test]
fn crowd_step_events_match_vec_for_any_thread_count() {
    for thread_count in [1, 2, 5] {
        run_with_threads(thread_count, || {
            let mut list: Vec<_> = (0..150_000).map(create_particle).collect();
            let mut crowd: Crowd<_> = list.iter().copied().collect();
            let (mut reference_crowd, mut events) = (crowd.clone(), Vec::new());
            while !list.is_empty() {
                let (previous, mut expected) = (std::mem::take(&mut list), Vec::new());
                for (index, mut member) in previous.iter().copied().enumerate() {
                    let action = advance_particle(&mut member);
                    let is_kept = !matches!(action, StepAction::HitAndRemove | StepAction::Remove);
                    if action != StepAction::Keep {
                        let new_index = is_kept.then_some(list.len());
                        expected.push(StepEvent { action, index, new_index, member });
                    }
                    list.extend(is_kept.then_some(member));
                }
                let summary = crowd.step_with_events(&mut events, |index, particle| {
                    assert_eq!(*particle, previous[index]);
                    advance_particle(particle)
                });
                assert_eq!(summary, reference_crowd.step(advance_particle));
                assert!(events == expected && crowd.iter().eq(list.iter().copied()));
            }
        });
    }
}

#[test]
fn crowd_indexing_matches_vec_after_retain_push_and_clear() {
    let (mut crowd, mut list) = (Crowd::<u32>::default(), Vec::new());
    for round in 0..6 {
        crowd.extend(0..50_000);
        list.extend(0..50_000);
        assert!((0..=list.len()).all(|index| crowd.get(index) == list.get(index).copied()));

        let mut visited = Vec::new();
        let is_kept = |value: &u32| value % 7 != round && !(9000..30_000).contains(value);
        crowd.retain(|value| {
            visited.push(*value);
            is_kept(value)
        });
        assert!(visited == list);
        list.retain(is_kept);
        for (index, value) in list.iter_mut().enumerate() {
            assert_eq!(crowd.set(index, *value + 1), Some(*value));
            assert_eq!(crowd.update(index, |member| *member += 2), Some(()));
            *value += 3;
        }
        for index in [list.len(), usize::MAX] {
            assert_eq!((crowd.get(index), crowd.set(index, 0)), (None, None));
        }
        assert!(crowd.len() == list.len() && crowd.iter().eq(list.iter().copied()));

        if round == 3 {
            crowd.clear();
            list.clear();
            assert!(crowd.is_empty() && crowd.get(0).is_none());
        }
    }
}

#[test]
fn crowd_member_with_sprite_field_is_drawn_and_hashed() {
    #[derive(Clone, Copy, Pod, Zeroable)]
    #[repr(C)]
    struct Enemy {
        position: Vec2,
        sprite: Sprite,
    }

    let mut atlas = Atlas::default();
    let sprites = [Color::WHITE, Color::BLACK]
        .map(|color| atlas.add(&Image::from_fn(uvec2(2, 2), |_| color)).unwrap());
    let create_enemy =
        |index: usize| Enemy { position: Vec2::splat(9.0), sprite: sprites[index % 2] };
    let to_quad = |enemy: Enemy| Quad::new(enemy.position, Vec2::ONE).sprite(enemy.sprite);
    let crowd: Crowd<_> = (0..2000).map(create_enemy).collect();
    let mut drawn = QuadList::default();
    drawn.record(uvec2(20, 20), |scene| crowd.draw(scene, to_quad));
    assert!(drawn.quads().iter().copied().eq((0..2000).map(create_enemy).map(to_quad)));

    let [first, second] =
        sprites.map(|sprite| StateHasher::new().write(Crowd::from_iter([sprite])).finish());
    assert_ne!(first, second);
}
