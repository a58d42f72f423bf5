//! Rows of cells as bits: column `c` is bit `c % 64` of word `c / 64`.

/// The bits of a row's last word that are among its `cols` columns.
pub(super) fn last_word_mask(cols: usize) -> u64 {
    u64::MAX >> (cols.wrapping_neg() % 64)
}

#[inline]
pub(super) fn count_ones(row: &[u64]) -> u32 {
    row.iter().map(|word| word.count_ones()).sum()
}

/// Adds the cells of `more` to `row`.
#[inline]
pub(super) fn merge(row: &mut [u64], more: &[u64]) {
    row.iter_mut().zip(more).for_each(|(word, more)| *word |= more);
}
