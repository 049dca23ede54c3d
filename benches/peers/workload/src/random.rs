//! The random number generator that the workload specifies.

pub(crate) struct SplitMix64(pub u64);

impl SplitMix64 {
    /// The next output's top 24 bits, as a number in `0..1`.
    pub fn sample_unit(&mut self) -> f32 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mut z = self.0;
        z = (z ^ (z >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        z = (z ^ (z >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        z ^= z >> 31;
        (z >> 40) as f32 / (1 << 24) as f32
    }

    pub fn sample_rgba(&mut self, alpha: u8) -> [u8; 4] {
        let [red, green, blue] = [(); 3].map(|()| 64 + (self.sample_unit() * 192.0) as u8);
        [red, green, blue, alpha]
    }
}
