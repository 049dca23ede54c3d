/// Memory is released after this many consecutive frames that use under a quarter of it.
const SHRINK_DELAY_FRAMES: u32 = 120;
/// Less use than this counts as this much, so that small buffers are kept.
const MIN_USED_BYTES: u64 = 1 << 20;

/// Decides when memory that a past peak needed should be released.
#[derive(Debug, Default)]
pub(super) struct ShrinkPolicy {
    peak_bytes: u64,
    low_frame_count: u32,
}

impl ShrinkPolicy {
    /// Records one frame's use, and returns whether to release the memory now.
    pub(super) fn should_shrink(&mut self, used_bytes: u64) -> bool {
        self.peak_bytes = self.peak_bytes.max(used_bytes);
        let is_low = self.peak_bytes > 4 * used_bytes.max(MIN_USED_BYTES);
        self.low_frame_count = if is_low { self.low_frame_count + 1 } else { 0 };
        let should_shrink = self.low_frame_count >= SHRINK_DELAY_FRAMES;
        if should_shrink {
            *self = Self::default();
        }
        should_shrink
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shrink_policy_releases_memory_once_after_sustained_low_use() {
        let mut policy = ShrinkPolicy::default();
        let mut count_shrinks = |bytes, frame_count| {
            (0..frame_count).filter(|_| policy.should_shrink(bytes * MIN_USED_BYTES)).count()
        };
        assert_eq!(count_shrinks(100, 1000) + count_shrinks(25, 1000), 0);
        // One large frame restarts the delay.
        assert_eq!(count_shrinks(0, SHRINK_DELAY_FRAMES - 1) + count_shrinks(100, 1), 0);
        assert_eq!(count_shrinks(0, SHRINK_DELAY_FRAMES - 1), 0);
        assert_eq!(count_shrinks(0, 1000), 1);
    }
}
