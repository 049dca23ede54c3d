//! A stable sort by `f32` keys that allocates nothing once its buffer has grown.

/// Below this, clearing and summing the histograms costs more than comparing.
const MIN_RADIX_LEN: usize = 512;
const DIGIT_BITS: u32 = 11;
const BUCKET_COUNT: usize = 1 << DIGIT_BITS;

/// A key in the high word, and an index in the low one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct SortEntry(u64);

impl SortEntry {
    #[inline]
    pub(super) fn new(key: f32, index: usize) -> Self {
        // Adding zero turns -0 into 0.
        Self(u64::from(to_ordered_bits(key + 0.0)) << 32 | index as u64)
    }

    #[inline]
    pub(super) fn index(self) -> usize {
        self.0 as u32 as usize
    }

    #[inline]
    fn get_digit(self, pass: u32) -> usize {
        (self.0 >> (32 + pass * DIGIT_BITS)) as usize % BUCKET_COUNT
    }
}

/// Maps floats to integers in the order of `f32::total_cmp`.
#[inline]
fn to_ordered_bits(value: f32) -> u32 {
    let bits = value.to_bits();
    bits ^ ((bits.cast_signed() >> 31).cast_unsigned() | 1 << 31)
}

/// Sorts `entries`, whose indices must ascend, by key and then by index.
pub(super) fn sort_entries(entries: &mut Vec<SortEntry>, buffer: &mut Vec<SortEntry>) {
    if entries.len() < MIN_RADIX_LEN {
        return entries.sort_unstable();
    }
    if entries.is_sorted() {
        return;
    }
    let mut histograms = [[0_u32; BUCKET_COUNT]; u32::BITS.div_ceil(DIGIT_BITS) as usize];
    for entry in &*entries {
        for (pass, histogram) in (0..).zip(&mut histograms) {
            histogram[entry.get_digit(pass)] += 1;
        }
    }
    buffer.resize(entries.len(), SortEntry::default());
    for (pass, offsets) in (0..).zip(&mut histograms) {
        offsets.iter_mut().fold(0, |total, count| total + std::mem::replace(count, total));
        for &entry in &*entries {
            let offset = &mut offsets[entry.get_digit(pass)];
            buffer[*offset as usize] = entry;
            *offset += 1;
        }
        std::mem::swap(entries, buffer);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sort_entries_equals_stable_comparison_sort() {
        for len in [0, 3, MIN_RADIX_LEN - 1, MIN_RADIX_LEN, 20_000] {
            let get_key = |index: usize| match index % 4 {
                0 => [0.0, -0.0, f32::INFINITY, f32::NEG_INFINITY, 7.0][index % 5],
                _ => (index * 7919 % 3001) as f32 * 0.37 - 500.0,
            };
            let mut entries = (0..len).map(|index| SortEntry::new(get_key(index), index)).collect();
            sort_entries(&mut entries, &mut Vec::new());
            let mut expected = Vec::from_iter(0..len);
            expected.sort_by(|&a, &b| get_key(a).partial_cmp(&get_key(b)).unwrap());
            assert!(entries.iter().map(|entry| entry.index()).eq(expected), "{len} entries");
        }
    }
}
