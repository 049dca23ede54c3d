//! Helpers that several test programs share.

use proptest::test_runner::{Config, RngSeed};

/// A fixed seed by default. `QUADCADE_FUZZ=N` uses a random seed and N times `cases`.
pub fn create_proptest_config(cases: u32) -> Config {
    let multiplier: Option<u32> =
        std::env::var("QUADCADE_FUZZ").ok().map(|text| text.parse().unwrap());
    let rng_seed = if multiplier.is_some() { RngSeed::Random } else { RngSeed::Fixed(1) };
    Config {
        cases: cases * multiplier.unwrap_or(1),
        rng_seed,
        failure_persistence: None,
        ..Config::default()
    }
}
