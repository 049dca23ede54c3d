use std::collections::BTreeSet;

use quadcade::SeededRng;

#[test]
fn sample_integer_includes_both_limits() {
    let mut rng = SeededRng::new(1);
    let values: BTreeSet<i32> = (0..200).map(|_| rng.sample_integer(-1.0, 2.0) as i32).collect();
    assert!(values.into_iter().eq(-1..=2));
}

#[test]
fn sample_integer_accepts_range_wider_than_u32() {
    let mut rng = SeededRng::new(1);
    let values = [(); 8].map(|()| rng.sample_integer(0.0, 1e10));
    assert!(values.iter().all(|value| (1.0..=1e10).contains(value)), "{values:?}");
}
