use quadcade::{Color, HashState, SeededRng, StateHasher, vec2};

fn compute_hash(value: impl HashState) -> u64 {
    StateHasher::new().write(value).finish()
}

#[test]
fn hasher_canonicalizes_negative_zero() {
    assert_eq!(compute_hash(-0.0_f32), compute_hash(0.0_f32));
    assert_eq!(compute_hash(-0.0_f64), compute_hash(0.0_f64));
    assert_eq!(compute_hash(vec2(-0.0, -0.0)), compute_hash(vec2(0.0, 0.0)));
    assert_ne!(compute_hash(-f32::from_bits(1)), compute_hash(f32::from_bits(1)));
}

#[test]
fn hasher_canonicalizes_nan() {
    let other_nan = f32::from_bits(0xFFC0_1234);
    assert_eq!(compute_hash(other_nan), compute_hash(f32::NAN));
    assert_eq!(compute_hash(vec2(1.0, other_nan)), compute_hash(vec2(1.0, f32::NAN)));
    assert_eq!(compute_hash(f64::from_bits(u64::MAX)), compute_hash(f64::NAN));
    assert_ne!(compute_hash(f32::NAN), compute_hash(f32::INFINITY));
}

#[test]
fn hasher_ignores_integer_width() {
    assert_eq!([compute_hash(7_u8), compute_hash(7_usize)], [compute_hash(7_u64); 2]);
    assert_eq!(compute_hash(-7_i8), compute_hash(-7_i64));
}

#[test]
fn hasher_distinguishes_sequence_boundaries() {
    assert_ne!(compute_hash([vec![1, 2], vec![3]]), compute_hash([vec![1], vec![2, 3]]));
    assert_ne!(compute_hash([Some(1), None]), compute_hash([None, Some(1)]));
}

#[test]
fn write_optional_adds_nothing_for_none() {
    let compute_optional_hash =
        |key, value: Option<u32>| StateHasher::new().write(1).write_optional(key, value).finish();
    assert_eq!(compute_optional_hash("shield", None), compute_hash(1));
    assert_ne!(compute_optional_hash("shield", Some(0)), compute_hash(1));
    assert_ne!(compute_optional_hash("shield", Some(0)), compute_optional_hash("boost", Some(0)));
}

#[test]
fn rng_hash_depends_on_seed() {
    assert_eq!(compute_hash(SeededRng::new(1)), compute_hash(SeededRng::new(1)));
    assert_ne!(compute_hash(SeededRng::new(1)), compute_hash(SeededRng::new(2)));
}

/// The expected value was computed by an independent implementation of the algorithm.
#[test]
fn hasher_matches_reference_value() {
    let mut hasher = StateHasher::new();
    hasher.write(true).write(-2).write(1.5_f32).write(vec2(1.0, 2.0)).write(Color::hex(0x010203));
    assert_eq!(hasher.write("a").finish(), 0xEB54_C64D_7EBF_D966);
}
