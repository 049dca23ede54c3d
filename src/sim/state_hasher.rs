//! Hashing of simulation state. Stored replays depend on every bit of these results.

use std::collections::VecDeque;

use glam::{IVec2, UVec2, Vec2};

use crate::scene::{Color, Rect, Sprite};

const INITIAL_STATE: u64 = 0x243F_6A88_85A3_08D3;
const MULTIPLIER: u64 = 0x9E37_79B9_7F4A_7C15;

/// A value that is part of a simulation's state.
///
/// Unlike [`Hash`], it covers floats, and gives the same result on every platform and in every
/// release. Write each logical value in a fixed order, and omit constants and caches. Destructure
/// without `..`, so that a new field is a compile error until it is listed.
///
/// ```
/// use quadcade::{HashState, SeededRng, StateHasher, Vec2, vec2};
///
/// struct World {
///     player: Vec2,
///     rng: SeededRng,
///     cached_label: String,
/// }
///
/// impl HashState for World {
///     fn write_state(&self, hasher: &mut StateHasher) {
///         let Self { player, rng, cached_label: _ } = self;
///         hasher.write(player).write(rng);
///     }
/// }
///
/// let compute_hash = |world: &World| StateHasher::new().write(world).finish();
/// let mut world = World { player: vec2(0.0, 4.0), rng: SeededRng::new(1), cached_label: "".into() };
/// let initial_hash = compute_hash(&world);
/// world.player.x = -0.0;
/// assert_eq!(compute_hash(&world), initial_hash);
/// world.rng.sample_unit_f32();
/// assert_ne!(compute_hash(&world), initial_hash);
/// ```
pub trait HashState {
    /// Writes this value's state to `hasher`.
    fn write_state(&self, hasher: &mut StateHasher);
}

/// Computes a 64-bit hash of a sequence of [`HashState`] values. It detects accidental differences,
/// and is not cryptographically secure.
///
/// `-0.0` hashes as `0.0`, and all NaNs hash alike, since processors disagree on those bits. An
/// integer hashes by value, so widening its type changes no hash.
#[derive(Clone, Debug)]
pub struct StateHasher {
    state: u64,
    includes_bulk_state: bool,
}

impl Default for StateHasher {
    fn default() -> Self {
        Self::new()
    }
}

impl StateHasher {
    /// Creates a hasher of the whole state.
    #[inline]
    pub const fn new() -> Self {
        Self { state: INITIAL_STATE, includes_bulk_state: true }
    }

    /// Creates a hasher that is cheap enough to run on every tick. It skips the members of a
    /// [`Crowd`](crate::Crowd), and values passed to [`write_bulk`](Self::write_bulk).
    pub const fn without_bulk_state() -> Self {
        Self { state: INITIAL_STATE, includes_bulk_state: false }
    }

    /// Adds `value`.
    #[inline(always)]
    pub fn write(&mut self, value: impl HashState) -> &mut Self {
        value.write_state(self);
        self
    }

    /// Adds `key` and `value` if there is a value, and otherwise nothing. Use it for the state of an
    /// optional feature: adding the feature then changes no hash of a run that disables it.
    pub fn write_optional(&mut self, key: &str, value: Option<impl HashState>) -> &mut Self {
        match value {
            Some(value) => self.write(key).write(value),
            None => self,
        }
    }

    /// Adds a large `value`, unless this hasher is [`without_bulk_state`](Self::without_bulk_state).
    pub fn write_bulk(&mut self, value: impl HashState) -> &mut Self {
        if self.includes_bulk_state { self.write(value) } else { self }
    }

    /// Returns the hash of the values written so far. More can be written afterwards.
    #[inline(always)]
    pub fn finish(&self) -> u64 {
        mix_bits(self.state)
    }

    #[inline(always)]
    fn write_word(&mut self, word: u64) {
        self.state = mix_bits(self.state ^ word);
    }

    fn write_sequence(&mut self, items: impl ExactSizeIterator<Item: HashState>) {
        self.write(items.len());
        items.for_each(|item| item.write_state(self));
    }
}

/// A bijection, so two sequences that differ in one word never collide.
#[inline(always)]
fn mix_bits(word: u64) -> u64 {
    let product = word.wrapping_mul(MULTIPLIER);
    product ^ product >> 29
}

#[inline(always)]
fn to_canonical_bits(value: f32) -> u32 {
    // Adding zero converts -0 to 0.
    if value.is_nan() { 0x7FC0_0000 } else { (value + 0.0).to_bits() }
}

macro_rules! impl_for_words {
    ($($($type:ty),+ => |$value:ident| $word:expr;)+) => {$($(
        impl HashState for $type {
            #[inline(always)]
            fn write_state(&self, hasher: &mut StateHasher) {
                let $value = *self;
                hasher.write_word($word);
            }
        }
    )+)+};
}

impl_for_words! {
    bool, char, u8, u16, u32, u64, usize, i8, i16, i32, i64, isize => |value| value as u64;
    f32 => |value| to_canonical_bits(value).into();
    f64 => |value| if value.is_nan() { 0x7FF8 << 48 } else { (value + 0.0).to_bits() };
    Vec2 => |value| pack_pair(to_canonical_bits(value.x), to_canonical_bits(value.y));
    IVec2 => |value| pack_pair(value.x.cast_unsigned(), value.y.cast_unsigned());
    UVec2 => |value| pack_pair(value.x, value.y);
    Sprite => |value| value.0.into();
    Color => |value| u32::from_le_bytes(value.to_array()).into();
}

#[inline(always)]
fn pack_pair(high: u32, low: u32) -> u64 {
    u64::from(high) << 32 | u64::from(low)
}

impl HashState for Rect {
    #[inline(always)]
    fn write_state(&self, hasher: &mut StateHasher) {
        let Self { min, max } = self;
        hasher.write(min).write(max);
    }
}

impl<T: HashState + ?Sized> HashState for &T {
    #[inline(always)]
    fn write_state(&self, hasher: &mut StateHasher) {
        T::write_state(self, hasher);
    }
}

/// `None` is a value here. Use [`StateHasher::write_optional`] for one that must add nothing.
impl<T: HashState> HashState for Option<T> {
    fn write_state(&self, hasher: &mut StateHasher) {
        hasher.write_sequence(self.iter());
    }
}

impl HashState for str {
    fn write_state(&self, hasher: &mut StateHasher) {
        hasher.write_sequence(self.bytes());
    }
}

impl HashState for String {
    fn write_state(&self, hasher: &mut StateHasher) {
        hasher.write(self.as_str());
    }
}

impl<T: HashState> HashState for [T] {
    fn write_state(&self, hasher: &mut StateHasher) {
        hasher.write_sequence(self.iter());
    }
}

impl<T: HashState, const N: usize> HashState for [T; N] {
    fn write_state(&self, hasher: &mut StateHasher) {
        hasher.write_sequence(self.iter());
    }
}

impl<T: HashState> HashState for Vec<T> {
    fn write_state(&self, hasher: &mut StateHasher) {
        hasher.write_sequence(self.iter());
    }
}

impl<T: HashState> HashState for VecDeque<T> {
    fn write_state(&self, hasher: &mut StateHasher) {
        hasher.write_sequence(self.iter());
    }
}
