use serde::{Deserialize, Deserializer, de};
use serde_json::value::RawValue;

/// From 2^53, an `f64` no longer identifies one integer.
const MAX_EXACT_F64: f64 = (1_u64 << 53) as f64;

/// Accepts `3.0` for `3`, since many JSON tools write every number as a float.
pub(super) fn deserialize_u64<'de, D: Deserializer<'de>>(deserializer: D) -> Result<u64, D::Error> {
    let raw = Box::<RawValue>::deserialize(deserializer)?;
    let is_exact = |float: &f64| float.fract() == 0.0 && (0.0..MAX_EXACT_F64).contains(float);
    let parse_float = || raw.get().parse().ok().filter(is_exact).map(|float: f64| float as u64);
    let integer = raw.get().trim_end_matches(".0").parse().ok().or_else(parse_float);
    integer.ok_or_else(|| {
        de::Error::custom(format_args!(
            "must be a whole number from 0 to {}, not {:.40}",
            u64::MAX,
            raw.get()
        ))
    })
}
